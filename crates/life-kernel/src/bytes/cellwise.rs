//! Super and Investigator, a cell at a time by their definitions.

use life_model::rule::Marked;

use super::changes::{NARROWEST, advance_changing_rows};
use super::interface::{ByteLoops, WindowFit};
use super::window::{ByteWindow, chunk};

pub(super) struct Cellwise(pub Marked);

impl ByteLoops for Cellwise {
    fn profile(&self) -> WindowFit {
        WindowFit::of_range_1([NARROWEST, 1], 400)
    }

    fn advance(&self, window: &mut ByteWindow, generations: u32, _: bool) {
        let width = window.width;
        advance_changing_rows(window, generations, 0, |cells, next, range| {
            for (index, next) in (range.start - 1..).zip(&mut next[range]) {
                let rows = [index - width, index, index + width].map(|west| *chunk::<u8, 3>(cells, west));
                *next = if rows == [[0; 3]; 3] { 0 } else { self.0.next_state(bytemuck::cast(rows)) };
            }
        });
    }
}
