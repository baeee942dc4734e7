use clap::Args;

use crate::agent_auth::SigningKey;

/// The arguments of `agents:key`.
#[derive(Clone, Debug, Args)]
pub struct Key {}

impl Key {
    /// Builds no app, which could not boot without a key.
    pub(super) fn run(self) -> Result<(), String> {
        // Appended to a file with no last line break, the first name would join its last value.
        print!("\n{}", SigningKey::generate().to_env());
        Ok(())
    }
}
