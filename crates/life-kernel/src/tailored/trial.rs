//! Tries new code on all 512 neighbourhoods, since no test can cover every rule.

use bytemuck::{cast_slice, cast_slice_mut};
use life_model::rule::Table;

use crate::vector::Vector;

/// Enough for three turns of a loop, of which only the first takes nothing from another.
const HEIGHT: usize = 8;
/// The neighbourhoods that stand side by side in a word.
const IN_A_WORD: usize = 64 / 3;

/// Whether both of a code's functions follow `table`. Each row that they step meets every neighbourhood.
pub(super) fn passes<V: Vector>(
    table: &Table,
    step: impl Fn(&mut [V]),
    sweep: impl Fn(&mut [V], &[V], &[V]),
) -> bool {
    (0..512).step_by(IN_A_WORD * V::LANES).all(|first| {
        let [mut west, centre, east] =
            [|word| word << 1, |word| word, |word| word >> 1].map(|moved: fn(u64) -> u64| {
                let mut rows = [V::zeroed(); HEIGHT];
                for (index, target) in cast_slice_mut(&mut rows).iter_mut().enumerate() {
                    *target = moved(word(first + index % V::LANES * IN_A_WORD, index / V::LANES));
                }
                rows
            });
        let mut stepped = centre;
        step(&mut stepped);
        sweep(&mut west, &centre, &east);
        let [before, stepped, swept] = [&centre, &stepped, &west].map(|rows| cast_slice::<V, u64>(rows));
        (V::LANES..before.len() - V::LANES).all(|index| {
            let expected =
                next(table, [index - V::LANES, index, index + V::LANES].map(|index| before[index]));
            stepped[index] == expected && swept[index - V::LANES] == expected
        })
    })
}

/// Row `y` of the neighbourhoods from `first` on. Any three rows in turn take all three octal digits of each.
fn word(first: usize, y: usize) -> u64 {
    let digit = |case: usize| ((case >> (3 * (y % 3))) + y / 3) as u64 % 8;
    (0..IN_A_WORD).map(|place| digit(first + place) << (3 * place)).sum()
}

/// The middle row's next cells, by the table. A word has its westmost cell in the lowest bit.
fn next(table: &Table, rows: [u64; 3]) -> u64 {
    // A table's index has it in the highest, and a dead cell lies beyond each side.
    let [north, middle, south] = rows.map(|row| u128::from(row.reverse_bits()) << 1);
    let case = |x: u32| ((north >> x & 7) << 6 | (middle >> x & 7) << 3 | south >> x & 7) as usize;
    (0..64).fold(0, |next, x| next << 1 | u64::from(table.lives(case(x))))
}
