//! The kits' Cargo manifests, with all that they inherit from this workspace written out.

use anyhow::Context;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, Value, value};

use super::{Files, Kit, Source, embedded};

/// The name of the library that `src/main.rs` uses, whatever the project is called.
pub(super) const LIBRARY: &str = "app";

pub(super) fn add(files: &mut Files, name: &str, kit: Kit, source: &Source) -> anyhow::Result<()> {
    let root = read("kits/workspace.toml")?;
    let mut app = standalone("app", name, &root, source)?;
    app["lib"]["name"] = value(LIBRARY);
    // Also keeps the project out of any workspace in a folder above it.
    app["workspace"] = Table::new().into();
    if kit == Kit::Wasm {
        app["workspace"]["members"] = value(Array::from_iter(["frontend"]));
        let frontend = standalone("wasm", &format!("{name}-frontend"), &root, source)?;
        files.add("frontend/Cargo.toml", frontend.to_string());
    }
    let mut profiles = DocumentMut::new();
    profiles["profile"] = Table::new().into();
    profiles["profile"]["dev"] = root["profile"]["dev"].clone();
    profiles["profile"]
        .as_table_mut()
        .context("no profile")?
        .set_implicit(true);
    files.add("Cargo.toml", format!("{app}{profiles}"));
    // The versions that the kits were tested with. The first build drops what is not needed.
    files.add("Cargo.lock", embedded::text("kits/workspace.lock")?);
    Ok(())
}

pub(super) fn is_dependency(name: &str) -> anyhow::Result<bool> {
    Ok(read("kits/app/manifest.toml")?["dependencies"]
        .get(name)
        .is_some())
}

fn read(path: &str) -> anyhow::Result<DocumentMut> {
    Ok(embedded::text(path)?.parse()?)
}

fn standalone(
    kit: &str,
    name: &str,
    root: &DocumentMut,
    source: &Source,
) -> anyhow::Result<DocumentMut> {
    let workspace = &root["workspace"];
    let mut manifest = read(&format!("kits/{kit}/manifest.toml"))?;
    manifest.remove("bin");
    manifest.remove("lints");

    let package = manifest["package"].as_table_mut().context("no package")?;
    package.clear();
    package["name"] = value(name);
    package["version"] = value("0.1.0");
    for key in ["edition", "rust-version"] {
        package[key] = workspace["package"][key].clone();
    }
    package["publish"] = value(false);

    write_out(manifest.as_table_mut(), &workspace["dependencies"], source)?;
    Ok(manifest)
}

/// Finds the tables of dependencies, under `[target]` too.
fn write_out(table: &mut dyn TableLike, inherited: &Item, source: &Source) -> anyhow::Result<()> {
    for (key, item) in table.iter_mut() {
        let Some(below) = item.as_table_like_mut() else {
            continue;
        };
        if !key.ends_with("dependencies") {
            write_out(below, inherited, source)?;
            continue;
        }
        for (mut name, own) in below.iter_mut() {
            if own.get("workspace").is_some() {
                let shared = inherited
                    .get(name.get())
                    .with_context(|| format!("the workspace lacks {name}"))?;
                *own = value(dependency(shared, own, source)?);
                name.fmt();
            }
        }
    }
    Ok(())
}

fn dependency(shared: &Item, own: &Item, source: &Source) -> anyhow::Result<Value> {
    let mut table = match (shared.get("path").and_then(Item::as_str), shared.as_str()) {
        (Some(folder), _) => source.dependency(folder)?,
        (None, Some(version)) => InlineTable::from_iter([("version", version)]),
        (None, None) => shared.as_inline_table().cloned().unwrap_or_default(),
    };
    let lists = [shared, own].map(|item| item.get("features").and_then(Item::as_array));
    let features: Array = lists
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(Value::as_str)
        .collect();
    if !features.is_empty() {
        table.insert("features", features.into());
    }
    table.fmt();
    Ok(match table.get("version").and_then(Value::as_str) {
        Some(version) if table.len() == 1 => version.into(),
        _ => Value::from(table).decorated(" ", ""),
    })
}
