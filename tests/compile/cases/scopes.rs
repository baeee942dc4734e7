suprnova_agents::tool_scopes! {
    mod scope {
        SPACED = "posts write" => "Write posts";
        BLANK = "posts:read" => " ";
        AGAIN = "posts:read" => "Read posts";
    }
}

suprnova_agents::tool_scopes! {
    mod bare {
        READ = "posts:read";
    }
}

fn main() {}
