//! `#[tool(header = "Name")]`, which MCP publishes as `x-mcp-header`.

use syn::{Error, LitStr, Result};

use super::Arguments;
use super::notes::{Note, note};

/// `seen` holds the headers of the type's earlier fields, in lower case.
pub(super) fn header(
    field: &syn::Field,
    arguments: &Arguments,
    seen: &mut Vec<String>,
) -> Result<Option<Note>> {
    let mut header: Option<LitStr> = None;
    for attribute in field.attrs.iter().filter(|a| a.path().is_ident("tool")) {
        attribute.parse_nested_meta(|meta| {
            if !meta.path.is_ident("header") {
                return Err(meta.error("a field takes only `#[tool(header = \"Name\")]`"));
            }
            header = Some(meta.value()?.parse()?);
            Ok(())
        })?;
    }
    let Some(header) = header else {
        return Ok(None);
    };
    let name = header.value().to_ascii_lowercase();
    // RFC 9110, section 5.6.2.
    let is_token = |c: char| c.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(c);
    let fault = if arguments.schema.is_some() {
        "a hand-written schema is published as it is; put `\"x-mcp-header\"` in it instead"
    } else if name.is_empty() || !name.chars().all(is_token) {
        "a header's name is an HTTP token, such as \"Region\" or \"Tenant-Id\""
    } else if seen.contains(&name) {
        "another field has this header, and letter case does not count; give each its own"
    } else {
        seen.push(name);
        return Ok(Some(note("x-mcp-header", header, "")));
    };
    Err(Error::new(header.span(), fault))
}
