//! The rules on a tool's handler, and the input that its arguments name.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{FnArg, GenericArgument, PathArguments, PathSegment, Signature, Type};

use crate::errors::Errors;

pub(crate) fn check(signature: &Signature, input: Option<&Type>, errors: &mut Errors) {
    if signature.asyncness.is_none() {
        errors.at(
            signature.fn_token,
            "a tool is an async handler: write `async fn`",
        );
    }
    if !signature.generics.params.is_empty() {
        errors.at(
            &signature.generics,
            "a tool's handler cannot be generic: write concrete types",
        );
    }
    if let Some(receiver) = signature.receiver() {
        errors.at(receiver, "a tool is a free function: take what it needs as `State<..>`, or put #[live] on this impl");
    }
    if let Some(input) = input {
        check_input(signature, input, errors);
    }
}

fn check_input(signature: &Signature, input: &Type, errors: &mut Errors) {
    let name = name_of(input);
    let is_input = |argument: &&Type| match wrapped(argument) {
        Some((wrapper, inner)) if ["Input", "Json", "Form", "Query"].contains(&&*wrapper) => {
            name_of(inner) == name
        }
        _ => name_of(argument) == name,
    };
    if argument_types(signature).last().filter(is_input).is_some() {
        return;
    }
    match argument_types(signature).find(is_input) {
        Some(argument) => errors.at(
            argument,
            "the input reads the request's body: make it the last argument",
        ),
        None => errors.at(
            input,
            format!(
                "none of the handler's arguments is a `{name}`: add `form: {name}` as the last one"
            ),
        ),
    }
}

/// Calls `method` of the last argument, as an input or as something else. So `input = ..` can
/// never publish another schema than the one enforced, and leaving it out is harmless.
pub(crate) fn ask_input(signature: &Signature, method: TokenStream) -> TokenStream {
    let last = argument_types(signature)
        .last()
        .map_or(quote!(()), ToTokens::to_token_stream);
    quote! {{
        #[allow(unused_imports)]
        use __support::{IsInput as _, IsNotInput as _};
        (&__support::Argument::<#last>::PROBE).#method
    }}
}

pub(crate) fn takes(signature: &Signature, name: &str) -> bool {
    argument_types(signature).any(|argument| name_of(argument) == name)
}

fn argument_types(signature: &Signature) -> impl Iterator<Item = &Type> {
    signature
        .inputs
        .iter()
        .filter_map(|argument| match argument {
            FnArg::Typed(typed) => Some(&*typed.ty),
            FnArg::Receiver(_) => None,
        })
}

fn last_segment(ty: &Type) -> Option<&PathSegment> {
    match ty {
        Type::Path(path) => path.path.segments.last(),
        Type::Group(group) => last_segment(&group.elem),
        _ => None,
    }
}

pub(super) fn name_of(ty: &Type) -> String {
    last_segment(ty).map_or_else(
        || ty.to_token_stream().to_string(),
        |segment| segment.ident.to_string(),
    )
}

/// `Json<T>` as its name and `T`.
pub(super) fn wrapped(ty: &Type) -> Option<(String, &Type)> {
    let segment = last_segment(ty)?;
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else {
        return None;
    };
    match arguments.args.first()? {
        GenericArgument::Type(inner) => Some((segment.ident.to_string(), inner)),
        _ => None,
    }
}
