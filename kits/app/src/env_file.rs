//! Loads `.env`, and refuses what dotenvy would silently read as something else.

use std::io::ErrorKind;

use anyhow::{Context, bail, ensure};

pub(crate) fn load() -> anyhow::Result<()> {
    let text = match std::fs::read_to_string(".env") {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        // dotenvy takes a space at the very end for the start of another value.
        read => read.context("cannot read .env")? + "\n",
    };
    let text = text.trim_start_matches('\u{feff}');
    for (number, line) in (1..).zip(text.lines()) {
        let value = line.split_once('=').map_or("", |(_, value)| value.trim());
        let is_literal = line.trim_start().starts_with('#') || value.starts_with('\'');
        ensure!(
            is_literal || !value.replace("${", "").replace("\\$", "").contains('$'),
            "Line {number} of .env has a $. Put the value in single quotes, or write ${{NAME}}."
        );
    }
    let mut names = Vec::new();
    for entry in dotenvy::from_read_iter(text.as_bytes()) {
        // The parser's own message would repeat the line, and with it a secret.
        let Ok((name, _)) = entry else {
            bail!(
                ".env cannot be read after {}. Put a value with spaces or backslashes in single \
                 quotes, and one with an apostrophe in double quotes.",
                names.last().map_or("its start", String::as_str)
            );
        };
        // The first would win, so a key that was added to replace a leaked one would not.
        ensure!(
            !names.contains(&name),
            ".env sets {name} twice. Remove one."
        );
        names.push(name);
    }
    Ok(dotenvy::from_read(text.as_bytes())?)
}
