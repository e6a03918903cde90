//! Reading and writing files.

mod accounting;
mod arrays;
mod by_path;
mod embedded;
mod faults;
mod images;
mod meaning;
mod pasted;
mod round_trip;
mod states;
mod tables;

use std::io::Write;

use life_core::files::{Format, Loaded, ReadOptions, read, write};
use life_core::{Error, Pattern};

fn try_load(file: impl AsRef<[u8]>) -> Result<Loaded, Error> {
    read(file.as_ref(), &ReadOptions::default())
}

#[track_caller]
fn load(file: impl AsRef<[u8]>) -> Loaded {
    let start = String::from_utf8_lossy(&file.as_ref()[..file.as_ref().len().min(300)]);
    try_load(&file).unwrap_or_else(|error| panic!("{error}, in {start:?}"))
}

fn load_under(rule: &str, file: &str) -> Loaded {
    let options = ReadOptions { rule: Some(rule.parse().unwrap()), ..Default::default() };
    read(file.as_bytes(), &options).unwrap()
}

fn try_load_as(format: Format, file: &str) -> Result<Loaded, Error> {
    let options = ReadOptions { format: Some(format), ..Default::default() };
    read(file.as_bytes(), &options)
}

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, line: Option<u64>, cause: &str) {
    let start = String::from_utf8_lossy(&file.as_ref()[..file.as_ref().len().min(100)]);
    let Err(error) = try_load(&file) else { panic!("{start:?} loaded") };
    assert!(error.to_string().contains(cause) && error.line() == line, "{start:?} gave: {error}");
}

fn said(warnings: &[life_core::files::Warning]) -> String {
    warnings.iter().map(ToString::to_string).collect()
}

#[track_caller]
fn assert_warns(loaded: &Loaded, words: &str) {
    assert!(
        loaded.warnings.iter().any(|warning| warning.to_string().contains(words)),
        "{:?}",
        loaded.warnings
    );
}

/// Row by row.
fn cells(pattern: &Pattern) -> Vec<(i64, i64)> {
    pattern.live_cells().unwrap().collect()
}

/// Row by row, as (x, y, state).
fn states(pattern: &Pattern) -> Vec<(i64, i64, u8)> {
    pattern.live_states().unwrap().collect()
}

fn written(pattern: &Pattern, format: Format) -> String {
    let mut file = Vec::new();
    write(pattern, format, &mut file).unwrap();
    String::from_utf8(file).unwrap()
}

fn gzipped(file: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(file.as_ref()).unwrap();
    encoder.finish().unwrap()
}

/// A macrocell file of a solid square.
fn solid_square(level: u32) -> String {
    let nodes = (4..=level).map(|level| format!("{level}{}\n", format!(" {}", level - 3).repeat(4)));
    format!("[M2]\n{}\n{}", "********$".repeat(8), nodes.collect::<String>())
}
