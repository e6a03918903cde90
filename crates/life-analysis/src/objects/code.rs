//! The part of an apgcode that spells the cells.

use life_patterns::format::apgcode;

use crate::lab::Lab;
use crate::meter::Budgeted;
use crate::shape::Shape;

/// Of one phase in all of the rule's orientations, the shortest encoding, and then the first in ASCII order.
pub(super) fn least_code(lab: &Lab, phase: &Shape) -> Budgeted<String> {
    let lab = lab.suited_to(phase);
    if lab.table(0).is_some() && lab.is_isotropic()? {
        return Ok(apgcode::canonical([Vec::from_iter(phase.cells().map(|cell| (cell.x, cell.y)))]));
    }
    let codes = lab.orientations()?.iter().map(|orientation| {
        let turned = phase.states().map(|(cell, state)| (orientation.apply(cell), lab.state_in_codes(state)));
        apgcode::encode_states(
            lab.rule_of_codes(),
            &Vec::from_iter(turned.map(|(cell, state)| (cell.x, cell.y, state))),
        )
    });
    Ok(codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default())
}
