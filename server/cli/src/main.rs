//! The `suprnova` command: makes a project, runs it in development, and checks a running app.

mod doctor;
mod new;
mod serve;

use std::process::ExitCode;

use clap::Parser;

/// Make, run and check apps that serve tools to agents.
#[derive(Parser)]
#[command(name = "suprnova", version)]
enum Command {
    /// Write a new project with accounts, tools, MCP and OAuth
    New(new::New),
    /// Run the project in this folder, and rebuild it when a file changes
    Serve(serve::Serve),
    /// Write the schemas and TypeScript types of the project's tool inputs
    GenerateTypes(serve::GenerateTypes),
    /// Walk a running app as MCP clients do, and print each fault with its fix
    Doctor(doctor::Doctor),
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::New(command) => command.run(),
        Command::Serve(command) => command.run().await,
        Command::GenerateTypes(command) => command.run().await,
        Command::Doctor(command) => command.run().await,
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
