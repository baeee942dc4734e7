//! The attributes of `suprnova-agents`. Use them through that crate, which documents them.

mod errors;
mod live;
mod scopes;
mod tool;
mod types;

use proc_macro::TokenStream;

/// Marks a routed handler as a tool.
#[proc_macro_attribute]
pub fn tool(keys: TokenStream, item: TokenStream) -> TokenStream {
    tool::expand(keys.into(), item.into()).into()
}

/// Makes a struct a tool's input: it gets a JSON Schema, and is an extractor that enforces it.
#[proc_macro_attribute]
pub fn tool_input(keys: TokenStream, item: TokenStream) -> TokenStream {
    types::input(keys.into(), item.into()).into()
}

/// Makes a type a tool's output: it gets `Serialize` and a JSON Schema.
#[proc_macro_attribute]
pub fn tool_output(keys: TokenStream, item: TokenStream) -> TokenStream {
    types::forward("tool_output", keys.into(), item.into()).into()
}

/// Gives a JSON Schema to a type nested in an input or an output, and leaves its serde derives to you.
#[proc_macro_attribute]
pub fn tool_schema(keys: TokenStream, item: TokenStream) -> TokenStream {
    types::forward("tool_schema", keys.into(), item.into()).into()
}

/// Declares the app's scopes, as a module of constants.
#[proc_macro]
pub fn tool_scopes(input: TokenStream) -> TokenStream {
    scopes::expand(input.into())
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}

/// Makes a struct a Live component: `#[live(name = "app.counter", view = "live/counter.html")]`.
///
/// Its fields may be marked `#[agent_visible]`, `#[locked]` and `#[transient]`.
#[proc_macro_derive(LiveComponent, attributes(live, agent_visible, locked, transient))]
pub fn live_component(item: TokenStream) -> TokenStream {
    live::derive(item.into())
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}

/// Marks the `impl` that holds a component's `#[mount]`, `#[load]` and `#[action]` methods.
#[proc_macro_attribute]
pub fn live(keys: TokenStream, item: TokenStream) -> TokenStream {
    live::expand(keys.into(), item.into()).into()
}

/// Renders a component under a key: `island!(live, "main", Counter::mount(0)).await?`.
///
/// The component may also be written `value as Counter`. The build checks the key.
#[proc_macro]
pub fn island(input: TokenStream) -> TokenStream {
    live::island(input.into())
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}
