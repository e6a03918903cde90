//! Searching a bounded grid, where cells touch across the edges.

use std::collections::BTreeSet;

use life_model::cells::{Cells, Operation};
use life_model::error::Result;
use life_model::int::Int;
use life_model::memory::Budget;
use life_model::rect::Rect;
use life_model::rule::{Edges, Grid};
use life_patterns::pattern::Pattern;

/// The cells of `pattern`, and those that are seen beyond its grid's edges: as far as an object of this `side`
/// can reach on a torus, and one cell on a twisted grid.
pub(super) fn with_surroundings(pattern: &Pattern, side: i64, budget: &mut Budget) -> Result<Cells> {
    pattern.check()?;
    let (grid, cells) = (pattern.rule().grid(), &pattern.cells);
    let Some(area) = cells.bounds().map(|bounds| grid.limit(&bounds)) else { return Ok(cells.clone()) };
    match grid.edges {
        Edges::Dead => Ok(cells.clone()),
        Edges::Torus { .. } => {
            let wider = Rect::new(area.x - 1, area.y - 1, area.width + side + 1, area.height + side + 1);
            cells.unrolled(grid, &wider, budget)
        }
        _ => cells.combine(&border(pattern, &area)?.cells, Operation::Union, budget),
    }
}

/// Whether the grid is twisted, and a cell lives at its edge.
pub(super) fn reaches_twist(pattern: &Pattern) -> bool {
    let grid = pattern.rule().grid();
    let reaches = |Rect { x, y, width, height }| {
        let around = Rect::new(x - 1, y - 1, width + 2, height + 2);
        !grid.limit(&around).contains(&around)
    };
    !matches!(grid.edges, Edges::Dead | Edges::Torus { .. }) && pattern.bounds().is_some_and(reaches)
}

/// The cells just outside a finite grid that live and touch a live cell inside it.
fn border(pattern: &Pattern, area: &Rect) -> Result<Pattern> {
    let (grid, mut border) = (pattern.rule().grid(), Vec::new());
    let (left, top) = grid.corner();
    let inner = Rect::new(&area.x + 1, &area.y + 1, &area.width - 2, &area.height - 2);
    for (x, y) in pattern.cleared(&inner)?.live_cells()? {
        for (i, j) in (0..9).map(|place| (x - left + place % 3 - 1, y - top + place / 3 - 1)) {
            let source = grid.source(i, j).filter(|&source| source != (i, j));
            if source.is_some_and(|(i, j)| pattern.is_alive(left + i, top + j)) {
                border.push((left + i, top + j));
            }
        }
    }
    Pattern::from_cells(border)
}

/// An object that is cut by the edges of its torus, put together again: they are moved to its widest gap.
pub(super) fn gathered(object: &Pattern) -> Result<Pattern> {
    let Some(laps) = object.rule().grid().laps() else { return Ok(object.clone()) };
    let mut object = object.clone();
    for (axis, lap) in laps.into_iter().enumerate().filter(|(axis, lap)| lap[*axis] != 0) {
        let Some(Rect { x, y, width, height }) = object.bounds() else { break };
        let along = |(x, y)| [x, y][axis];
        let lines = Vec::from_iter(BTreeSet::from_iter(object.translated(-&x, -&y).live_cells()?.map(along)));
        let around = lap[axis] - lines[lines.len() - 1];
        let widest = lines.windows(2).map(|pair| (pair[1] - pair[0], pair[1])).max();
        if let Some((_, end)) = widest.filter(|&(gap, _)| gap > around) {
            let before = if axis == 0 { Rect::new(x, y, end, height) } else { Rect::new(x, y, width, end) };
            object = object.cleared(&before)?.union(&object.cropped(&before)?.translated(lap[0], lap[1]))?;
        }
    }
    Ok(object)
}

/// Whether an object with these bounds is the one that stands for its images beyond the edges.
pub(super) fn counts(grid: Grid, bounds: &Rect) -> bool {
    let area = grid.limit(bounds);
    match grid.edges {
        Edges::Torus { .. } => {
            let corner = Rect { width: Int::from(1), height: Int::from(1), ..bounds.clone() };
            area.contains(&corner) && bounds.width <= area.width && bounds.height <= area.height
        }
        _ => area.contains(bounds),
    }
}
