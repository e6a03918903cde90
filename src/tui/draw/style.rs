//! The colours, and the look of a line of keys.

use ratatui::style::{Color, Stylize};
use ratatui::text::Line;

pub const BACKGROUND: Color = Color::Indexed(233);
pub const PANEL: Color = Color::Indexed(236);
pub const TEXT: Color = Color::Indexed(253);
pub const DIM: Color = Color::Indexed(246);
pub const FAINT: Color = Color::Indexed(239);
pub const ACCENT: Color = Color::Indexed(80);
pub const WARNING: Color = Color::Indexed(221);
pub const ERROR: Color = Color::Indexed(210);

/// A line of keys, each with what it does. Keys that would not fit in `width` are left out, but not the last.
pub fn key_hints(hints: &[(&'static str, &'static str)], width: u16) -> Line<'static> {
    let mut hints = hints.to_vec();
    let length = |hints: &[(&str, &str)]| -> usize {
        hints.iter().map(|(key, label)| key.chars().count() + label.len() + 3).sum()
    };
    while hints.len() > 1 && length(&hints) > usize::from(width) + 2 {
        hints.remove(hints.len() - 2);
    }
    hints
        .into_iter()
        .flat_map(|(key, label)| [key.fg(ACCENT).bold(), format!(" {label}  ").fg(DIM)])
        .collect()
}
