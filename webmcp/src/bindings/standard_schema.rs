//! Schemas of Zod, Valibot and the like, through <https://standardschema.dev>.

use suprnova_webmcp_schema::FieldErrors;

use crate::js::{Js, concat};
use crate::reply;

pub(super) const STANDARD: &str = "~standard";

/// Replaces a Standard Schema for the tool's `side`, "input" or "output", with its JSON Schema.
#[inline(never)]
pub(super) fn describe(source: &Js, side: &str) -> Result<(), String> {
    let key = concat(&[side, "Schema"]);
    let standard = source.get(&key).get(STANDARD);
    if standard.is_missing() {
        return Ok(());
    }
    let converter = standard.get("jsonSchema");
    if converter.is_missing() {
        return Err("Its schema gives no JSON Schema. Use Zod 4.2 or later, or Valibot's toStandardJsonSchema.".into());
    }
    let target = Js::record(&[("target", &"draft-2020-12".into())]);
    source.set(
        &key,
        &converter
            .try_call(side, &[&target])
            .map_err(|thrown| thrown.message())?,
    );
    Ok(())
}

/// The value that `validate` made, or its issues by JSON path.
pub(super) fn value(verdict: &Js) -> Result<Js, String> {
    let issues = verdict.get("issues");
    if issues.is_missing() {
        return Ok(verdict.get("value"));
    }
    let mut errors = FieldErrors::new();
    for issue in &issues.to_vec() {
        let first = errors.len();
        errors.push("$", issue.text("message").as_str());
        for step in issue.get("path").to_vec().iter().rev() {
            let key = if step.is_object() {
                step.get("key")
            } else {
                step.clone()
            };
            match key.as_f64() {
                Some(index) => errors.under_index(first, index as usize),
                None => errors.under_key(first, &key.into_text()),
            }
        }
    }
    Err(reply::invalid(errors))
}
