//! The number of states in the spellings of Generations rules.

use super::refusal::{too_many_states, unknown};
use super::text::split_number;
use crate::error::{Error, Result};

/// Checks the number of states of a Generations rule, which with two is an ordinary rule.
pub(super) fn check_states(states: &str) -> Result<()> {
    match states.parse::<u32>() {
        Ok(2) => Ok(()),
        Ok(3..) => Err(too_many_states("a Generations rule", states)),
        _ => Err(Error::invalid("a third part must be a number of states, as in 23/3/2")),
    }
}

/// Removes the number of states from `S/B/n`, `B/S/Cn` or `GnBS`.
pub(super) fn without_states(text: &str) -> Result<String> {
    if let Some(rest) = text.strip_prefix('g') {
        let (states, rest) = split_number(rest);
        if !states.is_empty() {
            return check_states(states).map(|()| rest.trim_start_matches('/').to_owned());
        }
    }
    match text.splitn(3, '/').collect::<Vec<_>>()[..] {
        [first, second, third] => {
            let (states, neighbourhood) = split_number(third.trim_start_matches(['c', 'g']));
            check_states(states)?;
            if !matches!(neighbourhood, "" | "h" | "v") {
                return Err(unknown());
            }
            Ok(format!("{first}/{second}{neighbourhood}"))
        }
        _ => Ok(text.to_owned()),
    }
}
