#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| moonstack::internals::fuzz::mode(bytes));
