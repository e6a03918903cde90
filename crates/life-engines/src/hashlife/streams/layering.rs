//! Decides which jumps are layered. Nothing here touches a node.

use std::time::Duration;

/// A survey takes a small part of this. Each later one comes when the run has lasted twice as long.
const FIRST_SURVEY: Duration = Duration::from_millis(20);
/// Layers make a square three or four times as costly, so they must do away with this share of the squares.
const STREAM_SHARE: f64 = 0.7;
/// A jump with a lower exponent gains less by drifting than it spends on merging its layers.
pub const LAYERED_EXPONENT: u32 = 11;
/// Layers start cold, so they may fall behind the plain pace by the time of this many generations.
const GRACE: f64 = (4 << LAYERED_EXPONENT) as f64;

/// A survey can be wrong, so layers are held to the pace that they took over from.
struct Account {
    plain_pace: f64,
    /// The generations by which they may still fall behind.
    credit: f64,
}

#[derive(Default)]
pub struct Layering {
    /// While jumps are layered.
    account: Option<Account>,
    has_passed: bool,
    last_survey: Duration,
}

impl Layering {
    pub fn layers(&self, exponent: u32) -> bool {
        self.account.is_some() && exponent >= LAYERED_EXPONENT
    }

    /// Takes a `survey` if one is due at this `time` in the run, and says whether that has started the layers.
    pub fn starts_layers(&mut self, time: Duration, plain_pace: f64, survey: impl FnOnce() -> f64) -> bool {
        if self.account.is_some() || time < self.last_survey.saturating_mul(2).max(FIRST_SURVEY) {
            return false;
        }
        self.last_survey = time;
        self.account = (survey() >= STREAM_SHARE).then_some(Account { plain_pace, credit: GRACE });
        self.account.is_some()
    }

    /// Notes that two streams have passed each other in this jump.
    pub fn note_passing(&mut self) {
        self.has_passed = true;
    }

    /// Notes an attempt at a layered jump of so many `generations`, which has taken `so_far` in all.
    pub fn note_attempt(&mut self, generations: f64, so_far: Duration) {
        if self.account.take_if(|account| account.after(generations, so_far) < 0.0).is_some() {
            // The next survey would find the same, so the time that was lost does not bring it nearer.
            self.last_survey = self.last_survey.saturating_add(so_far);
        }
    }

    /// Notes that such a jump has landed. One that `was_slow` with no streams passing has gained nothing by layers.
    pub fn note_landing(&mut self, generations: f64, time: Duration, was_slow: bool) {
        let has_passed = std::mem::take(&mut self.has_passed);
        self.account.take_if(|_| was_slow && !has_passed);
        if let Some(account) = &mut self.account {
            account.credit = account.after(generations, time).min(GRACE);
        }
    }
}

impl Account {
    /// The credit after a jump.
    fn after(&self, generations: f64, time: Duration) -> f64 {
        self.credit + generations - time.as_secs_f64() / self.plain_pace
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of some jumps are layered, if each takes so many times as long as a plain one.
    fn layered_jumps(slowness: f64, has_passed: bool) -> usize {
        let (mut layering, generations) = (Layering::default(), GRACE / 4.0);
        assert!(!layering.starts_layers(FIRST_SURVEY, 1.0, || 0.2));
        assert!(!layering.starts_layers(FIRST_SURVEY, 1.0, || unreachable!("it is too soon")));
        assert!(layering.starts_layers(2 * FIRST_SURVEY, 1.0, || 0.9));
        let is_layered = |_: &u32| {
            let (was_layered, time) =
                (layering.layers(LAYERED_EXPONENT), Duration::from_secs_f64(slowness * generations));
            layering.has_passed = has_passed;
            layering.note_attempt(generations, time);
            layering.note_landing(generations, time, true);
            was_layered
        };
        (0..20).take_while(is_layered).count()
    }

    #[test]
    fn layers_last_while_streams_pass_and_the_pace_is_better() {
        assert_eq!([0.5, 2.0, 9.0].map(|slowness| layered_jumps(slowness, true)), [20, 5, 1]);
        assert_eq!(layered_jumps(0.5, false), 1);
    }
}
