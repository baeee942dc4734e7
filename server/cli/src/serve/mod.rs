//! `suprnova serve` and `suprnova generate-types`, for the project in the current folder.

mod build;
mod frontend;
mod process;
mod watch;

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, bail};
use tokio::process::{Child, Command};

use frontend::Frontend;
use process::{ended, start, stop_signal, succeed};
use watch::Watch;

const BACKEND: [&str; 6] = [
    "src",
    "templates",
    "migrations",
    "public",
    "Cargo.toml",
    ".env",
];

#[derive(clap::Args)]
pub(crate) struct Serve {
    /// Options for the app, such as --port 4000
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    options: Vec<OsString>,
}

impl Serve {
    pub(crate) async fn run(self) -> anyhow::Result<ExitCode> {
        enter_project()?;
        // Leaving this drops every child, which ends it.
        tokio::select! {
            stopped = stop_signal() => stopped?,
            failed = self.develop() => failed?,
        }
        Ok(ExitCode::SUCCESS)
    }

    async fn develop(&self) -> anyhow::Result<()> {
        let mut backend = Watch::new(&BACKEND);
        let mut sources = Watch::new(&["frontend/src"]);
        let mut frontend = Frontend::start().await?;
        let mut app = None;
        wait_on_failure(self.restart(&mut app, &frontend).await);
        loop {
            tokio::select! {
                () = backend.changed() => wait_on_failure(self.restart(&mut app, &frontend).await),
                () = sources.changed() => wait_on_failure(frontend.build().await),
                status = ended(app.as_mut()) => {
                    app = None;
                    eprintln!("The app ended ({}). Waiting for a change.", status?);
                }
                status = ended(frontend.vite()) => bail!("Vite ended ({})", status?),
            }
        }
    }

    /// The old app goes on serving if the new one does not compile.
    async fn restart(&self, app: &mut Option<Child>, frontend: &Frontend) -> anyhow::Result<()> {
        // Windows cannot replace the file of a running program.
        if cfg!(windows) {
            process::stop(app).await?;
        }
        let program = build::program().await?;
        let mut command = Command::new(&program);
        if let Some(url) = frontend.vite_url() {
            succeed(Command::new(&program).arg("generate-types")).await?;
            command.env("VITE_URL", url);
        }
        process::stop(app).await?;
        *app = Some(start(command.args(&self.options))?);
        Ok(())
    }
}

fn wait_on_failure(outcome: anyhow::Result<()>) {
    if let Err(error) = outcome {
        eprintln!("{error:#}. Waiting for a change.");
    }
}

#[derive(clap::Args)]
pub(crate) struct GenerateTypes {
    /// The file to write, from the project's root [default: frontend/src/types/tool-schemas.ts]
    #[arg(long, value_name = "FILE")]
    out: Option<OsString>,
    /// Write nothing, and fail if the file is out of date
    #[arg(long)]
    check: bool,
}

impl GenerateTypes {
    pub(crate) async fn run(self) -> anyhow::Result<ExitCode> {
        enter_project()?;
        let mut command = Command::new(build::program().await?);
        command
            .arg("generate-types")
            .args(self.check.then_some("--check"));
        if let Some(file) = self.out {
            command.arg("--out").arg(file);
        }
        let status = start(&mut command)?.wait().await?;
        Ok(ExitCode::from(u8::from(!status.success())))
    }
}

fn enter_project() -> anyhow::Result<()> {
    let here = env::current_dir()?;
    let has_manifest = |folder: &Path| folder.join("Cargo.toml").is_file();
    // A Rust front end has a manifest of its own.
    let is_frontend =
        |folder: &Path| folder.ends_with("frontend") && has_manifest(&folder.join(".."));
    let root = here
        .ancestors()
        .find(|folder| has_manifest(folder) && !is_frontend(folder));
    let root = root.context(
        "there is no Cargo.toml here or above: enter a project, or make one with `suprnova new`",
    )?;
    Ok(env::set_current_dir(root)?)
}
