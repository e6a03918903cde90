//! The fast path of a search. It settles ordinary soups exactly, and hands on the few that it cannot.

use std::collections::BTreeMap;

use life_engines::bricks::field::{CENTRE, Field};
use life_engines::bricks::stream::{self, Stream};
use life_model::error::Result;
use life_model::point::Point;
use life_model::rect::Rect;
use life_patterns::pattern::Pattern;

use super::harvest::Harvester;
use super::repeating::Phases;
use super::ships::{LEG, LiftedShips};
use super::soup::{Symmetry, is_handed};
use super::tally::{LabelId, Tally};
use super::tools::Tools;
use crate::lab::Lab;
use crate::meter::{Budgeted, Meter};
use crate::objects::Ash;
use crate::shape::Shape;

/// How often to look for spaceships, and for oscillators of higher periods.
const SURVEY_INTERVAL: i64 = 4 * LEG;

/// Cells go onto the field in squares of this side.
const SIDE: i64 = 32;
/// A longer pattern would start near the field's edge.
const LONGEST_START: u64 = 256;

/// What a soup is doing when the fast path stops.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Activity {
    /// All that is left has period 1 or 2, or has flown off for good.
    Quiet,
    /// It seems to repeat after so many generations.
    Repeating(u64),
    /// It has outgrown the field, or has reached the time limit.
    Busy,
}

pub(super) struct FastPath {
    stream: Box<dyn Stream>,
    field: Box<Field>,
    ships: LiftedShips,
    harvester: Harvester,
    phases: Phases,
    is_handed: bool,
    /// The generation of the field and the lifted ships.
    pub time: i64,
    /// The last generation at which anything on the field was changing.
    pub last_change: i64,
}

impl FastPath {
    /// There is one for any rule on the unbounded plane whose background does not flash.
    pub fn new(lab: &Lab) -> Result<Option<Self>> {
        let Some(table) = lab.table(0).filter(|_| lab.beat() == 1 && lab.rule.grid().is_unbounded()) else {
            return Ok(None);
        };
        let stream = stream::compile(lab.options.settings.instruction_set, table)?;
        let (ships, harvester, phases) = Default::default();
        Ok(Some(Self {
            stream,
            field: Field::new(),
            ships,
            harvester,
            phases,
            is_handed: is_handed(&lab.rule),
            time: 0,
            last_change: 0,
        }))
    }

    /// Clears the field for the soup `id`.
    pub fn start(&mut self, symmetry: Symmetry, id: &str) {
        // A row of squares holds any soup, and the middle one holds most.
        const SQUARES: i64 = 9;
        let corner = Point::new(-SIDE * SQUARES / 2, -SIDE / 2);
        let mut squares = [[0u64; SIDE as usize]; SQUARES as usize];
        symmetry.each_cell(id, self.is_handed, |cell| {
            let Point { x, y } = cell - corner;
            squares[(x / SIDE) as usize][y as usize] |= 1 << (x % SIDE);
        });
        self.lay_out((0..).map(|index| corner + Point::new(index * SIDE, 0)).zip(squares));
    }

    /// Clears the field for `pattern`, unless that does not suit it.
    pub fn start_with(&mut self, pattern: &Pattern) -> bool {
        let fits = |bounds: Rect| bounds.width.max(bounds.height) <= LONGEST_START.into();
        if !pattern.bounds().is_some_and(fits) || pattern.highest_state() > 1 {
            return false;
        }
        let mut squares = BTreeMap::<Point, [u64; SIDE as usize]>::new();
        for (x, y) in pattern.centred().live_cells().into_iter().flatten() {
            let (column, row) = (x.rem_euclid(SIDE), y.rem_euclid(SIDE));
            squares.entry(Point::new(x - column, y - row)).or_default()[row as usize] |= 1 << column;
        }
        self.lay_out(squares.into_iter());
        true
    }

    fn lay_out(&mut self, squares: impl Iterator<Item = (Point, [u64; SIDE as usize])>) {
        self.field.clear();
        self.ships.clear();
        for (corner, rows) in squares.filter(|(_, rows)| *rows != [0; _]) {
            self.field.insert(CENTRE + corner, rows);
        }
        (self.time, self.last_change) = (0, 0);
    }

    /// Runs the soup on, at most to generation `until`.
    pub fn run(&mut self, lab: &Lab, tally: &mut Tally, until: u64) -> Budgeted<Activity> {
        let until = i64::try_from(until).unwrap_or(i64::MAX);
        let mut repeats = RepeatDetector::default();
        loop {
            if self.time > until - LEG {
                return Ok(Activity::Busy);
            }
            self.time += LEG;
            self.stream.pass(&mut self.field, false);
            if self.field.job_count > 0 {
                self.stream.pass(&mut self.field, true);
                self.last_change = self.time;
                if self.field.is_outgrown() {
                    return Ok(Activity::Busy);
                }
                if self.time % SURVEY_INTERVAL == 0 {
                    lab.meter.check()?;
                    if let Some(period) = repeats.period(&self.field, self.time) {
                        return Ok(Activity::Repeating(period));
                    }
                    self.ships.lift(
                        &mut Tools { lab, tally, stream: &*self.stream },
                        &mut self.field,
                        self.time,
                    )?;
                }
            } else if self.ships.has_left(&self.field) {
                return Ok(Activity::Quiet);
            }
            self.ships.check(&mut self.field, self.time);
        }
    }

    /// Once the field is quiet, adds the lifted ships to `found`, and the rest too unless it returns false.
    pub fn harvest(&mut self, lab: &Lab, tally: &mut Tally, found: &mut Vec<LabelId>) -> Budgeted<bool> {
        found.extend(self.ships.labels());
        let ships = found.len();
        let is_done = self.harvester.harvest(
            &mut Tools { lab, tally, stream: &*self.stream },
            &mut self.field,
            found,
        )?;
        if !is_done {
            found.truncate(ships);
        }
        Ok(is_done)
    }

    /// The objects on a field that repeats with `period` and in flight, unless they need a closer look.
    pub fn repeating_ash(&mut self, lab: &Lab, period: u64) -> Budgeted<Option<Ash>> {
        let cells = self.field_shape(&lab.meter)?;
        self.phases.ash(lab, &cells, self.ships.placed(), self.time, period)
    }

    /// The cells at [`time`](Self::time), without the lifted ships.
    pub fn field_shape(&mut self, meter: &Meter) -> Budgeted<Shape> {
        Shape::collect(meter, self.field.live_cells())
    }

    /// All the cells at [`time`](Self::time).
    pub fn shape(&mut self, meter: &Meter) -> Budgeted<Shape> {
        self.field_shape(meter)?.union(&Shape::collect(meter, self.ships.cells(self.time))?)
    }
}

/// Notices when the changes on the field repeat, by comparing a hash with one saved ever less often. A false
/// alarm costs only time.
#[derive(Default)]
struct RepeatDetector {
    jobs: usize,
    hash: u64,
    time: i64,
    expires: i64,
}

impl RepeatDetector {
    fn period(&mut self, field: &Field, time: i64) -> Option<u64> {
        let hash = || {
            let jobs = (0..field.job_count)
                .map(|job| field.changed_columns(job) ^ u64::from(field.jobs[job].source));
            jobs.fold(0u64, |hash, job| hash.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(23) ^ job)
        };
        if field.job_count == self.jobs && hash() == self.hash {
            return Some(time.abs_diff(self.time));
        }
        if time >= self.expires {
            *self = Self {
                jobs: field.job_count,
                hash: hash(),
                time,
                expires: time + (time / 4).max(3 * SURVEY_INTERVAL),
            };
        }
        None
    }
}
