//! Writing macrocell.

use std::io::{self, Write};

use life_model::cells::{Cells, LEAF_LEVEL, Layers, Quad, Window, check_level, descend};
use life_model::error::{Error, Result};
use life_model::int::Int;
use life_model::memory::{Budget, return_freed_memory};
use life_model::rect::Rect;
use rustc_hash::FxHashMap;

use super::geometry::{TILE_LEVEL, root_corner};
use crate::format::embedded;
use crate::format::output::write_tagged_comments;
use crate::pattern::Pattern;

const WHAT: &str = "writing macrocell";
/// The least memory in which the tables are of any use.
const FIRST_TABLES: u64 = 4 << 10;
/// The live cells, and the planes of 256 states.
const ALL_LAYERS: usize = 9;

pub(in crate::format) fn write(pattern: &Pattern, out: &mut impl Write, budget: Budget) -> Result<()> {
    let level = pattern.bounds().map_or(Ok(LEAF_LEVEL), |bounds| root_level(&bounds))?;
    budget.check(FIRST_TABLES, WHAT)?;

    writeln!(out, "[M2] (life {})\n#R {}", env!("CARGO_PKG_VERSION"), pattern.rule())?;
    if !pattern.generation().is_zero() {
        writeln!(out, "#G {}", pattern.generation())?;
    }
    write_tagged_comments(pattern, out)?;
    embedded::write_tagged(pattern.rule(), out)?;
    // Golly's algorithm for rule files takes only leaves of states, even if there are just two.
    if pattern.rule().states() > 2 || pattern.rule().file_text().is_some() {
        write_nodes::<ALL_LAYERS>(&pattern.cells, level, out, budget)
    } else {
        write_nodes::<1>(&pattern.cells, level, out, budget)
    }
}

/// With one layer the leaves are 8×8 bits, and with more they are 2×2 states.
fn write_nodes<const LAYERS: usize>(
    cells: &Cells,
    level: u32,
    out: &mut impl Write,
    budget: Budget,
) -> Result<()> {
    let (tiles, branches, shared) = Default::default();
    let mut nodes = Nodes { out, budget, count: 0, tiles, branches, shared, root_level: cells.level };
    let roots = std::iter::once(&cells.root).chain(&cells.planes).chain(std::iter::repeat(&Quad::Empty));
    let layer = |root: &Quad| Cells::new(root.clone(), cells.level, cells.x.clone(), cells.y.clone());
    with_windows(&Vec::from_iter(roots.take(LAYERS).map(layer)), level, &[], &mut |windows| {
        let windows: [Window; LAYERS] = std::array::from_fn(|index| windows[index]);
        if level < LEAF_LEVEL { nodes.block(windows, level) } else { nodes.window(windows, false) }.map(drop)
    })
}

/// Passes `work` the root of this level in each of `layers`, after the windows that are `open` already.
fn with_windows(
    layers: &[Cells],
    level: u32,
    open: &[Window],
    work: &mut dyn FnMut(&[Window]) -> Result<()>,
) -> Result<()> {
    let Some((layer, others)) = layers.split_first() else { return work(open) };
    let (x, y) = root_corner(level);
    layer.with_window(&x, &y, level.max(LEAF_LEVEL), |window| {
        with_windows(others, level, &[open, &[window]].concat(), work)
    })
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
struct Nodes<'a, W, const LAYERS: usize> {
    out: &'a mut W,
    budget: Budget,
    count: u32,
    /// The leaves, by their bits or their states.
    tiles: FxHashMap<u64, u32>,
    /// Numbers are not reused between levels, so the children alone tell a node.
    branches: FxHashMap<[u32; 4], u32>,
    /// By address, so that a shared subtree is walked once. This one cannot be done without.
    shared: FxHashMap<[[usize; 4]; LAYERS], u32>,
    /// The pattern's root is shared with whoever holds a clone, but is met only once.
    root_level: u32,
}

/// The bytes that a table holds, and the bytes that one more entry would make it allocate.
fn sizes<K>(table: &FxHashMap<K, u32>) -> [u64; 2] {
    let bytes = (table.capacity() * 8 / 7 * (size_of::<(K, u32)>() + 1)) as u64;
    [bytes, if table.len() == table.capacity() { 2 * bytes } else { 0 }]
}

impl<W: Write, const LAYERS: usize> Nodes<'_, W, LAYERS> {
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
    fn window(&mut self, windows: [Window; LAYERS], may_recur: bool) -> Result<u32> {
        let (key, level) = (windows.map(Window::key), windows[0].level);
        let may_recur = may_recur || level < self.root_level && windows[0].has_shared_square();
        if key[0] == [0; 4] {
            return Ok(0);
        }
        if may_recur && let Some(&number) = self.shared.get(&key) {
            return Ok(number);
        }
        let number = match level {
            LEAF_LEVEL => self.block(windows, level)?,
            _ => descend(level, || {
                self.branch(level, |nodes, index| {
                    nodes.window(windows.map(|window| window.quarter(index)), may_recur)
                })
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

    /// The square of `level` in the top-left corner of a window of the leaf level. It is not inlined, so that
    /// its blocks stay out of the recursion's frames.
    #[inline(never)]
    fn block(&mut self, windows: [Window; LAYERS], level: u32) -> Result<u32> {
        if LAYERS == 1 {
            let block = windows[0].block();
            let tile = |nodes: &mut Self, x, y: usize| {
                nodes.tile(std::array::from_fn(|row| (block[y + row] >> x) as u8))
            };
            return self.part::<TILE_LEVEL>(level, 0, 0, &tile);
        }
        let quads = windows.map(|window| Quad::leaf(window.block()));
        let states = Layers::new(&quads[0], &quads[1..]).states();
        let four_cells = |nodes: &mut Self, x: usize, y: usize| {
            nodes.four_cells([states[y][x], states[y][x + 1], states[y + 1][x], states[y + 1][x + 1]])
        };
        // Circuits are sparse, so most tiles need no walk.
        let tile = |nodes: &mut Self, x: usize, y: usize| {
            let is_empty = quads[0].rows()[y..y + 8].iter().all(|row| (row >> x) as u8 == 0);
            if is_empty { Ok(0) } else { nodes.part::<1>(TILE_LEVEL, x, y, &four_cells) }
        };
        self.part::<TILE_LEVEL>(level, 0, 0, &tile)
    }

    /// The square of a block whose top-left cell is (`x`, `y`). `leaf` writes those of the `LOWEST` level.
    fn part<const LOWEST: u32>(
        &mut self,
        level: u32,
        x: usize,
        y: usize,
        leaf: &impl Fn(&mut Self, usize, usize) -> Result<u32>,
    ) -> Result<u32> {
        if level == LOWEST {
            return leaf(self, x, y);
        }
        let half = 1 << (level - 1);
        self.branch(level, |nodes, index| {
            nodes.part::<LOWEST>(level - 1, x + index % 2 * half, y + index / 2 * half, leaf)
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
        self.leaf(cells, |out| {
            for row in &rows[..=cells.ilog2() as usize / 8] {
                let mut marks: [u8; 9] =
                    std::array::from_fn(|bit| if u16::from(*row) >> bit & 1 == 1 { b'*' } else { b'.' });
                let length = 8 - row.leading_zeros() as usize;
                marks[length] = b'$';
                out.write_all(&marks[..=length])?;
            }
            out.write_all(b"\n")
        })
    }

    fn four_cells(&mut self, states @ [nw, ne, sw, se]: [u8; 4]) -> Result<u32> {
        self.leaf(u32::from_le_bytes(states).into(), |out| writeln!(out, "1 {nw} {ne} {sw} {se}"))
    }

    /// Has `write` spell a leaf, unless its `cells` are empty or have been seen.
    fn leaf(&mut self, cells: u64, write: impl FnOnce(&mut W) -> io::Result<()>) -> Result<u32> {
        if cells == 0 {
            return Ok(0);
        }
        if let Some(&number) = self.tiles.get(&cells) {
            return Ok(number);
        }
        write(self.out)?;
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
