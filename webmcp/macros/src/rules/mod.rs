//! The derive that runs a type's rules, and reports each under the name that serde reads.

mod checks;
mod nested;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use serde_derive_internals::ast::{Container, Data, Field, Style, Variant};
use serde_derive_internals::attr::TagType;
use serde_derive_internals::{Ctxt, Derive};
use syn::{DeriveInput, Error, Path, Result, parse_quote};

use crate::validate::{self, TypeRule};
pub(crate) use nested::unwrap_type;

/// The type as serde's own derive understands it.
pub(crate) fn serde_model(item: &DeriveInput) -> Result<Container<'_>> {
    let context = Ctxt::new();
    let private = format_ident!("__private");
    let model = Container::from_ast(&context, item, Derive::Deserialize, &private);
    context.check()?;
    model.ok_or_else(|| Error::new_spanned(&item.ident, "expected a struct or an enum"))
}

pub(crate) fn derive(item: &DeriveInput) -> Result<TokenStream> {
    let marker = item.attrs.iter().find(|a| a.path().is_ident("tool_crate"));
    let marker = marker.ok_or_else(|| Error::new_spanned(&item.ident, "use `#[tool_schema]`"))?;
    let root: Path = marker.parse_args()?;
    let private = quote!(#root::__private);
    let model = serde_model(item)?;

    let arms = match &model.data {
        Data::Struct(style, fields) => {
            let named = !model.attrs.transparent() && !matches!(style, Style::Newtype);
            vec![arm(quote!(Self), fields, named, None, &private)?]
        }
        Data::Enum(variants) => {
            let arms = variants.iter().map(|v| variant_arm(&model, v, &private));
            arms.collect::<Result<_>>()?
        }
    };
    let whole = validate::type_rules(&item.attrs)?;
    let whole = whole.iter().map(|rule| type_rule(rule, &private));
    let mut fields = model.data.all_fields();
    let declares_rules = validate::has_rules(&item.attrs)
        || fields.any(|field| validate::has_rules(&field.original.attrs));
    // With no attribute to derive it from, a `Validate` of this type can only be hand-written.
    let own_validate = (!declares_rules).then(|| {
        quote!({
            use #private::{ViaNothing as _, ViaValidate as _};
            (&&#private::Probe(self)).check_nested_rules(errors);
        })
    });

    let mut generics = item.generics.clone();
    for parameter in generics.type_params_mut() {
        parameter.bounds.push(parse_quote!(#private::Rules));
    }
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
    let name = &item.ident;
    Ok(quote! {
        #[automatically_derived]
        #[allow(unused, deprecated, non_snake_case, clippy::all, clippy::pedantic)]
        impl #impl_generics #private::Rules for #name #type_generics #where_clause {
            fn check_rules(&self, errors: &mut #root::FieldErrors) {
                let start = errors.len();
                match *self { #(#arms)* }
                let fields_passed = errors.len() == start;
                #(#whole)*
                #own_validate
            }
        }
    })
}

fn variant_arm(model: &Container, variant: &Variant, private: &TokenStream) -> Result<TokenStream> {
    let key = match model.attrs.tag() {
        _ if variant.attrs.untagged() => None,
        TagType::External => Some(variant.attrs.name().deserialize_name().value.as_str()),
        TagType::Adjacent { content, .. } => Some(content.as_str()),
        TagType::Internal { .. } | TagType::None => None,
    };
    let (name, named) = (&variant.ident, !matches!(variant.style, Style::Newtype));
    arm(quote!(Self::#name), &variant.fields, named, key, private)
}

/// One struct or variant. Its fields add a step to the path if `named`, all under `key` if given.
fn arm(
    path: TokenStream,
    fields: &[Field],
    named: bool,
    key: Option<&str>,
    private: &TokenStream,
) -> Result<TokenStream> {
    let members = fields.iter().map(|field| &field.member);
    let bindings = fields.iter().map(checks::binding);
    let mut body = TokenStream::new();
    let read = fields.iter().filter(|f| !f.attrs.skip_deserializing());
    for (index, field) in read.enumerate() {
        let checks = checks::field(field, fields, private)?;
        let name = field.attrs.name().deserialize_name();
        let step = match field.member {
            _ if !named || field.attrs.flatten() => quote!(),
            syn::Member::Named(_) => quote!(errors.under_key(first, #name);),
            syn::Member::Unnamed(_) => quote!(errors.under_index(first, #index);),
        };
        body.extend(quote!(let first = errors.len(); #checks #step));
    }
    let key = key.iter();
    Ok(quote! {
        #path { #(#members: ref #bindings),* } => {
            #body
            #(errors.under_key(start, #key);)*
        }
    })
}

fn type_rule(rule: &TypeRule, private: &TokenStream) -> TokenStream {
    let call = checks::call(&rule.function, quote!(&self), &rule.message, private);
    if rule.skip_on_field_errors {
        quote!(if fields_passed { #call })
    } else {
        call
    }
}
