use life_kernel::InstructionSet;
use life_model::point::Point;
use life_model::rule::{Rule, Table};

use super::plane::{CENTRE, set};
use super::stream::{Envelope, compile};
use super::survey::Survey;
use super::yard::{FIELDS, LEG, Yard};
use crate::oracle::{CellSet, step};

fn table(rule: &str) -> Table {
    rule.parse::<Rule>().unwrap().phases("a test").unwrap()[0]
}

fn after(cells: &CellSet, table: &Table, generations: i64) -> CellSet {
    (0..generations).fold(cells.clone(), |cells, _| step(&cells, table, Rule::default().grid(), 0))
}

fn plant(yard: &mut Yard, field: usize, cells: &CellSet) {
    for cell in cells.iter().map(|&(x, y)| CENTRE + Point::new(x, y)) {
        set(yard.cells(field), cell, 1);
        yard.wake(field, cell, Point::new(1, 1));
    }
}

fn cells_of(yard: &mut Yard, field: usize) -> CellSet {
    yard.live_cells(field).into_iter().map(|cell| (cell.x, cell.y)).collect()
}

/// The first is longer than a run and lies in all three sections of its strips. The rest are anywhere.
fn soups(random: &mut fastrand::Rng) -> [CellSet; FIELDS] {
    std::array::from_fn(|field| {
        let (width, height) = if field == 0 { (4, 420) } else { (random.i64(3..30), random.i64(3..20)) };
        let (left, top) =
            if field == 0 { (10, -210) } else { (random.i64(-400..400), random.i64(-300..300)) };
        let area = (left..left + width).flat_map(|x| (top..top + height).map(move |y| (x, y)));
        area.filter(|_| random.bool()).collect()
    })
}

#[test]
fn every_field_follows_the_oracle() {
    let mut random = fastrand::Rng::with_seed(1);
    for rule in ["B3/S23", "B36/S125", "B3/S2-i34q"] {
        let (table, soups) = (table(rule), soups(&mut random));
        let expected = soups.each_ref().map(|soup| after(soup, &table, 5 * LEG));
        for set in InstructionSet::to_test() {
            let (stream, mut yard) = (compile(set, &table).unwrap(), Yard::new());
            // The second round finds any trace of the first, and has each soup on another field.
            for round in 0..2 {
                (0..FIELDS).for_each(|soup| plant(&mut yard, (soup + round) % FIELDS, &soups[soup]));
                (0..5).for_each(|_| stream.advance(&mut yard));
                for (expected, field) in expected.iter().zip((round..).map(|field| field % FIELDS)) {
                    assert_eq!(&cells_of(&mut yard, field), expected, "{rule} on {set}");
                    yard.clear(field);
                    assert!(yard.cells(field).iter().all(|&word| word == 0));
                }
            }
        }
    }
}

#[test]
fn ash_costs_nothing_and_has_its_envelope() {
    let life = table("B3/S23");
    // A blinker across two strips and two bricks, and a block.
    let ash = CellSet::from([(12, -1), (12, 0), (12, 1), (-40, 7), (-40, 8), (-41, 7), (-41, 8)]);
    for set in InstructionSet::to_test() {
        let (stream, mut yard, mut envelope) =
            (compile(set, &life).unwrap(), Yard::new(), Envelope::default());
        plant(&mut yard, 3, &ash);
        stream.advance(&mut yard);
        assert_eq!(yard.jobs.count, 0);
        stream.envelope(&mut yard, 3, &mut envelope);
        *yard.cells(3) = *envelope.cells;
        assert_eq!(cells_of(&mut yard, 3), &ash | &after(&ash, &life, 1));
    }
}

#[test]
fn a_glider_is_a_speck_until_it_outgrows_its_field() {
    let (life, glider) = (table("B3/S23"), [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    for (set, [across, down]) in
        InstructionSet::to_test().into_iter().flat_map(|set| [(set, [1, 1]), (set, [-1, -1])])
    {
        let (stream, mut yard, mut survey) = (compile(set, &life).unwrap(), Yard::new(), Survey::default());
        let at = |by: i64| CellSet::from(glider.map(|(x, y)| (across * (x + by), down * (y + by))));
        let (field, mut travelled) = (if across > 0 { FIELDS - 1 } else { 0 }, 0);
        plant(&mut yard, field, &at(0));
        while yard.outgrown() == 0 {
            stream.advance(&mut yard);
            stream.survey(&yard, &mut survey);
            travelled += LEG / 4;
            let middle = CENTRE + Point::new(across, down) * (travelled + 1);
            assert!(!survey.specks.is_empty());
            assert!(survey.specks.iter().all(|&(on, cell)| on == field && (cell - middle).length() <= 2));
        }
        assert_eq!((yard.outgrown(), cells_of(&mut yard, field)), (1 << field, at(travelled)));
        assert!(travelled > 400);
    }
}
