//! Asking what the pattern is.

use std::time::Duration;

use life_picture::numbers::readable;

use super::Editor;
use crate::model::offer::{Offer, Study, longer_than};
use crate::model::portable::Portable;
use crate::work::questions::Examination;

impl Editor {
    /// Reports on the floating or selected cells, or else on the whole pattern.
    pub(super) fn study(&mut self, study: Study, max_time: Option<Duration>) {
        let Some(subject) = self.subject() else { return };
        let (shown, origin) = (self.pattern().clone(), &self.document.now.origin().pattern);
        let (is_part, generation) = (self.outlined().is_some(), shown.generation());
        let when = if generation.is_zero() {
            String::new()
        } else {
            format!(" at generation {}", readable(generation))
        };
        let about = format!(" of the {}{when}", if is_part { "selection" } else { "pattern" });
        let origin = (!is_part && origin.generation() < generation).then(|| Portable(origin.clone()));
        let more_memory = self.more_memory.into();
        let question = move || {
            Ok(Examination {
                study,
                pattern: Portable(subject.alone(&shown)?),
                origin,
                max_time,
                more_memory,
            })
        };
        self.ask(question, move |editor, (mut report, wants_time)| {
            report.title += &about;
            let longer = longer_than(max_time.unwrap_or_default());
            editor.show_report(report, wants_time.then_some(Offer::Longer(study, longer)));
        });
    }
}
