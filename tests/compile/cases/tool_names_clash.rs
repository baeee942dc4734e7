mod posts {
    #[suprnova_agents::tool(name = "search", description = "Search posts.", callers = [public])]
    async fn search() {}
}

mod users {
    #[suprnova_agents::tool(name = "search", description = "Search users.", callers = [public])]
    async fn search() {}
}

fn main() {}
