//! From a schema document to nodes: the traversal, and references.

use super::Schema;
use super::node::{Id, Node};
use super::types::{self, Types};
use crate::text::digits;
use crate::{Json, View};

/// A private keyword: other keys that stand for a property.
pub(crate) const ALIASES: &str = "x-suprnova-aliases";

/// A private keyword: the app's own message for each sibling keyword.
pub(crate) const MESSAGES: &str = "x-suprnova-messages";

const MAX_SCHEMA_DEPTH: usize = 256;

pub(super) struct Compiler<'a, J: Json> {
    document: &'a J,
    nodes: Vec<Node<J>>,
    references: Vec<(String, Id)>,
    unenforced: Vec<String>,
    depth: usize,
}

pub(super) fn compile<J: Json>(document: &J) -> Schema<J> {
    let mut compiler = Compiler {
        document,
        nodes: Vec::new(),
        references: Vec::new(),
        unenforced: Vec::new(),
        depth: 0,
    };
    Schema {
        root: compiler.node(document),
        has_references: !compiler.references.is_empty(),
        nodes: compiler.nodes,
        unenforced: compiler.unenforced,
    }
}

impl<J: Json> Compiler<'_, J> {
    pub(super) fn node(&mut self, schema: &J) -> Id {
        let allowed = match schema.view() {
            View::Bool(false) => 0,
            _ => declared_types(schema).unwrap_or(types::ALL),
        };
        // The place is taken first, so that a reference back to this node finds its types.
        let id = self.add(Node::new(allowed));
        let mut node = Node::new(allowed);
        self.depth += 1;
        for (keyword, value) in schema.members() {
            let enforced = self.depth <= MAX_SCHEMA_DEPTH
                && self.keyword(&mut node, schema, &keyword, &value).is_some();
            if !enforced && !self.unenforced.iter().any(|known| *known == *keyword) {
                self.unenforced.push(keyword.into_owned());
            }
        }
        self.depth -= 1;
        self.nodes[id] = node;
        id
    }

    pub(super) fn add(&mut self, node: Node<J>) -> Id {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub(super) fn list(&mut self, schemas: &J) -> Option<Vec<Id>> {
        let mut ids = Vec::new();
        for schema in schemas.items() {
            ids.push(self.node(&schema));
        }
        (!ids.is_empty()).then_some(ids)
    }

    pub(super) fn types(&self, id: Id) -> Types {
        self.nodes[id].types
    }

    /// Follows a JSON Pointer within the document. Nothing is ever fetched.
    pub(super) fn reference(&mut self, reference: &str) -> Option<Id> {
        if let Some((_, id)) = self.references.iter().find(|known| known.0 == reference) {
            return Some(*id);
        }
        let pointer = J::decode_component(reference.strip_prefix('#')?)?;
        let target = follow(self.document, &pointer)?;
        self.references.push((reference.into(), self.nodes.len()));
        Some(self.node(&target))
    }
}

/// RFC 6901.
fn follow<J: Json>(document: &J, pointer: &str) -> Option<J> {
    if pointer.is_empty() {
        return Some(document.clone());
    }
    let mut chars = pointer.strip_prefix('/')?.chars();
    let mut key = String::new();
    while !chars.as_str().starts_with('/')
        && let Some(c) = chars.next()
    {
        key.push(match c {
            '~' if chars.next()? == '1' => '/',
            c => c,
        });
    }
    let mut items = document.items().enumerate();
    let item = items.find_map(|(index, item)| (digits(index) == key).then_some(item));
    let child = item.or(document.member(&key));
    follow(&*child?, chars.as_str())
}

/// What `type` allows. `None` if it is absent or malformed.
pub(super) fn declared_types<J: Json>(schema: &J) -> Option<Types> {
    let declared = schema.member("type")?;
    let named = |name: &J| types::named(&name.view().into_str()?);
    match declared.view() {
        View::Array => declared
            .items()
            .try_fold(0, |all, name| Some(all | named(&name)?)),
        _ => named(&declared),
    }
}
