//! Where each parameter of a mount, an action or a loader gets its value.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, FnArg, Ident, Pat, PatType, Path, Signature, Type};

use super::take_attributes;
use super::types::{READABLE, from_wire, is_readable, parts, wire_type};
use crate::errors::{Errors, warning};

/// The attributes that go from a parameter to its field of the input.
const FORWARDED: [&str; 4] = ["doc", "validate", "serde", "schemars"];

/// A value that the caller sends.
pub(super) struct Argument {
    pub(super) name: Ident,
    pub(super) attributes: Vec<Attribute>,
    ty: Type,
}

enum Source {
    Sent(Box<Argument>),
    Extracted(Box<Type>),
    Caller,
    Resolved(Path),
}

/// A method of the component, with its marks taken off.
pub(super) struct Method {
    pub(super) name: Ident,
    is_async: bool,
    sources: Vec<Source>,
}

impl Method {
    pub(super) fn read(signature: &mut Signature, errors: &mut Errors) -> Self {
        if !signature.generics.params.is_empty() {
            errors.at(
                &signature.generics,
                "this method cannot be generic: write concrete types",
            );
        }
        let sources = signature.inputs.iter_mut().filter_map(|input| match input {
            FnArg::Typed(parameter) => errors.check(source(parameter)),
            FnArg::Receiver(_) => None,
        });
        Self {
            sources: sources.collect(),
            name: signature.ident.clone(),
            is_async: signature.asyncness.is_some(),
        }
    }

    pub(super) fn arguments(&self) -> impl Iterator<Item = &Argument> {
        self.sources.iter().filter_map(|source| match source {
            Source::Sent(argument) => Some(&**argument),
            _ => None,
        })
    }

    pub(super) fn argument_mut(&mut self, name: &Ident) -> Option<&mut Argument> {
        self.sources.iter_mut().find_map(|source| match source {
            Source::Sent(argument) if argument.name == *name => Some(&mut **argument),
            _ => None,
        })
    }

    pub(super) fn extractors(&self) -> impl Iterator<Item = &Type> {
        self.sources.iter().filter_map(|source| match source {
            Source::Extracted(ty) => Some(&**ty),
            _ => None,
        })
    }

    pub(super) fn refuse_resolvers(&self, errors: &mut Errors) {
        for source in &self.sources {
            if let Source::Resolved(path) = source {
                errors.at(
                    path,
                    "#[resolve] fills a parameter of #[mount]: here, take a `ToolCaller`",
                );
            }
        }
    }

    /// For a method whose arguments an agent writes.
    pub(super) fn require_readable(&self, errors: &mut Errors) {
        for argument in self.arguments().filter(|it| !is_readable(&it.ty)) {
            let message = format!(
                "an agent cannot send this type: write {READABLE}. Mark an axum extractor #[extract]"
            );
            errors.at(&argument.ty, message);
        }
    }

    /// A compiler warning for each argument that has no description.
    pub(super) fn undescribed(&self, fix: impl Fn(&Ident) -> String) -> TokenStream {
        let is_described = |it: &Argument| it.attributes.iter().any(|a| a.path().is_ident("doc"));
        let bare = self.arguments().filter(|it| !is_described(it));
        bare.map(|Argument { name, .. }| {
            let note = format!(
                "`{name}` has no description for agents to read: {}",
                fix(name)
            );
            warning(name.span(), &note)
        })
        .collect()
    }

    /// The struct that the sent arguments are read into.
    pub(super) fn input(&self, name: &Ident, attributes: TokenStream) -> TokenStream {
        let fields = self.arguments().map(|argument| {
            let Argument {
                name,
                attributes,
                ty,
            } = argument;
            let ty = wire_type(ty);
            quote!(#(#attributes)* #name: #ty)
        });
        crate::types::forward(
            "tool_input",
            TokenStream::new(),
            quote!(#attributes pub struct #name { #(#fields),* }),
        )
    }

    /// Calls the method on `target`, given `__input` and `__context`.
    pub(super) fn call(&self, target: TokenStream) -> TokenStream {
        let values = self.sources.iter().map(|source| match source {
            Source::Sent(argument) => {
                let name = &argument.name;
                from_wire(&argument.ty, quote!(__input.#name))
            }
            Source::Extracted(ty) => quote_spanned!(ty.span()=> __context.extract::<#ty>().await?),
            Source::Caller => quote!(__context.caller()),
            Source::Resolved(path) => {
                quote_spanned!(path.span()=> __live::or_refuse(#path(&__context.caller()).await)?)
            }
        });
        let (name, wait) = (&self.name, self.is_async.then(|| quote!(.await)));
        quote!(#target #name(#(#values),*) #wait)
    }
}

fn source(parameter: &mut PatType) -> syn::Result<Source> {
    let attributes = &mut parameter.attrs;
    let resolver = take_attributes(attributes, "resolve").pop();
    let is_extracted = !take_attributes(attributes, "extract").is_empty();
    let attributes = FORWARDED
        .map(|name| take_attributes(attributes, name))
        .concat();
    if let Some(resolver) = resolver {
        return resolver.parse_args().map(Source::Resolved);
    }
    let ty = parameter.ty.clone();
    match (parts(&ty).0.as_str(), &*parameter.pat) {
        ("ToolCaller", _) => Ok(Source::Caller),
        ("State" | "Extension", _) => Ok(Source::Extracted(ty)),
        _ if is_extracted => Ok(Source::Extracted(ty)),
        (_, Pat::Ident(pattern)) => Ok(Source::Sent(Box::new(Argument {
            name: pattern.ident.clone(),
            attributes,
            ty: *ty,
        }))),
        (_, pattern) => Err(syn::Error::new_spanned(
            pattern,
            "an argument is sent by its name: write a plain one, or mark an axum extractor #[extract]",
        )),
    }
}
