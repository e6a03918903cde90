//! Format version 1, as commit 14ce182 wrote it: patterns of two states, and checkpoints.

use life_core::files::{Format, ReadOptions};
use life_core::library::builtin;
use life_core::{Int, Rect};

use super::support::{GLIDER, R_PENTOMINO, Stored, advanced, cells, evolved, moved, rule};

const FILES: Stored = Stored("version-1");

#[test]
fn each_format_keeps_what_it_can_hold() {
    let glider_and_block = GLIDER.into_iter().chain([(72, 10), (73, 10), (72, 11), (73, 11)]);
    let comments = ["Author: Anonyme à Genève", "Première ligne — ☃ 🚀", "", "  x = 1, indented! #N $"];
    for (extension, format, (x, y), rule, generation, has_words) in [
        ("rle", Format::Rle, (-3, -2), "B36/S23", 1234, true),
        ("mc", Format::Macrocell, (-3, -2), "B36/S23", 1234, true),
        ("cells", Format::Plaintext, (0, 0), "B3/S23", 0, true),
        ("life105", Format::Life105, (-3, -2), "B36/S23", 0, true),
        ("life106", Format::Life106, (-3, -2), "B3/S23", 0, false),
        ("text", Format::Text, (0, 0), "B3/S23", 0, false),
    ] {
        for name in [format!("labelled.{extension}"), format!("labelled.{extension}.gz")] {
            assert_eq!(FILES.open(&name, &ReadOptions::default()).format, format, "{name}");
            let pattern = FILES.load(&name, rule, generation);
            assert_eq!(cells(&pattern), moved(glider_and_block.clone(), x, y), "{name}");
            assert_eq!(pattern.name(), has_words.then_some("Gleiter für 生命"), "{name}");
            assert_eq!(pattern.comments(), if has_words { &comments[..] } else { &[] }, "{name}");
        }
        assert!(FILES.load(&format!("empty.{extension}"), "B3/S23", 0).is_empty(), "{extension}");
    }
}

#[test]
fn an_apgcode_spells_its_cells() {
    for name in ["glider.apgcode", "glider.apgcode.gz"] {
        // The digits of xq4_153 are columns, with the lowest bit at the top.
        assert_eq!(cells(&FILES.load(name, "B3/S23", 0)), [(0, 0), (1, 0), (1, 2), (2, 0), (2, 1)].into());
    }
}

#[test]
fn a_classic_board_covers_its_torus() {
    let options = ReadOptions { rule: Some(rule("B3/S23:T20,20")), ..Default::default() };
    assert_eq!(cells(&FILES.open("board.txt", &options).pattern), GLIDER.into());
}

#[test]
fn huge_generations_and_positions_are_exact() {
    let far = Int::from(10).pow(30);
    for (name, generation) in
        [("far.rle", &far * 4), ("far.mc", &far * 4), ("far.life105", Int::ZERO), ("far.life106", Int::ZERO)]
    {
        assert_eq!(
            cells(&FILES.load(name, "B3/S23", generation).translated(-&far, -&far)),
            GLIDER.into(),
            "{name}"
        );
    }
}

#[test]
fn a_checkpoint_resumes() {
    let [saved, later] = [100, 150].map(|generation| evolved(&R_PENTOMINO, &[3], &[2, 3], generation));
    for name in ["checkpoint.rle", "checkpoint.mc"] {
        let pattern = FILES.load(name, "B3/S23", 100);
        assert_eq!((&cells(&pattern), &advanced(&pattern, 50)), (&saved, &later), "{name}");
        assert_eq!((pattern.name(), advanced(&pattern, 1003).len()), (Some("r-pentomino"), 116), "{name}");
    }
}

#[test]
fn the_checkpoint_of_an_interrupted_run_resumes() {
    let stopped_at = 515_745;
    let pattern = FILES.load("interrupted.mc", "B3/S23", stopped_at);
    assert_eq!(advanced(&pattern, 400_000_000 - stopped_at), moved(GLIDER, 100_000_000, 100_000_000));
}

#[test]
fn a_checkpoint_that_outgrew_rle_is_macrocell_under_its_old_name() {
    let pattern = FILES.load("outgrown.rle", "B3/S23", 3_000_000_000u64);
    // The gun has 36 cells, and makes a glider of 5 in each period of 30.
    assert_eq!(pattern.population(), 36 + 5 * 100_000_000);
    let gun = pattern.cropped(&Rect::new(0, 0, 36, 9)).unwrap();
    assert_eq!(cells(&gun), cells(&builtin("gosper-gun").unwrap().pattern()));
}

#[test]
fn b0_patterns_are_stored_as_their_difference_from_the_background() {
    for (name, generation) in [("b0-odd.rle", 3), ("b0-odd.mc", 3), ("b0-even.rle", 4), ("b0-even.mc", 4)] {
        let pattern = FILES.load(name, "B03/S23", generation);
        for more in [0, 1, 2] {
            assert_eq!(
                advanced(&pattern, more),
                evolved(&GLIDER, &[0, 3], &[2, 3], generation + more),
                "{name}"
            );
        }
    }
    // This rule is Life with alive and dead swapped, and the stored cells are the dead ones.
    for name in ["b0-s8.rle", "b0-s8.mc"] {
        assert_eq!(advanced(&FILES.load(name, "B0123478/S01234678", 3), 1), moved(GLIDER, 1, 1), "{name}");
    }
}

#[test]
fn bounded_grids_keep_their_edges() {
    // Where a cell below the bottom edge, which is under row 5, lies on the grid.
    type Join = fn((i64, i64)) -> (i64, i64);
    let grids: [(&str, &str, Join); 8] = [
        ("torus.rle", "T16,12", |(x, y)| (x, y - 12)),
        ("torus.mc", "T16,12", |(x, y)| (x, y - 12)),
        ("torus.life105", "T16,12", |(x, y)| (x, y - 12)),
        ("tube.rle", "T0,12", |(x, y)| (x, y - 12)),
        ("shifted-torus.rle", "T16+3,12", |(x, y)| (x + 3, y - 12)),
        ("klein-bottle.rle", "K16*,12", |(x, y)| (-1 - x, y - 12)),
        ("cross-surface.rle", "C16,12", |(x, y)| (-1 - x, y - 12)),
        ("sphere.rle", "S12", |(x, y)| (11 - y, x)),
    ];
    for (name, grid, join) in grids {
        let pattern = FILES.load(name, &format!("B3/S23:{grid}"), 0);
        assert_eq!(cells(&pattern), moved(GLIDER, -4, 3), "{name}");
        assert_eq!(advanced(&pattern, 16), moved(GLIDER, 0, 7).into_iter().map(join).collect(), "{name}");
    }
    let boxed = FILES.load("box.rle", "B3/S23:P16,12", 0);
    assert_eq!(cells(&boxed), moved(GLIDER, -4, 3));
    assert_eq!(advanced(&boxed, 16), [(-3, 4), (-2, 4), (-3, 5), (-2, 5)].into());
}

#[test]
fn other_notations_keep_their_meaning() {
    let from_west =
        "MAPAAAAAP////8AAAAA/////wAAAAD/////AAAAAP////8AAAAA/////wAAAAD/////AAAAAP////8AAAAA/////w";
    for (names, rule, next) in [
        (&["map.rle", "map.mc", "map.life105"][..], from_west, &[(1, 0), (2, 0), (3, 0)][..]),
        (&["isotropic.rle", "isotropic.mc", "isotropic.life105"], "B3/S2-i34q", &[(1, -1), (1, 1)]),
        (&["hexagonal.rle"], "B2/S34H", &[(0, -1), (1, -1), (1, 1), (2, 1)]),
        (
            &["von-neumann.rle"],
            "B1/S1V",
            &[(0, -1), (1, -1), (2, -1), (-1, 0), (0, 0), (2, 0), (3, 0), (0, 1), (1, 1), (2, 1)],
        ),
        (&["wolfram.rle"], "W110", &[(0, 0), (1, 0), (2, 0), (-1, 1), (0, 1), (2, 1)]),
    ] {
        for name in names {
            let pattern = FILES.load(name, rule, 0);
            assert_eq!(cells(&pattern), [(0, 0), (1, 0), (2, 0)].into(), "{name}");
            assert_eq!(advanced(&pattern, 1), next.iter().copied().collect(), "{name}");
        }
    }
}
