//! Drives the rules of range 1 whose cells cost enough that it pays to look for those that need no work.
//!
//! A window goes by [`few`](super::few) if little in it is active. Otherwise one of HashLife's may be put together from
//! the [`memo`], and any other has its [`changes`] followed row by row.

use std::marker::PhantomData;
use std::sync::Arc;

use life_model::memory::Budget;

use super::changes::{self, NARROWEST};
use super::few::Activity;
use super::interface::{ByteLoops, CellRule, WindowFit};
use super::memo;
use super::window::ByteWindow;
use crate::vector::Vector;

/// About what a cell costs by the memo, as in [`WindowFit::cost`].
const MEMO_COST: usize = 128;
/// The same for a cell in a list, for each cell that it reads.
const LISTED_COST: usize = 128;

pub(super) struct Skipping<V> {
    rule: Box<dyn CellRule>,
    activity: Activity,
    /// The cells that one reads, with itself.
    offsets: Vec<(i32, i32)>,
    cost: usize,
    memo_bytes: usize,
    vector: PhantomData<V>,
}

impl<V: Vector> Skipping<V> {
    /// Nothing changes among cells whose states are `inert`.
    pub fn kernel(
        rule: Box<dyn CellRule>,
        inert: &[u8],
        mut offsets: Vec<(i32, i32)>,
        cost: usize,
        budget: Budget,
    ) -> Arc<dyn ByteLoops> {
        if !offsets.contains(&(0, 0)) {
            offsets.push((0, 0));
        }
        Arc::new(Self {
            rule,
            activity: Activity::new(inert),
            offsets,
            cost,
            memo_bytes: memo::most_bytes(budget),
            vector: PhantomData,
        })
    }
}

#[rustfmt::skip]
impl<V: Vector> ByteLoops for Skipping<V> {
    fn profile(&self) -> WindowFit {
        WindowFit::of_range_1([NARROWEST, 1], self.cost)
    }

    fn advance(&self, window: &mut ByteWindow, generations: u32, _: bool) {
        let (width, count, rule) = (window.width, window.width * window.height, &*self.rule);
        let suits_memo = self.cost > MEMO_COST && memo::takes(window, generations);
        let cost = if suits_memo { MEMO_COST } else { self.cost };
        let most_active = count * cost / (LISTED_COST * self.offsets.len().pow(2));
        let (cells, few, memo) = window.cells_and_aids();
        let is_sparse = V::run(#[inline(always)] || few.find::<V>(cells, count, &self.activity, most_active));
        if is_sparse {
            few.advance(&mut cells[..count], width, generations, &self.activity, &self.offsets, rule);
        } else if suits_memo {
            memo.advance(cells, rule, self.memo_bytes);
        } else {
            changes::advance(window, generations, rule);
        }
        window.was_sparse = is_sparse;
    }
}
