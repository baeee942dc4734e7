//! Child processes that end with this one.

use std::future::pending;
use std::io;
use std::process::{ExitStatus, Stdio};

use anyhow::{Context, ensure};
use tokio::process::{Child, Command};

pub(super) fn start(command: &mut Command) -> anyhow::Result<Child> {
    let child = command.stdin(Stdio::null()).kill_on_drop(true).spawn();
    let program = command.as_std().get_program().display();
    child.with_context(|| format!("cannot run `{program}`; is it installed?"))
}

pub(super) async fn succeed(command: &mut Command) -> anyhow::Result<()> {
    let status = start(command)?.wait().await?;
    let command = command.as_std();
    let words = [command.get_program()]
        .into_iter()
        .chain(command.get_args());
    let words: Vec<_> = words.map(|word| word.to_string_lossy()).collect();
    ensure!(status.success(), "`{}` failed", words.join(" "));
    Ok(())
}

/// Returns once the child is gone, and so has let go of its port.
pub(super) async fn stop(child: &mut Option<Child>) -> io::Result<()> {
    match child.take() {
        Some(mut child) => child.kill().await,
        None => Ok(()),
    }
}

/// Never resolves if there is no child.
pub(super) async fn ended(child: Option<&mut Child>) -> io::Result<ExitStatus> {
    match child {
        Some(child) => child.wait().await,
        None => pending().await,
    }
}

#[cfg(unix)]
pub(super) async fn stop_signal() -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut hang_up = signal(SignalKind::hangup())?;
    tokio::select! {
        interrupted = tokio::signal::ctrl_c() => interrupted,
        _ = terminate.recv() => Ok(()),
        _ = hang_up.recv() => Ok(()),
    }
}

#[cfg(not(unix))]
pub(super) async fn stop_signal() -> io::Result<()> {
    tokio::signal::ctrl_c().await
}
