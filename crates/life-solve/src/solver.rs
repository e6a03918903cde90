//! A search from its start to its answer.

use std::time::Duration;

use life_analysis::library::Library;
use life_analysis::simulation::Simulation;
use life_analysis::{AnalysisOptions, MaxTime, Resource, identify};
use life_engines::settings::Settings;
use life_model::clock::Instant;
use life_model::error::{Error, ErrorKind, Result};
use life_model::limits::Limits;
use life_model::monitor::Monitor;
use life_model::rect::Rect;
use life_patterns::pattern::Pattern;

use crate::answer::{Answer, Solution, Verdict};
use crate::checkpoint::Checkpoint;
use crate::findings::{Findings, Wish};
use crate::methods::{Status, Turn};
use crate::portfolio::Portfolio;
use crate::problem::Problem;
use crate::problem::task::{Aim, Posed};
use crate::shape::Shape;

/// A name is not worth a longer wait.
const NAMING_TIME: Duration = Duration::from_millis(250);

/// Which solutions are wanted, and what the search may spend. The default is any one, however long that takes.
#[derive(Clone, Debug, Default)]
pub struct SolveOptions {
    /// The most cells in generation 0.
    pub max_population: Option<u64>,
    /// Only a solution with the fewest cells in generation 0.
    pub smallest: bool,
    /// Every solution, once each up to position, phase and the rule's own symmetries.
    pub all: bool,
    /// How long to look.
    pub max_time: Option<Duration>,
    /// The threads, the memory limit, and the monitor that cancels.
    pub settings: Settings,
    /// Where names come from.
    pub library: Library,
}

impl SolveOptions {
    fn deadline(&self) -> Option<Instant> {
        Instant::now().checked_add(self.max_time?)
    }
}

impl From<Limits> for SolveOptions {
    fn from(limits: Limits) -> Self {
        Self { settings: limits.into(), ..Self::default() }
    }
}

/// Finds what `problem` describes, or proves that there is none.
///
/// Fails if the problem contradicts itself or is too large, or if the search is cancelled. Which solution comes first may
/// differ from run to run, since several methods take turns by the clock.
///
/// ```
/// use life_core::solving::{Periodic, SolveOptions, Space, Verdict, solve};
///
/// let ship = Periodic { shift: (1, 1), ..Periodic::new(Space::Box(4, 4), 4) };
/// assert_eq!(solve(ship, &SolveOptions::default())?.solutions[0].name, Some("glider"));
///
/// let oscillator = Periodic::new(Space::Box(5, 5), 3);
/// assert_eq!(solve(oscillator, &SolveOptions::default())?.verdict, Verdict::None);
/// # Ok::<(), life_core::Error>(())
/// ```
pub fn solve(problem: impl Into<Problem>, options: &SolveOptions) -> Result<Answer> {
    let mut solver = Solver::new(problem, options)?;
    while !solver.search_for(Duration::from_secs(1))? {}
    solver.answer()
}

/// A search in slices, between which it can be watched or saved. After a cancellation it still has its answer so far.
pub struct Solver {
    posed: Posed,
    options: SolveOptions,
    portfolio: Portfolio,
    findings: Findings,
    solutions: Vec<(Shape, Solution)>,
    /// The solutions of a checkpoint that are still to be checked and named. The clock starts after them.
    recalled: Vec<Shape>,
    /// What is left of the solutions' share of the memory.
    room: u64,
    deadline: Option<Instant>,
    is_settled: bool,
    limit: Option<Resource>,
}

/// How a search stands.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The solutions so far.
    pub solutions: usize,
    /// The fewest cells among them.
    pub least_population: Option<usize>,
    /// The rows of the longest partial pattern.
    pub longest_partial: Option<usize>,
}

impl Solver {
    /// Checks the problem, and does no search yet.
    pub fn new(problem: impl Into<Problem>, options: &SolveOptions) -> Result<Self> {
        Self::start(&problem.into(), options, None)
    }

    /// Goes on from a [`checkpoint`](Self::checkpoint). Fails if that was of another problem, or of other wishes.
    pub fn resume(
        problem: impl Into<Problem>,
        options: &SolveOptions,
        checkpoint: &Checkpoint,
    ) -> Result<Self> {
        Self::start(&problem.into(), options, Some(checkpoint))
    }

    fn start(problem: &Problem, options: &SolveOptions, checkpoint: Option<&Checkpoint>) -> Result<Self> {
        let (mut posed, &SolveOptions { max_population, smallest, all, .. }) = (problem.posed()?, options);
        if let Some(most) = max_population {
            let least = posed.task.least_population();
            if most < least as u64 {
                return Err(Error::invalid(format!(
                    "a solution has {least} or more cells, so not at most {most}"
                )));
            }
            posed.words += &format!(", with at most {most} cells");
        }
        let max_population = max_population.map(|most| usize::try_from(most).unwrap_or(usize::MAX));
        let (wish, memory) = (Wish { max_population, smallest, all }, options.settings.limits.max_memory);
        checkpoint.map(|checkpoint| checkpoint.check(&title(&posed, wish))).transpose()?;
        let position = checkpoint.and_then(|checkpoint| checkpoint.position.clone());
        let solver = Self {
            is_settled: checkpoint.is_some() && position.is_none(),
            portfolio: Portfolio::new(&posed.task, wish, memory - memory / 4, position)?,
            findings: Findings::new(&posed.task, wish),
            posed,
            options: options.clone(),
            solutions: Vec::new(),
            recalled: checkpoint.iter().flat_map(|checkpoint| checkpoint.solutions()).collect(),
            room: memory / 4,
            deadline: options.deadline(),
            limit: None,
        };
        if let Some((reach, shape)) = checkpoint.and_then(Checkpoint::partial) {
            solver.findings.offer_partial(reach, || shape);
        }
        Ok(solver)
    }

    /// Takes in the checkpoint's solutions until `end`, and returns whether that is done.
    fn recall(&mut self, end: Instant) -> Result<bool> {
        while let Some(shape) = self.recalled.last() {
            self.options.settings.limits.monitor.check("the search")?;
            if !self.holds(shape)? {
                return Err(Error::invalid("the checkpoint is damaged"));
            }
            self.recalled.pop().into_iter().for_each(|shape| self.findings.offer(shape));
            self.collect()?;
            self.deadline = self.options.deadline();
            if Instant::now() >= end {
                break;
            }
        }
        Ok(self.recalled.is_empty())
    }

    /// Searches for about so long, and returns whether the search is over.
    pub fn search_for(&mut self, time: Duration) -> Result<bool> {
        let end = Instant::now() + time.min(Duration::from_secs(1 << 20));
        if !self.recall(end)? {
            return Ok(false);
        }
        let end = self.deadline.map_or(end, |deadline| deadline.min(end));
        loop {
            self.collect()?;
            if self.is_settled || self.limit.is_some() {
                return Ok(true);
            }
            let Settings { limits: Limits { monitor, .. }, pin_threads, .. } = &self.options.settings;
            monitor.check("the search")?;
            if Instant::now() >= end {
                self.limit = (Some(end) == self.deadline).then_some(Resource::Time);
                return Ok(self.limit.is_some());
            }
            let threads = self.options.settings.thread_count();
            let turn = Turn { findings: &self.findings, monitor, end, threads, pins_threads: *pin_threads };
            match self.portfolio.take_turn(&turn)? {
                Status::Paused => {}
                Status::Exhausted => self.is_settled = true,
                Status::OutOfMemory => self.limit = Some(Resource::Memory),
            }
        }
    }

    /// Checks and names what the methods have found.
    fn collect(&mut self) -> Result<()> {
        for shape in self.findings.take() {
            if !self.holds(&shape)? {
                let rle = self.pattern(&shape)?.to_rle()?;
                return Err(Error::invalid(format!(
                    "a fault in life: this was found, and is no solution\n{rle}"
                )));
            }
            if self.options.smallest {
                self.solutions.retain(|(other, _)| other.population() <= shape.population());
            }
            let solution = self.named(&shape)?;
            // It is held as a list twice, as a tree, and at the end as text.
            let bytes = 1024 + 48 * shape.population() as u64 + solution.pattern.memory();
            self.room = self.room.saturating_sub(bytes);
            self.solutions.push((shape, solution));
        }
        self.is_settled |= self.findings.is_satisfied();
        if self.room == 0 {
            self.limit = Some(Resource::Memory);
        }
        Ok(())
    }

    fn pattern(&self, shape: &Shape) -> Result<Pattern> {
        let (x, y) = &self.posed.origin;
        Ok(Pattern::from_cells(shape.cells())?.with_rule(self.posed.rule.clone()).translated(x, y))
    }

    /// A solution that has been found is kept, so no cancellation stops the little work that is left on it.
    fn checking(&self) -> Settings {
        let limits = Limits { monitor: Monitor::new(), ..self.options.settings.limits };
        Settings { threads: 1, ..limits.into() }
    }

    /// Whether an ordinary engine agrees that `shape` meets the aim.
    fn holds(&self, shape: &Shape) -> Result<bool> {
        let (task, start) = (&self.posed.task, self.pattern(shape)?);
        let after = |generations: usize| {
            let mut simulation = Simulation::with_settings(start.clone(), self.checking())?;
            simulation.advance(generations as u64)?;
            simulation.snapshot()
        };
        let end = after(task.generations)?;
        match &task.aim {
            Aim::Recur { shift: (dx, dy), .. } => {
                for (period, (dx, dy)) in task.shorter_periods() {
                    if after(period)?.same_cells(&start.translated(dx, dy))? {
                        return Ok(false);
                    }
                }
                Ok(!start.is_empty() && end.same_cells(&start.translated(*dx, *dy))?)
            }
            Aim::Become { target, window: None, .. } => end.same_cells(&self.pattern(target)?),
            Aim::Become { target, window: Some(window), .. } => {
                let (x, y) = &self.posed.origin;
                let window = Rect::new(x + window.x, y + window.y, window.width, window.height);
                end.cropped(&window)?.same_cells(&self.pattern(target)?)
            }
        }
    }

    fn named(&self, shape: &Shape) -> Result<Solution> {
        let (pattern, task) = (self.pattern(shape)?, &self.posed.task);
        // A predecessor may run for long, and its name does not wait for its fate.
        let is_periodic = matches!(task.aim, Aim::Recur { .. });
        let options = AnalysisOptions {
            max_generations: if is_periodic { 4 * task.generations as u64 } else { 1 },
            max_time: MaxTime::Of(NAMING_TIME),
            settings: self.checking(),
            library: self.options.library.clone(),
            ..AnalysisOptions::default()
        };
        match identify(&pattern, &options) {
            Ok(identity) => {
                Ok(Solution { pattern, name: identity.name, apgcode: identity.apgcode().map(String::from) })
            }
            Err(error) if error.kind() == ErrorKind::OutOfMemory => {
                Ok(Solution { pattern, name: None, apgcode: None })
            }
            Err(error) => Err(error),
        }
    }

    /// For a display.
    pub fn progress(&self) -> Progress {
        Progress {
            solutions: self.solutions.len(),
            least_population: self.solutions.iter().map(|(shape, _)| shape.population()).min(),
            longest_partial: self
                .findings
                .partial()
                .map(|(reach, _)| reach.div_ceil(self.posed.task.generations)),
        }
    }

    /// The answer so far.
    pub fn answer(&self) -> Result<Answer> {
        let mut solutions = Vec::from_iter(&self.solutions);
        solutions.sort_by_cached_key(|(shape, _)| (shape.population(), shape));
        let verdict = match (self.is_settled && self.recalled.is_empty(), solutions.is_empty()) {
            (true, true) => Verdict::None,
            (true, false) => Verdict::Found,
            (false, _) => Verdict::Unknown,
        };
        let partial = self.findings.partial().filter(|_| !self.is_settled && solutions.is_empty());
        Ok(Answer {
            verdict,
            solutions: solutions.into_iter().map(|(_, solution)| solution.clone()).collect(),
            limit: self.limit.filter(|_| !self.is_settled),
            partial: partial.map(|(_, shape)| self.pattern(&shape.at_origin())).transpose()?,
            problem: self.posed.words.clone(),
        })
    }

    /// What [`resume`](Self::resume) needs. Only a search of a [width](crate::Space::Width) has one.
    pub fn checkpoint(&self) -> Option<Checkpoint> {
        let position = self.portfolio.position().filter(|_| !self.is_settled);
        let (title, solutions) = (
            title(&self.posed, self.findings.wish),
            self.solutions.iter().map(|each| &each.0).chain(&self.recalled),
        );
        self.posed
            .task
            .is_strip()
            .then(|| Checkpoint::new(title, position, solutions, self.findings.partial()))
    }
}

/// What a checkpoint knows its search by. These words are stored, so they must not change.
fn title(posed: &Posed, wish: Wish) -> String {
    let (task, (dx, dy)) = (&posed.task, posed.task.free_shift().unwrap_or_default());
    let mut title = format!(
        "--width {} --period {} --move {dx},{dy} --rule {}",
        task.area.width, task.generations, posed.rule
    );
    let flags = [
        (task.symmetries.len() > 1, " --symmetry flip-x"),
        (wish.smallest, " --smallest"),
        (wish.all, " --all"),
    ];
    title.extend(flags.into_iter().filter(|flag| flag.0).map(|flag| flag.1));
    title + &wish.max_population.map(|most| format!(" --max-population {most}")).unwrap_or_default()
}
