//! Finding out the facts and keys of a pattern of the library.

use life_model::error::Result;
use life_patterns::builtin::Facts;
use life_patterns::pattern::Pattern;

use super::key;
use crate::identify::{Identity, Kind, identify};
use crate::meter::if_affordable;
use crate::options::AnalysisOptions;
use crate::subject::Subject;

/// What [`identify`] says of `pattern`, and the keys by which it is to be found.
pub fn survey(pattern: &Pattern, options: &AnalysisOptions) -> Result<Facts> {
    let identity = identify(pattern, options)?;
    let Subject { lab, cells, .. } = Subject::new(pattern, options)?;
    let (rule, census) = (&lab.plain().rule, identity.census());
    let code = identity.measures().map(|measures| &*measures.apgcode).or_else(|| emitter(&identity));
    let mut keys = Vec::from_iter(code.map(|code| key::of_code(rule, code)));
    // An apgcode that spells the cells says all that they do.
    if !code.is_some_and(|code| code.starts_with('x')) {
        keys.extend(if_affordable(key::of_cells(&lab, &cells), &mut None)?.flatten());
    }
    keys.extend(census.and_then(|census| key::of_ending(rule, census)));
    Ok(Facts {
        kind: identity.kind().to_string(),
        period: identity.period(),
        speed: identity.speed(),
        lifespan: census.and_then(|census| (census.lifespan()? - pattern.generation()).to_u64()),
        remains: census.and_then(|census| census.population()?.to_u64()),
        keys,
    })
}

/// The key of the gun or puffer that the pattern's name is the name of.
///
/// A gun that stands among other objects is a part of something else. A puffer seldom starts without leaving some.
fn emitter(identity: &Identity) -> Option<&str> {
    let mut objects = identity.census()?.objects.iter();
    let is_alone = objects.all(|object| object.apgcode.starts_with("yl") || object.apgcode.starts_with("xq"));
    identity.emitter_key().filter(|_| is_alone || identity.kind() == Kind::Puffer)
}
