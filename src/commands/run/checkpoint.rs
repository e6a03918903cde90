//! Saving a run as it goes, so that another can resume it.

use std::path::Path;
use std::time::{Duration, Instant};

use life_core::files::{Format, extension};
use life_core::{Int, Pattern, Simulation};

use super::origin::{self, Origin};
use super::resume::Beginning;
use super::stamp::{Stage, Stamp, Stamped};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::interrupt::{self, Hold};
use crate::cli::messages::{note, warn};
use crate::cli::output::Output;
use crate::cli::progress::Progress;
use crate::cli::target::Target;

pub struct Checkpoint {
    output: Output,
    interval: Duration,
    max_memory: u64,
    /// Where the run is to end, as `--until` takes it.
    until: String,
    run: String,
    /// With the generation at which the run ends.
    stage: Option<(Stage, Int)>,
    /// When the last save ended. Counting from there leaves time to work however slow saving is.
    saved_at: Instant,
    /// What the file holds of this run, and the checksum of the `.start` file that it needs.
    saved_generation: Option<Int>,
    saved_origin: Option<u32>,
    has_failed: bool,
    changed_format: bool,
    _hold: Hold,
}

impl Checkpoint {
    /// Checks that a run could be resumed from `path`.
    pub fn output(path: &Path) -> Outcome<Output> {
        let format = named_format(path).unwrap_or(Format::Macrocell);
        if !matches!(format, Format::Rle | Format::Macrocell) {
            let failure = Failure::usage("a checkpoint must keep the rule, position and generation");
            return Err(failure.about(path.display()).with_hint("name a .rle or .mc file"));
        }
        let output = Output::new(path, Some(format))?;
        if !output.target.is_file() {
            return Err(Failure::usage("a checkpoint must be an ordinary file").about(path.display()));
        }
        Ok(output)
    }

    /// Takes `output` for the run, and gives what it holds if the run can go on from that.
    pub fn open(
        mut output: Output,
        interval: Duration,
        beginning: &Beginning,
    ) -> Outcome<(Self, Option<Stamped>)> {
        let (run, options) = (beginning.run()?, &beginning.source.options);
        let saved = beginning.resume(&run, output.target.path())?;
        let under_rule = Pattern::default().with_rule(beginning.start.pattern.rule().clone());
        output.format = named_format(output.target.path()).unwrap_or_else(|| Format::to_keep(&under_rule));
        output.warn_of_format(&under_rule)?;
        let stable = if options.marks_are_cells() { "stable --keep-states" } else { "stable" };
        let checkpoint = Self {
            output,
            interval,
            max_memory: options.max_memory(),
            until: beginning.end.map_or(stable.into(), Int::to_string),
            run,
            stage: None,
            saved_at: Instant::now(),
            saved_generation: saved.as_ref().map(|saved| saved.generation().clone()),
            saved_origin: saved.as_ref().and_then(|saved| saved.origin),
            has_failed: false,
            changed_format: false,
            _hold: interrupt::hold(),
        };
        Ok((checkpoint, saved))
    }

    pub fn run(&self) -> &str {
        &self.run
    }

    /// Gives the stage of a run that ends at generation `end`.
    pub fn set_stage(&mut self, stage: Stage, end: &Int) {
        self.stage = Some((stage, end.clone()));
    }

    fn stamp(&self, generation: &Int) -> Stamp {
        let stage = match &self.stage {
            Some((stage @ Stage::Advancing { .. }, end)) if generation < end => stage.clone(),
            Some((stage @ Stage::Settled { .. }, end)) if generation == end => stage.clone(),
            _ => Stage::Plain,
        };
        Stamp { run: self.run.clone(), stage }
    }

    /// `pattern` as it is saved here.
    pub fn stamped(&self, pattern: &Pattern) -> Pattern {
        self.stamp(pattern.generation()).put_on(pattern, None)
    }

    pub fn time_left(&self) -> Duration {
        self.interval.saturating_sub(self.saved_at.elapsed())
    }

    pub fn save_if_due(&mut self, progress: &Progress, save: impl FnOnce(&mut Self) -> Outcome) {
        if self.time_left().is_zero() {
            self.save_or_warn(Some(progress), save);
        }
    }

    /// A failure here does not stop the run, which would lose more than going on does.
    pub fn save_or_warn(&mut self, progress: Option<&Progress>, save: impl FnOnce(&mut Self) -> Outcome) {
        if let Err(failure) = save(self) {
            let tell = || warn(format_args!("no checkpoint was saved: {failure}"));
            progress.map_or_else(tell, |progress| progress.suspend(tell));
            self.has_failed = true;
        }
        self.saved_at = Instant::now();
    }

    pub fn target(&self) -> &Target {
        &self.output.target
    }

    pub fn resume_hint(&self) -> String {
        let (target, until) = (self.target(), &self.until);
        format!("the work is saved; to go on, repeat the command, or use `life run {target} --until {until}`")
    }

    /// Whether a regular checkpoint could not be written.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Saves where the run has stopped, once its engine is gone.
    pub fn save_last(&mut self, pattern: &Pattern) -> Outcome {
        if !self.holds(pattern.generation()) {
            self.write(pattern, None, self.max_memory)?;
        }
        if self.changed_format {
            note(format_args!(
                "RLE cannot hold the pattern, so {} is in the macrocell format",
                self.target()
            ));
        }
        Ok(())
    }

    pub fn save(&mut self, simulation: &mut Simulation) -> Outcome {
        if self.holds(simulation.generation()) {
            return Ok(());
        }
        let pattern = simulation.snapshot()?;
        self.write(&pattern, None, self.max_memory.saturating_sub(simulation.memory()))
    }

    /// Whether the file has got as far as `generation`.
    fn holds(&self, generation: &Int) -> bool {
        self.saved_generation.as_ref().is_some_and(|saved| saved >= generation)
    }

    /// Saves `pattern`, with its `origin` if the lifespan is being sought. Only that search can have gone too far,
    /// so any other checkpoint is never put back.
    pub fn write(&mut self, pattern: &Pattern, origin: Option<&mut Origin>, max_memory: u64) -> Outcome {
        if self.saved_origin.is_none() && self.holds(&(pattern.generation() + 1)) {
            return Ok(());
        }
        let (path, stamp) = (self.output.target.path(), self.stamp(pattern.generation()));
        let spare = max_memory.saturating_sub(pattern.memory());
        let origin = origin.map_or(Ok(None), |origin| origin.keep(path, &stamp, pattern, spare))?;
        // Files are read by their contents, so a pattern that has outgrown RLE can keep its name.
        if self.output.format == Format::Rle && outgrows_rle(pattern) {
            self.output.format = Format::Macrocell;
            self.changed_format = true;
        }
        self.output.write(&stamp.put_on(pattern, origin), max_memory)?;
        if let Some(unneeded) = std::mem::replace(&mut self.saved_origin, origin).filter(|_| origin.is_none())
        {
            origin::discard(path, unneeded);
        }
        self.saved_generation = Some(pattern.generation().clone());
        Ok(())
    }
}

fn named_format(path: &Path) -> Option<Format> {
    Format::from_extension(&extension(path)?)
}

/// Whether RLE would be refused, or would spend seconds spelling out what the tree shares.
fn outgrows_rle(pattern: &Pattern) -> bool {
    let is_vast_and_regular = pattern.population() > Int::from((8 * pattern.memory()).max(1 << 24));
    is_vast_and_regular || life_core::files::check_write(pattern, Format::Rle).is_err()
}
