//! A hash of cells that does not depend on how their tree is aligned.
//!
//! It is the sum of 2^x × Y^y × Z^z over the bits of each layer z, modulo a prime. A square's sum follows from those of
//! its quarters, so shared squares are summed once, and a row of a leaf is its own sum.
//!
//! The program's checkpoints know their runs by it, so a change disowns those that are stored.

use rustc_hash::FxHashMap;

use super::quad::{LEAF_LEVEL, Quad, descend};
use super::tree::Cells;
use crate::int::Int;

/// The largest prime of 64 bits.
const PRIME: u64 = u64::MAX - 58;
/// What a step right, and a step down, multiply by.
const STEPS: [u64; 2] = [2, 0x9e37_79b9_7f4a_7c15];
/// What the next layer multiplies by. A small number would let a state pass for a neighbouring cell.
const LAYER_STEP: u64 = 0xd1b5_4a32_d192_ed03;

impl Cells {
    pub fn hash(&self) -> u64 {
        let squared = |steps: &[u64; 2]| Some(steps.map(|step| multiply_add(step, step, 0)));
        let strides = Vec::from_iter(std::iter::successors(Some(STEPS), squared).take(self.level as usize));
        let mut memo = FxHashMap::default();
        let mut layer = |quad| sum(quad, self.level, &strides, &mut memo);
        let planes =
            self.planes.iter().rev().fold(0, |higher, plane| multiply_add(higher, LAYER_STEP, layer(plane)));
        let states = multiply_add(planes, LAYER_STEP, layer(&self.root));
        multiply_add(states, multiply_add(power(STEPS[0], &self.x), power(STEPS[1], &self.y), 0), 0)
    }
}

/// `strides[k]` is what 2^k steps multiply by.
fn sum(quad: &Quad, level: u32, strides: &[[u64; 2]], memo: &mut FxHashMap<usize, u64>) -> u64 {
    if quad.is_empty() {
        return 0;
    }
    if let Some(&known) = memo.get(&quad.address()) {
        return known;
    }
    let total = if level == LEAF_LEVEL {
        quad.rows().iter().rev().fold(0, |below, &row| multiply_add(below, STEPS[1], row))
    } else {
        let quarters = || quad.children().each_ref().map(|quarter| sum(quarter, level - 1, strides, memo));
        let ([nw, ne, sw, se], [right, down]) = (descend(level, quarters), strides[level as usize - 1]);
        multiply_add(multiply_add(se, right, sw), down, multiply_add(ne, right, nw))
    };
    if quad.is_shared() {
        memo.insert(quad.address(), total);
    }
    total
}

/// Powers repeat every `PRIME - 1`, which gives negative ones a meaning.
fn power(base: u64, exponent: &Int) -> u64 {
    let exponent = exponent.div_mod(&(PRIME - 1).into()).and_then(|(_, rest)| rest.to_u64()).unwrap_or(0);
    (0..u64::BITS).rev().fold(1, |power, bit| {
        multiply_add(multiply_add(power, power, 0), if exponent >> bit & 1 == 1 { base } else { 1 }, 0)
    })
}

fn multiply_add(a: u64, b: u64, c: u64) -> u64 {
    ((u128::from(a) * u128::from(b) + u128::from(c)) % u128::from(PRIME)) as u64
}
