use suprnova_agents::live::{Live, LiveComponent, island, live};

#[derive(LiveComponent)]
#[live(name = "app.counter", source = "")]
struct Counter {}

#[live]
impl Counter {
    #[tool(name = "peek_counter", description = "D.", callers = [public])]
    #[action]
    fn peek(&self) {}
}

async fn page(live: Live, id: u64) {
    _ = island!(live, "a-key-that-makes-a-name-of-exactly-64-characters-ok", Counter {}).await;
    _ = island!(live, "a-key-that-makes-a-name-of-just-over-64-characters-x", Counter {}).await;
    _ = island!(live, "left pane", Counter {}).await;
    _ = island!(live, format!("row-{id}"), Counter {}).await;
}

fn main() {
    _ = page;
}
