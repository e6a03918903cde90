//! Filling in the plot of the population.

use super::Editor;
use crate::work::survey::{Progress, Survey};
use crate::work::tasks::TaskKind;

impl Editor {
    /// Counts what the plot lacks. It does so only while the plot is on and the pattern stands still, so it
    /// never slows a run.
    pub(super) fn fill_plot(&mut self) {
        while let Some(survey) = &self.survey {
            match survey.deliver(&mut self.populations) {
                Progress::Waiting => break,
                Progress::Counted => {}
                end => (self.survey, self.has_survey_failed) = (None, end == Progress::Failed),
            }
            self.has_news = true;
        }
        let is_busy = self.playback.is_active() || self.tasks.is_running(TaskKind::Change);
        if !self.options.plot || is_busy || self.has_survey_failed {
            self.survey = None;
        } else if self.survey.is_none()
            && let Some(stretch) = self.populations.missing(&self.document.now.latest)
        {
            let history = self.document.now.history.clone();
            self.survey = Some(Survey::start(history, stretch, self.side_settings(), &*self.runner));
        }
    }
}
