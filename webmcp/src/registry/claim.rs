//! One owner's wish to have a name.

use std::cell::RefCell;
use std::rc::Rc;

use super::Tool;
use crate::WebMcpError;
use crate::js::warn;

/// Hears how a tool's registration ended: with the error, if there was one.
pub(crate) type Report = dyn Fn(Option<&WebMcpError>);

pub(super) struct Claim {
    tool: RefCell<Rc<Tool>>,
    report: Option<Rc<Report>>,
    /// The message of the last error, so that each is logged once.
    warned: RefCell<String>,
}

impl Claim {
    pub(super) fn new(tool: Rc<Tool>, report: Option<Rc<Report>>) -> Self {
        Self {
            tool: RefCell::new(tool),
            report,
            warned: RefCell::default(),
        }
    }

    #[inline(never)]
    pub(super) fn tool(&self) -> Rc<Tool> {
        self.tool.borrow().clone()
    }

    /// Takes the owner's newest tool, and tells whether an agent would see a difference.
    pub(super) fn update(&self, tool: Rc<Tool>) -> bool {
        self.tool.replace(tool.clone()).fingerprint != tool.fingerprint
    }

    pub(super) fn announce(&self, error: Option<&WebMcpError>) {
        let message = error.map(WebMcpError::message).unwrap_or_default();
        if self.warned.replace(message.clone()) != message && error.is_some() {
            warn(&message);
        }
        if let Some(report) = &self.report {
            report(error);
        }
    }
}
