//! Every statement on the four tables of agent accounts.

pub(super) mod claims;
pub(super) mod endings;
pub(super) mod outbox;
mod record;
pub(super) mod registrations;
pub(super) mod replays;
pub(super) mod tokens;

pub(super) use record::{Owner, Record};

use crate::db::Migrations;

pub(super) static MIGRATIONS: Migrations = Migrations {
    part: "agent_auth",
    steps: &[
        include_str!("../../../migrations/agent_auth/0001_agent_accounts.sql"),
        include_str!("../../../migrations/agent_auth/0002_reopened_events.sql"),
    ],
};
