//! Draws cells as characters. The glyphs alone show what lives, so the picture survives `NO_COLOR`.

use life_editor::{Area, FLOATING, Frame};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

use super::style::{BACKGROUND, FAINT, WARNING};

/// From the sparsest life to the densest.
const SHADES: [u8; 6] = [30, 37, 44, 80, 123, 195];
const SELECTED: Color = Color::Indexed(24);
const CURSOR: Color = Color::Indexed(241);
/// The bit of each braille dot, row by row.
const DOTS: [u32; 8] = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];

pub fn draw(frame: &Frame, shows_grid: bool, uses_braille: bool, area: Rect, buffer: &mut Buffer) {
    let has_colour = !crossterm::style::Colored::ansi_color_disabled_memoized();
    for position in area.positions() {
        let (x, y) = (u32::from(position.x) * 2, u32::from(position.y) * 4);
        let shades: [u8; 8] =
            std::array::from_fn(|dot| frame.shade_at(x + dot as u32 % 2, y + dot as u32 / 2));
        let touches = |area: Area| (0..8).any(|dot| area.contains(x as i32 + dot % 2, y as i32 + dot / 2));
        let starts_a_cell = [x + frame.hidden[0], y + frame.hidden[1]].iter().all(|at| at % frame.size == 0);
        let (glyph, colour) = match shades.into_iter().max().unwrap_or(0) {
            0 if frame.grid.is_some_and(|grid| !touches(grid)) => ('░', FAINT),
            0 if shows_grid && frame.size >= 4 && starts_a_cell => ('·', FAINT),
            0 => (' ', FAINT),
            densest if frame.size == 1 && uses_braille => (braille(shades), colour_of(densest)),
            densest => (half_block(shades), colour_of(densest)),
        };
        let is_cursor = frame.cursor.is_some_and(touches);
        let highlight =
            is_cursor.then_some(CURSOR).or(frame.selection.is_some_and(touches).then_some(SELECTED));
        let cell = buffer[position].set_char(glyph).set_fg(colour).set_bg(highlight.unwrap_or(BACKGROUND));
        if highlight.is_some() && glyph == '█' && colour != WARNING {
            // A full block hides its background.
            cell.set_fg(if is_cursor { WARNING } else { Color::Indexed(117) });
        }
        if highlight.is_some() && !has_colour {
            cell.modifier |= Modifier::REVERSED;
        }
    }
}

fn braille(shades: [u8; 8]) -> char {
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

fn colour_of(shade: u8) -> Color {
    if shade == FLOATING {
        return WARNING;
    }
    // The root spreads out the low densities, at which most patterns lie.
    Color::Indexed(SHADES[((f32::from(shade) / 255.0).sqrt() * SHADES.len() as f32) as usize])
}
