//! Each credential in the table, got as a client gets it.

use std::collections::HashMap;
use std::time::Duration;

use serde_json::{Value, json};

use super::app::{ISSUER, Tested};
use crate::issuers::signer::changed;
use crate::lifecycles::steps::ok;
use crate::oauth::fixture::text;

const OTHER: [(&str, &str); 1] = [("resource", "https://app.example/mcp/other")];
const READ: [(&str, &str); 1] = [("scope", "posts:read")];

pub(super) type Headers = Vec<(&'static str, String)>;

fn cookie(user: &str) -> Headers {
    vec![("cookie", format!("user={user}"))]
}

fn bearer(token: &str) -> Headers {
    vec![("authorization", format!("Bearer {token}"))]
}

fn access(tokens: &Value) -> Headers {
    bearer(&text(&tokens["access_token"]))
}

impl Tested {
    pub(super) async fn credentials(&self) -> HashMap<&'static str, Headers> {
        let steps = &self.steps;
        let claimed_by = async |user| steps.claim(&steps.anonymous().await, user).await;
        let trade = async |holder: &Value, more: &[_]| {
            access(&ok(steps.trade_assertion(holder, more).await))
        };

        let mut all = HashMap::from([
            (
                "an expired OAuth token",
                access(&steps.connect("ann", &[]).await),
            ),
            ("an expired agent token", access(&claimed_by("ann").await)),
            ("an expired outside token", self.outside(&json!({}))),
        ]);
        self.clock.advance(Duration::from_secs(3600));
        all.extend([
            (
                "an OAuth token of an old password",
                access(&steps.connect("bob", &[]).await),
            ),
            (
                "an agent token of an old password",
                access(&claimed_by("bob").await),
            ),
        ]);
        self.users.change_password("bob");

        let (granted, revoked) = (
            steps.connect("ann", &[]).await,
            steps.connect("ann", &[]).await,
        );
        steps.revoke(&text(&revoked["refresh_token"])).await;
        let reading = access(&steps.connect("ann", &READ).await);
        all.extend([
            ("nothing", Vec::new()),
            ("ann's cookie", cookie("ann")),
            ("bob's cookie", cookie("bob")),
            ("a deleted user's cookie", cookie("gone")),
            (
                "bob's cookie and ann's read token",
                [cookie("bob"), reading.clone()].concat(),
            ),
            ("an OAuth token", access(&granted)),
            ("an OAuth token to read", reading),
            (
                "bob's OAuth token",
                access(&steps.connect("bob", &[]).await),
            ),
            ("a revoked OAuth token", access(&revoked)),
            (
                "an OAuth token for another resource",
                access(&steps.connect("ann", &OTHER).await),
            ),
            ("a refresh token", bearer(&text(&granted["refresh_token"]))),
            ("a static token", bearer("anns")),
            ("a deleted user's static token", bearer("a-deleted-users")),
            ("an outside token", self.outside(&json!({}))),
            (
                "an outside token to read",
                self.outside(&json!({ "scope": "posts:read" })),
            ),
            (
                "an outside token for another resource",
                self.outside(&json!({ "aud": OTHER[0].1 })),
            ),
        ]);

        let (agent, dismissed) = (steps.anonymous().await, steps.anonymous().await);
        all.insert(
            "an agent's token from before its claim",
            trade(&agent, &[]).await,
        );
        all.insert(
            "a revoked agent's token",
            access(&steps.claim(&dismissed, "ann").await),
        );
        steps
            .disconnect("ann", "agent", &text(&dismissed["registration_id"]))
            .await;
        let claimed = steps.claim(&agent, "ann").await;
        all.extend([
            (
                "an unclaimed agent's token",
                trade(&steps.anonymous().await, &[]).await,
            ),
            ("a claimed agent's token", access(&claimed)),
            (
                "a claimed agent's token to read",
                trade(&claimed, &READ).await,
            ),
            (
                "an agent token for another resource",
                trade(&claimed, &OTHER).await,
            ),
            (
                "an identity assertion",
                bearer(&text(&claimed["identity_assertion"])),
            ),
            (
                "the token of bob's ID-JAG agent",
                self.delegated_by_bob().await,
            ),
        ]);
        all
    }

    fn signed(&self, typ: &str, claims: &Value) -> String {
        let now = self.clock.now_ms() / 1000;
        let usual = json!({
            "iss": ISSUER, "aud": "https://app.example/mcp", "client_id": "client", "jti": "once",
            "iat": now, "auth_time": now, "exp": now + 300,
        });
        self.issuer.sign(typ, &changed(usual, claims))
    }

    fn outside(&self, changes: &Value) -> Headers {
        let claims = json!({ "sub": "ann", "scope": "posts:read posts:write" });
        bearer(&self.signed("at+jwt", &changed(claims, changes)))
    }

    async fn delegated_by_bob(&self) -> Headers {
        let claims = json!({ "sub": "7", "email": "bob@example.com", "email_verified": true });
        let body = json!({
            "type": "identity_assertion",
            "assertion_type": "urn:ietf:params:oauth:token-type:id-jag",
            "assertion": self.signed("oauth-id-jag+jwt", &claims),
        });
        let agent = self.steps.register(body).await.assert_status(401).json();
        ok(self.steps.confirm("bob", &agent["claim"]).await);
        access(&ok(self.steps.poll(&agent).await))
    }
}
