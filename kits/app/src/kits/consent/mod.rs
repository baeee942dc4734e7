//! Approval, claim and connected-agents pages in the kit's own front end.
//!
//! The library's extractors make every decision, and refuse one that an agent sends.

mod approval;
mod claim;
mod connected;

use axum::response::Response;
use serde::Serialize;
use suprnova_agents::routing::get;
use suprnova_agents::{
    AgentAccount, ClientGrant, ConsentPageHeaders, PendingApproval, PendingClaim, Router,
    async_trait,
};

use crate::agents::{APPROVAL_PAGE, CLAIM_PAGE, CONNECTED_PAGE};
use crate::error::Result;
use crate::state::AppState;
use crate::web::View;

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum ConsentPage {
    Approve {
        approval: PendingApproval,
    },
    Claim {
        claim: PendingClaim,
        token: String,
    },
    Connected {
        grants: Vec<ClientGrant>,
        agents: Vec<AgentAccount>,
    },
}

impl ConsentPage {
    pub(super) fn title(&self) -> &'static str {
        match self {
            Self::Approve { .. } => "Approve a client",
            Self::Claim { .. } => "Claim an agent",
            Self::Connected { .. } => "Connected agents",
        }
    }
}

#[async_trait]
pub(super) trait ConsentPages: 'static {
    async fn draw(view: &View, page: ConsentPage) -> Result<Response>;
}

pub(super) fn routes<K: ConsentPages>() -> Router<AppState> {
    Router::new()
        .route(
            APPROVAL_PAGE,
            get(approval::show::<K>).post(approval::decide),
        )
        .route(CLAIM_PAGE, get(claim::show::<K>).post(claim::confirm))
        .route(
            CONNECTED_PAGE,
            get(connected::show::<K>).post(connected::revoke),
        )
        .route_layer(ConsentPageHeaders)
}
