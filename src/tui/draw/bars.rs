//! The rows under the picture: the plot, the timeline, the status line and the hints.

use life_editor::{Status, Tool};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::symbols::Marker;
use ratatui::text::Line;
use ratatui::widgets::canvas::{self, Canvas};
use ratatui::widgets::{Clear, Paragraph, Widget, Wrap};

use super::style::{ACCENT, BACKGROUND, DIM, ERROR, FAINT, PANEL, TEXT, WARNING, key_hints};

pub fn plot(status: &Status, area: Rect, buffer: &mut Buffer) {
    let Some(plot) = status.plot.as_ref().filter(|_| area.height >= 2 && area.width >= 2) else { return };
    let title = Line::from(format!("{} ", plot.caption)).fg(DIM);
    let (heading, graph) =
        (Rect { height: 1, ..area }, Rect { y: area.y + 1, height: area.height - 1, ..area });
    buffer.set_string(area.x, area.y, "╌".repeat(area.width.into()), Style::new().fg(FAINT));
    title.render(heading, buffer);
    let canvas = Canvas::default().marker(Marker::Braille).background_color(BACKGROUND);
    let paint = |context: &mut canvas::Context| {
        // Each curve starts with its first point paired with itself, so that a lone sample shows.
        for (from, to) in plot.curves.iter().flat_map(|curve| curve[..1].iter().chain(curve).zip(curve)) {
            let ([x1, y1], [x2, y2]) = (from.map(f64::from), to.map(f64::from));
            context.draw(&canvas::Line::new(x1, y1, x2, y2, ACCENT));
        }
    };
    canvas.x_bounds([0.0, 1.0]).y_bounds([0.0, 1.0]).paint(paint).render(graph, buffer);
}

/// Returns where the track is.
pub fn timeline(status: &Status, area: Rect, buffer: &mut Buffer) -> Rect {
    let timeline = &status.timeline;
    let (first, latest) = (format!(" {} ", timeline.first), format!(" {:>6} ", timeline.latest));
    let Some(last) = usize::from(area.width).checked_sub(first.len() + latest.len() + 1) else {
        return Rect::default();
    };
    let column = |place: f64| (place * last as f64).round() as usize;
    let mark = |index: usize| match index {
        _ if index == column(timeline.place) => "●".fg(ACCENT),
        _ if timeline.edits.iter().any(|&edit| column(edit) == index) => "┃".fg(WARNING),
        _ if index < column(timeline.place) => "━".fg(ACCENT),
        _ => "─".fg(FAINT),
    };
    let track = Rect { x: area.x + first.len() as u16, width: last as u16 + 1, ..area };
    let spans = [first.fg(DIM)].into_iter().chain((0..=last).map(mark)).chain([latest.fg(DIM)]);
    Line::from_iter(spans).render(area, buffer);
    track
}

pub fn status_line(status: &Status, area: Rect, buffer: &mut Buffer) {
    let (state, colour) = if status.running { (" Running ", ACCENT) } else { (" Paused  ", DIM) };
    let line = |generation: &'static str, population: &'static str| {
        Line::from(vec![
            state.fg(BACKGROUND).bg(colour).bold(),
            generation.fg(DIM),
            status.generation.as_str().bold(),
            population.fg(DIM),
            status.population.as_str().bold(),
            format!("  {}  {}  ", shortened(&status.rule, 24), status.speed).into(),
        ])
    };
    let roomy = Some(line(" Generation ", "  Population ")).filter(|line| line.width() <= area.width.into());
    let left = roomy.unwrap_or_else(|| line(" Gen ", "  Pop "));
    let room = usize::from(area.width).saturating_sub(left.width() + 3);
    let name =
        status.title.as_deref().filter(|_| room >= 8).map(|name| shortened(name, room)).unwrap_or_default();
    let right = Line::from(vec![name.fg(DIM), if status.unsaved { " * " } else { " " }.fg(WARNING)]);
    buffer.set_style(area, Style::new().fg(TEXT).bg(PANEL));
    right.right_aligned().render(area, buffer);
    left.render(area, buffer);
}

pub fn hints(status: &Status, area: Rect, buffer: &mut Buffer) {
    let inner = area.inner(Margin::new(1, 0));
    if let Some(notice) = &status.notice {
        let mut text = Line::from(notice.text.as_str().fg(if notice.is_error { ERROR } else { WARNING }));
        text.extend(status.offer.iter().flat_map(|offer| ["  ! ".fg(ACCENT).bold(), offer.as_str().fg(DIM)]));
        return message(text, area, buffer);
    }
    let right = Line::from(whereabouts(status)).fg(DIM);
    let room = inner.width.saturating_sub(right.width() as u16 + 2);
    // Where something is selected, its place matters more than the keys.
    let room_for_keys = if status.selection.is_some() { room } else { room.max(inner.width * 2 / 3) };
    let left = match (&status.busy, &status.next_state) {
        (Some(work), _) => {
            Line::from(vec![format!("{work}…  ").fg(WARNING), "Esc".fg(ACCENT), " stop".fg(DIM)])
        }
        (None, Some(next_state)) if !status.floating => Line::from(next_state.as_str()),
        (None, _) => key_hints(keys_for(status), room_for_keys),
    };
    if left.width() <= usize::from(room) + 2 {
        right.right_aligned().render(inner, buffer);
    }
    left.render(inner, buffer);
}

/// Shows `text` in the last row, or in a box at the foot of the picture if it needs more.
fn message(text: Line, last_row: Rect, buffer: &mut Buffer) {
    let width = usize::from(last_row.width.saturating_sub(2));
    if text.width() <= width && last_row.height > 0 {
        return text.render(last_row.inner(Margin::new(1, 0)), buffer);
    }
    // Breaking at spaces wastes a little of each row.
    let rows = (text.width() * 9 / 8).div_ceil(width.max(1)).clamp(1, 6) as u16;
    let area =
        Rect { y: last_row.y.saturating_sub(rows + 1), height: rows, ..last_row }.intersection(buffer.area);
    Clear.render(area, buffer);
    buffer.set_style(area, Style::new().bg(PANEL));
    Paragraph::new(text).wrap(Wrap { trim: true }).render(area.inner(Margin::new(1, 0)), buffer);
}

fn keys_for(status: &Status) -> &'static [(&'static str, &'static str)] {
    if status.floating {
        &[
            ("Enter", "place"),
            ("Arrows", "move"),
            ("< >", "rotate"),
            ("7", "mode"),
            (";", "advance"),
            ("X Y", "flip"),
            ("Esc", "cancel"),
        ]
    } else if status.found.is_some() {
        &[("( )", "previous, next"), ("Del", "clear"), ("Esc", "done")]
    } else if status.selection.is_some() {
        &[
            ("M", "move"),
            ("Del", "clear"),
            ("Ctrl+Arrows", "nudge"),
            ("Ctrl+C", "copy"),
            ("I", "identify"),
            ("< >", "rotate"),
            ("Esc", "deselect"),
        ]
    } else if status.running {
        &[
            ("Enter", "pause"),
            ("+ -", "speed"),
            ("[ ]", "zoom"),
            ("T", "keep fitted"),
            ("Q", "quit"),
            ("H", "help"),
        ]
    } else {
        &[
            ("Enter", "run"),
            ("Space", "step"),
            ("B", "back"),
            ("Q", "quit"),
            ("P", "patterns"),
            ("F", "fit"),
            ("H", "help"),
        ]
    }
}

/// The tool, the cursor or selection, and the scale.
fn whereabouts(status: &Status) -> String {
    let tool = match status.effective_tool {
        Tool::Draw => "draw",
        Tool::Erase => "erase",
        Tool::Select => "select",
        Tool::Pan => "pan",
        Tool::Pick => "pick",
    };
    let tool = if status.floating { status.paste_mode.name() } else { tool };
    let place = status.corner.as_deref().or(status.cursor.as_deref());
    let camera = status.options.keep_fitted.then_some("fitted").or(status.following.then_some("following"));
    let array = status.array.as_ref().map(|size| format!("array {size}"));
    let [found, size, array] = [&status.found, &status.selection, &array].map(Option::as_deref);
    [found, size, place, array, camera, Some(tool), Some(&status.scale)]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join("  ")
}

fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        text.into()
    } else {
        text.chars().take(most - 1).chain(['…']).collect()
    }
}
