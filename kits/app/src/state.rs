//! What every handler shares.

use std::sync::Arc;

use axum::extract::FromRef;
use sqlx::AnyPool;
use suprnova_agents::Database;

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
    /// The same database, for the library's own tables.
    pub(crate) agents_database: Database,
    pub(crate) notes: Notes,
    pub(crate) kit: Arc<dyn Kit>,
}

impl AppState {
    /// Opens the database and brings its tables up to date.
    pub(crate) async fn open(settings: Settings, Frontend(kit): Frontend) -> anyhow::Result<Self> {
        let url = database::url(&settings)?;
        let pool = database::open(&url).await?;
        Ok(Self {
            settings: Arc::new(settings),
            users: Users::new(pool.clone()),
            notes: Notes(pool.clone()),
            agents_database: Database::connect(&url).await?,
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
