//! Each front end's server side.

pub mod api;
mod consent;
pub mod html;
pub mod inertia;
pub mod live;
mod plain;
pub mod wasm;

pub use inertia::frontend as chosen;
