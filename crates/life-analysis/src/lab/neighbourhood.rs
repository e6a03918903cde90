//! Which cells can affect each other in one generation.

use life_model::point::Point;
use life_model::rule::{Family, Rule};

/// The offsets at which one cell reads another or is read by it, with the cell itself. `None` stands for the
/// whole square of the rule's range, which is also taken for any range over 1.
pub(super) fn of(rule: &Rule) -> Option<Vec<Point>> {
    let is_read = |offset: Point| {
        let bit = 1 << (4 - 3 * offset.y - offset.x);
        match rule.family() {
            Family::TwoState(table) | Family::Generations { table, .. } => table.reads(bit),
            Family::Marked(marked) => marked.neighbours & bit != 0,
            Family::Tree(tree) => {
                tree.levels.iter().any(|level| level.offset == (offset.x as i32, offset.y as i32))
            }
            Family::Ranged(_) => true,
        }
    };
    let is_linked = |&offset: &Point| offset == Point::ZERO || is_read(offset) || is_read(offset * -1);
    let offsets = Vec::from_iter(Point::ZERO.around(1).filter(is_linked));
    // A rule that reads no neighbour at all, such as B/S012345678, still has objects of more than one cell.
    (rule.range() == 1 && (2..9).contains(&offsets.len())).then_some(offsets)
}
