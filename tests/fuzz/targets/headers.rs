//! The cargo-fuzz target for `suprnova_fuzz::headers`.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    suprnova_fuzz::headers(input);
});
