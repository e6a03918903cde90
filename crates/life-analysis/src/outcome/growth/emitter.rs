//! What there is to say of one gun or puffer, whatever its age and whatever it has made.

use std::cell::OnceCell;
use std::fmt::Write;
use std::rc::Rc;

use life_model::point::Point;
use num_integer::{gcd, lcm};
use sha2::{Digest, Sha256};

use crate::lab::{Lab, Snapshot};
use crate::library::name_of_code;
use crate::meter::{Budgeted, List};
use crate::objects::{Label, Orbit};
use crate::shape::Shape;

/// How many bytes of a digest go into a key.
const KEY_BYTES: usize = 8;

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
    pub(super) key: OnceCell<String>,
}

impl Emitter {
    pub fn label(&self, lab: &Lab) -> Budgeted<Label> {
        let name = name_of_code(lab.plain(), self.key(lab)?, self.period)?;
        Ok(Label { apgcode: format!("yl{}", self.period).into(), name })
    }

    /// The cells at `time` that do not move as any of its output does. They are few, and the same at any age.
    pub fn works(&self, lab: &Lab, time: u64) -> Budgeted<Shape> {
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

    /// `yl`, its period and a digest of its [works](Self::works), which is the same in any phase, place and orientation.
    pub fn key(&self, lab: &Lab) -> Budgeted<&str> {
        if let Some(key) = self.key.get() {
            return Ok(key);
        }
        let mut least = None;
        let phases =
            self.landmarks(lab)?.iter().map(|&time| self.works(lab, time)).collect::<Budgeted<Vec<_>>>()?;
        let fewest = phases.iter().map(|works| works.len()).min();
        for works in phases.iter().filter(|works| Some(works.len()) == fewest) {
            for orientation in lab.orientations()? {
                let turned = works.states().map(|(cell, state)| (orientation.apply(cell), state));
                let mut cells = List::collect(&lab.meter, turned)?;
                cells.sort_unstable();
                let mut digest = Sha256::new();
                for &(cell, state) in cells.iter() {
                    let Point { x, y } = cell - cells[0].0;
                    [x, y, state.into()].iter().for_each(|number| digest.update(number.to_le_bytes()));
                }
                least = least.into_iter().chain([digest.finalize()]).min();
            }
        }
        let mut key = format!("yl{}_", self.period);
        for byte in least.iter().flatten().take(KEY_BYTES) {
            write!(key, "{byte:02x}").expect("a string takes any text");
        }
        Ok(self.key.get_or_init(|| key))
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

/// Each period and shift of which these are a multiple, from the shortest up to themselves.
pub(super) fn shorter_motions(lab: &Lab, period: u64, shift: Point) -> impl Iterator<Item = (u64, Point)> {
    let most = gcd(period / lab.beat(), gcd(shift.x, shift.y).unsigned_abs());
    let divisors = (1..=most).rev().filter(move |&laps| most.is_multiple_of(laps));
    divisors.map(move |laps| (period / laps, Point::new(shift.x / laps as i64, shift.y / laps as i64)))
}
