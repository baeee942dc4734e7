//! A JavaScript value that is read by name, for objects that have no fixed class.

use js_sys::Array;
use wasm_bindgen::prelude::*;

use super::settled::Settled;

#[wasm_bindgen]
extern "C" {
    /// Any JavaScript value.
    #[derive(Clone, PartialEq)]
    pub type Js;

    #[wasm_bindgen(method, catch, indexing_getter)]
    fn try_get(this: &Js, key: &str) -> Result<Js, Js>;

    #[wasm_bindgen(method, catch, indexing_setter)]
    fn try_set(this: &Js, key: &str, value: &Js) -> Result<(), Js>;

    #[wasm_bindgen(catch, js_namespace = Reflect)]
    fn apply(function: &Js, this: &Js, arguments: &Js) -> Result<Js, Js>;

    #[wasm_bindgen(catch, js_namespace = Reflect)]
    fn construct(class: &Js, arguments: &Js) -> Result<Js, Js>;

    #[wasm_bindgen(thread_local_v2, js_name = globalThis)]
    static GLOBAL: Js;
}

// Each of these is called from many places, and a call is smaller than a copy.
impl Js {
    pub(crate) fn undefined() -> Self {
        JsValue::UNDEFINED.unchecked_into()
    }

    pub(crate) fn of(value: &JsValue) -> &Self {
        value.unchecked_ref()
    }

    #[inline(never)]
    pub(crate) fn global(name: &str) -> Self {
        GLOBAL.with(|global| global.get(name))
    }

    /// `new Class(...arguments)`, for a global class.
    #[inline(never)]
    pub(crate) fn new(class: &str, arguments: &[&Self]) -> Option<Self> {
        construct(&Self::global(class), &Self::list(arguments)).ok()
    }

    /// An object literal. Keys that come from data go through `Json::object`.
    #[inline(never)]
    pub(crate) fn record(members: &[(&str, &Self)]) -> Self {
        let record: Self = js_sys::Object::new().unchecked_into();
        for (key, value) in members {
            record.set(key, value);
        }
        record
    }

    /// `{ ...self, ...other }`.
    #[cfg(feature = "bindings")]
    #[inline(never)]
    pub(crate) fn merged(&self, other: &Self) -> Self {
        Self::global("Object").call("assign", &[&Self::record(&[]), self, other])
    }

    /// An array literal.
    #[inline(never)]
    pub(crate) fn list(items: &[&Self]) -> Self {
        let list: Self = Array::new().unchecked_into();
        for item in items {
            list.push(item);
        }
        list
    }

    pub(crate) fn push(&self, item: &Self) {
        self.unchecked_ref::<Array>().push(item);
    }

    /// `self?.[key]`.
    #[inline(never)]
    pub(crate) fn get(&self, key: &str) -> Self {
        if self.is_missing() {
            return Self::undefined();
        }
        self.try_get(key).unwrap_or(Self::undefined())
    }

    #[inline(never)]
    pub(crate) fn set(&self, key: &str, value: &Self) {
        let _ = self.try_set(key, value);
    }

    /// Whether the member `key` is truthy.
    #[inline(never)]
    pub(crate) fn is(&self, key: &str) -> bool {
        self.get(key).is_truthy()
    }

    /// The member `key` if it is a string, and otherwise no text.
    #[inline(never)]
    pub(crate) fn text(&self, key: &str) -> String {
        self.get(key).into_text()
    }

    #[inline(never)]
    pub(crate) fn into_text(self) -> String {
        self.as_string().unwrap_or_default()
    }

    pub(crate) fn is_missing(&self) -> bool {
        self.is_null_or_undefined()
    }

    /// The items of an array or a DOM collection.
    #[inline(never)]
    pub(crate) fn to_vec(&self) -> Vec<Self> {
        let mut items = Vec::new();
        if self.is_object() {
            let list = self.unchecked_ref::<Array>();
            for index in 0..list.length() {
                items.push(list.get(index).unchecked_into());
            }
        }
        items
    }

    /// `self[method](...arguments)`, or what it threw.
    #[inline(never)]
    pub(crate) fn try_call(&self, method: &str, arguments: &[&Self]) -> Result<Self, Self> {
        apply(&self.get(method), self, &Self::list(arguments))
    }

    /// `self[method](...arguments)`, and `undefined` if that fails.
    #[inline(never)]
    pub(crate) fn call(&self, method: &str, arguments: &[&Self]) -> Self {
        self.try_call(method, arguments)
            .unwrap_or(Self::undefined())
    }

    /// `self[method](text)`, and `undefined` if that fails.
    #[inline(never)]
    pub(crate) fn call_with(&self, method: &str, text: &str) -> Self {
        self.call(method, &[&text.into()])
    }

    /// `await self`. A value that is no promise is ready at once.
    pub(crate) fn settled(&self) -> Settled {
        Settled::from(Ok(self.clone()))
    }

    /// `await self[method](...arguments)`, or what it threw.
    #[inline(never)]
    pub(crate) fn call_async(&self, method: &str, arguments: &[&Self]) -> Settled {
        Settled::from(self.try_call(method, arguments))
    }

    /// What a thrown value says, without a stack.
    #[inline(never)]
    pub(crate) fn message(&self) -> String {
        let message = self.get("message");
        let said = if message.is_truthy() { &message } else { self };
        Self::global("globalThis")
            .call("String", &[said])
            .into_text()
    }
}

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
