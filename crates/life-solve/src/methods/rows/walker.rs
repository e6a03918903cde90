//! One thread's path along the sequence of rows.

use std::sync::atomic::Ordering::Relaxed;

use super::memo::{FOR_GOOD, hash_of};
use super::order::shifted;
use super::{Front, Ground, Successors};
use crate::findings::Findings;
use crate::methods::tree::{Descent, Walker};

/// A front that took fewer steps than this is as quickly searched again as remembered.
const STEPS_TO_REMEMBER: u64 = 16;
/// Up to this length, a strip's front is searched again when a shorter path reaches it, so that short ships come first.
/// Beyond it, that would keep a web of endless paths from ever being proved to have no way out.
const CAREFUL_LINES: usize = 64;
/// The empty periods before a pattern, which are as far as any test looks back.
const PADDING: usize = 4;

/// What is known of the path up to a row, and of what has been tried after it.
#[derive(Clone)]
struct Node<Hint> {
    /// The slot of the next row.
    slot: usize,
    /// The empty rows at the end of the path.
    gap: usize,
    /// A bit for each shorter period that the path still has.
    shorter: u32,
    is_own_mirror: bool,
    /// That of the front, at the start of each period.
    hash: u64,

    /// The next rows, of which so many are `tried`, and where their list goes on.
    rows: Vec<(u64, Hint)>,
    tried: usize,
    more: Option<u64>,

    steps_before: u64,
    /// The longest path through here, or [`FOR_GOOD`] if a part was left to another visit.
    deepest: usize,
    /// Whether the outcome below here depends on more than the front and the room.
    is_particular: bool,
}

pub(super) struct RowWalker<'a, S: Successors> {
    ground: &'a Ground<S>,
    findings: &'a Findings,
    /// The rows that may have live cells.
    places: usize,
    /// The padding, and then the path.
    rows: Vec<(u64, S::Hint)>,
    nodes: Vec<Node<S::Hint>>,
    depth: usize,
    /// For each slot, if cells are counted.
    populations: Option<Vec<usize>>,
    steps: u64,
    key: Vec<u64>,
}

/// The most bytes that a walker takes.
pub(super) fn memory<S: Successors>(ground: &Ground<S>) -> u64 {
    let (order, rows) = (&ground.order, 1 << ground.order.bits.min(8));
    let each = size_of::<Node<S::Hint>>() + rows * size_of::<(u64, S::Hint)>();
    (order.places_for(ground.lines) + order.history) as u64 * each as u64
}

impl<'a, S: Successors> RowWalker<'a, S> {
    pub fn new(ground: &'a Ground<S>, findings: &'a Findings) -> Self {
        let (order, places) = (&ground.order, ground.order.places_for(ground.lines));
        let root = Node {
            slot: 0,
            gap: 0,
            shorter: (1 << order.slots[0].twins.len()) - 1,
            is_own_mirror: ground.has_free_mirror,
            hash: 0,
            rows: Vec::new(),
            tried: 0,
            more: Some(0),
            steps_before: 0,
            deepest: 0,
            is_particular: false,
        };
        Self {
            ground,
            findings,
            places,
            rows: vec![(0, ground.successors.empty_hint()); PADDING * order.period()],
            nodes: vec![root; places + order.history + 2],
            depth: 0,
            populations: findings.wish.counts_cells().then(|| vec![0; order.period()]),
            steps: 0,
            key: Vec::new(),
        }
    }

    fn room(&self) -> usize {
        self.places.saturating_sub(self.depth)
    }

    #[inline]
    fn next_row(&mut self, least: u64) -> Option<(u64, S::Hint)> {
        let (order, room) = (&self.ground.order, self.room());
        let node = &mut self.nodes[self.depth];
        loop {
            if let Some(&row) = node.rows.get(node.tried) {
                node.tried += 1;
                if row.0 >= least {
                    return Some(row);
                }
            } else {
                let least = node.more?.max(least);
                let front =
                    Front { rows: &self.rows, period: order.period(), slot: &order.slots[node.slot], room };
                node.rows.clear();
                (node.more, node.tried) = (self.ground.successors.list(&front, least, &mut node.rows), 0);
            }
        }
    }

    /// Adds a row, unless another path does as well as that one.
    #[inline]
    fn push(&mut self, (row, hint): (u64, S::Hint)) -> bool {
        let (order, depth) = (&self.ground.order, self.depth);
        let Node { slot, gap, mut shorter, is_own_mirror, .. } = self.nodes[depth];
        let latest_start = if order.has_free_phase() { 0 } else { order.period() - 1 };
        if row == 0 && gap == depth && depth >= latest_start || is_own_mirror && order.reflected(row) < row {
            return false;
        }
        if shorter != 0 {
            for (bit, twin) in order.slots[slot].twins.iter().enumerate() {
                let is_twin = |&(back, shift): &(usize, i64)| {
                    let twin = self.rows[self.rows.len() - back].0;
                    shifted(twin, shift) == row && shifted(row, -shift) == twin
                };
                shorter &= !(u32::from(!twin.as_ref().is_none_or(is_twin)) << bit);
            }
        }
        if let Some(populations) = &mut self.populations {
            populations[slot] += order.unfolded(row).count_ones() as usize;
        }
        self.rows.push((row, hint));
        (self.depth, self.steps) = (depth + 1, self.steps + 1);
        let node = &mut self.nodes[depth + 1];
        node.slot = if slot + 1 == order.period() { 0 } else { slot + 1 };
        (node.gap, node.shorter) = (if row == 0 { gap + 1 } else { 0 }, shorter);
        node.is_own_mirror = is_own_mirror && order.reflected(row) == row;
        (node.tried, node.more) = (usize::MAX, Some(0));
        (node.steps_before, node.deepest, node.is_particular) = (self.steps, depth + 1, false);
        true
    }

    /// Whether anything is to be found after the row that has just come.
    #[inline]
    fn is_open(&mut self) -> bool {
        let (order, depth, wish) = (&self.ground.order, self.depth, self.findings.wish);
        let node = &mut self.nodes[depth];
        // Any phase may turn out to be generation 0.
        if self.populations.as_ref().is_some_and(|all| all.iter().all(|&cells| cells > self.findings.bound()))
        {
            node.is_particular = true;
            return false;
        }
        let path = &self.rows[self.rows.len() - depth..];
        let shape = || order.shape(&Vec::from_iter(path.iter().map(|row| row.0)));
        if node.gap == order.history && node.shorter == 0 {
            let had_any = self.findings.has_any();
            self.findings.offer(shape());
            // Repeating paths have been cut until now, so a list of all needs another pass.
            if !had_any && self.findings.has_any() {
                self.ground.has_come_near_end.store(true, Relaxed);
            }
            node.is_particular = true;
            // In a box, something else may fit behind it.
            if !wish.all || order.height == 0 {
                return false;
            }
        }
        if node.gap == 0 && node.shorter == 0 {
            self.findings.offer_partial(depth, shape);
        }
        if depth + order.period() == self.places && !self.ground.has_come_near_end.load(Relaxed) {
            self.ground.has_come_near_end.store(true, Relaxed);
        }
        depth < self.places + order.history && (node.slot != 0 || self.is_new())
    }

    /// Packs the front into `key`.
    fn pack(&mut self) {
        let order = &self.ground.order;
        self.key.clear();
        // A period has at most six prime factors.
        let (mut word, mut used) = (u64::from(self.nodes[self.depth].shorter), 6);
        for &(row, _) in &self.rows[self.rows.len() - order.history..] {
            if used + order.bits > 64 {
                self.key.push(word);
                (word, used) = (0, 0);
            }
            (word, used) = (word | row << used, used + order.bits);
        }
        self.key.push(word);
    }

    /// Whether the front is neither remembered, nor one that the path has had before.
    fn is_new(&mut self) -> bool {
        self.pack();
        let (order, depth, wish) = (&self.ground.order, self.depth, self.findings.wish);
        let (hash, room) = (hash_of(&self.key), self.room());
        let [earlier @ .., node] = &mut self.nodes[..=depth] else { return true };
        node.hash = hash;
        let front = |depth: usize| {
            let end = PADDING * order.period() + depth;
            self.rows[end - order.history..end].iter().map(|row| row.0)
        };
        let is_same = |(at, other): (usize, &Node<_>)| {
            other.hash == hash && other.shorter == node.shorter && front(at).eq(front(depth))
        };
        // A list of all must have the patterns whose middles repeat, but not one for each width of a gap. It would
        // follow a repeating path for ever, so it does so only once the answer cannot be `none`.
        let lists_all = wish.all && self.findings.has_any();
        let may_cut = order.height == 0 && (!lists_all || node.gap >= order.history);
        if may_cut && earlier.iter().enumerate().step_by(order.period()).any(is_same) {
            (node.deepest, node.is_particular) = (FOR_GOOD, wish.all || wish.counts_cells());
            return false;
        }
        // More room could only help a path that came near the end, and then a strip gets another pass anyway.
        let ignores_room = order.height == 0 && self.ground.lines > CAREFUL_LINES;
        match self.ground.memo.get(hash, &self.key) {
            Some(known) if known >= room || ignores_room => {
                node.deepest = if known == FOR_GOOD { depth } else { FOR_GOOD };
                false
            }
            _ => true,
        }
    }

    /// Whether the tests of a path so long could have seen the end of the box.
    fn is_near_end(&self, depth: usize) -> bool {
        depth.saturating_add(self.ground.order.period()) >= self.places
    }
}

impl<S: Successors> Walker for RowWalker<'_, S> {
    #[inline]
    fn descend(&mut self, least: u64) -> Descent {
        let Some(row) = self.next_row(least) else { return Descent::Nowhere };
        if self.push(row) {
            if self.is_open() {
                return Descent::To(row.0);
            }
            self.ascend(false);
        }
        Descent::NotBefore(row.0 + 1)
    }

    #[inline]
    fn ascend(&mut self, is_whole: bool) {
        let Node { slot, hash, steps_before, deepest, is_particular, .. } = self.nodes[self.depth];
        if is_whole && slot == 0 && !is_particular && self.steps - steps_before >= STEPS_TO_REMEMBER {
            self.pack();
            self.ground.memo.insert(
                hash,
                &self.key,
                if self.is_near_end(deepest) { self.room() } else { FOR_GOOD },
            );
        }
        self.depth -= 1;
        let (row, parent) = (self.rows.pop().map_or(0, |row| row.0), &mut self.nodes[self.depth]);
        (parent.deepest, parent.is_particular) =
            (parent.deepest.max(deepest), parent.is_particular | is_particular);
        if let Some(populations) = &mut self.populations {
            populations[parent.slot] -= self.ground.order.unfolded(row).count_ones() as usize;
        }
    }
}
