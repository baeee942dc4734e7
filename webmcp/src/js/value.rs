//! A JavaScript value that is read by name, for objects that have no fixed class.

use js_sys::Array;
use wasm_bindgen::prelude::*;

use super::arguments::Arguments;

#[wasm_bindgen]
extern "C" {
    /// Any JavaScript value.
    #[derive(Clone, PartialEq)]
    pub type Js;

    #[wasm_bindgen(method, catch, indexing_getter)]
    fn try_get(this: &Js, key: &str) -> Result<Js, Js>;

    #[wasm_bindgen(method, catch, indexing_getter)]
    fn try_at(this: &Js, key: &Js) -> Result<Js, Js>;

    #[wasm_bindgen(method, catch, indexing_setter)]
    fn try_set(this: &Js, key: &str, value: Js) -> Result<(), Js>;

    #[wasm_bindgen(catch, js_namespace = Reflect)]
    fn apply(function: Js, this: &Js, arguments: Js) -> Result<Js, Js>;

    #[wasm_bindgen(catch, js_namespace = Reflect)]
    fn construct(class: Js, arguments: Js) -> Result<Js, Js>;

    #[wasm_bindgen(thread_local_v2, js_name = globalThis)]
    static GLOBAL: Js;
}

// The generic methods only convert their arguments. The work is in one copy that is not inlined.
impl Js {
    pub(crate) fn undefined() -> Self {
        JsValue::UNDEFINED.unchecked_into()
    }

    #[inline(never)]
    pub(crate) fn window() -> Self {
        GLOBAL.with(Self::clone)
    }

    #[inline(never)]
    pub(crate) fn global(name: &str) -> Self {
        Self::window().get(name)
    }

    /// `new Class(...arguments)` for a global class, and `undefined` if that fails.
    #[inline(always)]
    pub(crate) fn new(class: &str, arguments: impl Arguments) -> Self {
        #[inline(never)]
        fn new(class: &str, arguments: Js) -> Js {
            construct(Js::global(class), arguments).unwrap_or(Js::undefined())
        }
        new(class, arguments.into_list())
    }

    /// `{}`, to be filled by [`Self::with`]. Keys that come from data go through `Json::object`.
    pub(crate) fn record() -> Self {
        js_sys::Object::new().unchecked_into()
    }

    /// `{ ...self, ...other }`.
    #[cfg(feature = "bindings")]
    #[inline(never)]
    pub(crate) fn merged(&self, other: Self) -> Self {
        Self::global("Object").call("assign", (Self::record(), self, other))
    }

    #[inline(always)]
    pub(crate) fn list(items: impl Arguments) -> Self {
        items.into_list()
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

    /// `self[key]`, for a key that is in JavaScript already.
    #[inline(never)]
    pub(super) fn at(&self, key: &Self) -> Self {
        self.try_at(key).unwrap_or(Self::undefined())
    }

    #[inline(always)]
    pub(crate) fn set(&self, key: &str, value: impl Into<Self>) {
        #[inline(never)]
        fn set(object: &Js, key: &str, value: Js) {
            let _ = object.try_set(key, value);
        }
        set(self, key, value.into());
    }

    #[inline(always)]
    pub(crate) fn with(self, key: &str, value: impl Into<Self>) -> Self {
        #[inline(never)]
        fn with(object: Js, key: &str, value: Js) -> Js {
            object.set(key, value);
            object
        }
        with(self, key, value.into())
    }

    /// `self + more`, for text.
    #[inline(always)]
    pub(crate) fn plus(self, more: impl Into<Self>) -> Self {
        #[inline(never)]
        fn plus(text: Js, more: Js) -> Js {
            text.call("concat", (more,))
        }
        plus(self, more.into())
    }

    /// `self || other`.
    #[inline(never)]
    pub(crate) fn or(self, other: Self) -> Self {
        if self.is_truthy() { self } else { other }
    }

    /// Whether the member `key` is truthy.
    #[inline(never)]
    pub(crate) fn is(&self, key: &str) -> bool {
        self.get(key).is_truthy()
    }

    /// Whether this is text in which the regular expression `pattern` matches.
    #[inline(never)]
    pub(crate) fn matches(&self, pattern: &str) -> bool {
        self.is_string() && self.call("match", (pattern,)).is_truthy()
    }

    /// The text, or none if this is no string.
    #[inline(never)]
    pub(crate) fn into_text(self) -> String {
        self.as_string().unwrap_or_default()
    }

    pub(crate) fn is_missing(&self) -> bool {
        self.is_null_or_undefined()
    }

    /// The items of an array or a DOM collection. None for `undefined`.
    #[inline(never)]
    pub(crate) fn into_items(self) -> Items {
        let length = if self.is_object() {
            self.unchecked_ref::<Array>().length()
        } else {
            0
        };
        Items {
            list: self,
            next: 0,
            length,
        }
    }

    /// `self[method](...arguments)`, or what it threw.
    #[inline(always)]
    pub(crate) fn try_call(&self, method: &str, arguments: impl Arguments) -> Result<Self, Self> {
        self.invoke(method, arguments.into_list())
    }

    /// `self[method](...arguments)`, and `undefined` if that fails.
    #[inline(always)]
    pub(crate) fn call(&self, method: &str, arguments: impl Arguments) -> Self {
        #[inline(never)]
        fn call(object: &Js, method: &str, arguments: Js) -> Js {
            object.invoke(method, arguments).unwrap_or(Js::undefined())
        }
        call(self, method, arguments.into_list())
    }

    /// `self[method](...arguments)` for awaiting. What it throws becomes a rejected promise.
    #[inline(always)]
    pub(crate) fn call_async(&self, method: &str, arguments: impl Arguments) -> Self {
        #[inline(never)]
        fn call(object: &Js, method: &str, arguments: Js) -> Js {
            let reject = |thrown| Js::global("Promise").call("reject", (thrown,));
            object.invoke(method, arguments).unwrap_or_else(reject)
        }
        call(self, method, arguments.into_list())
    }

    #[inline(never)]
    fn invoke(&self, method: &str, arguments: Self) -> Result<Self, Self> {
        apply(self.get(method), self, arguments)
    }

    /// What a thrown value says, without a stack.
    #[inline(never)]
    pub(crate) fn message(self) -> Self {
        Self::window().call("String", (self.get("message").or(self),))
    }
}

pub(crate) struct Items {
    list: Js,
    next: u32,
    length: u32,
}

impl Iterator for Items {
    type Item = Js;

    #[inline(never)]
    fn next(&mut self) -> Option<Js> {
        (self.next < self.length).then(|| {
            self.next += 1;
            self.list
                .unchecked_ref::<Array>()
                .get(self.next - 1)
                .unchecked_into()
        })
    }
}
