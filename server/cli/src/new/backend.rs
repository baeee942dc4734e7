//! The Rust app, without the demo and without the other kits' modules and templates.

use std::collections::BTreeSet;

use super::{Files, Kit, embedded, manifest};

const APP: &str = "kits/app";
const INDEX: &str = "src/kits/mod.rs";

pub(super) fn add(files: &mut Files, kit: Kit) -> anyhow::Result<()> {
    let index = embedded::text(&format!("{APP}/{INDEX}"))?;
    let mut unused: BTreeSet<_> = index.lines().filter_map(declared_module).collect();
    keep(kit.module(), &mut unused);

    for (path, content) in embedded::under(APP) {
        let is_elsewhere = path == "manifest.toml" || path.starts_with("frontend/");
        let is_unused = module_of(path).is_some_and(|module| unused.contains(module));
        if !is_elsewhere && !is_unused && !path.starts_with("src/bin/") {
            files.add(path, content);
        }
    }
    let is_kept = |line: &&str| declared_module(line).is_none_or(|module| !unused.contains(module));
    files.add(
        INDEX,
        index
            .split_inclusive('\n')
            .filter(is_kept)
            .collect::<String>(),
    );
    files.replace(
        INDEX,
        "inertia::frontend",
        &format!("{}::frontend", kit.module()),
    )?;
    files.replace(
        "src/main.rs",
        "use notes::",
        &format!("use {}::", manifest::LIBRARY),
    )
}

/// Takes `module` out of `unused`, and with it each sibling that it imports.
fn keep(module: &str, unused: &mut BTreeSet<&str>) {
    if !unused.remove(module) {
        return;
    }
    let sources = embedded::under(APP).filter(|(path, _)| module_of(path) == Some(module));
    let text: String = sources
        .map(|(_, content)| String::from_utf8_lossy(content))
        .collect();
    let imports = ["use super::", "use crate::kits::"].map(|start| text.split(start).skip(1));
    for rest in imports.into_iter().flatten() {
        let import = rest.split(';').next().unwrap_or_default();
        for word in import.split(|c: char| !c.is_alphanumeric() && c != '_') {
            keep(word, unused);
        }
    }
}

fn declared_module(line: &str) -> Option<&str> {
    line.split_once("mod ")?.1.trim_end().strip_suffix(';')
}

fn module_of(path: &str) -> Option<&str> {
    let rest = path
        .strip_prefix("src/kits/")
        .or(path.strip_prefix("templates/"))?;
    rest.split(['/', '.']).next()
}
