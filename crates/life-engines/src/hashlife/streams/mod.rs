//! Streams of ships, after Adam P. Goucher's StreamLife.
//!
//! A self-constructing ship keeps its recipe in two streams of gliders that pass each other. Each offset between them
//! makes new squares, so the plain recursion pays for the streams' length again in every generation.
//!
//! In a *layered* jump a square may be a *pair* of squares, whose cells together are its own. The base case puts ships
//! that go backward in the second. Where each layer holds only ships of one [`motion`], on lanes of its own, the pair
//! *drifts*: its result is its layers, moved. All other squares go through the usual recursion, a layer at a time, and
//! the base case runs the layers' cells together.
//!
//! Only the motions have to be right. Any split into layers gives the same cells, and a poor one just drifts less.
//!
//! Pairs, and the *notes* that remember an answer about a square, are branches with [`MARK`] among their children. So
//! they are shared and collected like any other. A jump ends by merging its layers, and no tree holds a pair.

mod lanes;
mod layering;
mod motion;
mod survey;
#[cfg(test)]
mod tests;

pub(super) use layering::{LAYERED_EXPONENT, Layering};
use life_kernel::{AnyKernel, Kernel, LeafRows, Rows};
use life_model::cells::{LEAF_LEVEL, descend};
use motion::{Heading, Motion, PERIOD, backward_ships};
pub(super) use survey::share_in_streams;

use super::attempt::{Jumper, Stop, ThreadState, at_least};
use super::leaves::{cut_bits, join_bits};
use super::memory::Full;
use super::nodes::{EMPTY, Id, KNOWN, MARK, Nodes, hash_leaf, is_leaf};
use super::tree::Tree;

/// From this level up, a full jump moves ships by whole leaves.
const DRIFTING_LEVEL: u32 = LEAF_LEVEL + 3;

/// Fills its second list with squares that it cuts from the plain ones in its first.
type Stage<'s, 'a> = &'s dyn Fn(&mut Jumper<'a>, &[Id], &mut [Id]) -> Result<(), Full>;

/// The cells of a square, as those of two. Unless it is a pair, the second is empty.
#[inline(always)]
fn layers(nodes: Nodes, id: Id) -> [Id; 2] {
    match nodes.children(if is_leaf(id) { EMPTY } else { id }) {
        [first, second, MARK, MARK] => [first, second],
        _ => [id, EMPTY],
    }
}

fn block_of(nodes: Nodes, leaves: [Id; 4]) -> Rows<64> {
    join_bits(&leaves.map(|leaf| nodes.leaf(leaf).rows()))
}

fn both(nodes: Nodes, first: Id, second: Id) -> LeafRows {
    let (first, second) = (nodes.leaf(first).rows(), nodes.leaf(second).rows());
    Rows(std::array::from_fn(|word| first.0[word] | second.0[word]))
}

/// The key of the note that remembers the pair which a jump has merged into `root`.
fn origin_of(root: Id) -> [Id; 4] {
    [root, EMPTY, MARK, EMPTY]
}

/// The root of `tree` in a square of `level`, in the layers that the last jump left, if those are still known.
pub(super) fn unmerged(tree: &Tree, level: u32, nodes: Nodes, state: &mut ThreadState) -> Result<Id, Full> {
    let note = nodes.join(origin_of(tree.root), &mut state.reserve)?;
    let origin = if let (KNOWN, pair) = nodes.branch(note).result() { pair } else { tree.root };
    let [first, second] = layers(nodes, origin)
        .map(|root| Tree { root, ..tree.clone() }.resized(level, nodes, &mut state.reserve));
    pair(nodes, [first?.root, second?.root], state).inspect(|_| state.in_progress.push(note))
}

fn pair(nodes: Nodes, [first, second]: [Id; 2], state: &mut ThreadState) -> Result<Id, Full> {
    if second == EMPTY { Ok(first) } else { nodes.join([first, second, MARK, MARK], &mut state.reserve) }
}

impl<'a> Jumper<'a> {
    fn kernel(&self) -> &'a Kernel {
        let AnyKernel::Bits(kernel) = &self.attempt.base.kernel else {
            unreachable!("only bits are layered")
        };
        kernel
    }

    fn leaf(&mut self, rows: &LeafRows) -> Result<Id, Full> {
        self.nodes.intern_leaf(rows, hash_leaf(rows), &mut self.state.reserve)
    }

    fn join(&mut self, children: [Id; 4]) -> Result<Id, Full> {
        self.nodes.join(children, &mut self.state.reserve)
    }

    /// Has `make` fill `outputs` from plain `inputs`. If those include pairs, it does so for each layer.
    #[inline(never)]
    pub(super) fn for_each_layer(
        &mut self,
        inputs: &[Id],
        outputs: &mut [Id],
        make: Stage<'_, 'a>,
    ) -> Result<(), Full> {
        let (nodes, mut list) = (self.nodes, std::mem::take(&mut self.state.lists.layers));
        let room = at_least(&mut list, 2 * (inputs.len() + outputs.len()), EMPTY);
        let (firsts, rest) = room.split_at_mut(inputs.len());
        let (seconds, rest) = rest.split_at_mut(inputs.len());
        let (made, pairs) = rest.split_at_mut(outputs.len());
        for (index, &id) in inputs.iter().enumerate() {
            [firsts[index], seconds[index]] = layers(nodes, id);
        }
        make(self, firsts, outputs)?;
        if seconds.iter().any(|&id| id != EMPTY) {
            make(self, seconds, made)?;
            let keys = outputs.iter().zip(&*made);
            self.join_all(
                keys.map(|(&first, &second)| {
                    [if second == EMPTY { [EMPTY; 4] } else { [first, second, MARK, MARK] }]
                }),
                pairs,
            )?;
            outputs
                .iter_mut()
                .zip(pairs)
                .for_each(|(id, pair)| *id = if *pair == EMPTY { *id } else { *pair });
        }
        self.state.lists.layers = list;
        Ok(())
    }

    /// Caches the results of those of `squares` that need no recursion, and lists the rest in `left`.
    #[inline(never)]
    pub(super) fn shortcut(&mut self, squares: &[Id], level: u32, left: &mut Vec<Id>) -> Result<(), Stop> {
        let (nodes, jump) = (self.nodes, self.attempt.jump);
        for &id in squares {
            let result = match level {
                LEAF_LEVEL => Some(self.sorted_result(layers(nodes, id))?),
                _ if jump.is_full_at(level) && level >= DRIFTING_LEVEL => {
                    self.drifted(layers(nodes, id), level)?
                }
                _ => None,
            };
            match result {
                Some(result) => nodes.branch(id).set_result(jump.tag(level), result),
                None => left.push(id),
            }
        }
        Ok(())
    }

    /// The base case, which also sorts the result into layers.
    fn sorted_result(&mut self, layers: [Id; 2]) -> Result<Id, Full> {
        let (nodes, kernel, generations) = (self.nodes, self.kernel(), self.attempt.jump.base_generations());
        let [first, second] = layers.map(|id| nodes.children(id));
        let quarters = std::array::from_fn(|index| both(nodes, first[index], second[index]));
        let result = kernel.leaf(quarters.each_ref(), generations, false);
        let ships = backward_ships(kernel, &join_bits(&quarters), (generations / PERIOD) as i32);
        let ships = cut_bits(&ships, 16, 16, LEAF_LEVEL - 1);
        let first = self.leaf(&Rows(std::array::from_fn(|word| result.0[word] & !ships.0[word])))?;
        let second = self.leaf(&Rows(std::array::from_fn(|word| result.0[word] & ships.0[word])))?;
        pair(nodes, [first, second], &mut self.state)
    }

    /// The result of a full jump, if the layers only move.
    fn drifted(&mut self, layers: [Id; 2], level: u32) -> Result<Option<Id>, Stop> {
        let first = self.motion(layers[0], level)?;
        if first.heading().is_none() {
            return Ok(None);
        }
        let second = self.motion(layers[1], level)?;
        let Some(headings) = first.passing(&second) else { return Ok(None) };
        self.state.tally.streams_passed |= !layers.contains(&EMPTY);
        // The jump lasts as many periods as an eighth of the result's side.
        let mut moved = |id, heading: Heading| {
            let quarters = self.nodes.children(id);
            self.window(quarters, heading.velocity().map(|eighths| (4 - eighths) as usize))
        };
        let result = [moved(layers[0], headings[0])?, moved(layers[1], headings[1])?];
        Ok(Some(pair(self.nodes, result, &mut self.state)?))
    }

    /// The square that starts so many `eighths` of its side into four squares of its size.
    fn window(&mut self, four: [Id; 4], eighths: [usize; 2]) -> Result<Id, Full> {
        let (nodes, [x, y]) = (self.nodes, eighths);
        if eighths == [0, 0] || four == [EMPTY; 4] {
            return Ok(four[0]);
        }
        let (sixteen, mut quarters) = (four.map(|id| nodes.children(id)), [EMPTY; 4]);
        let at = |x: usize, y: usize| sixteen[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
        for (index, quarter) in quarters.iter_mut().enumerate() {
            let (left, top) = (x / 4 + index % 2, y / 4 + index / 2);
            let four = [at(left, top), at(left + 1, top), at(left, top + 1), at(left + 1, top + 1)];
            *quarter = self.window(four, [2 * x % 8, 2 * y % 8])?;
        }
        self.join(quarters)
    }

    /// That of a plain square.
    fn motion(&mut self, id: Id, level: u32) -> Result<Motion, Stop> {
        if id == EMPTY {
            return Ok(Motion::EMPTY);
        }
        let leaf = self.noted([id, EMPTY, EMPTY, MARK], level, &|this| {
            let motion = this.find_motion(id, level)?;
            Ok(this.leaf(&motion.to_leaf())?)
        })?;
        Ok(Motion::from_leaf(&self.nodes.leaf(leaf).rows()))
    }

    /// Nine overlapping parts hold the surroundings of every cell.
    fn find_motion(&mut self, id: Id, level: u32) -> Result<Motion, Stop> {
        if level == LEAF_LEVEL {
            return Ok(self.motion_of_block(self.nodes.children(id)));
        }
        let (mut motion, mut parts) = (Motion::EMPTY, [EMPTY; 9]);
        self.split_in_nine(&[id], &mut parts)?;
        for index in [4, 0, 8, 2, 6, 1, 3, 5, 7] {
            if parts[index] != EMPTY && motion.heading().is_some() {
                let part = self.motion(parts[index], level - 1)?;
                motion.include(&part, index, level);
            }
        }
        Ok(motion)
    }

    /// Apart, so that its rows stay out of the recursion's frames.
    #[inline(never)]
    fn motion_of_block(&self, leaves: [Id; 4]) -> Motion {
        Motion::of_block(self.kernel(), &block_of(self.nodes, leaves))
    }

    /// The plain square with the cells of one that may be a pair.
    pub(super) fn flattened(&mut self, id: Id, level: u32) -> Result<Id, Stop> {
        let root = self.merged(layers(self.nodes, id), level)?;
        if root != id {
            self.nodes.branch(self.join(origin_of(root))?).set_result(KNOWN, id);
        }
        Ok(root)
    }

    fn merged(&mut self, [first, second]: [Id; 2], level: u32) -> Result<Id, Stop> {
        if first == EMPTY || second == EMPTY {
            return Ok(first | second);
        }
        self.noted([first, second, MARK, EMPTY], level, &|this| {
            if is_leaf(first) {
                return Ok(this.leaf(&both(this.nodes, first, second))?);
            }
            let mut quarters = this.nodes.children(first);
            for (quarter, other) in quarters.iter_mut().zip(this.nodes.children(second)) {
                *quarter = this.merged([*quarter, other], level - 1)?;
            }
            Ok(this.join(quarters)?)
        })
    }

    /// The answer that the note with this `key` holds, or else what `find` gives.
    ///
    /// The notes that an unfinished answer has used count as in progress, so that a collection loses none of its work.
    fn noted(
        &mut self,
        key: [Id; 4],
        level: u32,
        find: &dyn Fn(&mut Self) -> Result<Id, Stop>,
    ) -> Result<Id, Stop> {
        let note = self.join(key)?;
        if self.nodes.branch(note).result().0 != KNOWN {
            self.count_squares(1)?;
            let used = self.state.in_progress.len();
            let answer = descend(level, || find(self))?;
            self.state.in_progress.truncate(used);
            self.nodes.branch(note).set_result(KNOWN, answer);
        }
        self.state.in_progress.push(note);
        Ok(self.nodes.branch(note).result().1)
    }
}
