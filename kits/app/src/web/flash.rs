//! What one request leaves in the session for the next page.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tower_sessions::Expiry;
use tower_sessions::cookie::time::Duration;

use super::View;
use crate::error::{AppError, Result};

const KEY: &str = "flash";

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Flash {
    pub(super) notice: Option<String>,
    pub(super) errors: BTreeMap<String, String>,
    pub(super) email: String,
}

impl Flash {
    pub(crate) fn notice(text: &str) -> Self {
        Self {
            notice: Some(text.to_owned()),
            ..Self::default()
        }
    }

    pub(crate) fn errors(errors: BTreeMap<String, String>) -> Self {
        Self {
            errors,
            ..Self::default()
        }
    }

    /// An error, and the address to put back in the form.
    pub(crate) fn retry(error: &AppError, email: &str) -> Self {
        Self {
            email: email.chars().take(254).collect(),
            ..Self::errors(error.by_field())
        }
    }
}

// A guest's session holds nothing but the flash, so it lasts no longer.
impl View {
    pub(crate) async fn flash(&self, flash: Flash) -> Result<()> {
        if self.auth.user().await.is_none() {
            let brief = Expiry::OnInactivity(Duration::minutes(5));
            self.session.set_expiry(Some(brief));
        }
        Ok(self.session.insert(KEY, flash).await?)
    }

    pub(super) async fn take_flash(&self) -> Result<Flash> {
        let Some(flash) = self.session.get(KEY).await? else {
            return Ok(Flash::default());
        };
        match self.auth.user().await {
            Some(_) => drop(self.session.remove_value(KEY).await?),
            None => self.session.flush().await?,
        }
        Ok(flash)
    }
}
