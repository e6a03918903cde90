//! Shorter circuits from gates of three operands than formulas give, by a bounded search.
//!
//! A count is `ones` + 2 × its *half*, and the half is the sum of three signals, so one gate gives any function of
//! it. A few such functions go into a *chain*, in which each gate takes the result of the one before.

use super::formula::Function;
use super::netlist::{Netlist, Signal};

/// How many functions of the half and how many links to try, cheapest first.
const PLANS: [(u32, usize); 5] = [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3)];

/// Each of the 32 cases gives values to five signals, from its highest bit: the centre, the ones, and the half's
/// twos, carry and fours. These are their functions.
const INPUTS: [Function; 5] = [0xffff_0000, 0xff00_ff00, 0xf0f0_f0f0, 0xcccc_cccc, 0xaaaa_aaaa];

/// The cases in which a result must be set, and those in which it must be clear.
pub(super) type Goal = [Function; 2];

/// A gate's table, and the places of its operands in a list. `None` is the link before.
type Link = (u8, [Option<usize>; 3]);

/// Adds at most five gates that meet `goal`, if it finds any.
pub(super) fn build<const WORDS: usize>(
    net: &mut Netlist<WORDS>,
    inputs: [Signal; 5],
    goal: Goal,
) -> Option<Signal> {
    // Bit n of `halves` is the value for a half of n + 1. The value for 0 makes no difference to a chain.
    let table = |halves: u32| -> u8 {
        (1..8u32).map(|case| ((halves >> (case.count_ones() + case % 2 - 1) & 1) << case) as u8).sum()
    };
    PLANS.into_iter().find_map(|(count, links)| {
        (0..1u32 << 16).step_by(2).filter(|set| set.count_ones() == count).find_map(|set| {
            let tables = Vec::from_iter((1..16).filter(|halves| set >> halves & 1 == 1).map(table));
            let of_half = tables.iter().map(|&table| Function::from(table) * 0x0101_0101);
            let functions = Vec::from_iter([INPUTS[0], INPUTS[1], INPUTS[4]].into_iter().chain(of_half));
            let links = Some(goal)
                .filter(|&goal| decides(&functions, goal))
                .and_then(|goal| chain(&functions, goal, links))?;
            let mut signals = vec![inputs[0], inputs[1], inputs[4]];
            signals.extend(tables.iter().map(|&table| net.gate(table, [inputs[2], inputs[3], inputs[4]])));
            Some(links.into_iter().fold(0, |before, (table, places)| {
                net.gate(table, places.map(|place| place.map_or(before, |place| signals[place])))
            }))
        })
    })
}

/// Whether the values of `functions` always tell what the result must be.
fn decides(functions: &[Function], [set, clear]: Goal) -> bool {
    let (Some((&first, rest)), true) = (functions.split_first(), set != 0 && clear != 0) else {
        return set == 0 || clear == 0;
    };
    [first, !first].into_iter().all(|cases| decides(rest, [set & cases, clear & cases]))
}

/// The table of a gate on these operands that meets the goal.
fn table_for([a, b, c]: [Function; 3], [set, clear]: Goal) -> Option<u8> {
    (0..8).try_fold(0, |table, case| {
        let cases = [(a, 4), (b, 2), (c, 1)]
            .into_iter()
            .fold(!0, |all, (one, bit)| all & if case & bit == 0 { !one } else { one });
        (cases & set == 0 || cases & clear == 0).then_some(table | u8::from(cases & set != 0) << case)
    })
}

/// So many links, first to last.
fn chain(functions: &[Function], goal @ [set, clear]: Goal, links: usize) -> Option<Vec<Link>> {
    let mut pairs = (0..functions.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    pairs.find_map(|(a, b)| {
        let (x, y) = (functions[a], functions[b]);
        if links == 1 {
            let link = |c: usize| Some(vec![(table_for([x, y, functions[c]], goal)?, [a, b, c].map(Some))]);
            return (0..b).find_map(link);
        }
        // Where these two leave the result open, the link before must give it or its opposite.
        let open = Vec::from_iter(
            [x & y, x & !y, !x & y, !x & !y]
                .into_iter()
                .filter(|cases| cases & set != 0 && cases & clear != 0),
        );
        (0..(1usize << open.len()).div_ceil(2)).find_map(|opposites| {
            let [same, opposite] = [0, 1].map(|bit| {
                (0..open.len())
                    .filter(|index| opposites >> index & 1 == bit)
                    .map(|index| open[index])
                    .sum::<Function>()
            });
            let inner = [set & same | clear & opposite, clear & same | set & opposite];
            let mut found = chain(functions, inner, links - 1)?;
            // Elsewhere the link before may be clear, as `inner[0]` is, or set.
            let either = table_for([x, y, inner[0]], goal)?;
            let closed = table_for([x, y, !(same | opposite)], [set & !(same | opposite), 0])?;
            found.push((either | closed, [Some(a), Some(b), None]));
            Some(found)
        })
    })
}
