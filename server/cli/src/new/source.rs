//! Where a new project gets the libraries: from wherever this program came.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, ensure};
use toml_edit::{DocumentMut, InlineTable};
use url::Url;

#[derive(Debug, PartialEq)]
pub(super) enum Source {
    Registry,
    Checkout(PathBuf),
    Git { url: String, commit: String },
}

impl Source {
    pub(super) fn of_this_program() -> anyhow::Result<Self> {
        let Some(checkout) = option_env!("SUPRNOVA_CHECKOUT") else {
            return Ok(Self::Registry);
        };
        // `cargo install` records each program's source in the folder above `bin`.
        let program = fs::canonicalize(env::current_exe()?)?;
        let record = program
            .ancestors()
            .nth(2)
            .map(|root| root.join(".crates.toml"));
        let record = record.and_then(|path| fs::read_to_string(path).ok());
        if let Some(git) = record.as_deref().and_then(Self::git_in) {
            return Ok(git);
        }
        let checkout = PathBuf::from(checkout);
        ensure!(
            checkout.join("server/Cargo.toml").is_file(),
            "this program was built from {checkout:?}, which is gone: install it again from where the checkout is now"
        );
        Ok(Self::Checkout(checkout))
    }

    /// Reads a key such as `suprnova-cli 0.1.0 (git+URL?branch=main#COMMIT)`.
    pub(super) fn git_in(record: &str) -> Option<Self> {
        let record: DocumentMut = record.parse().ok()?;
        let start = concat!(
            env!("CARGO_PKG_NAME"),
            " ",
            env!("CARGO_PKG_VERSION"),
            " (git+"
        );
        let mut installed = record.get("v1")?.as_table()?.iter();
        let source = installed.find_map(|(key, _)| key.strip_prefix(start)?.strip_suffix(')'))?;
        let mut url = Url::parse(source).ok()?;
        let commit = url.fragment()?.to_owned();
        url.set_fragment(None);
        url.set_query(None);
        // The manifest will be committed, and over HTTP even a user name may be a token.
        _ = url.set_password(None);
        if url.scheme().starts_with("http") {
            _ = url.set_username("");
        }
        Some(Self::Git {
            url: url.into(),
            commit,
        })
    }

    /// The Cargo dependency on the crate in this folder of the repository.
    pub(super) fn dependency(&self, folder: &str) -> anyhow::Result<InlineTable> {
        Ok(match self {
            Self::Registry => InlineTable::from_iter([("version", env!("CARGO_PKG_VERSION"))]),
            Self::Git { url, commit } => InlineTable::from_iter([("git", url), ("rev", commit)]),
            Self::Checkout(checkout) => {
                let path = checkout.join(folder);
                InlineTable::from_iter([(
                    "path",
                    path.to_str().context("the checkout's path is not UTF-8")?,
                )])
            }
        })
    }
}
