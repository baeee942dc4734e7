//! Embeds the kits, and in a checkout the npm package too.
//!
//! `kits/` holds only links to the real kits, which `cargo package` follows. It would skip a folder
//! with a `Cargo.toml`, so those kits are linked entry by entry, the manifest as `manifest.toml`.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use walkdir::{DirEntry, WalkDir};

fn main() -> Result<(), Box<dyn Error>> {
    let here = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    if !here.join("kits/app/src").is_dir() {
        return Err(
            "the kits' links are plain files here; clone with `git clone -c core.symlinks=true`"
                .into(),
        );
    }
    let mut table = String::from("&[\n");
    let is_built =
        |entry: &DirEntry| entry.file_name() == "dist" || entry.file_name() == "node_modules";
    embed(&mut table, &here, "kits", |entry| !is_built(entry))?;

    let checkout = here.ancestors().nth(2);
    if let Some(checkout) = checkout.filter(|_| here.join("kits/workspace.toml").is_symlink()) {
        println!("cargo::rustc-env=SUPRNOVA_CHECKOUT={}", checkout.display());
        for path in [
            "pkg/package.json",
            "pkg/LICENSE-MIT",
            "pkg/LICENSE-APACHE",
            "pkg/dist",
        ] {
            embed(&mut table, checkout, path, |_| true)?;
        }
    }
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("files.rs"),
        table + "]",
    )?)
}

fn embed(
    table: &mut String,
    base: &Path,
    path: &str,
    keep: impl FnMut(&DirEntry) -> bool,
) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={}", base.join(path).display());
    let entries = WalkDir::new(base.join(path))
        .follow_links(true)
        .sort_by_file_name();
    for entry in entries.into_iter().filter_entry(keep) {
        let entry = entry?;
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if entry.file_type().is_file() && !is_hidden {
            let name = entry
                .path()
                .strip_prefix(base)?
                .to_string_lossy()
                .replace('\\', "/");
            writeln!(table, "({name:?}, include_bytes!({:?})),", entry.path())?;
        }
    }
    Ok(())
}
