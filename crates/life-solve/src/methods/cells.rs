//! Backtracking a cell at a time, in the manner of Dean Hickerson's and David Bell's lifesrc.
//!
//! Each step of the network keeps its [code](super::logic). Setting a cell adds to ten codes, and one look-up for each
//! gives all that it now forces.

use super::logic::{ALIVE, CONFLICT, DEAD, Implications, UNKNOWN, WEIGHTS};
use super::network::{ALWAYS_ALIVE, ALWAYS_DEAD, Cell, FIRST_UNKNOWN, Network};
use super::tree::{Branch, Descent, Walker, explore};
use super::{Method, Status, Turn};
use crate::findings::{Findings, Wish};
use crate::problem::task::Task;

pub struct CellSearch {
    wiring: Wiring,
    /// With all that the constants force. `None` if they contradict each other.
    root: Option<State>,
    branches: Vec<Branch>,
    most_threads: usize,
}

struct Wiring {
    network: Network,
    implications: Implications,
    /// The steps that each cell is in, with the worth of its digits there.
    uses: Vec<Box<[(u32, u16)]>>,
    /// How many cells of generation 0 each cell stands for.
    sizes: Vec<u8>,
    /// No choice goes beyond the last witness unless one lives.
    last_witness: Cell,
    /// The period, if the first cell to live may as well be in generation 0.
    free_period: Option<Cell>,
}

#[derive(Clone)]
struct State {
    values: Vec<u8>,
    codes: Vec<u16>,
    /// The cells that are set, in order.
    trail: Vec<Cell>,
    population: usize,
}

impl CellSearch {
    pub fn new(task: &Task, network: Network, wish: Wish, spare_memory: u64) -> Self {
        let wiring = Wiring::new(task, network, wish);
        let mut root = State {
            values: vec![UNKNOWN; wiring.network.end as usize],
            codes: vec![0; wiring.network.steps.len()],
            trail: Vec::new(),
            population: wiring.network.start.iter().filter(|start| start.1 == ALWAYS_ALIVE).count(),
        };
        // Nothing may force a constant before it has its value.
        root.values[ALWAYS_ALIVE as usize] = ALIVE;
        let is_possible =
            root.assume(&wiring, ALWAYS_DEAD, DEAD) && root.assume(&wiring, ALWAYS_ALIVE, ALIVE);
        // A state, with a choice and a place in a path for each cell, in lists that may have doubled.
        let bytes_a_thread = 64 * root.values.len() + size_of_val(&root.codes[..]);
        let most_threads = usize::try_from(spare_memory).unwrap_or(usize::MAX) / bytes_a_thread + 1;
        Self { wiring, root: is_possible.then_some(root), branches: vec![Branch::default()], most_threads }
    }
}

impl Method for CellSearch {
    fn take_turn(&mut self, turn: &Turn) -> Status {
        let Some(root) = &self.root else { return Status::Exhausted };
        let (wiring, findings) = (&self.wiring, turn.findings);
        let turn = Turn { threads: turn.threads.min(self.most_threads), ..*turn };
        explore(&mut self.branches, &turn, || Search {
            wiring,
            findings,
            state: root.clone(),
            choices: Vec::new(),
        });
        if self.branches.is_empty() { Status::Exhausted } else { Status::Paused }
    }
}

impl Wiring {
    fn new(task: &Task, network: Network, wish: Wish) -> Self {
        let has_free_phase = task.free_shift() == Some((0, 0)) && !wish.counts_cells();
        let mut uses = vec![Vec::<(u32, u16)>::new(); network.end as usize];
        for (step, cells) in (0..).zip(&network.steps) {
            for (&cell, weight) in cells.iter().zip(WEIGHTS) {
                match uses[cell as usize].last_mut() {
                    Some((last, sum)) if *last == step => *sum += weight,
                    _ => uses[cell as usize].push((step, weight)),
                }
            }
        }
        let mut sizes = vec![0; network.end as usize];
        let unknown_start = network.start.iter().filter(|start| start.1 >= FIRST_UNKNOWN);
        unknown_start.for_each(|&(_, cell)| sizes[cell as usize] += 1);
        Self {
            implications: Implications::new(&task.table),
            uses: uses.into_iter().map(Vec::into_boxed_slice).collect(),
            sizes,
            last_witness: network.witnesses.iter().flatten().copied().max().unwrap_or(ALWAYS_DEAD),
            free_period: has_free_phase.then_some(task.generations as Cell),
            network,
        }
    }
}

impl State {
    /// Sets an unknown cell and all that follows from it. After a conflict, only [`undo`](Self::undo) makes sense.
    fn assume(&mut self, wiring: &Wiring, cell: Cell, value: u8) -> bool {
        let mut next = self.trail.len();
        self.values[cell as usize] = value;
        self.trail.push(cell);
        while let Some(&cell) = self.trail.get(next) {
            next += 1;
            let (value, uses) = (self.values[cell as usize], &wiring.uses[cell as usize]);
            self.population += usize::from(wiring.sizes[cell as usize] * (value / ALIVE));
            let mut any = 0;
            for &(step, weight) in uses {
                let code = &mut self.codes[step as usize];
                *code += weight * u16::from(value);
                any |= wiring.implications.0[usize::from(*code)];
            }
            if any == CONFLICT {
                self.trail.drain(next..).for_each(|cell| self.values[cell as usize] = UNKNOWN);
                return false;
            }
            if any != 0 {
                uses.iter().for_each(|&(step, _)| self.follow(wiring, step as usize));
            }
        }
        true
    }

    /// A cell that is set the other way already is still to be added to the codes, and will meet the conflict then.
    #[inline]
    fn follow(&mut self, wiring: &Wiring, step: usize) {
        let mut forced = wiring.implications.0[usize::from(self.codes[step])];
        while forced != 0 {
            let bit = forced.trailing_zeros() as usize;
            forced &= forced - 1;
            let (place, value) = if bit < 10 { (bit, DEAD) } else { (bit - 10, ALIVE) };
            let cell = wiring.network.steps[step][place];
            if self.values[cell as usize] == UNKNOWN {
                self.values[cell as usize] = value;
                self.trail.push(cell);
            }
        }
    }

    fn undo(&mut self, wiring: &Wiring, length: usize) {
        for cell in self.trail.drain(length..) {
            let value = std::mem::replace(&mut self.values[cell as usize], UNKNOWN);
            self.population -= usize::from(wiring.sizes[cell as usize] * (value / ALIVE));
            for &(step, weight) in &wiring.uses[cell as usize] {
                self.codes[step as usize] -= weight * u16::from(value);
            }
        }
    }
}

struct Search<'a> {
    wiring: &'a Wiring,
    findings: &'a Findings,
    state: State,
    /// Each chosen cell, and the length of the trail before it.
    choices: Vec<(Cell, usize)>,
}

impl Search<'_> {
    fn is_alive(&self, cell: Cell) -> bool {
        self.state.values[cell as usize] == ALIVE
    }

    /// Whether the cells before `next`, which are all set, rule out a solution or leave it to another branch.
    fn is_hopeless(&self, last: Cell, next: Cell) -> bool {
        let Wiring { network, last_witness, free_period, .. } = self.wiring;
        let passes_witnesses = (last..next).contains(last_witness.max(&ALWAYS_ALIVE));
        if passes_witnesses
            && network.witnesses.as_ref().is_some_and(|all| !all.iter().any(|&cell| self.is_alive(cell)))
        {
            return true;
        }
        let first_alive = || (FIRST_UNKNOWN..next).find(|&cell| self.is_alive(cell));
        let is_late = |period| {
            first_alive().is_some_and(|cell| cell >= last && !(cell - FIRST_UNKNOWN).is_multiple_of(period))
        };
        last <= *last_witness && free_period.is_some_and(is_late)
    }
}

impl Walker for Search<'_> {
    fn descend(&mut self, least: u64) -> Descent {
        let (network, values) = (&self.wiring.network, &self.state.values);
        let last = self.choices.last().map_or(ALWAYS_ALIVE, |choice| choice.0);
        let cell =
            (last + 1..network.end).find(|&cell| values[cell as usize] == UNKNOWN).unwrap_or(network.end);
        if least > 1 || self.is_hopeless(last, cell) {
            return Descent::Nowhere;
        }
        if cell == network.end {
            let differ =
                |pairs: &Vec<[Cell; 2]>| pairs.iter().any(|&[a, b]| self.is_alive(a) != self.is_alive(b));
            if network.differences.iter().all(differ) {
                self.findings.offer(network.shape(|cell| self.is_alive(cell)));
            }
            return Descent::Nowhere;
        }
        let length = self.state.trail.len();
        for child in least..2 {
            let value = [DEAD, ALIVE][child as usize];
            if self.state.assume(self.wiring, cell, value) && self.state.population <= self.findings.bound() {
                self.choices.push((cell, length));
                return Descent::To(child);
            }
            self.state.undo(self.wiring, length);
        }
        Descent::Nowhere
    }

    fn ascend(&mut self, _: bool) {
        if let Some((_, length)) = self.choices.pop() {
            self.state.undo(self.wiring, length);
        }
    }
}
