//! Checks at boot the tools that the router, its groups and its routes offer.

use std::sync::Arc;

use suprnova_webmcp_schema::wire::MAX_PAGE_TOOLS;

use crate::boot_error::BootError;
use crate::tool::{Offers, Registry, Tool};

/// `by_path` pairs a route's path with a tool's name.
pub(crate) fn resolve_offers(
    tools: &Registry,
    shared: &[String],
    by_path: &[(String, String)],
    faults: &mut BootError,
) -> Offers {
    let mut offers = Offers::default();
    for name in shared {
        faults.check(
            tools
                .for_page(name)
                .and_then(|tool| offer(&mut offers.shared, tool)),
        );
    }
    for (path, name) in by_path {
        let list = offers
            .by_path
            .entry(path.clone())
            .or_insert_with(|| offers.shared.clone());
        let added = tools.for_page(name).and_then(|tool| offer(list, tool));
        faults.check(added.map_err(|fault| format!("{path}: {fault}")));
    }
    offers
}

pub(super) fn offer(list: &mut Vec<Arc<Tool>>, tool: &Arc<Tool>) -> Result<(), String> {
    if list.iter().any(|listed| Arc::ptr_eq(listed, tool)) {
        return Ok(());
    }
    if list.len() == MAX_PAGE_TOOLS {
        let name = tool.name();
        return Err(format!(
            "A page offers at most {MAX_PAGE_TOOLS} tools, and `{name}` is one too many. Offer fewer."
        ));
    }
    list.push(Arc::clone(tool));
    Ok(())
}
