//! Questions about a pattern, whose answers may take long and cannot be paused.
//!
//! Each is plain data, so it can be answered in a job or sent to a [`Helper`](super::runner::Helper).

mod film;
mod find;
mod motion;
mod picture;
mod question;
mod solve;
mod study;

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
pub use film::{Colours, FRAMES, Film, Look};
pub use find::Find;
use life_core::analysis::{AnalysisOptions, MaxTime};
use life_core::{Limits, Settings};
pub use motion::{Lifespan, Motion, Steady};
pub use picture::{Picture, PictureKind};
pub use question::Question;
pub use solve::{Solved, Solving};
pub use study::Examination;

/// Someone is waiting, so a census or a search gets no longer than the rest.
pub const USUAL_TIME: Duration = Duration::from_secs(5);

/// What a question may spend.
pub fn budget(settings: Settings, marks_are_cells: bool) -> AnalysisOptions {
    let max_time = MaxTime::Of(USUAL_TIME);
    AnalysisOptions { max_time, settings, marks_are_cells, ..Default::default() }
}

/// Of the options, a helper gets only the memory limit and the choice about marks.
pub fn encode<Q: Question>(question: &Q, options: &AnalysisOptions) -> Result<Vec<u8>> {
    postcard::to_allocvec(&(Q::LABEL, options.settings.limits.max_memory, options.marks_are_cells, question))
        .ok()
        .context("the pattern is too large for this; select a part")
}

pub fn decode_answer<Q: Question>(reply: &[u8]) -> Result<Q::Answer> {
    let answer: Result<_, String> =
        postcard::from_bytes(reply).map_err(|error| anyhow!("{} failed: {error}", Q::LABEL))?;
    answer.map_err(anyhow::Error::msg)
}

/// What a [`Helper`](crate::Helper) does with a question.
pub fn answer(question: &[u8]) -> Vec<u8> {
    fn try_as<Q: Question>(bytes: &[u8]) -> Option<Vec<u8>> {
        let ((label, max_memory, marks_are_cells), rest): ((&str, u64, bool), _) =
            postcard::take_from_bytes(bytes).ok()?;
        let question: Q = postcard::from_bytes(Some(rest).filter(|_| label == Q::LABEL)?).ok()?;
        let options = budget(Limits::memory(max_memory).into(), marks_are_cells);
        postcard::to_allocvec(&question.answer(options).map_err(|error| format!("{error:#}"))).ok()
    }
    let kinds = [
        try_as::<Examination>,
        try_as::<Film>,
        try_as::<Find>,
        try_as::<Lifespan>,
        try_as::<Motion>,
        try_as::<Picture>,
        try_as::<Solving>,
    ];
    // An empty reply cannot be decoded, and so becomes an error.
    kinds.into_iter().find_map(|try_as| try_as(question)).unwrap_or_default()
}
