//! HashLife's decisions: how far to jump, and what to give up when memory is short.
//!
//! Nothing here touches a node, so a poor threshold can cost time but never a cell.

use std::time::Duration;

use life_model::int::Int;

use super::nodes::Tag;
use super::sharing::{Sharing, Terms};
use super::streams::{LAYERED_EXPONENT, Layering};

/// A length that is a power of two or less than a base jump, and the parity of its start. A *base jump* is as
/// far as the kernel takes four leaves.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Jump {
    /// The length itself up to a base jump, and then one more for each doubling.
    code: u32,
    /// The exponent of a base jump.
    base: u32,
    pub odd: bool,
    /// Whether it keeps [`streams`](super::streams) apart.
    pub is_layered: bool,
}

impl Jump {
    pub fn short(generations: u32, base: u32, odd: bool) -> Self {
        Self { code: generations, base, odd, is_layered: false }
    }

    /// `exponent` is at least `base`.
    pub fn long(exponent: u32, base: u32, odd: bool) -> Self {
        Self { code: (1 << base) + exponent - base, base, odd, is_layered: false }
    }

    /// The exponent of the least power of two, from a base jump up, that is as long.
    pub fn exponent(self) -> u32 {
        self.code.saturating_sub(1 << self.base) + self.base
    }

    pub fn is_longer_than_base(self) -> bool {
        self.code > 1 << self.base
    }

    pub fn generations(self) -> Int {
        if self.is_longer_than_base() { Int::power_of_two(self.exponent()) } else { self.code.into() }
    }

    /// The level of the squares, four leaves each, that the kernel computes.
    pub fn base_level(self) -> u32 {
        self.base + 2
    }

    /// The generations that a square of the base level goes.
    pub fn base_generations(self) -> u32 {
        self.code.min(1 << self.base)
    }

    /// Whether a square of `level` goes as far as it can.
    pub fn is_full_at(self, level: u32) -> bool {
        self.code >= self.full_code(level)
    }

    /// Full jumps have one tag at a level however long this jump is, so changing speed keeps them.
    #[inline(always)]
    pub fn tag(self, level: u32) -> Tag {
        self.code.min(self.full_code(level)) << 2 | Tag::from(self.is_layered) << 1 | Tag::from(self.odd)
    }

    #[inline(always)]
    fn full_code(self, level: u32) -> u32 {
        Self::long(level - 2, self.base, self.odd).code
    }
}

/// Every jump walks the upper levels of the tree, which is most of the cost of a short one. So a run boldly
/// starts with jumps of this exponent, and goes back to the shortest if one takes longer than `BOLD_JUMP`.
const BOLD_EXPONENT: u32 = 10;
const BOLD_JUMP: Duration = Duration::from_millis(100);
/// Jumps stop doubling when one takes this long, and longer than `PATIENCE` allows, so that an
/// interrupted run has most of its work to show.
const SLOW_JUMP: Duration = Duration::from_millis(500);
/// A slow jump may take this share of all the time so far, which is all that an interruption can lose.
const PATIENCE: f64 = 0.15;

/// A collection keeps cached work until the survivors take this share of the store. More would bring the
/// next collection sooner, and less would have more work done twice.
pub(super) const KEPT_SHARE: f64 = 0.4;
/// If a collection leaves the store fuller than this, the jump would do little but collect.
pub(super) const CRAMPED: f64 = 0.9;
/// If a jump ends with it emptier than this, helpers that a cramped jump gave up come back.
pub(super) const ROOMY: f64 = 0.5;

/// A run is short of memory once it has collected this often, and has lasted long enough for that to matter.
/// One whose cache suits it collects a few times in all.
const SHORT_OF_MEMORY: (u64, Duration) = (64, Duration::from_secs(2));
/// It has stalled if it collects this often, over this long, without ever jumping further than before, and
/// has 2^`HOPELESS_EXPONENT` such jumps still to go.
const STALLED: (u64, Duration) = (256, Duration::from_secs(8));
const HOPELESS_EXPONENT: u64 = 48;
/// Unless its jumps are shorter than this. They are then limited by chaos, which may yet die down.
const CALM_EXPONENT: u32 = 32;

/// What the memory limit is doing to a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Strain {
    Bearable,
    ShortOfMemory,
    Stalled,
}

pub(super) struct Policy {
    /// The most threads to use.
    pub threads: usize,
    /// The exponent of a base jump, which is the shortest full one.
    base: u32,
    /// The exponent of the longest jump to try next.
    reach: u32,
    /// Whether a jump may go beyond the reach, up to `BOLD_EXPONENT`.
    is_bold: bool,
    /// The time spent on the unfinished jump, on the last finished one, and on all.
    this_jump: Duration,
    last_jump: Duration,
    all_jumps: Duration,
    /// The generations in the last finished jump, and in the unfinished one.
    lengths: [f64; 2],
    pub sharing: Sharing,
    pub streams: Layering,
    /// The collections and the time in all.
    spent: (u64, Duration),
    /// The exponent of the longest jump that has landed, and what had been spent by then.
    record: u32,
    spent_at_record: (u64, Duration),
}

impl Policy {
    pub fn new(threads: usize, base: u32) -> Self {
        let (this_jump, last_jump, all_jumps) = Default::default();
        Self {
            threads,
            base,
            reach: base,
            is_bold: true,
            this_jump,
            last_jump,
            all_jumps,
            lengths: [1.0; 2],
            sharing: Sharing::default(),
            streams: Layering::default(),
            record: 0,
            spent: Default::default(),
            spent_at_record: Default::default(),
        }
    }

    /// The low bits of the count go first, while the pattern is smallest. That also makes jumps double.
    pub fn next_jump(&self, remaining: &Int, odd: bool) -> Jump {
        let reach = if self.is_bold { self.reach.max(BOLD_EXPONENT) } else { self.reach };
        match remaining.low_bits(self.base) {
            0 => {
                let exponent = (self.base..reach).find(|&bit| remaining.bit(bit)).unwrap_or(reach);
                Jump { is_layered: self.streams.layers(exponent), ..Jump::long(exponent, self.base, odd) }
            }
            generations => Jump::short(generations, self.base, odd),
        }
    }

    pub fn terms(&self, jump: Jump, affordable_threads: usize) -> Terms {
        let mut terms =
            self.sharing.terms(self.threads.min(affordable_threads), self.this_jump, self.last_jump);
        let bold_time = (jump.exponent() > self.reach).then(|| BOLD_JUMP.saturating_sub(self.this_jump));
        terms.time = terms.time.into_iter().chain(bold_time).min();
        terms
    }

    /// Notes an attempt at `jump`, however it ended.
    pub fn note_attempt(&mut self, jump: Jump, time: Duration) {
        self.this_jump += time;
        self.spent.1 += time;
        self.lengths[1] = jump.generations().to_f64();
        if jump.is_layered {
            self.streams.note_attempt(self.lengths[1], self.this_jump);
            if !self.streams.layers(jump.exponent()) {
                // Plain jumps have not shown that they can go so far.
                self.reach = self.base;
            }
        }
    }

    /// Notes a collection that took `time`, in a run that has `remaining` generations to go.
    pub fn note_collection(&mut self, time: Duration, remaining: &Int) -> Strain {
        self.spent = (self.spent.0 + 1, self.spent.1 + time);
        let since_record = (self.spent.0 - self.spent_at_record.0, self.spent.1 - self.spent_at_record.1);
        let has_lasted = |spent: (u64, Duration), (count, time)| spent.0 >= count && spent.1 >= time;
        let is_hopeless =
            self.record >= CALM_EXPONENT && remaining.bits() > u64::from(self.record) + HOPELESS_EXPONENT;
        match (has_lasted(self.spent, SHORT_OF_MEMORY), has_lasted(since_record, STALLED) && is_hopeless) {
            (_, true) => Strain::Stalled,
            (true, false) => Strain::ShortOfMemory,
            (false, false) => Strain::Bearable,
        }
    }

    pub fn note_landing(&mut self, jump: Jump) {
        if jump.exponent() > self.record {
            (self.record, self.spent_at_record) = (jump.exponent(), self.spent);
        }
        self.last_jump = std::mem::take(&mut self.this_jump);
        self.all_jumps += self.last_jump;
        self.lengths[0] = self.lengths[1];
        if jump.is_layered {
            self.streams.note_landing(self.lengths[0], self.last_jump, self.last_jump >= SLOW_JUMP);
        }
        if self.last_jump < SLOW_JUMP.max(self.all_jumps.mul_f64(PATIENCE)) {
            self.reach = self.reach.max(jump.exponent() + 1);
        } else {
            (self.reach, self.is_bold) = (jump.exponent(), false);
        }
    }

    /// Takes a `survey` of the share of the latest squares that hold only streams, if one is due. A test `is_eager`
    /// for it, since it is short, and is not to depend on its pace.
    pub fn consider_streams(&mut self, is_eager: bool, survey: impl FnOnce() -> f64) {
        let (time, pace) = if is_eager {
            (Duration::MAX, f64::INFINITY)
        } else {
            (self.all_jumps, self.seconds_per_generation())
        };
        if self.streams.starts_layers(time, pace, survey) {
            self.reach = self.reach.max(LAYERED_EXPONENT);
        }
    }

    /// Gives up an unfinished jump if it was too bold, and says whether it has.
    pub fn abandons(&mut self, jump: Jump) -> bool {
        let is_too_bold = jump.exponent() > self.reach && self.this_jump >= BOLD_JUMP;
        if is_too_bold {
            (self.is_bold, self.this_jump) = (false, Duration::ZERO);
        }
        is_too_bold
    }

    /// Asks less of a store that is too cramped for `jump`, and says whether there was anything to give up.
    /// Helpers go first, since each holds nodes of its own and one thread loses less than shorter jumps do.
    pub fn economises(&mut self, jump: Jump) -> bool {
        std::mem::replace(&mut self.threads, 1) > 1 || self.shortens(jump)
    }

    /// Tries a shorter jump in place of `jump`, unless it is of the shortest.
    pub fn shortens(&mut self, jump: Jump) -> bool {
        let can_shorten = jump.is_longer_than_base();
        if can_shorten {
            (self.reach, self.is_bold) = (self.reach.min(jump.exponent() - 1), false);
        }
        can_shorten
    }

    /// An unfinished jump counts as soon as it shows that the pace has dropped.
    pub fn seconds_per_generation(&self) -> f64 {
        let [last, this] = self.lengths;
        (self.last_jump.as_secs_f64() / last).max(self.this_jump.as_secs_f64() / this)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BASE: u32 = 4;

    #[test]
    fn endless_collecting_is_reported_and_ends_only_a_hopeless_run() {
        let strains = |exponent, remaining| {
            let mut policy = Policy::new(1, BASE);
            policy.note_landing(Jump::long(exponent, BASE, false));
            let note = |_| policy.note_collection(Duration::from_millis(50), &Int::power_of_two(remaining));
            let mut strains = Vec::from_iter((0..1000).map(note));
            strains.dedup();
            strains
        };
        assert_eq!(strains(400, 3000), [Strain::Bearable, Strain::ShortOfMemory, Strain::Stalled]);
        assert_eq!(strains(400, 420), [Strain::Bearable, Strain::ShortOfMemory]);
        assert_eq!(strains(8, 3000), [Strain::Bearable, Strain::ShortOfMemory]);
    }

    #[test]
    fn a_cramped_store_loses_its_helpers_and_then_its_long_jumps() {
        let (mut policy, remaining) = (Policy::new(4, BASE), Int::power_of_two(40));
        let mut tried = Vec::new();
        loop {
            let jump = policy.next_jump(&remaining, false);
            tried.push((policy.threads, jump.exponent()));
            if !policy.economises(jump) {
                break;
            }
        }
        assert_eq!(tried, [(4, BOLD_EXPONENT), (1, BOLD_EXPONENT), (1, BASE)]);
    }
}
