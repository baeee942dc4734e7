//! The names that a page and its server agree on. Header names are in lower case.

/// The request header that marks a page's tool call. Its value is the tool's name.
pub const TOOL_CALL_HEADER: &str = "suprnova-tool-call";

/// The request header that marks a form submitted by an agent.
pub const FORM_TOOL_HEADER: &str = "suprnova-form-tool";

/// The answer header that carries a handler's redirect to a page, which follows none.
pub const TOOL_REDIRECT_HEADER: &str = "suprnova-tool-redirect";

/// The media type of an answer whose body is already a tool result.
pub const TOOL_RESULT_TYPE: &str = "application/vnd.suprnova.tool-result+json";

/// The hidden field that stands for [`FORM_TOOL_HEADER`] in a form that cannot send a header.
pub const FORM_TOOL_FIELD: &str = "_suprnova_form_tool";

/// The id of the JSON element that lists a page's tools.
pub const ELEMENT_ID: &str = "suprnova-agent-tools";

/// The member of an Inertia page object that lists the page's tools.
pub const INERTIA_FIELD: &str = "agentTools";

/// The most tools that one page may offer.
pub const MAX_PAGE_TOOLS: usize = 64;
