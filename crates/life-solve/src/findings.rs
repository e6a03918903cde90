//! What the methods have found so far, which all of their threads share.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};

use life_model::cells::Transform;
use life_model::rule::{Edges, Grid};
use rustc_hash::FxHashSet;

use crate::problem::task::{Aim, Task, on_grid};
use crate::shape::{Area, Point, Shape, swaps_axes};

/// A turn ends when so many solutions wait to be checked, so that checking them delays no cancellation.
const MOST_WAITING: usize = 256;

#[derive(Clone, Copy, Debug, Default)]
pub struct Wish {
    pub max_population: Option<usize>,
    pub smallest: bool,
    pub all: bool,
}

impl Wish {
    pub fn counts_cells(self) -> bool {
        self.smallest || self.max_population.is_some()
    }
}

pub struct Findings {
    task: Task,
    pub wish: Wish,
    rule_symmetries: Vec<Transform>,
    /// The most cells that a solution may have and still be wanted.
    bound: AtomicUsize,
    wants_pause: AtomicBool,
    has_any: AtomicBool,
    longest_partial: AtomicUsize,
    list: Mutex<List>,
}

#[derive(Default)]
struct List {
    seen: FxHashSet<Shape>,
    waiting: Vec<Shape>,
    is_satisfied: bool,
    partial: Option<Shape>,
}

impl Findings {
    pub fn new(task: &Task, wish: Wish) -> Self {
        Self {
            task: task.clone(),
            wish,
            rule_symmetries: Transform::ALL.into_iter().filter(|&turn| task.rule_has(turn)).collect(),
            bound: wish.max_population.unwrap_or(usize::MAX).into(),
            wants_pause: false.into(),
            has_any: false.into(),
            longest_partial: 0.into(),
            list: Mutex::default(),
        }
    }

    fn list(&self) -> MutexGuard<'_, List> {
        self.list.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn bound(&self) -> usize {
        self.bound.load(Relaxed)
    }

    #[inline]
    pub fn wants_pause(&self) -> bool {
        self.wants_pause.load(Relaxed)
    }

    #[inline]
    pub fn has_any(&self) -> bool {
        self.has_any.load(Relaxed)
    }

    /// Whether no other solution could be wanted.
    pub fn is_satisfied(&self) -> bool {
        self.list().is_satisfied
    }

    /// The new solutions. With [`Wish::smallest`], each is no larger than those before it.
    pub fn take(&self) -> Vec<Shape> {
        let mut list = self.list();
        self.wants_pause.store(list.is_satisfied, Relaxed);
        std::mem::take(&mut list.waiting)
    }

    /// Takes a pattern that meets the aim, unless it is not wanted. Where no drawing holds it, it may be in any place
    /// and phase.
    pub fn offer(&self, shape: Shape) {
        let phases = self.phases(shape);
        let Some(shape) = self.placed(&phases) else { return };
        let key = self.wish.all.then(|| self.key(&phases));
        let (mut list, population) = (self.list(), shape.population());
        if list.is_satisfied || population > self.bound() {
            return;
        }
        // What was seen is no longer wanted, but this may be another phase of it.
        if self.wish.smallest && population < self.bound() {
            list.seen.clear();
        }
        if key.is_some_and(|key| !list.seen.insert(key)) {
            return;
        }
        if self.wish.smallest {
            self.bound.store(population.saturating_sub((!self.wish.all).into()), Relaxed);
        }
        list.is_satisfied = !self.wish.all && (!self.wish.smallest || population == 0);
        list.waiting.push(shape);
        self.has_any.store(true, Relaxed);
        self.wants_pause.store(list.is_satisfied || list.waiting.len() >= MOST_WAITING, Relaxed);
    }

    /// Keeps the front of a ship, if it reaches further than any before.
    #[inline]
    pub fn offer_partial(&self, reach: usize, shape: impl FnOnce() -> Shape) {
        if reach > self.longest_partial.load(Relaxed) {
            let mut list = self.list();
            if reach > self.longest_partial.fetch_max(reach, Relaxed) {
                list.partial = Some(shape());
            }
        }
    }

    /// The best partial ship, and how far it reaches.
    pub fn partial(&self) -> Option<(usize, Shape)> {
        self.list().partial.clone().map(|shape| (self.longest_partial.load(Relaxed), shape))
    }

    /// One period. A predecessor has only itself.
    fn phases(&self, shape: Shape) -> Vec<Shape> {
        let count = if matches!(self.task.aim, Aim::Recur { .. }) { self.task.generations } else { 1 };
        let mut phases = vec![shape];
        while phases.len() < count {
            phases.push(phases[phases.len() - 1].step(&self.task.table));
        }
        phases
    }

    /// The phase with the fewest cells among those from which a whole period fits the box, in the middle of it.
    fn placed(&self, phases: &[Shape]) -> Option<Shape> {
        let Some((dx, dy)) = self.task.free_shift() else { return Some(phases[0].clone()) };
        let (area, bounds) =
            (self.task.area, Vec::from_iter(phases.iter().map(|phase| Area::around(phase.cells()))));
        let fit = |start: usize| {
            let corners = bounds.iter().enumerate().flat_map(|(phase, bounds)| {
                let laps = i64::from(phase < start);
                let (x, y) = (bounds.x + laps * dx, bounds.y + laps * dy);
                [(x, y), (x + bounds.width - 1, y + bounds.height - 1)]
            });
            let swept = Area::around(corners);
            let slack =
                (area.width - swept.width, if self.task.is_strip() { 0 } else { area.height - swept.height });
            // An odd cell of slack must leave the pattern on a diagonal mirror.
            let odd = i64::from(self.task.symmetries.contains(&Transform::SwapXyFlip));
            let offset = (slack.0 / 2 - swept.x, (slack.1 + odd) / 2 - swept.y);
            (slack.0 >= 0 && slack.1 >= 0).then_some((&phases[start], offset))
        };
        let best = (0..phases.len()).filter_map(fit).min_by_key(|(phase, _)| phase.population());
        best.map(|(phase, offset)| phase.moved(offset))
    }

    /// The same for solutions that differ only in position, in phase, or by a symmetry of the rule and the grid.
    fn key(&self, phases: &[Shape]) -> Shape {
        let grid = match self.task.aim {
            Aim::Become { grid, .. } => grid,
            Aim::Recur { .. } => Grid::default(),
        };
        let (turns, shape, whole) =
            (self.rule_symmetries.iter().copied(), &phases[0], on_grid(grid, Area::default()));
        let images = || {
            let turns = turns.clone().filter(|&turn| !swaps_axes(turn) || whole.width == whole.height);
            turns.map(|turn| Shape::from_iter(shape.cells().map(|cell| whole.image(turn, cell))))
        };
        let wrapped = |image: &Shape, (left, top): Point| {
            let cells = image.cells();
            cells
                .map(|(x, y)| ((x - left).rem_euclid(whole.width), (y - top).rem_euclid(whole.height)))
                .collect()
        };
        let least = match grid.edges {
            _ if grid.is_unbounded() => turns
                .clone()
                .flat_map(|turn| phases.iter().map(move |phase| phase.transformed(turn).at_origin()))
                .min(),
            _ if !grid.is_torus_or_box() => None,
            Edges::Dead => images().min(),
            _ => images().filter_map(|image| image.cells().map(|corner| wrapped(&image, corner)).min()).min(),
        };
        least.unwrap_or_else(|| shape.clone())
    }
}
