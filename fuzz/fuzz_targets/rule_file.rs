//! Rule files. Whatever compiles must have a text that gives the same rule.
#![no_main]

use life_core::Rule;

libfuzzer_sys::fuzz_target!(|data: &[u8]| match Rule::from_file_text(
    &String::from_utf8_lossy(data),
    &Default::default()
) {
    Ok(rule) => {
        let text = rule.file_text().expect("it came from a file");
        assert!(!text.contains(|c: char| c.is_control() && c != '\n' && c != '\t'));
        life_fuzz::assert_alike(
            &rule,
            &Rule::from_file_text(text, &Default::default()).expect("we read what we write"),
        );
    }
    Err(error) => life_fuzz::assert_printable(&error),
});
