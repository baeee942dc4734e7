//! `suprnova new`: the shared backend and one kit's front end, as a project of its own.

mod backend;
mod embedded;
mod files;
mod frontend;
mod keys;
mod kit;
mod manifest;
mod readme;
mod source;
#[cfg(test)]
mod tests;

use std::path::{self, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};

use files::Files;
use kit::Kit;
use source::Source;

const GITIGNORE: &str = "/target/\n/.data/\n.env\nnode_modules/\n/frontend/dist/\n";
/// Cargo keeps these for its own folders.
const RESERVED_NAMES: [&str; 4] = ["build", "deps", "examples", "incremental"];

#[derive(clap::Args)]
pub(crate) struct New {
    /// The folder to make, which also names the project
    name: PathBuf,
    /// The front end
    #[arg(long, value_enum, ignore_case = true, default_value = "react")]
    kit: Kit,
}

impl New {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let folder = path::absolute(&self.name)?;
        let name = folder.file_name().context("the folder has no name")?;
        let name = name.to_string_lossy();
        project(&name, self.kit, &Source::of_this_program()?)?.write_into(&folder)?;
        println!(
            "Made {name}. Start it with:\n\n  cd {:?}\n  suprnova serve",
            self.name
        );
        Ok(ExitCode::SUCCESS)
    }
}

fn project(name: &str, kit: Kit, source: &Source) -> anyhow::Result<Files> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
    ensure!(
        name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.len() <= 55
            && name.bytes().all(is_plain),
        "{name:?} cannot name a project: begin with a letter, and use at most 55 letters, digits, `-` and `_`"
    );
    ensure!(
        !RESERVED_NAMES.contains(&name) && !manifest::is_dependency(name)?,
        "Cargo or one of the project's dependencies already uses the name {name:?}: choose another"
    );
    let mut files = Files::default();
    backend::add(&mut files, kit)?;
    frontend::add(&mut files, name, kit, source)?;
    manifest::add(&mut files, name, kit, source)?;
    files.add(".env", keys::env_file(name)?);
    files.add(".gitignore", GITIGNORE);
    files.add("README.md", readme::text(name, kit));
    Ok(files)
}
