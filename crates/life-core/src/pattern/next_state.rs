//! What becomes of a single cell.

use super::Pattern;
use crate::int::Int;
use crate::rect::Rect;
use crate::rule::{Family, Rule};

impl Pattern {
    /// How many live neighbours the cell at (`x`, `y`) has, and whether it lives in the next generation.
    /// Neighbours that the rule ignores do not count, and others count once in any state but 0, whatever
    /// weight the rule gives them. `None` is a cell outside the grid.
    pub fn fate(&self, x: impl Into<Int>, y: impl Into<Int>) -> Option<(u32, bool)> {
        let (cell, grid) = (Rect::new(x, y, 1, 1), self.rule.grid());
        if !grid.limit(&cell).contains(&cell) {
            return None;
        }
        // Along an infinite side any index will do, so long as moves are measured from it.
        let index = |place: &Int, size: u32| if size == 0 { Some(0) } else { (place + size / 2).to_i64() };
        let (i, j) = (index(&cell.x, grid.width)?, index(&cell.y, grid.height)?);
        let background = self.rule.background(&self.generation);
        let stored = |dx: i32, dy: i32| {
            let source = grid.source(i + i64::from(dx), j + i64::from(dy));
            source.map_or(0, |(column, row)| self.state(&cell.x + (column - i), &cell.y + (row - j)))
        };
        let next = self.rule.next_state(|dx, dy| stored(dx, dy) ^ background);
        let lives = next != self.rule.background(&(&self.generation + 1));
        Some((
            neighbours(&self.rule).into_iter().filter(|&(dx, dy)| stored(dx, dy) != 0).count() as u32,
            lives,
        ))
    }
}

/// The (dx, dy) of the cells that a rule reads, besides the cell itself.
fn neighbours(rule: &Rule) -> Vec<(i32, i32)> {
    let square = |mask: usize| {
        Vec::from_iter(
            (0..9).filter(|place| mask >> (8 - place) & 1 == 1).map(|place| (place % 3 - 1, place / 3 - 1)),
        )
    };
    let mut offsets = match rule.family() {
        Family::TwoState(table) | Family::Generations { table, .. } => {
            let matters = |bit: &usize| table.reads(*bit);
            square((0..9).map(|place| 1 << place).filter(matters).sum())
        }
        Family::Marked(marked) => square(marked.neighbours),
        Family::Ranged(ranged) => ranged.neighbours().map(|(offset, _)| offset).collect(),
        Family::Tree(tree) => tree.levels.iter().map(|level| level.offset).collect(),
    };
    offsets.retain(|&offset| offset != (0, 0));
    offsets
}

#[cfg(test)]
mod tests {
    use crate::pattern::Pattern;
    use crate::simulation::Simulation;
    use crate::soup::Soup;

    #[test]
    fn a_next_state_agrees_with_the_next_generation() {
        for rule in [
            "B3/S23",
            "B3/S23:T8,8",
            "B36/S23:K8*,8",
            "B3/S23:S8",
            "B2/S34H:P8,8",
            "B013/S2:T8,0",
            "345/2/4:T8,8",
            "R2,C2,S6-9,B0,7-8:T8,8",
        ] {
            let soup = Soup::new(8, 8).pattern().unwrap().with_rule(rule.parse().unwrap()).with_generation(1);
            let mut simulation = Simulation::new(soup.clone()).unwrap();
            simulation.advance(1).unwrap();
            let next = simulation.snapshot().unwrap();
            for (x, y) in (0..144).map(|index| (index % 12 - 6, index / 12 - 6)) {
                let lives = soup.fate(x, y).is_some_and(|(_, lives)| lives);
                assert_eq!(lives, next.is_alive(x, y), "{rule} at {x}, {y}");
            }
        }
    }

    #[test]
    fn only_the_neighbours_of_the_rule_count() {
        let full = Pattern::from_cells((0..9).map(|index| (index % 3 - 1, index / 3 - 1))).unwrap();
        let under = |rule: &str| full.clone().with_rule(rule.parse().unwrap());
        assert_eq!(under("B3/S23").fate(0, 0), Some((8, false)));
        assert_eq!(under("B2/S34H").fate(0, 0), Some((6, false)));
        assert_eq!(under("B2/S4V").fate(0, 0), Some((4, true)));
        assert_eq!(under("R2,C3,S4,B2,N+").fate(1, 0), Some((4, true)));
        assert_eq!(under("B3/S23:T3,3").fate(1, 1), Some((8, false)));
        assert_eq!(under("B3/S23:T3,3").fate(2, 1), None);
    }
}
