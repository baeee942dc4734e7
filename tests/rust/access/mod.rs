//! Who may do what: every kind of caller, at every kind of tool, by every way in.

mod app;
mod credentials;
mod stdio;
mod ways;

use app::{TOOLS, Tested};
use ways::{WAYS, Way};

/// Whom the app must take a request for: a name as a handler reports it, and a status for each of
/// `TOOLS`. "write" marks a tool that needs the scope `posts:write`.
type Access = (&'static str, [u16; 7]);

#[rustfmt::skip]
mod table {
    use super::Access;
    //                                                public  user  user   agent  agent  both  both
    //                                                              write         write        write
    pub(super) const GUEST: Access        = ("guest",     [200, 401, 401,   401,   401,  401,  401]);
    pub(super) const ANN: Access          = ("user ann",  [200, 200, 200,   403,   403,  200,  200]);
    pub(super) const BOB: Access          = ("user bob",  [200, 200, 200,   403,   403,  200,  200]);
    pub(super) const ANN_READING: Access  = ("user ann",  [200, 200, 403,   403,   403,  200,  403]);
    pub(super) const UNCLAIMED: Access    = ("agent",     [200, 403, 403,   200,   403,  200,  403]);
    pub(super) const ANNS_AGENT: Access   = ("agent ann", [200, 403, 403,   200,   200,  200,  200]);
    pub(super) const BOBS_AGENT: Access   = ("agent bob", [200, 403, 403,   200,   200,  200,  200]);
    pub(super) const ANNS_READER: Access  = ("agent ann", [200, 403, 403,   200,   403,  200,  403]);
    /// A bad token is never taken for no token.
    pub(super) const NOBODY: Access       = ("",          [401, 401, 401,   401,   401,  401,  401]);
}
use table::*;

/// What a request carries, then who that is over MCP and in a browser. MCP reads no cookie, and a
/// tool's own route reads no token.
#[rustfmt::skip]
const CALLERS: [(&str, Access, Access); 29] = [
    ("nothing",                             GUEST,       GUEST),
    ("ann's cookie",                        GUEST,       ANN),
    ("bob's cookie",                        GUEST,       BOB),
    ("a deleted user's cookie",             GUEST,       GUEST),
    ("bob's cookie and ann's read token",   ANN_READING, BOB),

    ("an OAuth token",                      ANN,         GUEST),
    ("an OAuth token to read",              ANN_READING, GUEST),
    ("bob's OAuth token",                   BOB,         GUEST),
    ("an expired OAuth token",              NOBODY,      GUEST),
    ("a revoked OAuth token",               NOBODY,      GUEST),
    ("an OAuth token for another resource", NOBODY,      GUEST),
    ("an OAuth token of an old password",   NOBODY,      GUEST),
    ("a refresh token",                     NOBODY,      GUEST),

    ("a static token",                      ANN,         GUEST),
    ("a deleted user's static token",       NOBODY,      GUEST),
    ("an outside token",                    ANN,         GUEST),
    ("an outside token to read",            ANN_READING, GUEST),
    ("an expired outside token",            NOBODY,      GUEST),
    ("an outside token for another resource", NOBODY,    GUEST),

    ("an unclaimed agent's token",          UNCLAIMED,   GUEST),
    ("a claimed agent's token",             ANNS_AGENT,  GUEST),
    ("a claimed agent's token to read",     ANNS_READER, GUEST),
    ("the token of bob's ID-JAG agent",     BOBS_AGENT,  GUEST),
    ("an agent's token from before its claim", NOBODY,   GUEST),
    ("an expired agent token",              NOBODY,      GUEST),
    ("a revoked agent's token",             NOBODY,      GUEST),
    ("an agent token for another resource", NOBODY,      GUEST),
    ("an agent token of an old password",   NOBODY,      GUEST),
    ("an identity assertion",               NOBODY,      GUEST),
];

#[tokio::test]
async fn each_caller_reaches_exactly_the_tools_that_accept_it() {
    let app = Tested::new();
    let credentials = app.credentials().await;
    assert_eq!(credentials.len(), CALLERS.len());
    let mut wrong = Vec::new();
    for (carried, over_mcp, in_browser) in CALLERS {
        for way in WAYS {
            let (who, statuses) = if way.is_mcp() { over_mcp } else { in_browser };
            for (tool, status) in TOOLS.iter().zip(statuses) {
                // An action for agents alone is no tool in a browser, so the header names nothing.
                let is_no_tool = matches!(way, Way::LiveTool) && tool.route.starts_with("agent");
                let status = if is_no_tool { 400 } else { status };
                let before = app.runs.all().len();
                let answer = way
                    .call(&app.steps.client, &credentials[carried], tool)
                    .await;
                let found = (answer.status().as_u16(), app.runs.all().split_off(before));
                let ran = Vec::from_iter((status == 200).then(|| who.to_owned()));
                if found != (status, ran) {
                    wrong.push(format!(
                        "{carried}, {way:?}, {}: {found:?}, not {status} as {who:?}",
                        tool.route
                    ));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
