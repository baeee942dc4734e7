use suprnova_agents::live::{LiveComponent, live};

#[derive(LiveComponent)]
#[live(name = "app.counter", source = "")]
struct Counter {}

#[live]
impl Counter {
    #[tool(name = "narrow", description = "D.", callers = [user], arguments(amount = "A."))]
    #[action]
    fn narrow(&mut self, amount: u8) {}

    #[tool(name = "misnamed", description = "D.", callers = [user], arguments(amuont = "A."))]
    #[action]
    fn misnamed(&mut self, amount: u64) {}

    #[tool(name = "typed", description = "D.", callers = [user], input = Add)]
    #[action]
    fn typed(&mut self) {}

    #[tool(name = "with-hyphen", description = "D.", callers = [user])]
    #[action]
    fn hyphen(&mut self) {}

    #[tool(name = "unmarked", description = "D.", callers = [user])]
    fn unmarked(&mut self) {}

    #[tool(name = "unmountable", description = "D.", callers = [user], headless)]
    #[action]
    fn unmountable(&mut self) {}

    #[action(authorize = "always")]
    fn authorized(&mut self) {}

    #[action]
    fn selfless() {}

    #[action]
    fn resolving(&mut self, #[resolve(owner_of)] owner: String) {}

    #[load]
    fn load(&mut self, page: u64) {}
}

fn main() {}
