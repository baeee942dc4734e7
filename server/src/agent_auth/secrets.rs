//! The codes and digests that are particular to agent accounts.

use crate::oauth::opaque::digest;
use crate::secret::random_bytes;

pub(super) const ACCESS_TOKEN_PREFIX: &str = "sna_ag_";

/// Six digits. The bias of taking 64 bits modulo a million is too small to matter.
pub(super) fn new_code() -> String {
    format!("{:06}", u64::from_le_bytes(random_bytes()) % 1_000_000)
}

/// A code as people type it: grouped by spaces or a hyphen, or in an input method's wide digits.
pub(super) fn read_code(typed: &str) -> String {
    let narrow = |c: char| match c {
        '０'..='９' => char::from_digit(c as u32 - '０' as u32, 10).unwrap_or(c),
        c => c,
    };
    let kept = typed.chars().filter(|c| !c.is_whitespace() && *c != '-');
    kept.map(narrow).collect()
}

/// Six digits alone could be found from their digest. The attempt token is stored only as a digest too.
pub(super) fn code_digest(attempt_token: &str, code: &str) -> String {
    digest(&format!("{attempt_token} {code}"))
}

/// A `jti` is unique only within its issuer.
pub(super) fn replay_digest(typ: &str, issuer: &str, jti: &str) -> String {
    digest(&format!("{typ}\n{issuer}\n{jti}"))
}
