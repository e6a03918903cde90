//! Names of files, which may have dots of their own.

use std::path::Path;

use life_core::files::{Format, extension};

/// Whether `name` ends in what is meant for an extension, as `ship.png` does and `glider v1.2` does not.
pub fn has_extension(name: &str) -> bool {
    let is_word = |text: String| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphabetic());
    let path = Path::new(name);
    path.extension().is_some() && (Format::for_path(path).is_ok() || extension(path).is_some_and(is_word))
}

/// `name` without any extension, or any `.gz` after that.
pub fn stem(name: &str) -> &str {
    fn shorter(name: &str) -> &str {
        name.rsplit_once('.').filter(|_| has_extension(name)).map_or(name, |(stem, _)| stem)
    }
    if name.to_ascii_lowercase().ends_with(".gz") { shorter(shorter(name)) } else { shorter(name) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_word_or_a_format_is_an_extension() {
        let names = ["glider v1.2", "St. John", "a.v2", "a.png", "a.life105", "a v1.2.mc.gz", "a.gz", "a"];
        assert_eq!(names.map(super::stem), ["glider v1.2", "St. John", "a.v2", "a", "a", "a v1.2", "a", "a"]);
    }
}
