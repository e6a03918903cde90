//! The places where an object was found.

use std::sync::Arc;

use life_core::{Int, Pattern, Rect};

use super::snapshot::Snapshot;

#[derive(Clone)]
pub struct Finds {
    /// The id of the snapshot that was searched. They are true of no other.
    pub searched: u64,
    /// From the top down. Never empty.
    areas: Arc<[Rect]>,
    tallest: Int,
    current: usize,
    /// Whether the place that was reached has gone, so that `current` is the one after it.
    is_between: bool,
}

impl Finds {
    pub fn new(searched: u64, areas: Vec<Rect>) -> Option<Self> {
        let tallest = areas.iter().map(|area| &area.height).max()?.clone();
        Some(Self { searched, areas: areas.into(), tallest, current: 0, is_between: false })
    }

    /// Those that an edit has neither changed nor touched.
    pub fn left_by(self, before: &Pattern, after: &Snapshot) -> Option<Self> {
        let changed = before
            .symmetric_difference(&after.pattern)
            .ok()
            .filter(|_| before.rule() == after.pattern.rule())?;
        let bounds = changed.bounds()?;
        let stays = |Rect { x, y, width, height }: &&Rect| {
            let near = bounds.intersection(&Rect::new(x - 1, y - 1, width + 2, height + 2));
            near.is_none_or(|near| changed.cropped(&near).is_ok_and(|cells| cells.is_empty()))
        };
        let left = Self::new(after.id, self.areas.iter().filter(stays).cloned().collect())?;
        let current = self.areas[..self.current].iter().filter(stays).count() % left.areas.len();
        Some(Self { current, is_between: self.is_between || !stays(&&self.areas[self.current]), ..left })
    }

    /// Goes round the places, and returns the one reached.
    pub fn step(&mut self, by: isize) -> &Rect {
        let by = by - isize::from(std::mem::take(&mut self.is_between) && by > 0);
        self.current = (self.current as isize + by).rem_euclid(self.areas.len() as isize) as usize;
        &self.areas[self.current]
    }

    /// Which place is the current one, from 1, if any is, and how many there are.
    pub fn position(&self) -> (Option<usize>, usize) {
        ((!self.is_between).then_some(self.current + 1), self.areas.len())
    }

    pub fn within<'a>(&'a self, visible: &'a Rect) -> impl Iterator<Item = &'a Rect> {
        let (top, bottom) = (&visible.y - &self.tallest, visible.bottom());
        let rows = self.areas.partition_point(|area| area.y < top)
            ..self.areas.partition_point(|area| area.y < bottom);
        self.areas[rows].iter().filter(|area| area.intersection(visible).is_some())
    }
}
