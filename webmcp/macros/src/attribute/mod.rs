//! The three attributes: the derives that each adds, and the order they run in.

mod arguments;
mod derives;
mod header;
mod input;
mod keywords;
mod notes;

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Data, DeriveInput, Error, Result, parse_quote};

use arguments::Arguments;

/// Where one type has several of the attributes, the last of these does the work of all.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Role {
    Schema,
    Output,
    Input,
}

impl Role {
    fn name(self) -> &'static str {
        match self {
            Self::Schema => "tool_schema",
            Self::Output => "tool_output",
            Self::Input => "tool_input",
        }
    }

    fn of(attribute: &Attribute) -> Option<Self> {
        let name = &attribute.path().segments.last()?.ident;
        let roles = [Self::Schema, Self::Output, Self::Input];
        roles.into_iter().find(|role| name == role.name())
    }

    fn attribute(self, private: &TokenStream, arguments: &TokenStream) -> Attribute {
        let name = quote::format_ident!("{}", self.name());
        parse_quote!(#[#private::#name(#arguments)])
    }
}

pub(crate) fn expand(role: Role, arguments: TokenStream, item: TokenStream) -> TokenStream {
    try_expand(role, arguments, item.clone()).unwrap_or_else(|error| {
        let error = error.into_compile_error();
        // The bare type stays, so that this error is not buried under one for each use of it.
        match syn::parse2(item.clone()) {
            Ok(item) => {
                let item = derives::without_helpers(item);
                quote!(#error #item)
            }
            Err(_) => quote!(#error #item),
        }
    })
}

fn try_expand(role: Role, tokens: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let arguments = Arguments::parse(role, tokens.clone())?;
    let (root, private) = (&arguments.root, &arguments.private());
    let mut item = parse_type(role, item)?;

    // A `#[validate]` attribute is about to be taken over, so validator's own derive goes first.
    if let Some(validate) = derives::take(&mut item, "Validate") {
        let again = role.attribute(private, &tokens);
        return Ok(quote!(#[derive(#validate)] #again #item));
    }
    let siblings: Vec<_> = item.attrs.iter().filter_map(Role::of).collect();
    if let Some(leader) = item.attrs.iter().position(|a| Role::of(a) > Some(role)) {
        let (leader, again) = (item.attrs.remove(leader), role.attribute(private, &tokens));
        return Ok(quote!(#leader #again #item));
    }
    let absorbed = item.attrs.extract_if(.., |a| Role::of(a).is_some());
    let absorbed: Vec<_> = absorbed.map(|a| a.path().clone()).collect();

    let mut serde_traits = Vec::new();
    // Without a use, the import of an absorbed attribute would draw a warning.
    let mut implementations =
        quote!(#(const _: () = { #[allow(unused_imports)] use #absorbed as _; };)*);
    if role == Role::Input {
        implementations.extend(input::implement(&mut item, &arguments)?);
        serde_traits.push("Deserialize");
    }
    if role == Role::Output || siblings.contains(&Role::Output) {
        serde_traits.push("Serialize");
    }
    notes::add(&mut item, &arguments)?;
    derives::add(&mut item, &serde_traits, &arguments);
    Ok(quote!(#[derive(#private::Rules)] #[tool_crate(#root)] #item #implementations))
}

fn parse_type(role: Role, item: TokenStream) -> Result<DeriveInput> {
    let message = format!("`#[{}]` goes on a struct or an enum", role.name());
    match syn::parse2::<DeriveInput>(item) {
        Ok(item) if !matches!(item.data, Data::Union(_)) => Ok(item),
        Ok(item) => Err(Error::new_spanned(item.ident, message)),
        Err(error) => Err(Error::new(error.span(), message)),
    }
}

/// Every field of a struct, or of all an enum's variants, in order.
fn fields(item: &mut DeriveInput) -> Vec<&mut syn::Field> {
    match &mut item.data {
        Data::Struct(data) => data.fields.iter_mut().collect(),
        Data::Enum(data) => data
            .variants
            .iter_mut()
            .flat_map(|v| &mut v.fields)
            .collect(),
        Data::Union(data) => data.fields.named.iter_mut().collect(),
    }
}
