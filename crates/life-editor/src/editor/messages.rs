//! What the editor says, and what it offers to do next.

use life_core::{ErrorKind, Rule};

use super::Editor;
use crate::event::{Event, Notice, Report};
use crate::flags::without_flags;
use crate::model::offer::Offer;
use crate::model::rule_finder::MissingRule;

impl Editor {
    /// Shows a message until the user's next command.
    pub fn say(&mut self, text: impl Into<String>) {
        (self.notice, self.offer) = (self.notice_of(text.into(), false), None);
    }

    /// Shows an error until the user's next command.
    pub fn complain(&mut self, error: impl Into<anyhow::Error>) {
        let error = error.into();
        let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<life_core::Error>());
        let lacks_memory = causes.any(|cause| cause.kind() == ErrorKind::OutOfMemory);
        let advice = if lacks_memory { format!(". For more, {}.", self.more_memory) } else { String::new() };
        (self.notice, self.offer) = (self.notice_of(format!("{error:#}{advice}"), true), None);
        if let Some(MissingRule { file_name, .. }) = error.downcast_ref() {
            self.awaited = self.retry.take().map(|retry| (file_name.clone(), retry));
            self.offer = Some(Offer::RuleFile(file_name.clone()));
            self.events.push(Event::LacksRuleFile(file_name.clone()));
        }
    }

    /// Keeps the program's flags, and the contents of the files in its rule folders, out of every message.
    pub(crate) fn speak_to_a_page(&mut self) {
        (self.rules.quotes_files, self.has_flags) = (false, false);
    }

    fn notice_of(&self, text: String, is_error: bool) -> Option<Notice> {
        Some(Notice::new(if self.has_flags { text } else { without_flags(&text) }, is_error))
    }

    /// Has an [`Event::Outcome`] tell whether the last command failed, once it has taken effect.
    pub fn ask_outcome(&mut self, id: u64) {
        self.in_turn(move |editor| {
            let error =
                editor.notice.as_ref().filter(|notice| notice.is_error).map(|notice| notice.text.clone());
            editor.events.push(Event::Outcome { id, error });
        });
    }

    pub(super) fn has_failed(&self) -> bool {
        self.notice.as_ref().is_some_and(|notice| notice.is_error)
    }

    /// The user has asked for something new.
    pub(super) fn forget_message(&mut self) {
        (self.notice, self.offer) = (None, None);
    }

    /// Adds to the message that is showing, unless that is an error, which this success outdates.
    pub(super) fn say_also(&mut self, text: &str) {
        let earlier = self.notice.take().filter(|notice| !notice.is_error);
        let earlier = earlier.map(|notice| format!("{}. ", notice.text.trim_end_matches('.')));
        self.notice = self.notice_of(earlier.unwrap_or_default() + text, false);
    }

    /// Adds any warnings about a file to the message.
    pub fn warn(&mut self, warnings: &[String]) {
        if !warnings.is_empty() {
            self.say_also(&format!("Warning: {}", warnings.join("; ")));
        }
    }

    /// Tells of a change of rule or grid that came with something else, and offers the `earlier` back.
    pub(super) fn mention_rule(&mut self, earlier: Rule) {
        let rule = self.pattern().rule();
        if *rule != earlier {
            self.say_also(&format!("The rule is now {rule}, in place of {earlier}."));
            self.offer = Some(Offer::Rule(earlier));
        }
    }

    pub(super) fn show_report(&mut self, report: Report, offer: Option<Offer>) {
        self.events.push(Event::Report(Report { offer: offer.as_ref().map(Offer::label), ..report }));
        if offer.is_some() {
            (self.notice, self.offer) = (None, offer);
        }
    }

    pub(super) fn accept(&mut self, offer: Option<Offer>) {
        match offer {
            Some(Offer::Rule(rule)) => self.change_rule(|_| Ok(rule)),
            Some(Offer::Generation(generation)) => self.go_to(generation),
            Some(Offer::Longer(study, time)) => self.study(study, Some(time)),
            Some(Offer::Solve(puzzle, time)) => self.solve(puzzle, time),
            Some(Offer::Describe) => self.describe(),
            Some(Offer::RuleFile(name)) => self.events.push(Event::WantsFile(name)),
            Some(Offer::Recall) => self.recall(),
            Some(Offer::Follow) => self.follow_or_fit(true),
            Some(Offer::EndLoop) => self.playback.loops_at = None,
            None => self.say("Nothing is on offer"),
        }
    }
}
