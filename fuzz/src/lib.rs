//! What every file target checks.

mod rules;

use life_core::files::{Format, ReadOptions, WriteOptions, check_write, read, write};
pub use rules::{assert_alike, assert_printable};

const MAX_MEMORY: u64 = 4 << 20;

/// Reads `data` after `signature`, which steers it to one parser. That must not panic, and whatever
/// loads must come back the same from each format that loses nothing.
pub fn read_and_write(signature: &str, data: &[u8]) {
    check(None, &[signature.as_bytes(), data].concat());
}

/// The same, for a format that is named rather than recognised.
pub fn read_and_write_as(format: Format, data: &[u8]) {
    check(Some(format), data);
}

fn check(format: Option<Format>, file: &[u8]) {
    let mut options = ReadOptions { format, ..Default::default() };
    options.limits.max_memory = MAX_MEMORY;
    let pattern = match read(file, &options) {
        Ok(loaded) => loaded.pattern,
        Err(error) => return assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    };
    if pattern.population() > 10_000.into() {
        return;
    }
    for format in [Format::Rle, Format::Macrocell] {
        let mut file = Vec::new();
        if check_write(&pattern, format).is_err()
            || write(&pattern, WriteOptions { limits: options.limits.clone(), ..format.into() }, &mut file)
                .is_err()
        {
            continue;
        }
        let again = read(&*file, &ReadOptions::default()).expect("we read what we write").pattern;
        assert!(again.same_cells(&pattern).unwrap());
        assert_eq!((again.rule(), again.generation()), (pattern.rule(), pattern.generation()));
        assert_eq!((again.name(), again.comments()), (pattern.name(), pattern.comments()));
    }
}
