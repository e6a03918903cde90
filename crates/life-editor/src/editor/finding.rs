//! Finding an object in the pattern.

use anyhow::{Context, Result, anyhow};
use life_core::{Found, Monitor, Pattern, named};
use life_picture::numbers::grouped;

use super::Editor;
use crate::model::finds::Finds;
use crate::work::tasks::TaskKind;

impl Editor {
    /// Looks for the object that `text` names or spells, or with no text for the floating or selected cells.
    pub(super) fn find(&mut self, text: String) {
        if !text.trim().is_empty() {
            let read = self.snippet_reader();
            return self.find_needle(move |monitor| match named(text.trim()) {
                Some(needle) => Ok(needle),
                None => Ok(read(&text, monitor).context("that is no known name, nor a pattern")?.pattern),
            });
        }
        match self.outlined().is_some().then(|| self.subject()).flatten() {
            Some(subject) => self.find_needle(|_| Ok(subject.copied()?.cells)),
            None => self.complain(anyhow!("name an object, or select one first")),
        }
    }

    /// Reading the needle is a change, so that a dialog can wait to hear whether it made sense.
    fn find_needle(&mut self, read: impl FnOnce(Monitor) -> Result<Pattern> + Send + 'static) {
        self.start_task(TaskKind::Change, "Finding", read, |editor, needle: Pattern| {
            if needle.is_empty() {
                return editor.complain(anyhow!("there are no live cells to look for"));
            }
            editor.pause();
            let (shown, mut options) = (editor.shown().clone(), editor.analysis_options());
            let work = move |monitor| {
                options.settings.monitor = monitor;
                let Found { matches, limit, .. } =
                    life_core::find(&needle, &shown.pattern, &options).context("cannot find it")?;
                Ok((Finds::new(shown.id, matches.into_iter().map(|each| each.bounds).collect()), limit))
            };
            editor.start_task(
                TaskKind::Inquiry,
                "Finding",
                work,
                |editor, (finds, limit): (_, Option<_>)| {
                    let has_any = Option::is_some(&finds);
                    editor.finds = finds;
                    match editor.finds().map(|finds| finds.position().1) {
                        Some(count) => {
                            editor.show_match(0);
                            editor.say(format!("Found {}", grouped(count)));
                        }
                        None if has_any => editor.say("The generation has changed since the search began"),
                        None => {
                            editor.say("Found none. An object counts only where no other cell touches it.")
                        }
                    }
                    if limit.is_some() {
                        editor.say_also("Its period is unknown, so only the phase given was looked for.");
                    }
                },
            );
        });
    }

    /// What was found in the generation on screen.
    pub(super) fn finds(&self) -> Option<&Finds> {
        self.finds.as_ref().filter(|finds| finds.searched == self.shown().id)
    }

    /// Moves through what was found, and selects the one reached.
    pub(super) fn show_match(&mut self, by: isize) {
        let shown = self.shown().id;
        let Some(finds) = self.finds.as_mut().filter(|finds| finds.searched == shown) else {
            return self.say("Nothing has been found in this generation. Ctrl+F looks for an object.");
        };
        let area = finds.step(by).clone();
        if by != 0 || self.camera.visible().intersection(&area).is_none() {
            self.steer(|camera| camera.visit(&area));
        }
        self.drop_lifted();
        self.document.now.select(Some(area));
    }
}
