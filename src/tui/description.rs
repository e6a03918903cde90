//! Editing a pattern's name and comments, a line at a time.

use life_editor::Description;

pub struct DescriptionField {
    /// The name, and then at least one line of comments.
    pub lines: Vec<String>,
    /// Typing adds to the end of this line.
    pub current: usize,
}

impl DescriptionField {
    pub fn new(Description { name, comments }: Description) -> Self {
        Self {
            lines: [name].into_iter().chain(comments.split('\n').map(str::to_owned)).collect(),
            current: 0,
        }
    }

    pub fn description(&self) -> Description {
        Description { name: self.lines[0].clone(), comments: self.lines[1..].join("\n") }
    }

    pub fn type_text(&mut self, typed: &str) {
        for character in typed.replace("\r\n", "\n").chars() {
            match character {
                '\r' | '\n' => self.press("Enter"),
                _ if character.is_control() => {}
                _ => self.lines[self.current].push(character),
            }
        }
    }

    pub fn press(&mut self, key: &str) {
        let is_empty_comment = self.current > 0 && self.lines[self.current].is_empty();
        match key {
            "Up" | "Shift+Tab" => self.current = self.current.saturating_sub(1),
            "Down" | "Tab" => self.current = (self.current + 1).min(self.lines.len() - 1),
            "Enter" if self.current == 0 => self.current = 1,
            "Enter" => {
                self.current += 1;
                self.lines.insert(self.current, String::new());
            }
            "Backspace" | "Ctrl+H" if is_empty_comment && self.lines.len() > 2 => {
                self.lines.remove(self.current);
                self.current = (self.current - 1).max(1);
            }
            "Backspace" | "Ctrl+H" => drop(self.lines[self.current].pop()),
            "Ctrl+U" => self.lines[self.current].clear(),
            _ => {}
        }
    }
}
