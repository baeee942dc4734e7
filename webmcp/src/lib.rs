//! WebMCP tools for Rust front ends, compiled to WebAssembly.
