//! HTML forms as tools. A call fills the form that the user sees, and submits it.

mod field;
mod fill;
mod schema;
mod submission;
mod submit;
mod watch;

#[cfg(feature = "bindings")]
pub(crate) use submission::{BUSY, marker, outcome};
#[cfg(feature = "bindings")]
pub(crate) use watch::DocumentWatch;
pub use watch::FormTools;

use crate::js::Js;

/// An attribute's value. A form's own properties are no use: a field named `action` hides one.
#[inline(never)]
fn attribute(element: &Js, name: &str) -> Js {
    element.call_with("getAttribute", name)
}

/// A form's controls, even if one of them is named `elements`.
fn controls(form: &Js) -> Vec<Js> {
    let prototype = Js::global("HTMLFormElement").get("prototype");
    Js::global("Reflect")
        .call("get", &[&prototype, &"elements".into(), form])
        .to_vec()
}

/// The words in `element`, without those of the controls and scripts inside it.
#[inline(never)]
fn words(element: &Js) -> String {
    let copy = element.call("cloneNode", &[&true.into()]);
    for inner in &copy
        .call_with("querySelectorAll", "select,textarea,script,style")
        .to_vec()
    {
        inner.call("remove", &[]);
    }
    copy.get("textContent")
        .call(
            "match",
            &[&Js::new("RegExp", &[&"\\S+".into(), &"g".into()]).unwrap_or(Js::undefined())],
        )
        .call_with("join", " ")
        .into_text()
}
