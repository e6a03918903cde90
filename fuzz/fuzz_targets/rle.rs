//! RLE. It has no signature, so this also reaches detection, gzip and the encodings.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| life_fuzz::read_and_write("", data));
