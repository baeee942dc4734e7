//! Adding the derives that a type lacks, and leaving alone those that it has.

use proc_macro2::TokenTree;
use quote::format_ident;
use syn::punctuated::Punctuated;
use syn::{Attribute, Data, DeriveInput, Meta, Path, Token, parse_quote};

use super::{Arguments, fields};

const HELPERS: [&str; 4] = ["serde", "schemars", "validate", "tool"];

pub(super) fn add(item: &mut DeriveInput, serde_traits: &[&str], arguments: &Arguments) {
    let private = arguments.private();
    let mut added: Vec<Attribute> = Vec::new();
    for name in serde_traits.iter().filter(|name| !has(item, name)) {
        let name = format_ident!("{name}");
        added.push(parse_quote!(#[derive(#private::serde::#name)]));
    }
    if !added.is_empty() && !mentions(&item.attrs, "serde", "crate") {
        let serde = arguments.private_name("serde");
        added.push(parse_quote!(#[serde(crate = #serde)]));
    }
    if !has(item, "JsonSchema") {
        hide_validate(item);
        if arguments.schema.is_none() {
            let schemars = arguments.private_name("schemars");
            added.push(parse_quote!(#[derive(#private::schemars::JsonSchema)]));
            added.push(parse_quote!(#[schemars(crate = #schemars)]));
        }
    }
    item.attrs.splice(0..0, added);
}

/// Keeps `#[validate]` from schemars, which refuses some valid rules and misreads others.
fn hide_validate(item: &mut DeriveInput) {
    for attribute in fields(item).into_iter().flat_map(|field| &mut field.attrs) {
        if let Meta::List(list) = &mut attribute.meta
            && list.path.is_ident("validate")
        {
            list.path = parse_quote!(tool_validate);
        }
    }
}

pub(super) fn has(item: &DeriveInput, name: &str) -> bool {
    let mut paths = item.attrs.iter().flat_map(derived);
    paths.any(|path| is_named(&path, name))
}

/// Removes a derive, and gives its path.
pub(super) fn take(item: &mut DeriveInput, name: &str) -> Option<Path> {
    item.attrs.iter_mut().find_map(|attribute| {
        let mut paths = derived(attribute);
        let taken = paths.remove(paths.iter().position(|path| is_named(path, name))?);
        *attribute = parse_quote!(#[derive(#(#paths),*)]);
        Some(taken)
    })
}

/// The type without the attributes that only our derives would have declared.
pub(super) fn without_helpers(mut item: DeriveInput) -> DeriveInput {
    let strip = |attributes: &mut Vec<Attribute>| {
        attributes.retain(|a| !HELPERS.iter().any(|helper| a.path().is_ident(helper)));
    };
    strip(&mut item.attrs);
    fields(&mut item)
        .into_iter()
        .for_each(|f| strip(&mut f.attrs));
    if let Data::Enum(data) = &mut item.data {
        data.variants.iter_mut().for_each(|v| strip(&mut v.attrs));
    }
    item
}

fn derived(attribute: &Attribute) -> Vec<Path> {
    let paths = attribute.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated);
    match paths {
        Ok(paths) if attribute.path().is_ident("derive") => paths.into_iter().collect(),
        _ => Vec::new(),
    }
}

fn is_named(path: &Path, name: &str) -> bool {
    path.segments.last().is_some_and(|last| last.ident == name)
}

/// Whether a `#[helper(…)]` among the attributes has the option `key`.
pub(super) fn mentions(attributes: &[Attribute], helper: &str, key: &str) -> bool {
    let lists = attributes.iter().filter_map(|a| a.meta.require_list().ok());
    lists
        .filter(|list| list.path.is_ident(helper))
        .flat_map(|list| list.tokens.clone())
        .any(|token| matches!(token, TokenTree::Ident(word) if word == key))
}
