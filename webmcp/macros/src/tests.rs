//! The messages that a mistaken attribute gets.

use proc_macro2::TokenStream;
use quote::quote;

use crate::attribute::{Role, expand};

#[track_caller]
fn assert_refused(role: Role, arguments: TokenStream, item: TokenStream, words: &str) {
    let expansion = expand(role, arguments, item).to_string();
    let (error, rest) = expansion.split_once("\" }").unwrap_or_default();
    assert!(
        error.contains("compile_error") && error.contains(words),
        "{expansion}"
    );
    assert!(
        !rest.contains("# [validate") && !rest.contains("# [tool"),
        "{expansion}"
    );
}

#[track_caller]
fn assert_input_refused(item: TokenStream, words: &str) {
    assert_refused(Role::Input, quote!(), item, words);
}

#[test]
fn a_root_that_is_no_object_is_told_to_nest() {
    let nest = "nest it: `#[tool_input] struct Input { value: A }`";
    assert_input_refused(
        quote!(
            enum A {
                B,
            }
        ),
        nest,
    );
    assert_input_refused(
        quote!(
            struct A(u8);
        ),
        "cannot be a tuple struct",
    );
    assert_input_refused(
        quote!(
            #[serde(transparent)]
            struct A {
                b: u8,
            }
        ),
        "cannot be a transparent struct",
    );
}

#[test]
fn a_generic_or_borrowing_input_is_refused() {
    assert_input_refused(
        quote!(
            struct A<T> {
                b: T,
            }
        ),
        "use concrete, owned types",
    );
    assert_input_refused(
        quote!(
            struct A<'a> {
                b: &'a str,
            }
        ),
        "use concrete, owned types",
    );
}

#[test]
fn only_a_struct_or_an_enum_takes_the_attributes() {
    let words = "`#[tool_output]` goes on a struct or an enum";
    assert_refused(
        Role::Output,
        quote!(),
        quote!(
            fn a() {}
        ),
        words,
    );
    assert_refused(Role::Output, quote!(), quote!(union A { b: u8 }), words);
}

#[test]
fn a_wrong_argument_is_told_the_right_ones() {
    let refused = |role, arguments, words| {
        assert_refused(
            role,
            arguments,
            quote!(
                struct A;
            ),
            words,
        )
    };
    refused(
        Role::Input,
        quote!(name = "a"),
        "takes only `schema = path::to_fn`",
    );
    refused(
        Role::Input,
        quote!(schema = "a"),
        "write `schema = path::to_fn`",
    );
    refused(
        Role::Schema,
        quote!(schema = a),
        "`#[tool_schema]` takes no arguments",
    );
}

#[test]
fn a_wrong_rule_is_told_what_it_needs() {
    let cases = [
        (
            quote!(lenght(min = 1)),
            "there is no rule `lenght`; the rules are length, range",
        ),
        (
            quote!(length),
            "`length` needs `min`, `max` or both, or else `equal`",
        ),
        (quote!(length(min = 1, equal = 2)), "or else `equal`"),
        (
            quote!(length(min = 1, most = 2)),
            "`length` has no option `most`",
        ),
        (
            quote!(range(message = "a")),
            "`range` needs `min`, `max`, `exclusive_min`",
        ),
        (quote!(regex), "`regex` needs `path = …`"),
        (
            quote!(email(message = 1)),
            "`message` takes a string literal",
        ),
        (
            quote!(custom(function = f, use_context)),
            "make this check in the handler",
        ),
    ];
    for (rule, words) in cases {
        assert_input_refused(
            quote!(
                struct A {
                    #[validate(#rule)]
                    b: String,
                }
            ),
            words,
        );
    }
}

#[test]
fn rules_that_cannot_run_are_refused() {
    let message = |item| {
        crate::rules::derive(&syn::parse2(item).unwrap())
            .unwrap_err()
            .to_string()
    };
    let missing = quote!(
        #[tool_crate(a)]
        struct A {
            #[validate(must_match(other = c))]
            b: u8,
        }
    );
    assert_eq!(message(missing), "there is no field `c` to match");
    let context = quote!(
        #[tool_crate(a)]
        #[validate(context = Db)]
        struct A {}
    );
    assert!(message(context).contains("validated with no context"));
}

#[test]
fn a_header_must_be_a_unique_token_in_a_derived_schema() {
    assert_input_refused(
        quote!(
            struct A {
                #[tool(header = "A b")]
                b: u8,
            }
        ),
        "is an HTTP token",
    );
    assert_input_refused(
        quote!(
            struct A {
                #[tool(header = "")]
                b: u8,
            }
        ),
        "is an HTTP token",
    );
    assert_input_refused(
        quote!(
            struct A {
                #[tool(hidden)]
                b: u8,
            }
        ),
        "a field takes only",
    );
    let twice = quote!(
        struct A {
            #[tool(header = "Id")]
            b: u8,
            #[tool(header = "ID")]
            c: u8,
        }
    );
    assert_input_refused(twice.clone(), "another field has this header");
    assert_refused(Role::Input, quote!(schema = a), twice, "published as it is");
}

#[test]
fn a_serde_module_is_asked_what_it_reads_and_writes() {
    let item = quote!(
        struct A {
            #[serde(with = "time::serde::rfc3339")]
            b: Time,
        }
    );
    assert_input_refused(item, "name the type that it reads and writes");
}
