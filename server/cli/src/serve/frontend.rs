//! The project's `frontend/` folder in development.

use std::fs;
use std::net::TcpListener;
use std::path::{self, Path};

use tokio::process::{Child, Command};

use super::process::{start, succeed};

const FOLDER: &str = "frontend";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
const VITE: &str = "node_modules/vite/bin/vite.js";
const VITE_HOST: &str = "127.0.0.1";
const VITE_PORT: u16 = 5173;

pub(super) enum Frontend {
    None,
    /// A dev server, which watches its own files.
    Vite {
        server: Child,
        port: u16,
    },
    /// A command that writes `frontend/dist`.
    Built(Command),
}

impl Frontend {
    pub(super) async fn start() -> anyhow::Result<Self> {
        let folder = path::absolute(FOLDER)?;
        let in_folder = |program: &Path, arguments: &[&str]| {
            let mut command = Command::new(program);
            command.args(arguments).current_dir(&folder);
            command
        };
        let has_package = folder.join("package.json").is_file();
        if has_package && needs_install(&folder) {
            succeed(&mut in_folder(
                NPM.as_ref(),
                &["install", "--no-audit", "--no-fund"],
            ))
            .await?;
        }
        let mut frontend = if folder.join(VITE).is_file() {
            let free = TcpListener::bind((VITE_HOST, VITE_PORT))
                .or_else(|_| TcpListener::bind((VITE_HOST, 0)));
            let port = free?.local_addr()?.port();
            // Not through npm, which would leave Vite running when it is ended.
            let mut vite = in_folder(
                "node".as_ref(),
                &[VITE, "--host", VITE_HOST, "--port", &port.to_string()],
            );
            // Vite's banner would invite people to its own port, which serves no pages.
            let server = start(vite.args([
                "--strictPort",
                "--logLevel",
                "warn",
                "--clearScreen",
                "false",
            ]))?;
            Self::Vite { server, port }
        } else if has_package {
            Self::Built(in_folder(NPM.as_ref(), &["run", "--silent", "build"]))
        } else if folder.join("build").is_file() {
            Self::Built(in_folder(&folder.join("build"), &[]))
        } else {
            Self::None
        };
        frontend.build().await?;
        Ok(frontend)
    }

    pub(super) async fn build(&mut self) -> anyhow::Result<()> {
        match self {
            Self::Built(command) => succeed(command).await,
            Self::None | Self::Vite { .. } => Ok(()),
        }
    }

    pub(super) fn vite(&mut self) -> Option<&mut Child> {
        match self {
            Self::Vite { server, .. } => Some(server),
            Self::None | Self::Built(_) => None,
        }
    }

    pub(super) fn vite_url(&self) -> Option<String> {
        match self {
            Self::Vite { port, .. } => Some(format!("http://{VITE_HOST}:{port}")),
            Self::None | Self::Built(_) => None,
        }
    }
}

/// npm writes its hidden lockfile last, so an install that was cut short runs again.
fn needs_install(folder: &Path) -> bool {
    let modified = |path| {
        fs::metadata(folder.join(path))
            .and_then(|file| file.modified())
            .ok()
    };
    let uses_another_manager = ["pnpm-lock.yaml", "yarn.lock", "bun.lock"]
        .into_iter()
        .any(|lock| modified(lock).is_some());
    !uses_another_manager && modified("node_modules/.package-lock.json") < modified("package.json")
}
