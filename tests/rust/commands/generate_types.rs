use std::fs;

use super::run;

#[test]
fn it_writes_schemas_and_types_and_checks_them() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("types/tool-schemas.ts");
    let generate =
        |more: &[&str]| run(&[&["generate-types", "--out", file.to_str().unwrap()], more].concat());
    assert!(generate(&["--check"]).unwrap_err().contains("out of date") && !file.exists());

    generate(&[]).unwrap();
    let text = fs::read_to_string(&file).unwrap();
    for part in [
        "export const toolSchemas = {\n  \"Tree\": {",
        "/** A tree, *\\/ with its children. */\nexport type Tree = {",
        r#""children": Array<Tree_Tree>"#,
        r#""file-size"?: number"#,
        r#""kind": ("file" | "folder")"#,
        r#""labels": { [key: string]: boolean }"#,
        "export type WritePost = {\n  /** The title. */\n  \"title\": string\n}",
    ] {
        assert!(text.contains(part), "{part} is not in:\n{text}");
    }
    fs::write(&file, text.replace('\n', "\r\n")).unwrap();
    generate(&["--check"]).unwrap();
    fs::write(&file, text.replace("title", "name")).unwrap();
    generate(&["--check"]).unwrap_err();
}
