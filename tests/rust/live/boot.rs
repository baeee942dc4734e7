//! Wiring mistakes.

use std::time::Duration;

use suprnova_agents::live::{Live, LiveComponent, LiveError, island, live};
use suprnova_agents::routing::get;
use suprnova_agents::testing::TestClient;
use suprnova_agents::{AgentsConfig, Gate, LiveMountRequest, Router};

use super::components::{Counter, Log, Tally};
use super::fixture::{app, config, gate, in_memory, routes, serve};
use crate::support::blog::{self, Runs};
use crate::support::logs::Logs;

fn faults(routes: Router<Runs>, config: AgentsConfig) -> String {
    routes
        .try_agents(config)
        .err()
        .expect("the boot fails")
        .to_string()
}

#[test]
fn each_mistake_fails_the_boot_and_says_what_to_write() {
    let wrong_type = Gate::new().define("live:app.tally.reset", |_, _: &LiveMountRequest| true);
    let never_asked = gate().define("live:app.tally.add", |_, _: &Tally| false);
    for (fault, words) in [
        (
            faults(routes().share_tools(["peek_counter"]), config()),
            "its own island",
        ),
        (
            faults(
                routes().nest("/again", Router::new().live::<Log>()),
                config(),
            ),
            "named app.log",
        ),
        (
            faults(routes(), config().gate(wrong_type)),
            "Make it take the component",
        ),
        (
            faults(routes(), config().gate(never_asked)),
            "Nothing asks the Gate for `live:app.tally.add`",
        ),
        (
            faults(
                routes(),
                blog::config().live(in_memory()).app_env("production"),
            ),
            "APP_KEY",
        ),
        (
            faults(
                routes(),
                config().live(in_memory().instance_lifetime(Duration::ZERO)),
            ),
            "instance_lifetime",
        ),
    ] {
        assert!(fault.contains(words), "{fault}");
    }
}

#[allow(deprecated)]
mod undescribed {
    use super::{LiveComponent, live};

    /// Also a later release of `Tally`, with other fields.
    #[derive(LiveComponent)]
    #[live(name = "app.tally", source = "")]
    pub(super) struct Bare {
        total: i64,
    }

    #[live]
    impl Bare {
        #[mount]
        fn mount(total: i64) -> Self {
            Self { total }
        }

        #[tool(name = "add_to_bare", description = "Add.", callers = [public], headless)]
        #[action]
        fn add(&mut self, amount: i64) {
            self.total += amount;
        }
    }
}

#[test]
fn the_boot_warns_of_what_is_undescribed_undefined_or_unrouted() {
    let logs = Logs::capture();
    _ = Router::<()>::new().agents(blog::config());
    assert!(!logs.text().contains("app.counter"));
    _ = Router::<()>::new()
        .live::<undescribed::Bare>()
        .agents(config().gate(Gate::new()));
    for words in [
        "`mount.total` of `add_to_bare` has no description",
        "`arguments.amount` of `add_to_bare` has no description",
        "`live:app.tally.mount` has no policy",
        "app.counter is left out",
    ] {
        assert!(
            logs.text().contains(words),
            "{words} is not in {}",
            logs.text()
        );
    }
}

#[tokio::test]
async fn a_snapshot_of_an_earlier_release_lapses() {
    let tally = serve(config()).0.island("/", "tally").await;
    let router = Router::new().live::<undescribed::Bare>();
    let later = TestClient::new(app(router, config().gate(Gate::new()), &Runs::default()));
    let answer = tally.click(&later, "add", "amount=1").send().await;
    answer.assert_status(409).assert_error("earlier version");
}

#[tokio::test]
async fn a_page_with_a_repeated_key_a_bad_key_or_an_unrouted_component_says_so() {
    let looping = async |live: Live<Runs>| {
        for start in 0..2 {
            island!(live, "row", Counter::mount(start, String::new())).await?;
        }
        Ok::<_, LiveError>(())
    };
    let bad_key = async |live: Live<Runs>| {
        let (key, log) = ("\"><script>", Log::default());
        island!(live, key, log as Log).await.map(drop)
    };
    let unrouted = async |live: Live<Runs>| {
        island!(live, "main", Tally::mount(0, String::new()))
            .await
            .map(drop)
    };
    let router = Router::new()
        .route("/loop", get(looping))
        .route("/key", get(bad_key))
        .route("/unrouted", get(unrouted));
    let router = router.live::<Counter>().live::<Log>();
    let client = TestClient::new(app(router, config().gate(Gate::new()), &Runs::default()));
    for (path, words) in [
        ("/loop", "have the key `row`"),
        ("/key", "1 to 63"),
        ("/unrouted", "not routed"),
    ] {
        client
            .get(path)
            .send()
            .await
            .assert_status(500)
            .assert_error(words);
    }
}
