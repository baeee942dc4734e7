//! What a field's schema must say beyond what schemars finds: its rules, aliases and header.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use serde_derive_internals::{ast, attr};
use syn::{DeriveInput, Error, Result, parse_quote};

use super::header::header;
use super::keywords::rule_notes;
use super::{Arguments, derives, fields};
use crate::rules::{serde_model, unwrap_type};
use crate::validate;

pub(super) struct Note {
    name: String,
    value: TokenStream,
    message: String,
}

pub(super) fn note(name: &str, value: impl ToTokens, message: &str) -> Note {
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
        notes.extend(serializer(field, arguments)?);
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

/// Notes that a function writes the field, unless `#[schemars(with = …)]` says what it writes.
fn serializer(field: &ast::Field<'_>, arguments: &Arguments) -> Result<Option<Note>> {
    let attributes = &field.original.attrs;
    let described = ["with", "schema_with"]
        .iter()
        .any(|word| derives::mentions(attributes, "schemars", word));
    let Some(function) = field.attrs.serialize_with() else {
        return Ok(None);
    };
    if described || arguments.schema.is_some() {
        return Ok(None);
    }
    if !derives::mentions(attributes, "serde", "with") {
        return Ok(Some(note("serialize_with", true, "")));
    }
    // schemars takes `with` for a type, which serde's remote types are and its modules are not.
    let owner = function.path.segments.iter().nth_back(1);
    if owner.is_some_and(|owner| owner.ident.to_string().starts_with(char::is_lowercase)) {
        let message = "a `#[serde(with = …)]` module does not tell the field's schema; name the type \
                       that it reads and writes, as in `#[schemars(with = \"String\")]`";
        return Err(Error::new_spanned(field.ty, message));
    }
    Ok(None)
}
