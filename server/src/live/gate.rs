//! The app's policies for mounts and actions.

use std::any::{Any, TypeId};
use std::collections::HashMap;

use axum::http::StatusCode;
use serde_json::Value;

use crate::caller::ToolCaller;
use crate::refusal::Refusal;

type Decide = dyn Fn(&ToolCaller, &dyn Any) -> bool + Send + Sync;

/// Policies by ability. An ability with no policy is refused.
///
/// `live:{component}.mount` is asked with a [`LiveMountRequest`] before an agent starts a component.
/// `live:{component}.{action}` is asked with the component before an action marked `authorize`.
#[derive(Default)]
#[must_use]
pub struct Gate {
    policies: HashMap<String, (TypeId, Box<Decide>)>,
}

impl Gate {
    /// A gate that allows nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets `policy` decide `ability`.
    ///
    /// # Panics
    ///
    /// If the ability has a policy already.
    #[track_caller]
    pub fn define<T: 'static>(
        mut self,
        ability: &str,
        policy: impl Fn(&ToolCaller, &T) -> bool + Send + Sync + 'static,
    ) -> Self {
        let decide = move |caller: &ToolCaller, subject: &dyn Any| {
            subject
                .downcast_ref()
                .is_some_and(|subject| policy(caller, subject))
        };
        let policy = (TypeId::of::<T>(), Box::new(decide) as Box<Decide>);
        assert!(
            self.policies.insert(ability.to_owned(), policy).is_none(),
            "`{ability}` has two policies. Merge them into one."
        );
        self
    }

    pub(super) fn ability(component: &str, what: &str) -> String {
        format!("live:{component}.{what}")
    }

    /// Each defined ability, with the type that its policy takes.
    pub(super) fn subjects(&self) -> HashMap<&str, TypeId> {
        let policies = self.policies.iter();
        policies
            .map(|(ability, (subject, _))| (ability.as_str(), *subject))
            .collect()
    }

    pub(super) fn ask(
        &self,
        ability: &str,
        caller: &ToolCaller,
        subject: &dyn Any,
    ) -> Result<(), Refusal> {
        let message = match self.policies.get(ability) {
            Some((_, decide)) if decide(caller, subject) => return Ok(()),
            Some(_) => "The app's policy does not allow this.".to_owned(),
            None => format!("The app defines no policy for {ability}, so it is refused."),
        };
        Err(Refusal::new(StatusCode::FORBIDDEN, message))
    }
}

/// The properties that an agent wants to mount a component with.
#[derive(Debug)]
pub struct LiveMountRequest(pub(super) Value);

impl LiveMountRequest {
    /// A property in its one JSON form, whatever form the agent wrote. `None` if it was left out.
    pub fn property(&self, name: &str) -> Option<&Value> {
        self.0.get(name).filter(|value| !value.is_null())
    }
}
