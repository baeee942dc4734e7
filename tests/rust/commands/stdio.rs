use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use super::{command, run};

struct Client {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Client {
    fn start(arguments: &[&str]) -> Self {
        let mut command = command(&[&["agents:stdio"], arguments].concat());
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        Self {
            lines: BufReader::new(child.stdout.take().unwrap()).lines(),
            child,
        }
    }

    fn send(&mut self, line: impl std::fmt::Display) {
        write!(self.child.stdin.as_mut().unwrap(), "{line}\r\n\n").unwrap();
    }

    fn ask(&mut self, line: impl std::fmt::Display) -> Value {
        self.send(line);
        serde_json::from_str(&self.lines.next().unwrap().unwrap()).unwrap()
    }

    /// Closes stdin, expects no further message, and gives what went to stderr.
    fn finish(mut self) -> String {
        drop(self.child.stdin.take());
        assert!(self.lines.next().is_none());
        let output = self.child.wait_with_output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stderr).unwrap()
    }
}

fn request(method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": "r", "method": method, "params": params })
}

fn write_post() -> Value {
    request(
        "tools/call",
        json!({ "name": "write_post", "arguments": { "title": "Hello" } }),
    )
}

#[test]
fn it_serves_the_configured_user_with_nothing_but_protocol_on_stdout() {
    let mut client = Client::start(&["--user", "1"]);
    client.ask(request(
        "initialize",
        json!({ "protocolVersion": "2025-06-18" }),
    ));
    assert_eq!(
        client.ask(write_post())["result"]["structuredContent"]["title"],
        "Hello"
    );
    assert!(client.finish().contains("writing a post"));
}

#[test]
fn a_guest_is_refused_and_bad_lines_do_not_end_the_connection() {
    let mut client = Client::start(&[]);
    assert_eq!(client.ask(write_post())["error"]["code"], 401);
    assert_eq!(client.ask("{")["error"]["code"], -32700);
    assert_eq!(client.ask("x".repeat(5000))["error"]["code"], 413);
    assert_eq!(
        client.ask(json!([request("ping", json!({}))]))[0]["result"],
        json!({})
    );
    assert!(!client.finish().contains("writing a post"));
}

#[test]
fn a_running_call_blocks_no_other_and_can_be_cancelled() {
    let mut client = Client::start(&[]);
    let tree = json!({ "kind": "file", "labels": {}, "children": [] });
    let started = client.ask(request(
        "tools/call",
        json!({ "name": "plant_tree", "arguments": tree, "_meta": { "progressToken": 1 } }),
    ));
    assert_eq!(started["params"]["message"], "File");
    assert_eq!(
        client.ask(json!({ "jsonrpc": "2.0", "id": 2, "method": "ping" }))["id"],
        2
    );
    client.send(json!({ "jsonrpc": "2.0", "method": "notifications/cancelled", "params": { "requestId": "r" } }));
    client.finish();
}

#[test]
fn an_unknown_user_scope_or_endpoint_is_named() {
    assert!(
        run(&["agents:stdio", "--user", "99"])
            .unwrap_err()
            .contains("names no user")
    );
    assert!(
        run(&["agents:stdio", "--user", "1", "--scope", "nope"])
            .unwrap_err()
            .contains("no scope \"nope\"")
    );
    assert!(
        run(&["agents:stdio", "--endpoint", "/other"])
            .unwrap_err()
            .contains("names no endpoint")
    );
}

#[test]
fn cancellations_are_read_while_the_most_calls_run() {
    let mut client = Client::start(&["--user", "1"]);
    let tree = json!({ "kind": "file", "labels": {}, "children": [] });
    for id in 0..64 {
        let mut call = request(
            "tools/call",
            json!({ "name": "plant_tree", "arguments": tree }),
        );
        call["id"] = id.into();
        client.send(call);
    }
    for id in 0..64 {
        client.send(json!({ "jsonrpc": "2.0", "method": "notifications/cancelled", "params": { "requestId": id } }));
    }
    client.finish();
}
