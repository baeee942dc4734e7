//! The cargo-fuzz target for `suprnova_fuzz::redirects`.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    suprnova_fuzz::redirects(input);
});
