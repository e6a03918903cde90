//! What becomes of a single cell.

use super::Pattern;
use crate::int::Int;
use crate::rect::Rect;
use crate::rule::CENTRE;

impl Pattern {
    /// How many live neighbours the cell at (`x`, `y`) has, and whether it lives in the next generation.
    /// Neighbours that the rule ignores do not count. `None` is a cell outside the grid.
    pub fn fate(&self, x: impl Into<Int>, y: impl Into<Int>) -> Option<(u32, bool)> {
        let (cell, grid) = (Rect::new(x, y, 1, 1), self.rule.grid());
        if !grid.limit(&cell).contains(&cell) {
            return None;
        }
        // Along an infinite side any index will do, so long as moves are measured from it.
        let index = |place: &Int, size: u32| if size == 0 { Some(0) } else { (place + size / 2).to_i64() };
        let (i, j) = (index(&cell.x, grid.width)?, index(&cell.y, grid.height)?);
        let is_alive = |(column, row): (i64, i64)| self.is_alive(&cell.x + (column - i), &cell.y + (row - j));
        let around = (0..9).map(|place| grid.source(i + place % 3 - 1, j + place / 3 - 1));
        let cells = around.fold(0, |cells, source| cells << 1 | usize::from(source.is_some_and(is_alive)));

        let table = self.rule.phases("fate").ok()?[usize::from(self.generation.is_odd())];
        let matters = |bit: &usize| (0..512).any(|cells| table.lives(cells) != table.lives(cells ^ bit));
        let neighbours = (0..9).map(|place| 1 << place).filter(|bit| cells & bit & !CENTRE != 0);
        Some((neighbours.filter(matters).count() as u32, table.lives(cells)))
    }
}

#[cfg(test)]
mod tests {
    use crate::pattern::Pattern;
    use crate::simulation::Simulation;
    use crate::soup::Soup;

    #[test]
    fn a_next_state_agrees_with_the_next_generation() {
        for rule in ["B3/S23", "B3/S23:T8,8", "B36/S23:K8*,8", "B3/S23:S8", "B2/S34H:P8,8", "B013/S2:T8,0"] {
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
        assert_eq!(under("B3/S23:T3,3").fate(1, 1), Some((8, false)));
        assert_eq!(under("B3/S23:T3,3").fate(2, 1), None);
    }
}
