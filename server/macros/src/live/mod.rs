//! The macros of Live components: `derive(LiveComponent)`, `#[live]` and `island!`.

mod action;
mod component;
mod emit;
mod island;
mod methods;
mod parameters;
mod types;

pub(crate) use component::expand as derive;
pub(crate) use island::expand as island;
pub(crate) use methods::expand;

use syn::Attribute;

/// Removes the attributes with this name, with or without a path before it.
fn take_attributes(attributes: &mut Vec<Attribute>, name: &str) -> Vec<Attribute> {
    let is_named = |attribute: &mut Attribute| {
        let last = attribute.path().segments.last();
        last.is_some_and(|segment| segment.ident == name)
    };
    attributes.extract_if(.., is_named).collect()
}
