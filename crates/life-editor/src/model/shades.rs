//! What the byte for each square of a picture means, and how ages and lone objects get into it.

use life_core::{Int, Pattern, Viewport};
use life_picture::Squares;

/// The shade of cells that are waiting to be placed.
pub const FLOATING: u8 = u8::MAX;
/// The shade of a square that is wholly alive.
pub const FULL: u8 = FLOATING - 1;

/// With ages on, a square that has just died has this shade, and one less in each later picture.
const FRESH_TRAIL: u8 = 24;
/// With ages on, a cell that is just born has this shade, and one more in each later picture until it is old.
const NEWBORN: u8 = 32;
/// With ages on, the shades from here up tell the density, as all do without them.
const OLD: u8 = 64;
/// No shade depends on a picture further back.
pub const LONGEST_MEMORY: u8 = OLD - NEWBORN + 1;
/// In the last picture, a square that was off screen.
const UNSEEN: u8 = u8::MAX;

/// What a shade stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    /// Nothing lives there.
    Empty,
    /// Nothing lives there, but something did: just now at 1, and long ago near 0.
    Trail(f32),
    /// A cell that is just born at 0, and old at 1.
    Young(f32),
    /// The share of the cells that live, from 1 to 254.
    Alive(u8),
    /// Cells that are waiting to be placed.
    Floating,
}

impl Look {
    /// `page/colours.js` mirrors this.
    pub fn of(shade: u8, has_ages: bool) -> Self {
        match shade {
            0 => Self::Empty,
            FLOATING => Self::Floating,
            _ if !has_ages => Self::Alive(shade),
            1..NEWBORN => Self::Trail(f32::from(shade) / f32::from(FRESH_TRAIL)),
            NEWBORN..OLD => Self::Young(f32::from(shade - NEWBORN) / f32::from(OLD - NEWBORN)),
            _ => Self::Alive((u16::from(shade - OLD) * 4 / 3 + 1) as u8),
        }
    }
}

#[derive(Clone)]
struct Picture {
    view: Viewport,
    shades: Vec<u8>,
}

/// The pictures of this generation and of the last one shown. Ages are counted in pictures, on the screen,
/// so that they cost what the screen costs.
#[derive(Clone, Default)]
pub struct Ages {
    before: Option<Picture>,
    now: Option<(Int, Picture)>,
}

impl Ages {
    /// Puts the ages into `shades`. They start afresh after a move back, or forward by more than `max_leap`.
    pub fn paint(&mut self, shades: &mut [u8], view: &Viewport, generation: &Int, max_leap: &Int) {
        if let Some((last, picture)) = self.now.take().filter(|(last, _)| last != generation) {
            self.before = (last < *generation && generation - last <= *max_leap).then_some(picture);
        }
        let mut earlier = vec![UNSEEN; shades.len()];
        self.before.as_ref().and_then(|before| before.copy_to(&mut earlier, view));
        let shows_cells = view.scale == 0;
        for (shade, earlier) in shades.iter_mut().zip(&mut earlier) {
            *shade = aged(*shade, *earlier, shows_cells);
            *earlier = *shade;
        }
        self.now = Some((generation.clone(), Picture { view: view.clone(), shades: earlier }));
    }
}

/// It selects between values that are all worked out, so that the loop around it runs in vectors.
#[inline]
fn aged(shade: u8, earlier: u8, shows_cells: bool) -> u8 {
    let faded = if earlier < NEWBORN { earlier.saturating_sub(1) } else { FRESH_TRAIL };
    let dead = if earlier == UNSEEN { 0 } else { faded };
    let older = if earlier < OLD - 1 { earlier.wrapping_add(1).max(NEWBORN) } else { FULL };
    let dense = OLD.wrapping_add(shade - shade.div_ceil(4));
    let alive = if shows_cells { older } else { dense };
    if shade == 0 { dead } else { alive }
}

impl Picture {
    /// Copies the squares that `view` shows too, if it has the same scale.
    fn copy_to(&self, shades: &mut [u8], view: &Viewport) -> Option<()> {
        let old = Some(&self.view).filter(|old| old.scale == view.scale)?;
        let squares = |distance: Int| i32::try_from((distance >> view.scale).to_i64()?).ok().map(i64::from);
        let (dx, dy) = (squares(&old.x - &view.x)?, squares(&old.y - &view.y)?);
        let (width, old_width) = (i64::from(view.width), i64::from(old.width));
        let (left, right) =
            Some((dx.max(0), (dx + old_width).min(width))).filter(|(left, right)| left < right)?;
        for row in dy.max(0)..(dy + i64::from(old.height)).min(view.height.into()) {
            let (to, from) = ((row * width + left) as usize, ((row - dy) * old_width + left - dx) as usize);
            let length = (right - left) as usize;
            shades[to..to + length].copy_from_slice(&self.shades[from..from + length]);
        }
        Some(())
    }
}

/// Zoomed out, a lone object would be one faint pixel. It gets the full shade, and more pixels if those are tiny.
pub fn squares_of(pattern: &Pattern, view: &Viewport, has_states: bool, has_tiny_pixels: bool) -> Squares {
    let (mut shades, mut states) =
        (pattern.draw(view), if has_states { pattern.draw_states(view) } else { Vec::new() });
    shades.iter_mut().for_each(|shade| *shade = (*shade).min(FULL));
    let (margin, [width, height]) =
        (usize::from(has_tiny_pixels), [view.width, view.height].map(usize::from));
    let around = |place: usize, side: usize| place.saturating_sub(margin)..(place + margin + 1).min(side);
    for lone in if view.scale > 0 { lone_squares(&shades, width) } else { Vec::new() } {
        let rows = around(lone / width, height);
        for index in rows.flat_map(|y| around(lone % width, width).map(move |x| y * width + x)) {
            shades[index] = FULL;
            if states.get(index) == Some(&0) {
                states[index] = states[lone];
            }
        }
    }
    Squares { shades, states }
}

/// The indices of the lit squares that have almost nothing near them, such as a glider far from home.
fn lone_squares(shades: &[u8], width: usize) -> Vec<usize> {
    /// Lit squares are counted in tiles of this side.
    const TILE: usize = 8;
    /// A tile is lone if it and the eight around it have no more lit squares than this.
    const MOST_LIT: u16 = 8;
    let columns = width.div_ceil(TILE);
    // A border of empty tiles gives every tile eight neighbours.
    let stride = columns + 2;
    let mut counts = vec![0u8; stride * (shades.len().div_ceil(width * TILE) + 2)];
    let mut in_column = vec![0u8; width];
    for (band, counts) in shades.chunks(width * TILE).zip(counts.chunks_mut(stride).skip(1)) {
        in_column.fill(0);
        for row in band.chunks(width) {
            in_column.iter_mut().zip(row).for_each(|(count, &shade)| *count += u8::from(shade != 0));
        }
        counts[1..]
            .iter_mut()
            .zip(in_column.chunks(TILE))
            .for_each(|(count, tile)| *count = tile.iter().sum());
    }
    let is_lone = |&tile: &usize| {
        let around =
            || [tile - stride, tile, tile + stride].into_iter().flat_map(|at| &counts[at - 1..=at + 1]);
        (1..=MOST_LIT).contains(&counts[tile].into())
            && around().map(|&count| u16::from(count)).sum::<u16>() <= MOST_LIT
    };
    let squares_of = |tile: usize| {
        let (left, top) = ((tile % stride - 1) * TILE, (tile / stride - 1) * TILE);
        (top..top + TILE).flat_map(move |y| (left..(left + TILE).min(width)).map(move |x| y * width + x))
    };
    let is_lit = |&index: &usize| shades.get(index).is_some_and(|&shade| shade != 0);
    (0..counts.len()).filter(is_lone).flat_map(squares_of).filter(is_lit).collect()
}
