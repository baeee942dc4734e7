//! A query or a URL-encoded form as a tool's arguments.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::Value;

use crate::input::ALIASES;
use crate::wire::FORM_TOOL_FIELD;

/// How many unions and references in a row are searched for a field. They may form a loop.
const MAX_HOPS: usize = 4;

/// The object that decoded pairs stand for under `schema`. Values stay strings for
/// [`read_input`](crate::read_input) to convert, apart from a checkbox's.
///
/// A repeated key, or one that ends in `[]`, is a list. A blank field that takes no text is absent.
pub fn from_pairs<'a>(
    schema: &Value,
    pairs: impl Iterator<Item = (Cow<'a, str>, Cow<'a, str>)>,
) -> Value {
    let mut fields = BTreeMap::<String, (Vec<Cow<str>>, bool)>::new();
    for (key, text) in pairs.filter(|(key, _)| key != FORM_TOOL_FIELD) {
        let name = key.strip_suffix("[]").unwrap_or(&key);
        let (texts, bracketed) = fields.entry(name.into()).or_default();
        texts.push(text);
        *bracketed |= name.len() < key.len();
    }
    let owners = Forms::of(schema, [schema]);
    let members = fields.into_iter().filter_map(|(name, (texts, bracketed))| {
        let value = field(
            &owners.below(|owner| property(owner, &name)),
            texts,
            bracketed,
        )?;
        Some((name, value))
    });
    members.collect()
}

fn property<'s>(owner: &'s Value, name: &str) -> Option<&'s Value> {
    let properties = &owner["properties"];
    let is_alias_of = |property: &&Value| {
        property[ALIASES]
            .as_array()
            .is_some_and(|aliases| aliases.iter().any(|alias| alias == name))
    };
    let declared =
        (properties.get(name)).or_else(|| properties.as_object()?.values().find(is_alias_of));
    declared.or(owner.get("additionalProperties"))
}

fn field(forms: &Forms<'_>, mut texts: Vec<Cow<'_, str>>, bracketed: bool) -> Option<Value> {
    let single = texts.len() == 1 && !bracketed;
    if forms.states("boolean") && !forms.states("array") && !bracketed {
        // A hidden "false" before a checkbox gives way to it.
        return scalar(forms, texts.pop()?);
    }
    let wants_list = forms.states("array") && !forms.states("string");
    let is_whole_list = |text: &str| {
        text.is_empty() || serde_json::from_str::<Vec<serde::de::IgnoredAny>>(text).is_ok()
    };
    if single && (!wants_list || is_whole_list(&texts[0])) {
        return scalar(forms, texts.pop()?);
    }
    let items = forms.below(|list| list.get("items"));
    let values = texts.into_iter().filter_map(|text| scalar(&items, text));
    Some(values.collect())
}

fn scalar(forms: &Forms<'_>, text: Cow<'_, str>) -> Option<Value> {
    let checkbox = forms.states("boolean") && !forms.states("string") && !forms.states("integer");
    match &*text {
        "" if !forms.takes_blank() => None,
        "on" | "1" if checkbox => Some(true.into()),
        "off" | "0" if checkbox => Some(false.into()),
        _ => Some(text.into()),
    }
}

/// The schemas that may describe one value.
struct Forms<'s> {
    document: &'s Value,
    schemas: Vec<&'s Value>,
}

impl<'s> Forms<'s> {
    fn of(document: &'s Value, starts: impl IntoIterator<Item = &'s Value>) -> Self {
        let schemas = Vec::new();
        let mut forms = Self { document, schemas };
        starts.into_iter().for_each(|s| forms.add(s, MAX_HOPS));
        forms
    }

    fn add(&mut self, schema: &'s Value, hops: usize) {
        self.schemas.push(schema);
        let Some(hops) = hops.checked_sub(1) else {
            return;
        };
        let pointer = schema["$ref"].as_str().and_then(|r| r.strip_prefix('#'));
        let target = pointer.and_then(|pointer| self.document.pointer(pointer));
        let lists = ["anyOf", "oneOf", "allOf"].map(|keyword| schema[keyword].as_array());
        for next in lists.into_iter().flatten().flatten().chain(target) {
            self.add(next, hops);
        }
    }

    fn below(&self, step: impl Fn(&'s Value) -> Option<&'s Value>) -> Self {
        Self::of(self.document, self.schemas.iter().filter_map(|s| step(s)))
    }

    fn states(&self, name: &str) -> bool {
        self.schemas.iter().any(|schema| states(schema, name))
    }

    /// Whether "" may be meant as text. A list of choices without it is a select left empty.
    fn takes_blank(&self) -> bool {
        let listed = |schema: &Value| {
            let choices = schema["enum"].as_array();
            choices.is_none_or(|choices| choices.iter().any(|choice| choice == ""))
        };
        let mut typed = self
            .schemas
            .iter()
            .filter(|s| s.get("type").is_some())
            .peekable();
        typed.peek().is_none() || typed.any(|schema| states(schema, "string") && listed(schema))
    }
}

fn states(schema: &Value, name: &str) -> bool {
    match &schema["type"] {
        Value::Array(names) => names.iter().any(|stated| stated == name),
        stated => stated == name,
    }
}
