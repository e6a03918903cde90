//! Plaintext and other pictures.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| life_fuzz::read_and_write("", data));
