//! Draws the boxes that lie over the picture.

use life_core::Builtin;
use life_editor::keys::{Binding, GROUPS};
use life_editor::{Legend, Report, find_builtins};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::symbols::Marker;
use ratatui::text::Line;
use ratatui::widgets::canvas::{Canvas, Context, Points};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Wrap};

use super::colour::terminal_colour;
use super::style::{ACCENT, BACKGROUND, DIM, PANEL, TEXT, key_hints};
use crate::tui::dialog::{Dialog, Purpose};

type Keys<'a> = &'a [(&'static str, &'static str)];

const READING: Keys = &[("↑ ↓", "scroll"), ("Esc", "close")];
const HELP_COLUMN: u16 = 38;

/// Also brings the dialog's scrolling back within its contents.
pub fn draw(dialog: &mut Dialog, frame: &mut Frame) {
    match dialog {
        Dialog::Prompt { purpose, text, is_suggested, choices } => {
            prompt(*purpose, text, *is_suggested, choices, frame)
        }
        Dialog::Patterns { query, chosen } => patterns(query, chosen, frame),
        Dialog::Help { scroll } => help(scroll, frame),
        Dialog::Report { report, scroll } => show_report(report, scroll, frame),
        Dialog::Replace { path } => ask(
            &format!("{path} exists. Replace it?"),
            &[("Y", "replace"), ("N", "choose another name")],
            frame,
        ),
        Dialog::Quit => ask(
            "Quit and discard your unsaved edits?",
            &[("Y", "discard"), ("S", "save first"), ("N", "go back")],
            frame,
        ),
    }
}

pub fn question(text: &str, frame: &mut Frame) {
    ask(text, &[("Y", "yes"), ("N", "no")], frame);
}

pub fn welcome(picture: Rect, frame: &mut Frame) {
    let ways = [
        ("Click", "to draw cells"),
        ("P", "to pick a famous pattern"),
        ("5", "to scatter cells at random"),
        ("Enter", "to set them going"),
    ];
    let rows =
        ways.map(|(key, label)| Line::from(vec![format!("{key:>7} ").fg(ACCENT).bold(), label.into()]));
    let area = Rect { y: 1, height: 6, ..picture.centered_horizontally(Constraint::Length(40)) };
    if picture.height >= 16 {
        let inner = open_box("Conway's Game of Life", &[], area, frame);
        frame.render_widget(Paragraph::new(rows.to_vec()), inner);
    }
}

/// Draws an empty box over `area`, and returns its inside.
fn open_box(title: &str, keys: Keys, area: Rect, frame: &mut Frame) -> Rect {
    let mut block = Block::bordered().border_type(BorderType::Rounded).border_style(Style::new().fg(DIM));
    block = block.padding(Padding::horizontal(1)).style(Style::new().fg(TEXT).bg(PANEL));
    if !title.is_empty() {
        block = block.title(format!(" {title} ").fg(TEXT).bold());
    }
    if !keys.is_empty() {
        let mut hints = key_hints(keys, area.width.saturating_sub(6));
        hints.spans.insert(0, "  ".into());
        block = block.title_bottom(hints.centered());
    }
    let inner = block.inner(area);
    frame.render_widget(Clear, area);
    frame.render_widget(block, area);
    inner
}

/// A box in the middle of the screen, with an inside of this size if there is room.
fn centred_box(title: &str, keys: Keys, width: u16, height: usize, frame: &mut Frame) -> Rect {
    let area =
        frame.area().centered(Constraint::Length(width + 4), Constraint::Length(height.min(1000) as u16 + 2));
    open_box(title, keys, area, frame)
}

fn ask(text: &str, keys: Keys, frame: &mut Frame) {
    let inner = centred_box("", keys, 50, 3, frame);
    let lines = if inner.height >= 3 { vec![Line::default(), text.into()] } else { vec![text.into()] };
    frame.render_widget(Paragraph::new(lines).centered().wrap(Wrap { trim: true }), inner);
}

/// Shows the end of `text` in the first row of `area`, with the terminal's cursor after it.
fn text_field(text: &str, is_suggested: bool, area: Rect, frame: &mut Frame) {
    let line = Line::from(vec!["> ".fg(ACCENT), if is_suggested { text.reversed() } else { text.into() }]);
    let (width, field) = (line.width() as u16, Rect { height: area.height.min(1), ..area });
    let hidden = (width + 1).saturating_sub(field.width);
    frame.render_widget(Paragraph::new(line).scroll((0, hidden)).bg(BACKGROUND), field);
    if !field.is_empty() {
        frame.set_cursor_position((field.x + width - hidden, field.y));
    }
}

fn prompt(purpose: Purpose, text: &str, is_suggested: bool, choices: &[String], frame: &mut Frame) {
    let (title, advice) = match purpose {
        Purpose::GoTo => {
            ("Go to generation", "A number such as 1103, 1e6 or 2^40. +100 and -100 count from here.")
        }
        Purpose::Rule => (
            "Rule and grid",
            "Such as B36/S23, HighLife, Brian's Brain, 345/2/4, LifeHistory, R5,C0,M1,S34..58,B34..45,NM, \
             WireWorld or a .rule file. Add :T80,60 for a torus, or :P80,60 for a walled grid.",
        ),
        Purpose::State => ("State to draw, by number or name", "This rule has only the states 0 and 1."),
        Purpose::Open => ("Open", "A pattern file in any format. Tab completes the name."),
        Purpose::Save => (
            "Save as",
            "The ending picks the format: .rle, .mc (any size), .cells, .lif or .txt. Add .gz to compress.",
        ),
    };
    let is_wanted =
        |choice: &&str| purpose != Purpose::State || choice.to_lowercase().contains(&text.to_lowercase());
    let (advice, rows) = match purpose {
        _ if !choices.is_empty() => {
            (Vec::from_iter(choices.iter().map(String::as_str).filter(is_wanted)).join("  "), 6)
        }
        Purpose::Rule => (advice.into(), 4),
        _ => (advice.into(), 2),
    };
    let inner = centred_box(title, &[("Enter", "OK"), ("Esc", "cancel")], 60, rows + 2, frame);
    let [field, below] = Layout::vertical([Constraint::Length(2), Constraint::Fill(1)]).areas(inner);
    text_field(text, is_suggested, field, frame);
    frame.render_widget(Paragraph::new(advice).fg(DIM).wrap(Wrap { trim: true }), below);
}

fn patterns(query: &str, chosen: &mut usize, frame: &mut Frame) {
    let found = find_builtins(query);
    *chosen = (*chosen).min(found.len().saturating_sub(1));
    let keys =
        [("Type", "to search"), ("↑ ↓", "choose"), ("Enter", "open"), ("Tab", "paste"), ("Esc", "close")];
    let inner = centred_box("Built-in patterns", &keys, 74, 20, frame);
    let [field, body] = Layout::vertical([Constraint::Length(2), Constraint::Fill(1)]).areas(inner);
    let [list, details] =
        Layout::horizontal([Constraint::Length(24), Constraint::Fill(1)]).spacing(2).areas(body);
    text_field(query, false, field, frame);
    let row = |(index, entry): (usize, &&Builtin)| {
        let name = Line::from(format!(" {:23}", entry.name()));
        if index == *chosen { name.fg(ACCENT).reversed() } else { name }
    };
    let first = (*chosen + 1).saturating_sub(list.height.into());
    frame.render_widget(Paragraph::new(Vec::from_iter(found.iter().enumerate().skip(first).map(row))), list);
    match found.get(*chosen) {
        Some(entry) => describe(entry, details, frame),
        None => frame.render_widget(Line::from("No pattern matches").fg(DIM), body),
    }
}

fn describe(entry: &Builtin, area: Rect, frame: &mut Frame) {
    let [words, preview] = Layout::vertical([Constraint::Length(5), Constraint::Fill(1)]).areas(area);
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

fn help(scroll: &mut usize, frame: &mut Frame) {
    let count = usize::from(frame.area().width.saturating_sub(4) / HELP_COLUMN).clamp(1, 3);
    let binding = |binding: &Binding| {
        Line::from(vec![format!("{:14}", binding.shown).fg(ACCENT), binding.label.into()])
    };
    let mut columns = vec![Vec::new(); count];
    for (title, bindings) in GROUPS {
        if let Some(column) = columns.iter_mut().min_by_key(|column| column.len()) {
            column.push(Line::from(*title).bold());
            column.extend(bindings.iter().map(binding).chain([Line::default()]));
        }
    }
    let mouse = [("Wheel", "Zoom"), ("Right drag", "Pan"), ("Ctrl+drag", "Select")];
    if let Some(column) = columns.iter_mut().min_by_key(|column| column.len()) {
        column.push(Line::from("Mouse").bold());
        column.extend(mouse.map(|(shown, label)| binding(&Binding { shown, label, effects: &[] })));
    }
    let rows = columns.iter().map(Vec::len).max().unwrap_or(0);
    let inner = centred_box("Keys", READING, HELP_COLUMN * count as u16, rows, frame);
    *scroll = (*scroll).min(rows.saturating_sub(inner.height.into()));
    for (column, area) in
        columns.into_iter().zip(Layout::horizontal(vec![Constraint::Fill(1); count]).split(inner).iter())
    {
        frame.render_widget(Paragraph::new(column).scroll((*scroll as u16, 0)), *area);
    }
}

fn show_report(report: &Report, scroll: &mut usize, frame: &mut Frame) {
    let width = frame.area().width.saturating_sub(4).clamp(1, 76);
    // Names and rules have hyphens, and must stay whole.
    let wrapping = textwrap::Options::new(width.into()).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let mut rows: Vec<Line> =
        report.lines.iter().flat_map(|line| textwrap::wrap(line, &wrapping)).map(Line::from).collect();
    let [label_width, value_width] = [0, 1]
        .map(|column| report.table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(24));
    if !rows.is_empty() && !report.table.is_empty() {
        rows.push(Line::default());
    }
    rows.extend(report.table.iter().map(|[label, value, note]| {
        Line::from(vec![
            format!("{label:>label_width$}  ").fg(ACCENT),
            format!("{value:value_width$}").into(),
            format!("  {note}").fg(DIM),
        ])
    }));
    let widest = rows.iter().map(Line::width).max().unwrap_or(0).clamp(36, 76) as u16;
    let inner = centred_box(&report.title, READING, widest, rows.len(), frame);
    *scroll = (*scroll).min(rows.len().saturating_sub(inner.height.into()));
    frame.render_widget(Paragraph::new(rows.split_off(*scroll)), inner);
}
