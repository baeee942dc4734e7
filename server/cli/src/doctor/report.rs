//! What the doctor prints. Every line passes through here, since most quote the server.

use std::io::{Write, stdout};
use std::process::ExitCode;

const MAX_LINE_CHARS: usize = 500;
const MAX_PRINTED_FINDINGS: usize = 200;

/// Something that stops a client, and what to do about it.
#[derive(Debug)]
pub(super) struct Fault {
    pub(super) what: String,
    pub(super) fix: String,
}

impl Fault {
    pub(super) fn new(what: impl Into<String>, fix: impl Into<String>) -> Self {
        Self {
            what: what.into(),
            fix: fix.into(),
        }
    }
}

pub(super) struct Report {
    secret: Option<String>,
    faults: usize,
    warnings: usize,
}

impl Report {
    pub(super) fn hiding(secret: Option<&str>) -> Self {
        Self {
            secret: secret.map(str::to_owned),
            faults: 0,
            warnings: 0,
        }
    }

    pub(super) fn pass(&self, what: impl AsRef<str>) {
        self.print("ok", what.as_ref());
    }

    pub(super) fn note(&self, what: impl AsRef<str>) {
        self.print("note", what.as_ref());
    }

    pub(super) fn fault(&mut self, fault: Fault) {
        self.faults += 1;
        self.finding("FAULT", &fault, self.faults);
    }

    /// For what stops only some clients.
    pub(super) fn warn(&mut self, fault: Fault) {
        self.warnings += 1;
        self.finding("warn", &fault, self.warnings);
    }

    pub(super) fn check<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.fault(fault)).ok()
    }

    /// Prints the outcome of a check that says in one sentence what held.
    pub(super) fn line(&mut self, result: Result<String, Fault>) {
        if let Some(what) = self.check(result) {
            self.pass(what);
        }
    }

    pub(super) fn finish(self) -> ExitCode {
        let (faults, warnings) = (count(self.faults, "fault"), count(self.warnings, "warning"));
        _ = writeln!(stdout(), "\n{faults}, {warnings}");
        ExitCode::from(u8::from(self.faults > 0))
    }

    fn finding(&self, label: &str, fault: &Fault, number: usize) {
        if number <= MAX_PRINTED_FINDINGS {
            self.print(label, &fault.what);
            self.print("", &format!("Fix: {}", fault.fix));
        }
    }

    fn print(&self, label: &str, text: &str) {
        let hidden = self.secret.as_ref().map(|s| text.replace(s, "[token]"));
        // A closed pipe must not change the exit code.
        _ = writeln!(
            stdout(),
            "{label:5}  {}",
            inert(hidden.as_deref().unwrap_or(text))
        );
    }
}

pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// One bounded line in which escapes, line breaks and direction marks are spelled out.
fn inert(text: &str) -> String {
    let mut line = String::new();
    let mut characters = text.chars();
    for character in characters.by_ref().take(MAX_LINE_CHARS) {
        match character {
            '"' | '\'' | '\\' => line.push(character),
            _ => line.extend(character.escape_debug()),
        }
    }
    line.extend(characters.next().map(|_| '…'));
    line
}
