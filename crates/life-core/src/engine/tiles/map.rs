//! The tiles that exist, how they are linked, and which of them are awake.

use rustc_hash::{FxHashMap, FxHashSet};

use super::border::{Border, Position, SIDE};
use crate::engine::kernel::{Around, ITSELF, TILE_COLUMNS, TILE_MARGIN, TileRows, witnesses};
use crate::error::Result;
use crate::memory::return_freed_memory;
use crate::pattern::set_bits;

/// A tile's rows, its links, and its share of the tables.
pub(super) const TILE_BYTES: u64 = size_of::<TileRows>() as u64 + 240;

/// An index into the map's tables. Tile 0 is always empty and stands for every tile that does not exist.
pub(super) type Id = u32;

#[derive(Clone, Copy, Default)]
pub(super) struct Links {
    pub position: Position,
    /// The 3×3 square of tiles around this one, row by row.
    pub around: [Id; 9],
}

pub(super) struct TileMap {
    /// Boxed so that a tile's next state is swapped in, not copied.
    #[allow(clippy::vec_box)]
    pub rows: Vec<Box<TileRows>>,
    pub links: Vec<Links>,
    /// Kept apart from the links, so that waking a tile takes nothing from another core's cache.
    is_awake: Vec<bool>,
    ids: FxHashMap<Position, Id>,
    free: Vec<Id>,
    /// The tiles that the next step visits.
    pub awake: Vec<Id>,
    pub border: Border,
    /// The tiles that reach the grid's border.
    pub on_border: FxHashSet<Id>,
}

impl TileMap {
    pub fn new(border: Border) -> Self {
        Self {
            rows: vec![Box::new(TileRows::EMPTY)],
            links: vec![Links::default()],
            is_awake: vec![false],
            ids: FxHashMap::default(),
            free: Vec::new(),
            awake: Vec::new(),
            border,
            on_border: FxHashSet::default(),
        }
    }

    pub fn count(&self) -> usize {
        self.ids.len()
    }

    pub fn bytes(&self) -> u64 {
        self.rows.len() as u64 * TILE_BYTES
    }

    /// Each tile's top-left cell and rows. Some are empty.
    pub fn tiles(&self) -> impl Iterator<Item = (i64, i64, &TileRows)> {
        let existing = self.links.iter().zip(&self.rows).filter(|(links, _)| links.around[ITSELF] != 0);
        existing.map(|(links, rows)| (links.position.0 * SIDE, links.position.1 * SIDE, &**rows))
    }

    /// The tile at `position`, which is created if need be.
    pub fn at(&mut self, position: Position) -> Id {
        self.ids.get(&position).copied().unwrap_or_else(|| self.create(position))
    }

    fn create(&mut self, position: Position) -> Id {
        let id = self.free.pop().unwrap_or_else(|| {
            self.rows.push(Box::new(TileRows::EMPTY));
            self.links.push(Links::default());
            self.is_awake.push(false);
            (self.rows.len() - 1) as Id
        });
        self.ids.insert(position, id);
        let around =
            std::array::from_fn(|direction| self.ids.get(&beside(position, direction)).map_or(0, |&id| id));
        self.links[id as usize] = Links { position, around };
        self.point_neighbours(around, id);
        if self.border.reaches(position) {
            self.on_border.insert(id);
        }
        id
    }

    fn point_neighbours(&mut self, around: [Id; 9], to: Id) {
        for (direction, neighbour) in around.into_iter().enumerate().filter(|&(_, neighbour)| neighbour != 0)
        {
            self.links[neighbour as usize].around[8 - direction] = to;
        }
    }

    /// Removes a tile if it is asleep and empty.
    pub fn retire(&mut self, id: Id) {
        let Links { position, around } = self.links[id as usize];
        if !self.is_awake[id as usize] && *self.rows[id as usize] == TileRows::EMPTY {
            self.point_neighbours(around, 0);
            self.ids.remove(&position);
            self.on_border.remove(&id);
            self.free.push(id);
        }
    }

    /// Wakes some of the tiles around `id`, creating those that do not exist.
    #[inline]
    pub fn wake(&mut self, id: Id, witnesses: Around) {
        for direction in set_bits(witnesses.into()) {
            let links = &self.links[id as usize];
            let neighbour = match links.around[direction as usize] {
                0 => self.create(beside(links.position, direction as usize)),
                neighbour => neighbour,
            };
            if !std::mem::replace(&mut self.is_awake[neighbour as usize], true) {
                self.awake.push(neighbour);
            }
        }
    }

    /// Whether waking each tile's `witnesses` would add at most `most` tiles to the map.
    pub fn could_wake(&self, mut tiles: impl ExactSizeIterator<Item = (Id, Around)>, most: u64) -> bool {
        let (most, mut missing) = (most.saturating_add(self.free.len() as u64), FxHashSet::default());
        8 * tiles.len() as u64 <= most
            || tiles.all(|(id, witnesses)| {
                let links = &self.links[id as usize];
                let absent =
                    set_bits(witnesses.into()).filter(|&direction| links.around[direction as usize] == 0);
                missing.extend(absent.map(|direction| beside(links.position, direction as usize)));
                missing.len() as u64 <= most
            })
    }

    /// Wakes every tile that can see a live cell, for as long as `check` accepts the map's size.
    pub fn wake_all(&mut self, check: impl Fn(u64) -> Result<()>) -> Result<()> {
        for id in 1..self.rows.len() {
            self.wake(id as Id, witnesses::<u64>(&TileRows::EMPTY, &self.rows[id]));
            check(self.bytes())?;
        }
        Ok(())
    }

    /// Moves the list of awake tiles to `visited`, and lets them all sleep.
    pub fn take_awake(&mut self, visited: &mut Vec<Id>) {
        std::mem::swap(&mut self.awake, visited);
        self.awake.clear();
        visited.iter().for_each(|&id| self.is_awake[id as usize] = false);
    }

    /// Changes a tile between steps, and wakes whatever can see the change.
    pub fn edit(&mut self, id: Id, change: impl FnOnce(&mut TileRows)) {
        let before = *self.rows[id as usize];
        change(&mut self.rows[id as usize]);
        self.wake(id, witnesses::<u64>(&before, &self.rows[id as usize]));
    }

    /// Frees rows that no tile holds. Swapping has scattered them among the tiles' own, where nothing larger
    /// could use their memory, so the tiles first move into the lowest addresses.
    #[allow(clippy::vec_box)]
    pub fn free_spare_rows(&mut self, mut spare: Vec<Box<TileRows>>) {
        let address = |rows: &TileRows| std::ptr::from_ref(rows).addr();
        spare.sort_unstable_by_key(|rows| address(rows));
        let mut tiles = Vec::from_iter(&mut self.rows);
        tiles.sort_unstable_by_key(|rows| std::cmp::Reverse(address(rows)));
        for (high, low) in
            tiles.into_iter().zip(&mut spare).take_while(|(high, low)| address(high) > address(low))
        {
            **low = **high;
            std::mem::swap(high, low);
        }
        drop(spare);
        return_freed_memory();
    }

    /// Adds a block whose top-left cell is (`x`, `y`), waking nothing.
    pub fn add_block(&mut self, x: i64, y: i64, block: &[u64; 64]) {
        for row in y.div_euclid(SIDE)..=(y + 63).div_euclid(SIDE) {
            let (first, end) = ((row * SIDE).max(y), (row * SIDE + SIDE).min(y + 64));
            let source = &block[(first - y) as usize..(end - y) as usize];
            let any = source.iter().fold(0, |any, word| any | word);
            for column in x.div_euclid(SIDE)..=(x + 63).div_euclid(SIDE) {
                let shift = x - column * SIDE + TILE_MARGIN as i64;
                let moved = |word: u64| word << shift.max(0) >> (-shift).max(0) & TILE_COLUMNS;
                if moved(any) != 0 {
                    let id = self.at((column, row));
                    let target = &mut self.rows[id as usize].0[(first - row * SIDE) as usize..];
                    target.iter_mut().zip(source).for_each(|(target, &word)| *target |= moved(word));
                }
            }
        }
    }
}

fn beside((column, row): Position, direction: usize) -> Position {
    (column + direction as i64 % 3 - 1, row + direction as i64 / 3 - 1)
}
