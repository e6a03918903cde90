//! Larger than Life: totals every cell's neighbourhood by a [`Plan`], in the narrowest integers that hold them.
//!
//! The loops are plain Rust over small arrays, which the compiler turns into vectors. As with two states, a
//! stored cell under B0 is the true cell XOR the background, so that empty space stays empty.

use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::sync::Arc;

use bytemuck::Pod;
use life_model::error::Result;
use life_model::memory::Budget;
use life_model::rule::Ranged;
use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use super::interface::{ByteLoops, WindowFit};
use super::plan::{ACROSS, Plan};
use super::window::{ByteWindow, GUARD, any_live, chunk};
use crate::InstructionSet;
use crate::vector::{Vector, VectorUser, with_byte_vector};

/// The items that a running sum takes at a time. A window is wider, so those of the row above are ready.
const STRIDE: usize = 32;

/// An unsigned integer in which totals wrap.
trait Total:
    PrimInt + Pod + From<u8> + AsPrimitive<u8> + WrappingAdd + WrappingSub + WrappingMul + Send + Sync
{
    fn wrapped(value: i64) -> Self {
        num_traits::cast(value.rem_euclid(1 << (8 * size_of::<Self>()))).expect("the remainder fits")
    }
}

impl Total for u8 {}
impl Total for u16 {}
impl Total for u32 {}

/// The rule for stored cells at one parity.
struct Phase<T> {
    /// What each state adds to a total for each unit of weight. Empty space adds 0.
    values: [T; 256],
    /// Whether no state above 1 adds anything.
    counts_only_ones: bool,
    /// For states 0 and 1, each range of totals in which the true cell lives, as its start and length less one.
    ranges: [Vec<(T, T)>; 2],
    /// The next background.
    background: T,
}

/// It adds up `N` totals at a time, which is as many as stay in registers.
struct Totals<V, T, const N: usize> {
    range: usize,
    last_state: T,
    plan: Plan,
    phases: [Phase<T>; 2],
    vector: PhantomData<V>,
}

/// `backgrounds` are those of generations 0, 1 and 2.
pub(super) fn new(
    set: InstructionSet,
    ranged: &Ranged,
    backgrounds: [u8; 3],
    budget: &mut Budget,
) -> Result<Arc<dyn ByteLoops>> {
    struct Compile<'a>(&'a Ranged, [u8; 3], Plan);

    impl VectorUser for Compile<'_> {
        type Output = Arc<dyn ByteLoops>;

        fn using<V: Vector>(self) -> Self::Output {
            let possible = possible_totals(self.0);
            match possible.end() - possible.start() {
                ..=0xff => Arc::new(Totals::<V, u8, 128>::new(self.0, self.1, self.2)),
                0x100..=0xffff => Arc::new(Totals::<V, u16, 64>::new(self.0, self.1, self.2)),
                _ => Arc::new(Totals::<V, u32, 32>::new(self.0, self.1, self.2)),
            }
        }
    }

    with_byte_vector(set, Compile(ranged, backgrounds, Plan::new(ranged, budget)?))
}

/// The true totals that a neighbourhood could have.
fn possible_totals(ranged: &Ranged) -> RangeInclusive<i64> {
    let most = i64::from(ranged.multipliers.iter().copied().max().unwrap_or(0));
    let sum = |part: fn(i32, i32) -> i32| {
        ranged.weights.iter().map(|&weight| i64::from(part(weight, 0))).sum::<i64>()
    };
    sum(i32::min) * most..=sum(i32::max) * most
}

impl<T: Total> Phase<T> {
    fn new(ranged: &Ranged, background: u8, next_background: u8) -> Self {
        let multiplier = |state: usize| {
            ranged.multipliers.get(state ^ usize::from(background)).map_or(0, |&m| i64::from(m))
        };
        let total_of_nothing =
            multiplier(0) * ranged.weights.iter().map(|&weight| i64::from(weight)).sum::<i64>();
        let possible = possible_totals(ranged);
        let stored = |totals: &RangeInclusive<i32>| {
            let (first, last) = (i64::from(*totals.start()), i64::from(*totals.end()).min(*possible.end()));
            (first <= last).then(|| (T::wrapped(first - total_of_nothing), T::wrapped(last - first)))
        };
        let mut ranges =
            [&ranged.birth, &ranged.survival].map(|ranges| ranges.iter().filter_map(stored).collect());
        ranges.rotate_left(background.into());
        Self {
            values: std::array::from_fn(|state| T::wrapped(multiplier(state) - multiplier(0))),
            counts_only_ones: (2..ranged.states.into()).all(|state| multiplier(state) == multiplier(0)),
            ranges,
            background: next_background.into(),
        }
    }
}

/// The taps of one weight, as distances along a window's array.
struct Group<T> {
    weight: T,
    added: Vec<isize>,
    subtracted: Vec<isize>,
}

impl<V: Vector, T: Total, const N: usize> Totals<V, T, N> {
    fn new(ranged: &Ranged, backgrounds: [u8; 3], mut plan: Plan) -> Self {
        plan.taps.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight.unsigned_abs()));
        Self {
            range: ranged.range as usize,
            last_state: T::wrapped(i64::from(ranged.states) - 1),
            plan,
            phases: [0, 1].map(|odd| Phase::new(ranged, backgrounds[odd], backgrounds[odd + 1])),
            vector: PhantomData,
        }
    }

    fn groups(&self, width: usize) -> Vec<Group<T>> {
        let group = |taps: &[((i32, i32), i32)]| {
            let distances = |is_negative: bool| {
                let taps = taps.iter().filter(|(_, weight)| weight.is_negative() == is_negative);
                taps.map(|&((dy, dx), _)| dy as isize * width as isize + dx as isize).collect()
            };
            Group {
                weight: T::wrapped(taps[0].1.unsigned_abs().into()),
                added: distances(false),
                subtracted: distances(true),
            }
        };
        self.plan.taps.chunk_by(|a, b| a.1.unsigned_abs() == b.1.unsigned_abs()).map(group).collect()
    }

    #[inline(always)]
    fn run(&self, window: &mut ByteWindow, groups: &[Group<T>], generations: u32, odd: bool) {
        let (width, height, range) = (window.width, window.height, self.range);
        let (cells, scratch) = window.parts();
        // Sums are 0 for as far back as a tap can reach.
        let lead = (range + (width + 1) * self.plan.sums.len() + STRIDE).next_multiple_of(N);
        let length = lead + width * height + range + 2 * N;
        let (sums, spare) =
            scratch.first::<T>(2 * length.next_multiple_of(N)).split_at_mut(length.next_multiple_of(N));
        sums[..lead].fill(T::zero());
        spare[..lead].fill(T::zero());
        for generation in 0..generations as usize {
            let phase = &self.phases[usize::from(odd) ^ (generation % 2)];
            // Only the rows that are still right, and within reach of a live cell, take part.
            let sound = generation * range..height - generation * range;
            let lives = |y: &usize| any_live(&cells[GUARD + y * width..][..width]);
            let (Some(first), Some(last)) = (sound.clone().find(lives), sound.clone().rfind(lives)) else {
                return;
            };
            let rows = sound.start.max(first.saturating_sub(2 * range))..sound.end.min(last + 1 + 2 * range);
            let (cells, count) =
                (&mut cells[GUARD + rows.start * width..], (rows.len() * width).next_multiple_of(N));

            Self::evaluate(phase, &cells[..count], &mut sums[lead..lead + count]);
            for &direction @ (dy, dx) in &self.plan.sums {
                match direction {
                    ACROSS => sum_across::<T, N>(&mut sums[..lead + count], spare, lead),
                    _ => sum_along(
                        &mut sums[..lead + count],
                        lead,
                        (dy as isize * width as isize + dx as isize) as usize,
                    ),
                }
            }
            for start in (range * width..(rows.len() - range) * width).step_by(N) {
                let totals = total::<T, N>(sums, lead + start, groups);
                let end = (start + N).min((rows.len() - range) * width);
                let next = self.decide(phase, chunk(cells, start), &totals);
                if end - start == N {
                    cells[start..start + N].copy_from_slice(&next);
                } else {
                    cells[start..end].copy_from_slice(&next[..end - start]);
                }
            }
        }
    }

    #[inline(always)]
    fn evaluate(phase: &Phase<T>, cells: &[u8], values: &mut [T]) {
        let pairs = values.iter_mut().zip(cells);
        if phase.counts_only_ones {
            let one = phase.values[1];
            pairs.for_each(|(value, &state)| *value = if state == 1 { one } else { T::zero() });
        } else {
            pairs.for_each(|(value, &state)| *value = phase.values[usize::from(state)]);
        }
    }

    #[inline(always)]
    fn decide(&self, phase: &Phase<T>, cells: &[u8; N], totals: &[T; N]) -> [u8; N] {
        let mut lives = [[T::zero(); N]; 2];
        for (lives, ranges) in lives.iter_mut().zip(&phase.ranges) {
            for (first, more) in ranges {
                for (lives, total) in lives.iter_mut().zip(totals) {
                    *lives = *lives | if total.wrapping_sub(first) <= *more { T::one() } else { T::zero() };
                }
            }
        }
        let mut next = [0; N];
        for index in 0..N {
            let (state, one): (T, T) = (cells[index].into(), T::one());
            let [born, survives] = [lives[0][index] ^ phase.background, lives[1][index] ^ phase.background];
            let older = if state == self.last_state { T::zero() } else { state.wrapping_add(&one) };
            let if_live = if state == survives { one } else { older };
            next[index] = (if state == T::zero() { born } else { if_live }).as_();
        }
        next
    }
}

/// Takes running sums from `start` on, of items that are `distance` apart.
#[inline(always)]
fn sum_along<T: Total>(items: &mut [T], start: usize, distance: usize) {
    for start in (start..items.len()).step_by(STRIDE) {
        let before = *chunk::<T, STRIDE>(items, start - distance);
        for (item, before) in items[start..start + STRIDE].iter_mut().zip(&before) {
            *item = item.wrapping_add(before);
        }
    }
}

/// The same for adjacent items. Sums of 4, and then of 16, are made from shifted loads. Those of 16 can be
/// added up 16 at a time.
#[inline(always)]
fn sum_across<T: Total, const N: usize>(items: &mut [T], fours: &mut [T], start: usize) {
    #[inline(always)]
    fn four_back<T: Total, const N: usize, const APART: usize>(items: &[T], start: usize) -> [T; N] {
        let (near, mut sums) = (&items[start - 3 * APART..][..N + 3 * APART], [T::zero(); N]);
        (0..4).for_each(|index| add(&mut sums, chunk(near, index * APART)));
        sums
    }

    for start in (start..items.len()).step_by(N) {
        fours[start..start + N].copy_from_slice(&four_back::<T, N, 1>(items, start));
    }
    let mut running = [T::zero(); 16];
    for start in (start..items.len()).step_by(N) {
        let sixteens = four_back::<T, N, 4>(fours, start);
        for (target, sums) in items[start..start + N].as_chunks_mut().0.iter_mut().zip(sixteens.as_chunks().0)
        {
            add(&mut running, sums);
            *target = running;
        }
    }
}

#[inline(always)]
fn add<T: Total, const N: usize>(sums: &mut [T; N], items: &[T; N]) {
    sums.iter_mut().zip(items).for_each(|(sum, item)| *sum = sum.wrapping_add(item));
}

/// The totals of the `N` cells whose sums are at `start`.
#[inline(always)]
fn total<T: Total, const N: usize>(sums: &[T], start: usize, groups: &[Group<T>]) -> [T; N] {
    let mut totals = [T::zero(); N];
    for Group { weight, added, subtracted } in groups {
        let mut part = [T::zero(); N];
        for &distance in added {
            add(&mut part, chunk(sums, start.wrapping_add_signed(distance)));
        }
        for &distance in subtracted {
            let items = chunk::<T, N>(sums, start.wrapping_add_signed(distance));
            part.iter_mut().zip(items).for_each(|(sum, item)| *sum = sum.wrapping_sub(item));
        }
        if !weight.is_one() {
            part.iter_mut().for_each(|sum| *sum = sum.wrapping_mul(weight));
        }
        add(&mut totals, &part);
    }
    totals
}

#[rustfmt::skip]
impl<V: Vector, T: Total, const N: usize> ByteLoops for Totals<V, T, N> {
    fn profile(&self) -> WindowFit {
        // Two generations a visit let cells of period 2 sleep, while the margin for that is cheap.
        let margin = if self.range <= 8 { 2 * self.range } else { self.range };
        let side = (4 * margin).max(128).next_multiple_of(64) - 2 * margin;
        let (cost, cell_bytes) = (3 * (self.plan.cost + 1) * size_of::<T>(), 1 + 2 * size_of::<T>());
        WindowFit { range: self.range, margin, side, grain: [64, 1], cost, cell_bytes }
    }

    fn advance(&self, window: &mut ByteWindow, generations: u32, odd: bool) {
        let groups = self.groups(window.width);
        V::run(#[inline(always)] move || self.run(window, &groups, generations, odd));
    }
}
