//! Small patterns as lists of cells.

use life_model::cells::Transform;
use life_model::rule::Table;
use rustc_hash::FxHashMap;

pub type Point = (i64, i64);

/// The offsets of a neighbourhood, from the lowest bit of an index into a [`Table`].
pub const NEIGHBOURHOOD: [Point; 9] =
    [(1, 1), (0, 1), (-1, 1), (1, 0), (0, 0), (-1, 0), (1, -1), (0, -1), (-1, -1)];

/// A rectangle whose sides may be 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub x: i64,
    pub y: i64,
    pub width: i64,
    pub height: i64,
}

impl Area {
    pub fn of_size(width: i64, height: i64) -> Self {
        Self { x: 0, y: 0, width, height }
    }

    pub fn around(cells: impl Iterator<Item = Point> + Clone) -> Self {
        let span = |values: &mut dyn Iterator<Item = i64>| {
            let ends =
                values.fold(None, |ends, v| Some(ends.map_or((v, v), |(a, b): Point| (a.min(v), b.max(v)))));
            ends.map_or((0, 0), |(first, last)| (first, last - first + 1))
        };
        let ((x, width), (y, height)) =
            (span(&mut cells.clone().map(|c| c.0)), span(&mut cells.map(|c| c.1)));
        Self { x, y, width, height }
    }

    pub fn grown(self, by: i64) -> Self {
        Self { x: self.x - by, y: self.y - by, width: self.width + 2 * by, height: self.height + 2 * by }
    }

    pub fn within(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = ((self.x + self.width).min(other.x + other.width) - x).max(0);
        Self { x, y, width, height: ((self.y + self.height).min(other.y + other.height) - y).max(0) }
    }

    pub fn size(self) -> u64 {
        (self.width as u64).saturating_mul(self.height as u64)
    }

    /// The place of `point` among the [`points`](Self::points).
    pub fn index(self, (x, y): Point) -> Option<usize> {
        let (i, j) = (x - self.x, y - self.y);
        ((0..self.width).contains(&i) && (0..self.height).contains(&j)).then(|| (j * self.width + i) as usize)
    }

    pub fn contains(self, point: Point) -> bool {
        self.index(point).is_some()
    }

    /// Row by row.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (self.y..self.y + self.height).flat_map(move |y| (self.x..self.x + self.width).map(move |x| (x, y)))
    }

    /// Where `transform` takes `point`, about the middle. One that swaps the axes needs a square.
    pub fn image(self, transform: Transform, (x, y): Point) -> Point {
        let middle = (2 * self.x + self.width - 1, 2 * self.y + self.height - 1);
        let (x, y) = transform.apply(2 * x - middle.0, 2 * y - middle.1);
        ((x + middle.0) / 2, (y + middle.1) / 2)
    }
}

pub fn swaps_axes(transform: Transform) -> bool {
    transform.apply(1, 0).0 == 0
}

/// The rule that `table` is to a pattern which has been put through `transform`.
pub fn transformed_rule(table: &Table, transform: Transform) -> Table {
    let bit_of = |(x, y): Point| 4 - 3 * y - x;
    let sources = NEIGHBOURHOOD.map(|(x, y)| bit_of(transform.apply(x, y)));
    Table::from_fn(|cells| table.lives((0..9).map(|bit| (cells >> sources[bit] & 1) << bit).sum()))
}

pub fn has_symmetry(table: &Table, symmetry: Transform) -> bool {
    transformed_rule(table, symmetry) == *table
}

/// Live cells, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape(Vec<Point>);

impl FromIterator<Point> for Shape {
    fn from_iter<I: IntoIterator<Item = Point>>(cells: I) -> Self {
        let mut cells = Vec::from_iter(cells);
        cells.sort_unstable();
        Self(cells)
    }
}

impl Shape {
    pub fn cells(&self) -> impl Iterator<Item = Point> + Clone {
        self.0.iter().copied()
    }

    pub fn population(&self) -> usize {
        self.0.len()
    }

    pub fn contains(&self, point: Point) -> bool {
        self.0.binary_search(&point).is_ok()
    }

    pub fn moved(&self, (dx, dy): Point) -> Self {
        Self(self.cells().map(|(x, y)| (x + dx, y + dy)).collect())
    }

    pub fn transformed(&self, transform: Transform) -> Self {
        self.cells().map(|(x, y)| transform.apply(x, y)).collect()
    }

    pub fn at_origin(&self) -> Self {
        let bounds = Area::around(self.cells());
        self.moved((-bounds.x, -bounds.y))
    }

    /// The next generation, on the plane.
    pub fn step(&self, table: &Table) -> Self {
        let mut neighbourhoods = FxHashMap::<Point, usize>::default();
        for (x, y) in self.cells() {
            for (bit, (dx, dy)) in NEIGHBOURHOOD.into_iter().enumerate() {
                *neighbourhoods.entry((x - dx, y - dy)).or_default() |= 1 << bit;
            }
        }
        neighbourhoods.into_iter().filter(|&(_, cells)| table.lives(cells)).map(|(cell, _)| cell).collect()
    }
}
