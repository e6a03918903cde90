//! The pattern's name, comments and figures.

use anyhow::anyhow;
use life_picture::numbers::grouped;

use super::Editor;
use crate::command::Description;
use crate::event::{Event, Report, Row, sentence};
use crate::model::offer::Offer;

const MAX_COMMENTS: usize = 2000;
const MAX_COMMENT_LENGTH: usize = 2000;
const MAX_TITLE_LENGTH: usize = 200;
/// The most text that a face is given to edit.
const MAX_DESCRIPTION_BYTES: usize = 1 << 20;

impl Editor {
    /// The name to show, which for a built-in pattern is what people call it.
    pub(super) fn title(&self) -> Option<String> {
        let name = self.pattern().name()?;
        let entry = life_core::library::builtin(name).filter(|entry| entry.name() == name);
        Some(entry.map_or_else(
            || name.chars().take(MAX_TITLE_LENGTH).collect(),
            |entry| sentence(entry.title().into()),
        ))
    }

    /// Its figures are exact, however long.
    pub(super) fn about(&mut self) {
        let (shown, pattern) = (self.shown(), self.pattern());
        let bounds = shown.bounds.as_ref();
        let table = Row::facts([
            ("Rule", Some(pattern.rule().to_string())),
            ("Generation", Some(grouped(pattern.generation()))),
            ("Population", Some(grouped(&shown.population))),
            ("Size", bounds.map(|area| format!("{} × {}", grouped(&area.width), grouped(&area.height)))),
            ("Top left", bounds.map(|area| format!("x {}, y {}", grouped(&area.x), grouped(&area.y)))),
        ]);
        let shortened = |text: &String| text.chars().take(MAX_COMMENT_LENGTH).collect();
        let lines = pattern.comments().iter().take(MAX_COMMENTS).map(shortened).collect();
        let title = self.title().unwrap_or("Untitled".into());
        self.show_report(Report { title, lines, table, offer: None }, Some(Offer::Describe));
    }

    pub(super) fn describe(&mut self) {
        let description = self.description();
        if description.name.len() + description.comments.len() > MAX_DESCRIPTION_BYTES {
            return self.complain(anyhow!("the comments are over 1 MiB; save the file and edit them there"));
        }
        self.events.push(Event::Description(description));
    }

    pub(super) fn set_description(&mut self, description: &Description) {
        if *description != self.description() && !self.refuses_while_lifted() {
            self.document.describe(&description.name, &description.comments);
            self.history_changed();
        }
    }

    fn description(&self) -> Description {
        let pattern = self.pattern();
        Description { name: pattern.name().unwrap_or("").into(), comments: pattern.comments().join("\n") }
    }
}
