//! What every handler shares.

use std::sync::Arc;

use axum::extract::FromRef;
use sqlx::AnyPool;

use crate::accounts::Users;
use crate::database;
use crate::notes::Notes;
use crate::settings::Settings;
use crate::web::{Frontend, Kit};

/// The settings, the stores and the kit that draws the pages.
#[derive(Clone)]
pub struct AppState {
    pub(crate) settings: Arc<Settings>,
    /// The database, migrated.
    pub pool: AnyPool,
    /// The accounts.
    pub users: Users,
    pub(crate) notes: Notes,
    pub(crate) kit: Arc<dyn Kit>,
}

impl AppState {
    /// Opens the database and brings its tables up to date.
    pub(crate) async fn open(settings: Settings, Frontend(kit): Frontend) -> anyhow::Result<Self> {
        let pool = database::open(&database::url(&settings)?).await?;
        Ok(Self {
            settings: Arc::new(settings),
            users: Users::new(pool.clone()),
            notes: Notes(pool.clone()),
            pool,
            kit,
        })
    }
}

impl FromRef<AppState> for Notes {
    fn from_ref(state: &AppState) -> Self {
        state.notes.clone()
    }
}
