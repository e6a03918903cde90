//! Counts how much of HashLife's work on a pattern could be done at once: `critical_path FILE N` jumps 2^N generations.
//!
//! It is a model. A square takes a *step* to ask for its nine parts, one to ask for its four, and one to finish, and a
//! square of four leaves takes one. Every step that is ready is taken in the same *round*, as if cores were endless and
//! shared all nodes for nothing. So the rounds are the critical path.

use std::fs::File;

use life_kernel::{InstructionSet, Kernel, Rows};
use life_model::cells::{Block, LEAF_LEVEL, Quad};
use rustc_hash::FxHashMap;

/// The empty square of every level is 0. Leaves count down from there, and squares up.
type Id = u32;

#[derive(Default)]
struct Square {
    quarters: [Id; 4],
    result: Option<Id>,
    /// The task that is finding the result.
    task: Option<usize>,
}

struct Task {
    id: Id,
    level: u32,
    /// The squares whose results it last asked for, and how many of those are still to come.
    parts: Vec<Id>,
    awaited: usize,
    waiters: Vec<usize>,
}

struct Model {
    kernel: Kernel,
    exponent: u32,
    squares: Vec<Square>,
    square_ids: FxHashMap<[Id; 4], Id>,
    /// A leaf is 32 rows of 32 cells.
    leaves: Vec<[u32; 32]>,
    leaf_ids: FxHashMap<[u32; 32], Id>,
    tasks: Vec<Task>,
    ready: Vec<usize>,
}

impl Model {
    fn new(kernel: Kernel, exponent: u32) -> Self {
        Self {
            kernel,
            exponent,
            squares: vec![Square { result: Some(0), ..Square::default() }],
            square_ids: FxHashMap::from_iter([([0; 4], 0)]),
            leaves: vec![[0; 32]],
            leaf_ids: FxHashMap::from_iter([([0; 32], 0)]),
            tasks: Vec::new(),
            ready: Vec::new(),
        }
    }

    fn join(&mut self, quarters: [Id; 4]) -> Id {
        *self.square_ids.entry(quarters).or_insert_with(|| {
            self.squares.push(Square { quarters, ..Square::default() });
            self.squares.len() as Id - 1
        })
    }

    fn leaf(&mut self, block: &Block, x: usize, y: usize) -> Id {
        let rows = std::array::from_fn(|row| (block[y + row] >> x) as u32);
        *self.leaf_ids.entry(rows).or_insert_with(|| {
            self.leaves.push(rows);
            (self.leaves.len() as Id - 1).wrapping_neg()
        })
    }

    fn import(&mut self, quad: &Quad, level: u32, known: &mut FxHashMap<usize, Id>) -> Id {
        if quad.is_empty() {
            return 0;
        }
        if let Some(&id) = known.get(&quad.address()) {
            return id;
        }
        let quarters = std::array::from_fn(|index| match level {
            LEAF_LEVEL => self.leaf(quad.rows(), index % 2 * 32, index / 2 * 32),
            _ => self.import(&quad.children()[index], level - 1, known),
        });
        *known.entry(quad.address()).or_insert(self.join(quarters))
    }

    fn quarters(&self, id: Id) -> [Id; 4] {
        self.squares[id as usize].quarters
    }

    fn surrounded(&mut self, id: Id) -> Id {
        let corner = |index: usize, id| std::array::from_fn(|place| if place == 3 - index { id } else { 0 });
        let quarters = std::array::from_fn(|index| self.join(corner(index, self.quarters(id)[index])));
        self.join(quarters)
    }

    /// The square of `level` that lies across each four neighbours in a grid with so many on a `side`.
    fn across(&mut self, grid: &[Id], side: usize, join: impl Fn(&mut Self, [Id; 4]) -> Id) -> Vec<Id> {
        let corners = (0..side * (side - 1)).filter(|corner| corner % side < side - 1);
        corners.map(|corner| join(self, [0, 1, side, side + 1].map(|step| grid[corner + step]))).collect()
    }

    /// The middle of four leaves, some generations on.
    fn base(&mut self, leaves: [Id; 4], generations: u32) -> Id {
        let half = |y: usize, east: usize| {
            u64::from(self.leaves[leaves[y / 32 * 2 + east].wrapping_neg() as usize][y % 32])
        };
        let mut block = Rows(std::array::from_fn(|y| half(y, 0) | half(y, 1) << 32));
        self.kernel.block(&mut block, 16, generations, false);
        self.leaf(&block.0, 16, 16)
    }

    /// Starts on the result of a square, unless that is known or begun, and gives the task that is finding it.
    fn request(&mut self, id: Id, level: u32) -> Option<usize> {
        let square = &mut self.squares[id as usize];
        if square.result.is_none() && square.task.is_none() {
            square.task = Some(self.tasks.len());
            self.ready.push(self.tasks.len());
            self.tasks.push(Task { id, level, parts: Vec::new(), awaited: 0, waiters: Vec::new() });
        }
        square.task
    }

    fn ask(&mut self, task: usize, parts: Vec<Id>) {
        for &part in &parts {
            if let Some(other) = self.request(part, self.tasks[task].level - 1) {
                self.tasks[other].waiters.push(task);
                self.tasks[task].awaited += 1;
            }
        }
        self.tasks[task].parts = parts;
        if self.tasks[task].awaited == 0 {
            self.ready.push(task);
        }
    }

    fn finish(&mut self, task: usize, result: Id) {
        let square = &mut self.squares[self.tasks[task].id as usize];
        (square.result, square.task) = (Some(result), None);
        for waiter in std::mem::take(&mut self.tasks[task].waiters) {
            self.tasks[waiter].awaited -= 1;
            if self.tasks[waiter].awaited == 0 {
                self.ready.push(waiter);
            }
        }
    }

    fn step(&mut self, task: usize) {
        let Task { id, level, .. } = self.tasks[task];
        let parts = std::mem::take(&mut self.tasks[task].parts);
        let results = Vec::from_iter(parts.iter().filter_map(|&part| self.squares[part as usize].result));
        let result = match results[..] {
            [] if level == LEAF_LEVEL => self.base(self.quarters(id), 16),
            [] => {
                let sixteen = self.quarters(id).map(|quarter| self.quarters(quarter));
                let at = |x: usize, y: usize| sixteen[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
                let grid: [Id; 16] = std::array::from_fn(|index| at(index % 4, index / 4));
                let nine = self.across(&grid, 4, Self::join);
                return self.ask(task, nine);
            }
            [nw, ne, sw, se] => self.join([nw, ne, sw, se]),
            _ if level - 2 <= self.exponent => {
                let four = self.across(&results, 3, Self::join);
                return self.ask(task, four);
            }
            _ => {
                let middles = self.across(&results, 3, |model, four| {
                    model.join(std::array::from_fn(|index| model.quarters(four[index])[3 - index]))
                });
                self.join([middles[0], middles[1], middles[2], middles[3]])
            }
        };
        self.finish(task, result);
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let [file, exponent] = &arguments[..] else { return Err("usage: critical_path FILE N".into()) };
    let exponent =
        exponent.parse().ok().filter(|&exponent| exponent >= LEAF_LEVEL).ok_or("N is 6 or more")?;
    let pattern = life_patterns::format::read(File::open(file)?, &Default::default())?.pattern;
    let mut model = Model::new(Kernel::for_rule(InstructionSet::best(), pattern.rule(), false)?, exponent);
    let mut root = model.import(&pattern.cells.root, pattern.cells.level, &mut FxHashMap::default());
    let level = pattern.cells.level.max(exponent + 1) + 2;
    for _ in pattern.cells.level..level {
        root = model.surrounded(root);
    }
    model.request(root, level);
    let mut rounds = Vec::new();
    while !model.ready.is_empty() {
        rounds.push(model.ready.len());
        std::mem::take(&mut model.ready).into_iter().for_each(|task| model.step(task));
    }
    let steps: usize = rounds.iter().sum();
    let speed_up =
        |cores| steps as f64 / rounds.iter().map(|ready| ready.div_ceil(cores)).sum::<usize>() as f64;
    println!("{steps} {} {:.1} {:.1}", rounds.len(), speed_up(2), speed_up(16));
    Ok(())
}
