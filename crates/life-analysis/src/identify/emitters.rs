//! What a pattern with guns or puffers is as a whole.

use life_model::error::Result;
use life_model::point::Point;
use life_model::speed::Speed;
use num_integer::gcd;

use super::{Identity, Kind, LONGEST_PERIOD, Nature, Output};
use crate::census::{Census, ObjectCount, counted};
use crate::lab::Lab;
use crate::meter::{Budgeted, if_affordable};
use crate::options::Resource;
use crate::outcome::Emitter;

pub(super) fn identity(
    lab: &Lab,
    emitters: &[Emitter],
    census: Census,
    mut limit: Option<Resource>,
) -> Result<Identity> {
    let period = emitters.iter().try_fold(1u64, |period, emitter| {
        period
            .checked_mul(emitter.period / gcd(period, emitter.period))
            .filter(|&all| all <= LONGEST_PERIOD as u64)
    });
    let emits = period.map_or(Ok(None), |period| output(lab, emitters, period));
    let emits = if_affordable(emits, &mut limit)?.flatten();
    let first = &emitters[0];
    let moves_alike =
        |other: &Emitter| other.shift * first.period as i64 == first.shift * other.period as i64;
    let Some(period) = period.filter(|_| emitters.iter().all(moves_alike)) else {
        return Ok(Identity {
            nature: Nature::Grows { period, emits, census },
            name: None,
            age: None,
            limit,
            reason: None,
        });
    };
    let mut output = Output { emits, apgcode: format!("yl{period}"), census, modulus: None, key: None };
    let mut name = None;
    if let [only] = emitters {
        let mut objects = output.census.objects.iter();
        name =
            objects.find(|object| matches!(object.kind, Kind::Gun | Kind::Puffer)).and_then(|own| own.name);
        let portrait = if_affordable(only.portrait(lab), &mut limit)?;
        (output.modulus, output.key) =
            portrait.map(|portrait| (portrait.modulus, portrait.key.clone())).unzip();
    }
    let nature = match first.shift * (period / first.period) as i64 {
        Point::ZERO => Nature::Gun { period, output },
        Point { x: dx, y: dy } => Nature::Puffer { speed: Speed { dx, dy, period }, output },
    };
    Ok(Identity { nature, name, age: None, limit, reason: None })
}

/// What all of them make in `period`, if that is separate objects.
fn output(lab: &Lab, emitters: &[Emitter], period: u64) -> Budgeted<Option<Vec<ObjectCount>>> {
    let mut labels = Vec::new();
    for emitter in emitters {
        let Some(orbits) = &emitter.output else { return Ok(None) };
        for orbit in orbits {
            labels.extend(orbit.labels(lab)?.iter().map(|label| (label, period / emitter.period)));
        }
    }
    counted(lab, labels.into_iter()).map(Some)
}
