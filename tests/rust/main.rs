//! The one Rust test binary, with a module for each subject.

mod support;

mod issuers;
mod mcp;
mod page;
mod tools;
