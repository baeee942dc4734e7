use serde_json::json;
use suprnova_agents::{CallLimit, IdentityType};

use super::fixture::{APP, Node, REGISTRATIONS};
use super::steps::{jwt_part, ok, refused, text};
use crate::support::databases::{TestDatabase, on_both_databases};

on_both_databases!(
    an_anonymous_agent_works_at_once,
    a_service_auth_agent_waits_for_its_user
);

async fn an_anonymous_agent_works_at_once(database: TestDatabase) {
    let node = Node::on(database);
    let agent = node.anonymous().await;
    let id = text(&agent["registration_id"]);
    assert!(id.starts_with("reg_") && text(&agent["claim_token"]).starts_with("clm_"));
    assert_eq!(agent["registration_type"], "anonymous");
    assert_eq!(agent["claim_url"], format!("{APP}/agent/identity/claim"));
    assert_eq!(agent["pre_claim_scopes"], json!(["posts:read"]));
    assert_eq!(
        agent["post_claim_scopes"],
        json!(["posts:read", "posts:write"])
    );
    assert_eq!(
        text(&agent["assertion_expires"]),
        agent["claim_token_expires"]
    );

    let [header, claims] = [0, 1].map(|part| jwt_part(&agent["identity_assertion"], part));
    assert_eq!(
        [&header["typ"], &header["alg"]],
        ["oauth-id-jag+jwt", "ES256"]
    );
    assert_eq!(
        [&claims["iss"], &claims["aud"], &claims["sub"]],
        [APP, APP, id]
    );
    assert_eq!(claims.get("email"), None);

    let tokens = ok(node.exchange(&agent).await);
    let expected = json!({ "id": id, "claimed": false, "user": null, "scopes": ["posts:read"] });
    assert_eq!(node.caller(&tokens).await, expected);
}

async fn a_service_auth_agent_waits_for_its_user(database: TestDatabase) {
    let node = Node::on(database);
    let agent = node.for_email(" ANN@example.com\n").await;
    assert_eq!(agent.get("identity_assertion"), None);
    let ceremony = &agent["claim"];
    assert_eq!([&ceremony["expires_in"], &ceremony["interval"]], [600, 5]);
    let (code, link) = (
        text(&ceremony["user_code"]),
        text(&ceremony["verification_uri"]),
    );
    assert!(code.len() == 6 && code.bytes().all(|digit| digit.is_ascii_digit()));
    assert!(
        link.starts_with("https://app.example/agent/claim?claim_attempt_token=")
            && !link.contains(code)
    );
    refused(node.poll(&agent).await, 400, "authorization_pending");

    ok(node.confirm("ann", ceremony).await);
    let caller = node.caller(&ok(node.poll(&agent).await)).await;
    assert_eq!(
        (&caller["user"], &caller["claimed"]),
        (&json!("ann"), &json!(true))
    );
}

#[tokio::test]
async fn registering_does_not_tell_whether_an_address_has_an_account() {
    let node = Node::new().await;
    let known = node.for_email("ann@example.com").await;
    let unknown = node.for_email("zed@example.com").await;
    assert_eq!(known.to_string().len(), unknown.to_string().len());
}

#[tokio::test]
async fn a_type_that_is_off_is_refused_by_its_own_code() {
    for (kind, code) in [
        (IdentityType::Anonymous, "anonymous_not_enabled"),
        (IdentityType::ServiceAuth, "service_auth_not_enabled"),
        (IdentityType::IdentityAssertion, "issuer_not_enabled"),
    ] {
        let node = Node::with(|auth| auth.disable(kind)).await;
        refused(
            node.register(json!({ "type": kind, "login_hint": "ann@example.com" }))
                .await,
            400,
            code,
        );
        node.assert_no_registration().await;
    }
}

#[tokio::test]
async fn bad_input_names_its_cause_and_costs_nothing() {
    let once = CallLimit::per_hour(1);
    let node =
        Node::with(|auth| auth.registration_limit(IdentityType::ServiceAuth, once, once)).await;
    let hint = |hint: &str| json!({ "type": "service_auth", "login_hint": hint }).to_string();
    for (body, status, code, cause) in [
        (String::new(), 400, "invalid_request", "JSON object"),
        ("[]".into(), 400, "invalid_request", "JSON object"),
        (
            "{type:anonymous}".into(),
            400,
            "invalid_request",
            "column 2",
        ),
        (
            r#"{"a":"#.repeat(3000),
            400,
            "invalid_request",
            "JSON object",
        ),
        (
            "{}".into(),
            400,
            "invalid_request",
            "anonymous or service_auth",
        ),
        (
            r#"{"type":"api_key"}"#.into(),
            400,
            "invalid_request",
            "/auth.md",
        ),
        (
            r#"{"type":7}"#.into(),
            400,
            "invalid_request",
            "type must be a string",
        ),
        (
            r#"{"type":"service_auth","login_hint":null}"#.into(),
            400,
            "invalid_request",
            "login_hint",
        ),
        (hint("ann"), 400, "invalid_login_hint", "email"),
        (
            hint("Ann <ann@example.com>"),
            400,
            "invalid_login_hint",
            "email",
        ),
        (
            hint("ann@example.com\nBcc: x"),
            400,
            "invalid_login_hint",
            "email",
        ),
        (
            hint(&format!("{}@example.com", "a".repeat(250))),
            400,
            "invalid_login_hint",
            "email",
        ),
        (
            hint(&"a".repeat(16 * 1024)),
            413,
            "invalid_request",
            "16384",
        ),
    ] {
        let error = refused(
            node.client.post("/agent/identity").body(body).send().await,
            status,
            code,
        );
        assert!(text(&error["error_description"]).contains(cause), "{error}");
        assert_eq!(error["message"], error["error_description"]);
    }
    refused(
        node.client.get("/agent/identity").send().await,
        405,
        "invalid_request",
    );
    node.assert_no_registration().await;
    node.for_email("ann@example.com").await;
}

#[tokio::test]
async fn a_body_is_read_however_it_is_labelled() {
    let node = Node::new().await;
    for body in [
        "\u{feff}{\"type\":\"anonymous\",\"extra\":null}\r\n",
        "type=anonymous",
    ] {
        let request = node
            .client
            .post("/agent/identity")
            .header("content-type", "application/x-www-form-urlencoded");
        let response = request.body(body).send().await;
        assert_eq!(
            response.assert_status(200).header("cache-control"),
            Some("no-store")
        );
    }
}

#[tokio::test]
async fn an_address_gets_five_registrations_an_hour_and_the_application_a_hundred() {
    let node = Node::new().await;
    let register = async |host: u8| {
        let request = node
            .client
            .at_address([198, 51, 100, host])
            .post("/agent/identity");
        request.json(&json!({ "type": "anonymous" })).send().await
    };
    for host in 1..=20 {
        for _ in 0..5 {
            ok(register(host).await);
        }
        let over = register(host).await;
        assert!(over.header("retry-after").is_some());
        refused(over, 429, "rate_limited");
    }
    refused(register(21).await, 429, "rate_limited");
    assert_eq!(node.count(REGISTRATIONS).await, 100);
    node.for_email("ann@example.com").await;
}

#[tokio::test]
async fn tokens_codes_and_requests_each_have_a_limit() {
    for (what, most) in [("tokens", 400), ("codes", 400), ("requests", 3000)] {
        let node = Node::new().await;
        let agent = node.anonymous().await;
        for sent in 0.. {
            assert!(sent < most, "{what} have no limit");
            let answer = match what {
                "tokens" => node.exchange(&agent).await,
                "codes" => node.ask_claim(&agent, "ann@example.com").await,
                _ => node.register(json!({})).await,
            };
            if answer.status() == 429 {
                break;
            }
        }
    }
}
