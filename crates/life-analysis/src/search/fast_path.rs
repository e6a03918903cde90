//! The fast path of a search. It settles ordinary soups exactly, and hands on the few that it cannot.

use life_engines::bricks::plane::CENTRE;
use life_engines::bricks::stream::{self, Stream};
use life_engines::bricks::survey::Survey;
use life_engines::bricks::yard::{FIELDS, LEG, Yard};
use life_model::cells::set_bits;
use life_model::error::Result;
use life_model::point::Point;
use life_model::rect::Rect;
use life_patterns::pattern::Pattern;

use super::harvest::Harvester;
use super::repeating::Phases;
use super::ships::{LiftedShips, Models, RADII};
use super::soup::{Symmetry, is_handed};
use super::tally::{LabelId, Tally};
use super::tools::Tools;
use crate::lab::Lab;
use crate::meter::{Budgeted, Meter};
use crate::objects::Ash;
use crate::shape::Shape;

/// How often to look for spaceships, and for oscillators of higher periods.
const SURVEY_INTERVAL: i64 = 4 * LEG;

/// Ships that fly close together make larger patches of change. They are rare, so they are seldom looked for.
const THOROUGH_INTERVAL: i64 = 8 * SURVEY_INTERVAL;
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

/// It has several soups in hand, each on a *field* that is known by its index.
pub(super) struct FastPath {
    stream: Box<dyn Stream>,
    yard: Box<Yard>,
    tenants: [Tenant; FIELDS],
    /// A bit for each field that has a soup.
    taken: u64,
    /// The generations since the last survey. Soups start only at 0, so no soup's course depends on another's.
    phase: i64,
    /// The soups that must be resumed or released before any runs on.
    stopped: Vec<(usize, Activity)>,
    survey: Survey,
    models: Models,
    harvester: Harvester,
    phases: Phases,
    is_handed: bool,
}

/// What is known of the soup on a field.
#[derive(Default)]
pub(super) struct Tenant {
    pub soup: u64,
    /// The generation of the field and the lifted ships.
    pub time: i64,
    /// The last generation at which anything on the field was changing.
    pub last_change: i64,
    /// How often it has been resumed.
    pub resumptions: usize,
    ships: LiftedShips,
    repeats: RepeatDetector,
}

impl FastPath {
    /// There is one for any rule on the unbounded plane whose background does not flash.
    pub fn new(lab: &Lab) -> Result<Option<Self>> {
        let Some(table) = lab.table(0).filter(|_| lab.beat() == 1 && lab.rule.grid().is_unbounded()) else {
            return Ok(None);
        };
        let stream = stream::compile(lab.options.settings.instruction_set, table)?;
        let (tenants, stopped, survey, models, harvester, phases) = Default::default();
        Ok(Some(Self {
            stream,
            yard: Yard::new(),
            tenants,
            taken: 0,
            phase: 0,
            stopped,
            survey,
            models,
            harvester,
            phases,
            is_handed: is_handed(&lab.rule),
        }))
    }

    pub fn tenant(&self, field: usize) -> &Tenant {
        &self.tenants[field]
    }

    /// Whether a soup can start now.
    pub fn has_room(&self) -> bool {
        self.is_idle() || (self.phase == 0 && self.taken.trailing_ones() < FIELDS as u32)
    }

    pub fn is_idle(&self) -> bool {
        self.taken == 0
    }

    /// Starts the soup `id`. There is room.
    pub fn start(&mut self, soup: u64, symmetry: Symmetry, id: &str) {
        let (index, [width, height]) = (self.take_field(soup), symmetry.size());
        let mut field = self.yard.field(index);
        symmetry.each_cell(id, self.is_handed, |cell| field.set(CENTRE + cell));
        field.wake(CENTRE - Point::new(width / 2, height / 2), Point::new(width, height));
    }

    /// Starts `pattern`, unless it does not suit a field. There is room.
    pub fn start_with(&mut self, soup: u64, pattern: &Pattern) -> bool {
        let fits = |bounds: Rect| bounds.width.max(bounds.height) <= LONGEST_START.into();
        if !pattern.bounds().is_some_and(fits) || pattern.highest_state() > 1 {
            return false;
        }
        let index = self.take_field(soup);
        let mut field = self.yard.field(index);
        for (x, y) in pattern.centred().live_cells().into_iter().flatten() {
            field.set(CENTRE + Point::new(x, y));
            field.wake(CENTRE + Point::new(x, y), Point::new(1, 1));
        }
        true
    }

    fn take_field(&mut self, soup: u64) -> usize {
        if self.is_idle() {
            self.phase = 0;
        }
        let field = self.taken.trailing_ones() as usize;
        self.taken |= 1 << field;
        self.tenants[field] = Tenant { soup, ..Tenant::default() };
        field
    }

    /// Clears a field for another soup.
    pub fn release(&mut self, field: usize) {
        self.yard.field(field).clear();
        self.taken &= !(1 << field);
    }

    /// Lets a soup that seemed to repeat run on.
    pub fn resume(&mut self, field: usize) {
        let tenant = &mut self.tenants[field];
        (tenant.resumptions, tenant.repeats) = (tenant.resumptions + 1, RepeatDetector::default());
    }

    /// A field whose soup has stopped. It must be resumed or released.
    pub fn next_stopped(&mut self) -> Option<(usize, Activity)> {
        self.stopped.pop()
    }

    /// Runs the soups on until one stops or the next survey is done, and none beyond generation `until`.
    pub fn run(&mut self, lab: &Lab, tally: &mut Tally, until: u64) -> Budgeted<()> {
        let until = i64::try_from(until).unwrap_or(i64::MAX);
        loop {
            for field in fields(self.taken).filter(|&field| self.tenants[field].time > until - LEG) {
                self.stopped.push((field, Activity::Busy));
            }
            if !self.stopped.is_empty() {
                return Ok(());
            }
            let changing = self.advance();
            if self.phase == 0 {
                return self.survey(lab, tally, changing);
            }
        }
    }

    /// Advances a leg, and gives the fields that are changing and have not stopped.
    fn advance(&mut self) -> u64 {
        for field in fields(self.taken) {
            let Tenant { ships, time, .. } = &mut self.tenants[field];
            ships.check(&mut self.yard.field(field), *time);
        }
        self.stream.advance(&mut self.yard);
        self.phase = (self.phase + LEG) % SURVEY_INTERVAL;
        let mut changing = 0;
        for field in fields(self.taken) {
            let (tenant, footprint) = (&mut self.tenants[field], self.yard.footprint(field));
            tenant.time += LEG;
            if footprint.is_quiet() {
                if tenant.ships.has_left(footprint) {
                    self.stopped.push((field, Activity::Quiet));
                }
            } else if footprint.is_outgrown() {
                self.stopped.push((field, Activity::Busy));
            } else {
                (tenant.last_change, changing) = (tenant.time, changing | 1 << field);
            }
        }
        changing
    }

    /// Stops those of the `changing` fields that seem to repeat, and lifts ships off the rest.
    fn survey(&mut self, lab: &Lab, tally: &mut Tally, mut changing: u64) -> Budgeted<()> {
        lab.meter.check()?;
        self.survey.is_thorough = self.tenants.each_ref().map(|tenant| tenant.time % THOROUGH_INTERVAL == 0);
        self.stream.survey(&self.yard, &mut self.survey);
        for field in fields(changing) {
            let Tenant { repeats, time, .. } = &mut self.tenants[field];
            if let Some(period) = repeats.period(self.survey.hashes[field], *time) {
                self.stopped.push((field, Activity::Repeating(period)));
                changing &= !(1 << field);
            }
        }
        let mut tools = Tools { lab, tally, stream: &*self.stream };
        for &(field, cell) in self.survey.specks.iter().filter(|(field, _)| changing >> field & 1 == 1) {
            let (Tenant { ships, time, .. }, cells) = (&mut self.tenants[field], self.yard.field(field).cells);
            for &radius in if self.survey.is_thorough[field] { &RADII[..] } else { &RADII[..1] } {
                if let Some(sighting) = self.models.ship_near(&mut tools, cells, cell, radius)?
                    && ships.lift(cells, sighting, *time)
                {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Once a field is quiet, adds the lifted ships to `found`, and the rest too unless it returns false.
    pub fn harvest(
        &mut self,
        field: usize,
        lab: &Lab,
        tally: &mut Tally,
        found: &mut Vec<LabelId>,
    ) -> Budgeted<bool> {
        found.extend(self.tenants[field].ships.labels());
        let (ships, mut tools) = (found.len(), Tools { lab, tally, stream: &*self.stream });
        let is_done = self.harvester.harvest(&mut tools, &self.yard.field(field), found)?;
        if !is_done {
            found.truncate(ships);
        }
        Ok(is_done)
    }

    /// The objects on a field that repeats with `period` and in flight, unless they need a closer look.
    pub fn repeating_ash(&mut self, field: usize, lab: &Lab, period: u64) -> Budgeted<Option<Ash>> {
        let cells = self.field_shape(field, &lab.meter)?;
        let Tenant { ships, time, .. } = &self.tenants[field];
        self.phases.ash(lab, &cells, ships.placed(), *time, period)
    }

    /// A field's cells, without the lifted ships.
    pub fn field_shape(&mut self, field: usize, meter: &Meter) -> Budgeted<Shape> {
        Shape::collect(meter, self.yard.field(field).live_cells())
    }

    /// All the cells of a field's soup.
    pub fn shape(&mut self, field: usize, meter: &Meter) -> Budgeted<Shape> {
        let cells = self.field_shape(field, meter)?;
        let Tenant { ships, time, .. } = &self.tenants[field];
        cells.union(&Shape::collect(meter, ships.cells(*time))?)
    }
}

fn fields(set: u64) -> impl Iterator<Item = usize> {
    set_bits(set).map(|field| field as usize)
}

/// Notices when the changes on the field repeat, by comparing a hash with one saved ever less often. A false
/// alarm costs only time.
#[derive(Default)]
struct RepeatDetector {
    hash: u64,
    time: i64,
    expires: i64,
}

impl RepeatDetector {
    fn period(&mut self, hash: u64, time: i64) -> Option<u64> {
        if hash == self.hash && self.time > 0 {
            return Some(time.abs_diff(self.time));
        }
        if time >= self.expires {
            *self = Self { hash, time, expires: time + (time / 4).max(3 * SURVEY_INTERVAL) };
        }
        None
    }
}
