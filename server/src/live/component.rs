//! What the macros say of a component. Only their expansions implement these traits.
#![allow(missing_docs)]

use std::any::TypeId;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use suprnova_webmcp_schema::{FieldErrors, ToolInput};

use super::context::Context;
use super::error::{LiveError, Result};
use super::outcome::Outcome;
use crate::tool::ToolDefinition;

/// A struct whose fields are an island's state. Derive it, and put `#[live]` on its `impl`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a Live component",
    note = "put `#[derive(LiveComponent)]` above the struct"
)]
pub trait LiveComponent: Sized + Send + Sync + 'static {
    /// The name in its routes and abilities, such as `app.counter`.
    const NAME: &'static str;
    #[doc(hidden)]
    const LOCKED: &'static [&'static str];

    #[doc(hidden)]
    fn save(&self, fields: &mut Fields) -> Result<()>;
    #[doc(hidden)]
    fn show(&self, fields: &mut Fields) -> Result<()>;
    #[doc(hidden)]
    fn restore(fields: &Fields) -> Option<Self>;
    #[doc(hidden)]
    fn render(&self) -> askama::Result<String>;
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `#[live]` block",
    note = "put `#[live]` above `impl {Self}`"
)]
pub trait Actions: LiveComponent {
    /// One action with its arguments.
    type Call: Send;
    /// What an agent mounts it from.
    type Properties: ToolInput + Serialize + Send;

    const ACTIONS: &'static [Action<Self::Call>];
    const BROWSER_TOOLS: &'static [&'static str];
}

/// A component whose extractors work with the router's state `S`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `#[live]` block",
    note = "put `#[live]` above `impl {Self}`"
)]
pub trait Runs<S>: Actions {
    fn __run(
        &mut self,
        call: Self::Call,
        context: &mut Context<S>,
    ) -> impl Future<Output = Result<Outcome>> + Send;

    fn __load(&mut self, context: &mut Context<S>) -> impl Future<Output = Result<()>> + Send;

    fn __mount(
        _: Self::Properties,
        _: &mut Context<S>,
    ) -> impl Future<Output = Result<Self>> + Send {
        async { Err(LiveError::internal("this component has no headless tool")) }
    }
}

pub struct Action<Call> {
    pub name: &'static str,
    pub authorizes: bool,
    pub tool: Option<&'static ToolDefinition>,
    pub schema: fn() -> &'static Value,
    pub read: fn(Value) -> Result<Call, FieldErrors>,
}

#[suprnova_webmcp_macros::tool_input(crate = ::suprnova_webmcp_schema)]
#[derive(Serialize)]
pub struct NoProperties {}

/// Some of a component's fields, by name.
#[derive(Default, Serialize, Deserialize)]
pub struct Fields(Map<String, Value>);

impl Fields {
    pub fn put(&mut self, name: &str, value: &impl Serialize) -> Result<()> {
        let unwritable =
            |error| LiveError::internal(format!("the field `{name}` is not JSON: {error}"));
        let value = serde_json::to_value(value).map_err(unwritable)?;
        self.0.insert(name.to_owned(), value);
        Ok(())
    }

    /// `None` if an earlier release of the app wrote the field in another form, or not at all.
    pub fn take<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        T::deserialize(self.get(name)).ok()
    }

    pub(super) fn get(&self, name: &str) -> &Value {
        self.0.get(name).unwrap_or(&Value::Null)
    }

    pub(super) fn keep_only_those_of(&mut self, other: &Self) {
        self.0.retain(|name, _| other.0.contains_key(name));
    }

    pub(super) fn saved(component: &impl LiveComponent) -> Result<Self> {
        let mut fields = Self::default();
        component.save(&mut fields).map(|()| fields)
    }

    pub(super) fn visible(component: &impl LiveComponent) -> Result<Self> {
        let mut fields = Self::default();
        component.show(&mut fields).map(|()| fields)
    }
}

/// A component in the program, routed or not, for the checks at boot.
pub struct Declared {
    pub(super) name: &'static str,
    pub(super) id: TypeId,
    pub(super) actions: fn() -> Vec<DeclaredAction>,
}

pub(super) struct DeclaredAction {
    pub(super) name: &'static str,
    pub(super) authorizes: bool,
    pub(super) tool: Option<&'static ToolDefinition>,
}

inventory::collect!(Declared);

impl Declared {
    pub const fn of<C: Actions>() -> Self {
        Self {
            name: C::NAME,
            id: TypeId::of::<C>(),
            actions: || {
                let declare = |action: &Action<C::Call>| DeclaredAction {
                    name: action.name,
                    authorizes: action.authorizes,
                    tool: action.tool,
                };
                C::ACTIONS.iter().map(declare).collect()
            },
        }
    }
}
