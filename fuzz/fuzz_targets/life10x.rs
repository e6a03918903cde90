//! Life 1.05 and 1.06.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| life_fuzz::read_and_write("#Life 1.05\n", data));
