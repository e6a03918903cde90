use bytemuck::{cast_slice, cast_slice_mut};
use fastrand::Rng;
use life_model::rule::Rule;

use super::interpreter::interpret;
use super::program::Loop;
use super::synthesis::synthesise;
use super::*;
use crate::InstructionSet;
use crate::block::Rows;
use crate::vector::{VectorUser, with_vector};

fn table_of(rule: &str) -> Table {
    rule.parse::<Rule>().unwrap().phases("a test").unwrap()[0]
}

/// Rules by counts, then with ever more exceptions, which at last leave too few registers.
fn tables(rng: &mut Rng) -> Vec<Table> {
    let named = [
        "B/S",
        "B/S012345678",
        "B3/S2-i34q",
        "B2-a/S12",
        "B2/S34H",
        "B13/S012V",
        "B2ce3aiy4krz6i/S1e23-q5jn7c",
    ];
    let random = (0..160).map(|index: usize| {
        let counts = Table::totalistic(rng.u16(..512) & !1, rng.u16(..512));
        let exceptions = Vec::from_iter((0..index.saturating_sub(120)).map(|_| rng.usize(1..512)));
        Table::from_fn(|cells| counts.lives(cells) ^ exceptions.contains(&cells))
    });
    named.into_iter().map(table_of).chain(random).collect()
}

fn next_word(table: &Table, around: [[u64; 3]; 3]) -> u64 {
    let case =
        |bit: u32| around.as_flattened().iter().fold(0, |case, word| case << 1 | (word >> bit & 1) as usize);
    (0..64).map(|bit| u64::from(table.lives(case(bit))) << bit).sum()
}

const WORDS: usize = 256;

fn random_columns(rng: &mut Rng) -> [Rows<WORDS>; 3] {
    std::array::from_fn(|_| Rows(std::array::from_fn(|_| rng.u64(..))))
}

/// The west column after a sweep of all three, and the centre one after a step.
fn expected(table: &Table, columns: &[Rows<WORDS>; 3], lanes: usize) -> [Vec<u64>; 2] {
    let (mut swept, centre, mut stepped) = (columns[0].0, columns[1].0, columns[1].0);
    for word in lanes..WORDS - lanes {
        let rows = [word - lanes, word, word + lanes];
        swept[word - lanes] =
            next_word(table, rows.map(|row| columns.each_ref().map(|column| column.0[row])));
        stepped[word] = next_word(table, rows.map(|row| [centre[row] << 1, centre[row], centre[row] >> 1]));
    }
    [swept, stepped].map(Vec::from)
}

/// Those with machine code, less any that this processor lacks.
fn instruction_sets() -> impl Iterator<Item = InstructionSet> {
    InstructionSet::to_test()
        .into_iter()
        .filter(|set| [InstructionSet::Avx2, InstructionSet::Avx512Bw].contains(set))
}

struct Check<'a>(&'a Table, &'a mut Rng);

impl VectorUser for Check<'_> {
    type Output = ();

    fn using<V: Vector>(self) {
        let Self(table, rng) = self;
        let (code, columns) = (Code::new::<V>(table, 1000).unwrap(), random_columns(rng));
        let ([mut swept, centre, east], mut stepped) = (columns, columns[1]);
        code.sweep::<V>(cast_slice_mut(&mut swept.0), cast_slice(&centre.0), cast_slice(&east.0));
        code.step::<V>(cast_slice_mut(&mut stepped.0));
        assert!(expected(table, &columns, V::LANES) == [swept.0, stepped.0], "{table:?}");
    }
}

#[test]
fn machine_code_follows_its_rule_and_leaves_the_outer_rows() {
    let rng = &mut Rng::with_seed(31);
    for set in instruction_sets() {
        tables(rng).iter().for_each(|table| with_vector(set, Check(table, rng)).unwrap());
    }
}

/// Whether both functions follow `table` when they are decoded and interpreted.
fn decodes_rightly(bytes: &[u8], offsets: [usize; 2], lanes: usize, table: &Table, rng: &mut Rng) -> bool {
    let columns = random_columns(rng);
    let [west, centre, east] = columns.each_ref().map(|column| &column.0[..]);
    let swept = interpret(bytes, offsets[0], lanes, [west, centre, east]);
    let stepped = interpret(bytes, offsets[1], lanes, [centre, &[], &[]]);
    [swept, stepped] == expected(table, &columns, lanes).map(Some)
}

#[test]
fn code_for_avx2_and_avx512_decodes_to_its_rule_on_any_processor() {
    let rng = &mut Rng::with_seed(33);
    for table in tables(rng) {
        for lanes in [4, 8] {
            let (bytes, offsets) = Code::assemble(&table, 8 * lanes, 1000).unwrap();
            assert!(decodes_rightly(&bytes, offsets, lanes, &table, rng), "{lanes} lanes, {table:?}");
        }
    }
}

#[test]
fn decoding_notices_any_wrong_bit_in_an_avx512_instruction() {
    let (table, rng) = (table_of("B36/S23"), &mut Rng::with_seed(34));
    let (bytes, offsets) = Code::assemble(&table, 64, 1000).unwrap();
    // The first instruction after endbr64 is a load: a prefix, an opcode, a register and a pointer, and a distance.
    let unnoticed = (4..14).flat_map(|byte| (0..8).map(move |bit| (byte, bit))).filter(|&(byte, bit)| {
        let mut damaged = bytes.clone();
        damaged[byte] ^= 1 << bit;
        decodes_rightly(&damaged, offsets, 8, &table, rng)
    });
    // That one belongs to an index register, and there is none.
    assert_eq!(Vec::from_iter(unnoticed), [(5, 6)]);
}

struct Damage;

impl VectorUser for Damage {
    type Output = ();

    fn using<V: Vector>(self) {
        let table = table_of("B36/S23");
        let (bytes, offsets) = Code::assemble(&table, size_of::<V>(), 1000).unwrap();
        assert!(Code::load::<V>(&bytes, offsets, &table).is_some());
        for wrong in 0..512 {
            let other = Table::from_fn(|cells| table.lives(cells) ^ (cells == wrong));
            assert!(Code::load::<V>(&bytes, offsets, &other).is_none(), "{wrong:o}");
        }
        // In each function, the last instruction that is a gate becomes another gate.
        let (prefix, length) = if V::HAS_TERNARY { (0x62, 4) } else { (0xc4, 3) };
        for end in [offsets[1], bytes.len()] {
            let is_gate = |&at: &usize| {
                bytes[at - length] == prefix && [0xdb, 0xdf, 0xeb, 0xef, 0x25].contains(&bytes[at])
            };
            let (at, mut damaged) = ((length..end).rfind(is_gate).unwrap(), bytes.clone());
            match bytes[at] {
                0x25 => damaged[at + 2] ^= 0xff,
                0xdb => damaged[at] = 0xeb,
                _ => damaged[at] = 0xdb,
            }
            assert!(Code::load::<V>(&damaged, offsets, &table).is_none());
        }
    }
}

#[test]
fn code_that_is_damaged_or_wrong_in_one_neighbourhood_is_not_used() {
    for set in instruction_sets() {
        with_vector(set, Damage).unwrap();
    }
}

#[test]
fn circuits_are_short() {
    let gates = |table: &Table| {
        [false, true].map(|has_ternary| {
            let (square, result) = synthesise(table, has_ternary, 1000).unwrap();
            Loop::new(table, &square, result, has_ternary).unwrap().turn.gates().div_ceil(2)
        })
    };
    for (rule, most) in [("B36/S23", [20, 10]), ("B3678/S34678", [24, 11]), ("B3/S2-i34q", [52, 28])] {
        let found = gates(&table_of(rule));
        assert!(found[0] <= most[0] && found[1] <= most[1], "{rule} takes {found:?}");
    }
    for table in &tables(&mut Rng::with_seed(32))[7..120] {
        let found = gates(table);
        assert!(found[0] <= 25 && found[1] <= 12, "{table:?} takes {found:?}");
    }
}
