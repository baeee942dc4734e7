//! Serve axum handlers as tools to browser agents and MCP clients.
