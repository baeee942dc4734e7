//! The attributes that give a tool's types their JSON Schemas.
//!
//! Each takes an optional `crate = some::path` that names the root of `suprnova-webmcp-schema`.
//! Put the attribute above the type's derives: it cannot see those that come before it.

mod attribute;
mod rules;
#[cfg(test)]
mod tests;
mod validate;

use proc_macro::TokenStream;

use attribute::Role;

/// Makes a struct a tool's input.
///
/// It derives `Deserialize` and a JSON Schema from the fields, their doc comments, and their
/// `#[serde]` and `#[validate]` attributes. `schema = path::to_fn` publishes and enforces the
/// `serde_json::Value` that the function returns instead. `#[tool(header = "Region")]` on a field
/// has MCP clients repeat it in the header `Mcp-Param-Region`.
#[proc_macro_attribute]
pub fn tool_input(arguments: TokenStream, item: TokenStream) -> TokenStream {
    attribute::expand(Role::Input, arguments.into(), item.into()).into()
}

/// Makes a struct or an enum a tool's output, by deriving `Serialize` and a JSON Schema.
#[proc_macro_attribute]
pub fn tool_output(arguments: TokenStream, item: TokenStream) -> TokenStream {
    attribute::expand(Role::Output, arguments.into(), item.into()).into()
}

/// Gives a JSON Schema to a type that is nested in an input or an output. Its serde derives are
/// left to you, and its `#[validate]` rules run wherever it is part of an input.
#[proc_macro_attribute]
pub fn tool_schema(arguments: TokenStream, item: TokenStream) -> TokenStream {
    attribute::expand(Role::Schema, arguments.into(), item.into()).into()
}

// A derive sees the type after `cfg` has been applied, which an attribute does not.
#[doc(hidden)]
#[proc_macro_derive(Rules, attributes(tool_crate, tool_validate, serde, validate))]
pub fn derive_rules(item: TokenStream) -> TokenStream {
    let expansion = syn::parse(item).and_then(|item| rules::derive(&item));
    expansion
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}
