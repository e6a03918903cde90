//! Finds guns and puffers among a list of cells.

use life_model::point::Point;
use num_integer::lcm;

use super::emitter::{Emitter, clusters_where, emitters, stretcher, total_gain};
use super::endurance;
use crate::lab::{Lab, Snapshot, population};
use crate::meter::{Budgeted, List};
use crate::objects::{Catalogue, Label, independent_parts};
use crate::shape::Shape;

/// What the populations say of the period.
#[derive(Clone, Copy)]
pub(crate) enum Hint {
    /// They gain the same in every run of so many generations.
    Rhythm(u64),
    /// They nearly do. The exact rhythm can be far longer, as it is a multiple of the output's periods too.
    Pulse(u64),
}

pub(crate) struct Growth {
    /// Never empty.
    pub emitters: Vec<Emitter>,
    /// The periodic objects that are no part of an emitter or its regular output.
    pub bystanders: List<Label>,
}

impl Growth {
    /// Explains `pattern`, which is at an even generation, by listing all of it.
    pub(super) fn among_cells(
        lab: &Lab,
        catalogue: &mut Catalogue,
        pattern: &Snapshot,
        hint: Hint,
    ) -> Budgeted<Option<Self>> {
        let cells = lab.shape(pattern)?;
        // Glide reflections and rotations hide up to three quarters of a period from the population.
        let periods = match hint {
            Hint::Rhythm(rhythm) => [lcm(rhythm, 2), 4 * rhythm],
            Hint::Pulse(pulse) => [lcm(pulse, 2), 2 * lcm(pulse, 2)],
        };
        for (period, is_last) in periods.into_iter().zip([false, true]) {
            let later = lab.shape(&*lab.after(pattern, period)?)?;
            let gain = later.len().saturating_sub(cells.len()) as u64;
            let steady_gain = matches!(hint, Hint::Rhythm(_)).then_some(gain);
            let mut emitters = emitters(lab, catalogue, &cells, &later, period, gain)?;
            if emitters.is_empty() && is_last && steady_gain.is_some() {
                emitters.extend(stretcher(lab, &cells, &later, period, gain)?);
            }
            if emitters.is_empty() || !(is_last || total_gain(&emitters) == gain) {
                continue;
            }
            if !endurance::lasts(lab, catalogue, pattern, &cells, &emitters, steady_gain)? {
                break;
            }
            let bystanders = bystanders(lab, catalogue, &cells, &emitters, lcm(period, 4))?;
            let emitters = emitters
                .into_iter()
                .map(|emitter| emitter.shortest(lab, pattern))
                .collect::<Budgeted<_>>()?;
            return Ok(Some(Self { emitters, bystanders }));
        }
        Ok(None)
    }
}

fn bystanders(
    lab: &Lab,
    catalogue: &mut Catalogue,
    cells: &Shape,
    emitters: &[Emitter],
    span: u64,
) -> Budgeted<List<Label>> {
    /// A larger part may be the gun, which an engine shows far sooner than a search for its period.
    const SMALL_PART: usize = 512;
    // A gun's core includes whatever stands still, but its envelope joins only what takes part.
    let is_moving =
        |cell| emitters.iter().any(|emitter| emitter.shift != Point::ZERO && emitter.core.has(cell));
    // A stretcher's core is only the tip of its trail.
    let rest = clusters_where(lab, cells, |cell, _| !is_moving(cell))?;
    let mut labels = List::new(&lab.meter);
    for part in independent_parts(lab, &rest, span)?.iter() {
        let grows = part.len() > SMALL_PART
            && population(&*lab.after(&lab.pattern(part)?, span)?) > part.len() as u64;
        if !grows && let Some(orbit) = catalogue.orbit(lab, part, span)? {
            labels.extend(orbit.labels(lab)?.iter().cloned())?;
        }
    }
    Ok(labels)
}
