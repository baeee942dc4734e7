/// The revisions of MCP that the endpoint speaks, oldest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Revision {
    March2025,
    June2025,
    November2025,
    July2026,
}

impl Revision {
    pub(crate) const NEWEST_FIRST: [Self; 4] = [
        Self::July2026,
        Self::November2025,
        Self::June2025,
        Self::March2025,
    ];

    pub(crate) fn parse(text: &str) -> Option<Self> {
        Self::NEWEST_FIRST
            .into_iter()
            .find(|revision| revision.as_str() == text)
    }

    /// The answer to `initialize`, which counter-offers rather than refuses.
    pub(crate) fn offer(requested: Option<&str>) -> Self {
        let known = requested.and_then(Self::parse);
        known
            .filter(|revision| !revision.is_modern())
            .unwrap_or(Self::November2025)
    }

    pub(crate) const fn as_str(self) -> &'static str {
        match self {
            Self::March2025 => "2025-03-26",
            Self::June2025 => "2025-06-18",
            Self::November2025 => "2025-11-25",
            Self::July2026 => "2026-07-28",
        }
    }

    /// Whether each request stands alone, with no `initialize` before it.
    pub(crate) fn is_modern(self) -> bool {
        self >= Self::July2026
    }

    pub(crate) fn has_titles_and_links(self) -> bool {
        self >= Self::June2025
    }

    /// Whether such a value can be `structuredContent`, and its schema an `outputSchema`.
    pub(crate) fn structures(self, is_object: bool) -> bool {
        self.is_modern() || (is_object && self >= Self::June2025)
    }
}
