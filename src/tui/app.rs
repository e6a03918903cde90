//! What the terminal's face keeps besides the editor.

use std::io;

use life_editor::{Editor, Event, ScreenKind};
use ratatui::layout::Rect;

use super::dialog::Dialog;
use super::terminal::Screen;

/// A pixel is a braille dot, of which a character has two across and four down. So a cell of size 2 is a
/// half block, and one of size 4 is two whole characters.
pub static SCREEN: ScreenKind =
    ScreenKind { cell_sizes: &[1, 2, 4, 8, 16], drawing_size: 4, alignment: [2, 4] };

/// The parts of the screen that the mouse can use.
#[derive(Default)]
pub struct MouseAreas {
    pub picture: Rect,
    /// The timeline, without its labels.
    pub track: Rect,
    /// The states that are on offer.
    pub swatches: Vec<(Rect, u8)>,
}

pub struct App<'a> {
    pub editor: &'a mut Editor,
    pub dialog: Option<Dialog>,
    /// Where things were last drawn.
    pub areas: MouseAreas,
    pub uses_braille: bool,
    /// Whether the mouse is dragging along the timeline.
    pub is_scrubbing: bool,
    /// The file last saved to, as the user spelled it.
    pub saved_as: Option<String>,
    pub quits_once_saved: bool,
    pub has_quit: bool,
}

impl<'a> App<'a> {
    pub fn new(editor: &'a mut Editor) -> Self {
        Self {
            editor,
            dialog: None,
            areas: Default::default(),
            uses_braille: true,
            is_scrubbing: false,
            saved_as: None,
            quits_once_saved: false,
            has_quit: false,
        }
    }

    pub fn take_events(&mut self, screen: &mut Screen) -> io::Result<()> {
        for event in self.editor.take_events() {
            match event {
                Event::Copied(text) => screen.copy(&text)?,
                Event::Report(report) if self.dialog.is_none() => {
                    self.dialog = Some(Dialog::Report { report, scroll: 0 });
                }
                Event::Report(report) => self.editor.say(report.summary()),
                Event::Saved { name, has_warnings } => {
                    self.saved_as = Some(name);
                    if std::mem::take(&mut self.quits_once_saved) && !has_warnings {
                        self.quit();
                    }
                }
            }
        }
        Ok(())
    }

    pub fn quit(&mut self) {
        self.quits_once_saved = self.editor.is_saving();
        if self.quits_once_saved {
            self.editor.say("Quitting once the file is saved");
        } else if self.editor.is_unsaved() {
            self.dialog = Some(Dialog::Quit);
        } else {
            self.has_quit = true;
        }
    }
}
