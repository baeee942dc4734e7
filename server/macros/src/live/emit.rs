//! The traits that `#[live]` implements.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{Ident, Type};

use super::action::Action;
use super::methods::Methods;
use super::parameters::Method;
use crate::tool::{definition, rules};

pub(super) fn implementations(component: &Type, methods: &Methods) -> TokenStream {
    let Methods { load, actions, .. } = methods;
    // Only a headless tool mounts from sent properties. A page calls the method itself.
    let mount = methods.mount.as_ref().filter(|_| methods.is_headless());
    let inputs: Vec<_> = actions
        .iter()
        .map(|action| named(action, "Input"))
        .collect();
    let (items, entries): (Vec<_>, Vec<_>) = actions.iter().map(|it| entry(component, it)).unzip();
    let in_page = actions.iter().filter(|action| action.is_on("page"));
    let browser_tools = in_page.filter_map(|action| action.tool.as_ref()?.name.as_ref());

    let all = actions
        .iter()
        .map(|action| &action.method)
        .chain(load)
        .chain(mount);
    let extractors = all.flat_map(Method::extractors);
    let calls = actions
        .iter()
        .map(|action| action.method.call(quote!(self.)));
    let load = load.iter().map(|load| load.call(quote!(self.)));
    let (properties, mounting) = match mount {
        Some(mount) => (properties(mount), mounting(mount)),
        None => (
            quote!(
                type __Properties = __live::NoProperties;
            ),
            TokenStream::new(),
        ),
    };
    let notices = actions.iter().map(notices);

    quote! {
        #[allow(non_camel_case_types, non_upper_case_globals, unused_variables, missing_docs, clippy::all)]
        const _: () = {
            use ::suprnova_agents::__private as __support;
            use __support::live as __live;

            #(#items)*
            #properties

            pub enum __Call { #(#inputs(#inputs)),* }

            impl __live::Actions for #component {
                type Call = __Call;
                type Properties = __Properties;

                const ACTIONS: &'static [__live::Action<__Call>] = &[#(#entries),*];
                const BROWSER_TOOLS: &'static [&'static str] = &[#(#browser_tools),*];
            }

            impl<__S: ::core::marker::Send + ::core::marker::Sync> __live::Runs<__S> for #component
            where
                #(#extractors: __live::FromRequestParts<__S>,)*
            {
                async fn __run(
                    &mut self,
                    call: __Call,
                    __context: &mut __live::Context<__S>,
                ) -> __live::Result<__live::Outcome> {
                    match call {
                        #(__Call::#inputs(__input) => __live::IntoOutcome::into_outcome(#calls),)*
                    }
                }

                async fn __load(&mut self, __context: &mut __live::Context<__S>) -> __live::Result<()> {
                    #(__live::Returned::<()>::into_result(#load)?;)*
                    ::core::result::Result::Ok(())
                }

                #mounting
            }

            __support::inventory::submit! { __live::Declared::of::<#component>() }
        };

        #(#notices)*
    }
}

fn named(action: &Action, kind: &str) -> Ident {
    format_ident!("__{kind}_{}", action.method.name.unraw())
}

/// The items that an action needs, and its entry in the component's table.
fn entry(component: &Type, action: &Action) -> (TokenStream, TokenStream) {
    let (input, marker, definition) = (
        named(action, "Input"),
        named(action, "Tool"),
        named(action, "TOOL"),
    );
    let mut items = action.method.input(&input, TokenStream::new());
    let schema = quote!(<#input as __support::schema::ToolInput>::input_schema);
    let mut tool = quote!(::core::option::Option::None);
    if let Some(keys) = &action.tool {
        let published = match action.is_on("mcp") {
            false => quote!(#schema()),
            true => quote!({
                static SCHEMA: __live::HeadlessSchema = __live::HeadlessSchema::new();
                SCHEMA.get::<__Properties, #input>()
            }),
        };
        let method = &action.method.name;
        let value = definition::emit(
            keys,
            &definition::Source {
                handler: quote!(#marker),
                path: quote!(#component::#method),
                input: quote!(::core::option::Option::Some(#published)),
                input_problems: quote!(::std::vec::Vec::new()),
                knows_argument: quote!(true),
                reads_query: None,
                asks: false,
                is_live: true,
            },
        );
        items.extend(quote! {
            struct #marker;
            static #definition: __support::ToolDefinition = #value;
            __support::inventory::submit! { __support::MarkedHandler(&#definition) }
        });
        tool = quote!(::core::option::Option::Some(&#definition));
    }
    let (name, authorizes) = (action.method.name.unraw().to_string(), action.authorizes);
    let entry = quote! {
        __live::Action {
            name: #name,
            authorizes: #authorizes,
            tool: #tool,
            schema: #schema,
            read: |arguments| __support::schema::read_input(arguments).map(__Call::#input),
        }
    };
    (items, entry)
}

fn properties(mount: &Method) -> TokenStream {
    // An agent that sends a resolved property learns that it cannot.
    let attributes = quote! {
        #[derive(__support::schema::__private::serde::Serialize)]
        #[serde(deny_unknown_fields)]
    };
    let input = mount.input(&format_ident!("__Properties"), attributes);
    let warnings = mount.undescribed(|_| r#"write `#[doc = "What it is."]` before it"#.into());
    quote!(#input #warnings)
}

fn mounting(mount: &Method) -> TokenStream {
    let call = mount.call(quote!(Self::));
    quote! {
        async fn __mount(
            __input: __Properties,
            __context: &mut __live::Context<__S>,
        ) -> __live::Result<Self> {
            __live::Returned::<Self>::into_result(#call)
        }
    }
}

fn notices(action: &Action) -> TokenStream {
    let Some(keys) = &action.tool else {
        return TokenStream::new();
    };
    let fix = |name: &Ident| format!(r#"add `arguments({name} = "What it is.")` to #[tool]"#);
    [rules::notices(keys), action.method.undescribed(fix)]
        .into_iter()
        .collect()
}
