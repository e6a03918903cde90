//! A network as clauses for the SAT solver `batsat`.
//!
//! Each thread has a solver of its own, which starts from other guesses. The first to finish speaks for all.

use std::cell::Cell as Counter;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, Var, lbool};
use life_model::clock::Instant;
use life_model::monitor::Monitor;
use rustc_hash::FxHashMap;

use super::logic::{ALIVE, DEAD, Implications, UNKNOWN, WEIGHTS, digit};
use super::network::{ALWAYS_ALIVE, ALWAYS_DEAD, Cell, FIRST_UNKNOWN, Network};
use super::{Method, Status, Turn};
use crate::problem::task::Task;

/// The solver asks at every decision whether to stop, which is too often to read the clock.
const DECISIONS_A_LOOK: u32 = 64;

/// What a clause takes: its cells, its head, its two watches, and the room that growing lists leave unused.
fn clause_bytes(length: usize) -> u64 {
    2 * (4 * length as u64 + 32)
}

pub struct SatSearch {
    network: Network,
    /// The clauses of a step, by the code of its constants. A literal is a place, and the state that satisfies it.
    clauses: FxHashMap<usize, Vec<Vec<(u8, bool)>>>,
    players: Vec<Player>,
    /// For all the solvers together.
    memory: u64,
    /// What one takes before it has learnt anything.
    least_memory: u64,
}

struct Player {
    solver: batsat::Solver<Referee>,
    /// How many steps it has been given. A large network takes several turns.
    steps: usize,
    /// Literal n is true if more than n cells live.
    counts: Vec<Lit>,
    status: Status,
}

#[derive(Default)]
struct Referee {
    end: Option<Instant>,
    monitor: Monitor,
    /// Raised by the first solver to end its turn.
    is_over: Arc<AtomicBool>,
    decisions: Counter<u32>,
    bytes: u64,
    most_bytes: u64,
}

impl Callbacks for Referee {
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        self.bytes += clause_bytes(clause.len());
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.bytes = self.bytes.saturating_sub(clause_bytes(clause.len()));
    }

    fn stop(&self) -> bool {
        self.decisions.set(self.decisions.get().wrapping_add(1));
        if self.decisions.get().is_multiple_of(DECISIONS_A_LOOK)
            && (self.monitor.is_cancelled() || self.end.is_some_and(|end| Instant::now() >= end))
        {
            self.is_over.store(true, Relaxed);
        }
        self.is_over.load(Relaxed) || self.bytes > self.most_bytes
    }
}

fn constants(step: &[Cell; 10]) -> usize {
    let state = |cell| match cell {
        ALWAYS_DEAD => DEAD,
        ALWAYS_ALIVE => ALIVE,
        _ => UNKNOWN,
    };
    step.iter().zip(WEIGHTS).map(|(&cell, weight)| usize::from(state(cell)) * usize::from(weight)).sum()
}

fn literal(cell: Cell, is_alive: bool) -> Lit {
    Lit::new(Var::unsafe_from_idx(cell), is_alive)
}

impl SatSearch {
    pub fn new(task: &Task, network: Network, memory: u64) -> Self {
        let (implications, mut clauses, mut least_memory) =
            (Implications::new(&task.table), FxHashMap::default(), 0);
        let negation = |code: u16| {
            let digits = (0..10).map(|place| (place, digit(code.into(), place.into())));
            Vec::from_iter(
                digits.filter(|cell| cell.1 != UNKNOWN).map(|(place, state)| (place, state == DEAD)),
            )
        };
        for known in network.steps.iter().map(constants) {
            let listed: &Vec<_> = clauses
                .entry(known)
                .or_insert_with(|| implications.least_conflicts(known).into_iter().map(negation).collect());
            least_memory += listed.iter().map(|clause| clause_bytes(clause.len())).sum::<u64>();
            if least_memory > memory {
                break;
            }
        }
        Self { network, clauses, players: Vec::new(), memory, least_memory }
    }
}

impl Method for SatSearch {
    fn take_turn(&mut self, turn: &Turn) -> Status {
        if self.least_memory > self.memory {
            return Status::OutOfMemory;
        }
        // Each needs as much again for what it learns.
        let affordable = (self.memory / (2 * self.least_memory).max(1)).clamp(1, turn.threads as u64);
        self.players
            .extend((self.players.len()..affordable as usize).map(|seed| Player::new(&self.network, seed)));
        let (is_over, most_bytes) = (Arc::<AtomicBool>::default(), self.memory / self.players.len() as u64);
        let (network, clauses) = (&self.network, &self.clauses);
        turn.share(&mut self.players, |player| {
            let referee = player.solver.cb_mut();
            (referee.end, referee.monitor) = (Some(turn.end), turn.monitor.clone());
            (referee.is_over, referee.most_bytes) = (is_over.clone(), most_bytes);
            while player.steps < network.steps.len() && !turn.is_over() {
                let step = &network.steps[player.steps];
                for clause in &clauses[&constants(step)] {
                    player.add(clause.iter().map(|&(place, state)| literal(step[usize::from(place)], state)));
                }
                player.steps += 1;
            }
            if player.steps == network.steps.len() {
                player.status = player.play(network, turn);
                is_over.store(true, Relaxed);
            }
        });
        if self.players.iter().any(|player| player.status == Status::Exhausted) {
            return Status::Exhausted;
        }
        if self.players.iter().any(|player| player.status == Status::OutOfMemory) {
            // One solver with all of the memory may yet finish.
            (self.least_memory, self.players) = if self.players.len() > 1 {
                (self.memory, self.players.drain(..1).collect())
            } else {
                return Status::OutOfMemory;
            };
        }
        Status::Paused
    }
}

impl Player {
    fn new(network: &Network, seed: usize) -> Self {
        // A good guess covers a wide area and is slow to build again, so restarts are rare and the solver's memory is long.
        let options = SolverOpts {
            var_decay: 0.99,
            restart_first: 1000,
            random_seed: 1.0 + seed as f64,
            rnd_init_act: seed > 0,
            ..SolverOpts::default()
        };
        let solver = batsat::Solver::new(options, Referee::default());
        let mut player = Self { solver, steps: 0, counts: Vec::new(), status: Status::Paused };
        for _ in 0..network.end {
            player.fresh();
        }
        player.add([literal(ALWAYS_DEAD, false)]);
        player.add([literal(ALWAYS_ALIVE, true)]);
        if let Some(witnesses) = &network.witnesses {
            player.add(witnesses.iter().map(|&cell| literal(cell, true)));
        }
        for pairs in &network.differences {
            let mut differs = |&[a, b]: &[Cell; 2]| {
                let differs = player.fresh();
                [true, false]
                    .into_iter()
                    .for_each(|state| player.add([!differs, literal(a, state), literal(b, state)]));
                differs
            };
            let any = Vec::from_iter(pairs.iter().map(&mut differs));
            player.add(any);
        }
        player
    }

    fn fresh(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        let mut clause = Vec::from_iter(clause);
        self.solver.cb_mut().bytes += clause_bytes(clause.len());
        self.solver.add_clause_reuse(&mut clause);
    }

    fn is_out_of_memory(&self) -> bool {
        self.solver.cb().bytes > self.solver.cb().most_bytes
    }

    fn play(&mut self, network: &Network, turn: &Turn) -> Status {
        while !turn.is_over() {
            self.limit_population(network, turn.findings.bound());
            if self.is_out_of_memory() {
                return Status::OutOfMemory;
            }
            match self.solver.solve_limited(&[]) {
                result if result == lbool::FALSE => return Status::Exhausted,
                result if result == lbool::UNDEF && !self.is_out_of_memory() => break,
                result if result == lbool::UNDEF => continue,
                _ => {}
            }
            let is_alive = |cell| self.solver.value_lit(literal(cell, true)) == lbool::TRUE;
            turn.findings.offer(network.shape(is_alive));
            let unknowns = network.start.iter().map(|start| start.1).filter(|&cell| cell >= FIRST_UNKNOWN);
            let another = Vec::from_iter(unknowns.map(|cell| literal(cell, !is_alive(cell))));
            self.add(another);
        }
        Status::Paused
    }

    /// The bound only ever falls.
    fn limit_population(&mut self, network: &Network, bound: usize) {
        if self.counts.is_empty() && bound < network.start.len() {
            let cells =
                Vec::from_iter(network.start.iter().map(|start| start.1).filter(|&cell| cell != ALWAYS_DEAD));
            self.counts = self.count(&cells, bound + 1);
        }
        if let Some(&too_many) = self.counts.get(bound) {
            self.add([!too_many]);
        }
    }

    /// Counts up to `most` of `cells` in unary: the totalizer of Bailleux and Boufkhad.
    fn count(&mut self, cells: &[Cell], most: usize) -> Vec<Lit> {
        if cells.len() <= 1 {
            return cells.iter().map(|&cell| literal(cell, true)).collect();
        }
        let (left, right) = cells.split_at(cells.len() / 2);
        let (left, right) = (self.count(left, most), self.count(right, most));
        let sums = Vec::from_iter((0..most.min(left.len() + right.len())).map(|_| self.fresh()));
        let fewer = |counts: &[Lit], count: usize| count.checked_sub(1).map(|index| !counts[index]);
        for a in 0..=left.len() {
            for b in (0..=right.len()).filter(|b| (1..=sums.len()).contains(&(a + b))) {
                if self.is_out_of_memory() {
                    return sums;
                }
                self.add([fewer(&left, a), fewer(&right, b), Some(sums[a + b - 1])].into_iter().flatten());
            }
        }
        sums
    }
}
