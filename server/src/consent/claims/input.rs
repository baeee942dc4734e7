//! What the default claim page and the JSON routes are sent.

use axum::body::Body;
use axum::extract::RawQuery;

use crate::agent_auth::Fields;
use crate::oauth::Params;
use crate::refusal::Refusal;

const TOKEN: &str = "claim_attempt_token";

pub(super) fn linked_token(RawQuery(query): RawQuery) -> String {
    let query = Params::parse(query.unwrap_or_default());
    query.all(TOKEN).next().unwrap_or_default().to_owned()
}

/// The attempt's token, and the code that the user typed.
pub(super) async fn posted_code(body: Body) -> Result<(String, String), Refusal> {
    let fields = Fields::read(body).await?;
    let text = |name| {
        fields
            .text(name)
            .map(|text| text.unwrap_or_default().to_owned())
    };
    Ok((text(TOKEN)?, text("user_code")?))
}
