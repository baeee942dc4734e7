//! The schema keywords that state a `#[validate]` rule.

use proc_macro2::TokenStream;
use quote::quote;

use super::notes::{Note, note};
use crate::validate::{Kind, Rule};

const NO_CONTROL_CHARACTERS: &str = r"^[^\x00-\x1f\x7f-\x9f]*$";

pub(super) fn rule_notes(rule: &Rule, private: &TokenStream) -> Vec<Note> {
    let message = rule.message.as_deref().unwrap_or("");
    let format = |name| vec![note("format", name, "")];
    // A bare pattern tells an agent less than the rule's own words.
    let pattern = |name, source: &str| vec![note(name, source, &rule.text())];
    match &rule.kind {
        Kind::Length { min, max } => {
            let bounds = [("min", min), ("max", max)];
            let mut notes = Vec::new();
            for unit in ["Length", "Items", "Properties"] {
                for (side, bound) in &bounds {
                    let name = format!("{side}{unit}");
                    notes.extend(bound.iter().map(|b| note(&name, quote!((#b)), message)));
                }
            }
            notes
        }
        Kind::Range(bounds) => {
            let keywords = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];
            let bounds = keywords.iter().zip(bounds.iter());
            let stated = bounds.filter_map(|(name, bound)| Some((name, bound.as_ref()?)));
            stated
                .map(|(name, b)| note(name, quote!((#b)), message))
                .collect()
        }
        Kind::Regex(path) => {
            let source = quote!((#private::validator::AsRegex::as_regex(&&#path).as_str()));
            vec![note("pattern", source, message)]
        }
        Kind::Contains(text) => pattern("pattern", &escape(text)),
        Kind::DoesNotContain(text) => pattern("not", &escape(text)),
        Kind::NonControlCharacter => pattern("pattern", NO_CONTROL_CHARACTERS),
        Kind::Required => vec![note("required", true, message)],
        Kind::Email => format("email"),
        Kind::Url => format("uri"),
        Kind::Ipv4 => format("ipv4"),
        Kind::Ipv6 => format("ipv6"),
        Kind::Ip | Kind::CreditCard | Kind::MustMatch(_) | Kind::Custom(_) => Vec::new(),
    }
}

/// A pattern that matches `text` itself, in ECMA-262 and in the regex crate.
fn escape(text: &str) -> String {
    let mut pattern = String::new();
    for c in text.chars() {
        if r"\^$.|?*+()[]{}".contains(c) {
            pattern.push('\\');
        }
        pattern.push(c);
    }
    pattern
}
