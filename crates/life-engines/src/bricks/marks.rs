//! Which bricks can see a cell that differs from two generations ago.
//!
//! Strips are numbered through the whole yard. Which of them have marks cannot be predicted, so nothing here
//! branches on it.

use std::ops::Range;

use super::plane::STRIPS;
use super::yard::FIELDS;

const ALL_STRIPS: usize = FIELDS * STRIPS;

pub(super) struct Marks {
    bricks: [u128; ALL_STRIPS],
    /// The first `count` are the strips that have marks, each once.
    strips: [u16; ALL_STRIPS + 1],
    count: usize,
}

impl Marks {
    pub fn new() -> Self {
        Self { bricks: [0; _], strips: [0; _], count: 0 }
    }

    #[inline(always)]
    pub fn of(&self, strip: usize) -> u128 {
        self.bricks[strip]
    }

    /// Marks some bricks, or none, in each of these neighbouring strips.
    #[inline(always)]
    pub fn add<const N: usize>(&mut self, first_strip: usize, bricks: [u128; N]) {
        let (marks, mut count) = (&mut self.bricks[first_strip..][..N], self.count);
        for index in 0..N {
            self.strips[count] = (first_strip + index) as u16;
            count += usize::from((marks[index] == 0) & (bricks[index] != 0));
            marks[index] |= bricks[index];
        }
        self.count = count;
    }

    /// Removes all marks, and gives them strip by strip.
    #[inline(always)]
    pub fn drain(&mut self) -> impl Iterator<Item = (usize, u128)> {
        let strips = self.strips[..std::mem::take(&mut self.count)].iter().map(|&strip| usize::from(strip));
        strips.map(|strip| (strip, std::mem::take(&mut self.bricks[strip])))
    }

    pub fn forget(&mut self, strips: Range<usize>) {
        for index in 0..std::mem::take(&mut self.count) {
            let strip = self.strips[index];
            self.strips[self.count] = strip;
            self.count += usize::from(!strips.contains(&strip.into()));
        }
        self.bricks[strips].fill(0);
    }
}
