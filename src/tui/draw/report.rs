//! Answers to questions about the pattern.

use life_editor::{Report, Row};
use ratatui::Frame;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::boxes::centred_box;
use super::picture::braille;
use super::style::{ACCENT, DIM};

/// The widest picture, in characters, which have two cells across and four down. It is no taller than wide.
const MAX_PICTURE: i64 = 10;

pub fn draw(report: &Report, scroll: &mut usize, frame: &mut Frame) {
    let width = usize::from(frame.area().width.saturating_sub(4).clamp(1, 76));
    let mut rows = Vec::from_iter(report.lines.iter().flat_map(|line| wrapped(line, width)).map(Line::from));
    rows.extend(
        report.offer.iter().map(|offer| Line::from(vec!["! ".fg(ACCENT).bold(), offer.as_str().into()])),
    );
    if !rows.is_empty() && !report.table.is_empty() {
        rows.push(Line::default());
    }
    rows.extend(table(&report.table, width));
    let widest =
        rows.iter().map(Line::width).max().unwrap_or(0).max(report.title.chars().count()).clamp(36, 76);
    let keys = [("↑ ↓", "scroll"), ("C", "copy"), ("Esc", "close")];
    let inner = centred_box(&report.title, &keys, widest as u16, rows.len(), frame);
    *scroll = (*scroll).min(rows.len().saturating_sub(inner.height.into()));
    frame.render_widget(Paragraph::new(rows.split_off(*scroll)), inner);
}

fn table(rows: &[Row], width: usize) -> Vec<Line<'static>> {
    let pictures = Vec::from_iter(rows.iter().map(|row| dots(&row.picture)));
    let longest =
        |texts: &mut dyn Iterator<Item = &String>| texts.map(|text| text.chars().count()).max().unwrap_or(0);
    let label_width = longest(&mut rows.iter().map(|row| &row.label)).min(24);
    let picture_width =
        Some(longest(&mut pictures.iter().flatten())).filter(|&most| most > 0).map_or(0, |most| most + 2);
    let room = width.saturating_sub(label_width + picture_width + 2).max(1);
    let value_width = longest(&mut rows.iter().map(|row| &row.value)).min(room.min(32));
    let mut lines = Vec::new();
    for (row, picture) in rows.iter().zip(&pictures) {
        let values = wrapped(&row.value, room);
        for index in 0..values.len().max(picture.len()) {
            let [picture, value] =
                [picture, &values].map(|lines| lines.get(index).map_or("", String::as_str));
            let [label, note] = [&row.label, &row.note].map(|text| if index == 0 { text } else { "" });
            lines.push(Line::from(vec![
                format!("{label:>label_width$}  ").fg(ACCENT),
                format!("{picture:picture_width$}{value:value_width$}").into(),
                format!("  {note}").fg(DIM),
            ]));
        }
    }
    lines
}

/// Names and rules have hyphens, and must stay whole.
fn wrapped(text: &str, width: usize) -> Vec<String> {
    let options = textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

/// The lines of braille that show a pattern, if it is small.
fn dots(cells: &[(i64, i64, u8)]) -> Vec<String> {
    let (width, height) =
        cells.iter().fold((0, 0), |(width, height), &(x, y, _)| (width.max(x + 1), height.max(y + 1)));
    if width.max(height) > 2 * MAX_PICTURE {
        return Vec::new();
    }
    let is_alive = |x: i64, y: i64| u8::from(cells.iter().any(|cell| (cell.0, cell.1) == (x, y)));
    let character =
        |x: i64, y: i64| braille(std::array::from_fn(|dot| is_alive(x + dot as i64 % 2, y + dot as i64 / 2)));
    (0..height).step_by(4).map(|y| (0..width).step_by(2).map(|x| character(x, y)).collect()).collect()
}
