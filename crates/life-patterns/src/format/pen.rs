//! Draws runs of cells from left to right, and hands them to the tree a word at a time.

use life_model::cells::{Builder, Cells};
use life_model::error::Result;
use life_model::memory::Budget;

pub(super) struct Pen {
    builder: Builder,
    /// The column of `word`'s lowest bit.
    x: i128,
    y: i128,
    /// The cells that have not yet reached the builder. A hot loop may add to them itself.
    pub word: u64,
    /// How many bits of `word` lie behind the pen: fewer than 64.
    pub used: u64,
}

impl Pen {
    /// A pen at (0, 0).
    pub fn new(budget: Budget) -> Self {
        Self { builder: Builder::new(budget), x: 0, y: 0, word: 0, used: 0 }
    }

    pub fn column(&self) -> i128 {
        self.x + i128::from(self.used)
    }

    pub fn row(&self) -> i128 {
        self.y
    }

    #[inline]
    pub fn draw(&mut self, alive: bool, length: u64) -> Result<()> {
        if length >= 64 - self.used {
            return self.draw_past_word(alive, length);
        }
        self.word |= (((1 << length) - 1) << self.used) * u64::from(alive);
        self.used += length;
        Ok(())
    }

    /// Draws a run in any state. Those above 1 go straight to the builder.
    #[inline(always)]
    pub fn draw_state(&mut self, state: u8, length: u64) -> Result<()> {
        if state > 1 {
            self.builder.add_state_run(self.column(), self.y, length, state)?;
        }
        self.draw(state == 1, length)
    }

    fn draw_past_word(&mut self, alive: bool, length: u64) -> Result<()> {
        let beyond = length - (64 - self.used);
        let (whole_words, used) = (beyond & !63, beyond & 63);
        self.word |= (u64::MAX << self.used) * u64::from(alive);
        self.move_to(self.x + 64, self.y)?;
        if alive && whole_words > 0 {
            self.builder.add_run(self.x, self.y, whole_words)?;
        }
        self.x += i128::from(whole_words);
        (self.word, self.used) = (((1 << used) - 1) * u64::from(alive), used);
        Ok(())
    }

    #[inline]
    pub fn move_to(&mut self, x: i128, y: i128) -> Result<()> {
        if self.word != 0 {
            self.builder.add_word(self.x, self.y, self.word)?;
        }
        (self.x, self.y, self.word, self.used) = (x, y, 0, 0);
        Ok(())
    }

    /// Goes down by `rows`, and back to column 0.
    pub fn go_down(&mut self, rows: u64) -> Result<()> {
        self.move_to(0, self.y + i128::from(rows))
    }

    pub fn finish(mut self) -> Result<Cells> {
        self.move_to(0, 0)?;
        self.builder.finish()
    }
}
