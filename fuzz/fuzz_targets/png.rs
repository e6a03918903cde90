//! PNG. Its decoder skips checksums when it is built for fuzzing.
#![no_main]

use life_core::files::Format;

libfuzzer_sys::fuzz_target!(|data: &[u8]| life_fuzz::read_and_write_as(Format::Png, data));
