//! MCell.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| life_fuzz::read_and_write("#MCell 4.00\n", data));
