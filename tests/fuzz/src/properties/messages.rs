use axum::body::Bytes;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::app::{call, post, send};
use crate::tools::ANSWER;

/// As a request, any bytes get one line of JSON-RPC, and a tool sees what serde_json sees. As a
/// route's answer, they reach the client unchanged if they are JSON, and else not at all.
pub fn messages(input: &[u8]) -> bool {
    splice(input);
    let exchange = send(post("/mcp"), input.to_vec());
    let body = exchange.response.body();
    if exchange.response.status() == 202 {
        assert!(body.is_empty() && exchange.runs.is_empty());
        return false;
    }
    assert!(is_one_line_of_json(body), "{body:?}");
    let [seen] = &exchange.runs[..] else {
        return false;
    };
    assert!(is_json(without_bom(input)));
    if let Ok(request @ Value::Object(_)) = serde_json::from_slice(without_bom(input)) {
        let reply = exchange.json();
        assert_eq!(reply["id"], request["id"]);
        assert_eq!(*seen, request["params"]["arguments"]["text"]);
    }
    true
}

fn splice(answer: &[u8]) {
    ANSWER.set(Bytes::copy_from_slice(answer));
    let exchange = call("answer", json!({}));
    let body = exchange.response.body();
    assert!(is_one_line_of_json(body), "{body:?}");
    // serde_json holds less than JSON can say: 128 levels, no lone surrogate, no 1e999.
    let Ok(reply) = serde_json::from_slice::<Value>(body) else {
        return assert!(is_json(without_bom(answer)));
    };
    let result = &reply["result"];
    match serde_json::from_slice::<Value>(without_bom(answer)) {
        Ok(value) => {
            assert_eq!(result["structuredContent"], value);
            let text = result["content"][0]["text"].as_str().expect("a text block");
            assert_eq!(serde_json::from_str::<Value>(text).ok(), Some(value));
        }
        Err(_) => assert!(result.get("structuredContent").is_none(), "{reply}"),
    }
}

fn is_json(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok_and(|text| serde_json::from_str::<IgnoredAny>(text).is_ok())
}

fn is_one_line_of_json(bytes: &[u8]) -> bool {
    is_json(bytes) && !bytes.contains(&b'\n') && !bytes.contains(&b'\r')
}

fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}
