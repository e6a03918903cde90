//! Sets of states.

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct StateSet([u64; 4]);

impl StateSet {
    pub fn only(state: u8) -> Self {
        let mut set = Self::default();
        set.insert(state);
        set
    }

    pub fn has(&self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }

    /// Whether the state is new.
    pub fn insert(&mut self, state: u8) -> bool {
        let is_new = !self.has(state);
        self.0[usize::from(state / 64)] |= 1 << (state % 64);
        is_new
    }

    pub fn includes(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).all(|(own, other)| other & !own == 0)
    }

    /// The last of the states from `first` on that are all in the set, or all out of it.
    pub fn end_of_run(&self, first: u8) -> u8 {
        let flip = if self.has(first) { u64::MAX } else { 0 };
        let mut from_first = u64::MAX << (first % 64);
        for word in first / 64..4 {
            let unlike = (self.0[usize::from(word)] ^ flip) & from_first;
            if unlike != 0 {
                return word * 64 + unlike.trailing_zeros() as u8 - 1;
            }
            from_first = u64::MAX;
        }
        u8::MAX
    }
}
