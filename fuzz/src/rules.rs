//! What the rule targets check.

use life_core::{Error, Rule};

/// Equal rules must also look and act alike, which equality itself does not examine.
pub fn assert_alike(one: &Rule, other: &Rule) {
    assert_eq!(one, other);
    for state in 0..=u8::MAX {
        assert_eq!(
            (one.colour(state), one.state_name(state)),
            (other.colour(state), other.state_name(state))
        );
    }
    // A probe of a long range takes long.
    for seed in 0..(32 / one.range()).max(1) {
        let state_at = |dx: i32, dy: i32| {
            let noise = (seed ^ (dx * 1031 + dy * 1_062_961) as u32).wrapping_mul(0x9e37_79b9) >> 16;
            (noise % if seed % 2 == 0 { 2 } else { u32::from(one.states()) }) as u8
        };
        let next = one.next_state(state_at);
        assert!(u16::from(next) < one.states() && next == other.next_state(state_at));
    }
}

/// A message is short, and holds nothing that a terminal would obey.
pub fn assert_printable(error: &Error) {
    let message = error.to_string();
    assert!(message.len() < 2000 && !message.contains(char::is_control), "{error:?}");
}
