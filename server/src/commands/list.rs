use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::manifest::{Exposure, Manifest};
use crate::body::without_bom;
use crate::routing::App;

#[derive(Clone, Debug, Args)]
pub struct List {
    /// Print a stable manifest, to commit and check
    #[arg(long, conflicts_with = "check")]
    json: bool,
    /// Fail if what the app exposes differs from this manifest
    #[arg(long, value_name = "FILE")]
    check: Option<PathBuf>,
}

impl List {
    pub(super) fn run(self, app: &App) -> Result<(), String> {
        let manifest = Manifest::of(app);
        let text = match &self.check {
            Some(file) => check(&manifest, file)?,
            None if self.json => {
                serde_json::to_string_pretty(&manifest).map_err(|error| error.to_string())?
            }
            None => table(&manifest),
        };
        // A reader such as `head` may close the pipe early, which is no failure.
        match writeln!(std::io::stdout(), "{text}") {
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
                Err(format!("stdout failed: {error}"))
            }
            _ => Ok(()),
        }
    }
}

fn check(manifest: &Manifest, file: &Path) -> Result<String, String> {
    let fix = format!(
        "If this is meant, run `agents:list --json > {}`.",
        file.display()
    );
    let bytes = std::fs::read(file)
        .map_err(|error| format!("{} cannot be read: {error}. {fix}", file.display()))?;
    let recorded = serde_json::from_slice(without_bom(&bytes)).map_err(|error| {
        format!(
            "{} is not a manifest in UTF-8: {error}. {fix}",
            file.display()
        )
    })?;
    match &manifest.differences(&recorded)[..] {
        [] => Ok(format!(
            "{} matches all {} tools.",
            file.display(),
            manifest.tools.len()
        )),
        lines => Err(format!(
            "The app's exposure differs from {}:\n- {}\n{fix}",
            file.display(),
            lines.join("\n- ")
        )),
    }
}

fn table(manifest: &Manifest) -> String {
    let head = ["TOOL", "ROUTE", "CALLERS", "SCOPES", "SURFACES", ""].map(str::to_owned);
    let rows: Vec<_> = [head]
        .into_iter()
        .chain(manifest.tools.iter().map(|(name, tool)| row(name, tool)))
        .collect();
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: [usize; 6] = std::array::from_fn(width);
    let line = |row: &[String; 6]| {
        let cells: String = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell:width$}  "))
            .collect();
        cells.trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn row(name: &str, tool: &Exposure) -> [String; 6] {
    let endpoints = tool.endpoints.iter().map(|(path, alias)| {
        if alias == name {
            path.clone()
        } else {
            format!("{path} as {alias}")
        }
    });
    let surfaces: Vec<_> = endpoints
        .chain(tool.surfaces.contains(&"page").then(|| "page".to_owned()))
        .collect();
    [
        name.to_owned(),
        tool.route.clone(),
        tool.callers.join(", "),
        if tool.scopes.is_empty() {
            "-".to_owned()
        } else {
            tool.scopes.join(" ")
        },
        surfaces.join(", "),
        tool.open_write
            .map(|who| format!("writes, open to {who}"))
            .unwrap_or_default(),
    ]
}
