//! Frees nodes, keeping as many useful results as there is room for.
//!
//! Marking changes nothing, and all memory is allocated before the first node moves. From then on ids are
//! in flux, so the move cannot be left half done. Told to stop, it moves only the pattern's own nodes.

use super::allocation::Refused;
use super::marks::Marks;
use super::node::{EMPTY, Id, Key, NO_RESULT, id_of};
use super::nodes::Nodes;
use super::policy::KEPT_SHARE;
use super::store::{Store, Table};

/// The nodes that are considered between two looks at the load.
const STEP: usize = 64;

/// How much is kept besides the nodes that are needed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    Caches,
    Nothing,
}

/// Keeps `root`, and `in_progress` with their results, and renames them all. No reserve may be outstanding.
///
/// Once `stops` is true it ends soon, with either nothing freed or nothing kept but `root`.
pub(super) fn collect(
    store: &mut Store,
    root: &mut Id,
    in_progress: &mut Vec<Id>,
    keep: Keep,
    stops: impl Fn() -> bool,
) -> Result<(), Refused> {
    let (capacity, nodes) = (&store.capacity, store.nodes());
    // It is asked again after a half-finished marking, and must not have changed its mind.
    let has_stopped = std::cell::Cell::new(false);
    let stops = || {
        has_stopped.set(has_stopped.get() || stops());
        has_stopped.get()
    };
    let (mut needed, mut kept) = (Marks::new(capacity.counts())?, Marks::new(capacity.counts())?);
    needed.mark(nodes, *root, &stops);
    kept.copy_from(&needed);
    let mark_with_result = |marks: &mut Marks, id: Id| {
        marks.mark(nodes, id, &stops);
        marks.mark(nodes, nodes.branch(id).result().1, &stops);
    };
    in_progress.iter().for_each(|&id| mark_with_result(&mut kept, id));
    if keep == Keep::Caches {
        // The newest nodes are the likeliest to be met again.
        let mut newest = (1..capacity.counts().branches).rev().map(|index| id_of(index, false)).peekable();
        while capacity.load(kept.counts) < KEPT_SHARE && newest.peek().is_some() && !stops() {
            for id in newest.by_ref().take(STEP).filter(|&id| nodes.branch(id).key() != Key::EMPTY) {
                mark_with_result(&mut kept, id);
            }
        }
    }
    if stops() {
        return Ok(());
    }
    let table =
        Table::new(if keep == Keep::Caches { capacity.slots } else { capacity.least_table(kept.counts) }, 0)?;

    compact(nodes, &mut kept, |id| !stops() || needed.contains(id));
    *root = kept.renamed(*root);
    in_progress.iter_mut().for_each(|id| *id = kept.renamed(*id));
    if has_stopped.get() {
        // The nodes that did not move have left gaps of rubbish, which a second pass closes.
        in_progress.clear();
        kept.clear();
        kept.mark(nodes, *root, &|| false);
        compact(nodes, &mut kept, |_| true);
        *root = kept.renamed(*root);
    }
    store.truncate(kept.counts, table);
    Ok(())
}

/// Slides the marked nodes together, in order, apart from those that are not `wanted`.
fn compact(nodes: Nodes, marks: &mut Marks, wanted: impl Fn(Id) -> bool) {
    marks.number();
    let survivors = |leaves| marks.survivors(leaves).filter(|&id| wanted(id));
    for id in survivors(true) {
        nodes.leaf(marks.renamed(id)).write(&nodes.leaf(id).rows());
    }
    for id in survivors(false) {
        let (children, (tag, result)) = (nodes.children(id), nodes.branch(id).result());
        let (tag, result) =
            if marks.contains(result) { (tag, marks.renamed(result)) } else { (NO_RESULT, EMPTY) };
        let target = nodes.branch(marks.renamed(id));
        target.write(Key::new(children.map(|child| marks.renamed(child))));
        target.set_result(tag, result);
    }
}
