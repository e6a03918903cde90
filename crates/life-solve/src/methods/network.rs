//! A task as unknown cells, and the steps of the rule that join them.

use life_model::cells::Transform;
use life_model::error::{Error, Result};
use life_model::rule::Grid;
use rustc_hash::FxHashSet;

use crate::problem::task::{Aim, Task, on_grid};
use crate::shape::{Area, NEIGHBOURHOOD, Point, Shape};

/// One of the two constants, or an unknown. Cells that a symmetry makes equal are one unknown.
pub type Cell = u32;
pub const ALWAYS_DEAD: Cell = 0;
pub const ALWAYS_ALIVE: Cell = 1;
pub const FIRST_UNKNOWN: Cell = 2;

/// The most that a network and a backtracking search of it take, for each cell of each generation and its border.
const BYTES_A_CELL: u64 = 400;

pub struct Network {
    /// One more than the last unknown. They are numbered in the order in which it is best to choose them.
    pub end: Cell,
    /// A neighbourhood and its next state, in the order of a code's digits.
    pub steps: Vec<[Cell; 10]>,
    /// Generation 0.
    pub start: Vec<(Point, Cell)>,
    /// One of these lives.
    pub witnesses: Option<Vec<Cell>>,
    /// Each list has a pair of cells that differ, or the period would be shorter.
    pub differences: Vec<Vec<[Cell; 2]>>,
}

struct Layers<'a> {
    task: &'a Task,
    grid: Grid,
    /// Each generation's area in turn.
    cells: Vec<Cell>,
}

impl Network {
    pub fn memory(task: &Task) -> u64 {
        BYTES_A_CELL * task.area.grown(1).size() * task.generations as u64
    }

    /// Fails if the fixed cells contradict a symmetry.
    pub fn new(task: &Task) -> Result<Self> {
        let (layers, end) = Layers::new(task)?;
        let (area, last) = (task.area, task.generations - 1);
        let mut steps = Vec::new();
        // A symmetry of the rule makes the steps at symmetric places say the same, unless a target or a grid breaks it.
        let is_mirrored = |turn: &Transform| matches!(task.aim, Aim::Recur { .. }) && task.rule_has(*turn);
        let mirrors = Vec::from_iter(task.symmetries.iter().copied().filter(is_mirrored));
        for generation in 0..=last {
            for (x, y) in layers.reach(generation) {
                if mirrors.iter().all(|&turn| area.image(turn, (x, y)) >= (x, y)) {
                    let next = layers.at(generation + 1, (x, y));
                    let neighbour = |&(dx, dy): &Point| layers.at(generation, (x + dx, y + dy));
                    steps.push(std::array::from_fn(|place| NEIGHBOURHOOD.get(place).map_or(next, neighbour)));
                }
            }
        }
        let pairs = |(period, (dx, dy)): (usize, Point)| {
            let behind = area.points().map(|(x, y)| (x - dx, y - dy)).filter(|&point| !area.contains(point));
            let points = area.points().chain(behind);
            let pairs = points.map(|(x, y)| [layers.at(0, (x, y)), layers.at(period, (x + dx, y + dy))]);
            pairs.filter(|[before, after]| before != after).collect()
        };
        Ok(Self {
            end,
            steps,
            start: area.points().map(|point| (point, layers.at(0, point))).collect(),
            witnesses: layers.witnesses(),
            differences: task.shorter_periods().into_iter().map(pairs).collect(),
        })
    }

    pub fn shape(&self, is_alive: impl Fn(Cell) -> bool) -> Shape {
        self.start.iter().filter(|&&(_, cell)| is_alive(cell)).map(|&(point, _)| point).collect()
    }
}

/// The direction against which a search advances, if it may move a pattern that way until it touches the box.
fn front(task: &Task) -> Option<Point> {
    let (dx, dy) = task.free_shift()?;
    let keeps = |(x, y): Point| task.symmetries.iter().all(|turn| turn.apply(x, y) == (x, y));
    // A ship is found best from its front, and anything along the longer side.
    let (across, down) = ((if dx > 0 { 1 } else { -1 }, 0), (0, if dy > 0 { 1 } else { -1 }));
    let is_tall = (task.area.height, dy.abs()) >= (task.area.width, dx.abs());
    let ways = if is_tall { [down, across] } else { [across, down] };
    ways.into_iter().chain([(across.0, down.1), (-across.0, down.1)]).find(|&way| keeps(way))
}

impl<'a> Layers<'a> {
    fn new(task: &'a Task) -> Result<(Self, Cell)> {
        let (area, size) = (task.area, task.area.size() as usize);
        let grid = if let Aim::Become { grid, .. } = task.aim { grid } else { Grid::default() };
        let mut layers = Self { task, grid, cells: vec![ALWAYS_DEAD; size * task.generations] };
        let mut is_set = vec![false; layers.cells.len()];
        let images =
            |point| task.symmetries.iter().filter_map(move |&turn| area.index(area.image(turn, point)));
        if let Aim::Recur { known: Some(known), .. } = &task.aim {
            for &((x, y), is_alive) in known {
                for index in images((x, y)) {
                    if std::mem::replace(&mut is_set[index], true)
                        && layers.cells[index] != Cell::from(is_alive)
                    {
                        return Err(Error::invalid(format!("the drawing breaks the symmetry at ({x}, {y})")));
                    }
                    layers.cells[index] = is_alive.into();
                }
            }
        }
        let (mut end, last) = (FIRST_UNKNOWN, task.generations - 1);
        for point in layers.order() {
            for generation in (0..=last)
                .filter(|&generation| layers.free_area(generation).contains(point))
                .collect::<Vec<_>>()
            {
                let mut places = images(point).map(|index| generation * size + index).peekable();
                if places.peek().is_some_and(|&place| !is_set[place]) {
                    places.for_each(|place| (layers.cells[place], is_set[place]) = (end, true));
                    end += 1;
                }
            }
        }
        Ok((layers, end))
    }

    /// Choices near those that came before meet their contradictions soonest, and a ship has most at its front.
    fn order(&self) -> Vec<Point> {
        let (area, mut points) = (self.task.area, Vec::from_iter(self.task.area.points()));
        let seeds = match &self.task.aim {
            Aim::Recur { known: Some(known), .. } => {
                known.iter().filter(|cell| cell.1).map(|cell| cell.0).collect()
            }
            _ => Vec::new(),
        };
        if !seeds.is_empty() {
            return spreading(area, seeds);
        }
        // A flat box is searched along its length even where a mirror leaves it no front that way.
        let lengthwise = if area.width > area.height { (-1, 0) } else { (0, -1) };
        let is_flat = area.width.max(area.height) > 2 * area.width.min(area.height);
        let is_lengthwise = |&(dx, _): &Point| (dx == 0) == (lengthwise.0 == 0);
        let (dx, dy) = front(self.task).filter(|way| !is_flat || is_lengthwise(way)).unwrap_or(lengthwise);
        let (right, down) = self.task.free_shift().unwrap_or_default();
        let (right, down) = (if right > 0 { 1 } else { -1 }, if down > 0 { 1 } else { -1 });
        points.sort_by_cached_key(|(x, y)| (-x * dx - y * dy, -x * right - y * down));
        points
    }

    /// The cells of a generation that may be anything. Those that cannot reach a window in time do not matter.
    fn free_area(&self, generation: usize) -> Area {
        let (area, last) = (self.task.area, self.task.generations);
        match self.task.aim {
            Aim::Become { window: Some(window), .. } if generation == last => window,
            Aim::Become { window: Some(window), .. } if window.grown(last as i64) == area => {
                area.grown(-(generation as i64))
            }
            _ => area,
        }
    }

    /// The cells whose step from `generation` must come out right.
    fn reach(&self, generation: usize) -> Vec<Point> {
        let area = self.task.area;
        match self.task.aim {
            Aim::Recur { shift: (dx, dy), .. } if generation + 1 == self.task.generations => {
                let moved = area.points().map(|(x, y)| (x + dx, y + dy));
                area.grown(1).points().chain(moved.filter(|&point| !area.grown(1).contains(point))).collect()
            }
            Aim::Become { window: Some(window), .. } => {
                let cone = window.grown((self.task.generations - 1 - generation) as i64);
                let is_cut = self.free_area(generation + 1) == area && generation + 1 < self.task.generations;
                if is_cut { on_grid(self.grid, cone) } else { cone }.points().collect()
            }
            _ => {
                // An edge is joined both ways, so the cells that see the area are those that it sees.
                let seen = area.grown(1).points().filter_map(|point| self.source(point));
                let mut listed = FxHashSet::default();
                seen.filter(|&point| listed.insert(point)).collect()
            }
        }
    }

    fn source(&self, (x, y): Point) -> Option<Point> {
        let (left, top) = self.grid.corner();
        self.grid.source(x - left, y - top).map(|(i, j)| (i + left, j + top))
    }

    fn at(&self, generation: usize, (x, y): Point) -> Cell {
        let area = self.task.area;
        match &self.task.aim {
            _ if generation < self.task.generations => {
                let index = self.source((x, y)).and_then(|point| area.index(point));
                index.map_or(ALWAYS_DEAD, |index| self.cells[generation * area.size() as usize + index])
            }
            Aim::Recur { shift: (dx, dy), .. } => self.at(0, (x - dx, y - dy)),
            Aim::Become { target, .. } => target.contains((x, y)).into(),
        }
    }

    /// A periodic pattern is not empty, and if it is free to move, then it may as well touch the front.
    fn witnesses(&self) -> Option<Vec<Cell>> {
        let (Aim::Recur { .. }, area) = (&self.task.aim, self.task.area) else { return None };
        let (points, generations) = match front(self.task) {
            Some((dx, dy)) => (
                area.points().filter(|(x, y)| !area.contains((x + dx, y + dy))).collect(),
                self.task.generations,
            ),
            None => (Vec::from_iter(area.points()), 1),
        };
        Some(
            (0..generations)
                .flat_map(|generation| points.iter().map(move |&point| self.at(generation, point)))
                .collect(),
        )
    }
}

/// All of `area`, by distance from `points`.
fn spreading(area: Area, mut points: Vec<Point>) -> Vec<Point> {
    let mut listed = FxHashSet::from_iter(points.iter().copied());
    for next in 0..area.size() as usize {
        let (x, y) = points[next];
        let near = NEIGHBOURHOOD.into_iter().map(|(dx, dy)| (x + dx, y + dy));
        points.extend(near.filter(|&point| area.contains(point) && listed.insert(point)));
    }
    points
}
