//! A pattern's symmetry, by Catagolue's names.

use life_model::cells::Transform;
use life_patterns::pattern::Pattern;

use crate::lab::Lab;
use crate::meter::Budgeted;
use crate::search::Symmetry;

/// `None` unless the rule is isotropic. Each phase of a cycle then has the symmetry of the one before.
pub(super) fn of(lab: &Lab, pattern: &Pattern) -> Budgeted<Option<Symmetry>> {
    let Some(bounds) = pattern.bounds() else { return Ok(None) };
    if !lab.is_isotropic()? {
        return Ok(None);
    }
    let has = |transform| -> Budgeted<bool> {
        let image = lab.derive(pattern, |pattern| pattern.transformed(transform))?;
        lab.same_cells(&image.centred(), &pattern.centred())
    };
    let [columns, rows] = [&bounds.width, &bounds.height].map(|side| if side.is_odd() { 1 } else { 2 });
    let (centre, has_half_turn) = (columns * rows, has(Transform::RotateHalfTurn)?);
    let name = if has(Transform::RotateClockwise)? {
        format!("{}_{centre}", if has(Transform::FlipLeftRight)? { "D8" } else { "C4" })
    } else if has(Transform::FlipLeftRight)? {
        if has_half_turn { format!("D4_+{centre}") } else { format!("D2_+{columns}") }
    } else if has(Transform::FlipTopBottom)? {
        format!("D2_+{rows}")
    } else if has(Transform::SwapXy)? || has(Transform::SwapXyFlip)? {
        if has_half_turn { format!("D4_x{centre}") } else { "D2_x".into() }
    } else if has_half_turn {
        format!("C2_{centre}")
    } else {
        "C1".into()
    };
    Ok(Some(name.parse()?))
}
