//! Schemas of Zod, Valibot and the like, through <https://standardschema.dev>.

use suprnova_webmcp_schema::FieldErrors;

use crate::js::Js;
use crate::reply;

thread_local! {
    /// Each converter's JSON Schemas, by side. A component offers its tool again on every render.
    static CONVERTED: Js = Js::new("WeakMap", ());
}

fn convert(converter: &Js, side: &str) -> Result<Js, Js> {
    let converted = CONVERTED.with(Js::clone);
    let sides = converted.call("get", (converter,)).or(Js::record());
    if !sides.is(side) {
        let target = Js::record().with("target", "draft-2020-12");
        sides.set(side, converter.try_call(side, (target,))?);
        converted.call("set", (converter, &sides));
    }
    Ok(sides.get(side))
}

/// If `source[key]` is a Standard Schema, puts the JSON Schema of its `side` in its place, and
/// returns its standard interface.
#[inline(never)]
pub(super) fn describe(source: &Js, key: &str, side: &str) -> Js {
    let standard = source.get(key).get("~standard");
    let converter = standard.get("jsonSchema");
    if converter.is_truthy() {
        match convert(&converter, side) {
            Ok(schema) => source.set(key, schema),
            Err(thrown) => source.set("flaw", thrown.message()),
        }
    } else if standard.is_truthy() {
        source.set(
            "flaw",
            "Its schema gives no JSON Schema. Use Zod 4.2, or Valibot's toStandardJsonSchema.",
        );
    }
    standard
}

/// The value that `validate` made, or its issues by JSON path.
pub(super) fn value(verdict: Js) -> Result<Js, Js> {
    if !verdict.is("issues") {
        return Ok(verdict.get("value"));
    }
    let mut errors = FieldErrors::new();
    for issue in verdict.get("issues").into_items() {
        let first = errors.len();
        errors.push("", issue.get("message").into_text().as_str());
        for step in issue
            .get("path")
            .call("slice", ())
            .call("reverse", ())
            .into_items()
        {
            let key = if step.is_object() {
                step.get("key")
            } else {
                step
            };
            match key.as_f64() {
                Some(index) => errors.under_index(first, index as usize),
                None => errors.under_key(first, &key.into_text()),
            }
        }
    }
    Err(reply::invalid(errors))
}
