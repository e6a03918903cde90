//! A short netlist for any rule of two states and range 1 without B0.
//!
//! The live cells that the rule reads are counted. Neighbourhoods with the same count and centre form a *class*, and a
//! formula or a [`chain`] gives what most of each class does. The others are *exceptions*, which are picked out a few at a time.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use life_model::rule::Table;

use super::chain;
use super::formula::{Formulas, Function};
use super::netlist::{AND, AND_NOT, Netlist, OR, Signal, XOR, ZERO};

/// A netlist whose inputs are nine cells in reading order, and whose cases are those of a [`Table`].
pub(super) type CellNetlist = Netlist<8>;
const CENTRE: Signal = 5;

/// A bit for each neighbourhood of a class, which has at most 70.
type Members = u128;

/// The netlist and its result, unless that takes far more than `most_gates`.
pub(super) fn synthesise(
    table: &Table,
    has_ternary: bool,
    most_gates: usize,
) -> Option<(CellNetlist, Signal)> {
    let mut net = CellNetlist::new();
    let cell = |cell: Signal| if cell == CENTRE || table.reads(512 >> cell) { cell } else { ZERO };
    let rows = [1, 4, 7].map(|west| add(&mut net, [west, west + 2, west + 1].map(cell), has_ternary));
    let plain = Vec::from_iter((1..=9).chain(rows.into_iter().flatten()));
    let parts = has_ternary.then(|| sum_in_parts(&mut net, rows));
    let sum = match parts {
        // The tables are a ^ (b & c) and a & b & c.
        Some([ones, twos, carry, fours]) => {
            let halves = [fours, twos, carry];
            [ones, net.binary(XOR, twos, carry), net.gate(0x78, halves), net.gate(0x80, halves)]
        }
        None => sum_in_pairs(&mut net, rows),
    };

    let mut classes = BTreeMap::<_, Vec<usize>>::new();
    let unread: usize = (1..=9).filter(|&one| cell(one) == ZERO).map(|one| 512 >> one).sum();
    for case in (0..512).filter(|case| case & unread == 0) {
        classes
            .entry((net.is_set(CENTRE, case), sum.map(|bit| net.is_set(bit, case))))
            .or_default()
            .push(case);
    }
    let function = |holds: &dyn Fn(&[usize]) -> bool| -> Function {
        classes.values().zip(0..).map(|(class, index)| Function::from(holds(class)) << index).sum()
    };
    let mostly_lives =
        |class: &[usize]| 2 * class.iter().filter(|&&case| table.lives(case)).count() > class.len();
    // The eights are computed only if they are used.
    let costs = [(ZERO, 0), (CENTRE, 0), (sum[0], 0), (sum[1], 0), (sum[2], 0), (sum[3], 2)];
    let given = costs.map(|(signal, cost)| (signal, function(&|class| net.is_set(signal, class[0])), cost));
    let mut formulas = Formulas::new(given.to_vec());
    let chained = parts.and_then(|[ones, twos, carry, fours]| {
        let (inputs, mut goal) = ([CENTRE, ones, twos, carry, fours], [0; 2]);
        for class in classes.values() {
            let values = |&case: &usize| {
                inputs.iter().fold(0, |all, &one| all << 1 | u32::from(net.is_set(one, case)))
            };
            goal[usize::from(!mostly_lives(class))] |=
                class.iter().map(values).fold(0, |cases, case| cases | 1 << case);
        }
        chain::build(&mut net, inputs, goal)
    });
    let mut result = chained.unwrap_or_else(|| formulas.build(&mut net, function(&mostly_lives)));

    for (class, index) in classes.values().zip(0..) {
        let usual = mostly_lives(class);
        let exceptions = members(class, |case| table.lives(case) != usual);
        if exceptions != 0 {
            let is_in_class = formulas.build(&mut net, 1 << index);
            let picked = pick_out(&mut net, class, exceptions, is_in_class, &plain);
            let is_exception = net.binary(AND, picked, is_in_class);
            result = net.binary(XOR, result, is_exception);
        }
        // Fusing gates and sharing them between rows saves less than this.
        if net.gates.len() > 3 * most_gates {
            return None;
        }
    }
    Some((net, result))
}

/// The low and high bits of the sum of three.
fn add(net: &mut CellNetlist, [a, b, c]: [Signal; 3], has_ternary: bool) -> [Signal; 2] {
    if has_ternary && ![a, b, c].contains(&ZERO) {
        return [net.gate(0x96, [a, b, c]), net.gate(0xe8, [a, b, c])];
    }
    let (differ, both) = (net.binary(XOR, a, b), net.binary(AND, a, b));
    let carry = net.binary(AND, differ, c);
    [net.binary(XOR, differ, c), net.binary(OR, both, carry)]
}

/// The sum of three rows' sums, as signals that are worth 1, 2, 2 and 4.
fn sum_in_parts(net: &mut CellNetlist, rows: [[Signal; 2]; 3]) -> [Signal; 4] {
    let [ones, carry] = add(net, rows.map(|row| row[0]), true);
    let [twos, fours] = add(net, rows.map(|row| row[1]), true);
    [ones, twos, carry, fours]
}

/// The bits of that sum, lowest first, as the compiled circuit finds them. It starts with the two rows that the next row's sum has too.
fn sum_in_pairs(net: &mut CellNetlist, [outer, upper, lower]: [[Signal; 2]; 3]) -> [Signal; 4] {
    let (is_odd, both) = (net.binary(XOR, upper[0], lower[0]), net.binary(AND, upper[0], lower[0]));
    let (twos_differ, upper_differs) = (net.binary(XOR, upper[1], lower[1]), net.binary(XOR, upper[1], both));
    let (half_is_odd, half_is_1_or_2) =
        (net.binary(XOR, twos_differ, both), net.binary(OR, twos_differ, upper_differs));
    let carry = net.binary(AND, is_odd, outer[0]);
    let (outer_differs, carry_differs) =
        (net.binary(XOR, half_is_odd, outer[1]), net.binary(XOR, half_is_odd, carry));
    let both_differ = net.binary(AND, outer_differs, carry_differs);
    let (fours, half_is_2_or_3) =
        (net.binary(XOR, half_is_1_or_2, both_differ), net.binary(XOR, half_is_odd, half_is_1_or_2));
    [
        net.binary(XOR, is_odd, outer[0]),
        net.binary(XOR, outer_differs, carry),
        fours,
        net.binary(AND_NOT, half_is_2_or_3, fours),
    ]
}

fn members(class: &[usize], holds: impl Fn(usize) -> bool) -> Members {
    class.iter().rev().fold(0, |members, &case| members << 1 | Members::from(holds(case)))
}

/// A signal, or a gate on two, and the members for which it is set.
#[derive(Clone, Copy)]
struct Test {
    signal: Signal,
    gate: Option<(u8, Signal)>,
    set_for: Members,
}

/// A signal that, within `class`, is set for just the `exceptions`. It is an OR of ANDs of tests, each of which must be
/// set or must be clear.
fn pick_out(
    net: &mut CellNetlist,
    class: &[usize],
    exceptions: Members,
    is_in_class: Signal,
    plain: &[Signal],
) -> Signal {
    let (usual, mut left, mut result) = (members(class, |_| true) & !exceptions, exceptions, ZERO);
    let (mut on_signals, on_gates) = (Vec::new(), gate_tests(net, class, plain));
    while left != 0 {
        // A signal that exists already costs nothing, and each term adds some.
        on_signals.extend((on_signals.len()..net.gates.len()).map(|signal| signal_test(net, class, signal)));
        let (mut chosen, mut wanted, mut unwanted) = (Vec::new(), left, usual);
        while unwanted != 0 {
            let (test, is_set) = best_test(on_signals.iter().chain(&on_gates), wanted, unwanted);
            let met_by = if is_set { test.set_for } else { !test.set_for };
            (wanted, unwanted) = (wanted & met_by, unwanted & met_by);
            chosen.push((test, is_set));
        }
        chosen.sort_by_key(|&(_, is_set)| !is_set);
        let all_met = chosen.into_iter().fold(None, |so_far, (Test { signal, gate, .. }, is_set)| {
            let value = gate.map_or(signal, |(table, other)| net.binary(table, signal, other));
            Some(match is_set {
                true => net.binary(AND, so_far.unwrap_or(value), value),
                false => net.binary(AND_NOT, so_far.unwrap_or(is_in_class), value),
            })
        });
        result = net.binary(OR, result, all_met.unwrap_or(is_in_class));
        left &= !wanted;
    }
    result
}

/// The test, and whether it must be set, that gains the most information for each gate, as in Quinlan's FOIL.
fn best_test<'a>(tests: impl Iterator<Item = &'a Test>, wanted: Members, unwanted: Members) -> (Test, bool) {
    static LOG: LazyLock<[f32; Members::BITS as usize]> =
        LazyLock::new(|| std::array::from_fn(|count| (count as f32).log2()));
    let log = &*LOG;
    let purity = |good: u32, bad: u32| log[good as usize] - log[(good + bad) as usize];
    let (all_good, all_bad) = (wanted.count_ones(), unwanted.count_ones());
    let (before, mut best) = (purity(all_good, all_bad), (f32::MIN, None));
    for test in tests {
        let (good, bad) = ((wanted & test.set_for).count_ones(), (unwanted & test.set_for).count_ones());
        let worth = if test.gate.is_some() { 0.5 } else { 1.0 };
        for (is_set, good, bad) in [(false, all_good - good, all_bad - bad), (true, good, bad)] {
            let gain = worth * good as f32 * (purity(good, bad) - before);
            if good > 0 && bad < all_bad && gain >= best.0 {
                best = (gain, Some((*test, is_set)));
            }
        }
    }
    best.1.expect("some cell tells a wanted member from an unwanted one")
}

fn signal_test(net: &CellNetlist, class: &[usize], signal: Signal) -> Test {
    Test { signal, gate: None, set_for: members(class, |case| net.is_set(signal, case)) }
}

/// The gates on two of the `plain` signals.
fn gate_tests(net: &CellNetlist, class: &[usize], plain: &[Signal]) -> Vec<Test> {
    let operands = Vec::from_iter(plain.iter().map(|&signal| signal_test(net, class, signal)));
    let mut tests = Vec::new();
    for (a, b) in operands.iter().flat_map(|a| operands.iter().map(move |b| (a, b))) {
        let (x, y) = (a.set_for, b.set_for);
        let gates = [(AND_NOT, x & !y), (AND, x & y), (OR, x | y), (XOR, x ^ y)];
        for &(table, set_for) in &gates[..if a.signal < b.signal { 4 } else { 1 }] {
            tests.push(Test { signal: a.signal, gate: Some((table, b.signal)), set_for });
        }
    }
    tests
}
