//! A crate that the server shares builds natively, where tools report that they cannot work.
#![cfg(not(target_arch = "wasm32"))]

use suprnova_webmcp::{
    FormTools, NoInput, PageTool, ServerTools, ToolResult, Unsupported, WebMcpError,
};

#[test]
fn every_entry_point_reports_the_target() {
    let errors = [
        PageTool::<NoInput>::new("tool", "A tool.")
            .register(|_| async { Ok(ToolResult::text("ran")) })
            .err(),
        ServerTools::from_document().err(),
        ServerTools::from_json("[]").err(),
        FormTools::watch().err(),
    ];
    for error in errors {
        assert_eq!(error, Some(WebMcpError::Unsupported(Unsupported::Target)));
    }
}

#[test]
fn results_need_no_browser() {
    assert_eq!(
        ToolResult::json(&[u64::MAX]).unwrap().structured(),
        Ok([u64::MAX])
    );
    let refused = ToolResult::error("Not yours.");
    assert!(refused.is_error());
    assert_eq!(refused.as_text(), Some("Not yours."));
    assert!(
        refused
            .structured::<()>()
            .unwrap_err()
            .to_string()
            .contains("Not yours.")
    );
}
