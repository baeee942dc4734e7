//! The code for one field's own rules. Each test is the validator crate's.
//!
//! Rules that the schema states run again here, since a deserializer may have changed the value.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use serde_derive_internals::ast::Field;
use syn::{Error, Expr, Ident, Member, Result, Type};

use super::nested::{self, unwrap_type};
use crate::validate::{self, Kind, Rule};

const NUMBERS: &str = "u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64";

/// The variable that holds a reference to the field.
pub(super) fn binding(field: &Field<'_>) -> Ident {
    match &field.member {
        // Formatted by itself, `r#type` loses its prefix.
        syn::Member::Named(name) => format_ident!("__field_{}", name),
        index => format_ident!("__field_{}", index),
    }
}

pub(super) fn field(
    field: &Field,
    siblings: &[Field],
    private: &TokenStream,
) -> Result<TokenStream> {
    let found = validate::field_rules(field.original)?;
    let binding = binding(field);
    // As in validator, the rules of an `Option` are for the value inside it.
    let (mut ty, mut pattern) = (field.ty, quote!(value));
    while let Some(inner) = unwrap_type(ty, "Option") {
        (ty, pattern) = (inner, quote!(::core::option::Option::Some(#pattern)));
    }
    let (mut outside, mut inside) = (TokenStream::new(), TokenStream::new());
    for rule in &found.rules {
        match &rule.kind {
            Kind::Required => {
                let test =
                    quote!(#private::validator::ValidateRequired::validate_required(#binding));
                outside.extend(unless(test, &rule.text()));
            }
            Kind::MustMatch(other) => inside.extend(must_match(rule, &binding, other, siblings)?),
            Kind::Custom(function) => {
                inside.extend(call(function, argument(ty), &rule.message, private));
            }
            _ => inside.extend(built_in(rule, private)),
        }
    }
    if !found.skip {
        inside.extend(nested::descend(ty, found.nested, private));
    }
    Ok(quote!(#outside if let #pattern = #binding { #inside }))
}

/// Calls a function of the app's that returns `Result<(), ValidationError>`.
pub(super) fn call(
    function: &Expr,
    argument: TokenStream,
    message: &Option<String>,
    private: &TokenStream,
) -> TokenStream {
    let message = message.as_deref().unwrap_or("");
    quote! {
        if let ::core::result::Result::Err(error) = #function(#argument) {
            #private::report(errors, &error, #message);
        }
    }
}

/// validator passes numbers by value, and everything else by reference.
fn argument(ty: &Type) -> TokenStream {
    let name = ty.to_token_stream().to_string();
    if NUMBERS.split(' ').any(|number| number == name) {
        quote!(*value)
    } else {
        quote!(value)
    }
}

fn built_in(rule: &Rule, private: &TokenStream) -> TokenStream {
    let optional = |bound: &Option<Box<Expr>>| match bound {
        Some(bound) => quote!(::core::option::Option::Some(#bound)),
        None => quote!(::core::option::Option::None),
    };
    let (name, method, arguments) = match &rule.kind {
        Kind::Length { min, max } => {
            let bounds = [min, max, &None].map(optional);
            ("Length", "length", quote!(#(#bounds),*))
        }
        Kind::Range(bounds) => {
            let bounds = bounds.iter().map(optional);
            ("Range", "range", quote!(#(#bounds),*))
        }
        Kind::Regex(path) => ("Regex", "regex", quote!(&#path)),
        Kind::Contains(text) => ("Contains", "contains", quote!(#text)),
        Kind::DoesNotContain(text) => ("DoesNotContain", "does_not_contain", quote!(#text)),
        Kind::NonControlCharacter => ("NonControlCharacter", "non_control_character", quote!()),
        Kind::Email => ("Email", "email", quote!()),
        Kind::Url => ("Url", "url", quote!()),
        Kind::Ip => ("Ip", "ip", quote!()),
        Kind::Ipv4 => ("Ip", "ipv4", quote!()),
        Kind::Ipv6 => ("Ip", "ipv6", quote!()),
        Kind::CreditCard => ("CreditCard", "credit_card", quote!()),
        Kind::Required | Kind::MustMatch(_) | Kind::Custom(_) => return quote!(),
    };
    // With the rule's span, a rule that does not suit the type is blamed where it is written.
    let name = format_ident!("Validate{name}", span = rule.span);
    let method = format_ident!("validate_{method}", span = rule.span);
    let check = unless(quote!(value.#method(#arguments)), &rule.text());
    quote!({ use #private::validator::#name as _; #check })
}

fn must_match(rule: &Rule, own: &Ident, other: &Ident, siblings: &[Field]) -> Result<TokenStream> {
    let sibling = siblings
        .iter()
        .find(|f| f.member == Member::Named(other.clone()));
    let sibling = sibling.ok_or_else(|| {
        Error::new(
            other.span(),
            format!("there is no field `{other}` to match"),
        )
    })?;
    let (theirs, name) = (binding(sibling), sibling.attrs.name().deserialize_name());
    let message = rule.message.clone();
    let message = message.unwrap_or_else(|| format!("Must be the same as `{name}`."));
    Ok(unless(quote!((#own == #theirs)), &message))
}

fn unless(test: TokenStream, message: &str) -> TokenStream {
    quote!(if !#test { errors.push("", #message); })
}
