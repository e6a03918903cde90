//! The colours and names of a rule's states.

use life_core::Rule;
use life_picture::{Ink, Theme};

const MAX_NAME_LENGTH: usize = 48;

/// How one state is shown.
#[derive(Debug)]
pub struct Swatch {
    /// Its number, and then any name that the rule gives it, as one short line of plain text.
    pub label: String,
    /// Its colours on a dark background.
    pub dark: Ink,
    /// Its colours on a light background.
    pub light: Ink,
}

/// How the states of a rule are shown. Empty space has the face's own colour.
#[derive(Debug)]
pub struct Legend {
    rule: Rule,
    /// For each state from 1. A plain two-state rule has none, and leaves its colour to the face.
    pub swatches: Vec<Swatch>,
}

impl Legend {
    /// The legend of `rule`.
    pub fn new(rule: &Rule) -> Self {
        let inks = Theme::Dark.inks(rule).into_iter().zip(Theme::Light.inks(rule));
        let swatch = |((dark, light), state)| Swatch { label: label(rule, state), dark, light };
        Self { rule: rule.clone(), swatches: inks.zip(1..=u8::MAX).map(swatch).collect() }
    }

    /// The swatch of a state, or the last for a state that the rule lacks. State 0 has none.
    pub fn swatch(&self, state: u8) -> Option<&Swatch> {
        self.swatches.get(usize::from(state).checked_sub(1)?).or(self.swatches.last())
    }

    /// Two rule files may have one name.
    pub(crate) fn is_for(&self, rule: &Rule) -> bool {
        let [own, other] = [&self.rule, rule].map(|rule| rule.file_text().unwrap_or(""));
        self.rule == *rule && (std::ptr::eq(own, other) || own == other)
    }
}

/// The name that `rule` gives a state, without whatever could command a terminal or reorder a line.
pub fn name(rule: &Rule, state: u8) -> Option<String> {
    let is_active =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let shortened: String = rule.state_name(state)?.chars().take(MAX_NAME_LENGTH).collect();
    Some(shortened.replace(is_active, " ").trim().to_owned()).filter(|name| !name.is_empty())
}

/// As in "2 tail".
pub fn label(rule: &Rule, state: u8) -> String {
    name(rule, state).map_or_else(|| state.to_string(), |name| format!("{state} {name}"))
}
