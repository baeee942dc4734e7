//! The demo: the same app in any kit, with a user and a token ready. `scripts/demo` runs it.

mod seed;

use std::process::ExitCode;

use notes::{Cli, agents, kits};

#[derive(clap::Args)]
struct Options {
    /// The front end.
    #[arg(long, value_enum, default_value = "react")]
    kit: Kit,
}

#[derive(Clone, clap::ValueEnum)]
enum Kit {
    React,
    Vue,
    Svelte,
    Html,
    Wasm,
    Api,
}

#[tokio::main]
async fn main() -> anyhow::Result<ExitCode> {
    let cli = Cli::<Options>::read()?;
    let frontend = match cli.extra.kit {
        Kit::React | Kit::Vue | Kit::Svelte => kits::inertia::frontend(),
        Kit::Html => kits::html::frontend(),
        Kit::Wasm => kits::wasm::frontend(),
        Kit::Api => kits::api::frontend(),
    };
    let serving = cli.command.is_none();
    cli.run(frontend, async |state| {
        let config = agents::config(state).await?;
        if !serving {
            return Ok(config);
        }
        Ok(config.resolver(seed::user_and_token(state).await?))
    })
    .await
}
