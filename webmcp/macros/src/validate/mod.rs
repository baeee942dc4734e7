//! `#[validate(…)]` in the validator crate's syntax, as a small model.

mod options;
mod parse;

use proc_macro2::Span;
use quote::ToTokens;
use syn::{Expr, Ident};

pub(crate) use parse::{field_rules, has_rules, type_rules};

#[derive(Default)]
pub(crate) struct FieldRules {
    pub(crate) rules: Vec<Rule>,
    /// The field's type must have rules of its own.
    pub(crate) nested: bool,
    /// Not even the rules of the field's type run.
    pub(crate) skip: bool,
}

pub(crate) struct Rule {
    pub(crate) kind: Kind,
    pub(crate) message: Option<String>,
    pub(crate) span: Span,
}

pub(crate) enum Kind {
    Length {
        min: Option<Box<Expr>>,
        max: Option<Box<Expr>>,
    },
    /// `min`, `max`, `exclusive_min` and `exclusive_max`.
    Range([Option<Box<Expr>>; 4]),
    Regex(Box<Expr>),
    Contains(String),
    DoesNotContain(String),
    NonControlCharacter,
    Required,
    Email,
    Url,
    Ip,
    Ipv4,
    Ipv6,
    CreditCard,
    MustMatch(Ident),
    Custom(Box<Expr>),
}

/// `#[validate(schema(function = …))]`, which sees the whole value.
pub(crate) struct TypeRule {
    pub(crate) function: Box<Expr>,
    pub(crate) message: Option<String>,
    pub(crate) skip_on_field_errors: bool,
}

impl Rule {
    /// What an agent is told when the rule is broken.
    pub(crate) fn text(&self) -> String {
        let demand = match &self.kind {
            Kind::Length { min, max } => {
                let limits = limits([("at least", min), ("at most", max)]);
                format!("have a length of {limits}")
            }
            Kind::Range([min, max, above, below]) => {
                let words = [
                    ("at least", min),
                    ("greater than", above),
                    ("at most", max),
                    ("less than", below),
                ];
                format!("be {}", limits(words))
            }
            Kind::Regex(_) => "match the field's pattern".into(),
            Kind::Contains(text) => format!("contain {text:?}"),
            Kind::DoesNotContain(text) => format!("not contain {text:?}"),
            Kind::NonControlCharacter => "not contain control characters".into(),
            Kind::Required => "be given".into(),
            Kind::Email => "be an email address".into(),
            Kind::Url => "be an absolute URL".into(),
            Kind::Ip => "be an IP address".into(),
            Kind::Ipv4 => "be an IPv4 address".into(),
            Kind::Ipv6 => "be an IPv6 address".into(),
            Kind::CreditCard => "be a card number".into(),
            Kind::MustMatch(other) => format!("be the same as `{other}`"),
            Kind::Custom(_) => "be valid".into(),
        };
        self.message
            .clone()
            .unwrap_or_else(|| format!("Must {demand}."))
    }
}

fn limits<const N: usize>(limits: [(&str, &Option<Box<Expr>>); N]) -> String {
    let stated = limits.into_iter().filter_map(|(words, limit)| {
        let limit = limit.as_ref()?.to_token_stream().to_string();
        Some(format!("{words} {}", limit.replace(' ', "")))
    });
    stated.collect::<Vec<_>>().join(" and ")
}
