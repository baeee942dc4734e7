//! An MCP call passes the app's own login wall, and leaves no session behind.

use axum::extract::Request;
use axum::http::StatusCode;
use axum::middleware::{Next, from_fn};
use axum::response::{IntoResponse, Response};
use axum_login::{AuthManagerLayerBuilder, AuthSession, login_required};
use serde_json::json;
use suprnova_agents::routing::{get, post};
use suprnova_agents::testing::TestClient;
use suprnova_agents::{
    Account, AgentsConfig, AxumLogin, BrowserOnly, CsrfToken, Host, Router, SessionKey, ToolCaller,
    tool,
};
use suprnova_tests::manual_app::{Backend, User};
use tower_sessions::{MemoryStore, Session, SessionManagerLayer};

use crate::support::blog::{self, query};
use crate::support::logs::Logs;

#[tool(name = "read_profile", description = "Read the profile.", callers = [user, agent])]
async fn profile(auth: AuthSession<Backend>, session: Session) -> String {
    session.insert("seen", true).await.unwrap();
    auth.user().await.unwrap().id.to_string()
}

async fn log_in(auth: AuthSession<Backend>) {
    auth.login(&auth.authenticate(3).await.unwrap().unwrap())
        .await
        .unwrap();
}

fn config() -> AgentsConfig {
    AgentsConfig::new().host(AxumLogin::new(Backend))
}

fn walled() -> Router {
    Router::new()
        .route("/profile", post(profile))
        .route_layer(login_required!(Backend, login_url = "/login"))
        .route("/login", post(log_in))
}

fn with_login(routes: Router, store: &MemoryStore) -> Router {
    routes.layer(
        AuthManagerLayerBuilder::new(Backend, SessionManagerLayer::new(store.clone())).build(),
    )
}

fn sessions(store: &MemoryStore) -> usize {
    format!("{store:?}").matches("Record").count()
}

#[tokio::test]
async fn an_mcp_call_passes_login_required_and_saves_no_session() {
    let store = MemoryStore::default();
    let client = TestClient::new(with_login(walled().agents(config()), &store).finish());
    for caller in [ToolCaller::user(7), ToolCaller::agent("reg_1").bound_to(7)] {
        let answer = client
            .mcp()
            .as_caller(caller)
            .call("read_profile", json!({}))
            .await;
        assert_eq!(
            (answer.output(), answer.header("set-cookie")),
            (json!(7), None)
        );
    }
    assert_eq!(sessions(&store), 0);

    client.post("/login").send().await.assert_ok();
    assert_eq!(
        client.tool("read_profile", json!({})).send().await.output(),
        3
    );
    assert_eq!(sessions(&store), 1);
    assert_eq!(
        client
            .acting_as(5)
            .tool("read_profile", json!({}))
            .send()
            .await
            .output(),
        5
    );
}

#[tokio::test]
async fn the_wall_still_turns_away_whoever_has_no_user() {
    let client =
        TestClient::new(with_login(walled().agents(config()), &MemoryStore::default()).finish());
    assert!(
        client
            .mcp()
            .as_caller(ToolCaller::agent("reg_1"))
            .call("read_profile", json!({}))
            .await
            .is_error()
    );
    for unknown in ["11", "07", "seven"] {
        client
            .mcp()
            .as_caller(ToolCaller::user(unknown))
            .call("read_profile", json!({}))
            .await
            .assert_status(401);
    }
    client.post("/profile").send().await.assert_status(307);
    client
        .tool("read_profile", json!({}))
        .send()
        .await
        .assert_status(401);
}

#[tokio::test]
async fn a_wrong_layer_order_fails_closed_and_names_the_fix() {
    let store = MemoryStore::default();
    let cookies_inside = with_login(walled(), &store).agents(config());
    let wall_outside = Router::new()
        .route("/profile", post(profile))
        .agents(config())
        .route_layer(login_required!(Backend));
    for (routes, fix) in [
        (cookies_inside, "write `.agents(..)` first"),
        (with_login(wall_outside, &store), "Add a login wall before"),
    ] {
        let logs = Logs::capture();
        let mcp = TestClient::new(routes.finish())
            .mcp()
            .as_caller(ToolCaller::user(7));
        assert!(mcp.call("read_profile", json!({})).await.is_error());
        assert!(logs.text().contains(fix), "{}", logs.text());
    }
    assert_eq!(sessions(&store), 0);
}

#[tool(name = "read_session_user", description = "Read the session's user.", callers = [user])]
async fn session_user(session: Session) -> String {
    session
        .get::<u32>("user_id")
        .await
        .unwrap()
        .unwrap()
        .to_string()
}

#[tokio::test]
async fn an_app_on_bare_sessions_sees_the_user_under_its_own_key() {
    let store = MemoryStore::default();
    let host = SessionKey::new("user_id", async |id: u32| {
        Ok((id < 10).then(|| Account::new(id, "epoch")))
    });
    let log_in = async |session: Session| session.insert("user_id", 3).await.unwrap();
    let routes = Router::new()
        .route("/me", get(session_user))
        .route("/login", post(log_in));
    let client = TestClient::new(
        routes
            .agents(AgentsConfig::new().host(host))
            .layer(SessionManagerLayer::new(store.clone()))
            .finish(),
    );

    assert_eq!(
        client
            .mcp()
            .as_caller(ToolCaller::user(7))
            .call("read_session_user", json!({}))
            .await
            .output(),
        7
    );
    client
        .mcp()
        .as_caller(ToolCaller::user(11))
        .call("read_session_user", json!({}))
        .await
        .assert_status(401);
    assert_eq!(sessions(&store), 0);
    client.get("/me").send().await.assert_status(401);
    client.post("/login").send().await;
    assert_eq!(client.get("/me").send().await.output(), 3);
}

#[tokio::test]
async fn browser_only_skips_a_token_layer_for_mcp_calls_alone() {
    async fn needs_token(request: Request, next: Next) -> Response {
        let is_page = request.uri().path() == "/";
        match request.headers().get("x-csrf-token") {
            token if is_page || token.is_some_and(|token| token == "a\"b") => {
                next.run(request).await
            }
            _ => StatusCode::FORBIDDEN.into_response(),
        }
    }
    let (client, runs) = blog::serve(
        blog::routes().layer(BrowserOnly(from_fn(needs_token))),
        blog::config(),
    );
    client
        .tool("search_posts", query())
        .send()
        .await
        .assert_status(403);
    runs.assert_none();
    client.mcp().call("search_posts", query()).await.assert_ok();
    client
        .get("/")
        .header("x-issue-token", "a\"b")
        .send()
        .await
        .assert_ok();
    client
        .tool("search_posts", query())
        .send()
        .await
        .assert_ok();
}

#[tokio::test]
async fn a_bare_session_from_before_a_password_change_signs_in_nobody() {
    let host = || SessionKey::new("user_id", async |id: u32| Ok(Some(Account::new(id, "new"))));
    let log_in = async |session: Session, epoch: String| {
        session.insert("user_id", 3).await.unwrap();
        session.insert("epoch", epoch).await.unwrap();
    };
    let routes = || {
        Router::new()
            .route("/me", get(session_user))
            .route("/login", post(log_in))
    };
    let stamped = routes().agents(AgentsConfig::new().host(host().epoch_key("epoch")));
    let client = TestClient::new(
        stamped
            .layer(SessionManagerLayer::new(MemoryStore::default()))
            .finish(),
    );
    for (epoch, status) in [("old", 401), ("new", 200)] {
        client.post("/login").body(epoch).send().await;
        client.get("/me").send().await.assert_status(status);
    }

    let database = suprnova_agents::Database::connect_lazy("sqlite::memory:").unwrap();
    let unsaid = AgentsConfig::new()
        .host(host())
        .oauth_server(suprnova_agents::OAuthServer::new().connection(database));
    assert!(blog::faults(routes(), unsaid).contains("`.epoch_key(..)`"));
}

#[tool(name = "touch_session", description = "Write to the session.", callers = [public])]
async fn touch(session: Session) {
    session.insert("seen", true).await.unwrap();
}

fn bare_sessions() -> SessionKey<u32> {
    SessionKey::new("user_id", async |id: u32| {
        Ok(Some(Account::new(id, "epoch")))
    })
}

#[tokio::test]
async fn a_call_with_no_user_saves_no_session_either() {
    for config in [config(), AgentsConfig::new().host(bare_sessions())] {
        let store = MemoryStore::default();
        let routes = Router::new().route("/touch", post(touch)).agents(config);
        let client = TestClient::new(with_login(routes, &store).finish());
        for mcp in [
            client.mcp(),
            client.mcp().as_caller(ToolCaller::agent("reg_1")),
        ] {
            mcp.call("touch_session", json!({})).await.assert_ok();
        }
        assert_eq!(sessions(&store), 0);
    }
}

#[tokio::test]
async fn both_adapters_pass_on_the_apps_search_and_csrf_token() {
    async fn check(host: impl Host) {
        let found = host.find("id", "3").await.unwrap();
        assert_eq!(Vec::from_iter(found.iter().map(Account::id)), ["3"]);
        assert_eq!(
            host.csrf_token(&Request::new(()).into_parts().0)
                .unwrap()
                .value(),
            "t"
        );
    }
    let token = |_: &_| Some(CsrfToken::new("_token", "t"));
    let users = async |_, id: String| {
        Ok(vec![User {
            id: id.parse()?,
            name: id,
        }])
    };
    check(AxumLogin::new(Backend).find(users).csrf(token)).await;
    let accounts = async |_, id| Ok(vec![Account::new(id, "epoch")]);
    check(bare_sessions().find(accounts).csrf(token)).await;
}
