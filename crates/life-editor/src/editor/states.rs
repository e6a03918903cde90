//! The state that is drawn with.

use std::rc::Rc;

use anyhow::anyhow;

use super::Editor;
use crate::command::Tool;
use crate::model::camera::Cell;
use crate::model::legend::{Legend, label, name};

impl Editor {
    /// How to show the states of the rule on screen. It is the same one for as long as the rule is.
    pub fn legend(&self) -> Rc<Legend> {
        let (mut legend, rule) = (self.legend.borrow_mut(), self.pattern().rule());
        if !legend.is_for(rule) {
            *legend = Rc::new(Legend::new(rule));
        }
        legend.clone()
    }

    pub(super) fn drawing_state(&self) -> u8 {
        self.pointer.state.min(self.last_state())
    }

    /// What drawing on `cell` makes of it.
    pub(super) fn toggled_state(&self, cell: &Cell) -> u8 {
        let state = self.drawing_state();
        if self.pattern().state(&cell.x, &cell.y) == state { 0 } else { state }
    }

    /// Goes round the live states.
    pub(super) fn cycle_state(&mut self, by: i16) {
        if self.last_state() == 1 {
            self.say("This rule has only one live state. R changes the rule.");
        }
        let index = (i16::from(self.drawing_state()) - 1 + by).rem_euclid(self.last_state().into());
        self.draw_with(index as u8 + 1);
    }

    pub(super) fn pick(&mut self, cell: &Cell) {
        if self.camera.scale() > 0 {
            return self.say("Zoom in to pick a state");
        }
        self.draw_with(self.pattern().state(&cell.x, &cell.y));
    }

    /// Takes a number, a whole name, or else a part of a label.
    pub(super) fn draw_with_text(&mut self, text: &str) {
        let (wanted, rule, last) = (text.trim().to_lowercase(), self.pattern().rule(), self.last_state());
        let is_named = |&state: &u8| name(rule, state).is_some_and(|name| name.to_lowercase() == wanted);
        let mentions = |&state: &u8| label(rule, state).to_lowercase().contains(&wanted);
        let state = match wanted.parse::<u8>() {
            Ok(state) => (state <= last).then_some(state),
            Err(_) => (0..=last).find(is_named).or_else(|| (0..=last).find(mentions)),
        };
        match state {
            Some(state) => self.draw_with(state),
            None => self.complain(anyhow!("there is no state {wanted:?}; this rule has 0 to {last}")),
        }
    }

    /// Drawing with state 0 is erasing.
    fn draw_with(&mut self, state: u8) {
        match state {
            0 => self.pointer.tool = Tool::Erase,
            _ => (self.pointer.tool, self.pointer.state) = (Tool::Draw, state),
        }
    }

    fn last_state(&self) -> u8 {
        (self.pattern().rule().states() - 1) as u8
    }
}
