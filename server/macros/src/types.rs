//! The attributes that the browser crate shares, pointed at this crate's copy of their support.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::DeriveInput;

pub(crate) fn forward(attribute: &str, keys: TokenStream, item: TokenStream) -> TokenStream {
    let attribute = format_ident!("{attribute}");
    quote! {
        #[::suprnova_agents::__private::shared::#attribute(crate = ::suprnova_agents::__private::schema, #keys)]
        #item
    }
}

pub(crate) fn input(keys: TokenStream, item: TokenStream) -> TokenStream {
    // The shared attribute explains what is wrong with any other item.
    let extractor = syn::parse2(item.clone()).ok().and_then(extractor);
    let shared = forward("tool_input", keys, item);
    quote! { #shared #extractor }
}

fn extractor(input: DeriveInput) -> Option<TokenStream> {
    let syn::Data::Struct(data) = &input.data else {
        return None;
    };
    if !input.generics.params.is_empty() || matches!(data.fields, syn::Fields::Unnamed(_)) {
        return None;
    }
    let name = &input.ident;
    let text = name.to_string();
    Some(quote! {
        const _: () = {
            use ::suprnova_agents::__private as __support;

            impl<__S: ::core::marker::Send + ::core::marker::Sync> __support::FromRequest<__S> for #name {
                type Rejection = __support::Response;

                async fn from_request(
                    request: __support::Request,
                    _: &__S,
                ) -> ::core::result::Result<Self, Self::Rejection> {
                    __support::extract_input(request).await
                }
            }

            impl __support::InputArgument for #name {
                type Input = Self;
            }

            __support::inventory::submit! { __support::InputType::of::<#name>(#text) }
        };
    })
}
