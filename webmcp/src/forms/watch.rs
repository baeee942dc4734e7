//! Tools that follow the document: one for each marked form, for as long as it is there.

use std::cell::RefCell;
use std::rc::Rc;

use super::attribute;
use super::field::fields;
use super::schema::form_schema;
use super::submit::{LOADING_UNTIL, is_destructive, run};
use crate::WebMcpError;
use crate::js::{Callback, Js, document};
use crate::model_context::require_webmcp;
use crate::registry::{Tool, ToolSet};

/// The attributes that a form's tool depends on. Watching all would rescan on each animation frame.
const ATTRIBUTES: &str = "data-agent-tool data-agent-title data-agent-description data-agent-confirm \
    name type required disabled readonly hidden min max step minlength maxlength pattern multiple value";

fn form_tool(form: &Js, hooks: &Js) -> Tool {
    let source = Js::record(&[
        ("name", &attribute(form, "data-agent-tool")),
        ("title", &attribute(form, "data-agent-title")),
        ("description", &attribute(form, "data-agent-description")),
        ("inputSchema", &form_schema(&fields(form))),
    ]);
    let hints = [false, false, is_destructive(form), false];
    let (form, hooks) = (form.clone(), hooks.clone());
    Tool::new(
        &source,
        hints,
        Rc::new(move |call| Box::pin(run(call, form.clone(), hooks.clone()))),
    )
}

/// Rescans the document whenever it changes, until it is dropped.
pub(crate) struct DocumentWatch {
    observer: Js,
    rescan: Callback,
}

impl DocumentWatch {
    /// `also` runs with each scan.
    pub(crate) fn new(hooks: Js, also: Box<dyn Fn()>) -> Self {
        let forms = RefCell::new(ToolSet::new(None));
        let rescan = Callback::new(Box::new(move |event, _, _| {
            // The page has come back from the back-forward cache.
            if event.is("persisted") {
                LOADING_UNTIL.set(0.0);
            }
            also();
            let mut tools = Vec::new();
            for form in &document()
                .call_with("querySelectorAll", "form[data-agent-tool]")
                .to_vec()
            {
                tools.push(Rc::new(form_tool(form, &hooks)));
            }
            forms.borrow_mut().replace(tools);
            event
        }));
        let observer = Js::new("MutationObserver", &[&rescan]).unwrap_or(Js::undefined());
        let (all, attributes) = (&true.into(), &Js::from(ATTRIBUTES).call_with("split", " "));
        let changes = Js::record(&[
            ("subtree", all),
            ("childList", all),
            ("characterData", all),
            ("attributeFilter", attributes),
        ]);
        observer.call("observe", &[&document(), &changes]);
        rescan.call("call", &[]);
        let watch = Self { observer, rescan };
        watch.listen("addEventListener");
        watch
    }

    fn listen(&self, method: &str) {
        Js::global("globalThis").call(method, &[&"pageshow".into(), &self.rescan]);
    }
}

impl Drop for DocumentWatch {
    fn drop(&mut self) {
        self.observer.call("disconnect", &[]);
        self.listen("removeEventListener");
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
