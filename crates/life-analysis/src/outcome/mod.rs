//! What becomes of a pattern.
//!
//! The pattern is run in stages of doubling length. Each stage watches a window of single generations and
//! then jumps ahead. The populations in the window only suggest a period: every answer is then established
//! on the cells.

mod cycle;
mod growth;
mod history;
mod rhythm;
mod swings;
mod trend;

pub(super) use cycle::Cycle;
pub(super) use growth::{Emitter, Growth};
pub(super) use history::History;
use life_model::error::Result;
use life_model::point::Point;
use num_integer::lcm;
pub(super) use trend::growth_exponent;

use self::growth::Hint;
use super::census::Reason;
use super::lab::{Lab, Snapshot};
use super::meter::{Budgeted, Halt, List};
use super::objects::{Ash, Catalogue, Label};
use super::options::Resource;
use crate::simulation::Simulation;

const FIRST_WINDOW: u64 = 32;
const GLANCE: u64 = 64;
/// Windows up to this length are watched even in haste.
const SHORT_WINDOW: u64 = 256;
/// A jump, in windows. Engines are several times faster in a jump than in single steps.
const JUMP: u64 = 3;
/// Keeps generations, and the distances that they give, exact in an `f64`.
const LAST_GENERATION: u64 = 1 << 45;
/// Populations are kept for no more than this many generations of a window.
const LONGEST_RECORD: u64 = 1 << 20;

pub(super) enum Outcome {
    Cycle(Cycle),
    /// Objects that never meet again, some of them moving apart.
    Ash(Ash),
    Growth(Growth),
    Unknown(Resource, Option<Reason>),
}

impl Outcome {
    /// The objects that the pattern ends as.
    pub fn labels(&self, lab: &Lab, catalogue: &mut Catalogue, history: &History) -> Budgeted<List<Label>> {
        let labels = match self {
            Self::Cycle(cycle) => {
                cycle.labels(lab, catalogue, &lab.after(history.latest(), history.now() % 2)?)?
            }
            Self::Ash(ash) => Some(ash.labels(lab)?),
            Self::Growth(Growth { emitters, bystanders }) => {
                let mut labels = bystanders.labels(lab)?;
                emitters.iter().try_for_each(|emitter| labels.push(emitter.label(lab)?))?;
                Some(labels)
            }
            Self::Unknown(..) => None,
        };
        labels.map_or_else(|| List::collect(&lab.meter, [Label::unknown()]), Ok)
    }
}

/// Runs the pattern of `history` until its outcome is known or the budget is spent.
pub(super) fn discover(lab: &Lab, catalogue: &mut Catalogue, history: &mut History) -> Result<Outcome> {
    conclude(lab, catalogue, history, false)
}

/// The same for one soup among many, which gets no long window while it [`swings`] wildly.
pub(super) fn discover_in_haste(
    lab: &Lab,
    catalogue: &mut Catalogue,
    history: &mut History,
) -> Result<Outcome> {
    conclude(lab, catalogue, history, lab.rule.grid().is_unbounded())
}

fn conclude(lab: &Lab, catalogue: &mut Catalogue, history: &mut History, is_hasty: bool) -> Result<Outcome> {
    let mut clues = Clues { is_hasty, ..Clues::default() };
    match run_stages(lab, catalogue, history, &mut clues) {
        Ok(outcome) => Ok(outcome),
        Err(Halt::Spent(limit)) => Ok(Outcome::Unknown(limit, clues.doubt)),
        Err(Halt::Failed(error)) => Err(error),
    }
}

fn run_stages(
    lab: &Lab,
    catalogue: &mut Catalogue,
    history: &mut History,
    clues: &mut Clues,
) -> Budgeted<Outcome> {
    let end = history.now() + lab.options.max_generations.min(LAST_GENERATION);
    let (mut window, mut is_wild) = (FIRST_WINDOW, false);
    if !clues.is_hasty
        && let Some(growth) = Growth::if_old(lab, catalogue, history.latest())?
    {
        return Ok(Outcome::Growth(growth));
    }
    loop {
        // Most ash has short periods, so a glance spares it the long window.
        for length in [GLANCE].into_iter().filter(|&glance| window > 2 * glance).chain([window]) {
            // Windows end at even generations, where orbits start.
            let steps = (length + history.now() % 2).min(end - history.now());
            if is_wild && length > GLANCE {
                history.record(lab, lab.far_after(history.latest(), steps.into())?)?;
                continue;
            }
            let candidate = (history.has_checkpoints() && length == window).then(|| history.latest().clone());
            let outcome = match watch(lab, history, steps)? {
                Seen::Cycle(cycle) => Some(Outcome::Cycle(cycle)),
                Seen::Populations(populations) => {
                    // Had it settled, the population would repeat, unless its period is longer than the window.
                    if let Some(start) = candidate
                        && rhythm::steady_period(lab, &populations)?.is_none()
                    {
                        history.checkpoint(lab, &start)?;
                    }
                    clues.follow(lab, catalogue, history, &populations)?
                }
            };
            if let Some(outcome) = outcome {
                return Ok(outcome);
            }
        }
        let left = end - history.now();
        if left == 0 {
            return Err(Halt::Spent(Resource::Generations));
        }
        let wait = clues.meeting.saturating_sub(history.now());
        let jump = wait.max(JUMP * window);
        window *= if wait > JUMP * window { 1 } else { 2 };
        // The budget's last generations go to a window, since nothing is learnt in a jump.
        let jump = jump.min(left.saturating_sub(window)) & !1;
        let later;
        (later, is_wild) = match clues.is_hasty && window >= SHORT_WINDOW && jump >= window {
            true => swings::watched_jump(lab, history.latest(), jump, is_wild)?,
            false => (lab.after(history.latest(), jump)?, is_wild),
        };
        history.record(lab, later)?;
    }
}

/// What earlier windows have taught.
#[derive(Default)]
struct Clues {
    /// How often the population was periodic and the pattern still did not come apart.
    failures: u32,
    /// Nothing happens before this generation, when two objects meet.
    meeting: u64,
    /// Why the latest growth was not understood.
    doubt: Option<Reason>,
    is_hasty: bool,
}

impl Clues {
    /// Puts to the test what the populations up to the latest snapshot suggest.
    fn follow(
        &mut self,
        lab: &Lab,
        catalogue: &mut Catalogue,
        history: &History,
        populations: &[i64],
    ) -> Budgeted<Option<Outcome>> {
        let (pattern, now) = (history.latest(), history.now() as i64);
        if !lab.rule.grid().is_unbounded() || now % 2 == 1 {
            return Ok(None);
        }
        let window = populations.len() as u64;
        let span = if let Some(rhythm) = rhythm::steady_period(lab, populations)? {
            // A period can be any multiple of the population's, so each failure looks further.
            self.failures += 1;
            (lcm(rhythm, 4) << (self.failures - 1).min(20)).min(2 * window)
        } else if let hints = self.hints(lab, populations)?
            && !hints.is_empty()
        {
            return self.explain_growth(lab, catalogue, pattern, &hints, window);
        } else if rhythm::is_level(populations) {
            // A collection repeats far later than any of its objects does.
            window / 2
        } else {
            // A glance is too short to show that the growth has ended.
            self.doubt = self.doubt.filter(|_| window <= GLANCE + 1);
            return Ok(None);
        };
        self.doubt = None;
        let Some(ash) = Ash::of_pattern(lab, catalogue, pattern, now, span, Point::ZERO)? else {
            return Ok(None);
        };
        let Some(meeting) = ash.first_meeting(lab, now..i64::MAX)? else {
            return Ok(Some(Outcome::Ash(ash)));
        };
        self.meeting = meeting as u64;
        Ok(None)
    }

    /// The signs of growth, the best first.
    fn hints(&self, lab: &Lab, populations: &[i64]) -> Budgeted<Vec<Hint>> {
        let hint = Hint::of(lab, populations)?;
        let rises =
            !self.is_hasty && !matches!(hint, Some(Hint::Rhythm(_))) && rhythm::rises_evenly(populations);
        Ok(hint.into_iter().chain(rises.then_some(Hint::Rise)).collect())
    }

    fn explain_growth(
        &mut self,
        lab: &Lab,
        catalogue: &mut Catalogue,
        pattern: &Snapshot,
        hints: &[Hint],
        window: u64,
    ) -> Budgeted<Option<Outcome>> {
        for &hint in hints {
            match Growth::find(lab, catalogue, pattern, hint, window)? {
                Ok(growth) => return Ok(Some(Outcome::Growth(growth))),
                // Chaos can seem to have a pulse.
                Err(Reason::Unexplained) if matches!(hint, Hint::Pulse(_)) => {}
                Err(reason) => {
                    self.doubt = Some(reason);
                    break;
                }
            }
        }
        Ok(None)
    }
}

enum Seen {
    Cycle(Cycle),
    /// Each less that at the start, which may be of any size.
    Populations(List<i64>),
}

/// Takes `window` single steps from the latest snapshot, unless that recurs sooner.
fn watch(lab: &Lab, history: &mut History, window: u64) -> Budgeted<Seen> {
    let mut populations = List::with_capacity(&lab.meter, window.min(LONGEST_RECORD) as usize)?;
    let start = history.latest();
    let (mut experiment, start_population) = (lab.start_stepping(start), start.population());
    for period in 1..=window {
        experiment.advance(1)?;
        let population = experiment.look(Simulation::population)?;
        if population == start_population
            && period.is_multiple_of(lab.beat())
            && let Some(cycle) = Cycle::between(lab, start, &mut experiment, period)?
        {
            return Ok(Seen::Cycle(cycle));
        }
        if window - period < LONGEST_RECORD {
            populations.push((population - &start_population).to_i64().unwrap_or(i64::MAX))?;
        }
    }
    history.record(lab, experiment.snapshot()?)?;
    Ok(Seen::Populations(populations))
}
