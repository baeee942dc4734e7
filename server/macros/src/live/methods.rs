//! `#[live]`: finds a component's mount, loader and actions, and checks them.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{ImplItem, ImplItemFn, ItemImpl, parse_quote};

use super::action::Action;
use super::parameters::Method;
use super::{emit, take_attributes};
use crate::errors::Errors;

const MAX_ACTIONS: usize = 256;
const MAX_BROWSER_TOOLS: usize = 64;

#[derive(Default)]
pub(super) struct Methods {
    pub(super) mount: Option<Method>,
    pub(super) load: Option<Method>,
    pub(super) actions: Vec<Action>,
}

pub(crate) fn expand(keys: TokenStream, item: TokenStream) -> TokenStream {
    let mut block = match syn::parse2::<ItemImpl>(item.clone()) {
        Ok(block) if keys.is_empty() && block.trait_.is_none() => block,
        _ => {
            let message = "a bare #[live] goes on a component's own `impl`; \
                on its struct, write `#[derive(LiveComponent)]` above `#[live(..)]`";
            return quote! { ::core::compile_error!(#message); #item };
        }
    };
    let (mut methods, mut errors) = (Methods::default(), Errors::default());
    for item in &mut block.items {
        if let ImplItem::Fn(function) = item {
            methods.read(function, &mut errors);
        }
    }
    methods.check(&block, &mut errors);
    // The methods stay beside an error, so that their callers raise no second one.
    let generated = match errors.finish() {
        Ok(()) => emit::implementations(&block.self_ty, &methods),
        Err(error) => error.into_compile_error(),
    };
    quote! { #block #generated }
}

impl Methods {
    pub(super) fn is_headless(&self) -> bool {
        self.actions.iter().any(|action| action.is_on("mcp"))
    }

    fn read(&mut self, function: &mut ImplItemFn, errors: &mut Errors) {
        let [mount, load, action, tools] = ["mount", "load", "action", "tool"]
            .map(|name| take_attributes(&mut function.attrs, name));
        let name = function.sig.ident.clone();
        if tools.len() > action.len() {
            errors.at(
                &name,
                "a Live tool is an action: write one #[tool] and one #[action]",
            );
        }
        match mount.len() + load.len() + action.len() {
            0 => return,
            1 => {}
            _ => {
                return errors.at(
                    &name,
                    "a method is a mount, a loader or an action: keep one mark",
                );
            }
        }
        let receiver = function.sig.receiver();
        let borrows_self = receiver.map(|it| it.to_token_stream().to_string().starts_with('&'));
        if !mount.is_empty() && borrows_self.is_some() {
            errors.at(
                &name,
                "a mount makes the component: remove `self`, and return `Self`",
            );
        } else if mount.is_empty() && borrows_self != Some(true) {
            errors.at(
                &name,
                "this method works on the component: take `&mut self` first",
            );
        }
        function
            .attrs
            .push(parse_quote!(#[allow(clippy::too_many_arguments)]));
        let method = Method::read(&mut function.sig, errors);
        if mount.is_empty() {
            method.refuse_resolvers(errors);
        }
        if let Some(mark) = action.first() {
            return self
                .actions
                .push(Action::read(method, mark, tools.first(), errors));
        }
        let slot = if mount.is_empty() {
            &mut self.load
        } else {
            &mut self.mount
        };
        if slot.replace(method).is_some() {
            errors.at(
                &name,
                "a component has at most one #[mount] and one #[load]: merge the two",
            );
        }
    }

    fn check(&self, block: &ItemImpl, errors: &mut Errors) {
        let component = &block.self_ty;
        let in_page = self.actions.iter().filter(|action| action.is_on("page"));
        for (count, limit, what) in [
            (self.actions.len(), MAX_ACTIONS, "actions"),
            (in_page.count(), MAX_BROWSER_TOOLS, "browser tools"),
        ] {
            if count > limit {
                let message = format!(
                    "a component has at most {limit} {what}, and this one has {count}: split it"
                );
                errors.at(component, message);
            }
        }
        for argument in self.load.iter().flat_map(Method::arguments) {
            errors.at(
                &argument.name,
                "nobody sends arguments to #[load]: mark an axum extractor #[extract]",
            );
        }
        match &self.mount {
            _ if !self.is_headless() => {}
            Some(mount) => mount.require_readable(errors),
            None => errors.at(
                component,
                "a headless tool starts its own component: add `#[mount] pub fn mount() -> Self`",
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use quote::{format_ident, quote};

    /// Expands a component with this many actions, each under `callers` and `more` keys.
    fn expansion(actions: usize, tool: Option<&str>) -> String {
        let methods = (0..actions).map(|index| {
            let (method, name) = (format_ident!("a{index}"), format!("t{index}"));
            let keys = tool.map(|keys| keys.parse::<proc_macro2::TokenStream>().unwrap());
            let tool = keys.map(|keys| quote!(#[tool(name = #name, description = "D.", #keys)]));
            quote!(#tool #[action] fn #method(&mut self) {})
        });
        let block = quote!(impl Big { #[mount] fn mount() -> Self { Self } #(#methods)* });
        super::expand(quote!(), block).to_string()
    }

    #[test]
    fn a_component_has_at_most_64_browser_tools_and_256_actions() {
        let (in_page, headless_only) = (
            Some("callers = [user]"),
            Some("callers = [agent], headless"),
        );
        for (actions, tool) in [(64, in_page), (256, headless_only), (256, None)] {
            assert!(!expansion(actions, tool).contains("compile_error"));
        }
        assert!(expansion(65, in_page).contains("at most 64 browser tools, and this one has 65"));
        assert!(expansion(257, None).contains("at most 256 actions, and this one has 257"));
    }
}
