//! A project in memory, so that nothing is written until all of it is known.

use std::collections::BTreeMap;
use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, bail, ensure};

#[derive(Default)]
pub(super) struct Files(pub(super) BTreeMap<String, Vec<u8>>);

impl Files {
    pub(super) fn add(&mut self, path: impl Into<String>, content: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), content.into());
    }

    /// Fails when the text is not there, so that a change to a kit cannot pass unnoticed.
    pub(super) fn replace(&mut self, path: &str, from: &str, to: &str) -> anyhow::Result<()> {
        let text = self.text(path)?;
        ensure!(text.contains(from), "the kit's {path} lacks {from:?}");
        self.add(path, text.replace(from, to));
        Ok(())
    }

    pub(super) fn text(&self, path: &str) -> anyhow::Result<&str> {
        let bytes = self
            .0
            .get(path)
            .with_context(|| format!("the kit lacks {path}"))?;
        Ok(str::from_utf8(bytes)?)
    }

    /// The folder may exist if it holds nothing but a git repository.
    pub(super) fn write_into(&self, folder: &Path) -> anyhow::Result<()> {
        match fs::read_dir(folder) {
            Ok(mut entries) => ensure!(
                entries.all(|entry| entry.is_ok_and(|entry| entry.file_name() == ".git")),
                "{folder:?} is not empty: choose another name"
            ),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => bail!("{folder:?} cannot hold a project: {error}"),
        }
        self.0.iter().try_for_each(|(path, content)| {
            let path = folder.join(path);
            write_new(&path, content).with_context(|| format!("cannot write {path:?}"))
        })
    }
}

fn write_new(path: &Path, content: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    {
        use std::os::unix::fs::OpenOptionsExt;
        if path.ends_with(".env") {
            options.mode(0o600);
        } else if content.starts_with(b"#!/") {
            options.mode(0o777);
        }
    }
    options
        .write(true)
        .create_new(true)
        .open(path)?
        .write_all(content)
}
