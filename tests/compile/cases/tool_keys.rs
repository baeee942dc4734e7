use suprnova_agents::{tool, tool_scopes};

tool_scopes! { mod scope { WRITE = "posts:write" => "Write posts"; } }

#[tool(name = "create-post", description = "Create.", callers = [user])]
async fn invalid_name() {}

#[tool(callers = [user])]
async fn no_name_or_description() {}

#[tool(name = "blank", description = " ", callers = [user])]
async fn blank_description() {}

#[tool(name = "no_callers", description = "Create.")]
async fn no_callers() {}

#[tool(name = "wrong_caller", description = "Create.", callers = [admin])]
async fn wrong_caller() {}

#[tool(name = "bare_caller", description = "Create.", callers = user)]
async fn bare_caller() {}

#[tool(name = "public_scope", description = "Create.", callers = [public], scopes = [scope::WRITE])]
async fn public_with_scopes() {}

#[tool(name = "text_scope", description = "Create.", callers = [user], scopes = ["posts:write"])]
async fn scope_as_text() {}

#[tool(name = "unknown_scope", description = "Create.", callers = [user], scopes = [scope::DELETE])]
async fn undeclared_scope() {}

#[tool(name = "unknown_key", description = "Create.", callers = [user], summary = "x")]
async fn unknown_key() {}

#[tool(name = "options", description = "Create.", callers = [user], annotations(readonly), timeout = "90s", surfaces = [web], confirm = "")]
async fn wrong_options() {}

fn main() {}
