//! Questions about a pattern, whose answers may take long and cannot be paused.
//!
//! Each is plain data, so it can be answered in a job or sent to a [`Helper`](super::runner::Helper).

mod find;
mod motion;
mod picture;
mod question;
mod study;

use anyhow::{Context, Result, anyhow};
pub use find::Find;
use life_core::{AnalysisOptions, Settings};
pub use motion::{Lifespan, Motion};
pub use picture::{Picture, PictureKind};
pub use question::Question;
pub use study::Examination;

pub fn answer_with<Q: Question>(question: Q, settings: Settings) -> Result<Q::Answer> {
    let mut options = AnalysisOptions::default();
    options.settings = settings;
    question.answer(options)
}

pub fn encode<Q: Question>(question: &Q, max_memory: u64) -> Result<Vec<u8>> {
    postcard::to_allocvec(&(Q::LABEL, max_memory, question))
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
        let ((label, max_memory), rest): ((&str, u64), _) = postcard::take_from_bytes(bytes).ok()?;
        let question: Q = postcard::from_bytes(Some(rest).filter(|_| label == Q::LABEL)?).ok()?;
        let mut settings = Settings::default();
        settings.max_memory = max_memory;
        postcard::to_allocvec(&answer_with(question, settings).map_err(|error| format!("{error:#}"))).ok()
    }
    let kinds =
        [try_as::<Examination>, try_as::<Find>, try_as::<Lifespan>, try_as::<Motion>, try_as::<Picture>];
    // An empty reply cannot be decoded, and so becomes an error.
    kinds.into_iter().find_map(|try_as| try_as(question)).unwrap_or_default()
}
