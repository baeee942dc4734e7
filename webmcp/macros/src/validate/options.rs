//! The `key = value` pairs inside one rule, such as `length(min = 1, message = "…")`.

use proc_macro2::Span;
use syn::meta::ParseNestedMeta;
use syn::spanned::Spanned;
use syn::{Error, Expr, ExprLit, Ident, Lit, Result, Token, parse_quote, token};

pub(super) struct Options {
    pub(super) span: Span,
    rule: String,
    pairs: Vec<(Ident, Expr)>,
}

impl Options {
    pub(super) fn parse(rule: &ParseNestedMeta<'_>) -> Result<Self> {
        let mut pairs = Vec::new();
        if rule.input.peek(token::Paren) {
            rule.parse_nested_meta(|option| {
                let value = if option.input.peek(Token![=]) {
                    option.value()?.parse()?
                } else {
                    parse_quote!(true)
                };
                pairs.push((option.path.require_ident()?.clone(), value));
                Ok(())
            })?;
        }
        Ok(Self {
            span: rule.path.span(),
            rule: rule.path.require_ident()?.to_string(),
            pairs,
        })
    }

    fn take(&mut self, key: &str) -> Option<Expr> {
        let at = self.pairs.iter().position(|(name, _)| name == key)?;
        Some(self.pairs.remove(at).1)
    }

    /// An expression, which validator also accepts in quotes.
    pub(super) fn expression(&mut self, key: &str) -> Result<Option<Box<Expr>>> {
        match self.take(key) {
            Some(Expr::Lit(ExprLit {
                lit: Lit::Str(text),
                ..
            })) => text.parse().map(Some),
            other => Ok(other.map(Box::new)),
        }
    }

    pub(super) fn text(&mut self, key: &str) -> Result<Option<String>> {
        match self.take(key) {
            Some(Expr::Lit(ExprLit {
                lit: Lit::Str(text),
                ..
            })) => Ok(Some(text.value())),
            Some(other) => Err(Error::new_spanned(
                other,
                format!("`{key}` takes a string literal"),
            )),
            None => Ok(None),
        }
    }

    pub(super) fn flag(&mut self, key: &str) -> Result<Option<bool>> {
        match self.take(key) {
            Some(Expr::Lit(ExprLit {
                lit: Lit::Bool(flag),
                ..
            })) => Ok(Some(flag.value)),
            Some(other) => Err(Error::new_spanned(
                other,
                format!("`{key}` is `true` or `false`"),
            )),
            None => Ok(None),
        }
    }

    pub(super) fn needs(&self, what: &str) -> Error {
        Error::new(self.span, format!("`{}` needs {what}", self.rule))
    }

    /// The rule's own message, once every other option has been taken.
    pub(super) fn finish(mut self) -> Result<Option<String>> {
        let message = self.text("message")?;
        // A code is for programs, and agents read only the message.
        self.take("code");
        if self.flag("use_context")? == Some(true) {
            return Err(Error::new(self.span, super::parse::NO_CONTEXT));
        }
        match self.pairs.first() {
            Some((key, _)) => {
                let fault = format!("`{}` has no option `{key}`", self.rule);
                Err(Error::new(key.span(), fault))
            }
            None => Ok(message),
        }
    }
}
