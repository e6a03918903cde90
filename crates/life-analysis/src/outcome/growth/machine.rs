//! Guns and puffers whose output is separate objects.

use std::collections::BTreeMap;

use life_model::int::Int;
use life_model::point::Point;
use num_integer::{gcd, lcm};

use super::cores::{Guess, likely_shifts};
use super::emitter::{Emitter, shorter_motions};
use super::objects::objects_in;
use super::stream::{Stream, cells_of, stands_apart};
use crate::lab::Lab;
use crate::meter::{Budgeted, List};
use crate::objects::{Catalogue, independent_parts, likely_parts};
use crate::shape::Shape;
use crate::simulation::Simulation;

/// At how many generations a machine and the rest must add up to the whole.
const SAMPLES: u64 = 8;
/// Within so many generations and two periods, output has left the body behind.
const CLEARING: u64 = 256;

/// In each period its body turns into itself, moved by `shift`, and the youngest member of each stream.
pub(super) struct Machine {
    pub period: u64,
    pub shift: Point,
    pub body: Shape,
    /// Never empty.
    pub streams: Vec<Stream>,
    /// What takes these places to the pattern's.
    pub offset: [Int; 2],
}

/// Takes out of `rest` the machines whose periods divide one of `periods`, with their output.
pub(super) fn take_all(
    lab: &Lab,
    catalogue: &mut Catalogue,
    rest: &mut Shape,
    periods: &[u64],
    window: u64,
) -> Budgeted<Vec<Machine>> {
    let longest = periods.iter().copied().max().unwrap_or(0);
    let mut finder = Finder { lab, catalogue, rest, longest, window, machines: Vec::new() };
    for &period in periods {
        while finder.take_some(period)? {}
    }
    Ok(finder.machines)
}

struct Finder<'a> {
    lab: &'a Lab,
    catalogue: &'a mut Catalogue,
    rest: &'a mut Shape,
    /// The longest period that anything is thought to have.
    longest: u64,
    window: u64,
    machines: Vec<Machine>,
}

impl Finder<'_> {
    /// Takes the machines of one velocity, and says whether there were any.
    fn take_some(&mut self, period: u64) -> Budgeted<bool> {
        let (lab, before) = (self.lab, self.machines.len());
        let later = lab.shape_after(self.rest, period)?;
        if later.len() <= self.rest.len() {
            return Ok(false);
        }
        let mut shifts = likely_shifts(lab, self.rest, &later, period)?;
        // A dense trail is one cluster with whatever lies at its end, and comes apart only into cells that touch.
        for link in [lab.reach(), lab.range()] {
            for guess in std::mem::take(&mut shifts).into_iter().map(|shift| Guess { period, shift, link }) {
                match guess.core(lab, self.rest, &later)? {
                    Some(whole) => self.take_from(whole, guess)?,
                    None => shifts.push(guess.shift),
                }
                if self.machines.len() > before {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// `whole` is a core with what it becomes under `guess`. Short periods go first, as they are cheaper to take apart.
    fn take_from(&mut self, whole: [Shape; 2], guess: Guess) -> Budgeted<()> {
        let (lab, mut core) = (self.lab, whole[0].copy()?);
        let mut untouched = Some(whole);
        for (period, shift) in shorter_motions(lab, guess.period, guess.shift) {
            let shorter = Guess { period, shift, ..guess };
            let found = match untouched.take_if(|_| period == guess.period) {
                None => shorter.core(lab, &core, &lab.shape_after(&core, period)?)?,
                whole => whole,
            };
            let Some([cells, once]) = found else { continue };
            let Some(all) = self.as_machine(cells, &once, shorter)? else { continue };
            let before = self.machines.len();
            let Some(all) = all.trimmed(lab)? else { continue };
            for machine in all.parts(lab, self.catalogue)? {
                let machine = self.shortest(machine, guess.link)?;
                self.take_if_independent(machine)?;
            }
            if self.machines.len() > before {
                (core, untouched) = (core.shared_with(self.rest)?, None);
                if core.is_empty() || lab.shape_after(&core, guess.period)?.len() <= core.len() {
                    break;
                }
            }
        }
        Ok(())
    }

    /// The same with its least period, which the machines that were found with it may not share.
    fn shortest(&mut self, machine: Machine, link: i64) -> Budgeted<Machine> {
        let (lab, body) = (self.lab, &machine.body);
        let shorter = shorter_motions(lab, machine.period, machine.shift);
        for (period, shift) in shorter.take_while(|&(period, _)| period < machine.period) {
            let once = lab.shape_after(body, period)?;
            if once.len() > body.len()
                && body.states().all(|(cell, state)| once.state(cell + shift) == state)
                && let Some(own) = self.as_machine(body.copy()?, &once, Guess { period, shift, link })?
                && let Some(own) = own.trimmed(lab)?
            {
                return Ok(own);
            }
        }
        Ok(machine)
    }

    /// A core that becomes `once`, if what it adds is separate objects.
    fn as_machine(&mut self, body: Shape, once: &Shape, guess: Guess) -> Budgeted<Option<Machine>> {
        let (lab, Guess { period, shift, .. }) = (self.lab, guess);
        let once = once.moved(shift * -1)?;
        let added = once.without(&body)?;
        lab.meter.tick(9 * added.len())?;
        if !stands_apart(lab, &added, |cell| once.state(cell)) {
            return Ok(None);
        }
        let stream = |first| Stream { first, period: period as i64, shift, length: Int::ZERO };
        let Some(helping) = objects_in(lab, self.catalogue, &added, self.window)? else { return Ok(None) };
        let mut streams = Vec::new();
        for object in helping.objects.iter() {
            streams.extend(object.separated(lab, self.catalogue)?.into_iter().map(stream));
        }
        Ok(Some(Machine { period, shift, body, streams, offset: Default::default() }))
    }

    /// A gun within a larger one also works alone, but the rest then does not.
    fn take_if_independent(&mut self, mut machine: Machine) -> Budgeted<()> {
        let (lab, rest) = (self.lab, &*self.rest);
        let count = |stream: &Stream| stream.count_standing(lab, 0.., |cell| rest.state(cell));
        let mut counts = List::new(&lab.meter);
        for stream in &mut machine.streams {
            // The trimmed members are known to be there, even if something is just brushing past one.
            let known = stream.length.to_i64().unwrap_or(0);
            let length = known + count(&stream.with_younger(-known))?;
            stream.length = length.into();
            counts.push(length)?;
        }
        let output = cells_of(lab, machine.streams.iter().zip(counts.iter().copied()))?;
        let others = rest.without(&output)?.without(&machine.body)?;
        if others.is_empty() || add_up(lab, [&rest.without(&others)?, &others, rest], self.longest)? {
            *self.rest = others;
            self.machines.push(machine);
        }
        Ok(())
    }
}

/// Whether the first two, each run alone, have as many cells as the third for `span` generations.
fn add_up(lab: &Lab, shapes: [&Shape; 3], span: u64) -> Budgeted<bool> {
    let mut populations = Vec::new();
    for shape in shapes {
        let (mut experiment, mut samples) = (lab.start(&lab.pattern(shape)?), Vec::new());
        for _ in 0..SAMPLES {
            experiment.advance(span.div_ceil(SAMPLES) | 1)?;
            samples.push(experiment.look(Simulation::population)?);
        }
        populations.push(samples);
    }
    Ok((0..SAMPLES as usize).all(|at| &populations[0][at] + &populations[1][at] == populations[2][at]))
}

impl Machine {
    /// The same, with the output that its body holds moved to the streams. `None` if it does not go on working.
    fn trimmed(self, lab: &Lab) -> Budgeted<Option<Self>> {
        let count = |stream: &Stream| {
            stream.count_standing(lab, (1..).map(|younger| -younger), |cell| self.body.state(cell))
        };
        let counts = self.streams.iter().map(count).collect::<Budgeted<Vec<_>>>()?;
        // What looks like the youngest output may still have a part to play.
        let mut spared = 0;
        loop {
            let cuts = counts.iter().map(|count| (count - spared).max(0));
            let streams =
                Vec::from_iter(self.streams.iter().zip(cuts.clone()).map(|(old, cut)| old.with_younger(cut)));
            let body = self.body.without(&cells_of(lab, streams.iter().zip(cuts))?)?;
            if let Some(machine) = self.with_body(lab, body, &streams)?
                && machine.streams.len() == streams.len()
            {
                return Ok(Some(machine));
            }
            if counts.iter().all(|&count| count <= spared) {
                return Ok(None);
            }
            spared = (4 * spared).max(1);
        }
    }

    /// The machines that it consists of. Its other parts only stand by.
    fn parts(self, lab: &Lab, catalogue: &mut Catalogue) -> Budgeted<Vec<Self>> {
        /// To look at every generation may take this many steps of a cell, counting at least so many cells.
        const MOST_WORK: u64 = 1 << 21;
        const FEWEST_CELLS: u64 = 1024;
        const LONGEST_STRIDE: u64 = 16;
        let stride =
            ((self.body.len() as u64).max(FEWEST_CELLS) * self.period / MOST_WORK).min(LONGEST_STRIDE);
        // A moving frame makes each look several times dearer.
        if stride > 1 && self.shift != Point::ZERO {
            let parts = likely_parts(lab, &self.body, self.period, self.shift, stride)?;
            let machines = self.among(lab, catalogue, &parts)?;
            if machines.iter().map(|machine| machine.streams.len()).sum::<usize>() == self.streams.len() {
                return Ok(machines);
            }
        }
        let parts = independent_parts(lab, &self.body, self.period, self.shift)?;
        if parts.len() == 1 { Ok(vec![self]) } else { self.among(lab, catalogue, &parts) }
    }

    fn among(&self, lab: &Lab, catalogue: &mut Catalogue, parts: &[Shape]) -> Budgeted<Vec<Self>> {
        /// Nearly all parts up to this size are still lifes and blinkers, which need no engine.
        const SMALL: usize = 12;
        let mut machines = Vec::new();
        for part in parts {
            if part.len() > SMALL || catalogue.orbit(lab, part, self.period.min(4))?.is_none() {
                machines.extend(self.with_body(lab, part.copy()?, &self.streams)?);
            }
        }
        Ok(machines)
    }

    /// The machine of the same motion that `body` is, if it makes just the first members of some of `streams`.
    fn with_body(&self, lab: &Lab, body: Shape, streams: &[Stream]) -> Budgeted<Option<Self>> {
        let once = lab.shape_after(&body, self.period)?.moved(self.shift * -1)?;
        let is_made = |stream: &&Stream| {
            let (phase, place) = stream.member(0, 0);
            phase.states().all(|(cell, state)| once.state(cell + place) == state)
        };
        let streams = Vec::from_iter(streams.iter().filter(is_made).cloned());
        let machine = Self { body, streams, offset: self.offset.clone(), ..*self };
        // One period is too few: what the body has made may be in the way in the next.
        let works = !machine.streams.is_empty()
            && machine.becomes(lab, 1, &once)?
            && machine.becomes(lab, self.laps_to_clear(), &machine.older(lab)?)?;
        Ok(works.then_some(machine))
    }

    /// Whether `later` is just the body and so many members of each stream.
    fn becomes(&self, lab: &Lab, laps: u64, later: &Shape) -> Budgeted<bool> {
        let output = cells_of(lab, self.streams.iter().map(|stream| (stream, laps as i64)))?;
        Ok(later.len() == self.body.len() + output.len() && later.without(&output)? == self.body)
    }

    fn laps_to_clear(&self) -> u64 {
        CLEARING / self.period + 2
    }

    /// The body with the output of [some periods](Self::laps_to_clear).
    fn older(&self, lab: &Lab) -> Budgeted<Shape> {
        let laps = self.laps_to_clear();
        lab.shape_after(&self.body, laps * self.period)?.moved(self.shift * -(laps as i64))
    }

    pub fn emitter(&self, lab: &Lab) -> Budgeted<Emitter> {
        // One motion for each velocity, so that it does not matter how the output was cut into streams.
        let mut periods = BTreeMap::new();
        for orbit in self.streams.iter().map(|stream| &stream.first.orbit) {
            let laps = gcd(orbit.period(), gcd(orbit.shift.x, orbit.shift.y));
            let step = (orbit.period() / laps, Point::new(orbit.shift.x / laps, orbit.shift.y / laps));
            periods.entry(step).and_modify(|all| *all = lcm(*all, laps)).or_insert(laps);
        }
        let motions = periods.into_iter().map(|((time, step), laps)| ((time * laps) as u64, step * laps));
        Ok(Emitter {
            period: self.period,
            shift: self.shift,
            output: Some(self.streams.iter().map(|stream| stream.first.orbit.clone()).collect()),
            cells: lab.pattern(&self.older(lab)?)?,
            output_motions: motions.collect(),
            portrait: Default::default(),
        })
    }
}
