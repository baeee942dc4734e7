//! The small view of a JSON value that every shared rule is written over.

use std::borrow::Cow;

/// A JSON value as its host holds it: `serde_json::Value` on a server, a handle in a browser.
///
/// The host also prints, parses and matches patterns, so that a wasm build links none of those.
pub trait Json: Clone {
    /// A compiled regular expression.
    type Pattern;

    /// What the value is, with its content if it is a scalar.
    fn view(&self) -> View<'_>;

    /// An object's own member. `None` for any other value.
    fn member(&self, key: &str) -> Option<Cow<'_, Self>>;

    /// An object's own members, in the same order each time. None for any other value.
    fn members(&self) -> impl Iterator<Item = (Cow<'_, str>, Cow<'_, Self>)>;

    /// An array's items. None for any other value.
    fn items(&self) -> impl Iterator<Item = Cow<'_, Self>>;

    /// The value as compact JSON text.
    fn to_text(&self) -> String;

    /// The value that `text` spells, if it is JSON.
    fn parse(text: &str) -> Option<Self>;

    /// A new string.
    fn string(text: &str) -> Self;

    /// A new array.
    fn array(items: Vec<Self>) -> Self;

    /// A new object. Any key is plain data, `__proto__` too.
    fn object(members: Vec<(String, Self)>) -> Self;

    /// Compiles an ECMA-262 pattern with the `u` flag, if the host can.
    fn pattern(source: &str) -> Option<Self::Pattern>;

    /// Whether `pattern` matches anywhere in `text`.
    fn is_match(pattern: &Self::Pattern, text: &str) -> bool;

    /// `7` for `7.0`, on a host that tells the two apart. `None` for every other value.
    fn to_integer(&self) -> Option<Self> {
        None
    }
}

/// What a JSON value is.
#[derive(Clone, Debug, PartialEq)]
pub enum View<'a> {
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A finite number.
    Number(Number),
    /// A string.
    String(Cow<'a, str>),
    /// An array; see [`Json::items`].
    Array,
    /// An object; see [`Json::members`].
    Object,
}

impl<'a> View<'a> {
    /// The text, if this is a string.
    pub fn into_str(self) -> Option<Cow<'a, str>> {
        match self {
            Self::String(text) => Some(text),
            _ => None,
        }
    }
}

/// A JSON number. Floats and 64-bit integers compare exactly, by the order of the fields.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Number {
    nearest: f64,
    /// What a large integer loses when it is rounded to `nearest`.
    rest: i16,
}

impl Number {
    /// Whether a float of this size stands for one integer only.
    pub(crate) fn is_safe(self) -> bool {
        self.nearest.abs() < 9_007_199_254_740_992.0
    }

    pub(crate) fn is_integer(self) -> bool {
        self.nearest.trunc() == self.nearest
    }

    pub(crate) fn is_multiple_of(self, step: Self) -> bool {
        if step.is_integer() {
            return (self.nearest % step.nearest + f64::from(self.rest)) % step.nearest == 0.0;
        }
        // Decimal steps such as 0.01 have no exact float, so the quotient is a little off.
        let quotient = (self.nearest / step.nearest).abs();
        (quotient - quotient.round_ties_even()).abs() <= quotient * 2.0 * f64::EPSILON
    }

    /// Appends bytes that are equal exactly when the numbers are.
    pub(crate) fn write_key(self, key: &mut Vec<u8>) {
        // Adding zero turns -0 into 0.
        key.extend_from_slice(&(self.nearest + 0.0).to_le_bytes());
        key.extend_from_slice(&self.rest.to_le_bytes());
    }

    #[cfg(feature = "typed")]
    pub(crate) fn exact(integer: i128) -> Self {
        let nearest = integer as f64;
        let rest = (integer - nearest as i128) as i16;
        Self { nearest, rest }
    }
}

impl From<f64> for Number {
    fn from(nearest: f64) -> Self {
        Self { nearest, rest: 0 }
    }
}
