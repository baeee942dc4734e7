//! `island!(live, "key", Component::mount(..))`, which checks the key while the app builds.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, Lit, Token};

pub(crate) fn expand(input: TokenStream) -> syn::Result<TokenStream> {
    let inputs = Punctuated::<Expr, Token![,]>::parse_terminated.parse2(input)?;
    let [live, key, value] = inputs.iter().collect::<Vec<_>>()[..] else {
        let message = r#"write `island!(live, "main", Counter::mount(..))`"#;
        return Err(syn::Error::new(proc_macro2::Span::call_site(), message));
    };
    let (component, value) = match value {
        Expr::Cast(cast) => (Some(cast.ty.to_token_stream()), &*cast.expr),
        _ => (made_by(value), value),
    };
    let component = component.ok_or_else(|| {
        let message = "name the component's type: write `Counter::mount(..)` or `value as Counter`";
        syn::Error::new_spanned(value, message)
    })?;
    let literal = match key {
        Expr::Lit(ExprLit {
            lit: Lit::Str(text),
            ..
        }) => quote!(::core::option::Option::Some(#text)),
        _ => quote!(::core::option::Option::None),
    };
    // Unlike an inline `const`, an item is evaluated by `cargo check` too.
    let check = quote_spanned! {key.span()=>
        const _: () = if let ::core::option::Option::Some(fault) =
            ::suprnova_agents::__private::live::key_fault::<#component>(#literal)
        {
            ::core::panic!("{}", fault.as_str())
        };
    };
    Ok(quote! {{
        #check
        (#live).__island::<#component>(::std::string::ToString::to_string(&#key), #value)
    }})
}

/// The type whose constructor `value` calls.
fn made_by(value: &Expr) -> Option<TokenStream> {
    match value {
        Expr::Await(inner) => made_by(&inner.base),
        Expr::Try(inner) => made_by(&inner.expr),
        Expr::Group(inner) => made_by(&inner.expr),
        Expr::Struct(literal) => Some(literal.path.to_token_stream()),
        Expr::Call(call) => {
            let Expr::Path(function) = &*call.func else {
                return None;
            };
            let (root, segments) = (&function.path.leading_colon, &function.path.segments);
            let owner = segments.iter().take(segments.len() - 1);
            (segments.len() > 1).then(|| quote!(#root #(#owner)::*))
        }
        _ => None,
    }
}
