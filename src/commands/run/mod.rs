//! `life run`.

mod checkpoint;
mod files;
mod goal;
mod last_save;
mod lifespan;
mod origin;
mod report;
mod resume;
mod samples;
mod stamp;

use std::path::PathBuf;
use std::time::Duration;

use clap::ValueHint;
use life_core::{ErrorKind, Int, Pattern, Simulation};
use life_picture::PopulationChart;

use self::checkpoint::Checkpoint;
use self::files::Files;
use self::goal::Goal;
use self::last_save::LastSave;
use self::lifespan::Lifespan;
use self::report::Report;
use self::resume::{Beginning, is_input};
use self::samples::{Samples, Schedule};
use self::stamp::Stamped;
use crate::cli::analysis::BudgetArgs;
use crate::cli::cluster::ranks;
use crate::cli::engine::EngineArgs;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::lock::lock;
use crate::cli::messages::note;
use crate::cli::output::{Output, OutputArgs};
use crate::cli::parse;
use crate::cli::picture::save_plot;
use crate::cli::progress::Progress;
use crate::cli::source::PatternArgs;
use crate::cli::summary::Summary;

/// Without `--every`, a plot takes up to 2^10 samples. They are a power of two apart, which is one jump
/// for HashLife.
const PLOT_SAMPLE_BITS: u64 = 10;

pub const ABOUT: &str = "Advance a pattern by any number of generations";

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
#[command(after_help = "\
Examples:
  life run acorn -g 5206
  life run r-pentomino --until stable -o ash.rle
  life run gosper-gun -g 10^100 -o far.mc
  life run soup:64x64 --rule 345/2/4 -g 1000 -o star-wars.rle
  life run soup:512x512 --rule B3/S23:T512,512 -g 5000 --every 10 --plot population.svg")]
pub struct Args {
    #[command(flatten)]
    pattern: PatternArgs,

    #[command(flatten)]
    goal: Goal,

    #[command(flatten)]
    output: OutputArgs,

    /// Print JSON
    #[arg(long)]
    json: bool,

    /// Print a CSV row, or with --json an object, at the start, every N generations and at the end
    #[arg(long, value_name = "N", value_parser = parse::positive_count)]
    every: Option<Int>,

    /// Draw population against generation
    #[arg(long, value_name = "FILE.svg", value_hint = ValueHint::FilePath)]
    plot: Option<PathBuf>,

    /// Save here regularly and when interrupted; the same command then goes on from there
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    checkpoint: Option<PathBuf>,

    /// The time between checkpoints, as in 30s, 10m or 2h
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = parse::duration, requires = "checkpoint")]
    checkpoint_interval: Duration,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    budget: BudgetArgs,
}

impl Args {
    pub fn run(self) -> Outcome {
        let mut settings = self.engine.settings(&self.pattern.options);
        settings.room_to_save = self.checkpoint.is_some();
        let max_memory = settings.limits.max_memory;
        let files = Files::new(&self.output, self.plot.as_deref(), self.checkpoint.as_deref())?;
        let (stdout_is_taken, has_files) = (files.take_stdout(), !files.is_empty());
        let Files { mut output, plot, mut checkpoint } = files;

        let _lock = checkpoint.as_ref().map(|output| lock(&output.target)).transpose()?;

        // No process holds all of a soup that is split over ranks. Like an empty pattern, it is at generation 0.
        let split = if self.goal.is_stable() { None } else { ranks::split_soup(&self.pattern, &settings)? };
        let start = Stamped::from(match &split {
            Some(soup) => Pattern::default().with_rule(soup.rule().clone()),
            None => self.pattern.load_before_saving(output.iter_mut().chain(&mut checkpoint))?,
        });
        output.iter().try_for_each(|output| output.check_rule(start.pattern.rule()))?;
        let mut end = self.goal.generation(&start, &self.budget)?;
        let (mut checkpoint, saved) = match checkpoint {
            Some(output) => self.open(output, &start, &mut end).map(|(file, saved)| (Some(file), saved))?,
            None => (None, None),
        };

        // The input's name and comments may be newer than the checkpoint's.
        let saved = saved.map(|mut saved: Stamped| {
            if split.is_none() {
                let (name, comments) = (start.pattern.name().unwrap_or_default(), start.pattern.comments());
                saved.pattern = saved.pattern.with_name(name).with_comments(comments);
            }
            saved
        });

        let report = Report::start(self.json, stdout_is_taken);
        let (first, mut later, end) = match end {
            Some(end) => (start.pattern, saved.map(|saved| saved.pattern), end),
            None => {
                let mut options = self.budget.options(&self.pattern.options, settings.clone());
                // A census hands out its checkpoints while no engine is running.
                options.settings.room_to_save = false;
                let found = Lifespan::find(start, saved, &self.pattern, &options, checkpoint.as_mut())?;
                (found.first, found.last, found.generation)
            }
        };
        let schedule = self.schedule(first.generation(), &end);
        let samples = checkpoint.as_ref().filter(|_| schedule.is_some());
        let samples = samples.and_then(|file| Samples::open(file.target().path(), file.run(), first.rule()));
        if let Some((schedule, reached)) = schedule.as_ref().zip(later.as_ref().map(Pattern::generation))
            && reached > first.generation()
            && !samples.as_ref().is_some_and(|samples| samples.reach(schedule, reached))
        {
            if !self.goal.is_stable() {
                note("its samples were not kept, so the run takes them from the start");
            }
            later = None;
        }
        // The ranks hold one simulation at a time.
        let split = split.filter(|_| later.is_none());
        let pattern = later.unwrap_or(first);
        let simulation = split.map_or_else(|| ranks::simulate(pattern, settings), Ok)?;

        let shows_rows = self.every.is_some() && report.is_on_terminal();
        let mut job = Job {
            progress: match shows_rows {
                true => Progress::unseen(simulation.monitor()),
                false => Progress::of_simulation(simulation.monitor(), Some(end.clone())),
            },
            checkpoint,
            samples,
            plot: plot.is_some().then(PopulationChart::default),
            simulation,
            report,
        };
        let outcome = job.run(&end, schedule.as_ref(), self.every.is_some());
        let outcome = outcome.map_err(|failure| if has_files { failure.with_work_lost() } else { failure });
        let Job { simulation, report, progress, checkpoint, samples, plot: chart } = job;
        drop((progress, samples));

        // A failure of one result must not cost the others, which may have taken hours.
        let has_ended = outcome.is_ok();
        let summary = (has_ended && self.every.is_none()).then(|| report.summary(&simulation));
        let last_save = LastSave { checkpoint, output, time_spent: report.elapsed(), max_memory };
        let mut failures = last_save.save(simulation, outcome);
        if has_ended && let Some((target, chart)) = plot.zip(chart) {
            failures.extend(save_plot(chart, &target, &self.pattern.pattern).err());
        }
        failures.extend(summary.and_then(|summary| report.print(summary).err()));
        first_failure(failures)
    }

    /// Opens the checkpoint of a run from `start`, and gives what it holds if the run goes on from that.
    fn open(
        &self,
        output: Output,
        start: &Stamped,
        end: &mut Option<Int>,
    ) -> Outcome<(Checkpoint, Option<Stamped>)> {
        let in_place = self.goal.in_place(start).filter(|_| is_input(&self.pattern, output.target.path()));
        if let Some((_, to)) = &in_place {
            *end = Some(to.clone());
        }
        let beginning = Beginning { source: &self.pattern, start, end: end.as_ref() };
        let (mut checkpoint, saved) = Checkpoint::open(output, self.checkpoint_interval, &beginning)?;
        if let Some((stage, to)) = in_place {
            checkpoint.set_stage(stage, &to);
        }
        if let Some(saved) = &saved {
            let (from, to) = (saved.generation(), end.as_ref().map(|end| format!(" of {end}")));
            note(format_args!(
                "going on from {}, at generation {from}{}",
                checkpoint.target(),
                to.unwrap_or_default()
            ));
        }
        Ok((checkpoint, saved))
    }

    /// When a run from `first` to `end` is sampled, if it is.
    fn schedule(&self, first: &Int, end: &Int) -> Option<Schedule> {
        let of_plot = || Int::power_of_two((end - first).bits().saturating_sub(PLOT_SAMPLE_BITS) as u32);
        let stride = self.every.clone().or_else(|| self.plot.is_some().then(of_plot))?;
        Some(Schedule { first: first.clone(), stride })
    }
}

/// Returns the first failure, having reported the rest.
fn first_failure(failures: Vec<Failure>) -> Outcome {
    let mut failures = failures.into_iter();
    let first = failures.next();
    for failure in failures {
        failure.report();
    }
    first.map_or(Ok(()), Err)
}

/// A simulation, and all that watches it as it runs.
struct Job {
    simulation: Simulation,
    report: Report,
    progress: Progress,
    checkpoint: Option<Checkpoint>,
    samples: Option<Samples>,
    plot: Option<PopulationChart>,
}

impl Job {
    fn run(&mut self, end: &Int, schedule: Option<&Schedule>, prints_rows: bool) -> Outcome {
        let Some(schedule) = schedule else { return self.advance_to(end) };
        if prints_rows {
            self.report.header(&self.simulation)?;
        }
        let resumed_at = self.simulation.generation().clone();
        if let Some(mut samples) = self.samples.take() {
            samples.replay(schedule, &resumed_at, |sample| {
                match self.simulation.monitor().is_cancelled() {
                    true => Err(Failure::interrupted(format_args!("stopped at generation {resumed_at}"))),
                    false => self.show(sample, prints_rows),
                }
            })?;
            self.samples = Some(samples);
        }
        let mut due = schedule.next_from(&resumed_at);
        loop {
            self.advance_to((&due).min(end))?;
            let sample = Summary::of_simulation(&self.simulation);
            if let Some(samples) = &mut self.samples {
                samples.add(&sample);
            }
            self.show(&sample, prints_rows)?;
            if sample.generation == *end {
                return Ok(());
            }
            due += &schedule.stride;
        }
    }

    fn show(&mut self, sample: &Summary, prints_rows: bool) -> Outcome {
        if let Some(plot) = &mut self.plot {
            plot.add(&sample.generation, &sample.population);
        }
        if prints_rows { self.report.row(sample, &self.simulation) } else { Ok(()) }
    }

    fn advance_to(&mut self, end: &Int) -> Outcome {
        let simulation = &mut self.simulation;
        while simulation.generation() < end {
            let remaining = end - simulation.generation();
            let advanced = match &self.checkpoint {
                Some(checkpoint) => simulation.advance_for(remaining, checkpoint.time_left()).map(drop),
                None => simulation.advance(remaining),
            };
            advanced.map_err(|error| match error.kind() {
                ErrorKind::Cancelled => {
                    Failure::interrupted(format_args!("stopped at generation {}", simulation.generation()))
                }
                _ => Failure::from(error).about(format_args!("at generation {}", simulation.generation())),
            })?;
            if let Some(checkpoint) = &mut self.checkpoint {
                checkpoint.save_if_due(&self.progress, |checkpoint| {
                    self.samples.iter_mut().for_each(Samples::flush);
                    checkpoint.save(simulation)
                });
            }
        }
        Ok(())
    }
}
