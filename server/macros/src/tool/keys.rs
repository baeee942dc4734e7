//! Reads the keys of `#[tool(..)]`.

use proc_macro2::TokenStream;
use syn::meta::ParseNestedMeta;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Expr, Ident, LitBool, LitStr, Token, Type, bracketed};

pub(crate) const ANNOTATIONS: [&str; 6] = [
    "read_only",
    "destructive",
    "idempotent",
    "open_world",
    "untrusted_content",
    "debugging",
];

/// Each key, and a correct use of it for error messages.
const EXAMPLES: [(&str, &str); 13] = [
    ("name", r#"name = "create_post""#),
    ("description", r#"description = "Create a draft post.""#),
    ("callers", "callers = [user, agent]"),
    ("scopes", "scopes = [scope::POSTS_WRITE]"),
    ("input", "input = CreatePost"),
    ("output", "output = PostView"),
    ("title", r#"title = "Create a post""#),
    ("annotations", "annotations(read_only, open_world = false)"),
    ("route", r#"route = "posts.store""#),
    ("budget", "budget = ignore"),
    ("timeout", "timeout = 90"),
    ("confirm", r#"confirm = "Delete this post?""#),
    ("surfaces", "surfaces = [mcp, page]"),
];

#[derive(Default)]
pub(crate) struct Keys {
    pub(crate) name: Option<LitStr>,
    pub(crate) description: Option<LitStr>,
    pub(crate) title: Option<LitStr>,
    pub(crate) callers: Option<Vec<Ident>>,
    pub(crate) scopes: Vec<Expr>,
    pub(crate) input: Option<Type>,
    pub(crate) output: Option<Type>,
    pub(crate) annotations: Vec<(Ident, bool)>,
    pub(crate) route: Option<LitStr>,
    pub(crate) budget: Option<Ident>,
    pub(crate) timeout: Option<Expr>,
    pub(crate) confirm: Option<LitStr>,
    pub(crate) surfaces: Option<Vec<Ident>>,
    seen: Vec<&'static str>,
}

impl Keys {
    pub(crate) fn parse(tokens: TokenStream) -> syn::Result<Self> {
        let mut keys = Self::default();
        syn::meta::parser(|meta| keys.read(&meta)).parse2(tokens)?;
        Ok(keys)
    }

    pub(crate) fn read(&mut self, meta: &ParseNestedMeta<'_>) -> syn::Result<()> {
        let Some((key, example)) = EXAMPLES
            .into_iter()
            .find(|(key, _)| meta.path.is_ident(key))
        else {
            let known = EXAMPLES.map(|(key, _)| key).join(", ");
            return Err(syn::Error::new_spanned(
                &meta.path,
                format!("#[tool] has no such key: write one of {known}"),
            ));
        };
        if self.seen.contains(&key) {
            return Err(syn::Error::new_spanned(
                &meta.path,
                format!("`{key}` is given twice: remove one"),
            ));
        }
        self.seen.push(key);
        self.read_value(key, meta)
            .map_err(|error| syn::Error::new(error.span(), format!("{error}: write `{example}`")))
    }

    fn read_value(&mut self, key: &str, meta: &ParseNestedMeta<'_>) -> syn::Result<()> {
        if key == "annotations" {
            return meta.parse_nested_meta(|hint| {
                let name = hint.path.require_ident()?.clone();
                let value = !hint.input.peek(Token![=]) || hint.value()?.parse::<LitBool>()?.value;
                self.annotations.push((name, value));
                Ok(())
            });
        }
        let value = meta.value()?;
        match key {
            "name" => self.name = Some(value.parse()?),
            "description" => self.description = Some(value.parse()?),
            "title" => self.title = Some(value.parse()?),
            "callers" => self.callers = Some(list(value)?),
            "scopes" => self.scopes = list(value)?,
            "input" => self.input = Some(value.parse()?),
            "output" => self.output = Some(value.parse()?),
            "route" => self.route = Some(value.parse()?),
            "budget" => self.budget = Some(value.parse()?),
            "timeout" => self.timeout = Some(value.parse()?),
            "confirm" => self.confirm = Some(value.parse()?),
            _ => self.surfaces = Some(list(value)?),
        }
        Ok(())
    }

    pub(crate) fn has_caller(&self, caller: &str) -> bool {
        self.callers.iter().flatten().any(|listed| listed == caller)
    }

    pub(crate) fn has_surface(&self, surface: &str) -> bool {
        self.surfaces
            .as_ref()
            .is_none_or(|all| all.iter().any(|listed| listed == surface))
    }
}

fn list<T: Parse>(input: ParseStream<'_>) -> syn::Result<Vec<T>> {
    let items;
    bracketed!(items in input);
    Ok(Punctuated::<T, Token![,]>::parse_terminated(&items)?
        .into_iter()
        .collect())
}
