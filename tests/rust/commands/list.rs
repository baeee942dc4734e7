use serde_json::{Value, json};

use super::run;

fn check(text: String) -> Result<String, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    run(&["agents:list", "--check", file.path().to_str().unwrap()])
}

#[test]
fn the_table_shows_each_tools_route_callers_scopes_and_surfaces() {
    let expected = "\
TOOL        ROUTE        CALLERS      SCOPES       SURFACES
plant_tree  POST /trees  public       -            /mcp, page  writes, open to guests
write_post  POST /posts  user, agent  posts:write  /mcp, page
";
    assert_eq!(run(&["agents:list"]).unwrap(), expected);
}

#[test]
fn a_check_passes_on_its_own_manifest_however_it_was_saved() {
    let manifest = run(&["agents:list", "--json"]).unwrap();
    assert_eq!(manifest, run(&["agents:list", "--json"]).unwrap());
    assert!(
        check(format!("\u{feff}{}", manifest.replace('\n', "\r\n")))
            .unwrap()
            .contains("matches all 2 tools")
    );
    assert!(
        check("TOOL".into())
            .unwrap_err()
            .contains("is not a manifest")
    );
    assert!(
        run(&["agents:list", "--check", "missing.json"])
            .unwrap_err()
            .contains("agents:list --json > missing.json")
    );
}

#[test]
fn a_check_names_each_change_and_each_open_write_that_is_not_recorded() {
    let manifest: Value = serde_json::from_str(&run(&["agents:list", "--json"]).unwrap()).unwrap();
    assert_eq!(
        (
            &manifest["tools"]["write_post"]["pages"],
            &manifest["tools"]["write_post"]["openWrite"]
        ),
        (&json!(["*"]), &Value::Null)
    );
    let mut earlier = manifest.clone();
    earlier["tools"]["write_post"]["callers"] = json!(["user"]);
    earlier["tools"]["retired"] = earlier["tools"]
        .as_object_mut()
        .unwrap()
        .remove("plant_tree")
        .unwrap();
    let report = check(earlier.to_string()).unwrap_err();
    for line in [
        r#"callers was ["user"] and is ["user","agent"]"#,
        r#""retired" is no longer served"#,
        "`plant_tree` is new",
    ] {
        assert!(report.contains(line), "{report}");
    }
    let mut unrecorded = manifest;
    unrecorded["tools"]["plant_tree"]["openWrite"] = Value::Null;
    assert!(
        check(unrecorded.to_string())
            .unwrap_err()
            .contains("`plant_tree` writes and is open to guests")
    );
}
