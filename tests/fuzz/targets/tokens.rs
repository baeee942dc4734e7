//! The cargo-fuzz target for `suprnova_fuzz::tokens`.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    suprnova_fuzz::tokens(input);
});
