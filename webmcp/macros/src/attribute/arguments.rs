//! What is written between an attribute's parentheses.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::Parser;
use syn::{Path, Result, parse_quote};

use super::Role;

pub(super) struct Arguments {
    /// The schema crate's root.
    pub(super) root: Path,
    /// The function that returns a hand-written schema.
    pub(super) schema: Option<Path>,
}

impl Arguments {
    pub(super) fn parse(role: Role, tokens: TokenStream) -> Result<Self> {
        let mut arguments = Self {
            root: parse_quote!(::suprnova_webmcp::__schema),
            schema: None,
        };
        let parser = syn::meta::parser(|meta| {
            if meta.path.is_ident("crate") {
                arguments.root = meta.value()?.parse()?;
            } else if role != Role::Input {
                return Err(meta.error(format!("`#[{}]` takes no arguments", role.name())));
            } else if meta.path.is_ident("schema") {
                let message = "write `schema = path::to_fn`, for a `fn() -> serde_json::Value`";
                let path = meta.value().and_then(|value| value.parse());
                arguments.schema = Some(path.map_err(|_| meta.error(message))?);
            } else {
                return Err(meta.error("`#[tool_input]` takes only `schema = path::to_fn`"));
            }
            Ok(())
        });
        parser.parse2(tokens)?;
        Ok(arguments)
    }

    pub(super) fn private(&self) -> TokenStream {
        let root = &self.root;
        quote!(#root::__private)
    }

    /// A path under `__private`, as the string that serde and schemars take.
    pub(super) fn private_name(&self, name: &str) -> String {
        format!("{}::{name}", self.private()).replace(' ', "")
    }
}
