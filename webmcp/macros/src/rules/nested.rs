//! The code that reaches the rules of the types inside a field.
//!
//! The containers that are written out are opened here, so that a part with no rules, such as a
//! map's `Uuid` key, does not hide the rules beside it. An alias is left to the `Rules` trait.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{GenericArgument, Index, PathArguments, Type};

/// Runs the rules of `value`, a reference to a `ty`. With `expected`, having none fails the build.
pub(super) fn descend(ty: &Type, expected: bool, private: &TokenStream) -> TokenStream {
    let inner = |ty| descend(ty, expected, private);
    let items = |ty| {
        let item = inner(ty);
        quote!(for (index, value) in value.iter().enumerate() {
            let first = errors.len();
            #item
            errors.under_index(first, index);
        })
    };
    match ty {
        Type::Group(group) => return inner(&group.elem),
        Type::Paren(paren) => return inner(&paren.elem),
        Type::Array(array) => return items(&array.elem),
        Type::Slice(slice) => return items(&slice.elem),
        Type::Tuple(tuple) => {
            let parts = tuple.elems.iter().map(|ty| descend(ty, false, private));
            let (fields, indexes) = ((0..).map(Index::from), 0_usize..);
            let steps = parts
                .zip(fields)
                .zip(indexes)
                .map(|((part, field), index)| {
                    quote!({
                        let (first, value) = (errors.len(), &value.#field);
                        #part
                        errors.under_index(first, #index);
                    })
                });
            return steps.collect();
        }
        _ => {}
    }
    let (name, arguments) = generic_parts(ty).unwrap_or_default();
    match (name.as_str(), arguments.as_slice()) {
        ("Option", [ty]) => {
            let some = inner(ty);
            quote!(if let ::core::option::Option::Some(value) = value { #some })
        }
        ("Box" | "Rc" | "Arc", [ty]) => {
            let pointee = inner(ty);
            quote!({ let value = &**value; #pointee })
        }
        ("Vec" | "VecDeque" | "LinkedList", [ty]) => items(ty),
        ("HashMap" | "BTreeMap" | "IndexMap", [key, ty, ..]) => {
            let (key, entry) = (descend(key, false, private), inner(ty));
            quote!(for (key, value) in value {
                let first = errors.len();
                { let value = key; #key }
                #entry
                if errors.len() > first {
                    use #private::{KeyViaDisplay as _, KeyViaNothing as _};
                    errors.under_key(first, &(&&#private::Probe(key)).key());
                }
            })
        }
        _ => {
            let fallback = (!expected).then(|| quote!(ViaNothing as _,));
            let check = quote_spanned!(ty.span()=> check_nested_rules);
            quote!({
                use #private::{#fallback ViaRules as _, ViaValidate as _};
                (&&&#private::Probe(value)).#check(errors);
            })
        }
    }
}

/// The `T` of a type that is written `wrapper<T>`.
pub(crate) fn unwrap_type<'a>(ty: &'a Type, wrapper: &str) -> Option<&'a Type> {
    let (name, arguments) = generic_parts(ty)?;
    arguments.first().copied().filter(|_| name == wrapper)
}

fn generic_parts(ty: &Type) -> Option<(String, Vec<&Type>)> {
    let last = match ty {
        Type::Group(group) => return generic_parts(&group.elem),
        Type::Path(path) => path.path.segments.last()?,
        _ => return None,
    };
    let PathArguments::AngleBracketed(arguments) = &last.arguments else {
        return None;
    };
    let types = arguments.args.iter().filter_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    });
    Some((last.ident.to_string(), types.collect()))
}
