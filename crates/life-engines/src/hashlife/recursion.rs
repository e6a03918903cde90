//! The recursion at the heart of HashLife.
//!
//! A square's result is made from those of nine overlapping squares a level down, and then, for a full jump, of four
//! more built from the nine. Each stage is done for a whole batch of squares before the next.
//!
//! It can be thousands of levels deep, so the functions that hold leaves are kept out of its stack frames.

use life_kernel::LeafRows;

use super::attempt::{BATCH, Jumper, SPARE_LISTS, Stop, at_least};
use super::base::Scratch;
use super::memory::Full;
use super::nodes::{EMPTY, Id, Key, Wanted, hash_leaf};

/// A thread's room for each stage, so that the recursion does not allocate.
#[derive(Clone, Default)]
pub(super) struct Lists {
    /// One for each level that it has been down.
    spare: Vec<Vec<Id>>,
    /// The parts that straddle their squares' quarters.
    crosses: Vec<Id>,
    /// The results that a stage starts from, and the layers of its squares.
    results: Vec<Id>,
    pub layers: Vec<Id>,
    /// The branches to look up next.
    wanted: Vec<Wanted>,
    /// The kernel's input, and its output with the hashes.
    scratch: Scratch,
    middles: Vec<(LeafRows, u64)>,
}

impl Lists {
    pub fn trim(&mut self) {
        self.spare.truncate(SPARE_LISTS);
    }
}

impl Jumper<'_> {
    /// Caches the results of a batch of squares of `level`.
    pub fn compute(&mut self, batch: &[Id], level: u32) -> Result<(), Stop> {
        self.count_squares(batch.len())?;
        if self.attempt.jump.is_layered {
            // The notes that show why a square cannot drift are in progress for as long as it is.
            let (mut left, in_progress) = (self.list(), self.state.in_progress.len());
            self.shortcut(batch, level, &mut left)?;
            if !left.is_empty() {
                self.recurse(&left, level)?;
            }
            self.state.in_progress.truncate(in_progress);
            self.recycle(left);
            Ok(())
        } else if level == self.attempt.jump.base_level() {
            Ok(self.compute_blocks(batch)?)
        } else {
            self.recurse(batch, level)
        }
    }

    #[inline(always)]
    fn recurse(&mut self, batch: &[Id], level: u32) -> Result<(), Stop> {
        let mut list = self.state.lists.spare.pop().unwrap_or_default();
        let (parts, fourths) = at_least(&mut list, 13 * batch.len(), EMPTY).split_at_mut(9 * batch.len());
        self.make(batch, parts, Self::split_in_nine)?;
        self.provide(parts, level - 1)?;
        self.finish(batch, level, parts, fourths).inspect_err(|_| self.state.note_unfinished(parts))?;
        self.state.lists.spare.push(list);
        Ok(())
    }

    /// Caches the batch's results, once its `parts` have theirs.
    fn finish(&mut self, batch: &[Id], level: u32, parts: &[Id], fourths: &mut [Id]) -> Result<(), Stop> {
        if !self.attempt.jump.is_full_at(level) {
            // A shorter jump is over already.
            let middles = |this: &mut Self, results: &[Id], middles: &mut [Id]| {
                this.middles(level - 2, results, middles)
            };
            self.with_results(parts, |this, results| this.make(results, fourths, middles))?;
            return Ok(self.set_results(batch, level, fourths)?);
        }
        self.with_results(parts, |this, results| this.make(results, fourths, Self::join_fourths))?;
        self.provide(fourths, level - 1)?;
        Ok(self
            .with_results(fourths, |this, results| this.set_results(batch, level, results))
            .inspect_err(|_| self.state.note_unfinished(fourths))?)
    }

    /// Passes the results of `ids` to a `stage`.
    #[inline(always)]
    fn with_results(
        &mut self,
        ids: &[Id],
        stage: impl FnOnce(&mut Self, &[Id]) -> Result<(), Full>,
    ) -> Result<(), Full> {
        let (nodes, mut list) = (self.nodes, std::mem::take(&mut self.state.lists.results));
        let results = at_least(&mut list, ids.len(), EMPTY);
        results.iter_mut().zip(ids).for_each(|(result, &id)| *result = nodes.branch(id).result().1);
        let outcome = stage(self, results);
        self.state.lists.results = list;
        outcome
    }

    /// Fills `outputs` with the squares that `make` cuts from `inputs`.
    #[inline(always)]
    fn make(
        &mut self,
        inputs: &[Id],
        outputs: &mut [Id],
        make: impl Fn(&mut Self, &[Id], &mut [Id]) -> Result<(), Full>,
    ) -> Result<(), Full> {
        if self.attempt.jump.is_layered {
            self.for_each_layer(inputs, outputs, &make)
        } else {
            make(self, inputs, outputs)
        }
    }

    /// Lists each square's nine overlapping parts, row by row, so that threads which divide the list share few cells.
    #[inline(never)]
    pub fn split_in_nine(&mut self, batch: &[Id], parts: &mut [Id]) -> Result<(), Full> {
        let (nodes, parts, mut list) =
            (self.nodes, parts.as_chunks_mut::<9>().0, std::mem::take(&mut self.state.lists.crosses));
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
        let crosses = at_least(&mut list, 5 * batch.len(), EMPTY);
        self.join_all(straddling, crosses)?;
        for (parts, &crosses) in parts.iter_mut().zip(crosses.as_chunks().0) {
            [parts[1], parts[3], parts[4], parts[5], parts[7]] = crosses;
        }
        self.state.lists.crosses = list;
        Ok(())
    }

    #[inline(never)]
    fn join_fourths(&mut self, results: &[Id], fourths: &mut [Id]) -> Result<(), Full> {
        self.join_all(overlapping_fours(results), fourths)
    }

    /// Gives each square of the batch the result that four of `quarters` make.
    #[inline(never)]
    fn set_results(&mut self, batch: &[Id], level: u32, quarters: &[Id]) -> Result<(), Full> {
        let (nodes, tag, mut results) = (self.nodes, self.attempt.jump.tag(level), [EMPTY; BATCH]);
        self.make(quarters, &mut results[..batch.len()], |this, quarters, results| {
            this.join_all(quarters.as_chunks().0.iter().map(|&four| [four]), results)
        })?;
        batch.iter().zip(&results).for_each(|(&id, &result)| nodes.branch(id).set_result(tag, result));
        Ok(())
    }

    /// Fills `middles` with that of each overlapping four of `results`, which are of `level`.
    #[inline(never)]
    fn middles(&mut self, level: u32, results: &[Id], middles: &mut [Id]) -> Result<(), Full> {
        let nodes = self.nodes;
        if level >= self.attempt.jump.base_level() {
            results.iter().for_each(|&id| nodes.prefetch_branch(id));
            let middle = |[nw, ne, sw, se]: [Id; 4]| {
                [nodes.children(nw)[3], nodes.children(ne)[2], nodes.children(sw)[1], nodes.children(se)[0]]
            };
            let fours =
                overlapping_fours(results).map(|[a, b, c, d]| [middle(a), middle(b), middle(c), middle(d)]);
            return self.join_all(fours, middles);
        }
        for (leaves, middle) in overlapping_fours(results).flatten().zip(middles) {
            let rows = self.attempt.base.middle(nodes, leaves);
            *middle = nodes.intern_leaf(&rows, hash_leaf(&rows), &mut self.state.reserve)?;
        }
        Ok(())
    }

    /// Fills `ids` with the branches that have these children, which come `N` at a time.
    #[inline(always)]
    pub fn join_all<const N: usize>(
        &mut self,
        groups: impl Iterator<Item = [[Id; 4]; N]>,
        ids: &mut [Id],
    ) -> Result<(), Full> {
        let (nodes, wanted) = (self.nodes, &mut self.state.lists.wanted);
        let (wanted, mut count) = (at_least(wanted, ids.len(), Wanted::new(Key::EMPTY, 0)), 0);
        for (number, (group, ids)) in groups.zip(ids.as_chunks_mut::<N>().0).enumerate() {
            *ids = [EMPTY; N];
            for (index, &children) in group.iter().enumerate() {
                let key = Key::new(children);
                wanted[count] = Wanted::new(key, N * number + index);
                nodes.prefetch_bucket(key.hash());
                // Half of a sparse pattern's squares are empty, and need no looking up.
                count += usize::from(key != Key::EMPTY);
            }
        }
        self.nodes.intern_branches(&mut wanted[..count], ids, &mut self.state.reserve)
    }

    /// Leaves are looked up only after the kernel has run for the whole batch, which hides the cache misses.
    #[inline(never)]
    fn compute_blocks(&mut self, batch: &[Id]) -> Result<(), Full> {
        let (nodes, base, jump) = (self.nodes, self.attempt.base, self.attempt.jump);
        for &id in batch {
            nodes.children(id).into_iter().for_each(|child| nodes.prefetch_leaf(child));
        }
        let mut middles = std::mem::take(&mut self.state.lists.middles);
        let keep = |rows: LeafRows| {
            let hash = hash_leaf(&rows);
            nodes.prefetch_bucket(hash);
            middles.push((rows, hash));
        };
        base.advance(&mut self.state.lists.scratch, nodes, batch, jump, keep);
        for (&id, (rows, hash)) in batch.iter().zip(&middles) {
            let result = nodes.intern_leaf(rows, *hash, &mut self.state.reserve)?;
            nodes.branch(id).set_result(jump.tag(jump.base_level()), result);
        }
        middles.clear();
        self.state.lists.middles = middles;
        Ok(())
    }
}

/// The four overlapping groups of four in each nine squares.
#[inline(always)]
fn overlapping_fours(nines: &[Id]) -> impl Iterator<Item = [[Id; 4]; 4]> {
    nines.as_chunks().0.iter().map(
        #[inline(always)]
        |&[nw, n, ne, w, centre, e, sw, s, se]| {
            [[nw, n, w, centre], [n, ne, centre, e], [w, centre, sw, s], [centre, e, s, se]]
        },
    )
}
