//! The command line, and the server's life from binding a port to a graceful stop.

use std::io::IsTerminal;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::{Args, Parser};
use suprnova_agents::{AgentsCommand, AgentsConfig, App};
use tokio::net::TcpListener;
use tracing_subscriber::EnvFilter;

use crate::accounts::Sessions;
use crate::settings::Settings;
use crate::state::AppState;
use crate::web::Frontend;
use crate::{connections, env_file, routes};

const PRUNE_EVERY: Duration = Duration::from_secs(600);
/// How long running requests get to finish after a stop signal.
const GRACE: Duration = Duration::from_secs(30);

/// Serves the app, or runs one of its commands.
#[derive(Parser)]
pub struct Cli<Extra: Args = ()> {
    #[command(flatten)]
    settings: Settings,
    /// Options of the binary's own.
    #[command(flatten)]
    pub extra: Extra,
    /// A command to run in place of the server.
    #[command(subcommand)]
    pub command: Option<AgentsCommand>,
}

impl<Extra: Args> Cli<Extra> {
    /// Loads `.env`, starts the log and reads the command line.
    pub fn read() -> anyhow::Result<Self> {
        env_file::load()?;
        tracing_subscriber::fmt()
            .with_env_filter(EnvFilter::try_from_default_env().unwrap_or("info,sqlx=warn".into()))
            .with_ansi(std::io::stderr().is_terminal())
            .with_writer(std::io::stderr)
            .init();
        Ok(Self::parse())
    }

    /// Runs the command, or serves until Ctrl-C or SIGTERM.
    pub async fn run(
        self,
        frontend: Frontend,
        agents: impl AsyncFnOnce(&AppState) -> anyhow::Result<AgentsConfig>,
    ) -> anyhow::Result<ExitCode> {
        let build = async |settings: Settings| {
            ensure!(
                settings.app_url.is_some() || settings.is_development(),
                "Set APP_URL to the app's public address, such as https://notes.example.com."
            );
            let state = AppState::open(settings, frontend).await?;
            let app = routes::app(&state, agents(&state).await?)?;
            anyhow::Ok((state, app))
        };
        let mut settings = self.settings;
        if let Some(command) = self.command {
            let app = async { build(settings).await.map(|(_, app)| app) };
            return Ok(command.run(app).await);
        }

        // The port comes first, because the app's default address holds it.
        let port = settings.port;
        let listener = TcpListener::bind((settings.listen_address, port))
            .await
            .with_context(|| format!("cannot listen on port {port}; choose another with --port"))?;
        settings.port = listener.local_addr()?.port();
        let (state, app) = build(settings).await?;
        serve(&state, app, listener).await?;
        Ok(ExitCode::SUCCESS)
    }
}

async fn serve(state: &AppState, app: App, listener: TcpListener) -> anyhow::Result<()> {
    let (stop, stopped) = (stop_signal()?, stop_signal()?);
    println!("Listening on http://localhost:{}", state.settings.port);
    tokio::select! {
        () = connections::serve(listener, app, stop) => {}
        () = async { stopped.await; tokio::time::sleep(GRACE).await } => {}
        () = prune(state) => {}
    }
    Ok(())
}

async fn prune(state: &AppState) {
    let sessions = Sessions(state.pool.clone());
    loop {
        if let Err(error) = sessions.prune().await.and(state.notes.prune().await) {
            tracing::warn!(%error, "could not prune old rows");
        }
        tokio::time::sleep(PRUNE_EVERY).await;
    }
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
