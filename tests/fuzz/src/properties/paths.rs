use serde_json::json;

use super::lines;
use crate::app::call;

/// Whatever three lines fill a path and its query, the tool's own handler gets just those texts,
/// or the call is an error and no handler runs.
pub fn paths(input: &[u8]) -> bool {
    let [id, rest, q] = lines(input);
    let exchange = call(
        "open",
        json!({ "arguments": { "id": id, "rest": rest, "q": q } }),
    );
    let is_error = exchange.json()["result"]["isError"] == true;
    let expected = (!is_error).then(|| json!([id, rest, q]));
    assert_eq!(exchange.runs, Vec::from_iter(expected));
    !is_error
}
