//! Gates, each known by its whole truth table, so that no function is computed twice.

use rustc_hash::FxHashMap;

/// An input or a gate's output, by its place in a netlist.
pub(super) type Signal = usize;
/// The signal that is never set.
pub(super) const ZERO: Signal = 0;

/// The truth tables of a gate's three operands.
pub(super) const OPERANDS: [u64; 3] = [0xf0, 0xcc, 0xaa];
/// The tables that have an instruction of two operands.
pub(super) const AND: u8 = 0xc0;
pub(super) const OR: u8 = 0xfc;
pub(super) const XOR: u8 = 0x3c;
/// The first and not the second.
pub(super) const AND_NOT: u8 = 0x30;

#[derive(Clone, Copy)]
pub(super) struct Gate {
    /// Bit 4a + 2b + c is its value.
    pub table: u8,
    /// A gate of two operands repeats the second.
    pub operands: [Signal; 3],
}

/// The function with this `table`, on each bit of three words.
pub(super) fn apply(table: u8, [a, b, c]: [u64; 3]) -> u64 {
    let literal = |word: u64, is_set: u8| if is_set == 0 { !word } else { word };
    let cases = (0..8).filter(|case| table >> case & 1 == 1);
    cases.fold(0, |any, case| any | literal(a, case & 4) & literal(b, case & 2) & literal(c, case & 1))
}

/// Signals over as many inputs as have 64 × `WORDS` cases. Each gate comes after its operands.
#[derive(Clone)]
pub(super) struct Netlist<const WORDS: usize> {
    /// `None` for [`ZERO`] and the inputs.
    pub gates: Vec<Option<Gate>>,
    truths: Vec<[u64; WORDS]>,
    signals: FxHashMap<[u64; WORDS], Signal>,
}

impl<const WORDS: usize> Netlist<WORDS> {
    const INPUTS: usize = 6 + WORDS.ilog2() as usize;

    /// The inputs are signals 1 and up. The first is the highest bit of a case.
    pub fn new() -> Self {
        let mut netlist = Self { gates: Vec::new(), truths: Vec::new(), signals: FxHashMap::default() };
        for bit in (0..=Self::INPUTS).rev() {
            let word = |word: usize| (0..64).map(|case| ((64 * word + case) as u64 >> bit & 1) << case).sum();
            netlist.insert(None, std::array::from_fn(word));
        }
        netlist
    }

    fn insert(&mut self, gate: Option<Gate>, truth: [u64; WORDS]) -> Signal {
        *self.signals.entry(truth).or_insert_with(|| {
            self.gates.push(gate);
            self.truths.push(truth);
            self.gates.len() - 1
        })
    }

    pub fn is_set(&self, signal: Signal, case: usize) -> bool {
        self.truths[signal][case / 64] >> (case % 64) & 1 == 1
    }

    pub fn gate(&mut self, table: u8, operands: [Signal; 3]) -> Signal {
        let truth =
            std::array::from_fn(|word| apply(table, operands.map(|signal| self.truths[signal][word])));
        self.insert(Some(Gate { table, operands }), truth)
    }

    pub fn binary(&mut self, table: u8, a: Signal, b: Signal) -> Signal {
        self.gate(table, [a, b, b])
    }

    /// Copies all of `other` with these `inputs`, and gives what each of its signals has become.
    pub fn graft<const OTHER: usize>(&mut self, other: &Netlist<OTHER>, inputs: &[Signal]) -> Vec<Signal> {
        let mut copies = [&[ZERO], inputs].concat();
        for Gate { table, operands } in other.gates.iter().flatten() {
            copies.push(self.gate(*table, operands.map(|signal| copies[signal])));
        }
        copies
    }

    /// For each signal, whether any of `results` depends on it.
    pub fn needed_for(&self, results: &[Signal]) -> Vec<bool> {
        let mut is_needed = Vec::from_iter((0..self.gates.len()).map(|signal| results.contains(&signal)));
        for (signal, gate) in self.gates.iter().enumerate().rev() {
            if let Some(gate) = gate.filter(|_| is_needed[signal]) {
                gate.operands.iter().for_each(|&operand| is_needed[operand] = true);
            }
        }
        is_needed
    }
}
