//! PBM.
#![no_main]

use life_core::files::Format;

libfuzzer_sys::fuzz_target!(|data: &[u8]| life_fuzz::read_and_write_as(Format::Pbm, data));
