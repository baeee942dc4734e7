//! Tools that follow the document: one for each marked form, for as long as it is there.

use std::rc::Rc;

use super::dom::{attribute, invoke, is};
use super::field::fields;
use super::schema::form_schema;
use super::submit::{LOADING_UNTIL, is_destructive, run};
use crate::WebMcpError;
use crate::js::{Callback, Js, document};
use crate::model_context::require_webmcp;
use crate::registry::{HINTS, Owner, Tool};

/// The attributes that a form's tool depends on. Watching all would rescan on each animation frame.
const ATTRIBUTES: &str = "data-agent-tool data-agent-title data-agent-description data-agent-confirm \
    name type required disabled readonly hidden min max step minlength maxlength pattern multiple value";

/// The elements that a form's tool or the server's list is read from.
const SOURCES: &str = "form,input,select,textarea,button,label,legend,script";
/// Looking through more changes than this costs as much as a scan.
const MOST_SIFTED: usize = 64;

/// Whether a `MutationRecord` may change a tool. A ticking clock or a chat does not.
fn matters(record: &Js) -> bool {
    let target = record.get("target");
    let inside = |node: Js| invoke(&node, "closest", SOURCES.into()).is_truthy();
    let brings = |nodes| {
        record.get(nodes).into_items().any(|node| {
            is(&node, SOURCES) || invoke(&node, "querySelector", SOURCES.into()).is_truthy()
        })
    };
    record.is("attributeName")
        || inside(target.get("parentElement"))
        || inside(target)
        || brings("addedNodes")
        || brings("removedNodes")
}

fn form_tool(form: Js, hooks: &Js) -> Rc<Tool> {
    let hints = Js::record().with("consequentialHint", is_destructive(&form));
    let source = Js::record()
        .with("name", attribute(&form, "data-agent-tool"))
        .with("title", attribute(&form, "data-agent-title"))
        .with("description", attribute(&form, "data-agent-description"))
        .with("inputSchema", form_schema(&fields(&form)))
        .with("form", form)
        .with("hooks", hooks);
    Tool::new(source, &hints, &HINTS, Box::new(|call| Box::pin(run(call))))
}

/// Rescans the document whenever it changes, until it is dropped.
pub(crate) struct DocumentWatch {
    observer: Js,
    rescan: Callback,
}

impl DocumentWatch {
    /// `also` runs with each scan.
    pub(crate) fn new(hooks: Js, also: Box<dyn Fn()>) -> Self {
        let forms = Owner::new();
        let rescan = Callback::new(Box::new(move |event, _, _| {
            let mut records = event.clone().into_items().enumerate();
            if event.is_array() && !records.any(|(n, record)| n == MOST_SIFTED || matters(&record))
            {
                return event;
            }
            // The page has come back from the back-forward cache.
            if event.is("persisted") {
                LOADING_UNTIL.set(0.0);
            }
            also();
            let mut tools = Vec::new();
            for form in document()
                .call("querySelectorAll", ("form[data-agent-tool]",))
                .into_items()
            {
                tools.push(form_tool(form, &hooks));
            }
            forms.offer(tools);
            event
        }));
        let observer = Js::new("MutationObserver", (&*rescan,));
        let changes = Js::record()
            .with("subtree", true)
            .with("childList", true)
            .with("characterData", true)
            .with(
                "attributeFilter",
                Js::from(ATTRIBUTES).call("split", (" ",)),
            );
        observer.call("observe", (document(), changes));
        Js::window().call("addEventListener", ("pageshow", &*rescan));
        rescan.call("call", ());
        Self { observer, rescan }
    }
}

impl Drop for DocumentWatch {
    fn drop(&mut self) {
        self.observer.call("disconnect", ());
        Js::window().call("removeEventListener", ("pageshow", &*self.rescan));
    }
}

/// Makes a tool of each form marked `data-agent-tool`, now and later, until it is dropped.
#[must_use = "dropping this removes the tools"]
pub struct FormTools {
    _watch: DocumentWatch,
}

impl FormTools {
    /// Starts to watch the document.
    pub fn watch() -> Result<Self, WebMcpError> {
        require_webmcp()?;
        Ok(Self {
            _watch: DocumentWatch::new(Js::undefined(), Box::new(|| {})),
        })
    }
}
