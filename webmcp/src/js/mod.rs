//! The boundary to JavaScript. Nothing that the page throws passes through Rust's frames.

mod callback;
mod json;
mod settled;
mod value;

pub(crate) use callback::Callback;
pub(crate) use value::Js;

/// Joins pieces without `format!`, each use of which costs more bytes of WebAssembly.
#[inline(never)]
pub(crate) fn concat(pieces: &[&str]) -> String {
    let mut text = String::new();
    for piece in pieces {
        text.push_str(piece);
    }
    text
}

pub(crate) fn document() -> Js {
    Js::global("document")
}

/// Tells the developer of a mistake that must not stop the page.
pub(crate) fn warn(message: &str) {
    web_sys::console::warn_1(&Js::from(concat(&["suprnova-webmcp: ", message]).as_str()));
}

/// Waits for a later task, by which time the page's frameworks have rendered.
pub(crate) async fn next_task() {
    let timer = js_sys::Promise::new(&mut |resolve, _| {
        Js::global("globalThis").call("setTimeout", &[Js::of(&resolve)]);
    });
    let _ = Js::of(&timer).settled().await;
}
