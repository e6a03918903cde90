//! Draws cells as characters. The glyphs alone show what lives, so the picture survives `NO_COLOR`.

use std::ops::Range;

use life_editor::{Area, Frame, Legend, Look};
use life_picture::mix;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

use super::colour::terminal_colour;
use super::style::{BACKGROUND, FAINT, WARNING};

/// From the sparsest life to the densest.
const SHADES: [u8; 6] = [30, 37, 44, 80, 123, 195];
const SELECTED: Color = Color::Indexed(24);
const FOUND: Color = Color::Indexed(58);
/// From a cell that is just born to one that is nearly old.
const YOUTH: [u8; 6] = [205, 212, 218, 225, 189, 159];
/// From the faintest trail to the freshest.
const TRAILS: [u8; 4] = [234, 17, 18, 19];
const CURSOR: Color = Color::Indexed(241);
/// What selected cells of a rule's own colours are tinted with.
const TINT: [u8; 3] = [135, 215, 255];
/// The bit of each braille dot, row by row.
const DOTS: [u32; 8] = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];

pub fn draw(
    frame: &Frame,
    legend: &Legend,
    shows_grid: bool,
    uses_braille: bool,
    area: Rect,
    buffer: &mut Buffer,
) {
    let has_colour = !crossterm::style::Colored::ansi_color_disabled_memoized();
    let mut finds = Vec::new();
    for position in area.positions() {
        let (x, y) = (u32::from(position.x) * 2, u32::from(position.y) * 4);
        if position.x == area.x {
            finds = frame
                .finds
                .iter()
                .copied()
                .filter(|find| find.top < y as i32 + 4 && find.bottom > y as i32)
                .collect();
        }
        let look = |shade| Look::of(shade, frame.has_ages);
        let with_trails: [u8; 8] =
            std::array::from_fn(|dot| frame.shade_at(x + dot as u32 % 2, y + dot as u32 / 2));
        let shades = with_trails.map(|shade| if matches!(look(shade), Look::Trail(_)) { 0 } else { shade });
        let touches = |area: Area| (0..8).any(|dot| area.contains(x as i32 + dot % 2, y as i32 + dot / 2));
        let starts_a_cell = [x + frame.hidden[0], y + frame.hidden[1]].iter().all(|at| at % frame.size == 0);
        let (glyph, colour) = match shades.into_iter().max().unwrap_or(0) {
            0 if frame.grid.is_some_and(|grid| !touches(grid)) => ('░', FAINT),
            0 if frame.array.is_some_and(|array| borders(array, x as i32, y as i32)) => ('░', FAINT),
            0 if shows_grid && frame.size >= 4 && starts_a_cell => ('·', FAINT),
            0 => (' ', FAINT),
            densest if frame.size == 1 && uses_braille => (braille(shades), colour_of(look(densest))),
            densest => (half_block(shades), colour_of(look(densest))),
        };
        let is_cursor = frame.cursor.is_some_and(touches);
        let highlight = is_cursor.then_some(CURSOR).or(frame
            .selection
            .iter()
            .chain(&frame.echoes)
            .any(|&area| touches(area))
            .then_some(SELECTED));
        let trail = with_trails.into_iter().filter(|&shade| matches!(look(shade), Look::Trail(_))).max();
        let is_found = finds.iter().any(|&area| touches(area));
        let ground = is_found.then_some(FOUND).or(trail.map(|shade| colour_of(look(shade))));
        let cell = buffer[position]
            .set_char(glyph)
            .set_fg(colour)
            .set_bg(highlight.or(ground).unwrap_or(BACKGROUND));
        if !frame.states.is_empty() && shades != [0; 8] {
            let states = std::array::from_fn(|dot| frame.state_at(x + dot as u32 % 2, y + dot as u32 / 2));
            let dots = Dots { legend, shades, states, is_selected: highlight == Some(SELECTED) };
            dots.recolour(cell, glyph, is_cursor, has_colour);
        } else if highlight.is_some() && glyph == '█' && colour != WARNING {
            // A full block hides its background.
            cell.set_fg(if is_cursor { WARNING } else { Color::Indexed(117) });
        }
        if highlight.is_some() && !has_colour {
            cell.modifier |= Modifier::REVERSED;
        }
    }
}

/// The dots of one character, under a rule that has its own colours.
struct Dots<'a> {
    legend: &'a Legend,
    shades: [u8; 8],
    states: [u8; 8],
    is_selected: bool,
}

impl Dots<'_> {
    fn recolour(&self, cell: &mut Cell, glyph: char, is_cursor: bool, has_colour: bool) {
        let (upper, lower) = (self.colour(0..4), self.colour(4..8));
        match glyph {
            // A full block hides its background, and any colour may be a state's.
            '█' if is_cursor => cell.set_char('▒').set_fg(self.colour(0..8)).set_bg(BACKGROUND),
            '█' if upper != lower && has_colour => cell.set_char('▀').set_fg(upper).set_bg(lower),
            _ => cell.set_fg(self.colour(0..8)),
        };
    }

    /// The lowest live state stands for the others, as it does within a dot.
    fn colour(&self, dots: Range<usize>) -> Color {
        let lowest = dots.filter(|&dot| self.states[dot] != 0).min_by_key(|&dot| self.states[dot]);
        let Some((dot, swatch)) = lowest.and_then(|dot| Some((dot, self.legend.swatch(self.states[dot])?)))
        else {
            return BACKGROUND;
        };
        let colour =
            swatch.dark.shade((f32::from(self.shades[dot]) / f32::from(u8::MAX - 1)).min(1.0).sqrt());
        terminal_colour(if self.is_selected { mix(colour, TINT, 0.35) } else { colour })
    }
}

pub fn braille(shades: [u8; 8]) -> char {
    let dots: u32 = DOTS.into_iter().zip(shades).filter(|&(_, shade)| shade > 0).map(|(bit, _)| bit).sum();
    char::from_u32(0x2800 + dots).unwrap_or(' ')
}

fn half_block(shades: [u8; 8]) -> char {
    match (shades[..4] != [0; 4], shades[4..] != [0; 4]) {
        (true, false) => '▀',
        (false, true) => '▄',
        _ => '█',
    }
}

/// Whether the character that starts at this dot is just outside `area`.
fn borders(area: Area, x: i32, y: i32) -> bool {
    let is_within = |across: i32, down: i32| {
        x + 2 + across > area.left
            && x - across < area.right
            && y + 4 + down > area.top
            && y - down < area.bottom
    };
    is_within(2, 4) && !is_within(0, 0)
}

fn colour_of(look: Look) -> Color {
    let pick = |colours: &[u8], share: f32| {
        Color::Indexed(colours[((share * colours.len() as f32) as usize).min(colours.len() - 1)])
    };
    match look {
        Look::Empty => BACKGROUND,
        Look::Trail(freshness) => pick(&TRAILS, freshness),
        Look::Young(age) => pick(&YOUTH, age),
        // The root spreads out the low densities, at which most patterns lie.
        Look::Alive(density) => pick(&SHADES, (f32::from(density) / 255.0).sqrt()),
        Look::Floating => WARNING,
    }
}
