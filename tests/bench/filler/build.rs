//! Writes the tools, whose names must be literals.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    let count = if env::var_os("CARGO_FEATURE_THOUSAND").is_some() {
        1000
    } else {
        100
    };
    let tool = |n| {
        format!(
            r#"#[tool(name = "filler_{n}", description = "Create a note for the signed-in user.", callers = [public], output = Note)]
            async fn filler_{n}(form: NewNote) -> Json<Note> {{ Json(form.into()) }}
            "#
        )
    };
    let tools: String = (0..count).map(tool).collect();
    let routes: String = (0..count)
        .map(|n| format!("|| post(filler_{n}),"))
        .collect();
    let source = format!("{tools} const ROUTES: &[fn() -> MethodRouter] = &[{routes}];");
    println!("cargo::rerun-if-changed=build.rs");
    fs::write(
        Path::new(&env::var("OUT_DIR").map_err(io::Error::other)?).join("tools.rs"),
        source,
    )
}
