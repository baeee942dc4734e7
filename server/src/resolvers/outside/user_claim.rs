//! Which claim names the user, and what makes it safe to believe.

use crate::jwt::Claims;
use crate::resolvers::ResolveError;

/// Claims that a user can choose or change at common issuers (OpenID Connect Core 5.1 and 5.7).
const SET_BY_USERS: &str = "address birthdate display_name displayname email email_address \
    emailaddress emails family_name gender given_name givenname locale login mail middle_name \
    mobile name nickname phone phone_number picture preferred_username profile surname \
    unique_name upn user_name username website zoneinfo";

pub(super) enum UserClaim {
    /// The issuer assigns it.
    Assigned(String),
    /// The user may have chosen it, so it counts only where the issuer has verified it.
    Chosen(String),
}

impl UserClaim {
    pub(super) fn name(&self) -> &str {
        let (Self::Assigned(name) | Self::Chosen(name)) = self;
        name
    }

    /// The claim's value. `flag` is the one that `verified_by` names.
    pub(super) fn read(&self, claims: &Claims, flag: Option<&str>) -> Result<String, ResolveError> {
        let name = self.name();
        let number = || Some(claims.get(name)?.as_u64()?.to_string());
        let value = claims.text(name).map(str::to_owned).or_else(number);
        let value = value.ok_or(ResolveError::Invalid("the token does not name a user"))?;
        let verified = match (flag, self) {
            (Some(flag), _) => claims.is_true(flag),
            (None, Self::Chosen(name)) => claims.is_true(&format!("{name}_verified")),
            (None, Self::Assigned(_)) => true,
        };
        verified.then_some(value).ok_or(ResolveError::Invalid(
            "the issuer has not verified the claim that names the user",
        ))
    }
}

/// Also knows a claim under a namespace, such as `https://app.example/email` or `cognito:username`.
pub(super) fn is_set_by_users(claim: &str) -> bool {
    let claim = claim.to_lowercase();
    let bare = claim.rsplit(['/', ':', '.']).next().unwrap_or_default();
    SET_BY_USERS.split_whitespace().any(|known| known == bare)
}
