//! Checking a period that is too long to be found.

use life_model::error::{Error, Result};
use life_patterns::pattern::Pattern;
use num_integer::gcd;

use super::{Identity, LONGEST_PERIOD, identify, of_outcome};
use crate::census::{Ending, Reason};
use crate::lab::{Lab, Snapshot};
use crate::meter::{Budgeted, Halt};
use crate::objects::Catalogue;
use crate::options::{AnalysisOptions, IDENTIFY_TIME, MaxTime, PERIOD_TIME, Resource};
use crate::outcome::{Cycle, History, Outcome};
use crate::subject::Subject;

/// Like [`identify`], for a pattern that is said to recur after `period` generations, from 1 to 2^53. HashLife jumps
/// straight there, so this suits periods that are far too long to step through.
///
/// The answer has the least period, which may be a divisor of `period`. If the claim is wrong, the answer is that of
/// [`identify`], with [`Reason::WrongPeriod`].
///
/// ```
/// use life_core::analysis::{Reason, identify_with_period};
///
/// let glider = "bo$2bo$3o!".parse()?;
/// assert_eq!(identify_with_period(&glider, 4_000_000, &Default::default())?.period(), Some(4));
/// assert_eq!(identify_with_period(&glider, 7, &Default::default())?.reason, Some(Reason::WrongPeriod(7)));
/// # Ok::<(), life_core::Error>(())
/// ```
pub fn identify_with_period(pattern: &Pattern, period: u64, options: &AnalysisOptions) -> Result<Identity> {
    if !(1..=LONGEST_PERIOD as u64).contains(&period) {
        return Err(Error::invalid(format!("a period must be from 1 to 2^53, not {period}")));
    }
    let patient = AnalysisOptions { max_time: options.max_time.or(PERIOD_TIME), ..options.clone() };
    let Subject { lab, cells, marked } = Subject::new(pattern, &patient)?.regular()?;
    let history = History::new(&lab, &cells);
    // What is empty or takes an irregular first step has no cycle.
    let has_cycle = cells.generation() == pattern.generation() && !lab.count_live(&cells).is_zero();
    let outcome = match if has_cycle { least_cycle(&lab, history.first(), period) } else { Ok(None) } {
        Ok(cycle) => cycle.map(Outcome::Cycle),
        Err(Halt::Spent(limit)) => Some(Outcome::Unknown(limit, Some(Reason::UncheckedPeriod(period)))),
        Err(Halt::Failed(error)) => return Err(error),
    };
    if options.max_time == MaxTime::Usual {
        lab.meter.shorten_to(IDENTIFY_TIME);
    }
    if let Some(outcome) = outcome {
        return of_outcome(&lab, &cells, true, &outcome, history, Catalogue::default());
    }
    let options = AnalysisOptions { max_time: lab.meter.max_time(), ..patient };
    drop((history, cells, marked, lab));
    let identity = identify(pattern, &options)?;
    // A gun, or a ship on a torus, has a period although the whole does not recur after it.
    let reason = match (identity.period(), identity.census().map(|census| &census.ending)) {
        (Some(own), _) if period.is_multiple_of(own) => identity.reason,
        (None, Some(Ending::Unknown { growing: true, .. })) => Some(Reason::UncheckedPeriod(period)),
        _ => Some(Reason::WrongPeriod(period)),
    };
    Ok(Identity { reason, ..identity })
}

/// The cycle that `start` is in, if its period divides `period`.
fn least_cycle(lab: &Lab, start: &Snapshot, period: u64) -> Budgeted<Option<Cycle>> {
    if period > lab.options.max_generations {
        return Err(Halt::Spent(Resource::Generations));
    }
    let after = |period: u64| {
        if !period.is_multiple_of(lab.beat()) {
            return Ok(None);
        }
        let mut experiment = lab.start_far(start);
        experiment.advance(period)?;
        Cycle::between(lab, start, &mut experiment, period)
    };
    let Some(mut cycle) = after(period)? else { return Ok(None) };
    // A shorter period divides the shift too.
    let (mut rest, mut factor) = (gcd(period, gcd(cycle.step().x, cycle.step().y).unsigned_abs()), 2);
    while rest > 1 {
        lab.meter.tick(1)?;
        factor = if factor * factor > rest { rest } else { factor };
        let mut may_divide = true;
        while rest.is_multiple_of(factor) {
            rest /= factor;
            match if may_divide { after(cycle.period / factor)? } else { None } {
                Some(shorter) => cycle = shorter,
                None => may_divide = false,
            }
        }
        factor += 1;
    }
    Ok(Some(cycle))
}
