//! JavaScript values as JSON: the shared view, and text in both directions.

use std::borrow::Cow;

use js_sys::{Array, Object};
use suprnova_webmcp_schema::{Json, View};
use wasm_bindgen::JsCast;

use super::{Callback, Js};

/// The digits of 2^53, from which on a JavaScript number stands for several integers.
const UNSAFE_DIGITS: usize = 16;

thread_local! {
    static TO_PLAIN: Callback = Callback::new(Box::new(|_key, value, _| to_plain(value)));
    static KEEP_DIGITS: Callback = Callback::new(Box::new(|_key, value, context| keep_digits(value, &context)));
}

/// `JSON.stringify` would write `{}` for a `Map` or a `Set`, and refuse a `BigInt`.
fn to_plain(value: Js) -> Js {
    if value.is_instance_of::<js_sys::Map>() {
        Js::global("Object").call("fromEntries", &[&value])
    } else if value.is_instance_of::<js_sys::Set>() {
        Js::global("Array").call("from", &[&value])
    } else if value.is_bigint() {
        value.call("toString", &[])
    } else {
        value
    }
}

fn keep_digits(value: Js, context: &Js) -> Js {
    if value.is_inexact() {
        let source = context.get("source");
        if source.is_string()
            && source
                .clone()
                .into_text()
                .bytes()
                .all(|byte| byte == b'-' || byte.is_ascii_digit())
        {
            return source;
        }
    }
    value
}

impl Js {
    /// Whether this is a number so large that it may have lost digits.
    pub(crate) fn is_inexact(&self) -> bool {
        self.as_f64()
            .is_some_and(|number| number.abs() >= 9_007_199_254_740_992.0)
    }

    /// JSON text, as a JavaScript string.
    #[inline(never)]
    pub(crate) fn stringify(&self) -> Result<Self, Self> {
        TO_PLAIN.with(|replacer| Self::global("JSON").try_call("stringify", &[self, replacer]))
    }

    /// The value that this string spells.
    #[inline(never)]
    pub(crate) fn parsed(&self) -> Option<Self> {
        Self::global("JSON").try_call("parse", &[self]).ok()
    }

    /// Parses `text`, but leaves as a string each integer that a number would round.
    #[inline(never)]
    pub(crate) fn parse_exactly(text: &str) -> Option<Self> {
        let mut runs = text.as_bytes().split(|byte| !byte.is_ascii_digit());
        if !runs.any(|digits| digits.len() >= UNSAFE_DIGITS) {
            return Self::parse(text);
        }
        KEEP_DIGITS.with(|reviver| {
            Self::global("JSON")
                .try_call("parse", &[&text.into(), reviver])
                .ok()
        })
    }

    pub(crate) fn is_record(&self) -> bool {
        self.is_object() && !Array::is_array(self)
    }

    #[inline(never)]
    pub(crate) fn keys(&self) -> Vec<Self> {
        if !self.is_record() {
            return Vec::new();
        }
        Self::of(&Object::keys(self.unchecked_ref::<Object>())).to_vec()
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
        let own =
            self.is_record() && Object::has_own(self.unchecked_ref::<Object>(), &Self::from(key));
        own.then(|| Cow::Owned(self.get(key)))
    }

    fn members(&self) -> impl Iterator<Item = (Cow<'_, str>, Cow<'_, Self>)> {
        self.keys().into_iter().map(|key| {
            let key = key.into_text();
            let member = self.get(&key);
            (Cow::Owned(key), Cow::Owned(member))
        })
    }

    fn items(&self) -> impl Iterator<Item = Cow<'_, Self>> {
        let items = if Array::is_array(self) {
            self.to_vec()
        } else {
            Vec::new()
        };
        items.into_iter().map(Cow::Owned)
    }

    #[inline(never)]
    fn to_text(&self) -> String {
        self.stringify().map(Self::into_text).unwrap_or_default()
    }

    fn parse(text: &str) -> Option<Self> {
        Self::from(text).parsed()
    }

    fn string(text: &str) -> Self {
        text.into()
    }

    fn array(items: Vec<Self>) -> Self {
        let array = Self::list(&[]);
        items.iter().for_each(|item| array.push(item));
        array
    }

    #[inline(never)]
    fn object(members: Vec<(String, Self)>) -> Self {
        let entries = Self::list(&[]);
        for (key, member) in &members {
            entries.push(&Self::list(&[&key.as_str().into(), member]));
        }
        Self::global("Object").call("fromEntries", &[&entries])
    }

    fn pattern(source: &str) -> Option<Self> {
        Self::new("RegExp", &[&source.into(), &"u".into()])
    }

    fn is_match(pattern: &Self, text: &str) -> bool {
        pattern.call_with("test", text).is_truthy()
    }
}
