//! One component between two envelopes. Every surface runs its actions here.

use serde_json::Value;

use super::component::{Action, Fields, LiveComponent, Runs};
use super::context::Context;
use super::envelope::{Envelope, Lapse};
use super::error::{LiveError, Result};
use super::gate::Gate;
use super::outcome::Outcome;
use crate::budget::Subject;
use crate::refusal::Refusal;

pub(super) struct Instance<C> {
    pub(super) component: C,
    pub(super) envelope: Envelope,
    /// Whether a client holds the envelope, and so could send it again.
    was_issued: bool,
    /// Whether the loader has filled the transient fields since the last action.
    pub(super) is_loaded: bool,
}

/// An action that did not succeed. Its changes are dropped, and its envelope is still good.
pub(super) struct Failed(pub(super) LiveError);

impl<C> Instance<C> {
    pub(super) fn new<S>(component: C, context: &Context<S>) -> Result<Self>
    where
        C: Runs<S>,
    {
        Ok(Self {
            envelope: context.begin(&component)?,
            component,
            was_issued: false,
            is_loaded: false,
        })
    }

    pub(super) fn open<S>(sealed: &str, context: &Context<S>) -> Result<Self>
    where
        C: Runs<S>,
    {
        let mut envelope = context.open::<C>(sealed)?;
        Ok(Self {
            component: restore(&mut envelope.fields, context)?,
            envelope,
            was_issued: true,
            is_loaded: false,
        })
    }

    /// Runs the loader, and keeps what it changed.
    pub(super) async fn load<S>(&mut self, context: &mut Context<S>) -> Result<()>
    where
        C: Runs<S>,
    {
        self.component.__load(context).await?;
        self.keep_fields("#[load]")?;
        self.is_loaded = true;
        Ok(())
    }

    /// Moves the component's state into the envelope, if it may be kept and can be read back.
    fn keep_fields(&mut self, method: &str) -> Result<()>
    where
        C: LiveComponent,
    {
        let fields = Fields::saved(&self.component)?;
        let changed = |name: &&&str| fields.get(name) != self.envelope.fields.get(name);
        let fault = match C::LOCKED.iter().find(changed) {
            Some(field) => {
                format!("changed `{field}`, which is #[locked]. Remove the change or the mark.")
            }
            None if C::restore(&fields).is_none() => {
                "left a value that JSON cannot hold, such as an infinite number.".into()
            }
            None => {
                self.envelope.fields = fields;
                return Ok(());
            }
        };
        Err(Refusal::miswired(format!("`{method}` of {} {fault}", C::NAME)).into())
    }

    /// Drops what a failed method changed.
    fn roll_back<S>(&mut self, context: &Context<S>) -> Result<()>
    where
        C: Runs<S>,
    {
        self.component = restore(&mut self.envelope.fields, context)?;
        self.is_loaded = false;
        Ok(())
    }

    /// All that an agent learns of the component.
    pub(super) fn report(&self, outcome: &Outcome) -> Result<Value>
    where
        C: LiveComponent,
    {
        let mut state = Fields::visible(&self.component)?;
        if !self.is_loaded {
            state.keep_only_those_of(&self.envelope.fields);
        }
        let mut report = outcome.report(&state);
        if !self.is_loaded && !matches!(outcome, Outcome::Redirect(_)) {
            report["message"] =
                "The action ran, so do not repeat it, but its view could not be loaded.".into();
        }
        Ok(report)
    }

    /// Asks the Gate, spends the envelope, runs the action and makes the successor.
    pub(super) async fn act<S: Sync>(
        &mut self,
        action: &Action<C::Call>,
        call: C::Call,
        context: &mut Context<S>,
    ) -> Result<Result<Outcome, Failed>>
    where
        C: Runs<S>,
    {
        let service = std::sync::Arc::clone(&context.service);
        if action.authorizes {
            // A policy must not judge transient fields by their defaults.
            self.load(context).await?;
            let ability = Gate::ability(C::NAME, action.name);
            service
                .gate
                .ask(&ability, &context.caller, &self.component)?;
        }
        let expires_at = service.site.clock.after(service.lifetime);
        if self.was_issued {
            self.spend(expires_at, context).await?;
        }
        let ran = self.component.__run(call, context).await;
        self.is_loaded = false;
        let outcome = match ran.and_then(|outcome| self.keep_fields(action.name).map(|()| outcome))
        {
            Ok(outcome) => outcome,
            Err(error) => {
                if self.was_issued {
                    let Envelope {
                        instance, revision, ..
                    } = &self.envelope;
                    service
                        .ledger
                        .give_back(instance, *revision)
                        .await
                        .map_err(Refusal::from)?;
                }
                self.roll_back(context)?;
                return Ok(Err(Failed(error)));
            }
        };
        self.envelope.revision += i64::from(self.was_issued);
        self.envelope.expires_at = expires_at;
        // An action that redirects may have deleted what the loader reads.
        if !matches!(outcome, Outcome::Redirect(_)) && self.load(context).await.is_err() {
            // The action's work stands. Reported as a failure, it would be done again.
            tracing::error!(
                "#[load] of {} failed after `{}` had run",
                C::NAME,
                action.name
            );
            self.roll_back(context)?;
            return Ok(Ok(Outcome::NoRender));
        }
        Ok(Ok(outcome))
    }

    pub(super) async fn require_newest<S: Sync>(&self, context: &Context<S>) -> Result<()> {
        let Envelope {
            instance, revision, ..
        } = &self.envelope;
        let is_newest = context.service.ledger.is_newest(instance, *revision).await;
        let is_newest = is_newest.map_err(Refusal::from)?;
        is_newest
            .then_some(())
            .ok_or_else(|| context.lapsed(Lapse::Stale))
    }

    async fn spend<S: Sync>(&self, successor_expires_at: i64, context: &Context<S>) -> Result<()> {
        let Envelope {
            instance,
            revision,
            expires_at,
            ..
        } = &self.envelope;
        if *revision == 0 {
            // Clicks count against no other budget, and this one adds a row.
            context
                .service
                .instance_budget
                .spend(Subject::of(&context.caller))
                .await?;
        }
        let keep_until = successor_expires_at.max(*expires_at);
        let was_newest = context
            .service
            .ledger
            .advance(instance, *revision, keep_until)
            .await;
        let was_newest = was_newest.map_err(Refusal::from)?;
        was_newest
            .then_some(())
            .ok_or_else(|| context.lapsed(Lapse::Stale))
    }
}

/// `fields` are written again, so that a set's new order does not look like a change later.
fn restore<C: Runs<S>, S>(fields: &mut Fields, context: &Context<S>) -> Result<C> {
    let component = C::restore(fields).ok_or_else(|| context.lapsed(Lapse::Outdated))?;
    *fields = Fields::saved(&component)?;
    Ok(component)
}
