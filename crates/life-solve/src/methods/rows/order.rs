//! The rows of all generations, as one sequence.

use life_model::cells::Transform;
use life_model::rule::Table;

use crate::problem::task::{Task, WIDEST};
use crate::shape::{Area, Shape, swaps_axes, transformed_rule};

/// How a task is laid out for a search that goes down the rows.
///
/// The pattern moves up by k rows in a period of P. Row y of generation t comes in the order of Py + kt, so each row is P
/// places after the one above it, and about k after the one that becomes it.
pub struct Order {
    /// Takes the task's cells to the rows' cells.
    turn: Transform,
    pub table: Table,
    pub width: usize,
    /// The cells that a row holds, from its lowest bit. Under a mirror they are the right half, from the middle.
    pub bits: usize,
    pub is_mirrored: bool,
    /// One for each generation, repeated along the sequence.
    pub slots: Vec<Slot>,
    /// How many of the latest rows decide all that can follow.
    pub history: usize,
    /// How far right a period moves the pattern.
    pub dx: i64,
    climb: i64,
    /// That of the box, or 0.
    pub height: i64,
}

pub struct Slot {
    pub generation: usize,
    /// The row's y the first time round.
    y: i64,
    /// How many places later its next generation is.
    pub next: isize,
    /// How far right that has moved, if it is generation 0 again.
    pub shift: i64,
    /// The rows that become this one in one, two and three generations, for as long as each is the earlier.
    pub sources: Vec<Source>,
    /// For each shorter period: how many places earlier, and how far left, this row would have been.
    pub twins: Vec<Option<(usize, i64)>>,
}

#[derive(Clone, Copy)]
pub struct Source {
    /// How many places earlier it is.
    pub back: usize,
    /// Its slot's.
    pub shift: i64,
}

impl Order {
    /// The order of the task's rows, or with `is_swapped` of its columns, if its symmetries and its size allow that.
    pub fn of(task: &Task, is_swapped: bool) -> Option<Self> {
        let ((dx, dy), period) = (task.free_shift()?, task.generations as i64);
        let layout = |turn: Transform| {
            let Area { width, height, .. } = task.area;
            let (width, height) = if swaps_axes(turn) { (height, width) } else { (width, height) };
            let mirror = if swaps_axes(turn) { Transform::FlipTopBottom } else { Transform::FlipLeftRight };
            let is_mirrored = task.symmetries.contains(&mirror) && task.rule_has(mirror);
            let (dx, climb) = (turn.apply(dx, dy).0, -turn.apply(dx, dy).1);
            // A ship is found best from its front. At the speed of light a row would then depend on itself, and the
            // search from behind is so slow that it serves only a strip, which has no other method.
            let is_fit = task.symmetries.len() == 1 + usize::from(is_mirrored)
                && (1..=WIDEST).contains(&width)
                && ((0..period).contains(&climb) || climb == -period && task.is_strip());
            let bits = if is_mirrored { (width + 1) / 2 } else { width } as usize;
            is_fit.then(|| Self {
                turn,
                table: transformed_rule(&task.table, turn),
                width: width as usize,
                bits,
                is_mirrored,
                slots: Vec::new(),
                history: 0,
                dx,
                climb,
                height,
            })
        };
        // Each is its own inverse.
        let turns =
            [[Transform::Identity, Transform::FlipTopBottom], [Transform::SwapXy, Transform::SwapXyFlip]];
        Some(turns[usize::from(is_swapped)].into_iter().find_map(layout)?.with_slots(task))
    }

    /// Whether a ship moves more along the rows than toward the first of them.
    pub fn goes_across(&self) -> bool {
        self.dx.abs() > self.climb.abs()
    }

    /// Whether tables of whole rows repay their making. They look further ahead, which tells most when a row's next
    /// generation comes soon after it, or lies well to its side.
    pub fn suits_tables(&self) -> bool {
        self.bits <= 6 || self.period() as i64 > 5 * self.climb.abs() || self.dx.abs() > 1
    }

    fn with_slots(self, task: &Task) -> Self {
        let (period, climb) = (task.generations as i64, self.climb);
        let mut generations = Vec::from_iter(0..period);
        generations.sort_by_cached_key(|t| (climb * t).rem_euclid(period));
        let mut slot_of = vec![0; task.generations];
        (0..).zip(&generations).for_each(|(slot, &t)| slot_of[t as usize] = slot);
        let first_y = |t: i64| -(climb * t).div_euclid(period);
        // Any generation, since a period later a row is the one that was `climb` below it.
        let place = |y: i64, t: i64| {
            let (y, t) = (y + climb * t.div_euclid(period), t.rem_euclid(period));
            (y - first_y(t)) * period + slot_of[t as usize]
        };
        let shift = |t: i64| if t.rem_euclid(period) == period - 1 { self.dx } else { 0 };
        let shorter = task.shorter_periods();
        let slot = |t: i64| {
            let (y, own) = (first_y(t), slot_of[t as usize]);
            let is_earlier = |age: &i64| place(y, t - age) < place(y, t - age + 1);
            let source = |age| Source { back: (own - place(y, t - age)) as usize, shift: shift(t - age) };
            let twin = |&(short, _): &(usize, _)| {
                let (short, parts) = (short as i64, period / short as i64);
                (t >= short).then(|| ((own - place(y + climb / parts, t - short)) as usize, self.dx / parts))
            };
            Slot {
                generation: t as usize,
                y,
                next: (place(y, t + 1) - own) as isize,
                shift: shift(t),
                sources: (1..=3).take_while(is_earlier).map(source).collect(),
                twins: shorter.iter().map(twin).collect(),
            }
        };
        let slots = Vec::from_iter(generations.into_iter().map(slot));
        let reach = slots.iter().map(|slot| (period as isize - slot.next) as usize);
        Self { history: reach.fold(2 * task.generations, usize::max), slots, ..self }
    }

    pub fn period(&self) -> usize {
        self.slots.len()
    }

    /// A row of a pattern that does not move sideways may as well be the first of the sequence, whatever its generation.
    pub fn has_free_phase(&self) -> bool {
        self.dx == 0
    }

    /// How many rows of the sequence can hold a pattern that fits in so many `lines` and starts in the first period.
    pub fn places_for(&self, lines: usize) -> usize {
        let (period, climb) = (self.period(), self.climb.unsigned_abs() as usize);
        let key = |slot: &Slot| (self.climb * slot.generation as i64).rem_euclid(period as i64) as usize;
        let start = if self.has_free_phase() { 0 } else { key(&self.slots[period - 1]) };
        let last = start + period * (lines - 1) + climb * (period - 1);
        last / period * period + self.slots.iter().filter(|slot| key(slot) <= last % period).count()
    }

    pub fn reflected(&self, row: u64) -> u64 {
        row.reverse_bits() >> (64 - self.bits)
    }

    /// All the cells of a row.
    pub fn unfolded(&self, row: u64) -> u64 {
        if self.is_mirrored { row << (self.width - self.bits) | self.reflected(row) } else { row }
    }

    /// Generation 0 of a sequence.
    pub fn shape(&self, rows: &[u64]) -> Shape {
        let cells = (0..).zip(rows.iter().step_by(self.period())).flat_map(|(y, &row)| {
            let columns = (0..self.width as i64).filter(move |x| self.unfolded(row) >> x & 1 == 1);
            columns.map(move |x| self.turn.apply(x, self.slots[0].y + y))
        });
        cells.collect()
    }
}

pub fn shifted(row: u64, right: i64) -> u64 {
    if right < 0 { row.unbounded_shr(-right as u32) } else { row.unbounded_shl(right as u32) }
}
