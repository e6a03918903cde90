//! Small spaceships, lifted off the field while nothing is near them.
//!
//! No ship is ever assumed to have escaped. A lifted ship is checked against the field often enough that
//! nothing moving at the speed of light could reach it unseen, and is put back if anything comes close. It
//! is lifted only if it can never meet another lifted ship.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::field::{CENTRE, Field, corner, flip, read};
use super::tally::{LabelId, Tally};
use crate::analysis::lab::{Attempt, Lab};
use crate::analysis::objects::{Orbit, Placed};
use crate::analysis::shape::{Point, Shape};
use crate::pattern::{set_bits, shadows};

/// Ships are checked at multiples of this many generations, so only those whose period divides it are lifted.
pub(super) const LEG: i64 = 8;
/// A live cell further than this from a ship cannot affect it during a leg.
const CLEARANCE: i64 = LEG + 1;
/// The most rows that a ship's surroundings may have.
const SURROUNDINGS: usize = 32;
const MOST_SHAPES: usize = 1 << 14;

/// A spaceship that fits in eight rows of eight cells.
struct Model {
    rows: [u64; 8],
    orbit: Rc<Orbit>,
    label: LabelId,
    /// How far a leg moves it.
    stride: Point,
    /// The corner and size of what must be empty at the start of a leg.
    surroundings: [Point; 2],
}

struct Ship {
    model: Rc<Model>,
    /// Its top-left corner on the field at generation `due`, which is when it is next checked.
    corner: Point,
    due: i64,
}

#[derive(Default)]
pub(super) struct Flock {
    ships: Vec<Ship>,
    /// Every small shape seen, a byte a row.
    models: FxHashMap<u64, Option<Rc<Model>>>,
}

impl Flock {
    pub fn clear(&mut self) {
        self.ships.clear();
    }

    pub fn labels(&self) -> impl Iterator<Item = LabelId> {
        self.ships.iter().map(|ship| ship.model.label)
    }

    /// The ships' cells, counted from [`CENTRE`].
    pub fn shape(&self, time: i64) -> Shape {
        self.ships.iter().flat_map(|ship| Vec::from_iter(ship.placed().cells_at(time))).collect()
    }

    /// Lifts the ships among the small patches of change that the last pass found.
    pub fn lift(&mut self, lab: &Lab, tally: &mut Tally, field: &mut Field, time: i64) -> Attempt<()> {
        let mut recent = 0;
        for job in 0..field.job_count + 1 {
            recent = recent << 1 | u32::from(field.changed_columns(job) != 0);
            if recent & 0b111 == 0b010 || recent & 0b1111 == 0b0110 {
                let columns = field.changed_columns(job - 1);
                let row = field.changes[job - 1].0.iter().position(|row| row & columns != 0).unwrap_or(0);
                let slot = corner(field.jobs[job - 1].target.into());
                let (first, last) = (columns.trailing_zeros(), columns.ilog2());
                for column in [first, last].into_iter().take(if last - first > 8 { 2 } else { 1 }) {
                    self.lift_near(lab, tally, field, slot + Point::new(column.into(), row as i64), time)?;
                }
            }
        }
        Ok(())
    }

    fn lift_near(
        &mut self,
        lab: &Lab,
        tally: &mut Tally,
        field: &mut Field,
        cell: Point,
        time: i64,
    ) -> Attempt<()> {
        let window = cell - Point::new(8, 8);
        let [columns, rows] = shadows(read::<16>(&field.cells, window).into_iter().map(|row| row & 0xffff));
        if [columns, rows].iter().any(|&shadow| shadow == 0 || shadow >> shadow.trailing_zeros() > 0xff) {
            return Ok(());
        }
        let corner = window + Point::new(columns.trailing_zeros().into(), rows.trailing_zeros().into());
        let key = u64::from_le_bytes(read::<8>(&field.cells, corner).map(|row| row as u8));
        if self.models.len() > MOST_SHAPES {
            self.models.clear();
        }
        let model = match self.models.get(&key) {
            Some(model) => model.clone(),
            None => self.models.entry(key).or_insert(Model::find(lab, tally, key)?.map(Rc::new)).clone(),
        };
        let Some(ship) = model.map(|model| Ship { model, corner, due: time }) else { return Ok(()) };
        flip(&mut field.cells, corner, ship.model.rows);
        if ship.is_clear(field) && !self.ships.iter().any(|other| ship.ever_meets(other)) {
            self.ships.push(ship);
        } else {
            flip(&mut field.cells, corner, ship.model.rows);
        }
        Ok(())
    }

    /// Clears each ship that is due to fly on, or puts it back on the field.
    pub fn check(&mut self, field: &mut Field, time: i64) {
        let [low, high] = field.reach();
        self.ships.retain_mut(|ship| {
            if ship.due > time {
                return true;
            }
            let [start, end] = ship.surroundings();
            let gap = (low.x - end.x).max(low.y - end.y).max(start.x - high.x).max(start.y - high.y);
            if gap < 0 && !ship.is_clear(field) {
                field.insert(ship.corner, ship.model.rows);
                return false;
            }
            // A gap closes at no more than twice the speed of light.
            let legs = 1 + gap.max(0) / (2 * LEG);
            (ship.corner, ship.due) = (ship.corner + ship.model.stride * legs, ship.due + LEG * legs);
            true
        });
    }

    /// Whether every ship is beyond a field that has stopped changing, and not coming back.
    pub fn has_left(&self, field: &Field) -> bool {
        let [low, high] = field.reach();
        self.ships.iter().all(|ship| {
            let ([start, end], stride) = (ship.surroundings(), ship.model.stride);
            (end.x <= low.x && stride.x <= 0)
                || (end.y <= low.y && stride.y <= 0)
                || (start.x >= high.x && stride.x >= 0)
                || (start.y >= high.y && stride.y >= 0)
        })
    }
}

impl Ship {
    fn placed(&self) -> Placed {
        Placed { orbit: self.model.orbit.clone(), place: self.corner - CENTRE, since: self.due }
    }

    fn ever_meets(&self, other: &Self) -> bool {
        self.placed().meetings(&other.placed(), self.due..i64::MAX).next().is_some()
    }

    /// The first cell, and the one past the last, of what must be empty.
    fn surroundings(&self) -> [Point; 2] {
        let [start, size] = self.model.surroundings;
        [self.corner + start, self.corner + start + size]
    }

    fn is_clear(&self, field: &Field) -> bool {
        let [start, size] = self.model.surroundings;
        let rows = read::<SURROUNDINGS>(&field.cells, self.corner + start);
        rows[..size.y as usize].iter().fold(0, |columns, row| columns | row) & ((1 << size.x) - 1) == 0
    }
}

impl Model {
    fn find(lab: &Lab, tally: &mut Tally, key: u64) -> Attempt<Option<Self>> {
        let shape = Shape::from_iter(set_bits(key).map(|bit| Point::new((bit % 8).into(), (bit / 8).into())));
        let orbit =
            Orbit::find(lab, &shape, LEG as u64)?.filter(|orbit| orbit.moves() && LEG % orbit.period() == 0);
        let Some(orbit) = orbit else { return Ok(None) };
        let &[ref label] = orbit.labels(lab)? else { return Ok(None) };
        let (label, stride) = (tally.id(label), orbit.at(LEG).1);
        let swept =
            (0..LEG).map(|time| orbit.at(time)).flat_map(|(phase, by)| phase.corners().map(|cell| cell + by));
        let ([low, high], margin) = (Shape::from_iter(swept).corners(), Point::new(CLEARANCE, CLEARANCE));
        let size = high - low + margin * 2 + Point::new(1, 1);
        let (rows, orbit) = (key.to_le_bytes().map(u64::from), Rc::new(orbit));
        let model = Self { rows, orbit, label, stride, surroundings: [low - margin, size] };
        Ok((size.length() <= SURROUNDINGS as u64).then_some(model))
    }
}
