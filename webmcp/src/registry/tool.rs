//! A tool: what an agent reads about it, and what a call runs.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use suprnova_webmcp_schema::Schema;

use super::Call;
use crate::js::{Js, Task};
use crate::reply::Reply;

/// WebMCP's annotations. A page always sends all four.
pub(crate) const HINTS: [&str; 4] = [
    "readOnlyHint",
    "untrustedContentHint",
    "consequentialHint",
    "debugging",
];

const MEMBERS: [&str; 6] = [
    "name",
    "title",
    "description",
    "inputSchema",
    "outputSchema",
    "exposedTo",
];

pub(crate) struct Tool {
    pub(crate) name: Js,
    /// What the owner described the tool with, which its calls may read.
    pub(crate) source: Js,
    /// A copy as plain JSON, which the owner's later changes do not reach.
    pub(crate) definition: Js,
    /// The definition as text. Equal text needs no new registration.
    pub(super) fingerprint: Js,
    /// Why the tool cannot be offered, or `undefined`.
    pub(crate) flaw: Js,
    /// Who offers the tool.
    pub(super) owner: OnceCell<Js>,
    /// What the owner last heard of it.
    pub(super) announced: RefCell<Js>,
    pub(super) run: Box<dyn Fn(Call) -> Task<Reply>>,
    /// Shared with the tools that replace this one and read alike.
    pub(super) schema: OnceCell<Rc<Schema<Js>>>,
}

impl Tool {
    /// Takes the definition from the members of `source`. `hints` is an object whose `keys` stand
    /// for [`HINTS`]. A `flaw` in `source` refuses the tool.
    #[inline(never)]
    pub(crate) fn new(
        source: Js,
        hints: &Js,
        keys: &[&str; 4],
        run: Box<dyn Fn(Call) -> Task<Reply>>,
    ) -> Rc<Self> {
        let (given, annotations) = (
            Js::from(r#"{"inputSchema":{"type":"object","properties":{}}}"#).parsed(),
            Js::record(),
        );
        for key in &MEMBERS {
            let member = source.get(key);
            if !member.is_missing() {
                given.set(key, member);
            }
        }
        for (hint, key) in HINTS.iter().zip(keys) {
            annotations.set(hint, hints.is(key));
        }
        let fingerprint =
            Js::global("JSON").call("stringify", (given.with("annotations", annotations),));
        let (name, definition) = (source.get("name"), fingerprint.parsed());
        let flaw = source.get("flaw").or(if !name.matches("^[\\w.-]{1,128}$") {
            "A name is 1 to 128 ASCII letters, digits, _, - and dots.".into()
        } else if !source.is("description") {
            "It needs a description.".into()
        } else if !definition.get("inputSchema").is_record() {
            "Its schemas must be JSON objects.".into()
        } else {
            Js::undefined()
        });
        let fingerprint = flaw.clone().or(fingerprint);
        Rc::new(Self {
            owner: OnceCell::new(),
            announced: RefCell::new(Js::undefined()),
            name,
            source,
            definition,
            fingerprint,
            flaw,
            run,
            schema: OnceCell::new(),
        })
    }

    /// The input schema, compiled on first use.
    #[inline(never)]
    pub(crate) fn schema(&self) -> &Schema<Js> {
        self.schema
            .get_or_init(|| Schema::new(&self.definition.get("inputSchema")).into())
    }
}
