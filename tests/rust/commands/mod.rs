//! An app's own binary, run as its users run it.

mod generate_types;
mod list;
mod stdio;

use std::process::Command;

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_commands"));
    command.args(arguments);
    command
}

/// What it printed on stdout, or on stderr if it failed.
fn run(arguments: &[&str]) -> Result<String, String> {
    let output = command(arguments).output().unwrap();
    match output.status.success() {
        true => Ok(String::from_utf8(output.stdout).unwrap()),
        false => Err(String::from_utf8(output.stderr).unwrap()),
    }
}
