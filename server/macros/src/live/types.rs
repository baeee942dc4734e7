//! The types that an agent can send, and the JSON form of those that serde writes no text for.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{GenericArgument, PathArguments, Type};

const PLAIN: [&str; 5] = ["String", "bool", "i64", "u64", "f64"];
const TEXTUAL: [&str; 3] = ["Date", "OffsetDateTime", "Uuid"];

pub(super) const READABLE: &str = "String, bool, i64, u64, f64, Date, OffsetDateTime or Uuid, \
    or an Option, Vec or BTreeMap<String, _> of them";

/// A path's last name, and the types between its angle brackets.
pub(super) fn parts(ty: &Type) -> (String, Vec<&Type>) {
    let segment = match ty {
        Type::Group(group) => return parts(&group.elem),
        Type::Path(path) => path.path.segments.last(),
        _ => None,
    };
    let Some(segment) = segment else {
        return Default::default();
    };
    let mut inner = Vec::new();
    if let PathArguments::AngleBracketed(list) = &segment.arguments {
        inner.extend(list.args.iter().filter_map(|argument| match argument {
            GenericArgument::Type(ty) => Some(ty),
            _ => None,
        }));
    }
    (segment.ident.to_string(), inner)
}

/// The name of the type inside any options, lists and maps.
fn leaf(ty: &Type) -> String {
    let (name, inner) = parts(ty);
    match (name.as_str(), inner.as_slice()) {
        ("Option" | "Vec", [item]) => leaf(item),
        ("BTreeMap", [key, value]) if parts(key).0 == "String" => leaf(value),
        (_, []) => name,
        _ => String::new(),
    }
}

pub(super) fn is_readable(ty: &Type) -> bool {
    PLAIN.contains(&leaf(ty).as_str()) || is_textual(ty)
}

fn is_textual(ty: &Type) -> bool {
    TEXTUAL.contains(&leaf(ty).as_str())
}

/// The type that JSON is read into.
pub(super) fn wire_type(ty: &Type) -> TokenStream {
    match is_textual(ty) {
        true => quote!(<#ty as __live::Textual>::Wire),
        false => quote!(#ty),
    }
}

pub(super) fn from_wire(ty: &Type, value: TokenStream) -> TokenStream {
    match is_textual(ty) {
        true => quote!(<#ty as __live::Textual>::from_wire(#value)),
        false => value,
    }
}

pub(super) fn to_wire(ty: &Type, reference: TokenStream) -> TokenStream {
    match is_textual(ty) {
        true => quote!(&__live::Textual::to_wire(#reference)),
        false => reference,
    }
}
