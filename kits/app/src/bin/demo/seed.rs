//! The demo's user, token and keys.

use anyhow::Context;
use notes::{AppState, random_token, unquoted};
use suprnova_agents::{StaticTokens, ToolCaller, declared_scopes};

const EMAIL: &str = "demo@example.com";

/// Makes sure of the demo user, and returns a token with every scope.
pub(crate) async fn user_and_token(state: &AppState) -> anyhow::Result<StaticTokens> {
    println!("Sign in as {EMAIL}");
    let password = secret(state, "DEMO_PASSWORD").await?;
    let token = secret(state, "DEMO_TOKEN").await?;

    let users = &state.users;
    if users.find(EMAIL).await?.is_none() {
        users.create(EMAIL, &password).await?;
    }
    let user = users.find(EMAIL).await?.context("the demo user is gone")?;
    users.mark_verified(&user).await?;
    // A new hash would end the user's sessions and grants, on every node.
    if !users.hash_matches(&user, &password).await? {
        users.renew(&user, Some(&password)).await?;
    }
    let caller = ToolCaller::user(user.id).scopes(declared_scopes());
    Ok(StaticTokens::new().token("demo", token, caller))
}

/// The variable's value, or else a random one, which is printed.
async fn secret(state: &AppState, name: &str) -> anyhow::Result<String> {
    if let Some(value) = given(name) {
        return Ok(value);
    }
    let value = kept(state, name, random_token()[..24].to_owned()).await?;
    println!("{name}={value}");
    Ok(value)
}

pub(crate) fn given(name: &str) -> Option<String> {
    Some(unquoted(&std::env::var(name).ok()?).to_owned()).filter(|it| !it.is_empty())
}

/// The value that the first start stored under `name`, so that restarts and nodes agree.
pub(crate) async fn kept(state: &AppState, name: &str, fresh: String) -> anyhow::Result<String> {
    let create = "CREATE TABLE IF NOT EXISTS demo (name TEXT PRIMARY KEY, value TEXT NOT NULL)";
    // When two nodes race here, PostgreSQL fails one of them, whose second try finds the table.
    if sqlx::query(create).execute(&state.pool).await.is_err() {
        sqlx::query(create).execute(&state.pool).await?;
    }
    let insert = sqlx::query("INSERT INTO demo VALUES ($1, $2) ON CONFLICT DO NOTHING");
    insert.bind(name).bind(fresh).execute(&state.pool).await?;
    let select = sqlx::query_scalar("SELECT value FROM demo WHERE name = $1");
    Ok(select.bind(name).fetch_one(&state.pool).await?)
}
