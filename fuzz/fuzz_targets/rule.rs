//! Rules and grids. Whatever parses must have a canonical form that parses to the same rule.
#![no_main]

use life_core::Rule;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rule) = text.parse::<Rule>() {
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
});
