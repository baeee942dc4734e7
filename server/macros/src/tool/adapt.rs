//! Gives an input to a handler that was written with axum's own extractors.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{FnArg, Ident, ItemFn, Pat, PatType, PathArguments, Type, TypePath, parse_quote};

use super::handler::{name_of, wrapped};

/// A last argument of another name may be an input.
const NOT_INPUTS: [&str; 9] = [
    "Ask",
    "AuthSession",
    "Extension",
    "HeaderMap",
    "Path",
    "Progress",
    "Session",
    "State",
    "ToolCaller",
];
const SCALARS: [&str; 12] = [
    "String", "Uuid", "i8", "i16", "i32", "i64", "isize", "u8", "u16", "u32", "u64", "usize",
];

#[derive(Default)]
pub(super) struct Adapted {
    /// To stand beside the handler.
    pub(super) items: TokenStream,
    /// Whether the handler was written to read the query, or the body, where it said which.
    pub(super) reads_query: Option<bool>,
}

pub(super) fn adapt(function: &mut ItemFn, tool: &str) -> Adapted {
    replace_wrapper(function)
        .or_else(|| add_path_input(function, tool))
        .unwrap_or_default()
}

/// `Json`, `Form` and `Query` would not enforce the schema, so `Input` reads the value for them.
fn replace_wrapper(function: &mut ItemFn) -> Option<Adapted> {
    let FnArg::Typed(last) = function.sig.inputs.last_mut()? else {
        return None;
    };
    let PatType { pat, ty, .. } = last.clone();
    let (wrapper, input) =
        wrapped(&ty).filter(|(name, _)| ["Json", "Form", "Query"].contains(&&**name))?;
    let Type::Path(TypePath { mut path, .. }) = (*ty).clone() else {
        return None;
    };
    path.segments.last_mut()?.arguments = PathArguments::None;
    *last = parse_quote!(__input: ::suprnova_agents::Input<#input>);
    let wrap = parse_quote!(let #pat = #path(__input.0););
    function.block.stmts.insert(0, wrap);
    let required =
        quote_spanned!(input.span()=> ::suprnova_agents::__private::require_input::<#input>);
    Some(Adapted {
        items: quote!(const _: fn() = #required;),
        reads_query: Some(wrapper == "Query"),
    })
}

/// For `Path(id): Path<u64>` or `Path((a, b)): Path<(u64, String)>`, where there is no other input.
fn add_path_input(function: &mut ItemFn, tool: &str) -> Option<Adapted> {
    let arguments = function
        .sig
        .inputs
        .iter()
        .filter_map(|argument| match argument {
            FnArg::Typed(typed) => Some(typed),
            FnArg::Receiver(_) => None,
        });
    arguments
        .clone()
        .next_back()
        .filter(|last| NOT_INPUTS.contains(&&*name_of(&last.ty)))?;
    let (names, types): (Vec<_>, Vec<_>) =
        arguments.clone().find_map(path_fields)?.into_iter().unzip();
    let words = tool.split('_').flat_map(|word| {
        let (first, rest) = word.split_at(word.len().min(1));
        [first.to_ascii_uppercase(), rest.to_owned()]
    });
    let input = format_ident!("PathOf{}", words.collect::<String>());
    let visibility = &function.vis;
    let items = quote! {
        #[::suprnova_agents::tool_input]
        #[allow(dead_code, missing_docs)]
        #visibility struct #input { #(#[doc = "A part of the address."] #names: #types),* }
    };
    function.sig.inputs.push(parse_quote!(_: #input));
    Some(Adapted {
        items,
        reads_query: None,
    })
}

fn path_fields(argument: &PatType) -> Option<Vec<(&Ident, &Type)>> {
    let (_, inside) = wrapped(&argument.ty).filter(|(name, _)| name == "Path")?;
    let Pat::TupleStruct(pattern) = &*argument.pat else {
        return None;
    };
    match (pattern.elems.first()?, inside) {
        (Pat::Tuple(names), Type::Tuple(types)) => {
            names.elems.iter().zip(&types.elems).map(field).collect()
        }
        only => field(only).map(|field| vec![field]),
    }
}

fn field<'a>((pattern, ty): (&'a Pat, &'a Type)) -> Option<(&'a Ident, &'a Type)> {
    match pattern {
        Pat::Ident(name) if SCALARS.contains(&&*name_of(ty)) => Some((&name.ident, ty)),
        _ => None,
    }
}
