//! The files that `build.rs` put into the program.

use anyhow::Context;

static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// Each file below `folder`, with its path from there.
pub(super) fn under(folder: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    FILES.iter().filter_map(move |(path, bytes)| {
        Some((path.strip_prefix(folder)?.strip_prefix('/')?, *bytes))
    })
}

pub(super) fn text(path: &str) -> anyhow::Result<&'static str> {
    let (_, bytes) = FILES
        .iter()
        .find(|(name, _)| *name == path)
        .with_context(|| format!("{path} is not embedded"))?;
    Ok(str::from_utf8(bytes)?)
}
