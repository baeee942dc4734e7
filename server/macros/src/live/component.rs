//! `#[derive(LiveComponent)]`: a component's name, its view and what becomes of each field.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Field, LitStr};

use super::types::{from_wire, to_wire};
use crate::errors::Errors;

const EXAMPLE: &str = r#"#[live(name = "app.counter", view = "live/counter.html")]"#;

pub(crate) fn expand(item: TokenStream) -> syn::Result<TokenStream> {
    let item: DeriveInput = syn::parse2(item)?;
    let fields = fields(&item)?;
    let (name, template) = settings(&item)?;
    let marked = |field: &Field, mark: &str| field.attrs.iter().any(|a| a.path().is_ident(mark));

    let (mut saves, mut shows, mut restores, mut locked) = (vec![], vec![], vec![], vec![]);
    let mut errors = Errors::default();
    for field in fields {
        let Some(ident) = &field.ident else { continue };
        let key = ident.unraw().to_string();
        let value = to_wire(&field.ty, quote!(&self.#ident));
        let put = quote!(fields.put(#key, #value)?;);
        if marked(field, "agent_visible") {
            shows.push(put.clone());
        }
        if marked(field, "transient") {
            restores.push(quote!(#ident: ::core::default::Default::default()));
        } else {
            let value = from_wire(&field.ty, quote!(fields.take(#key)?));
            restores.push(quote!(#ident: #value));
            saves.push(put);
        }
        match (marked(field, "locked"), marked(field, "transient")) {
            (true, true) => errors.at(
                ident,
                "a transient field is not kept, so it cannot be locked: remove one mark",
            ),
            (true, false) => locked.push(key),
            _ => {}
        }
    }
    errors.finish()?;

    let component = &item.ident;
    Ok(quote! {
        const _: () = {
            use ::suprnova_agents::__private::live as __live;

            // A derive cannot add another to its struct, so the template reads it through `Deref`.
            #[derive(__live::askama::Template)]
            #[template(#template, askama = __live::askama)]
            struct __View<'a>(&'a #component);

            impl ::core::ops::Deref for __View<'_> {
                type Target = #component;

                fn deref(&self) -> &#component {
                    self.0
                }
            }

            #[allow(unused_variables)]
            impl __live::LiveComponent for #component {
                const NAME: &'static str = #name;
                const LOCKED: &'static [&'static str] = &[#(#locked),*];

                fn save(&self, fields: &mut __live::Fields) -> __live::Result<()> {
                    #(#saves)*
                    ::core::result::Result::Ok(())
                }

                fn show(&self, fields: &mut __live::Fields) -> __live::Result<()> {
                    #(#shows)*
                    ::core::result::Result::Ok(())
                }

                fn restore(fields: &__live::Fields) -> ::core::option::Option<Self> {
                    ::core::option::Option::Some(Self { #(#restores),* })
                }

                fn render(&self) -> __live::askama::Result<::std::string::String> {
                    __live::askama::Template::render(&__View(self))
                }
            }
        };
    })
}

fn fields(item: &DeriveInput) -> syn::Result<&syn::Fields> {
    let message = match &item.data {
        _ if !item.generics.params.is_empty() => {
            "a component cannot be generic or borrow: write concrete, owned types"
        }
        Data::Struct(data) if !matches!(data.fields, syn::Fields::Unnamed(_)) => {
            return Ok(&data.fields);
        }
        _ => "a component is a struct with named fields: put this type in a field of one",
    };
    Err(syn::Error::new_spanned(&item.ident, message))
}

/// The component's name, and the arguments of askama's attribute.
fn settings(item: &DeriveInput) -> syn::Result<(LitStr, TokenStream)> {
    let (mut name, mut template) = (None::<LitStr>, None);
    for attribute in item.attrs.iter().filter(|a| a.path().is_ident("live")) {
        attribute.parse_nested_meta(|meta| {
            let key = meta.path.require_ident()?.to_string();
            let text: LitStr = meta.value()?.parse()?;
            match key.as_str() {
                "name" if name.is_none() => name = Some(text),
                // A view is HTML whatever its file is called.
                "view" if template.is_none() => {
                    template = Some(quote!(path = #text, escape = "html"))
                }
                "source" if template.is_none() => {
                    template = Some(quote!(source = #text, ext = "html"))
                }
                _ => {
                    let message =
                        format!("give one `name`, and one `view` or `source`: write `{EXAMPLE}`");
                    return Err(syn::Error::new_spanned(&meta.path, message));
                }
            }
            Ok(())
        })?;
    }
    let (Some(name), Some(template)) = (name, template) else {
        let message = format!("a component needs a name and a view: add `{EXAMPLE}`");
        return Err(syn::Error::new_spanned(&item.ident, message));
    };
    let text = name.value();
    let allowed = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
    if text.len() > 128 || !text.starts_with(char::is_alphabetic) || !text.chars().all(allowed) {
        let message = "a component's name is a letter and up to 127 more ASCII letters, digits, \
            `.`, `_` and `-`: write one such as \"app.counter\"";
        return Err(syn::Error::new_spanned(name, message));
    }
    Ok((name, template))
}
