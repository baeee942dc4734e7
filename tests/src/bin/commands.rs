//! An app's binary, for the tests of its commands and of stdio.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::process::ExitCode;

use clap::Parser;
use serde::Deserialize;
use suprnova_agents::routing::post;
use suprnova_agents::{AgentsCommand, Progress, tool, tool_input, tool_schema};
use suprnova_tests::manual_app::{routes, serve};

#[tool_schema]
#[derive(Deserialize, Debug)]
#[serde(rename_all = "snake_case")]
enum Kind {
    File,
    Folder,
}

/// A tree, */ with its children.
#[tool_input]
#[derive(Debug)]
#[allow(dead_code)]
struct Tree {
    kind: Kind,
    #[serde(rename = "file-size")]
    size: Option<u32>,
    labels: BTreeMap<String, bool>,
    children: Vec<Tree>,
}

#[tool(name = "plant_tree", description = "Never finish.", callers = [public])]
async fn plant(progress: Progress, tree: Tree) {
    progress.describe(0, None, format!("{:?}", tree.kind));
    std::future::pending().await
}

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: AgentsCommand,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let app = async {
        Ok::<_, Infallible>(serve(
            routes()
                .route("/trees", post(plant))
                .share_tools(["write_post"]),
        ))
    };
    Arguments::parse().command.run(app).await
}
