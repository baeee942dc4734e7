//! Checking an input against a JSON Schema (draft 2020-12), and mending stringified arguments.

mod branches;
mod compile;
mod convert;
mod describe;
mod equality;
mod keywords;
mod memo;
mod node;
mod types;
mod walk;

use crate::text::{concat, digits};
use crate::{FieldErrors, Json};
#[cfg(feature = "typed")]
pub(crate) use compile::{ALIASES, MESSAGES};
use memo::Memo;
use node::{Id, Node};
pub(crate) use walk::REQUIRED;
use walk::Walk;

/// The deepest that arrays and objects may nest in an input.
pub const MAX_DEPTH: usize = 64;

/// A JSON Schema, compiled once to check many inputs.
pub struct Schema<J: Json> {
    nodes: Vec<Node<J>>,
    root: Id,
    has_references: bool,
    unenforced: Vec<String>,
}

impl<J: Json> Schema<J> {
    /// Compiles `schema`. What it cannot enforce is in [`Self::unenforced_keywords`].
    pub fn new(schema: &J) -> Self {
        compile::compile(schema)
    }

    /// The keywords that are unknown, unsupported or malformed, and so hold no input back.
    pub fn unenforced_keywords(&self) -> &[String] {
        &self.unenforced
    }

    /// Checks `value` exactly as it is.
    pub fn check(&self, value: &J) -> Result<(), FieldErrors> {
        check_depth(value)?;
        self.walk(value).errors.into_result()
    }

    /// Mends what clients commonly get wrong. `None` if there is nothing to mend.
    ///
    /// Where the schema excludes strings, a string that is exactly the JSON of an allowed type
    /// becomes that value. An optional member that is `null`, and may not be, is left out.
    pub fn convert(&self, value: &J) -> Option<J> {
        check_depth(value).ok()?;
        Walk::new(self).convert(&[self.root], value, &mut Memo::default(), MAX_DEPTH)
    }

    /// Converts `value` if it needs it, then checks it. A clean input is not copied.
    pub fn read(&self, value: &mut J) -> Result<(), FieldErrors> {
        check_depth(value)?;
        let walk = self.walk(value);
        if (walk.needs_converting || !walk.errors.is_empty())
            && let Some(converted) = self.convert(value)
        {
            *value = converted;
            return self.check(value);
        }
        walk.errors.into_result()
    }

    /// Whether the member `key` of an input may mean something: as a property, an alias, a map's key
    /// or a part of some branch.
    pub fn knows(&self, key: &str) -> bool {
        let root = &self.nodes[self.root];
        let is_alias = |(_, id): &(_, Id)| self.nodes[*id].aliases.iter().any(|alias| alias == key);
        !root.rules.is_empty()
            || root.member_schemas(key, &mut |_| {})
            || root.properties.iter().any(is_alias)
    }

    /// Whether the schema has a `$ref`, as that of a recursive type does.
    pub fn has_references(&self) -> bool {
        self.has_references
    }

    fn walk(&self, value: &J) -> Walk<'_, J> {
        let mut walk = Walk::new(self);
        walk.check(self.root, value, &mut Memo::default());
        walk
    }
}

/// [`Schema::check`], for a schema that is used once.
pub fn check<J: Json>(schema: &J, value: &J) -> Result<(), FieldErrors> {
    Schema::new(schema).check(value)
}

/// [`Schema::convert`], for a schema that is used once.
pub fn convert<J: Json>(schema: &J, value: J) -> J {
    Schema::new(schema).convert(&value).unwrap_or(value)
}

/// [`Schema::unenforced_keywords`], for a schema that is used once.
pub fn unenforced_keywords<J: Json>(schema: &J) -> Vec<String> {
    Schema::new(schema).unenforced
}

/// Refuses more than [`MAX_DEPTH`] levels. It runs before any other walk, so that none of them can
/// exhaust the stack or follow a loop.
pub fn check_depth<J: Json>(value: &J) -> Result<(), FieldErrors> {
    let mut errors = FieldErrors::new();
    if exceeds(value, MAX_DEPTH) {
        let limit = digits(MAX_DEPTH);
        errors.push("", concat(&["Must nest at most ", &limit, " levels deep."]));
    }
    errors.into_result()
}

fn exceeds<J: Json>(value: &J, room: usize) -> bool {
    let deeper = |child: &J| room == 0 || exceeds(child, room - 1);
    value.items().any(|item| deeper(&item)) || value.members().any(|(_, member)| deeper(&member))
}
