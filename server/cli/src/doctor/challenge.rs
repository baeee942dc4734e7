//! The 401 that starts a client's sign-in (RFC 6750 section 3).

use super::http::{Answer, send};
use super::{Endpoint, Fault, Report};

/// No app accepts this, so an answer other than `invalid_token` shows that it never arrived.
pub(super) const BAD_TOKEN: &str = "suprnova-doctor-not-a-token";

pub(super) struct Challenge {
    pub(super) resource_metadata: Option<String>,
    error: Option<String>,
}

impl Challenge {
    pub(super) fn of(answer: &Answer) -> Option<Self> {
        let header = answer.header("www-authenticate");
        let challenges = http_auth::parse_challenges(&header).ok()?;
        let mut challenges = challenges.iter();
        let bearer = challenges.find(|one| one.scheme.eq_ignore_ascii_case("bearer"))?;
        let parameter = |wanted: &str| {
            let mut parameters = bearer.params.iter();
            let (_, value) = parameters.find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
            Some(value.to_unescaped())
        };
        Some(Self {
            resource_metadata: parameter("resource_metadata"),
            error: parameter("error"),
        })
    }
}

pub(super) async fn for_a_bad_token(
    endpoint: &Endpoint,
    report: &mut Report,
) -> Result<Challenge, Fault> {
    let answer = send(endpoint.initialize(Some(BAD_TOKEN))).await?;
    if answer.status.is_success() {
        return Err(dropped_authorization());
    }
    if answer.status != 401 {
        return Err(answer.unexpected("a made-up token"));
    }
    let challenge = Challenge::of(&answer).ok_or_else(|| {
        Fault::new(
            "The 401 has no `WWW-Authenticate: Bearer` header, so clients cannot start to sign in.",
            "Make the proxy pass that header on under its own name, and not replace the app's 401.",
        )
    })?;
    if challenge.error.is_some() {
        report.pass("It refuses a made-up token with a challenge.");
    } else {
        report.fault(dropped_authorization());
    }
    Ok(challenge)
}

fn dropped_authorization() -> Fault {
    Fault::new(
        "A request with a made-up token was treated as one with none: a proxy drops the `Authorization` header.",
        "Make the proxy or CDN pass `Authorization` to the app. Until then every client is a guest.",
    )
}
