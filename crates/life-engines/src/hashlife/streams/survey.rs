//! Finds out whether keeping streams apart would pay, by looking at the squares that a plain run has made.

use std::ops::Range;

use life_kernel::Kernel;
use life_model::cells::LEAF_LEVEL;

use super::block_of;
use super::motion::Traffic;
use crate::hashlife::nodes::{EMPTY, Id, MARK, Nodes, id_of, is_leaf};

const SAMPLES: usize = 32;
/// A square is judged by at most this many of its blocks.
const BLOCKS: usize = 64;

/// The share of the branches at these indices that hold nothing but streams which pass each other.
pub fn share_in_streams(kernel: &Kernel, nodes: Nodes, indices: Range<usize>) -> f64 {
    let samples = (0..SAMPLES).map(|sample| id_of(indices.start + indices.len() / SAMPLES * sample, false));
    let is_passing = |&id: &Id| {
        let (mut traffic, mut blocks) = (Traffic::default(), BLOCKS);
        let mut pending = Vec::from_iter(level_of(nodes, id).map(|level| (id, level, [0, 0])));
        while let Some((id, level, [x, y])) = pending.pop().filter(|_| blocks > 0 && traffic.is_all_ships()) {
            if level == LEAF_LEVEL {
                traffic.include(kernel, &block_of(nodes, nodes.children(id)), [x, y]);
                blocks -= 1;
                continue;
            }
            let half = 1 << (level - 1).min(8);
            let quarters = (0..).zip(nodes.children(id)).filter(|&(_, quarter)| quarter != EMPTY);
            pending.extend(
                quarters.map(|(index, id)| (id, level - 1, [x + index % 2 * half, y + index / 2 * half])),
            );
        }
        traffic.is_passing()
    };
    samples.filter(is_passing).count() as f64 / SAMPLES as f64
}

/// Unless it is empty, a pair or a note.
fn level_of(nodes: Nodes, mut id: Id) -> Option<u32> {
    let mut level = LEAF_LEVEL - 1;
    while !is_leaf(id) {
        let children = Some(nodes.children(id)).filter(|children| !children.contains(&MARK))?;
        (id, level) = (children.into_iter().find(|&child| child != EMPTY)?, level + 1);
    }
    Some(level)
}
