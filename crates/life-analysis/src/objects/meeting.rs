//! When periodic objects first meet.
//!
//! Objects that move alike form a convoy, which is a tree of boxes. Two boxes that never come near each other rule
//! out every pair of objects in them, so the time taken is about linear.

use std::ops::Range;

use life_model::int::Int;

use super::placed::{Placed, Track};
use crate::lab::Lab;
use crate::meter::{Budgeted, List};

pub(super) struct Convoy<'a> {
    objects: List<(&'a Placed, Track)>,
    /// The box around a [`Branch`] of several objects is at the start of its second half.
    boxes: List<Track>,
    /// What takes the objects' places to the pattern's.
    offset: [Int; 2],
}

#[derive(Clone, Copy)]
struct Branch<'a> {
    objects: &'a [(&'a Placed, Track)],
    boxes: &'a [Track],
    offset: &'a [Int; 2],
}

impl<'a> Convoy<'a> {
    /// There must be some objects, all of one velocity.
    pub fn new(lab: &Lab, objects: &[&'a Placed], offset: [Int; 2]) -> Budgeted<Self> {
        let mut objects = List::collect(&lab.meter, objects.iter().map(|&object| (object, object.track())))?;
        let mut boxes = List::collect(&lab.meter, objects.iter().map(|&(_, track)| track))?;
        arrange(lab, &mut objects, &mut boxes)?;
        Ok(Self { objects, boxes, offset })
    }

    fn root(&self) -> Branch<'_> {
        Branch { objects: &self.objects, boxes: &self.boxes, offset: &self.offset }
    }
}

/// Halves the objects across the longer side of their box, and so on down.
fn arrange(lab: &Lab, objects: &mut [(&Placed, Track)], boxes: &mut [Track]) -> Budgeted<()> {
    let middle = objects.len() / 2;
    if middle == 0 {
        return Ok(());
    }
    lab.meter.tick(objects.len())?;
    boxes[middle] = objects.iter().fold(objects[0].1, |whole, &(_, track)| whole.around(track));
    let [width, height] = boxes[middle].start.map(|[low, high]| high - low);
    let edge = |track: &Track| track.start[usize::from(height > width)][0];
    objects.select_nth_unstable_by(middle, |a, b| edge(&a.1).total_cmp(&edge(&b.1)));
    arrange(lab, &mut objects[..middle], &mut boxes[..middle])?;
    arrange(lab, &mut objects[middle..], &mut boxes[middle..])
}

impl Branch<'_> {
    fn track(self) -> Track {
        if let [(_, track)] = self.objects { *track } else { self.boxes[self.objects.len() / 2] }
    }

    fn halves(self) -> Option<[Self; 2]> {
        let middle = self.objects.len() / 2;
        let part = |range: Range<usize>| Self {
            objects: &self.objects[range.clone()],
            boxes: &self.boxes[range],
            ..self
        };
        (middle > 0).then(|| [part(0..middle), part(middle..self.objects.len())])
    }

    /// The first time within `times` at which it might be near `other`, from which it is too far for an `f64`.
    fn first_approach(self, other: Self, times: &Range<i64>) -> Option<i64> {
        let [ours, theirs] = [self, other].map(|branch| &branch.objects[0].0.orbit);
        let periods = ours.period() * theirs.period();
        let closing = ours.shift * theirs.period() - theirs.shift * ours.period();
        let [a, b] = [self, other].map(|branch| branch.track().start);
        let [dx, dy] = [0, 1].map(|axis| {
            &other.offset[axis] - &self.offset[axis] + Int::from((b[axis][0] - a[axis][0]) as i64)
        });
        let sides: f64 = a.iter().chain(&b).map(|[low, high]| high - low).sum();
        let margin = sides + self.track().reach as f64 + 2.0;
        let [vx, vy] = [closing.x, closing.y].map(Int::from);
        let (across, along) = ((&dx * &vy - &dy * &vx).to_f64(), (&dx * &vx + &dy * &vy).to_f64());
        let speed = vx.to_f64().hypot(vy.to_f64());
        let (nearest, slack) =
            (along / speed / speed * periods as f64, 2.0 * margin / speed * periods as f64);
        let (from, until) = (nearest * (1.0 - 1e-9) - slack, nearest * (1.0 + 1e-9) + slack);
        let is_in_time = until >= times.start as f64 && (times.end == i64::MAX || from < times.end as f64);
        (speed > 0.0 && across.abs() <= 2.0 * margin * speed && is_in_time)
            .then(|| (from as i64).max(times.start).min(times.end - 1))
    }
}

/// Which objects may meet.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pairs {
    All,
    /// Those of which one moves.
    Moving,
}

/// See [`Ash::first_meeting`](super::Ash::first_meeting).
pub(super) fn first_meeting(
    lab: &Lab,
    convoys: &[Convoy],
    times: Range<i64>,
    pairs: Pairs,
) -> Budgeted<Option<i64>> {
    let mut search = Search { lab, times, first: None };
    for (index, convoy) in convoys.iter().enumerate() {
        if pairs == Pairs::All || convoy.objects[0].0.orbit.moves() {
            search.within(convoy.root())?;
        }
        convoys[..index].iter().try_for_each(|other| search.between(convoy.root(), other.root()))?;
    }
    Ok(search.first)
}

struct Search<'a> {
    lab: &'a Lab,
    /// It ends at the first meeting so far.
    times: Range<i64>,
    first: Option<i64>,
}

impl Search<'_> {
    fn within(&mut self, branch: Branch) -> Budgeted<()> {
        let Some([a, b]) = branch.halves() else { return Ok(()) };
        self.within(a)?;
        self.within(b)?;
        self.between(a, b)
    }

    fn between(&mut self, a: Branch, b: Branch) -> Budgeted<()> {
        self.lab.meter.tick(1)?;
        let is_far = a.offset != b.offset;
        let approach = match is_far {
            true => a.first_approach(b, &self.times),
            false => a.track().overlap(&b.track(), self.times.clone()).next(),
        };
        if approach.is_none() || self.times.is_empty() {
            return Ok(());
        }
        let (larger, smaller) = if a.objects.len() >= b.objects.len() { (a, b) } else { (b, a) };
        if let Some(halves) = larger.halves() {
            return halves.into_iter().try_for_each(|half| self.between(half, smaller));
        }
        let meeting = match is_far {
            true => approach,
            false => a.objects[0].0.first_meeting(self.lab, b.objects[0].0, self.times.clone())?,
        };
        if let Some(time) = meeting {
            (self.first, self.times.end) = (Some(time), time);
        }
        Ok(())
    }
}
