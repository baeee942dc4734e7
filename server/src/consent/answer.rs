//! A posted decision, as the default page and the JSON route read it.

use axum::http::StatusCode;
use serde::Deserialize;

use super::approvals::Choice;
use crate::oauth::Params;
use crate::refusal::Refusal;

#[derive(Deserialize)]
pub(super) struct Answer {
    decision: String,
    scopes: Option<Vec<String>>,
}

impl Answer {
    pub(super) fn from_form(form: &Params) -> Result<Self, Refusal> {
        let ticked: Vec<String> = form.all("scope").map(str::to_owned).collect();
        // An unticked box sends nothing, so a page that has boxes says so.
        let has_boxes = form.all("choose_scopes").next().is_some();
        Ok(Self {
            decision: form
                .require("decision")
                .map_err(|_| unreadable())?
                .to_owned(),
            scopes: (has_boxes || !ticked.is_empty()).then_some(ticked),
        })
    }

    pub(super) fn from_form_or_json(body: &[u8]) -> Result<Self, Refusal> {
        match body.trim_ascii() {
            json @ [b'{', ..] => serde_json::from_slice(json).map_err(|_| unreadable()),
            form => Self::from_form(&Params::parse(form)),
        }
    }

    pub(super) fn choice(&self) -> Result<Choice<'_>, Refusal> {
        match self.decision.to_ascii_lowercase().as_str() {
            "approve" => Ok(Choice::Approve(self.scopes.as_deref())),
            "deny" => Ok(Choice::Deny),
            _ => Err(unreadable()),
        }
    }
}

fn unreadable() -> Refusal {
    Refusal::new(
        StatusCode::BAD_REQUEST,
        "Send one `decision`, either approve or deny, and any scopes as a list of names.",
    )
}
