//! What the keys that end a dialog do.

use crossterm::event::KeyEvent;
use life_editor::{Action, Command, Report};

use super::app::App;
use super::dialog::{Dialog, Purpose};
use super::files;

impl App<'_> {
    /// Gives a key to `dialog`, and returns the dialog to show next.
    pub(super) fn answer(&mut self, dialog: Dialog, key: KeyEvent, name: &str) -> Option<Dialog> {
        match (dialog, name) {
            (_, "Esc" | "Ctrl+C") | (Dialog::Quit, "C") => self.quits_once_saved = false,
            (Dialog::Help { .. } | Dialog::Report { .. }, "Enter" | "Space" | "Q" | "H" | "?") => {}
            (Dialog::Report { report: Report { offer: Some(_), .. }, .. }, "!") => {
                self.editor.apply(Command::Do(Action::Accept))
            }
            (Dialog::Report { report, .. }, "C") => {
                let rows = report
                    .table
                    .iter()
                    .map(|row| [&row.label, &row.value, &row.note].map(String::as_str).join("\t"));
                self.copied = Some(Vec::from_iter(report.lines.iter().cloned().chain(rows)).join("\n"));
                self.editor.say("Copied the report");
            }
            (Dialog::Description(field), "Ctrl+S") => {
                self.editor.apply(Command::SetDescription(field.description()))
            }
            (Dialog::Quit, "Y") => self.has_quit = true,
            (Dialog::Quit, "N") => {}
            (Dialog::Quit, "S") => {
                self.quits_once_saved = true;
                return Some(self.save_prompt());
            }
            (Dialog::Replace { path, .. }, "Y") => self.save(path),
            (Dialog::Replace { path, .. }, "N") => return Some(Dialog::prompt(Purpose::Save, &path)),
            (Dialog::Prompt { purpose, text, .. }, "Enter") => return self.submit(purpose, text.trim()),
            (Dialog::Prompt { purpose: purpose @ (Purpose::Open | Purpose::Save), text, .. }, "Tab") => {
                let (text, choices) = files::complete(&text);
                return Some(Dialog::typed(purpose, text, choices));
            }
            (Dialog::Patterns { query, chosen }, "Enter" | "Tab") => {
                let found = self.editor.picker().find(&query);
                let Some(entry) = found.get(chosen).or(found.last()) else {
                    return Some(Dialog::Patterns { query, chosen });
                };
                let [open, paste] = entry.commands();
                self.editor.apply(if name == "Tab" { paste } else { open });
            }
            (Dialog::Patterns { query, chosen }, "Left" | "Right") => {
                let found = self.editor.picker().find(&query);
                let starts =
                    (0..found.len()).filter(|&at| at == 0 || found[at - 1].heading != found[at].heading);
                let (before, after): (Vec<_>, Vec<_>) =
                    starts.filter(|&at| at != chosen).partition(|&at| at < chosen);
                let next = if name == "Right" {
                    after.first().or(before.first())
                } else {
                    before.last().or(after.last())
                };
                return Some(Dialog::Patterns { chosen: *next.unwrap_or(&chosen), query });
            }
            (mut dialog, _) => {
                dialog.press(key, name);
                return Some(dialog);
            }
        }
        None
    }

    fn submit(&mut self, purpose: Purpose, text: &str) -> Option<Dialog> {
        match purpose {
            Purpose::Find => self.editor.apply(Command::Find(text.into())),
            _ if text.is_empty() => {
                self.quits_once_saved = false;
                return None;
            }
            Purpose::GoToCell => self.editor.apply(Command::GoToCell(text.into())),
            Purpose::GoTo => self.editor.apply(Command::GoTo(text.into())),
            Purpose::Rule if files::unquoted(text).ends_with(".rule") => self.open(text),
            Purpose::State => self.editor.apply(Command::DrawWith(text.into())),
            Purpose::Rule => self.editor.apply(Command::SetRule(text.into())),
            Purpose::Open => {
                self.open(text);
                return None;
            }
            Purpose::Save => return self.save_or_ask(text),
        }
        self.submitted = (self.submitted.0 + 1, Some(Dialog::typed(purpose, text.into(), Vec::new())));
        self.editor.ask_outcome(self.submitted.0);
        None
    }
}
