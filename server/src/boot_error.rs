//! Wiring mistakes found at boot.

use std::fmt;

/// Every mistake in how the app was put together, each saying what to write instead.
#[derive(Clone, Default)]
pub struct BootError {
    faults: Vec<String>,
}

impl BootError {
    /// One sentence or two for each mistake.
    pub fn faults(&self) -> &[String] {
        &self.faults
    }

    pub(crate) fn push(&mut self, fault: impl Into<String>) {
        let fault = fault.into();
        if !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
    }

    /// Records a failure, so that the boot can go on to find the others.
    pub(crate) fn check<T>(&mut self, result: Result<T, String>) -> Option<T> {
        result.map_err(|fault| self.push(fault)).ok()
    }
}

impl fmt::Display for BootError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the app cannot serve agents:")?;
        self.faults
            .iter()
            .try_for_each(|fault| write!(f, "\n- {fault}"))
    }
}

/// `main` prints a returned error with `Debug`.
impl fmt::Debug for BootError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for BootError {}
