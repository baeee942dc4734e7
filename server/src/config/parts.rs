//! The optional parts of an app, and the order in which they are mounted.

use std::sync::Arc;

use crate::boot_error::BootError;
use crate::mounts::Mounts;
use crate::site::Site;

#[derive(Default)]
pub(super) struct Parts {}

impl Parts {
    pub(super) fn mount(self, site: &Arc<Site>, mounts: &mut Mounts, faults: &mut BootError) {
        let _ = (site, mounts, faults);
    }
}
