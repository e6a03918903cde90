//! Opening the files, and cells as plain sets, so that what is expected owes nothing to the library.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;

use life_core::files::{Loaded, ReadOptions, read};
use life_core::{Int, Pattern, Rule, Simulation};

pub type Cells = BTreeSet<(i64, i64)>;

/// It moves one cell right and down in four generations.
pub const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
pub const R_PENTOMINO: [(i64, i64); 5] = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];

/// A folder of `tests/stored`.
pub struct Stored(pub &'static str);

impl Stored {
    pub fn open(&self, name: &str, options: &ReadOptions) -> Loaded {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(self.0).join(name);
        read(File::open(path).expect(name), options).expect(name)
    }

    #[track_caller]
    pub fn load(&self, name: &str, spelling: &str, generation: impl Into<Int>) -> Pattern {
        let pattern = self.open(name, &ReadOptions::default()).pattern;
        assert_eq!((pattern.rule(), pattern.generation()), (&rule(spelling), &generation.into()), "{name}");
        pattern
    }
}

/// A rule has been kept only if the pattern goes on as it would have.
pub fn later(pattern: &Pattern, generations: u64) -> Pattern {
    let mut simulation = Simulation::new(pattern.clone()).unwrap();
    simulation.advance(generations).unwrap();
    simulation.snapshot().unwrap()
}

pub fn advanced(pattern: &Pattern, generations: u64) -> Cells {
    cells(&later(pattern, generations))
}

pub fn cells(pattern: &Pattern) -> Cells {
    pattern.live_cells().unwrap().collect()
}

pub fn moved(cells: impl IntoIterator<Item = (i64, i64)>, dx: i64, dy: i64) -> Cells {
    cells.into_iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

pub fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

/// Runs from a dead background, a cell at a time, and gives the cells that then differ from the background.
pub fn evolved(start: &[(i64, i64)], birth: &[usize], survival: &[usize], generations: u64) -> Cells {
    let around = |(x, y): (i64, i64)| (0..9).map(move |index| (x + index % 3 - 1, y + index / 3 - 1));
    let lives = |alive: bool, neighbours: usize| if alive { survival } else { birth }.contains(&neighbours);
    let (mut cells, mut background) = (Cells::from_iter(start.iter().copied()), false);
    for _ in 0..generations {
        let is_alive = |cell| cells.contains(&cell) != background;
        let neighbours = |cell| around(cell).filter(|&other| other != cell && is_alive(other)).count();
        let next_background = lives(background, if background { 8 } else { 0 });
        let near: Cells = cells.iter().copied().flat_map(around).collect();
        let differs = |&cell: &(i64, i64)| lives(is_alive(cell), neighbours(cell)) != next_background;
        (cells, background) = (near.into_iter().filter(differs).collect(), next_background);
    }
    cells
}
