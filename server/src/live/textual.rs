//! Dates, times and UUIDs as the strings that JSON Schema's formats name.
#![allow(missing_docs)]

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::json;
use suprnova_webmcp_schema::__private::schemars::{JsonSchema, Schema, SchemaGenerator};
use suprnova_webmcp_schema::__private::written_schema;
use time::format_description::well_known::{Iso8601, Rfc3339};
use time::{Date, OffsetDateTime, UtcOffset};
use uuid::Uuid;

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not made of `time::Date`, `time::OffsetDateTime` or `uuid::Uuid`",
    note = "import another crate's type of the same name under an alias"
)]
pub trait Textual {
    type Wire;

    fn to_wire(&self) -> Self::Wire;
    fn from_wire(wire: Self::Wire) -> Self;
}

/// Reads every form of its value, and writes one.
pub struct Text<T>(T);

pub trait Format: Copy {
    const NAME: &str;
    const EXAMPLE: &str;

    fn read(text: &str) -> Option<Self>;
    fn write(self) -> Option<String>;
}

impl Format for Date {
    const NAME: &str = "date";
    const EXAMPLE: &str = "2030-01-31";

    fn read(text: &str) -> Option<Self> {
        // The parser would drop a time, and with it the offset that decides the day.
        Self::parse(text, &Iso8601::DATE)
            .ok()
            .filter(|_| !text.contains('T'))
    }

    fn write(self) -> Option<String> {
        self.format(&Iso8601::DATE).ok()
    }
}

impl Format for OffsetDateTime {
    const NAME: &str = "date-time";
    const EXAMPLE: &str = "2030-01-31T09:30:00Z";

    /// In UTC, so that a policy sees one form of each instant.
    fn read(text: &str) -> Option<Self> {
        let time = Self::parse(text, &Rfc3339).ok()?;
        time.checked_to_offset(UtcOffset::UTC)
            .filter(|time| time.year() >= 0)
    }

    fn write(self) -> Option<String> {
        self.format(&Rfc3339).ok()
    }
}

impl Format for Uuid {
    const NAME: &str = "uuid";
    const EXAMPLE: &str = "67e55044-10b1-426f-9247-bb680e5fe0c8";

    fn read(text: &str) -> Option<Self> {
        text.parse().ok()
    }

    fn write(self) -> Option<String> {
        Some(self.to_string())
    }
}

impl<T: Format> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = self.0.write();
        serializer.serialize_str(&text.ok_or_else(|| ser::Error::custom("it is out of range"))?)
    }
}

impl<'de, T: Format> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let wrong = || de::Error::custom(format!("expected a {} such as {}", T::NAME, T::EXAMPLE));
        let text = String::deserialize(deserializer)?;
        T::read(text.trim()).map(Self).ok_or_else(wrong)
    }
}

impl<T: Format> JsonSchema for Text<T> {
    fn schema_name() -> Cow<'static, str> {
        T::NAME.into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        written_schema(json!({ "type": "string", "format": T::NAME }))
    }
}

impl<T: Format> Textual for T {
    type Wire = Text<T>;

    fn to_wire(&self) -> Text<T> {
        Text(*self)
    }

    fn from_wire(Text(value): Text<T>) -> Self {
        value
    }
}

impl<T: Textual> Textual for Option<T> {
    type Wire = Option<T::Wire>;

    fn to_wire(&self) -> Self::Wire {
        self.as_ref().map(T::to_wire)
    }

    fn from_wire(wire: Self::Wire) -> Self {
        wire.map(T::from_wire)
    }
}

impl<T: Textual> Textual for Vec<T> {
    type Wire = Vec<T::Wire>;

    fn to_wire(&self) -> Self::Wire {
        self.iter().map(T::to_wire).collect()
    }

    fn from_wire(wire: Self::Wire) -> Self {
        wire.into_iter().map(T::from_wire).collect()
    }
}

impl<T: Textual> Textual for BTreeMap<String, T> {
    type Wire = BTreeMap<String, T::Wire>;

    fn to_wire(&self) -> Self::Wire {
        self.iter()
            .map(|(key, value)| (key.clone(), value.to_wire()))
            .collect()
    }

    fn from_wire(wire: Self::Wire) -> Self {
        wire.into_iter()
            .map(|(key, value)| (key, T::from_wire(value)))
            .collect()
    }
}
