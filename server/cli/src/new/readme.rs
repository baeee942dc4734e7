//! The project's README.

use super::Kit;

pub(super) fn text(name: &str, kit: Kit) -> String {
    let (needs, build) = match kit {
        Kit::React | Kit::Vue | Kit::Svelte | Kit::Html => (
            " and Node.js 22.12 or newer",
            "(cd frontend && npm install && npm run build)\n",
        ),
        Kit::Wasm => (
            ", its `wasm32-unknown-unknown` target, and `wasm-bindgen-cli` at the version of `wasm-bindgen` in `Cargo.lock`",
            "frontend/build --release\n",
        ),
        Kit::Live | Kit::Api => ("", ""),
    };
    let (frontend, shipped) = match kit.folder() {
        Some(_) => (", `frontend/`", " and `frontend/dist`"),
        None => ("", ""),
    };
    format!(
        include_str!("readme.md"),
        name = name,
        rust = env!("CARGO_PKG_RUST_VERSION"),
        needs = needs,
        build = build,
        module = kit.module(),
        frontend = frontend,
        shipped = shipped,
    )
}
