//! Notices saved files by polling, which also works in containers and on network drives.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use tokio::time::sleep;
use walkdir::{DirEntry, WalkDir};

const INTERVAL: Duration = Duration::from_millis(300);

pub(super) struct Watch {
    roots: &'static [&'static str],
    seen: BTreeMap<PathBuf, SystemTime>,
}

impl Watch {
    pub(super) fn new(roots: &'static [&'static str]) -> Self {
        let seen = scan(roots);
        Self { roots, seen }
    }

    /// Resolves when a file differs from the last time that this resolved. Cancel-safe.
    pub(super) async fn changed(&mut self) {
        loop {
            sleep(INTERVAL).await;
            let now = scan(self.roots);
            if now != self.seen {
                self.seen = now;
                return;
            }
        }
    }
}

fn scan(roots: &[&str]) -> BTreeMap<PathBuf, SystemTime> {
    let entries = roots.iter().flat_map(WalkDir::new).flatten();
    let files = entries.filter(|entry| entry.file_type().is_file() && !is_an_editors(entry));
    let stamp = |file: DirEntry| {
        Some((
            file.path().to_owned(),
            file.metadata().ok()?.modified().ok()?,
        ))
    };
    files.filter_map(stamp).collect()
}

/// Swap and backup files change with every few keys.
fn is_an_editors(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() > 0 && (name.starts_with(['.', '#']) || name.ends_with('~'))
}
