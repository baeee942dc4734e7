//! Over stdio the caller is configured. It takes a process's own streams, so the test starts
//! this binary again as the server.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use suprnova_agents::ToolCaller;

use super::app::{TOOLS, Tested};
use super::{ANN, ANN_READING, ANNS_AGENT, Access, GUEST, NOBODY, UNCLAIMED};
use crate::support::blog::writer;
use crate::support::scope::{POSTS_READ, POSTS_WRITE};

const CALLER: &str = "STDIO_TEST_CALLER";

fn callers() -> [(ToolCaller, Access); 6] {
    let agent = || ToolCaller::agent("reg");
    [
        (ToolCaller::guest(), GUEST),
        (writer("ann"), ANN),
        (ToolCaller::user("ann").scopes([POSTS_READ]), ANN_READING),
        (writer("gone"), NOBODY),
        (agent().scopes([POSTS_READ]), UNCLAIMED),
        (agent().scopes([POSTS_WRITE]).bound_to("ann"), ANNS_AGENT),
    ]
}

#[tokio::test]
async fn each_configured_caller_reaches_exactly_the_tools_that_accept_it() {
    if let Ok(index) = std::env::var(CALLER) {
        let (app, (caller, _)) = (
            Tested::new(),
            callers()[index.parse::<usize>().unwrap()].clone(),
        );
        println!();
        app.app.serve_stdio(caller).await.unwrap();
        return eprintln!("\nran {:?}", app.runs.all());
    }
    for (index, (caller, (who, statuses))) in callers().into_iter().enumerate() {
        let (found, log) = call_every_tool(index);
        assert_eq!(found, [statuses, statuses].concat(), "{caller:?}");
        let runs = vec![who; found.iter().filter(|status| **status == 200).count()];
        assert!(
            log.contains(&format!("\nran {runs:?}\n")),
            "{caller:?}: {log}"
        );
    }
}

/// The status of each handler and then of each Live action, and what went to stderr.
fn call_every_tool(caller: usize) -> (Vec<u16>, String) {
    let mut server = Command::new(std::env::current_exe().unwrap())
        .args(["access::stdio::", "--nocapture"])
        .env(CALLER, caller.to_string())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let handlers = TOOLS.map(|tool| json!({ "name": tool.handler }));
    let actions = TOOLS.map(|tool| json!({ "name": tool.action, "arguments": { "mount": {} } }));
    for (id, params) in handlers.iter().chain(&actions).enumerate() {
        let call = json!({ "jsonrpc": "2.0", "id": id, "method": "tools/call", "params": params });
        writeln!(server.stdin.as_mut().unwrap(), "{call}").unwrap();
    }
    let output = server.wait_with_output().unwrap();
    let [replies, log] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    let replies = replies
        .lines()
        .filter_map(|line| serde_json::from_str(line).ok());
    let mut replies: Vec<Value> = replies.collect();
    replies.sort_by_key(|reply| reply["id"].as_u64());
    let status = |reply: &Value| reply["error"]["code"].as_i64().unwrap_or(200) as u16;
    (replies.iter().map(status).collect(), log)
}
