//! `life solve`.

mod checkpoint;
mod problem;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use clap::ValueHint;
use life_core::files::Format;
use life_core::solving::{self, Answer, Solution, SolveOptions, Solver, Verdict};
use life_core::{ErrorKind, Pattern, Settings};
use life_picture::numbers::grouped;
use same_file::is_same_file;

use self::checkpoint::CheckpointFile;
use self::problem::ProblemArgs;
use crate::cli::analysis::{json_line, note_limit};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::library::library;
use crate::cli::messages::note;
use crate::cli::output::{Output, OutputArgs};
use crate::cli::progress::Progress;
use crate::cli::source::LoadOptions;
use crate::cli::stdout::print;
use crate::cli::{interrupt, parse};

pub const ABOUT: &str =
    "Find a predecessor, a still life, an oscillator or a spaceship, or prove that there is none";

/// The time between two looks at the progress and the checkpoint.
const SLICE: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
#[command(after_help = "\
The result is found, none (which is proved, for this problem) or unknown (a limit came first).

Examples:
  life solve --box 16x5 --period 3 --move 0,1
  life solve --width 10 --period 10 --move 0,1 --symmetry flip-x
  life solve --complete partial.txt --smallest
  life solve --parent logo.rle --back 2 -o parent.rle")]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,

    /// The most cells in generation 0
    #[arg(long, value_name = "N", value_parser = parse::small_count::<u64>, help_heading = "Solutions")]
    max_population: Option<u64>,

    /// Find one with the fewest cells in generation 0
    #[arg(long, help_heading = "Solutions")]
    smallest: bool,

    /// Find them all, once each up to position, phase and the rule's own symmetries
    #[arg(long, help_heading = "Solutions")]
    all: bool,

    /// How long to look, as in 30s or 10m [default: until it is settled]
    #[arg(long, value_name = "TIME", value_parser = parse::duration, help_heading = "Long searches")]
    max_time: Option<Duration>,

    /// The most threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse::small_positive_count::<usize>, help_heading = "Long searches")]
    threads: Option<usize>,

    /// Save a search of a --width to FILE as it goes. The same command then goes on from there
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Long searches")]
    #[arg(conflicts_with_all = ["size", "complete", "parent"])]
    checkpoint: Option<PathBuf>,

    /// How often to save it
    #[arg(long, value_name = "TIME", value_parser = parse::duration, help_heading = "Long searches")]
    #[arg(default_value = "1m", requires = "checkpoint")]
    checkpoint_interval: Duration,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    options: LoadOptions,
}

impl Args {
    pub fn run(self) -> Outcome {
        let mut output = self.output.if_wanted()?;
        let file = self.checkpoint.as_deref().map(|path| CheckpointFile::new(path, self.checkpoint_interval));
        let mut file = file.transpose()?;
        output.iter().try_for_each(|output| self.check_output(output, file.as_ref()))?;
        let (problem, settings) =
            (self.problem.load(&self.options, output.as_mut())?, self.options.settings());
        output.iter().try_for_each(|output| output.check_rule(problem.rule()))?;
        let options = SolveOptions {
            max_population: self.max_population,
            smallest: self.smallest,
            all: self.all,
            max_time: self.max_time,
            settings: Settings { threads: self.threads.unwrap_or(settings.threads), ..settings },
            library: library().clone(),
        };
        let mut solver = match &file {
            Some(file) => file.solver(problem, &options)?,
            None => Solver::new(problem, &options)?,
        };

        let _hold = interrupt::hold();
        let is_over = search(&mut solver, file.as_mut())?;
        // Each of these is worth having, whatever becomes of the others.
        let (answer, kept) = (solver.answer()?, file.as_mut().map_or(Ok(()), |file| file.save(&solver)));
        let saved = output.as_ref().map_or(Ok(()), |output| self.save(&answer, output));
        match output {
            Some(output) if output.target.is_stdout() => note(summary(&answer)),
            _ if self.json => print(json_line(&answer))?,
            _ => print(as_text(&answer)?)?,
        }
        saved.and(kept)?;
        note_limit(answer.limit, None);
        if is_over { Ok(()) } else { Err(Failure::interrupted("stopped before the search was over")) }
    }

    fn check_output(&self, output: &Output, checkpoint: Option<&CheckpointFile>) -> Outcome {
        let target = &output.target;
        if self.json && target.is_stdout() {
            return Err(Failure::usage("the JSON and the solution cannot both go to standard output"));
        }
        if checkpoint.is_some_and(|file| file.target.collides_with(target)) {
            return Err(Failure::usage(format_args!(
                "{target} cannot hold both the solution and the checkpoint"
            )));
        }
        if self.all && !output.is_plain(Format::Rle) {
            return Err(Failure::usage("only a plain .rle file holds the several solutions of --all"));
        }
        let is_drawing = |drawing: &PathBuf| is_same_file(drawing, target.path()).unwrap_or(false);
        if self.problem.complete.as_ref().is_some_and(is_drawing) && !self.options.force {
            return Err(Failure::new(format_args!(
                "saving to {target} would lose the drawing that it holds"
            ))
            .with_hint("save to another file, or give --force"));
        }
        Ok(())
    }

    fn save(&self, answer: &Answer, output: &Output) -> Outcome {
        match &answer.solutions[..] {
            [] => Ok(()),
            [only] => output.save(&labelled(only), self.options.max_memory()),
            all => output.target.save(|sink| {
                all.iter().try_for_each(|each| Ok(sink.write_all(labelled(each).to_rle()?.as_bytes())?))
            }),
        }
    }
}

/// Returns whether the search is over, as opposed to interrupted.
fn search(solver: &mut Solver, mut file: Option<&mut CheckpointFile>) -> Outcome<bool> {
    let words = Arc::new(Mutex::new(progress_text(solver.progress())));
    let shown = words.clone();
    let progress =
        Progress::start(move || (None, shown.lock().unwrap_or_else(PoisonError::into_inner).clone()));
    loop {
        match solver.search_for(SLICE) {
            Ok(false) => {}
            Ok(true) => return Ok(true),
            Err(error) if error.kind() == ErrorKind::Cancelled => return Ok(false),
            Err(error) => return Err(error.into()),
        }
        *words.lock().unwrap_or_else(PoisonError::into_inner) = progress_text(solver.progress());
        if let Some(file) = &mut file {
            progress.suspend(|| file.save_if_due(solver));
        }
    }
}

fn progress_text(progress: solving::Progress) -> String {
    match (progress.least_population, progress.longest_partial) {
        (Some(cells), _) => {
            format!("searching: {} so far, the smallest of {cells} cells", grouped(progress.solutions))
        }
        (_, Some(rows)) => format!("searching: the longest partial result has {rows} rows"),
        _ => "searching".into(),
    }
}

fn summary(answer: &Answer) -> String {
    let (problem, count) = (&answer.problem, answer.solutions.len());
    let stop = answer
        .limit
        .map_or("the search was stopped".into(), |limit| format!("the {limit} limit was reached"));
    match answer.verdict {
        Verdict::None => format!("none: there is no {problem}"),
        Verdict::Found if count == 1 => format!("found: 1 solution for a{} {problem}", n_before(problem)),
        Verdict::Found => format!("found: {} solutions for a{} {problem}", grouped(count), n_before(problem)),
        Verdict::Unknown if count == 0 => format!("unknown: {stop} with no {problem}"),
        Verdict::Unknown => {
            format!("unknown: {stop} with {} so far for a{} {problem}", grouped(count), n_before(problem))
        }
    }
}

fn n_before(noun: &str) -> &'static str {
    if noun.starts_with('o') { "n" } else { "" }
}

fn labelled(solution: &Solution) -> Pattern {
    let pattern = solution.pattern.clone().with_name(solution.name.unwrap_or_default());
    let code = solution.apgcode.as_ref().map(|code| format!(", {code}")).unwrap_or_default();
    let cells = life_picture::numbers::cells(&pattern.population(), grouped);
    pattern.with_comments([cells + &code])
}

fn as_text(answer: &Answer) -> Outcome<String> {
    let partial = answer
        .partial
        .iter()
        .map(|front| front.clone().with_comments(["No solution: the longest partial result"]));
    let patterns = answer.solutions.iter().map(labelled).chain(partial);
    let texts =
        patterns.map(|pattern| Ok(format!("\n{}", pattern.to_rle()?))).collect::<Outcome<String>>()?;
    Ok(format!("{}\n{texts}", summary(answer)))
}
