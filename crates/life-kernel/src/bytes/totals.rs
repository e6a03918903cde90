//! Larger than Life: totals every cell's neighbourhood by a [`Plan`], in the narrowest integers that hold them.
//!
//! The loops are plain Rust over small arrays, which the compiler turns into vectors. As with two states, a
//! stored cell under B0 is the true cell XOR the background, so that empty space stays empty.

use std::marker::PhantomData;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use bytemuck::{Pod, cast_slice};
use life_model::error::Result;
use life_model::memory::Budget;
use life_model::rule::Ranged;
use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use super::interface::{ByteLoops, WindowFit};
use super::plan::{ACROSS, Direction, Plan, Tap};
use super::window::{ByteWindow, GUARD, chunk};
use crate::InstructionSet;
use crate::vector::{Vector, VectorUser, with_byte_vector};

/// The items that a running sum takes at a time. A window is wider, so those of the row above are ready.
const STRIDE: usize = 32;
/// Running sums are taken a band of about this size at a time, which stays in the nearest cache from one to the next.
const BAND_BYTES: usize = 8192;

/// An unsigned integer in which totals wrap.
trait Total:
    PrimInt + Pod + From<u8> + AsPrimitive<u8> + WrappingAdd + WrappingSub + WrappingMul + Send + Sync
{
    fn wrapped(value: u32) -> Self;
}

impl<T> Total for T
where
    T: PrimInt + Pod + From<u8> + AsPrimitive<u8> + WrappingAdd + WrappingSub + WrappingMul + Send + Sync,
    u32: AsPrimitive<T>,
{
    #[inline(always)]
    fn wrapped(value: u32) -> Self {
        value.as_()
    }
}

/// The rule for stored cells at one parity. Its numbers wrap, and are cut short to suit the totals.
struct Phase {
    /// What each state adds to a total for each unit of weight. Empty space adds 0.
    values: [u32; 256],
    /// Whether no state above 1 adds anything.
    counts_only_ones: bool,
    /// For states 0 and 1, each range of totals in which the true cell lives, as its start and length less one.
    ranges: [Vec<(u32, u32)>; 2],
    /// The next background.
    background: u8,
}

/// The taps of one weight, as (dy, dx).
struct Group {
    weight: u32,
    added: Vec<(i32, i32)>,
    subtracted: Vec<(i32, i32)>,
}

/// All that is the same for every vector and integer.
struct Recipe {
    range: usize,
    reach: usize,
    last_state: u8,
    /// How many totals there could be, less one.
    spread: i64,
    sums: Vec<Direction>,
    groups: Vec<Group>,
    cost: usize,
    phases: [Phase; 2],
}

/// It adds up `N` totals at a time, which is as many as stay in registers.
struct Totals<V, T, const N: usize>(Recipe, PhantomData<(V, T)>);

/// `backgrounds` are those of generations 0, 1 and 2.
pub(super) fn new(
    set: InstructionSet,
    ranged: &Ranged,
    backgrounds: [u8; 3],
    budget: &mut Budget,
) -> Result<Arc<dyn ByteLoops>> {
    let (Plan { sums, mut taps, cost }, possible) = (Plan::new(ranged, budget)?, possible_totals(ranged));
    taps.sort_by_cached_key(|&(_, weight)| std::cmp::Reverse(weight.unsigned_abs() as usize));
    let recipe = Recipe {
        range: ranged.range as usize,
        reach: ranged.reach(),
        last_state: (ranged.states - 1) as u8,
        spread: possible.end() - possible.start(),
        sums,
        groups: taps.chunk_by(|a, b| a.1.unsigned_abs() == b.1.unsigned_abs()).map(Group::new).collect(),
        cost,
        phases: [0, 1].map(|odd| Phase::new(ranged, *possible.end(), backgrounds[odd], backgrounds[odd + 1])),
    };
    with_byte_vector(set, recipe)
}

impl VectorUser for Recipe {
    type Output = Arc<dyn ByteLoops>;

    fn using<V: Vector>(self) -> Self::Output {
        match self.spread {
            ..=0xff => Arc::new(Totals::<V, u8, 128>(self, PhantomData)),
            0x100..=0xffff => Arc::new(Totals::<V, u16, 64>(self, PhantomData)),
            _ => Arc::new(Totals::<V, u32, 32>(self, PhantomData)),
        }
    }
}

/// The true totals that a neighbourhood could have.
fn possible_totals(ranged: &Ranged) -> RangeInclusive<i64> {
    let most = i64::from(ranged.multipliers.iter().copied().max().unwrap_or(0));
    let sum = |part: fn(i32, i32) -> i32| {
        ranged.weights.iter().map(|&weight| i64::from(part(weight, 0))).sum::<i64>()
    };
    sum(i32::min) * most..=sum(i32::max) * most
}

impl Phase {
    fn new(ranged: &Ranged, highest_total: i64, background: u8, next_background: u8) -> Self {
        let multiplier = |state: usize| {
            ranged.multipliers.get(state ^ usize::from(background)).map_or(0, |&m| i64::from(m))
        };
        let total_of_nothing =
            multiplier(0) * ranged.weights.iter().map(|&weight| i64::from(weight)).sum::<i64>();
        let stored = |totals: &RangeInclusive<i32>| {
            let (first, last) = (i64::from(*totals.start()), i64::from(*totals.end()).min(highest_total));
            (first <= last).then(|| ((first - total_of_nothing) as u32, (last - first) as u32))
        };
        let mut ranges =
            [&ranged.birth, &ranged.survival].map(|ranges| ranges.iter().filter_map(stored).collect());
        ranges.rotate_left(background.into());
        Self {
            values: std::array::from_fn(|state| (multiplier(state) - multiplier(0)) as u32),
            counts_only_ones: (2..ranged.states.into()).all(|state| multiplier(state) == multiplier(0)),
            ranges,
            background: next_background,
        }
    }
}

impl Group {
    fn new(taps: &[Tap]) -> Self {
        let mut group = Self { weight: taps[0].1.unsigned_abs(), added: Vec::new(), subtracted: Vec::new() };
        for &(offset, weight) in taps {
            if weight < 0 { &mut group.subtracted } else { &mut group.added }.push(offset);
        }
        group
    }
}

impl<V: Vector, T: Total, const N: usize> Totals<V, T, N> {
    #[inline(always)]
    fn run(&self, window: &mut ByteWindow, generations: u32, odd: bool) {
        let (width, height, range) = (window.width, window.height, self.0.range);
        let (cells, scratch) = window.parts();
        let cells = &mut cells[GUARD..];
        // No running sum looks further back than a band, or than the zeros that lead up to the first.
        let lead = (width + 1).next_multiple_of(N);
        let band = lead.max(BAND_BYTES / size_of::<T>());
        let length = N + band + lead + width * height + range + 2 * N;
        let (spare, sums) = scratch.first::<T>(length).split_at_mut(N + band);
        spare[..N].fill(T::zero());
        sums[..lead].fill(T::zero());
        for generation in 0..generations as usize {
            let phase = &self.0.phases[usize::from(odd) ^ (generation % 2)];
            // Only the rows that are still right, and within reach of a live cell, take part.
            let sound = generation * range..height - generation * range;
            let (mut first, mut end) = (sound.start, sound.end);
            while first < end && is_dead::<V>(&cells[first * width..][..width]) {
                first += 1;
            }
            if first == end {
                return;
            }
            while is_dead::<V>(&cells[(end - 1) * width..][..width]) {
                end -= 1;
            }
            let top = (sound.start + range).max(first.saturating_sub(self.0.reach));
            let bottom = (sound.end - range).min(end + self.0.reach);
            let count = ((bottom + range - first) * width).next_multiple_of(N);
            self.take_sums(phase, &cells[first * width..][..count], &mut sums[..lead + count], spare, width);
            // Where the spoilt ends of rows are wide enough, they are skipped.
            let spoilt = (generation + 1) * range / STRIDE * STRIDE;
            let rows_in_a_run = if 2 * spoilt >= N { 1 } else { height };
            for y in (top..bottom).step_by(rows_in_a_run) {
                for start in (y * width + spoilt..bottom.min(y + rows_in_a_run) * width - spoilt).step_by(N) {
                    let place = (lead + start) as isize - (first * width) as isize;
                    let totals = total::<T, N>(sums, place, width, &self.0.groups);
                    let next = self.decide(phase, chunk(cells, start), &totals);
                    match bottom * width + spoilt - start {
                        left if left >= N => cells[start..start + N].copy_from_slice(&next),
                        left => cells[start..start + left].copy_from_slice(&next[..left]),
                    }
                }
            }
        }
    }

    /// Ends `sums` with the running sums of `cells`. Each is taken in place, and so keeps a band behind the one before.
    #[inline(always)]
    fn take_sums(&self, phase: &Phase, cells: &[u8], sums: &mut [T], spare: &mut [T], width: usize) {
        let (lead, end, length) = (sums.len() - cells.len(), sums.len(), spare.len() - N);
        let band = |start: usize| start.min(end)..(start + length).min(end);
        for start in (lead..end + self.0.sums.len() * length).step_by(length) {
            Self::evaluate(phase, &cells[band(start).start - lead..], &mut sums[band(start)]);
            for (&direction @ (dy, dx), start) in self.0.sums.iter().zip((lead..=start).rev().step_by(length))
            {
                match direction {
                    _ if start >= end => {}
                    ACROSS => sum_across::<T, N>(sums, band(start), spare),
                    _ => sum_along(sums, band(start), (dy as isize * width as isize + dx as isize) as usize),
                }
            }
        }
    }

    #[inline(always)]
    fn evaluate(phase: &Phase, cells: &[u8], values: &mut [T]) {
        let pairs = values.iter_mut().zip(cells);
        if phase.counts_only_ones {
            let one = T::wrapped(phase.values[1]);
            pairs.for_each(|(value, &state)| *value = if state == 1 { one } else { T::zero() });
        } else {
            pairs.for_each(|(value, &state)| *value = T::wrapped(phase.values[usize::from(state)]));
        }
    }

    #[inline(always)]
    fn decide(&self, phase: &Phase, cells: &[u8; N], totals: &[T; N]) -> [u8; N] {
        let mut lives = [[T::zero(); N]; 2];
        for (lives, ranges) in lives.iter_mut().zip(&phase.ranges) {
            for &(first, more) in ranges {
                let (first, more) = (T::wrapped(first), T::wrapped(more));
                for (lives, total) in lives.iter_mut().zip(totals) {
                    *lives = *lives | if total.wrapping_sub(&first) <= more { T::one() } else { T::zero() };
                }
            }
        }
        let (mut next, background, last_state): (_, T, T) =
            ([0; N], phase.background.into(), self.0.last_state.into());
        for index in 0..N {
            let (state, one): (T, T) = (cells[index].into(), T::one());
            let [born, survives] = [lives[0][index] ^ background, lives[1][index] ^ background];
            let older = if state == last_state { T::zero() } else { state.wrapping_add(&one) };
            let if_live = if state == survives { one } else { older };
            next[index] = (if state == T::zero() { born } else { if_live }).as_();
        }
        next
    }
}

#[inline(always)]
fn is_dead<V: Vector>(row: &[u8]) -> bool {
    let mut any = V::splat(0);
    for &cells in cast_slice(row) {
        any = any.or(cells);
    }
    any.is_zero()
}

/// Takes running sums through `band`, of items that are `distance` apart.
#[inline(always)]
fn sum_along<T: Total>(items: &mut [T], band: Range<usize>, distance: usize) {
    for start in band.step_by(STRIDE) {
        let before = *chunk::<T, STRIDE>(items, start - distance);
        for (item, before) in items[start..start + STRIDE].iter_mut().zip(&before) {
            *item = item.wrapping_add(before);
        }
    }
}

/// The same for adjacent items. Sums of 4, and then of 16, are made from shifted loads. Those of 16 can be
/// added up 16 at a time. `fours` starts with `N` zeros.
#[inline(always)]
fn sum_across<T: Total, const N: usize>(items: &mut [T], band: Range<usize>, fours: &mut [T]) {
    #[inline(always)]
    fn four_back<T: Total, const N: usize, const APART: usize>(items: &[T], start: usize) -> [T; N] {
        let (near, mut sums) = (&items[start - 3 * APART..][..N + 3 * APART], [T::zero(); N]);
        (0..4).for_each(|index| add(&mut sums, chunk(near, index * APART)));
        sums
    }

    // The items before the band are sums already, and the last of them stands for all.
    let before = *chunk::<T, 3>(items, band.start - 3);
    items[band.start - 3..band.start].fill(T::zero());
    for (start, fours) in band.clone().step_by(N).zip(fours[N..].as_chunks_mut().0) {
        *fours = four_back::<T, N, 1>(items, start);
    }
    items[band.start - 3..band.start].copy_from_slice(&before);
    let mut running = [before[2]; 16];
    for start in band.clone().step_by(N) {
        let sixteens = four_back::<T, N, 4>(fours, N + start - band.start);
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

/// The totals of the `N` cells whose sums are at `place`. Sums start with `N` zeros, which stand for any before.
#[inline(always)]
fn total<T: Total, const N: usize>(sums: &[T], place: isize, width: usize, groups: &[Group]) -> [T; N] {
    let start = |&(dy, dx): &(i32, i32)| (place + dy as isize * width as isize + dx as isize).max(0) as usize;
    let mut totals = [T::zero(); N];
    for Group { weight, added, subtracted } in groups {
        let mut part = [T::zero(); N];
        for offset in added {
            add(&mut part, chunk(sums, start(offset)));
        }
        for offset in subtracted {
            let items = chunk::<T, N>(sums, start(offset));
            part.iter_mut().zip(items).for_each(|(sum, item)| *sum = sum.wrapping_sub(item));
        }
        if *weight != 1 {
            part.iter_mut().for_each(|sum| *sum = sum.wrapping_mul(&T::wrapped(*weight)));
        }
        add(&mut totals, &part);
    }
    totals
}

#[rustfmt::skip]
impl<V: Vector, T: Total, const N: usize> ByteLoops for Totals<V, T, N> {
    fn profile(&self) -> WindowFit {
        // Two generations a visit let cells of period 2 sleep, while the margin for that is cheap.
        let margin = if self.0.range <= 8 { 2 * self.0.range } else { self.0.range };
        let side = (4 * margin).max(128).next_multiple_of(64) - 2 * margin;
        let (cost, cell_bytes) = (3 * (self.0.cost + 1) * size_of::<T>(), 1 + size_of::<T>());
        WindowFit { range: self.0.range, reach: self.0.reach, margin, side, grain: [64, 1], cost, cell_bytes }
    }

    fn advance(&self, window: &mut ByteWindow, generations: u32, odd: bool) {
        V::run(#[inline(always)] move || self.run(window, generations, odd));
    }
}
