//! A Rust closure that JavaScript can call.

use std::ops::Deref;

use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;

use super::Js;

type Function = dyn Fn(Js, Js, Js) -> Js;

/// Works until it is dropped. Every callback has this one signature, so the module needs one shim.
pub(crate) struct Callback(Closure<Function>);

impl Callback {
    #[inline(never)]
    pub(crate) fn new(function: Box<Function>) -> Self {
        Self(Closure::wrap_assert_unwind_safe(function))
    }
}

impl Deref for Callback {
    type Target = Js;

    fn deref(&self) -> &Js {
        self.0.as_ref().unchecked_ref()
    }
}
