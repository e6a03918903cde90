//! A rule's netlist as a loop that steps two rows at a time.
//!
//! A turn of the loop sees four rows and steps the middle two. It reads only the last two: what it needs of the first
//! two is *carried* from the turn before.

use life_model::rule::Table;

use super::netlist::{Gate, Netlist, OPERANDS, Signal, ZERO, apply};
use super::synthesis::CellNetlist;

/// Its inputs are four rows of three cells.
type TurnNetlist = Netlist<64>;

/// What a step computes, by the step's place in its program.
pub(super) type Value = usize;

#[derive(Clone, Copy)]
pub(super) enum Step {
    Zero,
    /// The carried value with this index.
    Carried(usize),
    /// The west, centre or east cells of one of the two rows that are read.
    Read {
        row: usize,
        column: usize,
    },
    /// Its operands are values.
    Gate(Gate),
}

pub(super) struct Program {
    pub steps: Vec<Step>,
    /// The stepped rows, if any, and what the next turn starts with.
    pub rows: Vec<Value>,
    pub carried: Vec<Value>,
}

pub(super) struct Loop {
    /// Reads the first two rows, and only carries.
    pub start: Program,
    pub turn: Program,
}

impl Loop {
    /// `None` if a value to be carried is known only by way of the rows before its own.
    pub fn new(table: &Table, square: &CellNetlist, result: Signal, has_ternary: bool) -> Option<Self> {
        let mut net = TurnNetlist::new();
        let cells = |rows: &[usize]| Vec::from_iter(rows.iter().flat_map(|row| 1 + 3 * row..4 + 3 * row));
        // Upside down, the lower row shares what the upper one has worked out for the two of them.
        let flipped = |case: usize| case & 0o070 | case << 6 & 0o700 | case >> 6;
        let is_symmetric = (0..512).all(|case| table.lives(case) == table.lives(flipped(case)));
        let lower = if is_symmetric { [3, 2, 1] } else { [1, 2, 3] };
        let results = [[0, 1, 2], lower].map(|rows| net.graft(square, &cells(&rows))[result]);

        let mut is_early: Vec<bool> = Vec::new();
        for (signal, gate) in net.gates.iter().enumerate() {
            is_early.push(
                gate.map_or(signal <= 6, |gate| gate.operands.iter().all(|&operand| is_early[operand])),
            );
        }
        let is_needed = net.needed_for(&results);
        let late = net.gates.iter().enumerate().filter(|&(signal, _)| is_needed[signal] && !is_early[signal]);
        let used = late.filter_map(|(_, gate)| *gate).flat_map(|gate| gate.operands).chain(results);
        let mut carried = Vec::from_iter(used.filter(|&signal| is_early[signal] && signal != ZERO));
        carried.sort_unstable();
        carried.dedup();
        let two_rows_on = net.graft(&net.clone(), &[cells(&[2, 3]), vec![ZERO; 6]].concat());
        let next = Vec::from_iter(carried.iter().map(|&signal| two_rows_on[signal]));
        if net.needed_for(&next)[1..=6].contains(&true) {
            return None;
        }

        let [start, turn] = [&[][..], &results].map(|rows| {
            let mut program = Program { steps: Vec::new(), rows: Vec::new(), carried: Vec::new() };
            let mut values = vec![None; net.gates.len()];
            for (index, &signal) in carried.iter().enumerate().filter(|_| !rows.is_empty()) {
                values[signal] = Some(program.push(Step::Carried(index)));
            }
            program.rows = rows.iter().map(|&signal| program.compute(&net, signal, &mut values)).collect();
            program.carried = next.iter().map(|&signal| program.compute(&net, signal, &mut values)).collect();
            if has_ternary {
                program.fuse();
            }
            program
        });
        Some(Self { start, turn })
    }
}

impl Program {
    fn push(&mut self, step: Step) -> Value {
        self.steps.push(step);
        self.steps.len() - 1
    }

    /// Depth first, which keeps few values alive at a time.
    fn compute(&mut self, net: &TurnNetlist, signal: Signal, values: &mut [Option<Value>]) -> Value {
        if let Some(value) = values[signal] {
            return value;
        }
        let step = match net.gates[signal] {
            Some(Gate { table, operands }) => Step::Gate(Gate {
                table,
                operands: operands.map(|operand| self.compute(net, operand, values)),
            }),
            None if signal == ZERO => Step::Zero,
            None => Step::Read { row: (signal - 7) / 3, column: (signal - 7) % 3 },
        };
        *values[signal].insert(self.push(step))
    }

    /// For each value, the steps that use it, in order. The end of the program counts as one more step. A step that
    /// nothing uses is left out of everything.
    pub fn users(&self) -> Vec<Vec<usize>> {
        let mut users = vec![Vec::new(); self.steps.len()];
        self.rows.iter().chain(&self.carried).for_each(|&value| users[value] = vec![self.steps.len()]);
        for (index, step) in self.steps.iter().enumerate().rev() {
            if let (Step::Gate(gate), false) = (step, users[index].is_empty()) {
                distinct(&gate.operands).into_iter().for_each(|operand| users[operand].insert(0, index));
            }
        }
        users
    }

    pub fn gates(&self) -> usize {
        let used = self.steps.iter().zip(self.users()).filter(|(_, users)| !users.is_empty());
        used.filter(|(step, _)| matches!(step, Step::Gate(_))).count()
    }

    /// Makes one gate of any two that have three operands between them, if only the second uses the first.
    fn fuse(&mut self) {
        let users = self.users();
        for index in 0..self.steps.len() {
            while let Some(fused) = self.fused(index, &users) {
                self.steps[index] = Step::Gate(fused);
            }
        }
    }

    fn fused(&self, index: usize, users: &[Vec<usize>]) -> Option<Gate> {
        let Step::Gate(outer) = self.steps[index] else { return None };
        outer.operands.into_iter().filter(|&value| users[value].len() == 1).find_map(|value| {
            let Step::Gate(inner) = self.steps[value] else { return None };
            let others = outer.operands.into_iter().filter(|&other| other != value);
            let all =
                Some(distinct(&Vec::from_iter(others.chain(inner.operands)))).filter(|all| all.len() <= 3)?;
            let truth =
                |operand: Value| all.iter().position(|&one| one == operand).map(|place| OPERANDS[place]);
            let inner = apply(inner.table, inner.operands.map(|operand| truth(operand).unwrap_or(0)));
            let table =
                apply(outer.table, outer.operands.map(|operand| truth(operand).unwrap_or(inner))) as u8;
            Some(Gate { table, operands: [0, 1, 2].map(|place| all[place.min(all.len() - 1)]) })
        })
    }
}

fn distinct(values: &[Value]) -> Vec<Value> {
    let mut values = values.to_vec();
    values.sort_unstable();
    values.dedup();
    values
}
