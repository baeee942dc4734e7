//! What a token lets its client do.

use std::fmt;

use serde::Serialize;

/// A permission that a client can be granted. [`tool_scopes!`](crate::tool_scopes) declares them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Scope {
    name: &'static str,
    description: &'static str,
}

inventory::collect!(Scope);

impl Scope {
    #[doc(hidden)]
    pub const fn new(name: &'static str, description: &'static str) -> Self {
        Self { name, description }
    }

    /// The name in tokens and challenges, such as `posts:write`.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The words that the approval page shows.
    pub const fn description(&self) -> &'static str {
        self.description
    }
}

impl AsRef<str> for Scope {
    fn as_ref(&self) -> &str {
        self.name
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// Every scope that the program declares, ordered by name.
pub fn declared_scopes() -> Vec<Scope> {
    let mut scopes: Vec<Scope> = inventory::iter::<Scope>().copied().collect();
    scopes.sort_by_key(|scope| (scope.name, scope.description));
    scopes.dedup_by_key(|scope| scope.name);
    scopes
}
