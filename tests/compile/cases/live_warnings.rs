#![deny(deprecated)]

use suprnova_agents::live::{LiveComponent, live};

#[derive(LiveComponent)]
#[live(name = "app.tally", source = "")]
struct Tally {
    count: u64,
}

#[live]
impl Tally {
    #[mount]
    fn mount(start: u64) -> Self {
        Self { count: start }
    }

    #[tool(name = "add_to_the_tally_with_a_long_name", description = "D.", callers = [user], headless)]
    #[action]
    fn add(&mut self, amount: u64) {
        self.count += amount;
    }

    #[tool(name = "read_the_tally_under_a_long_name", description = "D.", callers = [user], budget = ignore)]
    #[action]
    fn peek(&self) {}
}

fn main() {}
