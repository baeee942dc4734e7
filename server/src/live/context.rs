//! The request that a component's methods run in.
#![allow(missing_docs)]

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;

use super::error::{Result, or_refuse};
use super::service::Service;
use crate::caller::ToolCaller;
use crate::refusal::Refusal;
use crate::tool::Visit;

pub struct Context<S> {
    pub(super) service: Arc<Service>,
    pub(super) visit: Arc<Visit>,
    pub(super) caller: ToolCaller,
    parts: Parts,
    state: S,
}

impl<S> Context<S> {
    pub(super) fn new(parts: Parts, state: S, caller: ToolCaller) -> Result<Self, Refusal> {
        let visit = Arc::clone(Visit::of(&parts.extensions)?);
        let service = visit.runtime.services.get().cloned();
        Ok(Self {
            service: service.ok_or_else(Service::unrouted)?,
            visit,
            caller,
            parts,
            state,
        })
    }

    pub async fn extract<T: FromRequestParts<S>>(&mut self) -> Result<T> {
        or_refuse(T::from_request_parts(&mut self.parts, &self.state).await)
    }

    pub fn caller(&self) -> ToolCaller {
        self.caller.clone()
    }
}
