//! A rule as straight-line WGSL.

use life_model::rule::Table;
use rustc_hash::FxHashMap;

/// B3/S23, as in the processor's kernel. Cards with three-input logic fuse it into five operations.
const LIFE: &str = "
    let odd_or_alive = (pair.ones ^ outer.ones) | row.centre;
    let mismatch = (pair.ones | outer.ones) ^ pair.twos ^ outer.twos;
    let two_or_four = (pair.twos | outer.twos) ^ pair.fours;
    return odd_or_alive & two_or_four & ~mismatch;
";

/// The bits of the number of live cells in the 3×3 square.
const SUM: &str = "
    let ones = pair.ones ^ outer.ones;
    let twos = pair.twos ^ outer.twos ^ (pair.ones & outer.ones);
    let carry = majority(pair.twos, outer.twos, pair.ones & outer.ones);
    let fours = pair.fours ^ carry;
    let eights = pair.fours & carry;
";

/// Inputs, from the highest bit of an index into a truth table.
const SUM_AND_CENTRE: [&str; 5] = ["eights", "fours", "twos", "ones", "row.centre"];
#[rustfmt::skip]
const NEIGHBOURHOOD: [&str; 9] = [
    "north.west", "north.centre", "north.east",
    "row.west", "row.centre", "row.east",
    "south.west", "south.centre", "south.east",
];

/// The function that gives the next generation of `row`. `pair` is the sum of `row` and one of the rows
/// beside it, and `outer` is the other.
pub fn next_state([even, odd]: &[Table; 2]) -> String {
    let first = if even == odd { String::new() } else { format!("if odd {{{}}}", body(odd)) };
    let signature =
        "fn next_state(north: Row, row: Row, south: Row, pair: Pair, outer: Row, odd: bool) -> BitWindow";
    format!("{signature} {{{first}{}}}\n", body(even))
}

fn body(table: &Table) -> String {
    if *table == Table::life() {
        return LIFE.into();
    }
    let Some((birth, survival)) = table.counts() else {
        let next_states: Vec<bool> = (0..512).map(|cells| table.lives(cells)).collect();
        return Diagram::code(&next_states, &NEIGHBOURHOOD);
    };
    // A live cell counts itself. Sums that cannot occur copy the sum 8 away, or the other state of the
    // centre, which lets most rules do without the eights.
    let lives = |index: usize| match (index / 2, index % 2 == 1) {
        (0, true) => survival >> 7 & 1 == 1,
        (sum @ 0..=8, false) => birth >> sum & 1 == 1,
        (sum @ 1..=9, true) => survival >> (sum - 1) & 1 == 1,
        (sum, alive) => (if alive { survival << 1 } else { birth }) >> (sum - 8) & 1 == 1,
    };
    SUM.to_owned() + &Diagram::code(&(0..32).map(lives).collect::<Vec<_>>(), &SUM_AND_CENTRE)
}

/// A binary decision diagram: one choice for each distinct part of a truth table.
#[derive(Default)]
struct Diagram<'a> {
    lines: String,
    names: FxHashMap<&'a [bool], String>,
}

impl<'a> Diagram<'a> {
    const NONE: &'static str = "BitWindow()";
    const ALL: &'static str = "BitWindow(ALL)";

    fn code(next_states: &'a [bool], inputs: &[&str]) -> String {
        let mut diagram = Self::default();
        let result = diagram.value(next_states, inputs);
        format!("{}return {result};\n", diagram.lines)
    }

    fn value(&mut self, next_states: &'a [bool], inputs: &[&str]) -> String {
        let [input, rest @ ..] = inputs else {
            return (if next_states[0] { Self::ALL } else { Self::NONE }).into();
        };
        if let Some(name) = self.names.get(next_states) {
            return name.clone();
        }
        let (if_dead, if_alive) = next_states.split_at(next_states.len() / 2);
        let dead = self.value(if_dead, rest);
        let expression = if if_dead == if_alive {
            return dead;
        } else if if_dead.iter().zip(if_alive).all(|(dead, alive)| dead != alive) {
            format!("{input} ^ {dead}")
        } else {
            match (dead.as_str(), self.value(if_alive, rest).as_str()) {
                (Self::NONE, alive) => format!("{input} & {alive}"),
                (Self::ALL, alive) => format!("~{input} | {alive}"),
                (dead, Self::NONE) => format!("~{input} & {dead}"),
                (dead, Self::ALL) => format!("{input} | {dead}"),
                (dead, alive) => format!("({input} & {alive}) | (~{input} & {dead})"),
            }
        };
        let name = format!("node{}", self.names.len());
        self.lines += &format!("let {name} = {expression};\n");
        self.names.insert(next_states, name.clone());
        name
    }
}
