//! What only `#[tool_input]` generates.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Error, Fields, Result, parse_quote};

use super::{Arguments, derives};
use crate::rules::serde_model;

pub(super) fn implement(item: &mut DeriveInput, arguments: &Arguments) -> Result<TokenStream> {
    check_shape(item, arguments)?;
    let (name, root, private) = (item.ident.clone(), &arguments.root, arguments.private());
    let mut tokens = TokenStream::new();

    if matches!(&item.data, Data::Struct(data) if matches!(data.fields, Fields::Unit)) {
        let no_fields = arguments.private_name("NoFields");
        item.attrs.push(parse_quote!(#[serde(from = #no_fields)]));
        tokens.extend(quote! {
            impl ::core::convert::From<#private::NoFields> for #name {
                fn from(_: #private::NoFields) -> Self {
                    Self
                }
            }
        });
    }
    if let Some(function) = &arguments.schema
        && !derives::has(item, "JsonSchema")
    {
        tokens.extend(quote! {
            impl #private::schemars::JsonSchema for #name {
                fn schema_name() -> ::std::borrow::Cow<'static, str> {
                    ::core::stringify!(#name).into()
                }

                fn json_schema(_: &mut #private::schemars::SchemaGenerator) -> #private::schemars::Schema {
                    #private::written_schema(#function())
                }
            }
        });
    }
    let written = arguments.schema.iter();
    tokens.extend(quote! {
        impl #root::ToolInput for #name {
            #(
                const WRITTEN_SCHEMA: ::core::option::Option<fn() -> #private::serde_json::Value> =
                    ::core::option::Option::Some(#written);
            )*

            fn schema_cache() -> &'static #private::SchemaCache {
                static CACHE: #private::SchemaCache = #private::SchemaCache::new();
                &CACHE
            }
        }
    });
    Ok(tokens)
}

fn check_shape(item: &DeriveInput, arguments: &Arguments) -> Result<()> {
    if !item.generics.params.is_empty() {
        let message = "a tool's input cannot be generic or borrow, since its schema is fixed; \
                       use concrete, owned types, or mark this type `#[tool_schema]` and nest it";
        return Err(Error::new_spanned(&item.generics, message));
    }
    let shape = match &item.data {
        _ if arguments.schema.is_some() => return Ok(()),
        Data::Struct(data) if matches!(data.fields, Fields::Unnamed(_)) => "a tuple struct",
        Data::Struct(_) if serde_model(item)?.attrs.transparent() => "a transparent struct",
        Data::Struct(_) => return Ok(()),
        _ => "an enum",
    };
    let name = &item.ident;
    let message = format!(
        "a tool's input is a JSON object, so it cannot be {shape}; mark `{name}` with \
         `#[tool_schema]` and `#[derive(Deserialize)]`, and nest it: \
         `#[tool_input] struct Input {{ value: {name} }}`"
    );
    Err(Error::new_spanned(name, message))
}
