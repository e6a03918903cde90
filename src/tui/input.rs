//! Turns keys and the mouse into the editor's commands.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use life_editor::keys::{Effect, Request, effect_of};
use life_editor::{Action, Command, Tool};
use ratatui::layout::Position;

use super::app::App;
use super::dialog::{Dialog, Purpose};

impl App<'_> {
    pub(super) fn handle(&mut self, event: Event) {
        match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => {}
            // Esc with a letter close behind it arrives as Alt with that letter.
            Event::Key(key @ KeyEvent { code: KeyCode::Char(_), modifiers: KeyModifiers::ALT, .. }) => {
                self.press_key(KeyCode::Esc.into());
                self.press_key(key.code.into());
            }
            Event::Key(key) => self.press_key(key),
            Event::Mouse(mouse) if self.dialog.is_none() => self.use_mouse(mouse),
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::ScrollUp => self.press_key(KeyCode::Up.into()),
                MouseEventKind::ScrollDown => self.press_key(KeyCode::Down.into()),
                MouseEventKind::Up(_) => self.editor.apply(Command::Release),
                _ => {}
            },
            Event::Paste(text) => match &mut self.dialog {
                Some(dialog) => dialog.type_text(&text),
                None => self.editor.apply(Command::Paste(text)),
            },
            _ => {}
        }
        // A dialog that this has opened must get the keys that are typed ahead.
        self.take_events();
    }

    fn press_key(&mut self, key: KeyEvent) {
        let name = name_of(key);
        if let Some(dialog) = self.dialog.take() {
            self.dialog = self.answer(dialog, key, &name);
            return;
        }
        let status = self.editor.status();
        match (name.as_str(), effect_of(&name)) {
            ("Y", _) if status.question.is_some() => self.editor.apply(Command::Answer(true)),
            ("N" | "Esc" | "Ctrl+C", _) if status.question.is_some() => {
                self.editor.apply(Command::Answer(false))
            }
            _ if status.question.is_some() => {}
            // In a terminal this key also means "get me out".
            ("Ctrl+C", _) if status.selection.is_none() => self.quit(),
            (_, Some(Effect::Editor(action))) => self.editor.apply(Command::Do(action)),
            (_, Some(Effect::Face(request))) => self.serve(request),
            (_, None) => {}
        }
    }

    fn serve(&mut self, request: Request) {
        match request {
            Request::GoTo => {
                self.dialog = Some(Dialog::prompt(Purpose::GoTo, &self.editor.status().exact_generation))
            }
            Request::GoToCell => self.dialog = Some(Dialog::prompt(Purpose::GoToCell, "")),
            Request::Find => self.dialog = Some(Dialog::prompt(Purpose::Find, "")),
            Request::Rule => {
                self.dialog = Some(Dialog::prompt(Purpose::Rule, &self.editor.pattern().rule().to_string()));
            }
            Request::States => {
                let choices = self.editor.legend().swatches.iter().map(|each| each.label.clone()).collect();
                self.dialog = Some(Dialog::typed(Purpose::State, String::new(), choices));
            }
            Request::Open => self.dialog = Some(Dialog::prompt(Purpose::Open, "")),
            Request::Save => {
                self.quits_once_saved = false;
                self.dialog = Some(self.save_prompt());
            }
            Request::Patterns => {
                self.editor.browse();
                self.dialog = Some(Dialog::Patterns { query: String::new(), chosen: 0 });
            }
            Request::Help => self.dialog = Some(Dialog::Help { scroll: 0 }),
            Request::Braille => {
                self.uses_braille ^= true;
                let glyphs = if self.uses_braille { "braille dots" } else { "half blocks" };
                self.editor.say(format!("The smallest cells are drawn as {glyphs}"));
            }
            Request::Quit => self.quit(),
        }
    }

    fn use_mouse(&mut self, mouse: MouseEvent) {
        let (at, timeline) = ([i32::from(mouse.column) * 2, i32::from(mouse.row) * 4], self.areas.track);
        let position = Position::new(mouse.column, mouse.row);
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => self.is_scrubbing = timeline.contains(position),
            MouseEventKind::Drag(_) => {}
            _ => self.is_scrubbing = false,
        }
        let is_on_picture = self.areas.picture.contains(position);
        let swatch = self.areas.swatches.iter().find(|(area, _)| area.contains(position));
        if let (MouseEventKind::Down(MouseButton::Left), Some((_, state))) = (mouse.kind, swatch) {
            return self.editor.apply(Command::DrawWith(state.to_string()));
        }
        self.editor.apply(match mouse.kind {
            _ if self.is_scrubbing => {
                let along = f64::from(mouse.column.saturating_sub(timeline.x));
                Command::Scrub(along / f64::from(timeline.width.max(2) - 1))
            }
            MouseEventKind::Up(_) => Command::Release,
            MouseEventKind::Drag(_) => Command::Hover(at),
            _ if !is_on_picture => Command::Leave,
            MouseEventKind::Moved => Command::Hover(at),
            MouseEventKind::Down(MouseButton::Left) => {
                Command::Press { at, tool: (!mouse.modifiers.is_empty()).then_some(Tool::Select) }
            }
            MouseEventKind::Down(_) => Command::Press { at, tool: Some(Tool::Pan) },
            MouseEventKind::ScrollUp => Command::Zoom { steps: 1, at },
            MouseEventKind::ScrollDown => Command::Zoom { steps: -1, at },
            MouseEventKind::ScrollLeft => Command::Do(Action::Left),
            MouseEventKind::ScrollRight => Command::Do(Action::Right),
        });
    }
}

/// The key's name, as the table of keys spells it.
fn name_of(key: KeyEvent) -> String {
    let held = |modifier, name| if key.modifiers.contains(modifier) { name } else { "" };
    let (ctrl, alt) = (held(KeyModifiers::CONTROL, "Ctrl+"), held(KeyModifiers::ALT, "Alt+"));
    let shift = held(KeyModifiers::SHIFT, "Shift+");
    match key.code {
        KeyCode::Char(' ') if ctrl.is_empty() == alt.is_empty() => "Space".into(),
        KeyCode::Char(' ') => format!("{ctrl}{alt}Space"),
        // Windows reports AltGr, which many layouts need for brackets, as Ctrl with Alt.
        KeyCode::Char(c) if ctrl.is_empty() == alt.is_empty() => c.to_uppercase().collect(),
        KeyCode::Char(c) => format!("{ctrl}{alt}{shift}{}", c.to_uppercase()),
        KeyCode::BackTab => "Shift+Tab".into(),
        KeyCode::F(number) => format!("F{number}"),
        code => format!("{ctrl}{alt}{shift}{code:?}"),
    }
}
