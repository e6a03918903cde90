//! Finding an object in a pattern.

use life_model::cells::Transform;
use life_model::error::Result;
use life_model::int::Int;
use life_model::memory::Budget;
use life_model::rect::Rect;
use life_patterns::pattern::Pattern;
use rustc_hash::FxHashMap;

use super::edges;
use super::needle::Needle;
use super::scan::{Hit, scan};
use crate::{AnalysisOptions, Resource};

/// The answer of [`find`]. It serializes as `life find --json`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchList {
    /// From the top down, and then from left to right.
    pub matches: Vec<Match>,
    /// What ran out before the needle's period was known, if anything did. Only its first
    /// phase was then looked for.
    pub limit: Option<Resource>,
    /// Whether cells live at the edge of a twisted grid. An object that lies across one is not found.
    pub reaches_twisted_edge: bool,
}

/// A place where a needle stands. A [`Part`](super::Part) with the same position, transform and generations has
/// those cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Match {
    /// Its bounding box. On a torus, that may reach over the right or bottom edge.
    pub bounds: Rect,
    /// How the needle is turned, once advanced.
    pub transform: Transform,
    /// The generations by which the needle is advanced. It is the lowest that fits.
    pub phase: u64,
}

/// Every place in `haystack` where `needle` stands, in any orientation and phase, with no other live cell touching
/// it. States must agree too. Under History and Super, only the live cells of both are compared, unless
/// [marks are cells](AnalysisOptions::marks_are_cells).
///
/// The needle is taken under the haystack's rule. It has phases if it is an oscillator, spaceship, gun or puffer,
/// and `options` limit the search for that period. An object may lie across an edge of a torus, but not of a
/// twisted grid. The time follows the distinct squares of the haystack, wherever they lie.
///
/// ```
/// let ash = life_core::library::named("beehive").unwrap().translated(5, 7);
/// let found = life_core::toolkit::find(&ash, &"bo$obo$obo$bo!".parse()?, &Default::default())?;
/// assert_eq!(found.matches[0].bounds, life_core::Rect::new(5, 7, 4, 3));
/// assert_eq!(found.matches[0].transform.to_string(), "rot90");
/// # Ok::<(), life_core::Error>(())
/// ```
pub fn find(haystack: &Pattern, needle: &Pattern, options: &AnalysisOptions) -> Result<MatchList> {
    let mut budget = options.settings.limits.budget();
    let needle = Needle::new(needle, haystack, options, &mut budget)?;
    let as_match = |hit: Hit| {
        let view = &needle.views[hit.view];
        Match { bounds: bounds(&needle, &hit), transform: view.transform, phase: view.phase as u64 }
    };
    let mut matches = Vec::from_iter(hits(&needle, haystack, options, budget)?.into_iter().map(as_match));
    fn place(found: &Match) -> (&Int, &Int) {
        (&found.bounds.y, &found.bounds.x)
    }
    matches.sort_by(|a, b| place(a).cmp(&place(b)));
    Ok(MatchList { matches, limit: needle.limit, reaches_twisted_edge: edges::reaches_twist(haystack) })
}

/// One hit for each object.
pub(super) fn hits(
    needle: &Needle,
    haystack: &Pattern,
    options: &AnalysisOptions,
    mut budget: Budget,
) -> Result<Vec<Hit>> {
    let counted = options.counted_cells(haystack)?;
    if counted.rule() != haystack.rule() {
        budget = budget.less(counted.memory());
    }
    let haystack = &counted;
    let cells = edges::with_surroundings(haystack, needle.side(), &mut budget)?;
    let (mut hits, grid) =
        (scan(needle, &cells, budget, &options.settings.limits.monitor)?, haystack.rule().grid());
    hits.retain(|hit| grid.is_unbounded() || edges::counts(grid, &bounds(needle, hit)));
    let is_wide = |side: u32| side != 0 && 2 * needle.side() > side.into();
    if grid.laps().is_some() && (is_wide(grid.width) || is_wide(grid.height)) {
        return distinct(needle, hits, haystack);
    }
    Ok(hits)
}

/// A needle that reaches over half way round a torus may fit the same cells in two ways.
fn distinct(needle: &Needle, mut hits: Vec<Hit>, haystack: &Pattern) -> Result<Vec<Hit>> {
    hits.sort_by_cached_key(|hit| hit.view);
    let (mut seen, mut kept) = (FxHashMap::<u64, Vec<Pattern>>::default(), Vec::new());
    for hit in hits {
        let cells = Pattern::from_states(haystack.rule().clone(), needle.cells(&needle.views[hit.view]))?;
        let cells = cells.translated(&hit.x, &hit.y).wrapped_to_grid()?;
        let alike = seen.entry(cells.cell_hash()).or_default();
        if !alike
            .iter()
            .try_fold(false, |is_seen, other| other.same_cells(&cells).map(|same| is_seen || same))?
        {
            alike.push(cells);
            kept.push(hit);
        }
    }
    Ok(kept)
}

fn bounds(needle: &Needle, hit: &Hit) -> Rect {
    let view = &needle.views[hit.view];
    Rect::new(&hit.x + view.left, &hit.y, view.size.0, view.size.1)
}
