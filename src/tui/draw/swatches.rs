//! The row that offers the states to draw with.

use life_editor::Legend;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::colour::terminal_colour;
use super::style::{DIM, TEXT, key_hints};

/// Shows the page of states that holds the `chosen` one, and returns where each is.
pub fn draw(legend: &Legend, chosen: u8, area: Rect, buffer: &mut Buffer) -> Vec<(Rect, u8)> {
    let mut room = area.inner(Margin::new(1, 0));
    let keys = key_hints(&[(", .", "state"), ("W", "all")], room.width);
    if room.width >= 50 {
        room.width -= keys.width() as u16;
        keys.right_aligned().render(area, buffer);
    }
    let (mut page, mut x) = (Vec::new(), room.x);
    for (swatch, state) in legend.swatches.iter().zip(1..=u8::MAX) {
        // Brackets mark the chosen state even where there is no colour.
        let label = if state == chosen {
            format!("[{}]", swatch.label).fg(TEXT).bold()
        } else {
            format!(" {} ", swatch.label).fg(DIM)
        };
        let line = Line::from(vec!["██".fg(terminal_colour(swatch.dark.full)), label, " ".into()]);
        let width = (line.width() as u16).min(room.width);
        if x + width > room.right() {
            if state > chosen {
                break;
            }
            (page, x) = (Vec::new(), room.x);
        }
        page.push((line, Rect { x, width, ..room }, state));
        x += width;
    }
    page.iter().for_each(|(line, place, _)| line.render(*place, buffer));
    page.into_iter().map(|(_, place, state)| (place, state)).collect()
}
