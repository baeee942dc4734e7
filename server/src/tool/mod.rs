//! Tools: their definitions, who may call them, and what a handler extracts.

mod access;
mod arguments;
mod ask;
mod definition;
mod guard;
mod input;
mod input_argument;
mod progress;
mod registry;
mod result;
mod routed;
mod runtime;
mod visit;

pub(crate) use access::Denial;
pub(crate) use arguments::{Arguments, ParsedOnce};
pub(crate) use ask::Answers;
pub use ask::{Ask, InputRequired};
pub use definition::{Annotations, Callers, MarkedHandler, Surfaces, ToolDefinition};
#[cfg(feature = "live")]
pub(crate) use guard::admit;
pub use guard::{Guard, Marked};
pub use input::{Input, InvalidInput, extract_input};
pub use input_argument::{Argument, InputArgument, InputType, IsInput, IsNotInput, require_input};
pub use progress::Progress;
pub(crate) use progress::Report;
pub(crate) use registry::{Binding, Registry};
pub use result::ToolResult;
pub use routed::Tool;
pub(crate) use runtime::{Offers, Runtime, ToolFilter};
pub(crate) use visit::{Call, StandIn, Visit};
