//! The list of patterns to pick from.

use life_editor::{Choice, Legend, Picker};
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

pub fn draw(picker: &Picker, query: &str, chosen: &mut usize, frame: &mut Frame) {
    let found = picker.find(query);
    *chosen = (*chosen).min(found.len().saturating_sub(1));
    let keys = [
        ("Type", "to search"),
        ("↑ ↓", "choose"),
        ("← →", "kind"),
        ("Enter", "open"),
        ("Tab", "paste"),
        ("Esc", "close"),
    ];
    let inner = centred_box("Patterns", &keys, 78, 22, frame);
    let [field, body] = Layout::vertical([Constraint::Length(2), Constraint::Fill(1)]).areas(inner);
    let [list, details] =
        Layout::horizontal([Constraint::Length(34), Constraint::Fill(1)]).spacing(2).areas(body);
    let [caption, list] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(list);
    text_field(query, false, field, frame);
    let Some(choice) = found.get(*chosen) else {
        return frame.render_widget(Line::from("No pattern matches").fg(DIM), body);
    };
    // The answers to a search are in order of merit, which mixes the headings.
    let is_beside = |other: &&&Choice| !query.is_empty() || other.heading == choice.heading;
    let place = found[..*chosen].iter().filter(is_beside).count();
    let group = Vec::from_iter(found.iter().filter(is_beside));
    frame.render_widget(
        Line::from(format!(
            "{}: {} of {}",
            if query.is_empty() { choice.heading } else { "Found" },
            place + 1,
            group.len()
        ))
        .fg(DIM)
        .bold(),
        caption,
    );
    let height = usize::from(list.height).max(1);
    let rows = group.iter().enumerate().skip(place / height * height).take(height).map(|(index, choice)| {
        let name = Line::from(format!(" {:33}", choice.title()));
        if index == place { name.fg(ACCENT).reversed() } else { name }
    });
    frame.render_widget(Paragraph::new(Vec::from_iter(rows)), list);
    describe(choice, details, frame);
}

fn describe(choice: &Choice, area: Rect, frame: &mut Frame) {
    let [words, preview] = Layout::vertical([Constraint::Length(6), Constraint::Fill(1)]).areas(area);
    let listing = &choice.listing;
    let mut lines = vec![Line::from(&*listing.behaviour).bold()];
    lines.extend((!listing.description.is_empty()).then(|| Line::from(&*listing.description)));
    lines.push(Line::from(&*listing.credit).fg(DIM));
    frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: true }), words);

    let Some(pattern) = choice.picture().map(|pattern| pattern.centred()) else { return };
    let (cells, legend) = (pattern.live_states().into_iter().flatten(), Legend::new(pattern.rule()));
    let cells: Vec<_> = cells.map(|(x, y, state)| (x as f64, -y as f64, state)).collect();
    let (width, height) = (f64::from(preview.width), f64::from(preview.height) * 2.0);
    let reach =
        |(x, y, _): &(f64, f64, u8)| ((x.abs() + 1.5) * 2.0 / width).max((y.abs() + 1.5) * 2.0 / height);
    let scale = cells.iter().map(reach).fold(0.0, f64::max);
    // Braille has twice the dots each way. What is too large even for that is shrunk.
    let (marker, dots) =
        if scale <= 1.0 { (Marker::HalfBlock, 1.0) } else { (Marker::Braille, scale.max(2.0)) };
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
