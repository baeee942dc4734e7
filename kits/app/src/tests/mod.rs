//! The app through `TestClient`, which runs every check that a real call meets.

mod accounts;
mod tools;

use clap::Parser;
use suprnova_agents::testing::{TestClient, TestMcp};
use suprnova_agents::{SigningKey, ToolCaller, declared_scopes};
use tempfile::TempDir;

use crate::settings::Settings;
use crate::{AppState, User, agents, kits, routes};

const PASSWORD: &str = "a password for tests";

#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    settings: Settings,
}

/// The app on a new SQLite database.
struct TestApp {
    guest: TestClient,
    state: AppState,
    _folder: TempDir,
}

impl TestApp {
    async fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let settings = Settings {
            app_env: "testing".into(),
            app_url: None,
            database_url: None,
            redis_url: None,
            data: folder.path().into(),
            // Lets an Inertia kit draw pages with no build.
            vite_url: "http://localhost:5173".parse().ok(),
            ..Arguments::parse_from(["notes"]).settings
        };
        let state = AppState::open(settings, kits::chosen()).await.unwrap();
        let key = SigningKey::generate();
        let accounts = agents::accounts(&state).signing_key(key.id(), key.pem());
        let config = agents::config_with(&state, accounts).await.unwrap();
        Self {
            guest: TestClient::new(routes::app(&state, config).unwrap()),
            state,
            _folder: folder,
        }
    }

    async fn user(&self, email: &str) -> User {
        let created = self.state.users.create(email, PASSWORD).await;
        created.unwrap().unwrap()
    }

    /// An MCP client whose token holds every scope.
    fn mcp(&self, caller: ToolCaller) -> TestMcp {
        self.guest.mcp().as_caller(caller.scopes(declared_scopes()))
    }
}

#[test]
fn settings_are_read_as_people_save_them() {
    let given = [
        "notes",
        "--data=\"d\"\r",
        "--port=1\r",
        "--app-env=",
        "--app-name=Notes 'beta'",
    ];
    let read = Arguments::parse_from(given).settings;
    assert_eq!(
        (read.data.to_str(), read.port, &*read.app_name),
        (Some("d"), 1, "Notes 'beta'")
    );
    assert_eq!(read.is_development(), cfg!(debug_assertions));
}
