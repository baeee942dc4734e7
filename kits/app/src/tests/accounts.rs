use axum_login::AuthUser;
use suprnova_agents::testing::{TestClient, TestResponse};

use super::{PASSWORD, TestApp};

const EMAIL: &str = "one@example.com";

async fn post(browser: &TestClient, path: &str, email: &str, return_to: &str) -> TestResponse {
    let fields = [
        ("email", email),
        ("password", PASSWORD),
        ("return_to", return_to),
    ];
    browser.post(path).form(&fields).send().await
}

async fn is_signed_in(browser: &TestClient) -> bool {
    browser.get("/account").send().await.status() == 200
}

#[tokio::test]
async fn an_address_has_one_account_in_any_letter_case() {
    let app = TestApp::start().await;
    app.user(EMAIL).await;
    post(&app.guest, "/signup", "ONE@example.com", "").await;
    assert!(!is_signed_in(&app.guest).await);
    post(&app.guest, "/login", " One@Example.com ", "").await;
    assert!(is_signed_in(&app.guest).await);
}

#[tokio::test]
async fn signing_in_returns_only_to_this_app() {
    let app = TestApp::start().await;
    app.user(EMAIL).await;
    for (return_to, location) in [
        ("/account?a=1", "/account?a=1"),
        ("https://other.example/", "/notes"),
        ("//other.example", "/notes"),
        ("/\\other.example", "/notes"),
        ("/.//other.example", "/notes"),
    ] {
        let answer = post(&app.guest, "/login", EMAIL, return_to).await;
        assert_eq!(answer.header("location"), Some(location), "{return_to}");
    }
}

#[tokio::test]
async fn another_site_cannot_sign_a_browser_in() {
    let app = TestApp::start().await;
    app.user(EMAIL).await;
    let form = app
        .guest
        .post("/login")
        .form(&[("email", EMAIL), ("password", PASSWORD)]);
    let form = form.header("origin", "https://other.example");
    form.header("sec-fetch-site", "cross-site")
        .send()
        .await
        .assert_status(403);
    assert!(!is_signed_in(&app.guest).await);
}

#[tokio::test]
async fn guessing_a_password_is_limited() {
    let app = TestApp::start().await;
    let user = app.user(EMAIL).await;
    // A new minute may begin on the way, and allow ten more.
    for guesses in 0..=20 {
        if let Err(refusal) = app.state.users.has_password(&user, "wrong").await {
            assert_eq!(refusal.status, 429);
            assert!(guesses >= 10);
            return;
        }
    }
    panic!("no guess was refused");
}

#[tokio::test]
async fn a_password_change_needs_the_current_password() {
    let app = TestApp::start().await;
    let before = app.user(EMAIL).await;
    let fields = [
        ("current_password", "wrong"),
        ("password", "a new password"),
    ];
    let browser = app.guest.acting_as(before.id);
    browser
        .post("/account/password")
        .form(&fields)
        .send()
        .await
        .assert_status(303);
    let after = app.state.users.find(EMAIL).await.unwrap().unwrap();
    assert_eq!(after.session_auth_hash(), before.session_auth_hash());
}

#[tokio::test]
async fn a_wrong_link_verifies_nobody() {
    let app = TestApp::start().await;
    post(&app.guest, "/signup", EMAIL, "").await;
    let opened = app.guest.get("/account/verify?token=wrong").send().await;
    opened.assert_status(410);
    let user = app.state.users.find(EMAIL).await.unwrap().unwrap();
    assert_eq!(user.verified_at, None);
}

#[tokio::test]
async fn a_request_from_before_a_password_change_cannot_undo_it() {
    let app = TestApp::start().await;
    post(&app.guest, "/signup", EMAIL, "").await;
    let users = &app.state.users;
    let earlier = users.find(EMAIL).await.unwrap().unwrap();
    users
        .renew(&earlier, Some("the owner's new one"))
        .await
        .unwrap();
    assert!(users.renew(&earlier, Some("an intruder's")).await.is_err());
    let now = users.find(EMAIL).await.unwrap().unwrap();
    assert!(
        users
            .hash_matches(&now, "the owner's new one")
            .await
            .unwrap()
    );
}

#[tokio::test]
async fn an_address_cannot_reorder_the_text_around_it() {
    let app = TestApp::start().await;
    post(&app.guest, "/signup", "a\u{2069}\u{202e}b@example.com", "").await;
    assert!(!is_signed_in(&app.guest).await);
}
