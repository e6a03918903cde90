//! Finds out whether keeping streams apart would pay, by looking at the squares that a plain run has made.

use std::ops::Range;

use life_kernel::{Kernel, Rows};
use life_model::cells::LEAF_LEVEL;

use super::block_of;
use super::lanes::{LARGEST_LEVEL, Lanes};
use super::motion::{Heading, PERIOD, STEADY_MARGIN, inner, steady};
use crate::hashlife::nodes::{EMPTY, Id, MARK, Nodes, id_of, is_leaf};

const SAMPLES: usize = 32;
/// A square is judged by at most this many of its blocks.
const BLOCKS: usize = 32;

/// The share of the branches at these indices that hold nothing but streams which pass each other.
///
/// Ships cannot be told at a square's edge. A diagonal stream always leaves the edge, but one that follows a row or
/// a column may not. So squares that may hide such a stream count too, if enough others show it.
pub fn share_in_streams(kernel: &Kernel, nodes: Nodes, indices: Range<usize>) -> f64 {
    let (mut squares, mut passing, mut hiding) = (0, 0, 0);
    for sample in 0..SAMPLES {
        let id = id_of(indices.start + indices.len() / SAMPLES * sample, false);
        let Some(level) = level_of(nodes, id) else { continue };
        let traffic = Traffic::of(kernel, nodes, id, level);
        squares += 1;
        if (0..4).any(|axis| traffic.is_clear(axis) && !traffic.lanes[axis].contains(&Lanes::NONE)) {
            passing += 1;
        } else if traffic.is_clear(2) || traffic.is_clear(3) {
            hiding += 1;
        }
    }
    f64::from(passing + hiding.min(4 * passing)) / f64::from(squares.max(SAMPLES as u32 / 2))
}

/// Unless it is empty, a pair, a note or vast.
fn level_of(nodes: Nodes, mut id: Id) -> Option<u32> {
    let mut level = LEAF_LEVEL - 1;
    while !is_leaf(id) {
        let children = Some(nodes.children(id)).filter(|children| !children.contains(&MARK))?;
        (id, level) = (children.into_iter().find(|&child| child != EMPTY)?, level + 1);
    }
    Some(level).filter(|&level| level <= LARGEST_LEVEL)
}

/// A rough picture of a square that may hold ships of several headings.
struct Traffic {
    /// For each axis, whether any cell goes neither way along it, and the lanes of those that go each way.
    has_others: [bool; 4],
    lanes: [[Lanes; 2]; 4],
}

impl Traffic {
    fn of(kernel: &Kernel, nodes: Nodes, root: Id, top_level: u32) -> Self {
        let leaf_at = |x: i32, y: i32| {
            let quarter =
                |id, bit: u32| nodes.children(id)[(y >> bit & 1) as usize * 2 + (x >> bit & 1) as usize];
            (LEAF_LEVEL - 1..top_level).rev().fold(root, quarter)
        };
        let mut traffic = Self { has_others: [false; 4], lanes: [[Lanes::NONE; 2]; 4] };
        let (mut pending, mut blocks) = (vec![(root, top_level, 0, 0)], 0);
        while let Some((id, level, x, y)) = pending.pop()
            && blocks < BLOCKS
            && traffic.has_others.contains(&false)
        {
            if level > LEAF_LEVEL {
                let half = 1 << (level - 1);
                for (index, quarter) in (0..).zip(nodes.children(id)).filter(|&(_, quarter)| quarter != EMPTY)
                {
                    pending.push((quarter, level - 1, x + index % 2 * half, y + index / 2 * half));
                }
                continue;
            }
            blocks += 1;
            // The blocks across two of its corners show what lies along its edges.
            let is_within = |step| x.min(y) >= step && x.max(y) - step + 64 <= 1 << top_level;
            for step in [0, 32, -32].into_iter().filter(|&step| is_within(step)) {
                let (x, y) = (x - step, y - step);
                let leaves = [0, 1, 2, 3].map(|index| leaf_at(x + index % 2 * 32, y + index / 2 * 32));
                traffic.include(kernel, &block_of(nodes, leaves), [x, y]);
            }
        }
        traffic
    }

    fn include(&mut self, kernel: &Kernel, start: &Rows<64>, offset: [i32; 2]) {
        let mut later = *start;
        kernel.block(&mut later, PERIOD, PERIOD, false);
        for axis in 0..4 {
            if self.has_others[axis] {
                continue;
            }
            let mut others = inner(&later.0, STEADY_MARGIN);
            for (lanes, heading) in self.lanes[axis].iter_mut().zip(Heading::along(axis)) {
                let ships = inner(&steady(&start.0, &later.0, heading), STEADY_MARGIN);
                *lanes = lanes.with(Lanes::of(&ships, axis), axis, offset);
                others.iter_mut().zip(ships).for_each(|(others, ships)| *others &= !ships);
            }
            self.has_others[axis] = others != [0; 64];
        }
    }

    /// Whether all that was seen goes along an axis, and never meets.
    fn is_clear(&self, axis: usize) -> bool {
        let [forward, backward] = self.lanes[axis];
        !self.has_others[axis] && forward.are_clear_of(backward, axis)
    }
}
