//! The tools of one owner.

use std::rc::Rc;

use super::Tool;
use super::claim::{Claim, Report};
use super::slot::Slot;
use crate::WebMcpError;
use crate::js::next_task;

struct Held {
    slot: Rc<Slot>,
    claim: Rc<Claim>,
}

impl Drop for Held {
    fn drop(&mut self) {
        self.slot.leave(&self.claim);
    }
}

/// Keeps its tools on the page until it is dropped.
#[derive(Default)]
pub(crate) struct ToolSet {
    held: Vec<Held>,
    report: Option<Rc<Report>>,
}

impl ToolSet {
    pub(crate) fn new(report: Option<Rc<Report>>) -> Self {
        Self {
            held: Vec::new(),
            report,
        }
    }

    /// Makes `tools` the whole set, and tells whether any of them is new to an agent.
    /// A name that stays keeps its place in line, and its running calls.
    pub(crate) fn replace(&mut self, tools: Vec<Rc<Tool>>) -> bool {
        let mut before = std::mem::take(&mut self.held);
        let mut changed = false;
        for tool in &tools {
            let held = match before.iter().position(|held| held.slot.name == tool.name) {
                Some(position) => {
                    let held = before.remove(position);
                    if held.claim.update(tool.clone()) {
                        held.slot.schedule(false);
                        changed = true;
                    }
                    held
                }
                None => {
                    changed = true;
                    let claim = Rc::new(Claim::new(tool.clone(), self.report.clone()));
                    Held {
                        slot: Slot::join(&tool.name, claim.clone()),
                        claim,
                    }
                }
            };
            self.held.push(held);
        }
        changed
    }

    /// Waits for the browser's answer to each registration.
    pub(crate) async fn registered(&self) -> Result<(), WebMcpError> {
        next_task().await;
        for held in &self.held {
            held.slot.outcome(&held.claim).await.map_or(Ok(()), Err)?;
        }
        Ok(())
    }
}
