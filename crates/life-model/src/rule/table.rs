//! A rule as engines see it: the next state for each of the 512 neighbourhoods.

/// A neighbourhood is nine bits. From the highest: NW N NE, W centre E, SW S SE.
pub const CENTRE: usize = 1 << 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table([u64; 8]);

impl Table {
    pub fn from_fn(lives: impl Fn(usize) -> bool) -> Self {
        Self(std::array::from_fn(|word| (0..64).map(|bit| u64::from(lives(word * 64 + bit)) << bit).sum()))
    }

    /// `lives` is given the state at each offset (dx, dy) from the centre.
    pub fn from_offsets(lives: impl Fn(&dyn Fn(i32, i32) -> u8) -> bool) -> Self {
        Self::from_fn(|cells| lives(&|dx, dy| (cells >> (4 - 3 * dy - dx) & 1) as u8))
    }

    /// Bit n of `birth` or `survival` gives the next state of a dead or live cell with n live neighbours.
    pub const fn totalistic(birth: u16, survival: u16) -> Self {
        let (mut words, mut cells) = ([0; 8], 0);
        while cells < 512 {
            let counts = if cells & CENTRE == 0 { birth } else { survival };
            words[cells / 64] |= (counts as u64 >> (cells & !CENTRE).count_ones() & 1) << (cells % 64);
            cells += 1;
        }
        Self(words)
    }

    pub fn life() -> Self {
        const { Self::totalistic(1 << 3, 1 << 2 | 1 << 3) }
    }

    /// Whether the centre of this neighbourhood lives in the next generation.
    #[inline]
    pub fn lives(&self, neighbourhood: usize) -> bool {
        self.0[neighbourhood / 64] >> (neighbourhood % 64) & 1 == 1
    }

    /// The same for nine cells in reading order, among which those count as alive that pass `is_alive`.
    #[inline]
    pub fn lives_in(&self, square: [u8; 9], is_alive: impl Fn(u8) -> bool) -> bool {
        self.lives(square.into_iter().fold(0, |cells, state| cells << 1 | usize::from(is_alive(state))))
    }

    /// Whether the cell at this one `bit` of a neighbourhood ever changes the next state.
    pub fn reads(&self, bit: usize) -> bool {
        (0..512).any(|cells| self.lives(cells) != self.lives(cells ^ bit))
    }

    /// The birth and survival counts, if the number of live neighbours is all that matters.
    pub fn counts(&self) -> Option<(u16, u16)> {
        let neighbours = |count: usize| ((1 << count) - 1) & 0xf | (((1 << count) - 1) & 0xf0) << 1;
        let counts =
            |centre| (0..=8).map(|count| u16::from(self.lives(neighbours(count) | centre)) << count).sum();
        let (birth, survival) = (counts(0), counts(CENTRE));
        (*self == Self::totalistic(birth, survival)).then_some((birth, survival))
    }

    /// The tables that step stored cells from an even and from an odd generation.
    ///
    /// Under B0 the background comes alive, so a stored cell is the true cell XOR the background. Neither
    /// table has B0, which lets every engine skip empty space.
    pub fn phases(&self) -> [Self; 2] {
        let flipped_input = Self(std::array::from_fn(|word| self.0[7 - word].reverse_bits()));
        let flipped_output = |table: &Self| Self(table.0.map(|word| !word));
        match (self.lives(0), self.lives(511)) {
            (false, _) => [*self; 2],
            (true, true) => [flipped_output(&flipped_input); 2],
            (true, false) => [flipped_output(self), flipped_input],
        }
    }
}
