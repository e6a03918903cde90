//! The turns and reflections that leave a rule unchanged. An apgcode is the least over these, so that it
//! reads back as an object that works.

use std::iter::repeat_n;

use life_model::point::Point;
use life_model::rule::{Family, Rule, Table, Tree};
use rustc_hash::FxHashMap;

use crate::meter::{Budgeted, List, Meter};

/// What a node takes in a table, besides its entries.
const NODE_BYTES: u64 = 96;

/// A linear map of the cells, given by where it takes (1, 0) and (0, 1).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Orientation([Point; 2]);

impl Orientation {
    const SAME: Self = Self([Point::new(1, 0), Point::new(0, 1)]);
    const SWAPPED: Self = Self([Point::new(0, 1), Point::new(1, 0)]);
    const QUARTER_TURN: Self = Self([Point::new(0, 1), Point::new(-1, 0)]);
    /// Hexagons lie on a sheared grid, in which NE and SW are no neighbours.
    const SIXTH_TURN: Self = Self([Point::new(1, 1), Point::new(-1, 0)]);

    pub fn apply(self, cell: Point) -> Point {
        self.0[0] * cell.x + self.0[1] * cell.y
    }

    pub fn of_square() -> Vec<Self> {
        Self::QUARTER_TURN.with_reflections(4)
    }

    /// The first `count` repeats of this turn, each plain and reflected.
    fn with_reflections(self, count: usize) -> Vec<Self> {
        let turned = |pair: &[Self; 2]| Some(pair.map(|one| Self(one.0.map(|image| self.apply(image)))));
        std::iter::successors(Some([Self::SAME, Self::SWAPPED]), turned).take(count).flatten().collect()
    }
}

/// Those among the square's and the hexagon's orientations, or the square's if it has them all.
pub(super) fn of(rule: &Rule, meter: &Meter) -> Budgeted<Vec<Orientation>> {
    let (square, mut found) = (Orientation::of_square(), Vec::new());
    let hexagon = Orientation::SIXTH_TURN.with_reflections(6);
    for &orientation in square.iter().chain(hexagon.iter().filter(|turn| !square.contains(turn))) {
        if orientation == Orientation::SAME || is_unchanged(rule.family(), orientation, meter)? {
            found.push(orientation);
        }
        if found == square {
            break;
        }
    }
    Ok(found)
}

fn is_unchanged(family: &Family, orientation: Orientation, meter: &Meter) -> Budgeted<bool> {
    let keeps_table = |table: &Table| {
        Diagram::of_table(table, meter)?.equals(Diagram::of_table(table, meter)?.turned(orientation))
    };
    Ok(match family {
        Family::TwoState(table) | Family::Generations { table, .. } => keeps_table(table)?,
        Family::Marked(marked) => {
            keeps_table(&marked.table)?
                && keeps_table(&Table::from_fn(|cells| cells & marked.neighbours != 0))?
        }
        Family::Ranged(ranged) => {
            let range = i64::from(ranged.range);
            meter.tick(ranged.weights.len())?;
            ranged.neighbours().all(|((dx, dy), weight)| {
                let image = orientation.apply(Point::new(dx.into(), dy.into()));
                let place = (image.y + range) * (2 * range + 1) + image.x + range;
                image.length() <= range as u64 && ranged.weights[place as usize] == weight
            })
        }
        Family::Tree(tree) => {
            Diagram::of_tree(tree, meter)?.equals(Diagram::of_tree(tree, meter)?.turned(orientation))?
        }
    })
}

/// A [`Tree`] whose levels can change places. Two rules are the same if they agree once they read the cells in
/// the same order, which is found without listing the neighbourhoods.
struct Diagram {
    states: usize,
    /// The cell that each level reads, and its entries.
    levels: Vec<(Point, List<u32>)>,
}

impl Diagram {
    fn of_tree(tree: &Tree, meter: &Meter) -> Budgeted<Self> {
        let levels = tree.levels.iter().map(|level| {
            let cell = Point::new(level.offset.0.into(), level.offset.1.into());
            Ok((cell, List::collect(meter, level.entries.iter().copied())?))
        });
        Ok(Self { states: tree.states.into(), levels: levels.collect::<Budgeted<_>>()? })
    }

    /// A node is the bits that have been read.
    fn of_table(table: &Table, meter: &Meter) -> Budgeted<Self> {
        let levels = Point::ZERO.around(1).enumerate().map(|(depth, cell)| {
            let entry = |bits: u32| if depth < 8 { bits } else { table.lives(bits as usize).into() };
            Ok((cell, List::collect(meter, (0..2 << depth).map(entry))?))
        });
        Ok(Self { states: 2, levels: levels.collect::<Budgeted<_>>()? })
    }

    fn turned(mut self, orientation: Orientation) -> Self {
        self.levels.iter_mut().for_each(|(cell, _)| *cell = orientation.apply(*cell));
        self
    }

    fn meter(&self) -> Meter {
        self.levels[0].1.meter().clone()
    }

    fn depth_of(&self, cell: Point) -> Option<usize> {
        self.levels.iter().position(|level| level.0 == cell)
    }

    fn equals(mut self, mut other: Self) -> Budgeted<bool> {
        self.read_all_cells_of(&other)?;
        other.read_all_cells_of(&self)?;
        // The nodes that the same states lead to in the two.
        let (meter, states) = (self.meter(), self.states);
        let mut pairs = List::collect(&meter, [(0, 0)])?;
        for (depth, (cell, ours)) in self.levels.iter().enumerate() {
            for above in (depth..other.depth_of(*cell).unwrap_or(depth)).rev() {
                other.swap_with_next(above)?;
            }
            let theirs = &other.levels[depth].1;
            let entries = |&(a, b): &(u32, u32)| {
                (0..states).map(move |state| {
                    (ours[a as usize * states + state], theirs[b as usize * states + state])
                })
            };
            pairs = List::collect(&meter, pairs.iter().flat_map(entries))?;
            pairs.sort_unstable();
            pairs.dedup();
        }
        Ok(pairs.iter().all(|(a, b)| a == b))
    }

    /// Adds a root, which ignores its cell, for each cell that only `other` reads.
    fn read_all_cells_of(&mut self, other: &Self) -> Budgeted<()> {
        for &(cell, _) in &other.levels {
            if self.depth_of(cell).is_none() {
                self.levels.insert(0, (cell, List::collect(&self.meter(), repeat_n(0, self.states))?));
            }
        }
        Ok(())
    }

    fn swap_with_next(&mut self, depth: usize) -> Budgeted<()> {
        let (meter, states) = (self.meter(), self.states);
        let ((upper_cell, upper), (lower_cell, lower)) = (&self.levels[depth], &self.levels[depth + 1]);
        let (mut new_upper, mut new_lower) = (List::new(&meter), List::new(&meter));
        let (mut numbers, mut hold) = (FxHashMap::<Vec<u32>, u32>::default(), meter.hold(0));
        for children in upper.chunks(states) {
            for state in 0..states {
                meter.tick(states)?;
                let node =
                    Vec::from_iter(children.iter().map(|&child| lower[child as usize * states + state]));
                let count = numbers.len() as u32;
                let number = *numbers.entry(node.clone()).or_insert(count);
                if number == count {
                    hold.charge(NODE_BYTES + size_of_val(&node[..]) as u64)?;
                    new_lower.extend(node)?;
                }
                new_upper.push(number)?;
            }
        }
        let swapped = [(*lower_cell, new_upper), (*upper_cell, new_lower)];
        self.levels.splice(depth..depth + 2, swapped);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::AnalysisOptions;

    fn count(rule: &Rule) -> usize {
        of(rule, &Meter::new(&AnalysisOptions { max_time: crate::MaxTime::Unlimited, ..Default::default() }))
            .unwrap()
            .len()
    }

    #[test]
    fn a_notation_has_the_symmetry_of_its_neighbourhood() {
        let known = [
            ("345/2/4", 8),
            ("2-a3/2ci/4", 8),
            ("12/1/3V", 8),
            ("34/2/4H", 12),
            ("B2/S34HInvestigator", 12),
            ("R5,C0,M1,S34..58,B34..45,NM", 8),
            ("R2,C4,S4-8,B4-6,NH", 12),
            ("R3,C2,S2-4,B3-4,N3", 6),
            ("R1,C3,S4-8,B5-7,NW123405670", 1),
        ];
        for (rule, orientations) in known {
            assert_eq!(count(&rule.parse().unwrap()), orientations, "{rule}");
        }
    }

    #[test]
    fn a_table_has_the_symmetry_of_its_transitions() {
        let known = [
            ("Moore", "none", "0,1,2,0,0,0,0,0,0,1", 1),
            ("Moore", "none", "0,1,0,0,0,0,0,0,0,1", 2),
            ("Moore", "rotate4", "0,1,2,0,0,0,0,0,0,1", 4),
            ("Moore", "rotate4reflect", "0,1,2,0,0,0,0,0,0,1", 8),
            ("vonNeumann", "rotate4", "0,1,2,0,0,1", 4),
            ("hexagonal", "rotate6", "0,1,2,0,0,0,0,1", 6),
            ("hexagonal", "permute", "0,1,2,0,0,0,0,1", 12),
        ];
        for (neighbours, symmetries, line, orientations) in known {
            let text = format!(
                "@RULE Sample\n@TABLE\nn_states:3\nneighborhood:{neighbours}\nsymmetries:{symmetries}\n{line}\n"
            );
            assert_eq!(
                count(&Rule::from_file_text(&text, &Default::default()).unwrap()),
                orientations,
                "{text}"
            );
        }
    }
}
