//! `#[validate]` rules, and the paths that their errors carry.
#![allow(dead_code)]

use std::collections::{BTreeSet, HashMap};
use std::net::IpAddr;
use std::sync::LazyLock;

use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use suprnova_webmcp_macros::{tool_input, tool_schema};
use suprnova_webmcp_schema::ValidationError;
use validator::{Validate, ValidationErrors};

use crate::refusal;

const EMAIL: &str = "Must be an email address.";

#[tool_input]
#[derive(PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "camelCase")]
struct Contact {
    #[validate(email)]
    work_email: String,
}

fn emails<const N: usize>(paths: [&str; N]) -> [String; N] {
    paths.map(|path| format!("{path}: {EMAIL}"))
}

#[test]
fn nested_rules_run_through_every_container_under_serdes_names() {
    type Aliased = Option<Vec<Contact>>;
    #[tool_schema]
    #[derive(Deserialize)]
    struct Wrapper<T> {
        inner: T,
    }
    #[tool_input]
    struct Input {
        #[serde(rename = "boxed")]
        a: Option<Box<Contact>>,
        #[validate(length(min = 1))]
        list: Vec<Option<Contact>>,
        map: HashMap<IpAddr, Contact>,
        pair: (IpAddr, Contact),
        set: BTreeSet<Contact>,
        aliased: Aliased,
        generic: Wrapper<Contact>,
        #[serde(flatten)]
        flat: Contact,
        #[validate(skip)]
        skipped: Contact,
    }

    let (good, bad) = (
        json!({"workEmail": "a@b.example"}),
        json!({"workEmail": "a"}),
    );
    let arguments = json!({
        "boxed": bad, "list": [good, null, bad], "map": {"::1": bad}, "pair": ["::1", bad],
        "set": [bad], "aliased": [bad], "generic": {"inner": bad}, "workEmail": "a", "skipped": bad,
    });
    let expected = emails([
        "aliased[0].workEmail",
        "boxed.workEmail",
        "generic.inner.workEmail",
        "list[2].workEmail",
        "map.::1.workEmail",
        "pair[1].workEmail",
        "set.*.workEmail",
        "workEmail",
    ]);
    assert_eq!(refusal::<Input>(arguments), expected);
}

#[test]
fn rules_inside_enums_follow_the_tagging() {
    #[tool_schema]
    #[derive(Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum External {
        One(Contact),
        Two(u8, #[validate(email)] String),
    }
    #[tool_schema]
    #[derive(Deserialize)]
    #[serde(tag = "t", content = "c")]
    enum Adjacent {
        One(Contact),
    }
    #[tool_schema]
    #[derive(Deserialize)]
    #[serde(tag = "t")]
    enum Internal {
        One {
            #[validate(email)]
            to: String,
        },
    }
    #[tool_input]
    struct Input {
        a: Adjacent,
        e: Vec<External>,
        i: Internal,
    }

    let bad = json!({"workEmail": "a"});
    let arguments = json!({
        "a": {"t": "One", "c": bad}, "e": [{"one": bad}, {"two": [1, "a"]}], "i": {"t": "One", "to": "a"},
    });
    let expected = emails(["a.c.workEmail", "e[0].one.workEmail", "e[1].two[1]", "i.to"]);
    assert_eq!(refusal::<Input>(arguments), expected);
}

static SLUG: LazyLock<Regex> = LazyLock::new(|| Regex::new("^[a-z]+$").unwrap());

fn even(number: u8) -> Result<(), ValidationError> {
    number
        .is_multiple_of(2)
        .then_some(())
        .ok_or(ValidationError::new("even"))
}

fn not_admin(name: &str) -> Result<(), ValidationError> {
    let error = ValidationError::new("taken").with_message("That name is taken.".into());
    (name != "admin").then_some(()).ok_or(error)
}

#[test]
fn one_answer_names_the_fields_that_fail_the_schema_and_those_that_fail_rules() {
    #[tool_input]
    #[serde(rename_all = "camelCase")]
    struct Input {
        #[validate(length(max = 2))]
        a: String,
        #[validate(url)]
        b: Option<String>,
        #[validate(custom(function = "even"))]
        c: Option<u8>,
        #[validate(custom(function = not_admin), regex(path = *SLUG))]
        d: String,
        #[validate(must_match(other = "the_first"))]
        e: String,
        #[validate(regex(path = *SLUG))]
        f: String,
        #[validate(ip(v4))]
        g: String,
        #[validate(does_not_contain(pattern = "+"), non_control_character)]
        the_first: String,
    }

    let arguments = json!({
        "a": "abc", "b": "here", "c": 3, "d": "admin", "e": "x", "f": "A", "g": "::1", "theFirst": "+\n",
    });
    let expected = [
        "a: Must have at most 2 characters.",
        "b: Must be an absolute URL.",
        "c: Breaks the rule `even`.",
        "d: That name is taken.",
        "e: Must be the same as `theFirst`.",
        "f: Must match the pattern /^[a-z]+$/.",
        "g: Must be an IPv4 address.",
        "theFirst: Must not contain \"+\".",
        "theFirst: Must not contain control characters.",
    ];
    assert_eq!(refusal::<Input>(arguments), expected);
}

#[test]
fn the_apps_own_messages_are_kept() {
    #[tool_input]
    struct Input {
        #[validate(length(min = 2, message = "Too short."))]
        a: Option<String>,
        #[validate(required(message = "Tell us."))]
        b: Option<u8>,
        c: bool,
    }

    let expected = ["a: Too short.", "b: Tell us.", "c: This field is required."];
    assert_eq!(refusal::<Input>(json!({"a": "x"})), expected);
}

#[test]
fn a_rule_for_the_whole_type_runs_once_its_fields_pass() {
    fn ordered(span: &Span) -> Result<(), ValidationError> {
        (span.from <= span.to)
            .then_some(())
            .ok_or(ValidationError::new("order"))
    }
    #[tool_input]
    #[validate(schema(function = ordered, message = "Must not end before it starts."))]
    struct Span {
        #[validate(custom(function = even))]
        from: u8,
        to: u8,
    }
    #[tool_input]
    struct Input {
        span: Span,
    }

    let backwards = json!({"from": 2, "to": 1});
    assert_eq!(
        refusal::<Input>(json!({"span": backwards})),
        ["span: Must not end before it starts."]
    );
    assert_eq!(
        refusal::<Span>(backwards),
        ["$: Must not end before it starts."]
    );
    assert_eq!(
        refusal::<Span>(json!({"from": 3, "to": 1})),
        ["from: Breaks the rule `even`."]
    );
}

#[test]
fn rules_see_what_the_deserializer_made() {
    fn trimmed<'de, D: serde::Deserializer<'de>>(text: D) -> Result<String, D::Error> {
        Ok(String::deserialize(text)?.trim().into())
    }
    #[tool_input]
    struct Input {
        #[serde(deserialize_with = "trimmed")]
        #[validate(length(min = 1))]
        title: String,
    }

    assert_eq!(
        refusal::<Input>(json!({"title": " "})),
        ["title: Must have a length of at least 1."]
    );
}

#[test]
fn a_types_own_derives_keep_working() {
    #[tool_input]
    #[derive(Debug, Serialize, serde::Deserialize, Validate, JsonSchema)]
    struct Below {
        #[validate(email)]
        to: String,
    }
    #[derive(Serialize, Validate)]
    #[tool_input]
    struct Above {
        #[validate(required(message = "Tell us."), email)]
        to: Option<String>,
        #[cfg(any())]
        #[validate(email)]
        compiled_out: Missing,
    }

    assert_eq!(refusal::<Below>(json!({"to": "a"})), emails(["to"]));
    assert_eq!(refusal::<Above>(json!({"to": "a"})), emails(["to"]));
    assert!(Below { to: "a".into() }.validate().is_err());
    assert!(Above { to: None }.validate().is_err());
}

#[test]
fn types_that_only_validator_knows_are_validated_too() {
    #[derive(Deserialize, JsonSchema, Validate)]
    struct Derived {
        #[validate(email(message = "No."))]
        to: String,
    }
    #[tool_schema]
    #[derive(Deserialize)]
    struct Written(bool);
    impl Validate for Written {
        fn validate(&self) -> Result<(), ValidationErrors> {
            let mut errors = ValidationErrors::new();
            errors.add("__all__", ValidationError::new("never"));
            Err(errors)
        }
    }
    #[tool_input]
    struct Input {
        list: Vec<Derived>,
        #[validate(nested)]
        one: Option<Box<Derived>>,
        written: Written,
    }

    let arguments = json!({"list": [{"to": "a"}], "one": {"to": "a"}, "written": true});
    let expected = [
        "list[0].to: No.",
        "one.to: No.",
        "written: Breaks the rule `never`.",
    ];
    assert_eq!(refusal::<Input>(arguments), expected);
}
