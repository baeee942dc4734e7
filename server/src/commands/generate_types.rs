use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use clap::Args;
use serde_json::Value;

use super::typescript::module;
use crate::tool::InputType;

#[derive(Clone, Debug, Args)]
pub struct GenerateTypes {
    /// The file to write
    #[arg(
        long,
        value_name = "FILE",
        default_value = "frontend/src/types/tool-schemas.ts"
    )]
    out: PathBuf,
    /// Write nothing, and fail if the file is out of date
    #[arg(long)]
    check: bool,
}

impl GenerateTypes {
    pub(super) fn run(self) -> Result<(), String> {
        let (text, file) = (module(&input_schemas()?)?, self.out.display());
        // Git may have checked the file out with CRLF. An unchanged file is left alone, so Vite does not reload.
        if fs::read_to_string(&self.out).is_ok_and(|current| {
            current
                .trim_start_matches('\u{feff}')
                .lines()
                .eq(text.lines())
        }) {
            return Ok(());
        }
        if self.check {
            return Err(format!(
                "{file} is out of date. Run `generate-types` without --check."
            ));
        }
        let folder = self.out.parent().map_or(Ok(()), fs::create_dir_all);
        folder
            .and_then(|()| fs::write(&self.out, text))
            .map_err(|error| format!("{file} cannot be written: {error}"))?;
        eprintln!("Wrote {file}");
        Ok(())
    }
}

fn input_schemas() -> Result<BTreeMap<&'static str, Value>, String> {
    let mut schemas = BTreeMap::new();
    for input in inventory::iter::<InputType> {
        let mut schema = (input.schema)().clone();
        schema.sort_all_objects();
        if schemas
            .insert(input.name, schema.clone())
            .is_some_and(|other| other != schema)
        {
            return Err(format!(
                "Two different #[tool_input] types are named `{}`, and the file is keyed by name. Rename one.",
                input.name
            ));
        }
    }
    Ok(schemas)
}
