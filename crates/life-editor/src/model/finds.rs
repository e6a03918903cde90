//! The places where an object was found.

use life_core::{Int, Rect};

pub struct Finds {
    /// The id of the snapshot that was searched. They are true of no other.
    pub searched: u64,
    /// From the top down. Never empty.
    areas: Vec<Rect>,
    tallest: Int,
    current: usize,
}

impl Finds {
    pub fn new(searched: u64, areas: Vec<Rect>) -> Option<Self> {
        let tallest = areas.iter().map(|area| &area.height).max()?.clone();
        Some(Self { searched, areas, tallest, current: 0 })
    }

    /// Goes round the places, and returns the one reached.
    pub fn step(&mut self, by: isize) -> &Rect {
        self.current = (self.current as isize + by).rem_euclid(self.areas.len() as isize) as usize;
        &self.areas[self.current]
    }

    /// Which place is the current one, from 1, and how many there are.
    pub fn position(&self) -> (usize, usize) {
        (self.current + 1, self.areas.len())
    }

    pub fn within<'a>(&'a self, visible: &'a Rect) -> impl Iterator<Item = &'a Rect> {
        let (top, bottom) = (&visible.y - &self.tallest, visible.bottom());
        let rows = self.areas.partition_point(|area| area.y < top)
            ..self.areas.partition_point(|area| area.y < bottom);
        self.areas[rows].iter().filter(|area| area.intersection(visible).is_some())
    }
}
