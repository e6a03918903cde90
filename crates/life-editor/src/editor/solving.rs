//! Replacing cells by their predecessor, or by a still life that holds them.

use std::time::Duration;

use anyhow::anyhow;
use life_core::analysis::Resource;
use life_core::{Pattern, Rect};
use life_picture::numbers::{cells, readable};

use super::Editor;
use crate::model::offer::{Offer, Puzzle, longer_than};
use crate::model::portable::Portable;
use crate::work::questions::{Solved, Solving, USUAL_TIME};

impl Editor {
    /// Solves for the selected cells as if they were alone, or else for the whole pattern.
    pub(super) fn solve(&mut self, puzzle: Puzzle, max_time: Option<Duration>) {
        let is_selected = self.document.now.selection().is_some();
        if self.refuses_while_floating() {
            return;
        }
        if puzzle == Puzzle::StillLife && !is_selected {
            return self.say("Select the cells to keep, with room around them for more.");
        }
        let shown = self.shown().clone();
        let Some(area) = self.document.now.selection().or(shown.bounds.as_ref()).cloned() else {
            return self.say("Nothing is alive");
        };
        self.pause();
        let (asked, max_time, place) = (shown.id, max_time.unwrap_or(USUAL_TIME), area.clone());
        let question = move || {
            let cells = Portable(shown.pattern.cropped(&place)?);
            Ok(Solving { puzzle, cells, area: Portable(place.clone()), max_time })
        };
        self.ask(question, move |editor, solved| match solved {
            Solved::Found(_) if editor.shown().id != asked || editor.floating.is_some() => {
                editor.say("The pattern has changed since the search began");
            }
            Solved::Found(Portable(found)) => editor.put_solution(puzzle, found, area, is_selected),
            Solved::Impossible(_) if puzzle == Puzzle::StillLife => {
                editor.say("No still life within the selection has all of these cells.");
            }
            Solved::Impossible(problem) => editor.say(format!("There is no {problem}.")),
            Solved::Cut(Resource::Time) => {
                editor.say("No answer yet. Select a smaller part, or give it longer.");
                editor.offer = Some(Offer::Solve(puzzle, Some(longer_than(max_time))));
            }
            Solved::Cut(limit) => {
                editor.complain(anyhow!("the {limit} limit was reached; select a smaller part"))
            }
        });
    }

    fn put_solution(&mut self, puzzle: Puzzle, found: Pattern, area: Rect, is_selected: bool) {
        let count = cells(&found.population(), readable);
        let covered = found.bounds().map_or(area.clone(), |bounds| bounds.union(&area));
        let change = move |pattern: &Pattern| {
            let rest = pattern.cleared(&area)?;
            Ok((rest.union(&found)?, rest.is_empty()))
        };
        self.edit_then("Placing", change, move |editor, is_alone| {
            editor.say_also(&match puzzle {
                Puzzle::Predecessor => format!("A predecessor, of {count}. One step on gives what was here."),
                Puzzle::StillLife => format!("A still life, of {count}."),
            });
            if !is_alone {
                editor.say_also("The cells outside the selection were not taken into account.");
            }
            if is_selected {
                editor.select_marked(covered);
            }
        });
    }
}
