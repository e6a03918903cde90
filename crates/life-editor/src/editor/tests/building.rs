//! The builder's tools: pasting, nudging, turning, advancing and finding.

use super::Action::*;
use super::*;
use crate::command::PasteMode;

#[test]
fn a_selection_wraps_over_the_edges_of_a_torus() {
    let mut harness = Harness::new("x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!");
    let start = harness.editor.pattern().clone();
    let moved = |dx: i32, dy: i32| start.translated(dx, dy).wrapped_to_grid().unwrap();
    harness.act(&[SelectAll]);
    harness.drag(Tool::Select, &[(0, 0), (4, 4)]);
    assert!(harness.shows(&moved(4, 4)) && harness.notice().is_empty());
    for step in 1..=20 {
        harness.act(&[NudgeRight]);
        assert!(harness.shows(&moved(4 + step, 4)), "after {step} nudges");
    }
    assert_eq!(harness.editor.status().corner.unwrap(), "x -1  y -5");
    harness.act(&[RotateClockwise; 4]);
    assert!(harness.shows(&moved(0, 4)));
}

#[test]
fn a_selection_across_an_edge_stays_whole_after_a_step() {
    let mut harness = Harness::new("x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!");
    harness.act(&[SelectAll, NudgeRight, NudgeRight, NudgeRight, Step, StepBack]);
    assert_eq!(harness.editor.frame().echoes.len(), 1);
    assert!(harness.report(Identify).summary().contains("glider"));
    harness.act(&[Clear]);
    assert!(harness.cells().is_empty());

    // One that is merely drawn too wide takes nothing from the other side.
    harness.act(&[Undo, Cancel]);
    harness.drag(Tool::Select, &[(0, -3), (9, 3)]);
    harness.act(&[Clear]);
    assert_eq!(harness.cells(), [(-4, 0), (-4, 1)]);
}

#[test]
fn after_any_paste_clearing_takes_what_is_seen() {
    for mode in [PasteMode::Xor, PasteMode::Copy, PasteMode::And] {
        let mut harness = Harness::new("2o3bo!");
        harness.apply(Command::SetPasteMode(mode));
        harness.paste("obo!");
        harness.drag(Tool::Draw, &[(1, 0)]);
        harness.act(&[Clear]);
        assert_eq!(harness.cells(), [(5, 0)], "{mode:?}");
    }
}

#[test]
fn a_selection_takes_no_neighbours_along_and_harms_none() {
    let start = pattern("2bo2$5o2$2bo!");
    for action in [RotateClockwise, RotateAnticlockwise] {
        let mut harness = Harness::with(start.with_cell(0, 2, false).unwrap(), Settings::default());
        let before = harness.cells();
        harness.drag(Tool::Select, &[(0, 2), (4, 2)]);
        harness.act(&[action; 4]);
        assert_eq!(harness.cells(), before);
    }
    let mut harness = Harness::with(start, Settings::default());
    harness.drag(Tool::Select, &[(0, 2), (4, 2)]);
    harness.act(&[NudgeDown; 4]);
    assert!(harness.shows(&pattern("2bo4$2bo2$5o!")));
}

#[test]
fn while_a_paste_floats_nothing_acts_on_the_pattern_beneath() {
    for action in [Clear, Cut, RandomFill, ToggleCell, Mark, SelectAll, NudgeLeft, Advance, FlipLeftRight] {
        let mut harness = Harness::new(GLIDER);
        harness.act(&[SelectAll]);
        harness.paste("3o!");
        harness.act(&[action]);
        assert!(harness.shows(&pattern(GLIDER)) && !harness.editor.status().can_undo, "{action:?}");
        assert_eq!(harness.editor.status().floating, !matches!(action, Clear | Cut), "{action:?}");
    }
    let mut harness = Harness::new("3o5bo!");
    harness.drag(Tool::Select, &[(0, 0), (2, 0)]);
    harness.act(&[Move, Right, Clear]);
    assert_eq!(harness.cells(), [(8, 0)]);
}

#[test]
fn each_paste_mode_is_gollys() {
    let modes = [
        (PasteMode::Or, "3o2bo!"),
        (PasteMode::Xor, "b2o2bo!"),
        (PasteMode::Copy, "obo2bo!"),
        (PasteMode::And, "o4bo!"),
    ];
    for (mode, expected) in modes {
        // On the torus the paste starts in the last column, and comes round.
        for (rule, x) in [("B3/S23", 0), ("B3/S23:T10,10", 4)] {
            let placed = |text| {
                pattern(text).with_rule(rule.parse().unwrap()).translated(x, 0).wrapped_to_grid().unwrap()
            };
            let mut harness = Harness::with(placed("2o3bo!"), Settings::default());
            harness.apply(Command::SetPasteMode(mode));
            harness.paste("obo!");
            harness.drag(Tool::Draw, &[(x + 1, 0)]);
            assert!(harness.shows(&placed(expected)), "{mode:?} on {rule} gave {:?}", harness.cells());
        }
    }
}

#[test]
fn a_click_or_a_tap_places_a_paste_where_it_is_shown() {
    let mut harness = Harness::new("o!");
    let mouse = harness.pixel_of((5, 5));
    harness.apply(Command::Hover(mouse));
    harness.paste("o!");
    harness.act(&[Right, NudgeRight, CursorDown]);
    assert_eq!(harness.editor.status().corner.unwrap(), "x 7  y 6");
    harness.drag(Tool::Draw, &[(5, 5)]);
    assert_eq!(harness.cells(), [(0, 0), (7, 6)]);

    harness.paste("o!");
    let (from, to) = (harness.pixel_of((-9, -9)), harness.pixel_of((-9, -6)));
    [Command::Touch(from), Command::Hover(to), Command::Release]
        .into_iter()
        .for_each(|each| harness.apply(each));
    assert!(harness.editor.status().floating);
    [Command::Touch(from), Command::Release].into_iter().for_each(|each| harness.apply(each));
    assert_eq!(harness.cells(), [(0, 0), (7, 6), (5, 8)]);
}

#[test]
fn a_paste_keeps_the_rule_unless_it_names_one_and_shows_its_warnings() {
    let mut harness = Harness::empty();
    harness.set_rule("HighLife");
    for _ in ["lands", "floats"] {
        harness.paste("#C Try it under B2/S\n3o!");
        assert!(harness.notice().starts_with("Warning: a comment mentions B2/S"), "{}", harness.notice());
        assert_eq!(harness.editor.status().rule, "B36/S23");
    }
    harness.paste("x = 3, y = 1, rule = B3/S23\n3o!");
    assert!(harness.notice().starts_with("This was made for the rule B3/S23"));
}

#[test]
fn only_the_selection_or_the_paste_is_advanced() {
    let mut harness = Harness::new("bo8b3o$2bo$3o!");
    harness.drag(Tool::Select, &[(0, 0), (2, 2)]);
    harness.act(&[Advance; 8]);
    assert!(harness.shows(&pattern(GLIDER).translated(2, 2).union(&pattern("10b3o!")).unwrap()));
    assert_eq!(
        (harness.generation().as_str(), harness.editor.status().selection.unwrap().as_str()),
        ("0", "5 × 5")
    );

    let mut harness = Harness::new("o!");
    harness.apply(Command::Hover(harness.pixel_of((5, 5))));
    harness.paste("3o!");
    harness.act(&[Advance, Confirm]);
    assert_eq!(harness.cells(), [(0, 0), (5, 4), (5, 5), (5, 6)]);
}

#[test]
fn under_a_flashing_background_a_selection_advances_by_two() {
    let start = pattern("x = 3, y = 3, rule = B03/S23\nbo$2bo$3o!");
    let mut harness = Harness::with(start.clone(), Settings::default());
    harness.act(&[SelectAll, Advance]);
    assert!(harness.shows(&evolved(&start, 2)));
}

#[test]
fn an_object_is_found_by_name_by_text_or_by_selecting_one() {
    let mut harness = Harness::new(R_PENTOMINO);
    harness.go_to("1103");
    for (needle, found) in [("Block", "1 of 8"), ("3o!", "1 of 4"), ("xq4_153", "1 of 6"), ("", "1 of 6")] {
        harness.apply(Command::Find(needle.into()));
        assert_eq!(harness.editor.status().found.unwrap(), found, "{needle}");
    }
    harness.act(&[PreviousMatch]);
    assert_eq!(
        (harness.editor.status().found.unwrap().as_str(), harness.editor.frame().finds.len()),
        ("6 of 6", 1)
    );
    assert!(harness.report(Identify).summary().contains("glider"));
    harness.act(&[Step]);
    assert!(harness.editor.status().found.is_none() && harness.editor.frame().finds.is_empty());

    harness.apply(Command::Find("pulsar".into()));
    assert!(harness.notice().starts_with("Found none"));
    harness.apply(Command::Find("no such thing".into()));
    assert!(harness.notice().starts_with("That is no known name"));
}

#[test]
fn a_paste_that_lands_on_its_like_is_cleared_and_cut() {
    for action in [Clear, Cut] {
        let mut harness = Harness::new("3o5bo!");
        harness.paste("3o!");
        harness.drag(Tool::Draw, &[(1, 0)]);
        harness.act(&[action]);
        assert_eq!(harness.cells(), [(8, 0)], "{action:?}");
    }
}

#[test]
fn a_random_fill_covers_the_part_of_a_selection_that_wraps() {
    let mut harness = Harness::new("x = 1, y = 1, rule = B3/S23:T20,20\no!");
    harness.drag(Tool::Select, &[(2, -5), (9, 4)]);
    harness.act(&[NudgeRight, NudgeRight, NudgeRight, NudgeRight, RandomFill]);
    let in_columns =
        |columns: std::ops::Range<i64>| harness.cells().iter().filter(|(x, _)| columns.contains(x)).count();
    assert!(in_columns(-10..-6) > 10 && in_columns(6..10) > 10 && in_columns(-6..6) == 1);
}

#[test]
fn a_paste_during_a_copy_gives_that_copy() {
    let mut harness = Harness::new(GLIDER);
    harness.runner.is_slow.set(true);
    harness.editor.apply(Command::Do(Copy));
    harness.paste("9o!");
    assert_eq!(harness.editor.status().selection.unwrap(), "3 × 3");
}

#[test]
fn a_double_click_or_tap_only_places_a_paste() {
    for press in [|at| Command::Press { at, tool: None }, Command::Touch] {
        let mut harness = Harness::new("o!");
        let at = harness.pixel_of((5, 5));
        harness.apply(Command::Hover(at));
        harness.paste("3o!");
        for (pause, cells) in [(0, 4), (200, 4), (600, 3)] {
            harness.pass(Duration::from_millis(pause));
            [press(at), Command::Release].into_iter().for_each(|each| harness.apply(each));
            assert_eq!(harness.cells().len(), cells, "after {pause} ms");
        }
    }
}

#[test]
fn and_holds_for_one_paste_and_a_paste_that_vanishes_says_so() {
    let mut harness = Harness::new("o!");
    harness.apply(Command::Hover(harness.pixel_of((5, 5))));
    harness.paste("3o!");
    harness.apply(Command::SetPasteMode(PasteMode::And));
    harness.act(&[Confirm]);
    assert_eq!(harness.notice(), "It was placed with and, which has left none of its cells.");
    harness.paste("3o!");
    harness.act(&[NextPasteMode, Confirm]);
    assert_eq!(harness.cells().len(), 4);
    harness.paste("3o!");
    assert!(harness.notice().starts_with("Pasting with xor"));
}

#[test]
fn the_search_goes_on_after_a_found_object_is_edited() {
    let mut harness = Harness::new("3o4$3o4$3o4$3o!");
    harness.apply(Command::Find("blinker".into()));
    let mut after = |actions: &[Action]| {
        harness.act(actions);
        let status = harness.editor.status();
        format!("{} at {}", status.found.unwrap(), status.corner.unwrap())
    };
    assert_eq!(after(&[NextMatch, Clear]), "3 left at x 0  y 4");
    assert_eq!(after(&[NextMatch]), "2 of 3 at x 0  y 8");
    assert_eq!(after(&[RotateClockwise, PreviousMatch]), "1 of 2 at x 0  y 0");
    assert_eq!(after(&[Undo, Undo]), "2 of 4 at x 0  y 4");
}
