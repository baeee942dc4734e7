//! One component between two envelopes. Every surface runs its actions here.

use super::component::{Action, Fields, Runs};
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
        })
    }

    pub(super) fn open<S>(sealed: &str, context: &Context<S>) -> Result<Self>
    where
        C: Runs<S>,
    {
        let envelope = context.open::<C>(sealed)?;
        Ok(Self {
            component: C::restore(&envelope.fields)
                .ok_or_else(|| context.lapsed(Lapse::Outdated))?,
            envelope,
            was_issued: true,
        })
    }

    /// Runs the loader, and keeps what it changed.
    pub(super) async fn load<S>(&mut self, context: &mut Context<S>) -> Result<()>
    where
        C: Runs<S>,
    {
        self.component.__load(context).await?;
        self.envelope.fields = Fields::saved(&self.component)?;
        Ok(())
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
            let ability = Gate::ability(C::NAME, action.name);
            service
                .gate
                .ask(&ability, &context.caller, &self.component)?;
        }
        let expires_at = service.site.clock.after(service.lifetime);
        if self.was_issued {
            self.spend(expires_at, context).await?;
        }
        let before = Fields::saved(&self.component)?;
        let outcome = match self.component.__run(call, context).await {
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
                self.component =
                    C::restore(&before).ok_or_else(|| context.lapsed(Lapse::Outdated))?;
                return Ok(Err(Failed(error)));
            }
        };
        self.envelope.fields = Fields::saved(&self.component)?;
        let changed = |name: &&&str| self.envelope.fields.get(name) != before.get(name);
        if let Some(field) = C::LOCKED.iter().find(changed) {
            let (component, action) = (C::NAME, action.name);
            return Err(Refusal::miswired(format!(
                "The action `{action}` of {component} changed `{field}`, which is #[locked]. Remove the change or the mark."
            ))
            .into());
        }
        self.envelope.revision += i64::from(self.was_issued);
        self.envelope.expires_at = expires_at;
        // An action that redirects may have deleted what the loader reads.
        if !matches!(outcome, Outcome::Redirect(_)) {
            self.load(context).await?;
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
