//! Decides which jumps are layered. Nothing here touches a node.

use std::time::Duration;

/// A survey takes a small part of this. Each later one comes when the run has lasted twice as long.
const FIRST_SURVEY: Duration = Duration::from_millis(20);
/// Layers make a square three or four times as costly, so they must do away with this share of the squares.
const STREAM_SHARE: f64 = 0.7;
/// A jump with a lower exponent gains less by drifting than it spends on merging its layers.
pub const LAYERED_EXPONENT: u32 = 11;

#[derive(Default)]
pub struct Layering {
    /// While jumps are layered, the seconds that a generation took before.
    plain_pace: Option<f64>,
    has_passed: bool,
    last_survey: Duration,
}

impl Layering {
    pub fn layers(&self, exponent: u32) -> bool {
        self.plain_pace.is_some() && exponent >= LAYERED_EXPONENT
    }

    /// Takes a `survey` if one is due at this `time` in the run, and says whether that has started the layers.
    pub fn starts_layers(&mut self, time: Duration, pace: f64, survey: impl FnOnce() -> f64) -> bool {
        if self.plain_pace.is_some() || time < self.last_survey.saturating_mul(2).max(FIRST_SURVEY) {
            return false;
        }
        (self.last_survey, self.plain_pace) = (time, (survey() >= STREAM_SHARE).then_some(pace));
        self.plain_pace.is_some()
    }

    /// Notes that two streams have passed each other in this jump.
    pub fn note_passing(&mut self) {
        self.has_passed = true;
    }

    /// Notes a layered jump. Layers start cold, so only one that `was_slow` can count against them.
    pub fn note_landing(&mut self, was_slow: bool, pace: f64) {
        let has_passed = std::mem::take(&mut self.has_passed);
        self.plain_pace.take_if(|plain_pace| was_slow && (!has_passed || pace > *plain_pace));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layers_last_while_streams_pass_and_the_pace_is_better() {
        let lasts = |has_passed, was_slow, pace| {
            let mut layering = Layering::default();
            assert!(!layering.starts_layers(FIRST_SURVEY, 1.0, || 0.2));
            assert!(!layering.starts_layers(FIRST_SURVEY, 1.0, || unreachable!("it is too soon")));
            assert!(layering.starts_layers(2 * FIRST_SURVEY, 1.0, || 0.9));
            if has_passed {
                layering.note_passing();
            }
            layering.note_landing(was_slow, pace);
            layering.layers(LAYERED_EXPONENT)
        };
        assert!(lasts(true, true, 0.5) && lasts(false, false, 2.0));
        assert!(!lasts(false, true, 0.5) && !lasts(true, true, 2.0));
    }
}
