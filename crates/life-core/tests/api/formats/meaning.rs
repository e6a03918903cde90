//! What files mean: positions, rules, grids and the warnings about them.

use life_core::{Int, Rect, Simulation};

use super::*;

#[test]
fn positions() {
    for (file, expected) in [
        ("x = 0, y = 0\nbo4$o$$2bo!", &[(1, 0), (0, 4), (2, 6)][..]),
        ("x = 0, y = 0\n1\n0bo!", &[(10, 0)]),
        ("o9000000000bo5000000000$o!", &[(0, 0), (9_000_000_001, 0), (0, 5_000_000_000)]),
        ("#C first\n#cxrle Gen = 3 pos = -4, 9\nx = 1, y = 1\nbo!", &[(-3, 9)]),
        ("!rows\n\nO\n!not a row\n\n.O", &[(0, 1), (1, 3)]),
        ("*$*", &[(0, 0), (11, 0)]),
        ("#Life 1.05\n#P -3 -3\n*\n.\n\n*\n#P\n.*", &[(-3, -3), (-3, -1), (1, 0)]),
        ("#P\t-3\t4\n*\n#P+5+6\n*\n#p(7, 8)\n*\n#P 9:10\n*", &[(-3, 4), (5, 6), (7, 8), (9, 10)]),
        ("#P-1,-2\n.O\n#Pulsar part\n#P [4;4]\nO", &[(0, -2), (4, 4)]),
        ("#Life 1.06\n40 -2\n-9 11", &[(40, -2), (-9, 11)]),
        ("[M2]\n*$\n4 1 0 0 0", &[(-8, -7)]),
        ("[M2]\n.*$", &[(-3, -3)]),
        ("[M2]\n1 0 1 1 0\n2 0 0 0 1", &[(1, 1), (0, 2)]),
        ("[M2]\n#R Life", &[]),
        ("#MCell 4.00\n#BOARD 10x6\n#L 2A$B", &[(-1, -1), (0, -1), (-1, 0)]),
        ("x = 3, y = 1, rule = Life:T9,9\nobo!", &[(-1, 0), (1, 0)]),
        ("x = 30, y = 1, rule = Life:T9,0\nobo!", &[(-4, 0), (-2, 0)]),
        ("#r Life:T9,9\nobo!", &[(0, 0), (2, 0)]),
    ] {
        let loaded = load(file);
        assert_eq!((&cells(&loaded.pattern)[..], &loaded.warnings[..]), (expected, &[][..]), "{file:?}");
    }
    assert_eq!(cells(&load("xs3_1y01zzw2").pattern), [(0, 0), (5, 0), (2, 11)]);
}

#[test]
fn rules() {
    for (file, rule) in [
        ("x = 1, y = 1, RULE = 125 / 36\no!", "B36/S125"),
        ("x = 1, y = 1, rule = Life without Death\no!", "B3/S012345678"),
        ("x = 1, y = 1, rule = B2/S:K4*,6,\no!", "B2/S:K4*,6"),
        ("x = 1, y = 1, rule = MAPAAD//w==:T5\no!", "MAPAAD//w:T5,5"),
        ("x = 1, y = 1, rule = //2\no!", "B/S"),
        ("x = 1, y = 1, rule = R1,C2,S2-3,5,B3,NM:T8\no!", "B3/S235:T8,8"),
        ("#MCell 4.00\n#GAME Special rules\n#GOLLY B2/S\n#RULE Other\n#L A", "B2/S"),
        ("#r 34/34\nx = 1, y = 1\no!", "B34/S34"),
        ("#Life 1.05\n#R 5/345\n*", "B345/S5"),
        ("[M2]\n#R w90\n", "W90"),
        ("[M2]\n#RB2/S\n", "B2/S"),
        ("x: 1, y: 1, rules: Seeds :P5\no!", "B2/S:P5,5"),
        ("#MCell 4.20\n#RULE /2\n#WRAP 1\n#BOARD 30x20\n#L A", "B2/S:T30,20"),
    ] {
        assert_eq!(load(file).pattern.rule().to_string(), rule);
    }
}

#[test]
fn a_file_runs_under_its_own_rule_and_grid() {
    let after_one = |file: &str| {
        let mut simulation = Simulation::new(load(file).pattern).unwrap();
        simulation.advance(1).unwrap();
        cells(&simulation.snapshot().unwrap())
    };
    assert_eq!(after_one("x = 1, y = 2, rule = Seeds\no$o!"), [(-1, 0), (1, 0), (-1, 1), (1, 1)]);
    assert_eq!(after_one("x = 1, y = 3, rule = AntiLife\no$o$o!"), [(-1, 1), (0, 1), (1, 1)]);
    assert_eq!(after_one("#CXRLE Pos=-1,-3\nx = 3, y = 1, rule = Life:P7\n3o!"), [(0, -3), (0, -2)]);
    assert_eq!(after_one("#CXRLE Pos=-1,-3\nx = 3, y = 1, rule = Life:T7\n3o!"), [(0, -3), (0, -2), (0, 3)]);
}

#[test]
fn numbers_of_any_size() {
    assert_eq!(*load("#CXRLE Gen=12,000 Pos=1,1\no!").pattern.generation(), 12_000);
    let far = Int::from(10).pow(50);
    let pattern = load(format!("#CXRLE Pos=-{far},{far} Gen={far}\n{}b{}o!", u64::MAX, u64::MAX)).pattern;
    assert_eq!(pattern.bounds(), Some(Rect::new(-&far + u64::MAX, &far, u64::MAX, 1)));
    assert_eq!((pattern.generation(), pattern.population()), (&far, u64::MAX.into()));
    assert_eq!(load(solid_square(1500)).pattern.population(), Int::power_of_two(3000));
}

#[test]
fn a_two_state_rule_drops_the_marks_with_a_note() {
    let history = load_under("HighLife", "x = 5, y = 1, rule = B36/S23History\nABCDE!");
    assert_eq!(cells(&history.pattern), [(0, 0), (2, 0), (4, 0)]);
    assert_eq!((history.pattern.rule().to_string(), history.warnings.len()), ("B36/S23".into(), 1));
    assert_warns(&history, "marks");
    let labelled = load_under("Life", "x = 5, y = 1, rule = LifeSuper\nX2pAFG!");
    assert_eq!(cells(&labelled.pattern), [(1, 0), (2, 0), (4, 0)]);
    assert_warns(&labelled, "evolve differently");
    assert_eq!(cells(&load_under("LifeHistory", "BC$.A!").pattern), [(0, 0), (1, 0), (1, 1)]);
}

#[test]
fn cells_off_the_grid_are_counted() {
    let loaded = load("x = 9, y = 1, rule = B3/S23:P4,4\n9o!");
    assert_eq!(cells(&loaded.pattern), [(-2, -2), (-1, -2), (0, -2), (1, -2)]);
    assert_warns(&loaded, "5 cells were outside");
    assert_warns(&load("#CXRLE Pos=1,0\nx = 2, y = 1, rule = B3/S23:T4,4\n2o!"), "1 cell was outside");
}

#[test]
fn a_chosen_rule_places_the_pattern() {
    let under = |rule, file| cells(&load_under(rule, file).pattern);
    assert_eq!(under("Life:T9", "x = 5, y = 1, rule = Unheard-of\no3bo!"), [(-2, 0), (2, 0)]);
    assert_eq!(under("Life", "x = 5, y = 1, rule = Life:T9\no3bo!"), [(0, 0), (4, 0)]);
    assert_eq!(under("Life:T9", "O...O"), [(0, 0), (4, 0)]);
    assert_eq!(under("Life:T8", "O...O"), [(-2, 0), (2, 0)]);
    assert_eq!(under("Life:T4,2", "*   \n    \n"), [(-2, -1)]);
    assert_warns(&load_under("Life:T3", "OOOOO"), "2 cells");
}

#[test]
fn doubts_are_voiced() {
    assert_warns(&load("Try it in B36/S23\n3o!"), "mentions B36/S23");
    assert_eq!(load("Rule: B36/S23\n3o!").pattern.rule().to_string(), "B36/S23");
    assert_refused("x = 3, y = 9\n3o$3o", Some(2), "cut short");
    assert_warns(&try_load_as(Format::Rle, "x = 3, y = 9\n3o$3o").unwrap(), "cut short");
    assert_refused("[M2]\n*$\n**$\n4 2 0 0 0", Some(4), "cut short");
    assert_warns(&load("x = 1, y = 1\no!\nx = 2, y = 1\n2o!"), "line 3: another pattern");
    assert_refused("x = 2, y = 1\no;o!", Some(2), "';'");
}

#[test]
fn unknown_cells_hold_their_columns() {
    let loaded = load("x = 6, y = 1\no?o2?o!");
    assert_eq!(cells(&loaded.pattern), [(0, 0), (2, 0), (5, 0)]);
    assert_warns(&loaded, "unknown cells");
}

#[test]
fn a_lifeviewer_script_that_changes_cells_is_refused() {
    for (file, command) in [
        ("#C [[ ZOOM 4\n#C PASTET 9 PASTE 2o$2o! 5 5 ]]\nx = 1, y = 1\no!", "PASTE"),
        ("x = 1, y = 1\no!\n[[ RANDOMIZE ]]", "RANDOMIZE"),
        ("x = 1, y = 1\no! [[ KILLGLIDERS ]]", "KILLGLIDERS"),
    ] {
        assert_refused(file, None, command);
        assert_warns(&try_load_as(Format::Rle, file).unwrap(), command);
    }
    let harmless = load("#C [[ LABEL 0 0 4 \"Do not PASTE this\" GPS 5 ]] then paste it\nx = 1, y = 1\no!");
    assert_eq!(harmless.warnings, []);
}

#[test]
fn names_and_comments() {
    let pattern =
        load("A title\n#N Block\n#O Someone\n#C One\n#C\n#C  Two\u{1b}[2J\nx=2,y=2\n2o$2o! Three\nFour")
            .pattern;
    assert_eq!(pattern.name(), Some("Block"));
    assert_eq!(pattern.comments(), ["A title", "Author: Someone", "One", "", " Two [2J", "Three", "Four"]);
    assert_eq!(load("!Name: Dot\nO").pattern.name(), Some("Dot"));
}

#[test]
fn boards_of_stars_are_no_other_format() {
    for dead in [" ", ".", "-", "o", "O", "b", "#", "!", "x", "0", "$"] {
        let format = Format::detect("?*??\n??*?\n***?\n".replace('?', dead).as_bytes());
        assert!(matches!(format, None | Some(Format::Text)), "{dead:?} gave {format:?}");
    }
    assert_eq!(Format::detect(b".O\nO."), Some(Format::Plaintext));
}
