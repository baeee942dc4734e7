//! Saying what a schema expects, in words that an agent can act on.

use super::node::{Id, Test};
use super::{Schema, types};
use crate::Json;
use crate::text::{append, concat};

/// How many references in a row are followed for a description. They may form a loop.
const MAX_HOPS: usize = 8;

impl<J: Json> Schema<J> {
    pub(super) fn expectation(&self, id: Id) -> String {
        match self.nodes[id].types {
            0 => "This is not allowed here.".into(),
            _ => concat(&["Must be ", &self.forms(id, true), "."]),
        }
    }

    pub(super) fn unknown_field(&self, owner: Id) -> String {
        let mut known = String::new();
        for (key, property) in &self.nodes[owner].properties {
            if self.nodes[*property].types != 0 {
                append(&mut known, ", ", key);
            }
        }
        match known.as_str() {
            "" => "This field is not allowed.".into(),
            _ => concat(&["This field is not allowed. The fields are: ", &known, "."]),
        }
    }

    /// The schema that a reference leads to.
    pub(super) fn resolve(&self, mut id: Id) -> Id {
        for _ in 0..MAX_HOPS {
            for rule in &self.nodes[id].rules {
                if let Test::Reference(target) = rule.test {
                    id = target;
                }
            }
        }
        id
    }

    /// Such as `"all" or an object with {kind: "page", number}`.
    fn forms(&self, id: Id, list_branches: bool) -> String {
        let node = &self.nodes[self.resolve(id)];
        if let Some((_, choices)) = node.choices() {
            return choices.into();
        }
        let mut text = String::new();
        for rule in node.rules.iter().filter(|_| list_branches) {
            if let Test::Any(branches) | Test::One(branches) = &rule.test {
                for branch in branches {
                    append(&mut text, " or ", &self.forms(*branch, false));
                }
                return text;
            }
        }
        for key in &node.required {
            append(&mut text, ", ", key);
            if let Some(([_], tag)) = node.property(key).and_then(|id| self.nodes[id].choices()) {
                append(&mut text, ": ", tag);
            }
        }
        if text.is_empty() || node.types & types::OBJECT == 0 {
            types::describe(node.types)
        } else {
            concat(&["an object with {", &text, "}"])
        }
    }
}
