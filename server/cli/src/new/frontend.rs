//! The project's `frontend/` folder.

use anyhow::Context;
use serde_json::Value;

use super::{Files, Kit, Source, embedded};

const PACKAGE: &str = "suprnova-webmcp";
const MANIFEST: &str = "frontend/package.json";

pub(super) fn add(files: &mut Files, name: &str, kit: Kit, source: &Source) -> anyhow::Result<()> {
    let Some(folder) = kit.folder() else {
        return Ok(());
    };
    let shared = embedded::under("kits/app/frontend").filter(|_| kit.uses_vite());
    for (path, content) in shared.chain(embedded::under(&format!("kits/{folder}"))) {
        if path != "manifest.toml" {
            files.add(format!("frontend/{path}"), content);
        }
    }
    if kit.uses_vite() {
        for path in ["frontend/tsconfig.json", "frontend/vite.config.ts"] {
            files.replace(path, "../app/frontend/", "./")?;
        }
    }
    if !files.0.contains_key(MANIFEST) {
        return Ok(());
    }
    let own_name = format!(r#""{}-frontend""#, name.to_ascii_lowercase());
    files.replace(MANIFEST, &format!(r#""notes-{folder}""#), &own_name)?;
    let dependency = |version: &str| format!(r#""{PACKAGE}": "{version}""#);
    if files.text(MANIFEST)?.contains(PACKAGE) {
        let version = match source {
            Source::Registry => format!("^{}", env!("CARGO_PKG_VERSION")),
            Source::Checkout(_) | Source::Git { .. } => vendor(files)?,
        };
        files.replace(MANIFEST, &dependency("*"), &dependency(&version))?;
    }
    Ok(())
}

/// npm cannot install one folder of a git repository, and a link into a checkout would bring a
/// second copy of React. So the project carries the built package.
fn vendor(files: &mut Files) -> anyhow::Result<String> {
    let folder = format!("vendor/{PACKAGE}");
    for (path, content) in embedded::under("pkg") {
        files.add(format!("frontend/{folder}/{path}"), content);
    }
    // npm would install the tools that build the package.
    let path = format!("frontend/{folder}/package.json");
    let mut manifest: Value = serde_json::from_str(files.text(&path)?)?;
    let members = manifest
        .as_object_mut()
        .context("package.json is no object")?;
    members.retain(|name, _| name != "devDependencies" && name != "scripts");
    files.add(path, format!("{manifest:#}\n"));
    Ok(format!("file:{folder}"))
}
