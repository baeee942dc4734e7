//! What the attributes' generated code and the server crate need. Not part of the public interface.

pub use suprnova_webmcp_macros::{Rules, tool_input, tool_output, tool_schema};
pub use {schemars, serde, serde_json, validator};

pub use super::portable::{note, written_schema};
pub use super::read::read_input_or_retrace;
pub use super::rules::{
    KeyViaDisplay, KeyViaNothing, Probe, Rules, ViaNothing, ViaRules, ViaValidate, report,
};
pub use super::tool_input::{NoFields, SchemaCache, kept_schema};
