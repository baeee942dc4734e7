//! A call's path and query.

use serde_json::{Value, json};
use suprnova_webmcp_schema::{fill_path, path_parameters, query_string};

use crate::lines;

fn note_path(id: Value) -> Result<String, Vec<String>> {
    fill_path("/notes/{id}/tags", &json!({"id": id})).map_err(|errors| lines(&errors))
}

#[test]
fn an_argument_becomes_one_encoded_segment() {
    let cases = [
        (json!("a/b"), "a%2Fb"),
        (json!("a?b=1#c"), "a%3Fb%3D1%23c"),
        (json!("..\\é %2e"), "..%5C%C3%A9%20%252e"),
        (json!("{id}"), "%7Bid%7D"),
        (json!(7.0), "7"),
        (json!(u64::MAX), "18446744073709551615"),
        (json!(true), "true"),
    ];
    for (id, segment) in cases {
        assert_eq!(note_path(id), Ok(format!("/notes/{segment}/tags")));
    }
}

#[test]
fn an_argument_that_would_reach_another_route_is_refused() {
    for id in [
        json!(""),
        json!("."),
        json!(".."),
        json!(null),
        json!([1]),
        json!({}),
    ] {
        assert!(note_path(id).unwrap_err()[0].starts_with("id: "));
    }
    let errors = fill_path("/{a}/{b}", &json!({})).unwrap_err();
    assert_eq!(
        lines(&errors),
        ["a: This field is required.", "b: This field is required."]
    );
}

#[test]
fn a_wildcard_keeps_its_slashes_but_cannot_climb() {
    let file = |rest| fill_path("/files/{*rest}", &json!({"rest": rest}));
    assert_eq!(file("a b/c?").unwrap(), "/files/a%20b/c%3F");
    for rest in ["a/../b", "/a", "a//b", "a/.", ""] {
        assert!(file(rest).is_err(), "{rest}");
    }
}

#[test]
fn a_template_is_read_as_axum_reads_it() {
    let template = "/é/{{raw}}/v{n}/{*rest}";
    assert_eq!(path_parameters(template).collect::<Vec<_>>(), ["n", "rest"]);
    assert_eq!(
        fill_path(template, &json!({"n": 2, "rest": "x"})).unwrap(),
        "/é/{raw}/v2/x"
    );
}

#[test]
fn a_query_holds_the_scalars_as_text() {
    let arguments =
        json!({"a&": "b=c +", "e": "", "f": 2.0, "g": false, "h": null, "i": [1], "j": {}});
    assert_eq!(query_string(&arguments), "a%26=b%3Dc%20%2B&e=&f=2&g=false");
}
