//! What can be passed to JavaScript.

use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};

use super::Js;

impl From<&str> for Js {
    #[inline(never)]
    fn from(text: &str) -> Self {
        JsValue::from_str(text).unchecked_into()
    }
}

impl From<bool> for Js {
    fn from(truth: bool) -> Self {
        JsValue::from_bool(truth).unchecked_into()
    }
}

impl From<&Js> for Js {
    fn from(value: &Js) -> Self {
        value.clone()
    }
}

/// The arguments of a call, or the items of an array, as a tuple.
pub(crate) trait Arguments {
    fn into_list(self) -> Js;
}

#[inline(never)]
fn single(item: Js) -> Js {
    appended(().into_list(), item)
}

#[inline(never)]
fn appended(list: Js, item: Js) -> Js {
    list.push(&item);
    list
}

impl Arguments for () {
    fn into_list(self) -> Js {
        Array::new().unchecked_into()
    }
}

impl<A: Into<Js>> Arguments for (A,) {
    #[inline(always)]
    fn into_list(self) -> Js {
        single(self.0.into())
    }
}

impl<A: Into<Js>, B: Into<Js>> Arguments for (A, B) {
    #[inline(always)]
    fn into_list(self) -> Js {
        appended(single(self.0.into()), self.1.into())
    }
}

impl<A: Into<Js>, B: Into<Js>, C: Into<Js>> Arguments for (A, B, C) {
    #[inline(always)]
    fn into_list(self) -> Js {
        appended((self.0, self.1).into_list(), self.2.into())
    }
}
