//! Reading a form. Its own properties are no use: a field named `action` or `elements` hides one.

use crate::js::Js;

#[inline(never)]
pub(super) fn attribute(element: &Js, name: &str) -> Js {
    element.call("getAttribute", (name,))
}

#[inline(never)]
pub(super) fn is(element: &Js, selector: &str) -> bool {
    element.call("matches", (selector,)).is_truthy()
}

/// A form's controls, wherever in the document they are.
#[inline(never)]
pub(super) fn controls(form: &Js) -> Js {
    let prototype = Js::global("HTMLFormElement").get("prototype");
    Js::global("Reflect").call("get", (prototype, "elements", form))
}

/// The words in `element`, without those of the controls and scripts inside it.
#[inline(never)]
pub(super) fn words(element: Js) -> Js {
    let copy = element.call("cloneNode", (true,));
    for inner in copy
        .call("querySelectorAll", ("select,textarea,script,style",))
        .into_items()
    {
        inner.call("remove", ());
    }
    let words = copy
        .get("textContent")
        .call("match", (Js::new("RegExp", ("\\S+", "g")),));
    words.call("join", (" ",)).or("".into())
}
