//! Mending arguments whose meaning is plain: stringified values, stray nulls and aliases.

use std::borrow::Cow;

use super::exceeds;
use super::memo::Memo;
use super::node::Id;
use super::types::{self, ALL, ARRAY, FRACTION, INTEGER, NULL, OBJECT, STRING, Types};
use super::walk::Walk;
use crate::{Json, View};

impl<'s, J: Json> Walk<'s, J> {
    /// The mended value, or `None` if it stays as it is. Every one of `schemas` holds for the
    /// value, and they are followed together so that each value is visited once.
    pub(super) fn convert(
        &mut self,
        schemas: &[Id],
        value: &J,
        memo: &mut Memo,
        room: usize,
    ) -> Option<J> {
        schemas.first()?;
        let mut applied = Vec::new();
        for schema in schemas {
            self.gather(*schema, value, memo, true, &mut applied);
        }
        let allowed = self.allowed(&applied);
        match value.view() {
            View::String(text) if allowed & STRING == 0 => {
                let parsed = parse_exactly::<J>(&text, allowed)?;
                if exceeds(&parsed, room) {
                    return None;
                }
                let mended = self.convert(schemas, &parsed, &mut Memo::default(), room);
                Some(mended.unwrap_or(parsed))
            }
            View::Number(_) if allowed & FRACTION == 0 => value.to_integer(),
            View::Array => self.convert_items(&applied, value, memo, room.checked_sub(1)?),
            View::Object => self.convert_members(&applied, value, memo, room.checked_sub(1)?),
            _ => None,
        }
    }

    fn allowed(&self, schemas: &[Id]) -> Types {
        let narrow = |allowed, id: &Id| allowed & self.node(*id).types;
        schemas.iter().fold(ALL, narrow)
    }

    fn convert_items(
        &mut self,
        applied: &[Id],
        array: &J,
        memo: &mut Memo,
        room: usize,
    ) -> Option<J> {
        let (mut items, mut changed) = (Vec::new(), false);
        for (index, item) in array.items().enumerate() {
            let mut schemas = Vec::new();
            for id in applied {
                schemas.extend(self.node(*id).item_schema(index));
            }
            let mended = self.convert(&schemas, &item, self.child(memo, index), room);
            changed |= mended.is_some();
            items.push(mended.map_or(item, Cow::Owned));
        }
        // Copying only after a change keeps a deep input from being copied at every level.
        changed.then(|| J::array(items.into_iter().map(Cow::into_owned).collect()))
    }

    fn convert_members(
        &mut self,
        applied: &[Id],
        object: &J,
        memo: &mut Memo,
        room: usize,
    ) -> Option<J> {
        let (mut members, mut changed) = (Vec::new(), false);
        for (position, (given, member)) in object.members().enumerate() {
            let key = self.name_behind(applied, object, &given).unwrap_or(&given);
            let (mut schemas, mut declared, mut required) = (Vec::new(), false, false);
            for id in applied {
                let node = self.node(*id);
                node.member_schemas(key, &mut |schema| schemas.push(schema));
                declared |= node.property(key).is_some();
                required |= node.required.iter().any(|name| name == key);
            }
            let mended = self.convert(&schemas, &member, self.child(memo, position), room);
            changed |= mended.is_some() || key != given;
            let member = mended.map_or(member, Cow::Owned);
            let stray_null = declared && !required && self.allowed(&schemas) & NULL == 0;
            if stray_null && matches!(member.view(), View::Null) {
                changed = true;
            } else {
                members.push((key.to_owned(), member));
            }
        }
        let owned = members
            .into_iter()
            .map(|(key, member)| (key, member.into_owned()));
        changed.then(|| J::object(owned.collect()))
    }

    /// The property that `key` is an alias of, unless the object gives it under another key too.
    fn name_behind(&self, applied: &[Id], object: &J, key: &str) -> Option<&'s str> {
        for id in applied {
            for (name, property) in &self.node(*id).properties {
                let aliases = &self.node(*property).aliases;
                if aliases.iter().any(|alias| alias == key) {
                    let mut others = aliases.iter().chain([name]).filter(|other| *other != key);
                    return others
                        .all(|other| object.member(other).is_none())
                        .then_some(name);
                }
            }
        }
        None
    }
}

/// The value that `text` spells with nothing left over and no digit lost, if its type is allowed.
fn parse_exactly<J: Json>(text: &str, allowed: Types) -> Option<J> {
    let parsed = J::parse(text)?;
    let view = parsed.view();
    let kind = types::of(&view);
    let exact = match view {
        View::Number(number) if allowed & FRACTION == 0 && !number.is_safe() => {
            kind == INTEGER && parsed.to_text() == text
        }
        _ => kind & (ARRAY | OBJECT) != 0 || text.trim_ascii().len() == text.len(),
    };
    (exact && (allowed | NULL) & kind != 0).then_some(parsed)
}
