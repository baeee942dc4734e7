//! From what schemars derives to the narrowest form that every client reads.

mod notes;
mod nulls;
mod numbers;
mod unions;

use std::borrow::Cow;
use std::marker::PhantomData;

use schemars::generate::{Contract, SchemaSettings};
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value};

pub(super) use notes::HEADER;
use notes::Presence;
pub use notes::note;

type Keywords = Map<String, Value>;

/// The keywords that hold one schema or a list of them, and those that hold a schema for each key.
const SCHEMA_KEYWORDS: [&str; 13] = [
    "items",
    "prefixItems",
    "contains",
    "additionalProperties",
    "unevaluatedProperties",
    "propertyNames",
    "allOf",
    "anyOf",
    "oneOf",
    "not",
    "if",
    "then",
    "else",
];
const MAP_KEYWORDS: [&str; 2] = ["patternProperties", "$defs"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// An input, as agents read it.
    Published,
    /// An input, with the private keywords that only our own check reads.
    Enforced,
    Output,
}

/// The schema of what `T` serializes to. It keeps `null` wherever that is written.
pub fn output_schema<T: JsonSchema + ?Sized>() -> Value {
    generate::<T>(Purpose::Output)
}

/// A hand-written schema, for where its type is nested in another.
pub fn written_schema(schema: Value) -> schemars::Schema {
    schema.try_into().unwrap_or_else(|_| false.into())
}

pub(super) fn generate<T: JsonSchema + ?Sized>(purpose: Purpose) -> Value {
    let mut settings = SchemaSettings::draft2020_12();
    settings.inline_subschemas = true;
    if purpose == Purpose::Output {
        settings.contract = Contract::Serialize;
    }
    // `into_root_schema_for` would add a title, `$schema` and 3 KB of gzipped wasm.
    let mut generator = settings.into_generator();
    let derived = generator.subschema_for::<Inlined<T>>().to_value();
    finish(
        derived,
        std::mem::take(generator.definitions_mut()),
        purpose,
    )
}

/// `T`, written out even where it is recursive.
struct Inlined<T: ?Sized>(PhantomData<T>);

impl<T: JsonSchema + ?Sized> JsonSchema for Inlined<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn schema_id() -> Cow<'static, str> {
        T::schema_id()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> schemars::Schema {
        T::json_schema(generator)
    }
}

fn finish(mut schema: Value, definitions: Keywords, purpose: Purpose) -> Value {
    if let Value::Object(root) = &mut schema
        && !definitions.is_empty()
    {
        set(root, "$defs", definitions.into());
    }
    let derived = schema.clone();
    Rewriter { derived, purpose }.rewrite(&mut schema, false);
    if let Value::Object(root) = &mut schema
        && text(root, "type") == "object"
        && !root.contains_key("properties")
    {
        set(root, "properties", Keywords::new().into());
    }
    #[cfg(not(target_family = "wasm"))]
    schema.get_mut("$defs").into_iter().for_each(drop_headers);
    schema
}

/// A recursive type's header is marked where the type is written out. In `$defs`, clients refuse it.
#[cfg(not(target_family = "wasm"))]
fn drop_headers(schema: &mut Value) {
    if let Value::Object(keywords) = schema {
        keywords.retain(|keyword, value| keyword != HEADER || !value.is_string());
        keywords.values_mut().for_each(drop_headers);
    }
}

struct Rewriter {
    derived: Value,
    purpose: Purpose,
}

impl Rewriter {
    /// Rewrites a schema and all below it. Says whether its field turned out to be required.
    fn rewrite(&self, schema: &mut Value, optional: bool) -> bool {
        if let Value::Bool(allows) = *schema {
            let mut keywords = Keywords::new();
            if !allows {
                set(&mut keywords, "not", Keywords::new().into());
            }
            *schema = keywords.into();
        }
        let Value::Object(keywords) = schema else {
            return false;
        };
        let nullable = nulls::split(keywords);
        let notes = notes::take(keywords, self.purpose);
        self.rewrite_properties(keywords);
        self.rewrite_subschemas(keywords);
        unions::simplify(keywords);
        self.state_referenced_type(keywords);
        numbers::replace_format(keywords, self.purpose);
        notes::constrain(keywords, &notes, self.purpose);

        let presence = notes::presence(&notes);
        let has_default = keywords
            .get("default")
            .is_some_and(|value| !value.is_null());
        let keeps_null = match presence {
            Presence::Required => false,
            Presence::Stated | Presence::Nullable => true,
            Presence::Plain => !optional || has_default || self.purpose == Purpose::Output,
        };
        let allows_anything = keywords.keys().all(|keyword| keyword == "description");
        if nullable && keeps_null && !allows_anything {
            nulls::allow(keywords);
        } else if nullable && !has_default {
            remove(keywords, "default");
        }
        notes::label(keywords, &notes, self.purpose);
        matches!(presence, Presence::Required | Presence::Stated)
    }

    fn rewrite_properties(&self, keywords: &mut Keywords) {
        let mut required = take_list(keywords, "required");
        if let Some(Value::Object(properties)) = keywords.get_mut("properties") {
            for (name, property) in properties {
                let optional = !required.iter().any(|other| other == name);
                if self.rewrite(property, optional) && optional {
                    required.push(name.as_str().into());
                }
            }
        }
        if !required.is_empty() {
            set(keywords, "required", Value::Array(required));
        }
    }

    fn rewrite_subschemas(&self, keywords: &mut Keywords) {
        for (keyword, value) in keywords {
            let rewrite = |schema: &mut Value| _ = self.rewrite(schema, false);
            match value {
                Value::Object(map) if MAP_KEYWORDS.contains(&keyword.as_str()) => {
                    map.values_mut().for_each(rewrite);
                }
                _ if !SCHEMA_KEYWORDS.contains(&keyword.as_str()) => {}
                // The one place where every client expects a boolean.
                Value::Bool(_) if keyword.ends_with("Properties") => {}
                Value::Array(list) => list.iter_mut().for_each(rewrite),
                schema => rewrite(schema),
            }
        }
    }

    /// Some clients send a string for an argument that has a `$ref` and no `type`.
    fn state_referenced_type(&self, keywords: &mut Keywords) {
        let target = match text(keywords, "$ref") {
            "#" => &self.derived,
            reference => &self.derived["$defs"][reference.strip_prefix("#/$defs/").unwrap_or("")],
        };
        if let Some(name) = unions::shared_type(target) {
            set(keywords, "type", name.into());
        }
    }
}

/// A keyword's text, or "" if it has none.
fn text<'a>(keywords: &'a Keywords, keyword: &str) -> &'a str {
    keywords.get(keyword).and_then(Value::as_str).unwrap_or("")
}

#[inline(never)]
fn set(keywords: &mut Keywords, keyword: &str, value: Value) {
    keywords.insert(keyword.into(), value);
}

/// `Map::remove` would add 1 KB of gzipped wasm, and a schema has few keywords.
#[inline(never)]
fn remove(keywords: &mut Keywords, keyword: &str) -> Option<Value> {
    let removed = keywords.get_mut(keyword)?.take();
    for (other, value) in std::mem::take(keywords) {
        if other != keyword {
            keywords.insert(other, value);
        }
    }
    Some(removed)
}

/// A schema with one keyword.
fn only(keyword: &str, value: Value) -> Value {
    let mut keywords = Keywords::new();
    set(&mut keywords, keyword, value);
    keywords.into()
}

fn take_list(keywords: &mut Keywords, keyword: &str) -> Vec<Value> {
    match remove(keywords, keyword) {
        Some(Value::Array(list)) => list,
        _ => Vec::new(),
    }
}

fn push(keywords: &mut Keywords, keyword: &str, item: Value) {
    let mut list = take_list(keywords, keyword);
    list.push(item);
    set(keywords, keyword, Value::Array(list));
}
