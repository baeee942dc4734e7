use serde_json::json;

use super::lines;
use crate::app::call;

/// The input is a `requestState`, in which `[a..b]` stands for those characters of a real one. The
/// tool that asked for a yes runs for the real one, and for no other.
pub fn envelopes(input: &[u8]) -> bool {
    let asked = call("erase", json!({})).json();
    let real = asked["result"]["requestState"].as_str().expect("a state");
    let [template] = lines(input);
    let state = fill(&template, real);
    let yes = json!({ "suprnova_confirm": { "action": "accept" } });
    let exchange = call(
        "erase",
        json!({ "requestState": state, "inputResponses": yes }),
    );
    assert_eq!(exchange.runs.len(), usize::from(state == real));
    state == real
}

fn fill(template: &str, real: &str) -> String {
    let slice = |range: &str| {
        let (start, end) = range.split_once("..")?;
        real.get(start.parse().unwrap_or(0)..end.parse().unwrap_or(real.len()))
    };
    let pieces = template.split(['[', ']']);
    pieces.map(|piece| slice(piece).unwrap_or(piece)).collect()
}
