//! Times an engine beside the one that holds the run.

use std::time::Duration;

use life_model::clock::Instant;
use life_model::int::Int;

use crate::{Engine, Run};

/// An engine's first strides visit even what is still, so this many generations of a trial are not timed.
const UNTIMED: u64 = 16;

/// An engine that has run on the side.
pub(super) struct Trial {
    pub engine: Box<dyn Engine>,
    /// How far it is ahead of the run.
    pub generations: Int,
    /// Its seconds for each generation.
    pub pace: f64,
}

impl Trial {
    /// Advances `engine` for about `time`, by `call` generations at a time as the caller does.
    pub fn time(mut engine: Box<dyn Engine>, run: &Run, call: &Int, time: Duration) -> Option<Self> {
        let mut advance = |from: &Int, generations: Int, time: Duration| {
            let mut part = run.rehearsal(from.clone(), from + generations);
            part.for_at_most(time, |part| engine.advance(part)).ok()?;
            (!run.monitor.is_cancelled()).then(|| part.generation().clone())
        };
        let warm = advance(run.generation(), call.clone().min(UNTIMED.into()), Duration::MAX)?;
        let (start, mut now) = (Instant::now(), warm.clone());
        while now == warm || start.elapsed() < time {
            now = advance(&now, call.clone(), time.saturating_sub(start.elapsed()))?;
        }
        let pace = start.elapsed().as_secs_f64() / (&now - warm).to_f64();
        Some(Self { engine, generations: now - run.generation(), pace })
    }
}
