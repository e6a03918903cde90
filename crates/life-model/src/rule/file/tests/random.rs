//! Random tables against an interpreter that tries every binding and every arrangement of every line.

use std::collections::BTreeSet;
use std::fmt::Write;

use fastrand::Rng;

use super::{rule, table};
use crate::error::ErrorKind;
use crate::rule::{Family, Rule};

const NAMES: [&str; 6] = ["B", "Z1", "_c", "a", "ab", "z"];

/// The name of each neighbourhood, its neighbours, and its symmetries but for `none` and `permute`.
const NEIGHBOURHOODS: [(&str, &str, &str); 4] = [
    ("vonNeumann", "N E S W", "rotate4 rotate4reflect reflect_horizontal"),
    ("Moore", "N NE E SE S SW W NW", "rotate4 rotate4reflect reflect_horizontal rotate8 rotate8reflect"),
    ("hexagonal", "N E SE S W NW", "rotate2 rotate3 rotate6 rotate6reflect"),
    ("oneDimensional", "W E", "reflect"),
];

fn offset(compass: &str) -> (i32, i32) {
    let has = |letter| i32::from(compass.contains(letter));
    (has('E') - has('W'), has('S') - has('N'))
}

/// Every arrangement of `ring`, whose cells lie at `offsets`, that a symmetry allows.
fn arrangements(ring: &[u8], offsets: &[(i32, i32)], symmetry: &str) -> BTreeSet<Vec<u8>> {
    let turns: usize = symmetry.strip_prefix("rotate").map_or(1, |rest| rest[..1].parse().unwrap());
    let (mut found, mut fresh) = (BTreeSet::new(), vec![ring.to_vec()]);
    while let Some(ring) = fresh.pop() {
        if !found.insert(ring.clone()) {
            continue;
        }
        let size = ring.len();
        let shifted = |by: usize| [&ring[by..], &ring[..by]].concat();
        let at = |place| ring[offsets.iter().position(|&offset| offset == place).unwrap()];
        fresh.push(shifted(size / turns));
        match symmetry {
            "permute" => fresh.extend([shifted(1), [&[ring[1], ring[0]], &ring[2..]].concat()]),
            "rotate6reflect" => fresh.push(ring.iter().rev().copied().collect()),
            _ if symmetry.contains("reflect") => {
                fresh.push(offsets.iter().map(|&(dx, dy)| at((-dx, dy))).collect())
            }
            _ => {}
        }
    }
    found
}

struct Sample {
    /// The values of each of the [`NAMES`].
    variables: Vec<Vec<u8>>,
    lines: Vec<Vec<String>>,
}

impl Sample {
    fn new(rng: &mut Rng, states: &[u8], cells: usize) -> Self {
        let mut values = || {
            let mut values = states.to_vec();
            rng.shuffle(&mut values);
            values[..rng.usize(1..=states.len().min(3))].to_vec()
        };
        let variables = NAMES.iter().map(|_| values()).collect();
        let mut lines = vec![vec!["0".to_owned(); cells + 1]];
        for _ in 0..6 {
            let state = |rng: &mut Rng| rng.choice(states).unwrap().to_string();
            let entry =
                |rng: &mut Rng| if rng.u8(..3) == 0 { state(rng) } else { rng.choice(NAMES).unwrap().into() };
            let mut line: Vec<_> = (0..cells).map(|_| entry(rng)).collect();
            line.push(if rng.bool() { state(rng) } else { rng.choice(&line).unwrap().clone() });
            lines.push(line);
        }
        Self { variables, lines }
    }

    fn text(&self) -> String {
        let mut text = String::new();
        for (name, values) in NAMES.iter().zip(&self.variables) {
            let values: Vec<_> = values.iter().map(u8::to_string).collect();
            writeln!(text, "var {name}={{{}}}", values.join(",")).unwrap();
        }
        text + &self.lines.iter().map(|line| line.join(",")).collect::<Vec<_>>().join("\n")
    }

    /// The lines in order of precedence, with the states that each entry allows.
    fn expanded(&self) -> Vec<Vec<Vec<u8>>> {
        let mut all = Vec::new();
        for line in &self.lines {
            let values = |word: &String| match NAMES.iter().position(|name| name == word) {
                Some(index) => self.variables[index].clone(),
                None => vec![word.parse().unwrap()],
            };
            let mut copies: Vec<Vec<_>> = vec![line.iter().map(values).collect()];
            for (name, values) in NAMES.iter().zip(&self.variables) {
                if line.iter().filter(|word| word == name).count() > 1 {
                    let bind = |value: u8, copy: &Vec<Vec<u8>>| {
                        let entries = line.iter().zip(copy);
                        entries
                            .map(|(word, old)| if word == name { vec![value] } else { old.clone() })
                            .collect()
                    };
                    let pairs = values.iter().flat_map(|&value| copies.iter().map(move |copy| (value, copy)));
                    copies = pairs.map(|(value, copy)| bind(value, copy)).collect();
                }
            }
            all.extend(copies);
        }
        all
    }
}

#[test]
fn a_compiled_table_agrees_with_trying_everything() {
    let mut rng = Rng::with_seed(12);
    for (neighbourhood, compass, symmetries) in NEIGHBOURHOODS {
        let offsets: Vec<_> = compass.split(' ').map(offset).collect();
        for symmetry in symmetries.split(' ').chain(["none", "permute"]) {
            let mut changes = 0;
            // The last states lie on both sides of the words of a set.
            for states in [&[0, 1][..], &[0, 1, 2], &[0, 1, 2, 3], &[0, 63, 64, 255]].repeat(2) {
                let sample = Sample::new(&mut rng, states, offsets.len() + 1);
                let text =
                    table(u16::from(states[states.len() - 1]) + 1, neighbourhood, symmetry, &sample.text());
                let (compiled, lines) = (rule(&text), sample.expanded());
                for _ in 0..60 {
                    // Chance alone would seldom match a line, so start from one.
                    let line = &rng.choice(&lines).unwrap()[..=offsets.len()];
                    let mut cells: Vec<u8> = line.iter().map(|values| *rng.choice(values).unwrap()).collect();
                    match rng.u8(..4) {
                        0 => cells[rng.usize(..line.len())] = *rng.choice(states).unwrap(),
                        1 => rng.shuffle(&mut cells[1..]),
                        2 => cells[1..].reverse(),
                        _ => cells[1..].rotate_left(rng.usize(..offsets.len())),
                    }
                    let rings = arrangements(&cells[1..], &offsets, symmetry);
                    let fits = |line: &[Vec<u8>], ring: &[u8]| {
                        ring.iter().zip(line).all(|(cell, set)| set.contains(cell))
                    };
                    let first = (lines.iter()).find(|line| {
                        line[0].contains(&cells[0]) && rings.iter().any(|ring| fits(&line[1..], ring))
                    });
                    let expected = first.map_or(cells[0], |line| line[cells.len()][0]);
                    let place =
                        |dx, dy| offsets.iter().position(|&offset| offset == (dx, dy)).map_or(0, |at| at + 1);
                    assert_eq!(
                        compiled.next_state(|dx, dy| cells[place(dx, dy)]),
                        expected,
                        "{cells:?}\n{text}"
                    );
                    changes += usize::from(expected != cells[0]);
                }
            }
            assert!(changes > 20, "{neighbourhood} {symmetry} changed only {changes} cells");
        }
    }
}

/// Lines that define the variables `a` to `i`, each of which may be any state.
fn anything(states: u16) -> String {
    let all: Vec<_> = (0..states).map(|state| state.to_string()).collect();
    ('a'..='i').map(|name| format!("var {name}={{{}}}\n", all.join(","))).collect()
}

#[test]
fn permute_over_256_states_gives_a_small_tree() {
    let successor = |state: u16| format!("{state},{0},a,b,c,d,e,f,g,{0}\n", (state + 1) % 256);
    let cyclic = rule(&table(
        256,
        "Moore",
        "permute",
        &(anything(256) + &(0..256).map(successor).collect::<String>()),
    ));
    let beside =
        |centre, corner| cyclic.next_state(|dx, dy| if (dx, dy) == (-1, 1) { corner } else { centre });
    assert_eq!([beside(7, 8), beside(7, 9), beside(255, 0)], [8, 7, 0]);
    let Family::Tree(tree) = cyclic.family() else { panic!("it has many states") };
    // All that a level need know is the centre, and whether its successor has been seen.
    assert!(tree.levels.iter().all(|level| level.entries.len() <= 2 * 256 * 256));
}

#[test]
fn a_long_table_outlasts_the_collection_of_nodes() {
    let mut rng = Rng::with_seed(1);
    let lines: Vec<[u8; 10]> = (0..25_000).map(|_| std::array::from_fn(|_| rng.u8(1..10))).collect();
    let digits =
        |line: &[u8; 10]| line.iter().map(|digit| char::from(b'0' + digit)).chain(['\n']).collect::<String>();
    let compiled = rule(&table(10, "Moore", "none", &lines.iter().map(digits).collect::<String>()));
    let offsets: Vec<_> = "C N NE E SE S SW W NW".split(' ').map(offset).collect();
    for line in lines.iter().step_by(100) {
        let next = compiled.next_state(|dx, dy| line[offsets.iter().position(|&at| at == (dx, dy)).unwrap()]);
        assert_eq!(next, lines.iter().find(|first| first[..9] == line[..9]).unwrap()[9]);
    }
}

#[test]
fn a_vast_table_is_refused_with_its_limit() {
    for (symmetry, line, limit) in
        [("none", "1,a,a,b,b,c,c,d,d,2", "steps"), ("permute", "0,a,a,a,b,c,d,e,f,a", "branches")]
    {
        let error = Rule::from_file_text(
            &table(256, "Moore", symmetry, &(anything(256) + line)),
            &Default::default(),
        )
        .unwrap_err();
        assert_eq!((error.kind(), error.line()), (ErrorKind::TooLarge, Some(15)), "{error}");
        assert!(error.to_string().contains(&format!("million {limit}")), "{error}");
    }
}
