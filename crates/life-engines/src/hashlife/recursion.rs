//! The recursion at the heart of HashLife.
//!
//! A square of level k knows its middle for up to 2^(k-2) generations. That result is made from those of
//! nine overlapping squares a level down, and then, for a full jump, of four more built from the nine.
//!
//! Nearly all of the time goes on cache misses. So the recursion takes squares in batches, and does each
//! stage for the whole batch before the next, which lets the misses overlap.
//!
//! It can be thousands of levels deep, so the functions that hold leaves are kept out of its stack frames.

use life_kernel::{AnyKernel, Kernel, LeafBatch, LeafRows};

use super::attempt::{Attempt, BATCH, Jumper, Stop, ThreadState, at_least};
use super::capacity::Full;
use super::jump::Jump;
use super::leaves::{advance_bytes, middle_of_bytes};
use super::node::{EMPTY, Id, Key, hash_leaf};
use super::nodes::Nodes;

/// How many squares are computed between two looks at the clock.
const POLL_INTERVAL: usize = 256;

impl Jumper<'_> {
    /// Caches the results of a batch of squares of `level`.
    pub fn compute(&mut self, batch: &[Id], level: u32) -> Result<(), Stop> {
        self.state.squares += batch.len();
        self.state.batches += 1;
        let polls = self.state.squares % POLL_INTERVAL < batch.len();
        if self.team.is_stopped() || polls && (self.attempt.poll)() {
            return Err(Stop::Told);
        }
        if level == self.attempt.jump.base_level() {
            return Ok(self.compute_blocks(batch)?);
        }
        let mut list = self.state.spare_lists.pop().unwrap_or_default();
        let (parts, rest) = at_least(&mut list, 14 * batch.len(), EMPTY).split_at_mut(9 * batch.len());
        self.split_in_nine(batch, parts.as_chunks_mut().0, rest)?;
        let fourths = &mut rest[..4 * batch.len()];
        self.provide(parts, level - 1)?;
        self.finish(batch, level, parts, fourths).inspect_err(|_| self.state.note_unfinished(parts))?;
        self.state.spare_lists.push(list);
        Ok(())
    }

    /// Lists each square's nine overlapping parts, row by row, so that threads which divide the list share few cells.
    /// `crosses` is room for the five of each that straddle its quarters.
    #[inline(never)]
    fn split_in_nine(&mut self, batch: &[Id], parts: &mut [[Id; 9]], crosses: &mut [Id]) -> Result<(), Full> {
        let nodes = self.nodes;
        for (&id, parts) in batch.iter().zip(&mut *parts) {
            let quarters = nodes.children(id);
            [parts[0], parts[2], parts[6], parts[8]] = quarters;
            quarters.into_iter().for_each(|quarter| nodes.prefetch_branch(quarter));
        }
        let straddling = parts.iter().map(
            #[inline(always)]
            |&[nw, _, ne, _, _, _, sw, _, se]| {
                let (a, b, c, d) =
                    (nodes.children(nw), nodes.children(ne), nodes.children(sw), nodes.children(se));
                [
                    [a[1], b[0], a[3], b[2]],
                    [a[2], a[3], c[0], c[1]],
                    [a[3], b[2], c[1], d[0]],
                    [b[2], b[3], d[0], d[1]],
                    [c[1], d[0], c[3], d[2]],
                ]
            },
        );
        self.join_all(straddling, crosses)?;
        for (parts, &crosses) in parts.iter_mut().zip(crosses.as_chunks().0) {
            [parts[1], parts[3], parts[4], parts[5], parts[7]] = crosses;
        }
        Ok(())
    }

    /// Caches the batch's results, once its `parts` have theirs.
    fn finish(&mut self, batch: &[Id], level: u32, parts: &[Id], fourths: &mut [Id]) -> Result<(), Stop> {
        let (nodes, jump) = (self.nodes, self.attempt.jump);
        if !jump.is_full_at(level) {
            // A shorter jump is over already.
            self.middles(level - 2, parts, fourths)?;
            return Ok(self.set_results(batch, level, fourths, |middle| middle)?);
        }
        self.join_fourths(parts, fourths)?;
        self.provide(fourths, level - 1)?;
        Ok(self
            .set_results(batch, level, fourths, |fourth| nodes.branch(fourth).result().1)
            .inspect_err(|_| self.state.note_unfinished(fourths))?)
    }

    #[inline(never)]
    fn join_fourths(&mut self, parts: &[Id], fourths: &mut [Id]) -> Result<(), Full> {
        self.join_all(overlapping_fours(self.nodes, parts), fourths)
    }

    /// Gives each square of the batch a result, whose quarters come from four of `sources`.
    #[inline(never)]
    fn set_results(
        &mut self,
        batch: &[Id],
        level: u32,
        sources: &[Id],
        quarter: impl Fn(Id) -> Id,
    ) -> Result<(), Full> {
        let (nodes, tag, mut results) = (self.nodes, self.attempt.jump.tag(level), [EMPTY; BATCH]);
        let quarters = sources
            .as_chunks()
            .0
            .iter()
            .map(|&[nw, ne, sw, se]| [[quarter(nw), quarter(ne), quarter(sw), quarter(se)]]);
        self.join_all(quarters, &mut results[..batch.len()])?;
        batch.iter().zip(&results).for_each(|(&id, &result)| nodes.branch(id).set_result(tag, result));
        Ok(())
    }

    /// Fills `middles` with that of each overlapping four of the results of `parts`. Those are of `level`.
    #[inline(never)]
    fn middles(&mut self, level: u32, parts: &[Id], middles: &mut [Id]) -> Result<(), Full> {
        let nodes = self.nodes;
        if level >= self.attempt.jump.base_level() {
            parts.iter().for_each(|&id| nodes.prefetch_branch(nodes.branch(id).result().1));
            let middle = |[nw, ne, sw, se]: [Id; 4]| {
                [nodes.children(nw)[3], nodes.children(ne)[2], nodes.children(sw)[1], nodes.children(se)[0]]
            };
            let fours = overlapping_fours(nodes, parts)
                .map(|[a, b, c, d]| [middle(a), middle(b), middle(c), middle(d)]);
            return self.join_all(fours, middles);
        }
        for (leaves, middle) in overlapping_fours(nodes, parts).flatten().zip(middles) {
            let rows = match self.attempt.kernel {
                AnyKernel::Bits(kernel) => run_kernel(kernel, nodes, leaves, 0, false),
                AnyKernel::Bytes(_) => middle_of_bytes(&leaves.map(|id| nodes.leaf(id).rows())),
            };
            *middle = nodes.intern_leaf(&rows, hash_leaf(&rows), &mut self.state.reserve)?;
        }
        Ok(())
    }

    /// Fills `ids` with the branches that have these children, which come `N` at a time.
    #[inline(always)]
    fn join_all<const N: usize>(
        &mut self,
        groups: impl Iterator<Item = [[Id; 4]; N]>,
        ids: &mut [Id],
    ) -> Result<(), Full> {
        let (nodes, ThreadState { wanted, reserve, .. }) = (self.nodes, &mut self.state);
        let wanted = at_least(wanted, ids.len(), (Key::EMPTY, 0));
        for (group, wanted) in groups.zip(wanted.as_chunks_mut::<N>().0) {
            for index in 0..N {
                let key = Key::new(group[index]);
                wanted[index] = (key, key.hash());
                nodes.prefetch_bucket(key.hash());
            }
        }
        self.nodes.intern_branches(wanted, ids, reserve)
    }

    /// Leaves are looked up only after the kernel has run for the whole batch, which hides the cache misses.
    #[inline(never)]
    fn compute_blocks(&mut self, batch: &[Id]) -> Result<(), Full> {
        let (nodes, &Attempt { kernel, jump, .. }) = (self.nodes, self.attempt);
        for &id in batch {
            nodes.children(id).into_iter().for_each(|child| nodes.prefetch_leaf(child));
        }
        let mut middles = std::mem::take(&mut self.state.middles);
        let keep = |rows: LeafRows| {
            let hash = hash_leaf(&rows);
            nodes.prefetch_bucket(hash);
            middles.push((rows, hash));
        };
        match kernel {
            AnyKernel::Bits(kernel) => {
                advance_bits(kernel, &mut self.state.leaf_batch, nodes, batch, jump, keep);
            }
            AnyKernel::Bytes(kernel) => {
                let blocks = batch.iter().map(|&id| nodes.children(id).map(|leaf| nodes.leaf(leaf).words()));
                advance_bytes(
                    kernel,
                    &mut self.state.window,
                    blocks,
                    jump.base_generations(),
                    jump.odd,
                    keep,
                );
            }
        }
        for (&id, (rows, hash)) in batch.iter().zip(&middles) {
            let result = nodes.intern_leaf(rows, *hash, &mut self.state.reserve)?;
            nodes.branch(id).set_result(jump.tag(jump.base_level()), result);
        }
        middles.clear();
        self.state.middles = middles;
        Ok(())
    }
}

/// For each square, the four overlapping groups of four among the results of its nine `parts`.
#[inline(always)]
fn overlapping_fours(nodes: Nodes, parts: &[Id]) -> impl Iterator<Item = [[Id; 4]; 4]> {
    let result = move |id| nodes.branch(id).result().1;
    parts.as_chunks().0.iter().map(
        #[inline(always)]
        move |&[nw, n, ne, w, centre, e, sw, s, se]| {
            let (n, w, centre, e, s) = (result(n), result(w), result(centre), result(e), result(s));
            [
                [result(nw), n, w, centre],
                [n, result(ne), centre, e],
                [w, centre, result(sw), s],
                [centre, e, s, result(se)],
            ]
        },
    )
}

/// Passes `keep` the result of each of a batch of squares whose leaves are bits.
#[inline(always)]
fn advance_bits(
    kernel: &Kernel,
    leaf_batch: &mut Option<Box<LeafBatch>>,
    nodes: Nodes,
    batch: &[Id],
    jump: Jump,
    mut keep: impl FnMut(LeafRows),
) {
    // A batch of leaves pays only if three quarters of its lanes are used.
    let spare = batch.len() % kernel.lanes();
    let spare = if 4 * spare < 3 * kernel.lanes() { spare } else { 0 };
    let (bundled, single) = batch.split_at(if kernel.skips_empty_rows() { 0 } else { batch.len() - spare });
    for blocks in bundled.chunks(LeafBatch::BLOCKS) {
        let leaf_batch = leaf_batch.get_or_insert_default();
        for (block, &id) in blocks.iter().enumerate() {
            for (quarter, leaf) in nodes.children(id).into_iter().enumerate() {
                leaf_batch.set_quarter(block, quarter, nodes.leaf(leaf).words());
            }
        }
        kernel.leaf_batch(leaf_batch, blocks.len(), jump.base_generations(), jump.odd);
        (0..blocks.len()).for_each(|block| keep(leaf_batch.middle(block)));
    }
    single.iter().for_each(|&id| {
        keep(run_kernel(kernel, nodes, nodes.children(id), jump.base_generations(), jump.odd))
    });
}

#[inline(always)]
fn run_kernel(
    kernel: &Kernel,
    nodes: Nodes,
    [nw, ne, sw, se]: [Id; 4],
    generations: u32,
    odd: bool,
) -> LeafRows {
    let rows = |id| nodes.leaf(id).rows();
    kernel.leaf([&rows(nw), &rows(ne), &rows(sw), &rows(se)], generations, odd)
}
