//! Finding the generation at which `--until stable` ends, with checkpoints on the way.

use life_core::analysis::{AnalysisOptions, Census, Ending};
use life_core::{ErrorKind, Int, Pattern};

use super::checkpoint::Checkpoint;
use super::origin::Origin;
use super::stamp::{Stage, Stamped};
use crate::cli::analysis::budget_hint;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::messages::note;
use crate::cli::progress::Progress;
use crate::cli::source::PatternArgs;

pub struct Lifespan {
    pub generation: Int,
    /// The pattern that it is counted from, and with a checkpoint the pattern at that generation.
    pub first: Pattern,
    pub last: Option<Pattern>,
}

impl Lifespan {
    /// `start` is what `source` names, and `saved` is how far the checkpoint has got from there.
    pub fn find(
        start: Stamped,
        saved: Option<Stamped>,
        source: &PatternArgs,
        options: &AnalysisOptions,
        mut checkpoint: Option<&mut Checkpoint>,
    ) -> Outcome<Self> {
        let settled = Stage::Settled { marks_are_cells: source.options.marks_are_cells() };
        let latest = saved.unwrap_or_else(|| start.clone());
        if *latest.stage() == settled {
            let generation = latest.generation().clone();
            checkpoint.into_iter().for_each(|checkpoint| checkpoint.set_stage(settled.clone(), &generation));
            return Ok(Self { generation, first: start.pattern, last: Some(latest.pattern) });
        }
        let mut origin =
            Origin::of(&start, &source.pattern, checkpoint.as_ref().map(|file| file.target().path()));
        let may_be_past = start.origin.is_some() || latest.generation() > start.generation();
        let (mut first, mut from) = (start.pattern, latest.generation().clone());
        let mut found = Self::look(latest.pattern, &mut origin, options, checkpoint.as_deref_mut())?;
        if may_be_past && found.generation == from {
            drop(found);
            note(format_args!(
                "the pattern had settled by generation {from}; going back to find out since when"
            ));
            first = origin.recall(&first, &options.settings)?;
            from = first.generation().clone();
            found = Self::look(first.clone(), &mut origin, options, checkpoint.as_deref_mut())?;
        }
        if let Some((checkpoint, last)) = checkpoint.zip(found.last.as_ref()) {
            // A pattern that begins settled may be from a run that had settled sooner.
            if found.generation > from {
                checkpoint.set_stage(settled, &found.generation);
            }
            let spare = options.settings.limits.max_memory.saturating_sub(first.memory());
            checkpoint.save_or_warn(None, |checkpoint| checkpoint.write(last, None, spare));
        }
        Ok(Self { first, ..found })
    }

    fn look(
        first: Pattern,
        origin: &mut Origin,
        options: &AnalysisOptions,
        checkpoint: Option<&mut Checkpoint>,
    ) -> Outcome<Self> {
        let (monitor, max_memory) = (&options.settings.limits.monitor, options.settings.limits.max_memory);
        let progress = Progress::of_simulation(monitor.clone(), None);
        let Some(checkpoint) = checkpoint else {
            return Ok(Self {
                generation: lifespan(life_core::analysis::census(&first, options))?,
                first,
                last: None,
            });
        };
        let mut save = |checkpoint: &mut Checkpoint, pattern: &Pattern, held: u64| {
            checkpoint.write(pattern, Some(origin), max_memory.saturating_sub(held) + pattern.memory())
        };
        let mut last = first.clone();
        let census = life_core::analysis::census_with_checkpoints(&first, options, |later| {
            last = later.clone();
            checkpoint.save_if_due(&progress, |checkpoint| save(checkpoint, later, monitor.memory()));
        });
        drop(progress);
        let can_resume = !census.as_ref().is_ok_and(|census| census.ending == Ending::Grows);
        let stop = match lifespan(census) {
            Ok(generation) => return Ok(Self { generation, first, last: Some(last) }),
            Err(stop) => stop,
        };
        let held = first.memory() + if last.generation() == first.generation() { 0 } else { last.memory() };
        if let Err(failure) = save(checkpoint, &last, held) {
            stop.report();
            return Err(failure);
        }
        Err(if can_resume { stop.with_hint(checkpoint.resume_hint()) } else { stop })
    }
}

fn lifespan(census: life_core::Result<Census>) -> Outcome<Int> {
    let census = census.map_err(|error| match error.kind() {
        ErrorKind::Cancelled => Failure::interrupted("stopped before the lifespan was known"),
        _ => error.into(),
    })?;
    let failure = match (census.lifespan(), &census.ending) {
        (Some(lifespan), _) => return Ok(lifespan.clone()),
        (None, Ending::Grows) => Failure::new("the pattern never settles: it grows for ever"),
        (None, _) => Failure::new(format_args!("the pattern's lifespan is {census}")),
    };
    Err(failure.with_hint(census.limit.and_then(budget_hint).unwrap_or("-g N advances it by N generations")))
}
