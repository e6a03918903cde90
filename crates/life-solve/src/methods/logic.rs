//! What a rule says of a cell whose neighbours and next state are only partly known.
//!
//! Those ten cells make a *code*, with a digit in base 3 for each: first the neighbourhood in the order of a [`Table`]'s
//! bits, and then the next state.

use life_model::rule::Table;

pub const UNKNOWN: u8 = 0;
pub const DEAD: u8 = 1;
pub const ALIVE: u8 = 2;

/// The worth of each digit.
pub const WEIGHTS: [u16; 10] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683];
const CODES: usize = 59049;

/// The verdict on a code that the rule forbids.
pub const CONFLICT: u32 = u32::MAX;
const EVERY_DIGIT: u32 = (1 << 10) - 1;

pub fn digit(code: usize, place: usize) -> u8 {
    (code / usize::from(WEIGHTS[place]) % 3) as u8
}

/// For each code, [`CONFLICT`] or what it forces. Bit n is set if unknown cell n must be dead, and bit 10 + n if alive.
pub struct Implications(pub Box<[u32; 1 << 16]>);

impl Implications {
    pub fn new(table: &Table) -> Self {
        // First the states that each cell has in some completion, in the same bits.
        let mut possible = vec![0u32; 1 << 16];
        for cells in 0..512 {
            let alive = cells | usize::from(table.lives(cells)) << 9;
            let code: usize = (0..10).map(|place| usize::from(WEIGHTS[place]) << (alive >> place & 1)).sum();
            possible[code] = (alive as u32) << 10 | !alive as u32 & EVERY_DIGIT;
        }
        let mut unknown = vec![0u32; 1 << 16];
        for (place, weight) in WEIGHTS.into_iter().map(usize::from).enumerate() {
            for code in (0..CODES).step_by(3 * weight).flat_map(|start| start..start + weight) {
                possible[code] = possible[code + weight] | possible[code + 2 * weight];
                unknown[code] |= 1 << place;
            }
        }
        for (states, unknown) in possible.iter_mut().zip(unknown) {
            let (never_alive, never_dead) = (!*states >> 10 & unknown, !*states & unknown);
            *states = if *states == 0 { CONFLICT } else { never_alive | never_dead << 10 };
        }
        Self(possible.try_into().expect("it has that length"))
    }

    /// The least ways to fix more cells of `known` that the rule forbids, as codes of those cells alone.
    ///
    /// Their negations are the prime implicates, the clauses on which unit propagation finds all that a code forces.
    pub fn least_conflicts(&self, known: usize) -> Vec<u16> {
        let open = Vec::from_iter((0..10).filter(|&place| digit(known, place) == UNKNOWN));
        let mut codes = vec![0];
        for weight in open.iter().map(|&place| WEIGHTS[place]) {
            codes = [0, weight, 2 * weight]
                .iter()
                .flat_map(|more| codes.iter().map(move |code| code + more))
                .collect();
        }
        let conflicts = |code: usize| self.0[known + code] == CONFLICT;
        codes.retain(|&code| {
            let part = |place: usize| usize::from(digit(code.into(), place)) * usize::from(WEIGHTS[place]);
            let is_needed = |part: usize| part == 0 || !conflicts(usize::from(code) - part);
            conflicts(code.into()) && open.iter().all(|&place| is_needed(part(place)))
        });
        codes
    }
}
