//! Draws the boxes that lie over the picture.

use life_editor::Editor;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::boxes::{ask, centred_box, text_field};
use super::style::{DIM, ERROR};
use super::{help, patterns, report};
use crate::tui::description::DescriptionField;
use crate::tui::dialog::{Dialog, Purpose};

/// Also brings the dialog's scrolling back within its contents.
pub fn draw(dialog: &mut Dialog, editor: &Editor, frame: &mut Frame) {
    match dialog {
        Dialog::Prompt { purpose, text, is_suggested, choices, error } => {
            prompt(*purpose, text, *is_suggested, choices, error.as_deref(), frame)
        }
        Dialog::Description(field) => description(field, frame),
        Dialog::Patterns { query, chosen } => patterns::draw(editor.picker(), query, chosen, frame),
        Dialog::Help { scroll } => help::keys(scroll, frame),
        Dialog::Report { report, scroll } => report::draw(report, scroll, frame),
        Dialog::Replace { path, losses } => ask(
            &match losses.is_empty() {
                true => format!("{path} exists. Replace it?"),
                false => format!("Saving over {path} would lose {}. Replace it?", losses.join(", and ")),
            },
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

fn prompt(
    purpose: Purpose,
    text: &str,
    is_suggested: bool,
    choices: &[String],
    error: Option<&str>,
    frame: &mut Frame,
) {
    let (title, advice) = match purpose {
        Purpose::GoTo => {
            ("Go to generation", "A number such as 1103, 1e6 or 2^40. +100 and -100 count from here.")
        }
        Purpose::GoToCell => {
            ("Go to x, y", "Two numbers such as 120, -45. x grows to the right, and y downward.")
        }
        Purpose::Find => (
            "Find an object",
            "A name such as eater or glider, an apgcode, or RLE. With nothing typed, it finds what is selected.",
        ),
        Purpose::Rule => (
            "Rule and grid",
            "Such as B36/S23, HighLife, Brian's Brain, 345/2/4, LifeHistory, R5,C0,M1,S34..58,B34..45,NM, \
             WireWorld or a .rule file. Add :T80,60 for a torus, or :P80,60 for a walled grid.",
        ),
        Purpose::State => ("State to draw, by number or name", "This rule has only the states 0 and 1."),
        Purpose::Open => ("Open", "A pattern file in any format. Tab completes the name."),
        Purpose::Save => (
            "Save as",
            "The ending picks the format: .rle, .mc (any size), .cells, .lif, .txt, .csv or .pbm. Add .gz to compress.",
        ),
    };
    let is_wanted =
        |choice: &&str| purpose != Purpose::State || choice.to_lowercase().contains(&text.to_lowercase());
    let (advice, rows) = match purpose {
        _ if error.is_some() => (error.unwrap_or_default().into(), 4),
        _ if !choices.is_empty() => {
            (Vec::from_iter(choices.iter().map(String::as_str).filter(is_wanted)).join("  "), 6)
        }
        Purpose::Rule => (advice.into(), 4),
        _ => (advice.into(), 2),
    };
    let inner = centred_box(title, &[("Enter", "OK"), ("Esc", "cancel")], 60, rows + 2, frame);
    let [field, below] = Layout::vertical([Constraint::Length(2), Constraint::Fill(1)]).areas(inner);
    text_field(text, is_suggested, field, frame);
    frame.render_widget(
        Paragraph::new(advice).fg(if error.is_some() { ERROR } else { DIM }).wrap(Wrap { trim: true }),
        below,
    );
}

fn description(field: &DescriptionField, frame: &mut Frame) {
    let keys = [("↑ ↓", "line"), ("Enter", "new line"), ("Ctrl+S", "keep"), ("Esc", "cancel")];
    let inner = centred_box("Name and comments", &keys, 72, 14, frame);
    let [name_label, name, comments_label, comments] = Layout::vertical([
        Constraint::Length(1),
        Constraint::Length(2),
        Constraint::Length(1),
        Constraint::Fill(1),
    ])
    .areas(inner);
    frame.render_widget(Line::from("Name").fg(DIM), name_label);
    frame.render_widget(Line::from("Comments").fg(DIM), comments_label);
    let first_comment = field.current.saturating_sub(comments.height.into()) + 1;
    let rows = [(0, Rect { height: name.height.min(1), ..name })]
        .into_iter()
        .chain((first_comment..field.lines.len()).zip(comments.rows()));
    for (index, row) in rows {
        if index == field.current {
            text_field(&field.lines[index], false, row, frame);
        } else {
            frame.render_widget(Line::from(format!("  {}", field.lines[index])), row);
        }
    }
}
