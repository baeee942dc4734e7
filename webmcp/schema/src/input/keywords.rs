//! What each keyword adds to a node. `None` means that the keyword is not enforced.

use super::compile::{ALIASES, Compiler, MESSAGES, declared_types};
use super::equality;
use super::node::{Bound, Node, Rule, Test};
use super::types::{self, ARRAY, FRACTION, INTEGER, OBJECT, STRING, Types};
use crate::text::{append, concat};
use crate::{Json, Number, View};

const NUMBER: Types = INTEGER | FRACTION;

/// A keyword, the types it limits, whether from above, and the words around the limit.
const BOUNDS: [(&str, Types, bool, &str, &str); 10] = [
    ("minimum", NUMBER, false, "be at least ", ""),
    ("maximum", NUMBER, true, "be at most ", ""),
    ("exclusiveMinimum", NUMBER, false, "be greater than ", ""),
    ("exclusiveMaximum", NUMBER, true, "be less than ", ""),
    ("minLength", STRING, false, "have at least ", " character"),
    ("maxLength", STRING, true, "have at most ", " character"),
    ("minItems", ARRAY, false, "have at least ", " item"),
    ("maxItems", ARRAY, true, "have at most ", " item"),
    ("minProperties", OBJECT, false, "have at least ", " member"),
    ("maxProperties", OBJECT, true, "have at most ", " member"),
];

/// Annotations, and keywords that are read together with another.
const PASSIVE: [&str; 19] = [
    "$schema",
    "$id",
    "$anchor",
    "$comment",
    "$defs",
    "definitions",
    "title",
    "description",
    "default",
    "examples",
    "deprecated",
    "readOnly",
    "writeOnly",
    "contentEncoding",
    "contentMediaType",
    "then",
    "else",
    "minContains",
    "maxContains",
];

impl<J: Json> Compiler<'_, J> {
    pub(super) fn keyword(
        &mut self,
        node: &mut Node<J>,
        schema: &J,
        keyword: &str,
        value: &J,
    ) -> Option<()> {
        match keyword {
            "type" => drop(declared_types(schema)?),
            "properties" => {
                for (key, property) in value.members() {
                    node.properties.push((key.into(), self.node(&property)));
                }
            }
            "patternProperties" => {
                for (source, property) in value.members() {
                    let entry = (J::pattern(&source)?, self.node(&property));
                    node.pattern_properties.push(entry);
                }
            }
            "additionalProperties" => node.additional = Some(self.node(value)),
            "unevaluatedProperties" => node.unevaluated = Some(self.node(value)),
            "required" => node.required = strings(value)?,
            "items" if !matches!(value.view(), View::Array) => node.items = Some(self.node(value)),
            // Before 2020-12, a tuple was a list under `items`.
            "prefixItems" | "items" => node.prefix_items = self.list(value)?,
            "dependentRequired" | "dependentSchemas" => {
                for (key, dependent) in value.members() {
                    let id = match strings(&*dependent) {
                        Some(required) => {
                            let mut node = Node::new(types::ALL);
                            node.required = required;
                            self.add(node)
                        }
                        None => self.node(&dependent),
                    };
                    let (test, message) = (Test::Dependent(key.into(), id), String::new());
                    node.rules.push(Rule { test, message });
                }
            }
            // A format only annotates, but generators such as Zod back it with a pattern.
            "format" => drop(schema.member("pattern")?),
            "uniqueItems" if matches!(value.view(), View::Bool(false)) => {}
            ALIASES => node.aliases = strings(value)?,
            MESSAGES => node.when_missing = own_message(schema, "required"),
            _ if keyword.starts_with("x-") || PASSIVE.contains(&keyword) => {}
            _ => {
                let (test, demand) = assertion(node, keyword, value)
                    .or_else(|| self.applicator(node, schema, keyword, value))?;
                let message = own_message(schema, keyword);
                let message = message.unwrap_or_else(|| concat(&["Must ", &demand, "."]));
                node.rules.push(Rule { test, message });
            }
        }
        Some(())
    }

    /// A keyword that holds other schemas, with the words that follow "Must".
    fn applicator(
        &mut self,
        node: &mut Node<J>,
        schema: &J,
        keyword: &str,
        value: &J,
    ) -> Option<(Test<J>, String)> {
        let (test, demand) = match keyword {
            "$ref" => {
                let id = self.reference(&value.view().into_str()?)?;
                node.types &= self.types(id);
                (Test::Reference(id), "not refer to itself without end")
            }
            "allOf" => {
                let ids = self.list(value)?;
                ids.iter().for_each(|id| node.types &= self.types(*id));
                (Test::All(ids), "")
            }
            "anyOf" | "oneOf" => {
                let ids = self.list(value)?;
                node.types &= ids.iter().fold(0, |all, id| all | self.types(*id));
                match keyword {
                    "anyOf" => (Test::Any(ids), ""),
                    _ => (Test::One(ids), "match only one of the allowed forms"),
                }
            }
            "not" => (
                Test::Not(self.node(value)),
                "not match the form that the schema excludes",
            ),
            "if" => {
                let mut arm = |name| Some(self.node(&*schema.member(name)?));
                let (then, otherwise) = (arm("then"), arm("else"));
                (Test::Condition(self.node(value), then, otherwise), "")
            }
            "propertyNames" => (Test::PropertyNames(self.node(value)), "have another name"),
            "contains" => {
                let count = |name, default: f64| {
                    let stated = schema.member(name).and_then(|count| number(&*count));
                    stated.unwrap_or(default.into())
                };
                let (min, max) = (count("minContains", 1.0), count("maxContains", f64::MAX));
                (
                    Test::Contains(self.node(value), min, max),
                    "have as many matching items as the schema's `contains` asks for",
                )
            }
            _ => return None,
        };
        Some((test, demand.into()))
    }
}

/// A keyword that tests the value itself, with the words that follow "Must".
fn assertion<J: Json>(node: &mut Node<J>, keyword: &str, value: &J) -> Option<(Test<J>, String)> {
    Some(match keyword {
        "enum" | "const" => {
            let (mut keys, mut text, mut allowed) = (Vec::new(), String::new(), 0);
            let mut allow = |choice: &J| {
                keys.push(equality::key(choice));
                append(&mut text, " or ", &choice.to_text());
                allowed |= types::of(&choice.view());
            };
            match keyword {
                "const" => allow(value),
                _ => value.items().for_each(|choice| allow(&choice)),
            }
            node.types &= allowed;
            let demand = concat(&["be ", &text]);
            (Test::Enum(keys, text), demand)
        }
        "pattern" => {
            let source = value.view().into_str()?;
            let demand = concat(&["match the pattern /", &source, "/"]);
            (Test::Pattern(J::pattern(&source)?), demand)
        }
        "multipleOf" => (
            Test::MultipleOf(number(value)?),
            concat(&["be a multiple of ", &value.to_text()]),
        ),
        "uniqueItems" => (Test::Unique, "not repeat an item".into()),
        _ => {
            let &(_, applies_to, upper, verb, unit) = BOUNDS.iter().find(|b| b.0 == keyword)?;
            let bound = Bound {
                applies_to,
                limit: number(value)?,
                upper,
                exclusive: keyword.starts_with('e'),
            };
            let limit = value.to_text();
            let plural = if unit.is_empty() || limit == "1" {
                ""
            } else {
                "s"
            };
            (Test::Bound(bound), concat(&[verb, &limit, unit, plural]))
        }
    })
}

fn own_message<J: Json>(schema: &J, keyword: &str) -> Option<String> {
    let messages = schema.member(MESSAGES)?;
    Some(messages.member(keyword)?.view().into_str()?.into())
}

fn number<J: Json>(value: &J) -> Option<Number> {
    match value.view() {
        View::Number(number) => Some(number),
        _ => None,
    }
}

fn strings<J: Json>(list: &J) -> Option<Vec<String>> {
    let mut strings = Vec::new();
    for item in list.items() {
        strings.push(item.view().into_str()?.into());
    }
    matches!(list.view(), View::Array).then_some(strings)
}
