//! The ways to a tool over HTTP.

use serde_json::json;
use suprnova_agents::testing::{TestClient, TestRequest, TestResponse};
use suprnova_agents::{FORM_TOOL_HEADER, TOOL_CALL_HEADER};

use super::app::Kind;
use super::credentials::Headers;

#[derive(Clone, Copy, Debug)]
pub(super) enum Way {
    Mcp(&'static str),
    HeadlessLive,
    PageCall,
    Click,
    FormTool,
    LiveTool,
    LiveClick,
}

pub(super) const WAYS: [Way; 8] = [
    Way::Mcp("2026-07-28"),
    Way::Mcp("2025-06-18"),
    Way::HeadlessLive,
    Way::PageCall,
    Way::Click,
    Way::FormTool,
    Way::LiveTool,
    Way::LiveClick,
];

impl Way {
    pub(super) fn is_mcp(self) -> bool {
        matches!(self, Self::Mcp(_) | Self::HeadlessLive)
    }

    pub(super) async fn call(
        self,
        client: &TestClient,
        headers: &Headers,
        tool: &Kind,
    ) -> TestResponse {
        let carrying = |request: TestRequest| {
            let headers = headers.iter();
            headers.fold(request, |request, (name, value)| {
                request.header(name, value)
            })
        };
        let over_mcp = |revision, name, arguments| {
            let params = json!({ "name": name, "arguments": arguments });
            client
                .mcp()
                .revision(revision)
                .request("tools/call", params)
        };
        let form = || client.post(&format!("/{}", tool.route)).form(&[]);
        let action = async || {
            let page = carrying(client.get("/")).send().await;
            let page = page.assert_ok().text();
            let attribute = |name| page.split(name).nth(1).unwrap().split('"').nth(1).unwrap();
            let request = client.post(&format!("{}/{}", attribute("live:url="), tool.route));
            request.json(&json!({ "snapshot": attribute("live:snapshot="), "arguments": {} }))
        };
        let request = match self {
            Self::Mcp(revision) => over_mcp(revision, tool.handler, json!({})),
            Self::HeadlessLive => over_mcp("2026-07-28", tool.action, json!({ "mount": {} })),
            Self::PageCall => client.tool(tool.handler, json!({})),
            Self::Click => form(),
            Self::FormTool => form().header(FORM_TOOL_HEADER, "1"),
            Self::LiveTool => action().await.header(TOOL_CALL_HEADER, tool.action),
            Self::LiveClick => action().await,
        };
        carrying(request).send().await
    }
}
