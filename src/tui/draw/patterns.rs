//! The list of built-in patterns.

use life_core::library::Builtin;
use life_editor::{Legend, category_of, find_builtins, title_of};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::symbols::Marker;
use ratatui::text::Line;
use ratatui::widgets::canvas::{Canvas, Context, Points};
use ratatui::widgets::{Paragraph, Wrap};

use super::boxes::{centred_box, text_field};
use super::colour::terminal_colour;
use super::style::{ACCENT, BACKGROUND, DIM};

pub fn draw(query: &str, chosen: &mut usize, frame: &mut Frame) {
    let found = find_builtins(query);
    *chosen = (*chosen).min(found.len().saturating_sub(1));
    let keys =
        [("Type", "to search"), ("↑ ↓", "choose"), ("Enter", "open"), ("Tab", "paste"), ("Esc", "close")];
    let inner = centred_box("Built-in patterns", &keys, 74, 20, frame);
    let [field, body] = Layout::vertical([Constraint::Length(2), Constraint::Fill(1)]).areas(inner);
    let [list, details] =
        Layout::horizontal([Constraint::Length(32), Constraint::Fill(1)]).spacing(2).areas(body);
    text_field(query, false, field, frame);
    let (mut rows, mut heading, mut chosen_row) = (Vec::new(), "", 0);
    for (index, entry) in found.iter().enumerate() {
        // The answers to a search are in order of merit, which mixes the categories.
        if query.is_empty() && std::mem::replace(&mut heading, category_of(entry)) != heading {
            rows.push(Line::from(heading).fg(DIM).bold());
        }
        let name = Line::from(format!(" {:31}", title_of(entry)));
        rows.push(if index == *chosen { name.fg(ACCENT).reversed() } else { name });
        chosen_row = if index == *chosen { rows.len() } else { chosen_row };
    }
    frame.render_widget(Paragraph::new(rows.split_off(chosen_row.saturating_sub(list.height.into()))), list);
    match found.get(*chosen) {
        Some(entry) => describe(entry, details, frame),
        None => frame.render_widget(Line::from("No pattern matches").fg(DIM), body),
    }
}

fn describe(entry: &Builtin, area: Rect, frame: &mut Frame) {
    let [words, preview] = Layout::vertical([Constraint::Length(6), Constraint::Fill(1)]).areas(area);
    let lines = vec![
        Line::from(entry.behaviour()).bold(),
        entry.description().into(),
        Line::from(entry.credit()).fg(DIM),
    ];
    frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: true }), words);

    let pattern = entry.pattern().centred();
    let (cells, legend) = (pattern.live_states().into_iter().flatten(), Legend::new(pattern.rule()));
    let cells: Vec<_> = cells.map(|(x, y, state)| (x as f64, -y as f64, state)).collect();
    let (width, height) = (f64::from(preview.width), f64::from(preview.height) * 2.0);
    let fits = cells.iter().all(|(x, y, _)| x.abs() < width / 2.0 - 1.0 && y.abs() < height / 2.0 - 1.0);
    let (marker, dots) = if fits { (Marker::HalfBlock, 1.0) } else { (Marker::Braille, 2.0) };
    // The canvas puts its bounds on the first and the last dot.
    let bounds = |size: f64| [-(size * dots / 2.0).floor(), (size * dots / 2.0).ceil() - 1.0];
    let canvas = Canvas::default().marker(marker).background_color(BACKGROUND);
    let canvas = canvas.x_bounds(bounds(width)).y_bounds(bounds(height));
    let paint = |context: &mut Context| {
        for &(x, y, state) in &cells {
            let color = legend.swatch(state).map_or(ACCENT, |swatch| terminal_colour(swatch.dark.full));
            context.draw(&Points { coords: &[(x, y)], color });
        }
    };
    frame.render_widget(canvas.paint(paint), preview);
}
