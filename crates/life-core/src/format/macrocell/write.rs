//! Writing macrocell.

use std::io::Write;

use rustc_hash::FxHashMap;

use super::geometry::{TILE_LEVEL, root_corner};
use crate::error::{Error, Result};
use crate::format::output::write_tagged_comments;
use crate::int::Int;
use crate::memory::{Budget, return_freed_memory};
use crate::pattern::{Block, LEAF_LEVEL, Pattern, Window, check_level, descend};
use crate::rect::Rect;

const WHAT: &str = "writing macrocell";
/// The least memory in which the tables are of any use.
const FIRST_TABLES: u64 = 4 << 10;

pub(in crate::format) fn write(pattern: &Pattern, out: &mut impl Write, budget: Budget) -> Result<()> {
    let level = pattern.bounds().map_or(Ok(LEAF_LEVEL), |bounds| root_level(&bounds))?;
    let (x, y) = root_corner(level);
    budget.check(FIRST_TABLES, WHAT)?;

    writeln!(out, "[M2] (life {})\n#R {}", env!("CARGO_PKG_VERSION"), pattern.rule())?;
    if !pattern.generation().is_zero() {
        writeln!(out, "#G {}", pattern.generation())?;
    }
    write_tagged_comments(pattern, out)?;
    let (tiles, branches, shared) = Default::default();
    let mut nodes = Nodes { out, budget, count: 0, tiles, branches, shared, root_level: pattern.cells.level };
    let written = pattern.cells.with_window(&x, &y, level.max(LEAF_LEVEL), |root| {
        if level < LEAF_LEVEL { nodes.part(&root.block(), level, 0, 0) } else { nodes.window(root, false) }
    });
    written.map(drop)
}

/// The smallest root that covers `bounds`. Golly 3 reads a lone leaf as empty, so it is above that.
fn root_level(bounds: &Rect) -> Result<u32> {
    let reach = |index: Int| if index.is_negative() { -index - 1 } else { index }.bits();
    let extremes = [bounds.x.clone(), bounds.right() - 1, &bounds.y - 1, bounds.bottom() - 2];
    check_level(extremes.map(reach).into_iter().fold(TILE_LEVEL.into(), u64::max) + 1)
}

/// Writes nodes, and gives their numbers. The empty one is 0.
///
/// Each distinct node is written once, as long as the tables that recognise it fit in memory. After that they
/// start afresh, which only makes the file longer: a run at its memory limit can still be saved.
struct Nodes<'a, W> {
    out: &'a mut W,
    budget: Budget,
    count: u32,
    tiles: FxHashMap<u64, u32>,
    /// Numbers are not reused between levels, so the children alone tell a node.
    branches: FxHashMap<[u32; 4], u32>,
    /// By address, so that a shared subtree is walked once. This one cannot be done without.
    shared: FxHashMap<[usize; 4], u32>,
    /// The pattern's root is shared with whoever holds a clone, but is met only once.
    root_level: u32,
}

/// The bytes that a table holds, and the bytes that one more entry would make it allocate.
fn sizes<K>(table: &FxHashMap<K, u32>) -> [u64; 2] {
    let bytes = (table.capacity() * 8 / 7 * (size_of::<(K, u32)>() + 1)) as u64;
    [bytes, if table.len() == table.capacity() { 2 * bytes } else { 0 }]
}

impl<W: Write> Nodes<'_, W> {
    fn has_room_for(&self, [_, more]: [u64; 2]) -> bool {
        let held = || sizes(&self.tiles)[0] + sizes(&self.branches)[0] + sizes(&self.shared)[0];
        let has_room = more == 0 || held() + more <= self.budget.left();
        // A larger table cannot reuse the blocks of smaller ones, or those of a dropped engine.
        if has_room && self.budget.would_miss(more) {
            return_freed_memory();
        }
        has_room
    }

    /// Only a window that lies within a shared square `may_recur`.
    fn window(&mut self, window: Window, may_recur: bool) -> Result<u32> {
        let (key, level) = (window.key(), window.level);
        let may_recur = may_recur || level < self.root_level && window.has_shared_square();
        if key == [0; 4] {
            return Ok(0);
        }
        if may_recur && let Some(&number) = self.shared.get(&key) {
            return Ok(number);
        }
        let number = match level {
            LEAF_LEVEL => self.part(&window.block(), level, 0, 0)?,
            _ => descend(level, || {
                self.branch(level, |nodes, index| nodes.window(window.quarter(index), may_recur))
            })?,
        };
        if may_recur {
            if !self.has_room_for(sizes(&self.shared)) {
                (self.tiles, self.branches) = Default::default();
                self.budget.check(sizes(&self.shared).iter().sum(), WHAT)?;
            }
            self.shared.insert(key, number);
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
        if let Some(&number) = self.branches.get(&children) {
            return Ok(number);
        }
        writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?;
        if !self.has_room_for(sizes(&self.branches)) {
            self.branches.clear();
        }
        let number = self.next_number()?;
        self.branches.insert(children, number);
        Ok(number)
    }

    fn tile(&mut self, rows: [u8; 8]) -> Result<u32> {
        let cells = u64::from_le_bytes(rows);
        if cells == 0 {
            return Ok(0);
        }
        if let Some(&number) = self.tiles.get(&cells) {
            return Ok(number);
        }
        for row in &rows[..=cells.ilog2() as usize / 8] {
            let mut marks: [u8; 9] =
                std::array::from_fn(|bit| if u16::from(*row) >> bit & 1 == 1 { b'*' } else { b'.' });
            let length = 8 - row.leading_zeros() as usize;
            marks[length] = b'$';
            self.out.write_all(&marks[..=length])?;
        }
        self.out.write_all(b"\n")?;
        if !self.has_room_for(sizes(&self.tiles)) {
            self.tiles.clear();
        }
        let number = self.next_number()?;
        self.tiles.insert(cells, number);
        Ok(number)
    }

    fn next_number(&mut self) -> Result<u32> {
        let too_many = || Error::too_large("a macrocell file has a limit of 2^32 nodes");
        self.count = self.count.checked_add(1).ok_or_else(too_many)?;
        Ok(self.count)
    }
}
