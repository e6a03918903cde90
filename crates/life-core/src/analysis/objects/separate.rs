//! Telling apart objects that lie close together, by apgsearch's definition.
//!
//! Live cells that touch, in space or in time, form an *island*. Islands can affect each other only at a
//! *junction*: a dead cell between them, which stays dead beside all of them and might not beside some.
//! A set of islands falls apart if it can be coloured so that no colour alone causes a birth at a junction.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Label, Orbit};
use crate::analysis::lab::{Budgeted, Lab};
use crate::analysis::shape::{Point, Sets, Shape};

/// The colourings to try before a set of islands counts as one object. Natural objects need dozens.
const MOST_TRIALS: u32 = 200_000;

impl Orbit {
    /// The objects that it consists of.
    pub fn labels(&self, lab: &Lab) -> Budgeted<&[Label]> {
        if let Some(labels) = self.labels.get() {
            return Ok(labels);
        }
        let mut labels = Vec::new();
        for part in separate(lab, self)? {
            labels.push(match Self::find(lab, &part, self.period() as u64)? {
                Some(orbit) => Label::of(lab, &orbit.phases, orbit.moves())?,
                None => Label::unknown(),
            });
        }
        Ok(self.labels.get_or_init(|| labels))
    }
}

/// The first phase of each object in `orbit`.
fn separate(lab: &Lab, orbit: &Orbit) -> Budgeted<Vec<Shape>> {
    let islands = islands(lab, orbit)?;
    let count = islands.iter().flatten().max().map_or(0, |last| last + 1);
    if count == 1 {
        return Ok(vec![orbit.phases[0].clone()]);
    }
    let most_colours = if orbit.moves() || orbit.period() > 3 { 8 } else { 4 };
    let whole = Group { islands: (0..count).collect(), junctions: junctions(lab, orbit, &islands)? };
    let (mut pending, mut object_of, mut objects) = (vec![whole], vec![0; count], 0);
    while let Some(group) = pending.pop() {
        lab.check()?;
        match group.division(lab, most_colours) {
            Some(parts) => pending.extend(group.divided(lab, &parts)),
            None => {
                group.islands.iter().for_each(|&island| object_of[island] = objects);
                objects += 1;
            }
        }
    }
    Ok(orbit.phases[0].grouped(&Vec::from_iter(islands[0].iter().map(|&island| object_of[island]))))
}

/// The island of each cell of each phase.
fn islands(lab: &Lab, orbit: &Orbit) -> Budgeted<Vec<Vec<usize>>> {
    let mut starts = vec![0];
    orbit.phases.iter().for_each(|phase| starts.push(starts[starts.len() - 1] + phase.len()));
    let mut sets = Sets::new(starts[starts.len() - 1]);
    for (time, phase) in orbit.phases.iter().enumerate() {
        lab.check()?;
        for other_time in [time, time + 1] {
            let (other, travelled) = orbit.at(other_time as i64);
            let other_start = starts[other_time % orbit.phases.len()];
            for (index, cell) in phase.cells().enumerate() {
                for down in -1..=1 {
                    let [left, right] = [-1, 1].map(|across| cell - travelled + Point::new(across, down));
                    let first = other.partition_point(|&cell| cell < left);
                    let touching = (first..other.len()).take_while(|&found| other[found] <= right);
                    touching.for_each(|found| sets.join(starts[time] + index, other_start + found));
                }
            }
        }
    }
    let numbers = sets.numbers();
    Ok(starts.windows(2).map(|range| numbers[range[0]..range[1]].to_vec()).collect())
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Junction {
    /// The generation's parity, which chooses the table.
    parity: u64,
    /// Each island around the cell, with the neighbourhood that it alone gives the cell.
    sides: Vec<(usize, usize)>,
}

impl Junction {
    /// Whether the sides that `chosen` picks by their position and island cause a birth.
    fn gives_birth(&self, lab: &Lab, chosen: impl Fn(usize, usize) -> bool) -> bool {
        let sides =
            self.sides.iter().enumerate().filter(|&(position, &(island, _))| chosen(position, island));
        lab.table(self.parity).lives(sides.map(|(_, &(_, cells))| cells).sum())
    }

    fn matters(&self, lab: &Lab) -> bool {
        self.sides.len() > 1
            && (1..1 << self.sides.len())
                .any(|subset| self.gives_birth(lab, |side, _| subset >> side & 1 == 1))
    }
}

fn junctions(lab: &Lab, orbit: &Orbit, islands: &[Vec<usize>]) -> Budgeted<Vec<Junction>> {
    let mut found = FxHashSet::default();
    for (time, (phase, islands)) in orbit.phases.iter().zip(islands).enumerate() {
        lab.check()?;
        let mut around: FxHashMap<Point, Vec<(usize, usize)>> = FxHashMap::default();
        for (cell, &island) in phase.cells().zip(islands) {
            for (bit, neighbour) in cell.around(1).enumerate() {
                let sides = around.entry(neighbour).or_default();
                match sides.iter_mut().find(|(known, _)| *known == island) {
                    Some((_, cells)) => *cells |= 1 << bit,
                    None => sides.push((island, 1 << bit)),
                }
            }
        }
        let parity = time as u64 % lab.beat();
        found.extend(
            around.into_values().map(|sides| Junction { parity, sides }).filter(|at| at.matters(lab)),
        );
    }
    let mut junctions = Vec::from_iter(found);
    junctions.sort();
    Ok(junctions)
}

/// Islands that evolve alone as they do in the whole. Junctions refer to them by their position here.
#[derive(Clone, Default)]
struct Group {
    islands: Vec<usize>,
    junctions: Vec<Junction>,
}

impl Group {
    /// A part for each island, if the group falls apart.
    fn division(&self, lab: &Lab, most_colours: usize) -> Option<Vec<usize>> {
        let mut sets = Sets::new(self.islands.len());
        for junction in &self.junctions {
            junction.sides.iter().for_each(|&(island, _)| sets.join(island, junction.sides[0].0));
        }
        Some(sets.numbers()).filter(|parts| parts.contains(&1)).or_else(|| {
            (2..=most_colours.min(self.islands.len())).find_map(|colours| self.colouring(lab, colours))
        })
    }

    /// Backtracks to the first sound colouring that uses from two to `most` colours.
    fn colouring(&self, lab: &Lab, most: usize) -> Option<Vec<usize>> {
        // A junction is checked as soon as the last of its islands has a colour.
        let mut due = vec![Vec::new(); self.islands.len()];
        for junction in &self.junctions {
            due[junction.sides.iter().map(|&(island, _)| island).max()?].push(junction);
        }
        // `used[i]` counts the colours before island i. Taking new colours in order skips renamings.
        let (mut colours, mut used) = (vec![0], vec![0]);
        for _ in 0..MOST_TRIALS {
            let last = colours.len() - 1;
            let is_sound = due[last].iter().all(|junction| {
                let births = |&(side, _): &(usize, usize)| {
                    junction.gives_birth(lab, |_, island| colours[island] == colours[side])
                };
                !junction.sides.iter().any(births)
            });
            let now_used = used[last].max(colours[last] + 1);
            if is_sound && colours.len() < self.islands.len() {
                colours.push(0);
                used.push(now_used);
            } else if is_sound && now_used > 1 {
                return Some(colours);
            } else {
                while *colours.last()? >= (*used.last()?).min(most - 1) {
                    colours.pop();
                    used.pop();
                }
                *colours.last_mut()? += 1;
            }
        }
        None
    }

    fn divided(&self, lab: &Lab, parts: &[usize]) -> Vec<Self> {
        let mut groups = vec![Self::default(); parts.iter().max().map_or(0, |last| last + 1)];
        let mut positions = Vec::new();
        for (&island, &part) in self.islands.iter().zip(parts) {
            positions.push(groups[part].islands.len());
            groups[part].islands.push(island);
        }
        for junction in &self.junctions {
            let mut sides = junction.sides.clone();
            sides.sort_by_key(|&(island, _)| parts[island]);
            for together in sides.chunk_by(|a, b| parts[a.0] == parts[b.0]) {
                let sides = together.iter().map(|&(island, cells)| (positions[island], cells)).collect();
                let junction = Junction { sides, parity: junction.parity };
                if junction.matters(lab) {
                    groups[parts[together[0].0]].junctions.push(junction);
                }
            }
        }
        groups
    }
}
