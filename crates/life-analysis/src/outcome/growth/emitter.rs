//! What there is to say of one gun or puffer, whatever its age and whatever it has made.

use std::cell::OnceCell;
use std::rc::Rc;

use life_model::point::Point;
use num_integer::{gcd, lcm};
use sha2::{Digest, Sha256};

use crate::lab::{Lab, Snapshot};
use crate::library::name_of_code;
use crate::meter::{Budgeted, List};
use crate::objects::{Label, Orbit};
use crate::shape::Shape;

/// A part that repeats while it makes the pattern grow.
pub(crate) struct Emitter {
    /// The least.
    pub period: u64,
    pub shift: Point,
    /// The objects that a period adds, if it adds separate ones.
    pub output: Option<Vec<Rc<Orbit>>>,
    /// It alone, with some of its output.
    pub(super) cells: Snapshot,
    /// The periods and shifts with which that output recurs.
    pub(super) output_motions: Vec<(u64, Point)>,
    pub(super) portrait: OnceCell<Portrait>,
}

/// What is the same in any phase, place and orientation.
pub(crate) struct Portrait {
    /// `yl`, the period and a digest of one phase of the [works](Emitter::works).
    pub key: String,
    /// The generations until it recurs in any orientation.
    pub modulus: u64,
}

impl Emitter {
    pub fn label(&self, lab: &Lab) -> Budgeted<Label> {
        let name = name_of_code(lab.plain(), &self.portrait(lab)?.key, self.period)?;
        Ok(Label { apgcode: format!("yl{}", self.period).into(), name })
    }

    /// The cells at `time` that do not move as any of its output does. They are few, and the same at any age.
    fn works(&self, lab: &Lab, time: u64) -> Budgeted<Shape> {
        let phase = lab.after(&self.cells, time)?;
        let now = lab.shape(&phase)?;
        let mut works = now.copy()?;
        for &(period, shift) in &self.output_motions {
            let later = lab.shape(&*lab.after(&phase, period)?)?.moved(shift * -1)?;
            works = works.missing_from(&later, Point::ZERO)?;
            // Under a rule in which nothing dies, there are only the cells that it is about to add.
            if works.is_empty() {
                return later.missing_from(&now, Point::ZERO);
            }
        }
        Ok(works)
    }

    pub fn portrait(&self, lab: &Lab) -> Budgeted<&Portrait> {
        if let Some(portrait) = self.portrait.get() {
            return Ok(portrait);
        }
        let phases =
            self.landmarks(lab)?.iter().map(|&time| self.works(lab, time)).collect::<Budgeted<Vec<_>>>()?;
        let fewest = phases.iter().map(|works| works.len()).min();
        let smallest = phases.iter().filter(|works| Some(works.len()) == fewest);
        let digests = smallest.map(|works| digest(lab, works)).collect::<Budgeted<Vec<_>>>()?;
        let least = digests.iter().min().expect("a period has a landmark");
        // The same phase comes round once in each orientation that it takes.
        let turns = digests.iter().filter(|&digest| digest == least).count() as u64;
        let modulus = if self.period.is_multiple_of(turns) { self.period / turns } else { self.period };
        Ok(self.portrait.get_or_init(|| Portrait { key: format!("yl{}_{least:016x}", self.period), modulus }))
    }

    /// A few times in the period that are the same phases wherever the period starts. They are chosen by what the
    /// population gains while the output recurs, in which the output plays no part.
    fn landmarks(&self, lab: &Lab) -> Budgeted<List<u64>> {
        let lag = self.output_motions.iter().fold(1, |lag, &(period, _)| lcm(lag, period));
        let populations = lab.populations(&self.cells, self.period + lag)?;
        let gain = |time: u64| {
            let time = (time % self.period) as usize;
            populations[time + lag as usize] - populations[time]
        };
        let mut times = List::collect(&lab.meter, (0..self.period).filter(|time| time % lab.beat() == 0))?;
        for later in 0..self.period {
            lab.meter.tick(times.len())?;
            let least = times.iter().map(|time| gain(time + later)).min();
            times.retain(|time| Some(gain(time + later)) == least);
        }
        Ok(times)
    }

    /// The same with the least period in which its works recur.
    pub(super) fn shortest(self, lab: &Lab) -> Budgeted<Self> {
        let works = self.works(lab, 0)?;
        for (period, shift) in shorter_motions(lab, self.period, self.shift) {
            if works.moved(shift)? == self.works(lab, period)? {
                return Ok(Self { period, shift, ..self });
            }
        }
        Ok(self)
    }
}

/// The same wherever `cells` lie, and however they are turned.
fn digest(lab: &Lab, cells: &Shape) -> Budgeted<u64> {
    let mut least = u64::MAX;
    for orientation in lab.orientations()? {
        let mut turned =
            List::collect(&lab.meter, cells.states().map(|(cell, state)| (orientation.apply(cell), state)))?;
        turned.sort_unstable();
        let mut digest = Sha256::new();
        for &(cell, state) in turned.iter() {
            let Point { x, y } = cell - turned[0].0;
            [x, y, state.into()].iter().for_each(|number| digest.update(number.to_le_bytes()));
        }
        least = least.min(digest.finalize()[..8].iter().fold(0, |head, &byte| head << 8 | u64::from(byte)));
    }
    Ok(least)
}

/// Each period and shift of which these are a multiple, from the shortest up to themselves.
pub(super) fn shorter_motions(lab: &Lab, period: u64, shift: Point) -> impl Iterator<Item = (u64, Point)> {
    let most = gcd(period / lab.beat(), gcd(shift.x, shift.y).unsigned_abs());
    let divisors = (1..=most).rev().filter(move |&laps| most.is_multiple_of(laps));
    divisors.map(move |laps| (period / laps, Point::new(shift.x / laps as i64, shift.y / laps as i64)))
}
