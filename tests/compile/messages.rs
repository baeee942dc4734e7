//! The compiler's messages are part of the product. `TRYBUILD=overwrite` rewrites them.

#[test]
fn each_mistake_says_what_to_write_instead() {
    trybuild::TestCases::new().compile_fail("cases/*.rs");
}
