//! `#[tool]`: read the keys, check them and the handler, then emit.

mod adapt;
pub(crate) mod definition;
mod handler;
mod keys;
pub(crate) mod rules;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{ItemFn, LitStr, parse_quote};

use crate::errors::Errors;
pub(crate) use keys::Keys;

pub(crate) fn expand(keys: TokenStream, item: TokenStream) -> TokenStream {
    // The item stays beside an error, so that its routes raise no second one.
    try_expand(keys, item.clone()).unwrap_or_else(|error| {
        let error = error.into_compile_error();
        quote! { #error #item }
    })
}

fn try_expand(keys: TokenStream, item: TokenStream) -> syn::Result<TokenStream> {
    let mut function: ItemFn = syn::parse2(item).map_err(|error| {
        syn::Error::new(
            error.span(),
            "#[tool] marks a handler: put it on an `async fn`",
        )
    })?;
    let keys = Keys::parse(keys)?;
    let mut errors = Errors::default();
    rules::check(&keys, &mut errors);
    handler::check(&function.sig, keys.input.as_ref(), &mut errors);
    errors.finish()?;

    let name = keys.name.as_ref().map(LitStr::value).unwrap_or_default();
    let adapt::Adapted { items, reads_query } = adapt::adapt(&mut function, &name);
    let handler = function.sig.ident.clone();
    let marker = format_ident!("__tool_{handler}");
    let definition = definition::emit(
        &keys,
        &definition::Source {
            handler: quote!(#handler),
            path: quote!(#handler),
            input: handler::ask_input(&function.sig, quote!(schema())),
            input_problems: handler::ask_input(&function.sig, quote!(problems())),
            knows_argument: handler::ask_input(&function.sig, quote!(knows(_key))),
            asks: handler::takes(&function.sig, "Ask"),
            reads_query,
            is_live: false,
        },
    );
    let notices = rules::notices(&keys);

    function.sig.inputs.insert(
        0,
        parse_quote!(__guard: ::suprnova_agents::__private::Guard<#marker>),
    );
    function
        .block
        .stmts
        .insert(0, parse_quote!(__guard.enter();));
    function
        .attrs
        .push(parse_quote!(#[allow(clippy::too_many_arguments)]));
    let visibility = &function.vis;
    Ok(quote! {
        #function
        #items

        #[doc(hidden)]
        #[allow(non_camel_case_types)]
        #visibility struct #marker;

        const _: () = {
            use ::suprnova_agents::__private as __support;

            static __DEFINITION: __support::ToolDefinition = #definition;

            impl __support::Marked for #marker {
                fn definition() -> &'static __support::ToolDefinition {
                    &__DEFINITION
                }
            }

            __support::inventory::submit! { __support::MarkedHandler(&__DEFINITION) }
        };

        #notices
    })
}
