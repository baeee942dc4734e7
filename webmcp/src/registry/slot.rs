//! One name: who claims it, in order, and what the browser lists under it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;

use super::claim::Claim;
use super::listing::{Listing, refusal};
use crate::js::next_task;
use crate::{Unsupported, WebMcpError};

thread_local! {
    static SLOTS: RefCell<Vec<Rc<Slot>>> = const { RefCell::new(Vec::new()) };
}

#[derive(Default)]
pub(super) struct Slot {
    pub(super) name: String,
    /// The first has the name. The others wait, as a page does that mounts before the old one leaves.
    claims: RefCell<Vec<Rc<Claim>>>,
    listing: RefCell<Option<Listing>>,
    running: Cell<u32>,
    /// Whether a change waits for the running calls, which some browsers fail when their tool goes.
    held_back: Cell<bool>,
    scheduled: Cell<bool>,
}

impl Slot {
    #[inline(never)]
    pub(super) fn find(name: &str) -> Option<Rc<Self>> {
        SLOTS.with_borrow(|slots| slots.iter().find(|slot| slot.name == name).cloned())
    }

    pub(super) fn join(name: &str, claim: Rc<Claim>) -> Rc<Self> {
        let slot = Self::find(name).unwrap_or_else(|| {
            let slot = Rc::new(Self {
                name: name.into(),
                ..Self::default()
            });
            SLOTS.with_borrow_mut(|slots| slots.push(slot.clone()));
            slot
        });
        slot.claims.borrow_mut().push(claim);
        slot.schedule(false);
        slot
    }

    pub(super) fn leave(self: &Rc<Self>, claim: &Rc<Claim>) {
        self.claims
            .borrow_mut()
            .retain(|other| !Rc::ptr_eq(other, claim));
        self.schedule(false);
    }

    #[inline(never)]
    pub(super) fn owner(&self) -> Option<Rc<Claim>> {
        self.claims
            .borrow()
            .iter()
            .find(|claim| claim.tool().flaw.is_none())
            .cloned()
    }

    /// Counts a call in, and tells whether another is running.
    pub(super) fn begin_call(&self) -> bool {
        self.running.replace(self.running.get() + 1) > 0
    }

    pub(super) fn end_call(self: &Rc<Self>) {
        self.running.set(self.running.get() - 1);
        if self.held_back.get() || self.scheduled.get() {
            self.held_back.set(true);
            self.schedule(true);
        }
    }

    /// Brings the browser up to date and tells each owner. `after_call` lets a result leave first.
    #[inline(never)]
    pub(super) fn schedule(self: &Rc<Self>, after_call: bool) {
        if !after_call && self.scheduled.replace(true) {
            return;
        }
        let slot = self.clone();
        spawn_local(async move {
            if after_call {
                next_task().await;
                slot.held_back.set(false);
            } else {
                slot.scheduled.set(false);
            }
            slot.sync();
            let claims = slot.claims.borrow().clone();
            for claim in &claims {
                let error = slot.outcome(claim).await;
                if slot
                    .claims
                    .borrow()
                    .iter()
                    .any(|held| Rc::ptr_eq(held, claim))
                    && !matches!(error, Some(WebMcpError::Unsupported(_)))
                {
                    claim.announce(error.as_ref());
                }
            }
        });
    }

    fn sync(self: &Rc<Self>) {
        let wanted = self.owner().map(|claim| claim.tool());
        let listed = self
            .listing
            .borrow()
            .as_ref()
            .map(|listing| listing.fingerprint.clone());
        if listed.as_ref() != wanted.as_ref().map(|tool| &tool.fingerprint) {
            if listed.is_some() && (self.running.get() > 0 || self.held_back.get()) {
                return self.held_back.set(true);
            }
            drop(self.listing.take());
            self.listing
                .replace(wanted.and_then(|tool| Listing::new(&tool)));
        }
        if self.claims.borrow().is_empty() {
            SLOTS.with_borrow_mut(|slots| slots.retain(|slot| !Rc::ptr_eq(slot, self)));
        }
    }

    /// Why `claim` does not have the name, once the browser has answered.
    pub(super) async fn outcome(&self, claim: &Rc<Claim>) -> Option<WebMcpError> {
        let registering = || {
            self.listing
                .borrow()
                .as_ref()
                .map(|listing| listing.registering.clone())
        };
        loop {
            if let Some(flaw) = &claim.tool().flaw {
                return Some(flaw.clone());
            }
            if !self.owner().is_some_and(|owner| Rc::ptr_eq(&owner, claim)) {
                return Some(WebMcpError::NameTaken(self.name.clone()));
            }
            let Some(promise) = registering() else {
                return Some(WebMcpError::Unsupported(Unsupported::NoModelContext));
            };
            let settled = promise.settled().await;
            // Otherwise the registration was replaced meanwhile, and its end says nothing.
            if registering() == Some(promise) {
                return settled.err().map(|thrown| refusal(&self.name, &thrown));
            }
        }
    }
}

/// The definition of each tool that has its name.
#[cfg(feature = "bindings")]
pub(crate) fn definitions() -> crate::js::Js {
    let list = crate::js::Js::list(&[]);
    SLOTS.with_borrow(|slots| {
        for owner in slots.iter().filter_map(|slot| slot.owner()) {
            list.push(&owner.tool().definition);
        }
    });
    list
}
