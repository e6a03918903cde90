//! Any rule of range 1, as a decision tree that reads one cell at each level.

#[derive(Debug, PartialEq)]
pub(crate) struct Tree {
    pub states: u16,
    /// From the root, which is the only node of the first.
    pub levels: Vec<Level>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Level {
    /// The cell that this level reads, as (dx, dy).
    pub offset: (i32, i32),
    /// At `node * states + state`, a node of the next level, or in the last level the next state.
    pub entries: Vec<u32>,
}

impl Tree {
    pub fn next_state(&self, state_at: impl Fn(i32, i32) -> u8) -> u8 {
        let step = |node: u32, Level { offset: (dx, dy), entries }: &Level| {
            entries[node as usize * usize::from(self.states) + usize::from(state_at(*dx, *dy))]
        };
        self.levels.iter().fold(0, step) as u8
    }
}
