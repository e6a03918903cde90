//! Which bricks can see a cell that differs from two generations ago.

use super::sections::{IN_FIELD, IN_STRIP, SECTIONS, place};

pub(super) struct Marks {
    bricks: [u64; SECTIONS],
    /// The first `count` are the sections that have marks, each once.
    sections: [u16; SECTIONS],
    count: usize,
}

impl Marks {
    pub fn new() -> Self {
        Self { bricks: [0; _], sections: [0; _], count: 0 }
    }

    /// The marks of the bricks from `first` on.
    #[inline(always)]
    pub fn from(&self, first: u32) -> u32 {
        let (section, bit) = place(first);
        (self.bricks[section] >> bit) as u32
    }

    /// Marks some of a run's worth of `bricks` from `first` on: in the strip to the west, in its own, and in that to the
    /// east.
    #[inline(always)]
    pub fn add(&mut self, first: u32, bricks: [u32; 3]) {
        let (own, bit) = place(first);
        let (marks, listed) =
            (&mut self.bricks[own - IN_STRIP..own + IN_STRIP + 1], &mut self.sections[self.count..][..3]);
        let before = [marks[0], marks[IN_STRIP], marks[2 * IN_STRIP]];
        // Which sections are new cannot be predicted, so each is written and only some are counted.
        let mut new = 0;
        for side in 0..3 {
            marks[side * IN_STRIP] = before[side] | u64::from(bricks[side]) << bit;
            listed[new] = (own - IN_STRIP + side * IN_STRIP) as u16;
            new += usize::from((before[side] == 0) & (bricks[side] != 0));
        }
        self.count += new;
    }

    /// Removes all marks, and gives them section by section.
    #[inline(always)]
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = (usize, u64)> {
        let sections = self.sections[..std::mem::take(&mut self.count)].iter().map(|&section| section.into());
        sections.map(|section: usize| (section, std::mem::take(&mut self.bricks[section])))
    }

    pub fn forget(&mut self, field: usize) {
        for index in (0..self.count).rev() {
            let section = usize::from(self.sections[index]);
            if section / IN_FIELD == field {
                self.count -= 1;
                (self.sections[index], self.bricks[section]) = (self.sections[self.count], 0);
            }
        }
    }
}
