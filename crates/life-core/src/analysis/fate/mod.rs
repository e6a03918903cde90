//! What becomes of a pattern.
//!
//! The pattern is run in stages of doubling length. Each stage watches a window of single generations and
//! then jumps ahead. The populations in the window only suggest a period: every answer is then established
//! on the cells.

mod cycle;
mod growth;
mod history;
mod rhythm;

use num_integer::lcm;

pub(super) use cycle::Cycle;
pub(super) use growth::{Growth, Source};
pub(super) use history::History;

use super::Limit;
use super::lab::{Attempt, Halt, Lab};
use super::objects::{Ash, Catalogue, Label};
use crate::{Pattern, Result, Simulation};

const FIRST_WINDOW: u64 = 32;
/// A jump, in windows. Engines are several times faster in a jump than in single steps.
const JUMP: u64 = 3;
/// Keeps generations, and the distances that they give, exact in an `f64`.
const LAST_GENERATION: u64 = 1 << 45;
/// Populations are kept for no more than this many generations of a window.
const LONGEST_RECORD: usize = 1 << 20;

pub(super) enum Fate {
    Cycle(Cycle),
    /// Objects that never meet again, some of them moving apart.
    Ash(Ash),
    Growth(Growth),
    Unknown(Limit),
}

impl Fate {
    /// The objects that the pattern ends as.
    pub fn labels(&self, lab: &Lab, catalogue: &mut Catalogue, history: &History) -> Attempt<Vec<Label>> {
        let labels = match self {
            Self::Cycle(cycle) => cycle.labels(lab, catalogue, &lab.after(history.latest(), history.now() % 2)?)?,
            Self::Ash(ash) => Some(ash.labels(lab)?),
            Self::Growth(Growth { sources, bystanders }) => {
                Some(sources.iter().map(|source| source.label(lab)).chain(bystanders.clone()).collect())
            }
            Self::Unknown(_) => None,
        };
        Ok(labels.unwrap_or_else(|| vec![Label::unknown()]))
    }
}

/// Runs `pattern` until its fate is known or the budget is spent.
pub(super) fn discover(lab: &Lab, catalogue: &mut Catalogue, pattern: &Pattern) -> Result<(Fate, History)> {
    let mut history = History::new(lab, pattern);
    let fate = match run_stages(lab, catalogue, &mut history) {
        Ok(fate) => fate,
        Err(Halt::Spent(limit)) => Fate::Unknown(limit),
        Err(Halt::Failed(error)) => return Err(error),
    };
    Ok((fate, history))
}

fn run_stages(lab: &Lab, catalogue: &mut Catalogue, history: &mut History) -> Attempt<Fate> {
    let mut simulation = lab.start(history.latest())?;
    let end = history.now() + lab.options.max_generations.min(LAST_GENERATION);
    // Stages end at even generations, where orbits start.
    let (mut window, mut failures) = (FIRST_WINDOW + history.now() % 2, 0);
    loop {
        let populations = match watch(lab, &mut simulation, history, window.min(end - history.now()))? {
            Ok(cycle) => return Ok(Fate::Cycle(cycle)),
            Err(populations) => populations,
        };
        window -= window % 2;
        let mut jump = JUMP * window;
        if lab.rule.grid().is_unbounded() && history.now() % 2 == 0 {
            let now = history.now() as i64;
            if let Some(rhythm) = rhythm::steady_period(lab, &populations)? {
                // A period can be any multiple of the population's, so each failure looks further.
                let span = lcm(rhythm, 4).saturating_mul(1 << failures).min(2 * window);
                match Ash::find(lab, catalogue, &lab.shape(history.latest())?, now, span)? {
                    None => failures += 1,
                    Some(ash) => match ash.first_meeting(lab, now..i64::MAX)?.map(|time| (time - now) as u64) {
                        None => return Ok(Fate::Ash(ash)),
                        Some(wait) if wait > jump => (jump, window) = (wait - wait % 2, window / 2),
                        Some(_) => failures += 1,
                    },
                }
            } else if let Some(rhythm) = rhythm::growing_period(lab, &populations)?
                && let Some(growth) = Growth::find(lab, catalogue, history.latest(), rhythm)?
            {
                return Ok(Fate::Growth(growth));
            }
        }
        // The budget's last generations go to a window, since nothing is learnt in a jump.
        let left = end - history.now();
        if left == 0 {
            return Err(Halt::Spent(Limit::Generations));
        }
        window *= 2;
        lab.advance(&mut simulation, jump.min(left.saturating_sub(window) & !1))?;
        history.record(lab, &mut simulation)?;
    }
}

/// Takes `window` single steps, and gives the cycle if the pattern recurs, or else the latest populations.
fn watch(
    lab: &Lab,
    simulation: &mut Simulation,
    history: &mut History,
    window: u64,
) -> Attempt<Result<Cycle, Vec<u64>>> {
    let start = history.latest().clone();
    let start_population = start.population();
    let mut populations = Vec::new();
    for period in 1..=window {
        lab.advance(simulation, 1)?;
        let population = simulation.population();
        if population == start_population
            && period % lab.beat() == 0
            && let Some(cycle) = Cycle::between(lab, &start, simulation, period)?
        {
            return Ok(Ok(cycle));
        }
        if window - period < LONGEST_RECORD as u64 {
            populations.push(population.to_u64().unwrap_or(u64::MAX));
        }
    }
    history.record(lab, simulation)?;
    Ok(Err(populations))
}
