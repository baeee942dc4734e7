//! A tool: what an agent reads about it, and what a call runs.

use std::cell::OnceCell;
use std::pin::Pin;
use std::rc::Rc;

use suprnova_webmcp_schema::Schema;

use super::Call;
use crate::WebMcpError;
use crate::js::Js;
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
const MAX_NAME_BYTES: usize = 128;

pub(crate) type Run = dyn Fn(Call) -> Pin<Box<dyn Future<Output = Reply>>>;

pub(crate) struct Tool {
    pub(crate) name: String,
    /// A copy as plain JSON, which the owner's later changes do not reach.
    pub(crate) definition: Js,
    /// The definition as text. Equal text needs no new registration.
    pub(super) fingerprint: Js,
    /// Why the tool cannot be offered, if it cannot.
    pub(crate) flaw: Option<WebMcpError>,
    pub(super) run: Rc<Run>,
    schema: OnceCell<Schema<Js>>,
}

impl Tool {
    /// Takes the definition from the members of `source`, and the hints in the order of [`HINTS`].
    pub(crate) fn new(source: &Js, hints: [bool; 4], run: Rc<Run>) -> Self {
        let (given, annotations) = (Js::record(&[]), Js::record(&[]));
        given.set(
            "inputSchema",
            &Js::record(&[("type", &"object".into()), ("properties", &Js::record(&[]))]),
        );
        for key in &MEMBERS {
            let member = source.get(key);
            if !member.is_missing() {
                given.set(key, &member);
            }
        }
        for (key, hint) in HINTS.iter().zip(&hints) {
            annotations.set(key, &(*hint).into());
        }
        given.set("annotations", &annotations);

        let fingerprint = given.stringify().unwrap_or(Js::undefined());
        let mut tool = Self {
            name: source.text("name"),
            definition: fingerprint.parsed().unwrap_or(Js::undefined()),
            fingerprint,
            flaw: None,
            run,
            schema: OnceCell::new(),
        };
        let in_name = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.');
        if !(1..=MAX_NAME_BYTES).contains(&tool.name.len()) || !tool.name.bytes().all(in_name) {
            tool.refuse("A name is 1 to 128 ASCII letters, digits, _, - and dots.");
        } else if !source.is("description") {
            tool.refuse("It needs a description.");
        } else if !tool.definition.get("inputSchema").is_record() {
            tool.refuse("Its schemas must be JSON objects.");
        }
        tool
    }

    #[inline(never)]
    pub(crate) fn refuse(&mut self, reason: &str) {
        self.fingerprint = reason.into();
        self.flaw = Some(WebMcpError::InvalidTool {
            name: self.name.clone(),
            reason: reason.into(),
        });
    }

    /// The input schema, compiled on first use so that registering stays cheap.
    #[inline(never)]
    pub(crate) fn schema(&self) -> &Schema<Js> {
        self.schema
            .get_or_init(|| Schema::new(&self.definition.get("inputSchema")))
    }
}
