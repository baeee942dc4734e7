//! The boundary to JavaScript. Nothing that the page throws passes through Rust's frames.
//!
//! The runtime is downloaded, so its bytes count. A [`Js`] is one integer, where a `String` or a
//! slice goes through memory at each use. So text that is only passed on stays in JavaScript.

mod arguments;
mod callback;
mod json;
mod task;
mod typed;
mod value;

pub(crate) use callback::Callback;
pub(crate) use task::{Task, next_task, start};
pub(crate) use value::Js;

pub(crate) fn document() -> Js {
    Js::global("document")
}

/// Tells the developer of a mistake that must not stop the page.
pub(crate) fn warn(message: Js) {
    web_sys::console::warn_1(&Js::from("suprnova-webmcp: ").plus(message));
}
