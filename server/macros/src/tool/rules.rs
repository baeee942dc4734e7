//! The rules on a tool's keys.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Expr, ExprLit, Ident, Lit};

use super::keys::{ANNOTATIONS, Keys};
use crate::errors::{Errors, warning};

const MAX_NAME: usize = 64;
const NAME_BUDGET: usize = 30;
const DESCRIPTION_BUDGET: usize = 500;

pub(crate) fn check(keys: &Keys, errors: &mut Errors) {
    check_texts(keys, errors);
    check_callers(keys, errors);
    check_words(
        keys.surfaces.iter().flatten(),
        "a surface",
        &["mcp", "page"],
        errors,
    );
    if keys.surfaces.as_ref().is_some_and(Vec::is_empty) {
        errors.at_attribute(
            "a tool needs a surface: write `surfaces = [mcp]` or `[page]`, or leave the key out",
        );
    }
    check_words(
        keys.annotations.iter().map(|(name, _)| name),
        "an annotation",
        &ANNOTATIONS,
        errors,
    );
    check_words(&keys.budget, "a `budget` setting", &["ignore"], errors);
    if let Some(Expr::Lit(ExprLit { lit, .. })) = &keys.timeout
        && !matches!(lit, Lit::Int(seconds) if seconds.suffix().is_empty() && seconds.base10_digits() != "0")
    {
        errors.at(
            lit,
            "write the timeout in whole seconds, as `timeout = 90`, or as a `Duration`",
        );
    }
}

fn check_texts(keys: &Keys, errors: &mut Errors) {
    let allowed = |c: char| c.is_ascii_alphanumeric() || c == '_';
    match &keys.name {
        None => errors.at_attribute(r#"a tool needs a name: add `name = "create_post"`"#),
        Some(name) if (1..=MAX_NAME).contains(&name.value().len()) && name.value().chars().all(allowed) => {}
        Some(name) => errors.at(
            name,
            format!(r#"a tool's name is 1 to {MAX_NAME} ASCII letters, digits and `_`: write one such as "create_post""#),
        ),
    }
    if keys.description.is_none() {
        errors.at_attribute(r#"agents choose a tool by its description: add `description = "Create a draft post."`"#);
    }
    let texts = [
        (
            &keys.description,
            "agents choose a tool by its description: write what this one does",
        ),
        (
            &keys.title,
            "a title cannot be blank: write one, or leave the key out",
        ),
        (
            &keys.confirm,
            "`confirm` is the question that the user answers: write one",
        ),
    ];
    for (text, message) in texts {
        if let Some(text) = text.as_ref().filter(|text| text.value().trim().is_empty()) {
            errors.at(text, message);
        }
    }
}

fn check_callers(keys: &Keys, errors: &mut Errors) {
    if keys.callers.as_ref().is_none_or(Vec::is_empty) {
        errors.at_attribute(
            "say who may call this tool: add `callers = [user]`, with any of public, user, agent",
        );
    }
    check_words(
        keys.callers.iter().flatten(),
        "a caller",
        &["public", "user", "agent"],
        errors,
    );
    for scope in &keys.scopes {
        if keys.has_caller("public") {
            errors.at(
                scope,
                "a guest calls a public tool with no token, so it has no scopes: remove `scopes`, or write `callers = [user]`",
            );
        } else if matches!(scope, Expr::Lit(_)) {
            errors.at(scope, "name a scope by the constant that `tool_scopes!` declares, such as `scope::POSTS_WRITE`");
        }
    }
}

fn check_words<'a>(
    words: impl IntoIterator<Item = &'a Ident>,
    what: &str,
    known: &[&str],
    errors: &mut Errors,
) {
    let mut seen = Vec::new();
    for word in words {
        if !known.iter().any(|known| word == known) {
            errors.at(
                word,
                format!("`{word}` is not {what}: write one of {}", known.join(", ")),
            );
        } else if seen.contains(&word) {
            errors.at(word, format!("`{word}` is given twice: remove one"));
        }
        seen.push(word);
    }
}

/// What the compiler itself reports: the budget warnings, and two tools with one name.
pub(crate) fn notices(keys: &Keys) -> TokenStream {
    let budgets = [
        ("name", &keys.name, NAME_BUDGET),
        ("description", &keys.description, DESCRIPTION_BUDGET),
    ];
    let warnings = budgets.into_iter().filter_map(|(key, text, budget)| {
        let text = text.as_ref().filter(|_| keys.budget.is_none())?;
        let length = text.value().chars().count();
        let note = format!(
            "this tool's {key} has {length} characters, and agents read at most {budget} well: \
             shorten it, or add `budget = ignore`"
        );
        (length > budget).then(|| warning(text.span(), &note))
    });
    // Exported macros share one namespace across all of a crate's modules.
    let claim = keys.name.iter().map(|name| {
        format_ident!(
            "rename_one_of_the_two_tools_named_{}",
            name.value(),
            span = name.span()
        )
    });
    quote! {
        #(#warnings)*
        #(
            #[doc(hidden)]
            #[macro_export]
            #[allow(non_local_definitions)]
            macro_rules! #claim { () => {}; }
        )*
    }
}
