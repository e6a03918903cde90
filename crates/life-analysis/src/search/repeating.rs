//! Taking apart a field that repeats with a period over 2.
//!
//! Its parts are only guessed, and most are found in a cache. The guess stands if each is periodic alone and no two
//! ever share a neighbour.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHasher};

use crate::lab::Lab;
use crate::meter::{Budgeted, List};
use crate::objects::{Ash, Orbit, Placed};
use crate::shape::Shape;

/// Clusters of a higher period that lie this close are taken for one oscillator.
const SPREAD: i64 = 8;
/// The cells to hold before starting afresh.
const CAPACITY: usize = 1 << 16;

/// Each orbit that has been met, and the time in it, by a hash of each of its phases. The rule must be the same at
/// every generation.
#[derive(Default)]
pub(super) struct Phases {
    known: FxHashMap<u64, (Rc<Orbit>, i64)>,
    cells: usize,
}

impl Phases {
    /// The objects that `cells` and `ships` are for good from `now` on, if the guess stands. No period is over `longest`.
    pub fn ash(
        &mut self,
        lab: &Lab,
        cells: &Shape,
        ships: impl Iterator<Item = Placed>,
        now: i64,
        longest: u64,
    ) -> Budgeted<Option<Ash>> {
        let (mut objects, mut rest) = (List::collect(&lab.meter, ships)?, Shape::empty(&lab.meter));
        for cluster in cells.clusters(lab.reach())?.iter() {
            match self.place(lab, cluster, now, 2)? {
                Some(object) => objects.push(object)?,
                None => rest = rest.union(cluster)?,
            }
        }
        for group in rest.clusters(SPREAD)?.iter() {
            let Some(object) = self.place(lab, group, now, longest)? else { return Ok(None) };
            objects.push(object)?;
        }
        Ash::of_objects(lab, objects, now)
    }

    /// The object that `shape` is alone, if it is known or has a period of at most `longest`.
    fn place(&mut self, lab: &Lab, shape: &Shape, now: i64, longest: u64) -> Budgeted<Option<Placed>> {
        if let Some((orbit, time)) = self.known.get(&hash(shape))
            && let Some(place) = orbit.phases[*time as usize].offset_to(shape)
        {
            return Ok(Some(Placed { orbit: orbit.clone(), place, since: now - time }));
        }
        let Some(orbit) = Orbit::find(lab, &shape.anchored()?, longest)?.map(Rc::new) else {
            return Ok(None);
        };
        if self.cells > CAPACITY {
            *self = Self::default();
        }
        for (phase, time) in orbit.phases.iter().zip(0..) {
            // An orbit's other tables take about as much as some cells.
            self.cells += phase.len() + 8;
            self.known.insert(hash(phase), (orbit.clone(), time));
        }
        Ok(Some(Placed { orbit, place: shape.anchor(), since: now }))
    }
}

/// It is the same wherever the shape lies.
fn hash(shape: &Shape) -> u64 {
    let mut hasher = FxHasher::default();
    shape.cells().for_each(|cell| (cell - shape.anchor()).hash(&mut hasher));
    hasher.finish()
}
