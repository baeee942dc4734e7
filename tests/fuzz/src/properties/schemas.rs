use serde_json::Value;
use suprnova_webmcp_schema::Schema;

use super::lines;

/// On these the jsonschema crate may rightly differ: it has other regular expressions, compares
/// fractions exactly, and follows a `$ref` that loops.
const DIALECT: [&str; 4] = ["pattern", "multipleOf", "$", "\\u"];

/// For a schema on one line and a value on the next, the verdict is that of the jsonschema crate,
/// and converting never spoils a value.
pub fn schemas(input: &[u8]) -> bool {
    let [schema_text, value] = lines(input);
    let (Ok(document), Ok(value)) = (
        serde_json::from_str::<Value>(&schema_text),
        serde_json::from_str::<Value>(&value),
    ) else {
        return false;
    };
    let ours = Schema::new(&document);
    let passes = ours.check(&value).is_ok();
    let mut read = value.clone();
    match ours.read(&mut read) {
        Ok(()) => assert!(ours.check(&read).is_ok(), "{read}"),
        Err(errors) => assert!(!passes && !errors.is_empty()),
    }
    let is_comparable = ours.unenforced_keywords().is_empty()
        && !DIALECT.iter().any(|word| schema_text.contains(word))
        && Schema::new(&Value::Bool(true)).check(&value).is_ok();
    if is_comparable && let Ok(theirs) = jsonschema::draft202012::new(&document) {
        assert_eq!(passes, theirs.is_valid(&value));
    }
    passes
}
