//! JavaScript values as JSON: the shared view, and text in both directions.

use std::borrow::Cow;

use js_sys::{Array, Object, Uint8Array};
use suprnova_webmcp_schema::{Json, View};
use wasm_bindgen::JsCast;

use super::{Callback, Js};

thread_local! {
    static TO_PLAIN: Callback = Callback::new(Box::new(to_plain));
}

/// `JSON.stringify` would write `{}` for a `Map` or a `Set`, and refuse a `BigInt`.
fn to_plain(_key: Js, value: Js, _: Js) -> Js {
    if value.is_instance_of::<js_sys::Map>() {
        Js::global("Object").call("fromEntries", (value,))
    } else if value.is_instance_of::<js_sys::Set>() {
        Js::global("Array").call("from", (value,))
    } else if value.is_bigint() {
        value.message().parsed_exactly()
    } else {
        value
    }
}

fn keep_digits(_key: Js, value: Js, context: Js) -> Js {
    if value.is_inexact() && context.get("source").matches("^-?\\d+$") {
        context.get("source")
    } else {
        value
    }
}

impl Js {
    /// Whether this is a number from 2^53 on, where one number stands for several integers.
    pub(crate) fn is_inexact(&self) -> bool {
        self.as_f64()
            .is_some_and(|number| number.abs() >= 9_007_199_254_740_992.0)
    }

    /// JSON text, or `undefined` for what has none.
    #[inline(never)]
    pub(crate) fn stringify(&self) -> Result<Self, Self> {
        let replacer = TO_PLAIN.with(|replacer| Self::clone(replacer));
        Self::global("JSON").try_call("stringify", (self, replacer))
    }

    /// The value that this text spells, or `undefined`.
    #[inline(never)]
    pub(crate) fn parsed(&self) -> Self {
        Self::global("JSON").call("parse", (self,))
    }

    /// As [`Self::parsed`], but an integer that a number would round becomes a string.
    #[inline(never)]
    pub(crate) fn parsed_exactly(&self) -> Self {
        if !self.matches("(^|[[:,\\s])-?\\d{16}") {
            return self.parsed();
        }
        Self::global("JSON").call("parse", (self, &*Callback::new(Box::new(keep_digits))))
    }

    #[inline(never)]
    pub(crate) fn is_record(&self) -> bool {
        self.is_object() && !Array::is_array(self)
    }

    /// An object's own keys, as an array. `undefined` for any other value.
    #[inline(never)]
    pub(crate) fn keys(&self) -> Self {
        if !self.is_record() {
            return Self::undefined();
        }
        Object::keys(self.unchecked_ref::<Object>()).unchecked_into()
    }
}

impl Json for Js {
    type Pattern = Self;

    #[inline(never)]
    fn view(&self) -> View<'_> {
        if let Some(text) = self.as_string() {
            View::String(text.into())
        } else if let Some(number) = self.as_f64() {
            View::Number(number.into())
        } else if let Some(truth) = self.as_bool() {
            View::Bool(truth)
        } else if Array::is_array(self) {
            View::Array
        } else if self.is_object() {
            View::Object
        } else {
            View::Null
        }
    }

    #[inline(never)]
    fn member(&self, key: &str) -> Option<Cow<'_, Self>> {
        let key = Self::from(key);
        let own = self.is_record() && Object::has_own(self.unchecked_ref::<Object>(), &key);
        own.then(|| Cow::Owned(self.at(&key)))
    }

    fn members(&self) -> impl Iterator<Item = (Cow<'_, str>, Cow<'_, Self>)> {
        self.keys().into_items().map(|key| {
            let member = self.at(&key);
            (Cow::Owned(key.into_text()), Cow::Owned(member))
        })
    }

    fn items(&self) -> impl Iterator<Item = Cow<'_, Self>> {
        let array = if Array::is_array(self) {
            self.clone()
        } else {
            Self::undefined()
        };
        array.into_items().map(Cow::Owned)
    }

    #[inline(never)]
    fn to_text(&self) -> String {
        self.stringify().unwrap_or(Self::undefined()).into_text()
    }

    #[inline(never)]
    fn parse(text: &str) -> Option<Self> {
        Some(Self::from(text).parsed_exactly()).filter(|value| !value.is_undefined())
    }

    fn string(text: &str) -> Self {
        text.into()
    }

    fn array(items: Vec<Self>) -> Self {
        let array = Self::list(());
        items.iter().for_each(|item| array.push(item));
        array
    }

    #[inline(never)]
    fn object(members: Vec<(String, Self)>) -> Self {
        let entries = Self::list(());
        for (key, member) in &members {
            entries.push(&Self::list((key.as_str(), member)));
        }
        Self::global("Object").call("fromEntries", (entries,))
    }

    fn pattern(source: &str) -> Option<Self> {
        Some(Self::new("RegExp", (source, "u"))).filter(|pattern| !pattern.is_missing())
    }

    fn is_match(pattern: &Self, text: &str) -> bool {
        pattern.call("test", (text,)).is_truthy()
    }

    fn encode_component(text: &str) -> String {
        Self::window()
            .call("encodeURIComponent", (text,))
            .into_text()
    }

    fn decode_component(text: &str) -> Option<String> {
        Self::window()
            .call("decodeURIComponent", (text,))
            .as_string()
    }

    fn decode_lossy(bytes: &[u8]) -> String {
        let bytes: Self = Uint8Array::from(bytes).unchecked_into();
        Self::new("TextDecoder", ())
            .call("decode", (bytes,))
            .into_text()
    }
}
