use suprnova_agents::{AgentsConfig, Router};

fn main() {
    let app = Router::new().agents(AgentsConfig::new()).finish();
    let _ = suprnova_agents::App::route(app, "/late", ());
}
