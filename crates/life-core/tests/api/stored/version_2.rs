//! Format version 2, as commit 4d0fb0a wrote it: it adds states, embedded rules, arrays and `.start` files.

use std::collections::BTreeSet;

use life_core::Pattern;
use life_core::files::ReadOptions;
use life_core::library::builtin;

use super::support::{GLIDER, R_PENTOMINO, Stored, advanced, cells, evolved, later, moved, rule};

const FILES: Stored = Stored("version-2");

type States = BTreeSet<(i64, i64, u8)>;

fn states(pattern: &Pattern) -> States {
    pattern.live_states().unwrap().collect()
}

/// Rows of digits, from (`left`, `top`).
fn drawn(left: i64, top: i64, rows: &[&str]) -> States {
    let row =
        |(y, row): (i64, &&str)| Vec::from_iter((left..).zip(row.bytes()).map(|(x, digit)| (x, y, digit)));
    let marks = (top..).zip(rows).flat_map(row);
    marks.filter(|&(.., mark)| mark != b'.').map(|(x, y, digit)| (x, y, digit - b'0')).collect()
}

fn in_each_format(stem: &str) -> [String; 4] {
    ["rle", "rle.gz", "mc", "mc.gz"].map(|extension| format!("{stem}.{extension}"))
}

/// A file that holds no rule.
fn under(spelling: &str, name: &str) -> Pattern {
    let options = ReadOptions { rule: Some(rule(spelling)), ..Default::default() };
    FILES.open(name, &options).pattern
}

#[test]
fn states_up_to_255_keep_their_numbers() {
    let wanted =
        [(-3, -2, 1), (-2, -2, 2), (0, -2, 24), (1, -2, 25), (2, -2, 48), (67, -1, 49), (68, -1, 255)];
    for name in in_each_format("many-states") {
        let pattern = FILES.load(&name, "/2/256", 77);
        assert_eq!(states(&pattern), wanted.into(), "{name}");
        assert_eq!(pattern.name(), Some("Teintes ☃"), "{name}");
        assert_eq!(pattern.comments(), ["One of each spelling."], "{name}");
    }
    let wanted = [(0, 0, 1), (1, 0, 2), (3, 0, 24), (0, 1, 25), (1, 1, 48), (2, 1, 49), (3, 1, 255)];
    assert_eq!(states(&under("/2/256", "many-states.csv")), wanted.into());
}

#[test]
fn history_and_super_keep_their_marks_and_walls() {
    let start = drawn(0, 0, &["6", ".135", "", "", "", "...2.4.6"]);
    let next = drawn(0, 0, &["6.1", ".234", "..1", "", "", "...2.4.6"]);
    for name in in_each_format("history") {
        let pattern = FILES.load(&name, "LifeHistory", 0);
        assert_eq!((&states(&pattern), &states(&later(&pattern, 1))), (&start, &next), "{name}");
    }
    assert_eq!(states(&FILES.load("history-checkpoint.rle", "LifeHistory", 1)), next);
    for name in in_each_format("super") {
        let wanted = [(0, 0, 7), (2, 0, 8), (4, 0, 24), (5, 0, 25)];
        assert_eq!(states(&FILES.load(&name, "LifeSuper", 0)), wanted.into(), "{name}");
    }
}

#[test]
fn a_generations_ship_flies_round_its_torus() {
    for name in in_each_format("generations") {
        let pattern = FILES.load(&name, "345/2/4:T16,12", 0);
        assert_eq!(states(&pattern), drawn(0, 0, &["123", "123"]), "{name}");
        assert_eq!(states(&later(&pattern, 17)), drawn(-1, 0, &["123", "123"]), "{name}");
    }
}

#[test]
fn larger_than_life_keeps_its_range_shape_and_middle() {
    // Both live cells count two, themselves included. The empty cells within two steps of both are born.
    let next = drawn(-1, -1, &[".11", "111", ".11"]);
    for name in in_each_format("larger-than-life") {
        let pattern = FILES.load(&name, "R2,C3,M1,S2..2,B2..2,NN", 0);
        assert_eq!(
            (&states(&pattern), &states(&later(&pattern, 1))),
            (&drawn(0, 0, &["112"]), &next),
            "{name}"
        );
    }
}

#[test]
fn an_embedded_rule_runs_and_keeps_its_words_and_colours() {
    let files = in_each_format("embedded").map(|name| (name, 0)).into_iter();
    for (name, generation) in files.chain([("embedded-checkpoint.mc".into(), 5)]) {
        let pattern = FILES.open(&name, &ReadOptions::default()).pattern;
        assert_eq!(*pattern.generation(), generation, "{name}");
        for more in [0, 1] {
            let time = generation + more;
            let rows = if time % 2 == 0 { ["1.2", ".1"] } else { ["2.1", ".2"] };
            assert_eq!(states(&later(&pattern, more as u64)), drawn(time, 0, &rows), "{name}");
        }
        let lines = Vec::from_iter(pattern.rule().file_text().unwrap().lines());
        for line in
            ["@RULE Drift", "Cells move east, and change between states 1 and 2.", "1 10 20 200", "2 ember"]
        {
            assert!(lines.contains(&line), "{name} lacks {line}");
        }
    }
}

#[test]
fn arrays_start_at_the_origin_or_cover_their_grid() {
    for format in ["csv", "pbm"] {
        assert_eq!(cells(&FILES.load(&format!("glider.{format}"), "B3/S23", 0)), GLIDER.into(), "{format}");
        // The grid's corner is (-2, -2), and the glider was centred on it.
        assert_eq!(
            cells(&under("B3/S23:T5,4", &format!("torus.{format}.gz"))),
            moved(GLIDER, -1, -1),
            "{format}"
        );
    }
}

#[test]
fn an_apgcode_has_a_layer_for_each_bit() {
    // In xq1_11_66_22 the rows have the values 1, 6 and 2, which are 4 (4 - s) - 2 for a state s above 1.
    assert_eq!(states(&under("345/2/4", "generations.apgcode")), drawn(0, 0, &["11", "22", "33"]));
    // In xs5_33_33_01_21_8 the values are 3 for state 1, 15 for 5, 11 for 3, and 16 for the wall.
    assert_eq!(states(&under("LifeHistory", "history.apgcode")), drawn(0, 0, &["15", "31", "", "6"]));
}

#[test]
fn a_checkpoint_resumes() {
    for (name, generation) in
        [("checkpoint.rle", 100), ("checkpoint.mc", 100), ("unsettled.rle", 372), ("unsettled.rle.start", 0)]
    {
        let pattern = FILES.load(name, "B3/S23", generation);
        assert_eq!(cells(&pattern), evolved(&R_PENTOMINO, &[3], &[2, 3], generation), "{name}");
        assert_eq!((pattern.name(), advanced(&pattern, 1103 - generation).len()), (Some("r-pentomino"), 116));
    }
}

/// The program's tests resume the search for a lifespan from these.
#[test]
fn a_checkpoint_past_the_lifespan_has_its_start_beside_it() {
    let part = |name, y| moved(cells(&builtin(name).unwrap().pattern()), 0, y);
    let start = Vec::from_iter(&part("queen-bee-shuttle", 0) | &part("twin-bees-shuttle", 40));
    for (name, generation) in [("overshot.mc.start", 0), ("overshot.mc", 372)] {
        assert_eq!(
            cells(&FILES.load(name, "B3/S23", generation)),
            evolved(&start, &[3], &[2, 3], generation)
        );
    }
}
