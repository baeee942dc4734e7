//! Every URL here leads to a listener of the test's own, so a broken guard dials nothing else.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::process::Command;

use axum::body::{Body, Bytes};
use axum::http::{Request, Response};
use axum::response::Redirect;
use axum::routing::get;
use suprnova_agents::{FetchError, Fetcher, HttpFetcher};

fn on_loopback(fetcher: HttpFetcher) -> HttpFetcher {
    fetcher.resolve_with(|_| Ok(vec![Ipv4Addr::LOCALHOST.into()]))
}

async fn fetch(fetcher: &HttpFetcher, url: &str) -> Result<Response<Bytes>, FetchError> {
    fetcher
        .fetch(Request::get(url).body(Bytes::new()).unwrap(), 1024)
        .await
}

#[track_caller]
fn assert_not_dialled(listener: &TcpListener) {
    listener.set_nonblocking(true).unwrap();
    let dialled = listener.accept().map(drop).map_err(|error| error.kind());
    assert_eq!(dialled, Err(ErrorKind::WouldBlock));
}

/// Fetches through the guard, and shows that it refused before any connection was made.
async fn refusal(scheme_and_host: &str) -> &'static str {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!(
        "{scheme_and_host}:{}/client.json",
        listener.local_addr().unwrap().port()
    );
    let outcome = fetch(&on_loopback(HttpFetcher::guarded()), &url).await;
    assert_not_dialled(&listener);
    match outcome {
        Err(FetchError::Forbidden(reason)) => reason,
        other => panic!("{url}: {other:?}"),
    }
}

async fn serve(routes: axum::Router) -> String {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://localhost:{}", listener.local_addr().unwrap().port());
    tokio::spawn(axum::serve(listener, routes).into_future());
    url
}

#[tokio::test]
async fn the_guard_checks_the_address_that_a_name_leads_to() {
    assert!(
        refusal("https://client.example")
            .await
            .contains("not a public")
    );
}

#[tokio::test]
async fn the_guard_refuses_an_address_however_it_is_spelled() {
    for host in [
        "127.0.0.1",
        "127.1",
        "2130706433",
        "0x7f.0.0.1",
        "0177.0.0.1",
        "127.0.0.1.",
        "[::ffff:127.0.0.1]",
    ] {
        assert!(
            refusal(&format!("https://{host}"))
                .await
                .contains("not a public")
        );
    }
}

#[tokio::test]
async fn the_guard_refuses_plain_http_and_credentials() {
    assert!(refusal("http://client.example").await.contains("not https"));
    assert!(
        refusal("https://me:secret@client.example")
            .await
            .contains("credentials")
    );
}

#[tokio::test]
async fn a_redirect_is_answered_and_not_followed() {
    let routes = axum::Router::new()
        .route("/moved", get(async || Redirect::temporary("/keys")))
        .route("/keys", get(async || "{}"));
    let (url, fetcher) = (serve(routes).await, on_loopback(HttpFetcher::plain()));
    assert_eq!(
        fetch(&fetcher, &format!("{url}/moved"))
            .await
            .unwrap()
            .status(),
        307
    );
    assert_eq!(
        fetch(&fetcher, &format!("{url}/keys"))
            .await
            .unwrap()
            .body(),
        "{}"
    );
}

#[tokio::test]
async fn a_body_is_read_up_to_the_limit_and_no_further() {
    let endless =
        || futures_util::stream::repeat(Ok::<_, FetchError>(Bytes::from_static(&[b'x'; 512])));
    let routes = axum::Router::new()
        .route("/full", get(async || "x".repeat(1024)))
        .route(
            "/endless",
            get(move || async move { Body::from_stream(endless()) }),
        );
    let (url, fetcher) = (serve(routes).await, on_loopback(HttpFetcher::plain()));
    assert_eq!(
        fetch(&fetcher, &format!("{url}/full"))
            .await
            .unwrap()
            .body()
            .len(),
        1024
    );
    let endless = fetch(&fetcher, &format!("{url}/endless")).await;
    assert_eq!(endless.unwrap_err(), FetchError::TooLarge);
}

#[tokio::test(start_paused = true)]
async fn a_silent_host_is_given_up_on() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    let error = fetch(&HttpFetcher::plain(), &url).await.unwrap_err();
    assert!(error.to_string().contains("timed out"), "{error}");
}

/// Runs a test above in a process of its own, since this one's environment cannot be changed.
#[test]
fn the_guard_takes_no_proxy_from_the_environment() {
    let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
    let run = Command::new(std::env::current_exe().unwrap())
        .arg("guarded_fetch::the_guard_checks_the_address_that_a_name_leads_to")
        .env(
            "HTTPS_PROXY",
            format!("http://{}", proxy.local_addr().unwrap()),
        )
        .output();
    assert_not_dialled(&proxy);
    assert!(String::from_utf8_lossy(&run.unwrap().stdout).contains("ok. 1 passed"));
}
