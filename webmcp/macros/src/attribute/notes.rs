//! What a field's schema must say beyond what schemars finds: its rules, aliases and header.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use serde_derive_internals::{ast, attr};
use syn::{DeriveInput, Error, LitStr, Result, parse_quote};

use super::{Arguments, fields};
use crate::rules::{serde_model, unwrap_type};
use crate::validate::{self, Kind, Rule};

const NO_CONTROL_CHARACTERS: &str = r"^[^\x00-\x1f\x7f-\x9f]*$";

struct Note {
    name: String,
    value: TokenStream,
    message: String,
}

fn note(name: &str, value: impl ToTokens, message: &str) -> Note {
    Note {
        name: name.into(),
        value: value.into_token_stream(),
        message: message.into(),
    }
}

pub(super) fn add(item: &mut DeriveInput, arguments: &Arguments) -> Result<()> {
    let private = arguments.private();
    let model = serde_model(item)?;
    let mut headers = Vec::new();
    let mut all = Vec::new();
    for field in model.data.all_fields() {
        let mut notes = serde_notes(field, model.attrs.default());
        for rule in validate::field_rules(field.original)?.rules {
            notes.extend(rule_notes(&rule, &private));
        }
        notes.extend(header(field.original, arguments, &mut headers)?);
        all.push(notes);
    }
    for (field, notes) in fields(item).into_iter().zip(all) {
        field.attrs.retain(|a| !a.path().is_ident("tool"));
        if notes.is_empty() || arguments.schema.is_some() {
            continue;
        }
        let calls = notes.iter().map(|Note { name, value, message }| {
            quote!(#private::note(schema, #name, #private::serde_json::json!(#value), #message);)
        });
        field.attrs.push(parse_quote! {
            #[schemars(transform = (|schema: &mut #private::schemars::Schema| { #(#calls)* }))]
        });
    }
    Ok(())
}

fn serde_notes(field: &ast::Field<'_>, container_default: &attr::Default) -> Vec<Note> {
    let name = field.attrs.name().deserialize_name();
    let aliases = field.attrs.aliases().iter().filter(|alias| *alias != name);
    let mut notes: Vec<_> = aliases.map(|alias| note("alias", alias, "")).collect();

    let custom = field.attrs.deserialize_with().is_some();
    let inner = unwrap_type(field.ty, "Option");
    let plain_option = !custom && inner.is_some_and(|ty| unwrap_type(ty, "Option").is_none());
    match (field.attrs.default(), container_default) {
        // serde does not take a missing `Option` for `None` when a function reads it.
        (attr::Default::None, attr::Default::None) if custom => {
            notes.push(note("stated", true, ""))
        }
        (attr::Default::None, attr::Default::None) => {}
        // The schema's `default` shows whether this one differs from `null`.
        (attr::Default::Default | attr::Default::None, _) if plain_option => {}
        // The default may differ from what `null` is read as, as in "keep it" and "clear it".
        _ => notes.push(note("nullable", true, "")),
    }
    notes
}

fn rule_notes(rule: &Rule, private: &TokenStream) -> Vec<Note> {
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

fn header(
    field: &syn::Field,
    arguments: &Arguments,
    seen: &mut Vec<String>,
) -> Result<Option<Note>> {
    let mut header: Option<LitStr> = None;
    for attribute in field.attrs.iter().filter(|a| a.path().is_ident("tool")) {
        attribute.parse_nested_meta(|meta| {
            if !meta.path.is_ident("header") {
                return Err(meta.error("a field takes only `#[tool(header = \"Name\")]`"));
            }
            header = Some(meta.value()?.parse()?);
            Ok(())
        })?;
    }
    let Some(header) = header else {
        return Ok(None);
    };
    let name = header.value().to_ascii_lowercase();
    // RFC 9110, section 5.6.2.
    let is_token = |c: char| c.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(c);
    let fault = if arguments.schema.is_some() {
        "a hand-written schema is published as it is; put `\"x-mcp-header\"` in it instead"
    } else if name.is_empty() || !name.chars().all(is_token) {
        "a header's name is an HTTP token, such as \"Region\" or \"Tenant-Id\""
    } else if seen.contains(&name) {
        "another field has this header, and letter case does not count; give each its own"
    } else {
        seen.push(name);
        return Ok(Some(note("x-mcp-header", header, "")));
    };
    Err(Error::new(header.span(), fault))
}
