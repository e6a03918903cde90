//! Any rule of range 1, as a decision tree that reads one cell at each level.

/// No more are looked for, so that even the largest tree is searched in a moment.
const MOST_INERT_STATES: usize = 16;

#[derive(Debug, PartialEq)]
pub struct Tree {
    pub states: u16,
    /// From the root, which is the only node of the first.
    pub levels: Vec<Level>,
}

#[derive(Debug, PartialEq)]
pub struct Level {
    /// The cell that this level reads, as (dx, dy).
    pub offset: (i32, i32),
    /// At `node * states + state`, a node of the next level, or in the last level the next state.
    pub entries: Vec<u32>,
}

impl Tree {
    pub fn memory(&self) -> u64 {
        self.levels.iter().map(|level| size_of_val(&level.entries[..]) as u64).sum()
    }

    pub fn next_state(&self, state_at: impl Fn(i32, i32) -> u8) -> u8 {
        let step = |node: u32, Level { offset: (dx, dy), entries }: &Level| {
            entries[node as usize * usize::from(self.states) + usize::from(state_at(*dx, *dy))]
        };
        self.levels.iter().fold(0, step) as u8
    }

    /// The highest state such that nothing changes among cells that are no higher. Under a turmite's rule that is
    /// the last colour of the ground.
    pub fn last_inert_state(&self) -> u8 {
        let states = usize::from(self.states);
        let is_inert = |last: usize, centre: usize| {
            let mut nodes = vec![0];
            for Level { offset, entries } in &self.levels {
                let read = if *offset == (0, 0) { centre..=centre } else { 0..=last };
                let below = |&node: &u32| &entries[node as usize * states..][read.clone()];
                nodes = nodes.iter().flat_map(below).copied().collect();
                nodes.sort_unstable();
                nodes.dedup();
            }
            nodes == [centre as u32]
        };
        // Whatever holds for a state holds for those below it.
        let candidates = Vec::from_iter(1..states.min(MOST_INERT_STATES));
        candidates.partition_point(|&last| (0..=last).all(|centre| is_inert(last, centre))) as u8
    }
}

#[cfg(test)]
mod tests {
    use crate::rule::{Family, Rule};

    #[test]
    fn paint_is_inert_and_an_electron_is_not() {
        for (name, expected) in [("Langtons-Ant", 1), ("WireWorld", 0)] {
            let rule: Rule = name.parse().unwrap();
            let Family::Tree(tree) = rule.family() else { panic!("{name} has no tree") };
            assert_eq!(tree.last_inert_state(), expected, "{name}");
        }
    }
}
