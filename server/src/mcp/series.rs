//! The two metrics of a call.

use std::time::Duration;

use metrics::{Key, Level, Metadata};

static METADATA: Metadata<'_> = Metadata::new("suprnova_agents::mcp", Level::INFO, None);

/// The keys for one tool and outcome. Making them allocates and hashes, so a success's are kept.
pub(super) struct Series {
    calls: Key,
    duration: Key,
}

impl Series {
    pub(super) fn new(tool: &'static str, outcome: &'static str) -> Self {
        let key = |name| Key::from_parts(name, &[("gen_ai.tool.name", tool), ("outcome", outcome)]);
        Self {
            calls: key("mcp.server.tool.calls"),
            duration: key("mcp.server.operation.duration"),
        }
    }

    pub(super) fn record(&self, elapsed: Duration) {
        metrics::with_recorder(|recorder| {
            recorder
                .register_counter(&self.calls, &METADATA)
                .increment(1);
            recorder
                .register_histogram(&self.duration, &METADATA)
                .record(elapsed);
        });
    }
}
