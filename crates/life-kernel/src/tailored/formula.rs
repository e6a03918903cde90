//! Short formulas for functions of a few signals, by listing the shortest and joining two of those.

use rustc_hash::FxHashMap;

use super::netlist::{AND, AND_NOT, Netlist, OR, Signal, XOR};

/// A function's value in each of up to 32 cases.
pub(super) type Function = u32;

/// Formulas are listed up to this many gates before any are joined. Two of them make nearly any function of a count and a cell.
const LISTED: usize = 4;

#[derive(Clone, Copy)]
enum Formula {
    Given(Signal),
    Gate(u8, Function, Function),
}

pub(super) struct Formulas {
    /// Each listed function's cost and formula.
    known: FxHashMap<Function, (usize, Formula)>,
    by_cost: Vec<Vec<Function>>,
    /// Each signal with its function and what it costs to use it.
    given: Vec<(Signal, Function, usize)>,
}

impl Formulas {
    pub fn new(given: Vec<(Signal, Function, usize)>) -> Self {
        Self { known: FxHashMap::default(), by_cost: Vec::new(), given }
    }

    fn list_more(&mut self) {
        let (cost, mut found) = (self.by_cost.len(), Vec::new());
        let mut note = |function: Function, formula: Formula| {
            self.known.entry(function).or_insert_with(|| {
                found.push(function);
                (cost, formula)
            });
        };
        for &(signal, function, _) in self.given.iter().filter(|given| given.2 == cost) {
            note(function, Formula::Given(signal));
        }
        for (cheaper, dearer) in self.by_cost.iter().zip(self.by_cost.iter().rev()).take(cost.div_ceil(2)) {
            for (&a, &b) in cheaper.iter().flat_map(|a| dearer.iter().map(move |b| (a, b))) {
                note(a & b, Formula::Gate(AND, a, b));
                note(a | b, Formula::Gate(OR, a, b));
                note(a ^ b, Formula::Gate(XOR, a, b));
                note(a & !b, Formula::Gate(AND_NOT, a, b));
                note(b & !a, Formula::Gate(AND_NOT, b, a));
            }
        }
        self.by_cost.push(found);
    }

    /// Adds the gates of `target`, which must be a function of the given signals that is clear when they all are.
    pub fn build<const WORDS: usize>(&mut self, netlist: &mut Netlist<WORDS>, target: Function) -> Signal {
        let formula = loop {
            let joined = || self.joined(target).filter(|_| self.by_cost.len() > LISTED);
            match self.known.get(&target).map(|known| known.1).or_else(joined) {
                Some(formula) => break formula,
                None => self.list_more(),
            }
        };
        match formula {
            Formula::Given(signal) => signal,
            Formula::Gate(table, a, b) => {
                let [a, b] = [a, b].map(|operand| self.build(netlist, operand));
                netlist.binary(table, a, b)
            }
        }
    }

    /// The cheapest gate that makes `target` from two listed functions.
    fn joined(&self, target: Function) -> Option<Formula> {
        let listed = |keep: &dyn Fn(Function) -> bool| {
            let all =
                self.by_cost.iter().zip(0..).flat_map(|(all, cost)| all.iter().map(move |&one| (one, cost)));
            Vec::from_iter(all.filter(|&(function, _)| keep(function)))
        };
        let differences = listed(&|_| true).into_iter().filter_map(|(a, cost)| {
            Some((cost + self.known.get(&(a ^ target))?.0, Formula::Gate(XOR, a, a ^ target)))
        });
        let mut best = differences.min_by_key(|&(cost, _)| cost);
        let (within, around) = (listed(&|one| one & !target == 0), listed(&|one| target & !one == 0));
        let apart = listed(&|one| one & target == 0);
        let mut join =
            |table: u8, firsts: &[(Function, usize)], seconds: &[_], gate: fn(_, _) -> Function| {
                for &(a, cost) in firsts {
                    let most = best.map_or(usize::MAX, |(cost, _)| cost);
                    let mut cheaper = seconds.iter().take_while(|&&(_, more)| cost + more < most);
                    if let Some(&(b, more)) = cheaper.find(|&&(b, _)| gate(a, b) == target) {
                        best = Some((cost + more, Formula::Gate(table, a, b)));
                    }
                }
            };
        join(OR, &within, &within, |a, b| a | b);
        join(AND, &around, &around, |a, b| a & b);
        join(AND_NOT, &around, &apart, |a, b| a & !b);
        best.map(|(_, formula)| formula)
    }
}
