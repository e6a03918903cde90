//! Writing macrocell.

use std::collections::hash_map::Entry;
use std::io::Write;

use rustc_hash::FxHashMap;

use super::geometry::{TILE_LEVEL, root_corner};
use crate::error::{Error, Result};
use crate::format::output::write_tagged_comments;
use crate::int::Int;
use crate::memory::Budget;
use crate::pattern::{Block, LEAF_LEVEL, Pattern, Quad, check_level, descend};
use crate::rect::Rect;

/// An entry of the tables that number the nodes, with their room to grow.
const ENTRY_BYTES: u64 = 48;

pub(in crate::format) fn write(pattern: &Pattern, out: &mut impl Write, mut budget: Budget) -> Result<()> {
    let level = pattern.bounds().map_or(Ok(LEAF_LEVEL), |bounds| root_level(&bounds))?;
    let (x, y) = root_corner(level);
    let root = pattern.cells.window(&x, &y, level.max(LEAF_LEVEL), &mut budget)?;

    writeln!(out, "[M2] (life {})\n#R {}", env!("CARGO_PKG_VERSION"), pattern.rule())?;
    if !pattern.generation().is_zero() {
        writeln!(out, "#G {}", pattern.generation())?;
    }
    write_tagged_comments(pattern, out)?;
    let (tiles, branches, shared) = Default::default();
    let mut nodes = Nodes { out, budget, count: 0, tiles, branches, shared };
    if level < LEAF_LEVEL { nodes.part(root.rows(), level, 0, 0) } else { nodes.quad(&root, level) }.map(drop)
}

/// The smallest root that covers `bounds`. Golly 3 reads a lone leaf as empty, so it is above that.
fn root_level(bounds: &Rect) -> Result<u32> {
    let reach = |index: Int| if index.is_negative() { -index - 1 } else { index }.bits();
    let extremes = [bounds.x.clone(), bounds.right() - 1, &bounds.y - 1, bounds.bottom() - 2];
    check_level(extremes.map(reach).into_iter().fold(TILE_LEVEL.into(), u64::max) + 1)
}

/// Writes each distinct node once, and gives its number. The empty one is 0.
struct Nodes<'a, W> {
    out: &'a mut W,
    budget: Budget,
    count: u32,
    tiles: FxHashMap<u64, u32>,
    /// Numbers are not reused between levels, so the children alone tell a node.
    branches: FxHashMap<[u32; 4], u32>,
    /// By address, so that a shared subtree is walked once.
    shared: FxHashMap<usize, u32>,
}

impl<W: Write> Nodes<'_, W> {
    fn quad(&mut self, quad: &Quad, level: u32) -> Result<u32> {
        if quad.is_empty() {
            return Ok(0);
        }
        if let Some(&number) = self.shared.get(&quad.address()) {
            return Ok(number);
        }
        let number = match level {
            LEAF_LEVEL => self.part(quad.rows(), level, 0, 0)?,
            _ => descend(level, || {
                self.branch(level, |nodes, index| nodes.quad(&quad.children()[index], level - 1))
            })?,
        };
        if quad.is_shared() {
            self.budget.charge(ENTRY_BYTES, "writing macrocell")?;
            self.shared.insert(quad.address(), number);
        }
        Ok(number)
    }

    /// The square of a block whose top-left cell is (`x`, `y`).
    fn part(&mut self, block: &Block, level: u32, x: usize, y: usize) -> Result<u32> {
        if level == TILE_LEVEL {
            return self.tile(std::array::from_fn(|row| (block[y + row] >> x) as u8));
        }
        let half = 1 << (level - 1);
        self.branch(level, |nodes, index| {
            nodes.part(block, level - 1, x + index % 2 * half, y + index / 2 * half)
        })
    }

    fn branch(&mut self, level: u32, quarter: impl Fn(&mut Self, usize) -> Result<u32>) -> Result<u32> {
        let children @ [nw, ne, sw, se] =
            [quarter(self, 0)?, quarter(self, 1)?, quarter(self, 2)?, quarter(self, 3)?];
        if children == [0; 4] {
            return Ok(0);
        }
        match self.branches.entry(children) {
            Entry::Occupied(known) => Ok(*known.get()),
            Entry::Vacant(new) => {
                writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?;
                Ok(*new.insert(next_number(&mut self.count, &mut self.budget)?))
            }
        }
    }

    fn tile(&mut self, rows: [u8; 8]) -> Result<u32> {
        let cells = u64::from_le_bytes(rows);
        if cells == 0 {
            return Ok(0);
        }
        match self.tiles.entry(cells) {
            Entry::Occupied(known) => Ok(*known.get()),
            Entry::Vacant(new) => {
                for row in &rows[..=cells.ilog2() as usize / 8] {
                    let mut marks: [u8; 9] =
                        std::array::from_fn(|bit| if u16::from(*row) >> bit & 1 == 1 { b'*' } else { b'.' });
                    let length = 8 - row.leading_zeros() as usize;
                    marks[length] = b'$';
                    self.out.write_all(&marks[..=length])?;
                }
                self.out.write_all(b"\n")?;
                Ok(*new.insert(next_number(&mut self.count, &mut self.budget)?))
            }
        }
    }
}

fn next_number(count: &mut u32, budget: &mut Budget) -> Result<u32> {
    budget.charge(ENTRY_BYTES, "writing macrocell")?;
    *count =
        count.checked_add(1).ok_or_else(|| Error::too_large("a macrocell file has a limit of 2^32 nodes"))?;
    Ok(*count)
}
