//! Emits a `ToolDefinition`. `__support` must name the server's hidden module.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::Expr;
use syn::spanned::Spanned;

use super::keys::Keys;

/// What the marked function, rather than the keys, tells.
pub(crate) struct Source {
    /// A value of the type by which its route is found.
    pub(crate) handler: TokenStream,
    /// What messages call it.
    pub(crate) path: TokenStream,
    /// An expression of type `Option<&'static Value>`.
    pub(crate) input: TokenStream,
    /// An expression of type `Vec<String>`.
    pub(crate) input_problems: TokenStream,
    /// An expression of type `bool`, over `_key`.
    pub(crate) knows_argument: TokenStream,
    pub(crate) reads_query: Option<bool>,
    pub(crate) asks: bool,
    pub(crate) is_live: bool,
}

pub(crate) fn emit(
    keys: &Keys,
    Source {
        handler,
        path,
        input,
        input_problems,
        knows_argument,
        reads_query,
        asks,
        is_live,
    }: &Source,
) -> TokenStream {
    let Keys {
        name,
        description,
        scopes,
        ..
    } = keys;
    let [title, route, confirm] =
        [&keys.title, &keys.route, &keys.confirm].map(|text| option(text.as_ref()));
    let [public, user, agent] = ["public", "user", "agent"].map(|caller| keys.has_caller(caller));
    let [mcp, page] = ["mcp", "page"].map(|surface| keys.has_surface(surface));
    let (hints, values): (Vec<_>, Vec<_>) = keys.annotations.iter().cloned().unzip();
    let declared_input = keys
        .input
        .iter()
        .map(|input| quote_spanned!(input.span()=> __support::require_input::<#input>();));
    let output = option(
        keys.output
            .as_ref()
            .map(|output| quote_spanned!(output.span()=> __support::output_schema::<#output>)),
    );
    let reads_query = option(*reads_query);
    let timeout = option(keys.timeout.as_ref().map(|timeout| match timeout {
        Expr::Lit(seconds) => quote!(::core::time::Duration::from_secs(#seconds)),
        duration => quote!(#duration),
    }));
    quote! {
        __support::ToolDefinition {
            name: #name,
            description: #description,
            title: #title,
            callers: __support::Callers { public: #public, user: #user, agent: #agent },
            scopes: &[#(#scopes),*],
            surfaces: __support::Surfaces { mcp: #mcp, page: #page },
            annotations: __support::Annotations {
                #(#hints: ::core::option::Option::Some(#values),)*
                ..__support::Annotations::NONE
            },
            input: || { #(#declared_input)* #input },
            input_problems: || #input_problems,
            knows_argument: |_key| #knows_argument,
            reads_query: #reads_query,
            output: #output,
            route: #route,
            timeout: #timeout,
            confirm: #confirm,
            asks: #asks,
            is_live: #is_live,
            handler: || ::core::any::Any::type_id(&#handler),
            handler_path: ::core::concat!(::core::module_path!(), "::", ::core::stringify!(#path)),
        }
    }
}

fn option(value: Option<impl ToTokens>) -> TokenStream {
    match value {
        Some(value) => quote!(::core::option::Option::Some(#value)),
        None => quote!(::core::option::Option::None),
    }
}
