//! Copying, pasting, lifting and placing.

use anyhow::{Context, bail};
use life_core::{Format, Monitor, Pattern, Rule};
use life_picture::numbers::{cells, readable};

use super::Editor;
use crate::buffer::LimitedBuffer;
use crate::builtins::builtin;
use crate::event::Event;
use crate::model::camera::Cell;
use crate::model::conversion::{convert, name_and_grid};
use crate::model::floating::Floating;
use crate::work::tasks::TaskKind;

const MAX_COPY_BYTES: usize = 16 << 20;

impl Editor {
    pub(super) fn is_lifted(&self) -> bool {
        self.floating.as_ref().is_some_and(|floating| floating.rest.is_some())
    }

    /// Puts lifted cells back, since the pattern that they came from is about to change.
    pub(super) fn drop_lifted(&mut self) {
        self.floating.take_if(|floating| floating.rest.is_some());
    }

    /// Picks up the selection by `grip`, or by its middle.
    pub(super) fn lift(&mut self, grip: Option<Cell>) {
        if self.floating.is_some() {
            return self.place();
        }
        let Some(area) = self.scope() else { return };
        let (pattern, grip) = (self.pattern().clone(), grip.unwrap_or_else(|| Cell::centre_of(&area)));
        let work = move |_| {
            Ok(Floating { rest: Some(pattern.cleared(&area)?), grip, ..Floating::copy_of(&pattern, &area)? })
        };
        self.start_task(TaskKind::Change, "Lifting", work, |editor, lifted| editor.floating = Some(lifted));
    }

    pub(super) fn place(&mut self) {
        let Some(Floating { cells, area, rest, .. }) = self.floating.take() else { return };
        // The rule may have changed since they were pasted.
        let change = move |pattern: &Pattern| {
            Ok(rest.as_ref().unwrap_or(pattern).union(&convert(&cells, pattern.rule())?.pattern)?)
        };
        self.edit_then("Placing", change, |editor| editor.document.now.selection = Some(area));
    }

    pub(super) fn copy(&mut self, cut: bool) {
        let Some(area) = self.scope() else { return };
        let pattern = self.pattern().clone();
        let work = move |_| {
            let copy = Floating::copy_of(&pattern, &area)?;
            if copy.cells.is_empty() {
                bail!("nothing is alive in the selection");
            }
            let bounds = copy.cells.bounds().unwrap_or(area);
            let bare = Pattern::default().union(&copy.cells)?.translated(-bounds.x, -bounds.y);
            let mut rle = LimitedBuffer::new(MAX_COPY_BYTES);
            let bare = bare.with_rule(pattern.rule().clone());
            life_core::write(&bare, Format::Rle, &mut rle)
                .context("cannot copy so much; save it as a file")?;
            Ok((copy, String::from_utf8(rle.into_bytes())?))
        };
        let kind = if cut { TaskKind::Change } else { TaskKind::Inquiry };
        self.start_task(kind, "Copying", work, move |editor, (copy, rle): (Floating, String)| {
            editor.say(format!(
                "{} {}",
                if cut { "Cut" } else { "Copied" },
                cells(&copy.cells.population(), readable)
            ));
            editor.events.push(Event::Copied(rle));
            if cut {
                let area = copy.area.clone();
                editor.edit("Cutting", move |pattern| Ok(pattern.cleared(&area)?));
            }
            editor.clipboard = Some(copy);
        });
    }

    pub(super) fn paste_own(&mut self) {
        match self.clipboard.clone() {
            Some(copy) => self.float(copy),
            None => {
                self.say("Nothing has been copied here. To paste from elsewhere, use the system's paste key.")
            }
        }
    }

    pub(super) fn paste_text(&mut self, text: String) {
        if text.trim_start_matches('\u{feff}').trim_start().starts_with("@RULE") {
            return self.set_rule_from_file(|| Ok(text));
        }
        let (mut options, rules, rule) =
            (self.read_options(), self.rules.clone(), self.pattern().rule().clone());
        self.paste(move |monitor| {
            options.monitor = monitor;
            let read = rules.read(text.as_bytes(), options.clone());
            // A snippet often leaves its rule out, or names the present one without bringing its file.
            if read.is_err() && (!text.contains("rule") || text.contains(&name_of(&rule))) {
                options.rule = Some(rule.with_grid_of("")?);
                return Ok(rules.read(text.as_bytes(), options).or(read)?.pattern);
            }
            Ok(read?.pattern)
        });
    }

    pub(super) fn paste_builtin(&mut self, name: String) {
        self.paste(move |_| builtin(&name));
    }

    fn paste(&mut self, read: impl FnOnce(Monitor) -> anyhow::Result<Pattern> + Send + 'static) {
        let work = |monitor| {
            let pattern = read(monitor).context("cannot paste")?;
            let bounds = pattern.bounds().context("cannot paste: the text holds no live cells")?;
            Ok(Floating::copy_of(&pattern, &bounds)?)
        };
        self.start_task(TaskKind::Change, "Pasting", work, |editor, pasted: Floating| {
            if editor.pattern().is_empty() { editor.paste_alone(pasted.cells) } else { editor.float(pasted) }
        });
    }

    /// With nothing to line it up against, a paste lands at once, and brings its name and any rule
    /// other than the default.
    fn paste_alone(&mut self, pasted: Pattern) {
        self.floating = None;
        let change = move |empty: &Pattern| {
            let rule = if *pasted.rule() == Default::default() { empty.rule() } else { pasted.rule() };
            Ok(pasted.centred().with_rule(rule.clone()).with_generation(empty.generation()))
        };
        self.edit_then("Pasting", change, |editor| {
            editor.document.now.selection = None;
            editor.fit();
        });
    }

    fn float(&mut self, mut floating: Floating) {
        floating.carry_to(self.focus());
        self.pointer.end_gesture();
        let (made_for, rule) = (floating.cells.rule(), self.pattern().rule());
        let is_foreign = name_of(made_for) != name_of(rule) && *made_for != Default::default();
        let loses_states =
            (1..made_for.states()).any(|state| made_for.converts(state as u8, rule) != state as u8);
        if is_foreign {
            let loss = if loses_states { "States that this rule lacks will be converted. " } else { "" };
            self.say(format!("This was made for the rule {made_for}. {loss}R changes the rule."));
        }
        self.floating = Some(floating);
    }
}

fn name_of(rule: &Rule) -> String {
    name_and_grid(&rule.to_string()).0.into()
}
