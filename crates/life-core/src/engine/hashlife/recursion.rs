//! The recursion at the heart of HashLife.
//!
//! A square of level k knows its middle for up to 2^(k-2) generations. That result is made from those of
//! nine overlapping squares a level down, and then, for a full jump, of four more built from the nine.
//!
//! Nearly all of the time goes on cache misses. So the recursion takes squares in batches, and does each
//! stage for the whole batch before the next, which lets the misses overlap.
//!
//! It can be thousands of levels deep, so the functions that hold leaves are kept out of its stack frames.

use super::attempt::{Attempt, Jumper, Stop};
use super::capacity::Full;
use super::jump::Jump;
use super::leaves::{advance_bytes, middle_of_bytes};
use super::node::{Id, Key, hash_leaf};
use super::nodes::Nodes;
use crate::engine::kernel::{AnyKernel, Kernel, LeafBatch, LeafRows};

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
        let (mut parts, mut futures) = (self.list(), self.list());
        self.split_in_nine(batch, &mut parts)?;
        self.results(&parts, level - 1, &mut futures)?;
        self.finish(batch, level, &mut futures).inspect_err(|_| self.state.note_unfinished(&parts))?;
        self.state.spare_lists.extend([futures, parts]);
        Ok(())
    }

    /// Lists each square's nine overlapping parts: its four quarters, then the five that straddle them.
    fn split_in_nine(&mut self, batch: &[Id], parts: &mut Vec<Id>) -> Result<(), Full> {
        let nodes = self.nodes;
        parts.extend(batch.iter().flat_map(|&id| nodes.children(id)));
        parts.iter().for_each(|&quarter| nodes.prefetch_branch(quarter));
        for (&[nw, ne, sw, se], wanted) in parts.as_chunks().0.iter().zip(self.want(batch.len())) {
            let (a, b, c, d) =
                (nodes.children(nw), nodes.children(ne), nodes.children(sw), nodes.children(se));
            *wanted = [
                Key::new([a[1], b[0], a[3], b[2]]),
                Key::new([a[2], a[3], c[0], c[1]]),
                Key::new([a[3], b[2], c[1], d[0]]),
                Key::new([b[2], b[3], d[0], d[1]]),
                Key::new([c[1], d[0], c[3], d[2]]),
            ];
        }
        self.join_wanted(parts)
    }

    /// Caches the batch's results, given in `futures` those of the parts that `split_in_nine` listed.
    fn finish(&mut self, batch: &[Id], level: u32, futures: &mut Vec<Id>) -> Result<(), Stop> {
        let (nodes, jump) = (self.nodes, self.attempt.jump);
        let (quarters, crosses) = futures.split_at(4 * batch.len());
        let nines = quarters.as_chunks().0.iter().zip(crosses.as_chunks().0);
        for ((&[nw, ne, sw, se], &[north, west, centre, east, south]), wanted) in
            nines.zip(self.want(batch.len()))
        {
            *wanted = [
                Key::new([nw, north, west, centre]),
                Key::new([north, ne, centre, east]),
                Key::new([west, centre, sw, south]),
                Key::new([centre, east, south, se]),
            ];
        }
        let mut fourths = self.list();
        if jump.is_full_at(level) {
            self.join_wanted(&mut fourths)?;
            self.results(&fourths, level - 1, futures)?;
        } else {
            // A shorter jump is over already.
            self.middles_of_wanted(level - 2, futures)?;
        }
        for (&quarters, wanted) in futures.as_chunks().0.iter().zip(self.want(batch.len())) {
            *wanted = [Key::new(quarters)];
        }
        futures.clear();
        self.join_wanted(futures).inspect_err(|_| self.state.note_unfinished(&fourths))?;
        batch
            .iter()
            .zip(futures)
            .for_each(|(&id, result)| nodes.branch(id).set_result(jump.tag(level), *result));
        self.state.spare_lists.push(fourths);
        Ok(())
    }

    /// Replaces `squares`, which are of `level`, with the middles of the wanted groups of them.
    #[inline(never)]
    fn middles_of_wanted(&mut self, level: u32, squares: &mut Vec<Id>) -> Result<(), Full> {
        let nodes = self.nodes;
        if level >= self.attempt.jump.base_level() {
            squares.drain(..).for_each(|id| nodes.prefetch_branch(id));
            for key in &mut self.state.wanted {
                *key =
                    Key::new(std::array::from_fn(|index| nodes.children(key.children()[index])[3 - index]));
            }
            return self.join_wanted(squares);
        }
        squares.clear();
        for index in 0..self.state.wanted.len() {
            let leaves = self.state.wanted[index].children();
            let rows = match self.attempt.kernel {
                AnyKernel::Bits(kernel) => run_kernel(kernel, nodes, leaves, 0, false),
                AnyKernel::Bytes(_) => middle_of_bytes(&leaves.map(|id| nodes.leaf(id).rows())),
            };
            squares.push(nodes.intern_leaf(&rows, hash_leaf(&rows), &mut self.state.reserve)?);
        }
        Ok(())
    }

    /// Room to write `count` groups of branches to look up.
    fn want<const N: usize>(&mut self, count: usize) -> &mut [[Key; N]] {
        self.state.wanted.resize(N * count, Key::EMPTY);
        self.state.wanted.as_chunks_mut().0
    }

    /// Appends the wanted branches to `ids`. Each pass starts the cache misses of the next.
    fn join_wanted(&mut self, ids: &mut Vec<Id>) -> Result<(), Full> {
        let (nodes, wanted, reserve) = (self.nodes, &self.state.wanted, &mut self.state.reserve);
        wanted.iter().for_each(|key| nodes.prefetch_bucket(key.hash()));
        let start = ids.len();
        ids.extend(wanted.iter().map(move |key| nodes.guess_branch(key.hash())));
        for (&key, id) in wanted.iter().zip(&mut ids[start..]) {
            if nodes.branch(*id).key() != key {
                *id = self.nodes.intern_branch(key, reserve)?;
            }
        }
        Ok(())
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
    let (bundled, single) =
        batch.split_at(batch.len() - if 4 * spare < 3 * kernel.lanes() { spare } else { 0 });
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
