//! `tool_scopes!`

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Attribute, Ident, LitStr, Token, Visibility, braced};

use crate::errors::Errors;

struct Module {
    attributes: Vec<Attribute>,
    visibility: Visibility,
    name: Ident,
    lines: Punctuated<Line, Token![;]>,
}

struct Line {
    attributes: Vec<Attribute>,
    constant: Ident,
    name: LitStr,
    description: LitStr,
}

impl Parse for Module {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let visibility = input.parse()?;
        input.parse::<Token![mod]>()?;
        let name = input.parse()?;
        let body;
        braced!(body in input);
        let lines = Punctuated::parse_terminated(&body).map_err(|error| {
            let form = r#"write each scope as `POSTS_READ = "posts:read" => "Read your posts";`"#;
            syn::Error::new(error.span(), form)
        })?;
        Ok(Self {
            attributes,
            visibility,
            name,
            lines,
        })
    }
}

impl Parse for Line {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let constant = input.parse()?;
        input.parse::<Token![=]>()?;
        let name = input.parse()?;
        input.parse::<Token![=>]>()?;
        Ok(Self {
            attributes,
            constant,
            name,
            description: input.parse()?,
        })
    }
}

pub(crate) fn expand(input: TokenStream) -> syn::Result<TokenStream> {
    let Module {
        attributes,
        visibility,
        name,
        lines,
    } = syn::parse2(input)?;
    check(&lines)?;
    let constants = lines.iter().map(|Line { attributes, constant, name, description }| {
        quote! {
            #(#attributes)*
            #[doc = #description]
            pub const #constant: ::suprnova_agents::Scope = ::suprnova_agents::Scope::new(#name, #description);
            ::suprnova_agents::__private::inventory::submit! { #constant }
        }
    });
    Ok(quote! { #(#attributes)* #visibility mod #name { #(#constants)* } })
}

fn check(lines: &Punctuated<Line, Token![;]>) -> syn::Result<()> {
    let mut errors = Errors::default();
    let mut seen = Vec::new();
    for line in lines {
        let name = line.name.value();
        // RFC 6749 section 3.3
        let allowed = |c: char| c.is_ascii_graphic() && c != '"' && c != '\\';
        if name.is_empty() || !name.chars().all(allowed) {
            errors.at(
                &line.name,
                r#"a scope's name is visible ASCII without spaces, quotes or backslashes: write one such as "posts:read""#,
            );
        }
        if line.description.value().trim().is_empty() {
            errors.at(
                &line.description,
                r#"the approval page shows a scope's description: write one such as "Read your posts""#,
            );
        }
        if seen.contains(&name) {
            errors.at(&line.name, "this scope is declared twice: remove one line");
        }
        seen.push(name);
    }
    errors.finish()
}
