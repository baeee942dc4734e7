//! One `#[action]`, and the `#[tool]` on it.

use syn::meta::ParseNestedMeta;
use syn::{Attribute, Ident, LitStr, Meta, parse_quote};

use super::parameters::Method;
use crate::errors::Errors;
use crate::tool::{Keys, rules};

/// The keys of a handler's `#[tool]` that mean nothing on an action, and why.
const NOT_FOR_ACTIONS: [(&str, &str); 5] = [
    (
        "input",
        "a Live tool's input is its action's parameters: remove `input`",
    ),
    (
        "output",
        "a Live tool answers with its #[agent_visible] fields: remove `output`",
    ),
    ("route", "`Router::live` routes a Live tool: remove `route`"),
    (
        "surfaces",
        "a Live tool is offered by its island: remove `surfaces`, and write `headless` to offer it over MCP too",
    ),
    (
        "guard",
        "an app has one `Host`, which signs in every caller: remove `guard`",
    ),
];

pub(super) struct Action {
    pub(super) method: Method,
    pub(super) authorizes: bool,
    pub(super) tool: Option<Keys>,
}

impl Action {
    pub(super) fn read(
        method: Method,
        mark: &Attribute,
        tool: Option<&Attribute>,
        errors: &mut Errors,
    ) -> Self {
        if method.name == "mount" {
            errors.at(
                &method.name,
                "`mount` names the mount policy's ability: give this action another name",
            );
        }
        let mut action = Self {
            method,
            authorizes: errors.check(authorizes(mark)).unwrap_or_default(),
            tool: None,
        };
        if let Some((mut keys, headless)) =
            tool.and_then(|tool| errors.check(action.read_tool(tool)))
        {
            rules::check(&keys, errors);
            keys.surfaces = Some(surfaces(&keys, headless));
            action.method.require_readable(errors);
            action.tool = Some(keys);
        }
        action
    }

    pub(super) fn is_on(&self, surface: &str) -> bool {
        self.tool
            .as_ref()
            .is_some_and(|keys| keys.has_surface(surface))
    }

    /// The keys, and whether the tool is headless.
    fn read_tool(&mut self, attribute: &Attribute) -> syn::Result<(Keys, bool)> {
        let (mut keys, mut headless) = (Keys::default(), false);
        attribute.parse_nested_meta(|meta| {
            let mut refused = NOT_FOR_ACTIONS.iter();
            if let Some((_, why)) = refused.find(|(key, _)| meta.path.is_ident(key)) {
                Err(syn::Error::new_spanned(&meta.path, why))
            } else if meta.path.is_ident("headless") {
                headless = true;
                Ok(())
            } else if meta.path.is_ident("arguments") {
                meta.parse_nested_meta(|argument| self.describe(&argument))
            } else {
                keys.read(&meta)
            }
        })?;
        Ok((keys, headless))
    }

    fn describe(&mut self, meta: &ParseNestedMeta<'_>) -> syn::Result<()> {
        let name = meta.path.require_ident()?;
        let text: LitStr = meta.value()?.parse()?;
        let action = self.method.name.clone();
        let message = match self.method.argument_mut(name) {
            None => format!(
                "`{action}` takes no argument `{name}`: correct the name, or remove this description"
            ),
            Some(_) if text.value().trim().is_empty() => format!("say what `{name}` is for"),
            Some(argument) => {
                argument.attributes.push(parse_quote!(#[doc = #text]));
                return Ok(());
            }
        };
        Err(syn::Error::new_spanned(name, message))
    }
}

/// A browser is never an agent account, so a tool for those alone is not in the page.
fn surfaces(keys: &Keys, headless: bool) -> Vec<Ident> {
    let in_page = keys.has_caller("public") || keys.has_caller("user");
    let surfaces = [
        headless.then(|| parse_quote!(mcp)),
        in_page.then(|| parse_quote!(page)),
    ];
    surfaces.into_iter().flatten().collect()
}

fn authorizes(mark: &Attribute) -> syn::Result<bool> {
    if matches!(mark.meta, Meta::Path(_)) {
        return Ok(false);
    }
    let wrong = || {
        let message = r#"write `#[action]`, or `#[action(authorize = "current")]` to ask the Gate"#;
        syn::Error::new_spanned(mark, message)
    };
    let setting: syn::MetaNameValue = mark.parse_args().map_err(|_| wrong())?;
    match &setting.value {
        syn::Expr::Lit(syn::ExprLit {
            lit: syn::Lit::Str(text),
            ..
        }) if setting.path.is_ident("authorize") && text.value() == "current" => Ok(true),
        _ => Err(wrong()),
    }
}
