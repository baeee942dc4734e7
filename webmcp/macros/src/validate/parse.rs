//! Reading the rules of a field or a type.

use quote::ToTokens;
use syn::{Attribute, Error, Expr, Field, LitBool, Result, Token};

use super::options::Options;
use super::{FieldRules, Kind, Rule, TypeRule};

pub(super) const NO_CONTEXT: &str =
    "a tool's input is validated with no context; make this check in the handler instead";

const RULES: &str = "length, range, regex, contains, does_not_contain, non_control_character, \
                     required, email, url, ip, credit_card, must_match, custom, nested and skip";

fn is_validate(attribute: &&Attribute) -> bool {
    attribute.path().is_ident("validate") || attribute.path().is_ident("tool_validate")
}

pub(crate) fn has_rules(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| is_validate(&attribute))
}

pub(crate) fn field_rules(field: &Field) -> Result<FieldRules> {
    let mut found = FieldRules::default();
    for attribute in field.attrs.iter().filter(is_validate) {
        attribute.parse_nested_meta(|meta| {
            let name = meta.path.require_ident()?.to_string();
            if name == "nested" || name == "skip" {
                let on = !meta.input.peek(Token![=]) || meta.value()?.parse::<LitBool>()?.value;
                *(if name == "skip" {
                    &mut found.skip
                } else {
                    &mut found.nested
                }) = on;
                return Ok(());
            }
            let mut options = Options::parse(&meta)?;
            let (kind, span) = (kind(&name, &mut options)?, options.span);
            let message = options.finish()?;
            found.rules.push(Rule {
                kind,
                message,
                span,
            });
            Ok(())
        })?;
    }
    if found.skip {
        found.rules.clear();
    }
    Ok(found)
}

fn kind(name: &str, options: &mut Options) -> Result<Kind> {
    Ok(match name {
        "length" => {
            let (min, max) = (options.expression("min")?, options.expression("max")?);
            match (options.expression("equal")?, min.is_some() || max.is_some()) {
                (None, true) => Kind::Length { min, max },
                (Some(equal), false) => Kind::Length {
                    min: Some(equal.clone()),
                    max: Some(equal),
                },
                _ => return Err(options.needs("`min`, `max` or both, or else `equal`")),
            }
        }
        "range" => {
            let keys = ["min", "max", "exclusive_min", "exclusive_max"];
            let [min, max, above, below] = keys.map(|key| options.expression(key));
            let bounds = [min?, max?, above?, below?];
            if bounds.iter().all(Option::is_none) {
                return Err(options.needs("`min`, `max`, `exclusive_min` or `exclusive_max`"));
            }
            Kind::Range(bounds)
        }
        "regex" => Kind::Regex(expression(options, "path")?),
        "contains" => Kind::Contains(pattern(options)?),
        "does_not_contain" => Kind::DoesNotContain(pattern(options)?),
        "non_control_character" => Kind::NonControlCharacter,
        "required" => Kind::Required,
        "email" => Kind::Email,
        "url" => Kind::Url,
        "ip" => match (
            options.flag("v4")? == Some(true),
            options.flag("v6")? == Some(true),
        ) {
            (true, false) => Kind::Ipv4,
            (false, true) => Kind::Ipv6,
            _ => Kind::Ip,
        },
        "credit_card" => Kind::CreditCard,
        "must_match" => Kind::MustMatch(syn::parse2(
            expression(options, "other")?.into_token_stream(),
        )?),
        "custom" => Kind::Custom(expression(options, "function")?),
        _ => {
            let fault = format!("there is no rule `{name}`; the rules are {RULES}");
            return Err(Error::new(options.span, fault));
        }
    })
}

pub(crate) fn type_rules(attributes: &[Attribute]) -> Result<Vec<TypeRule>> {
    let mut rules = Vec::new();
    for attribute in attributes.iter().filter(is_validate) {
        attribute.parse_nested_meta(|meta| {
            match meta.path.require_ident()?.to_string().as_str() {
                "schema" => {
                    let mut options = Options::parse(&meta)?;
                    rules.push(TypeRule {
                        function: expression(&mut options, "function")?,
                        skip_on_field_errors: options.flag("skip_on_field_errors")? != Some(false),
                        message: options.finish()?,
                    });
                }
                "context" | "mutable" => return Err(meta.error(NO_CONTEXT)),
                // These only steer validator's own derive.
                "nest_all_fields" | "crate" if meta.input.peek(Token![=]) => {
                    meta.value()?.parse::<Expr>()?;
                }
                "nest_all_fields" => {}
                _ => {
                    return Err(meta.error("a type takes only `#[validate(schema(function = …))]`"));
                }
            }
            Ok(())
        })?;
    }
    Ok(rules)
}

fn expression(options: &mut Options, key: &str) -> Result<Box<Expr>> {
    let expression = options.expression(key)?;
    expression.ok_or_else(|| options.needs(&format!("`{key} = …`")))
}

fn pattern(options: &mut Options) -> Result<String> {
    let text = options.text("pattern")?;
    text.ok_or_else(|| options.needs("`pattern = \"…\"`"))
}
