//! Lays out the screen.

mod bars;
mod boxes;
mod colour;
mod dialogs;
mod help;
mod patterns;
mod picture;
mod report;
mod style;
mod swatches;

use life_editor::Command;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use style::{BACKGROUND, TEXT};

use super::app::{App, MouseAreas};

impl App<'_> {
    pub(super) fn draw(&mut self, frame: &mut Frame) {
        let screen = frame.area();
        let row_above = |least: u16| Constraint::Length((screen.height >= least).into());
        let plot_rows = if self.editor.status().options.plot { (screen.height / 4).min(10) } else { 0 };
        let legend = self.editor.legend();
        let state_row = if legend.swatches.len() > 1 { row_above(8) } else { Constraint::Length(0) };
        let plot_rows = Constraint::Length(plot_rows);
        let rows = [Constraint::Fill(1), state_row, plot_rows, row_above(10), row_above(2), row_above(5)];
        let [picture, states, plot, timeline, status_line, hints] = Layout::vertical(rows).areas(screen);
        self.editor.apply(Command::Resize([u32::from(picture.width) * 2, u32::from(picture.height) * 4]));

        let (status, buffer) = (self.editor.status(), frame.buffer_mut());
        buffer.set_style(screen, Style::new().fg(TEXT).bg(BACKGROUND));
        picture::draw(
            &self.editor.frame(),
            &legend,
            status.options.grid_lines,
            self.uses_braille,
            picture,
            buffer,
        );
        let swatches = swatches::draw(&legend, status.drawing_state, states, buffer);
        self.areas = MouseAreas { picture, swatches, track: bars::timeline(&status, timeline, buffer) };
        bars::plot(&status, Rect { x: self.areas.track.x, width: self.areas.track.width, ..plot }, buffer);
        bars::status_line(&status, status_line, buffer);
        bars::hints(&status, hints, buffer);
        match (&mut self.dialog, status.question) {
            (Some(dialog), _) => dialogs::draw(dialog, self.editor, frame),
            (None, Some(question)) => dialogs::question(&question.text, frame),
            (None, None) if status.blank && status.selection.is_none() => {
                help::welcome(picture, status.shows_lessons, frame)
            }
            (None, None) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;
    use std::time::Duration;

    use crossterm::event::{Event, KeyCode};
    use life_editor::{Editor, LocalRunner, Report};
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;

    use super::*;
    use crate::tui::app::SCREEN;
    use crate::tui::dialog::Dialog;

    fn editor(text: &str) -> Editor {
        Editor::new(
            text.parse().unwrap(),
            Default::default(),
            Default::default(),
            &SCREEN,
            0,
            Rc::new(LocalRunner::new(|| Duration::ZERO)),
        )
    }

    fn screen(app: &mut App, width: u16, height: u16) -> String {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| app.draw(frame)).unwrap();
        let rows = terminal.backend().buffer().content.chunks(width.max(1).into());
        rows.flat_map(|row| row.iter().map(|cell| cell.symbol()).chain(["\n"])).collect()
    }

    fn press(app: &mut App, keys: &str) {
        keys.chars().for_each(|key| app.handle(Event::Key(KeyCode::Char(key).into())));
    }

    #[test]
    fn cells_shrink_from_blocks_to_braille() {
        let mut editor = editor("4o$o2bo$o2bo$4o!");
        let mut app = App::new(&mut editor);
        for (keys, glyphs) in [("", "██· · ██"), ("[", "█▀▀█"), ("[", "⣏⣹"), ("z", " ██ ")]
        {
            press(&mut app, keys);
            let shown = screen(&mut app, 40, 13);
            assert!(shown.contains(glyphs), "no {glyphs} in\n{shown}");
        }
    }

    #[test]
    fn everything_can_be_drawn_at_any_size() {
        let report =
            || Report { title: "é".repeat(99), lines: vec!["漢字 ".repeat(99)], ..Report::default() };
        for (keys, text) in [
            ("k", "Population"),
            ("kh", "Keys"),
            ("pgun", "Gosper"),
            ("p", "Still lifes"),
            ("@", "x, y"),
            ("r", "Rule"),
            ("", "漢"),
        ] {
            let mut editor = editor("#N 漢字 with a long name\n3o!");
            let mut app = App::new(&mut editor);
            app.dialog = keys.is_empty().then(|| Dialog::Report { report: report(), scroll: 9 });
            press(&mut app, keys);
            app.editor.say("a long message ".repeat(9));
            for (width, height) in
                [0, 1, 2, 5, 13, 30].into_iter().flat_map(|w| [0, 1, 2, 5, 11].map(|h| (w, h)))
            {
                screen(&mut app, width, height);
            }
            assert!(screen(&mut app, 80, 24).contains(text), "no {text}");
        }
    }
}
