//! Reading a form. Its own properties are no use: a field named `action` or `elements` hides one.

use crate::js::Js;

/// `element[method](argument)`, for a method of forms or of all elements.
#[inline(never)]
pub(super) fn invoke(element: &Js, method: &str, argument: Js) -> Js {
    prototype().get(method).call("call", (element, argument))
}

#[inline(never)]
fn prototype() -> Js {
    Js::global("HTMLFormElement").get("prototype")
}

#[inline(never)]
pub(super) fn attribute(element: &Js, name: &str) -> Js {
    invoke(element, "getAttribute", name.into())
}

#[inline(never)]
pub(super) fn is(element: &Js, selector: &str) -> bool {
    invoke(element, "matches", selector.into()).is_truthy()
}

/// A form's controls, wherever in the document they are.
#[inline(never)]
pub(super) fn controls(form: &Js) -> Js {
    Js::global("Reflect").call("get", (prototype(), "elements", form))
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
