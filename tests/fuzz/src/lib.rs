//! What must hold for any input to each parser, through the public API.
//!
//! A property panics when it is broken. Otherwise it tells whether the input was accepted, so that
//! a run which only ever meets refusals can be told from one that tests something.

mod app;
mod properties;
#[cfg(test)]
mod seeded;
mod tools;

pub use properties::*;
