//! Matrices and lists of coordinates, both recognised and named.
#![no_main]

use life_core::files::Format;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    life_fuzz::read_and_write("", data);
    life_fuzz::read_and_write_as(Format::Matrix, data);
    life_fuzz::read_and_write_as(Format::Life106, data);
});
