//! A compiled schema: nodes that name each other by position.

use super::types::Types;
use crate::{Json, Number};

pub(super) type Id = usize;

pub(super) struct Node<J: Json> {
    /// Every type that can pass, going by `type`, `enum` and the node's branches.
    pub(super) types: Types,
    pub(super) rules: Vec<Rule<J>>,
    pub(super) properties: Vec<(String, Id)>,
    pub(super) pattern_properties: Vec<(J::Pattern, Id)>,
    pub(super) additional: Option<Id>,
    pub(super) unevaluated: Option<Id>,
    pub(super) required: Vec<String>,
    pub(super) prefix_items: Vec<Id>,
    pub(super) items: Option<Id>,
    /// Other keys that stand for the property that this node describes.
    pub(super) aliases: Vec<String>,
    /// The app's own message for when that property is missing.
    pub(super) when_missing: Option<String>,
}

pub(super) struct Rule<J: Json> {
    pub(super) test: Test<J>,
    pub(super) message: String,
}

pub(super) enum Test<J: Json> {
    Bound(Bound),
    MultipleOf(Number),
    Pattern(J::Pattern),
    /// The allowed values' equality keys, and the values as text.
    Enum(Vec<Vec<u8>>, String),
    Unique,
    /// A schema, and the fewest and most items that may match it.
    Contains(Id, Number, Number),
    PropertyNames(Id),
    Reference(Id),
    All(Vec<Id>),
    Any(Vec<Id>),
    One(Vec<Id>),
    Not(Id),
    /// `if`, `then` and `else`.
    Condition(Id, Option<Id>, Option<Id>),
    /// A schema that holds when the key is present.
    Dependent(String, Id),
}

/// A limit on a number, or on the size of a string, array or object.
pub(super) struct Bound {
    pub(super) applies_to: Types,
    pub(super) limit: Number,
    pub(super) upper: bool,
    pub(super) exclusive: bool,
}

impl Bound {
    pub(super) fn admits(&self, size: Number) -> bool {
        if size == self.limit {
            !self.exclusive
        } else {
            (size < self.limit) == self.upper
        }
    }
}

impl<J: Json> Node<J> {
    pub(super) fn new(types: Types) -> Self {
        Self {
            types,
            rules: Vec::new(),
            properties: Vec::new(),
            pattern_properties: Vec::new(),
            additional: None,
            unevaluated: None,
            required: Vec::new(),
            prefix_items: Vec::new(),
            items: None,
            aliases: Vec::new(),
            when_missing: None,
        }
    }

    pub(super) fn property(&self, key: &str) -> Option<Id> {
        let property = self.properties.iter().find(|(name, _)| name == key)?;
        Some(property.1)
    }

    /// Calls `visit` with each schema that holds for the member `key`, and says if there was one.
    pub(super) fn member_schemas(&self, key: &str, visit: &mut dyn FnMut(Id)) -> bool {
        let mut found = self.property(key).map(&mut *visit).is_some();
        for (pattern, id) in &self.pattern_properties {
            if J::is_match(pattern, key) {
                visit(*id);
                found = true;
            }
        }
        found || self.additional.map(visit).is_some()
    }

    pub(super) fn item_schema(&self, index: usize) -> Option<Id> {
        self.prefix_items.get(index).copied().or(self.items)
    }

    /// The equality keys and the text of the only values that pass, if the node lists them.
    pub(super) fn choices(&self) -> Option<(&[Vec<u8>], &str)> {
        self.rules.iter().find_map(|rule| match &rule.test {
            Test::Enum(keys, text) => Some((keys.as_slice(), text.as_str())),
            _ => None,
        })
    }
}
