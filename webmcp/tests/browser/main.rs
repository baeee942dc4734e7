//! The crate against Chromium's own WebMCP: `wasm-pack test --headless --chrome webmcp`.
#![cfg(target_arch = "wasm32")]

mod agent;
mod page_tools;
mod server_tools;

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
