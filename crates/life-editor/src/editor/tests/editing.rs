//! Drawing, selections, the clipboard and undo.

use super::Action::*;
use super::*;
use crate::model::shades::FLOATING;

#[test]
fn a_stroke_has_no_gaps_and_is_undone_as_one() {
    let mut harness = Harness::empty();
    harness.drag(Tool::Draw, &[(0, 0), (3, 0), (5, 2)]);
    let stroke = [(0, 0), (1, 0), (2, 0), (3, 0), (4, 1), (5, 2)];
    assert_eq!(harness.cells(), stroke);
    // Drawing from a live cell erases.
    harness.drag(Tool::Draw, &[(0, 0), (2, 0)]);
    harness.drag(Tool::Erase, &[(9, 2), (5, 2)]);
    assert_eq!(harness.cells(), [(3, 0), (4, 1)]);
    harness.act(&[Undo, Undo]);
    assert_eq!(harness.cells(), stroke);
    harness.act(&[Undo]);
    assert!(harness.cells().is_empty() && !harness.editor.is_unsaved());
    harness.act(&[Redo]);
    assert_eq!(harness.cells(), stroke);
}

#[test]
fn an_edit_that_changes_nothing_is_no_edit() {
    let mut harness = Harness::new(GLIDER);
    harness.drag(Tool::Erase, &[(9, 9), (12, 9)]);
    assert!(!harness.editor.is_unsaved() && !harness.editor.status().can_undo);
}

#[test]
fn undo_takes_back_a_run_before_the_drawing() {
    let mut harness = Harness::empty();
    harness.drag(Tool::Draw, &[(0, 0), (2, 0)]);
    harness.act(&[Step, Step, Step, Undo]);
    assert_eq!((harness.generation().as_str(), harness.cells()), ("0", vec![(0, 0), (1, 0), (2, 0)]));
}

#[test]
fn the_keyboard_alone_draws_selects_and_moves() {
    let mut harness = Harness::empty();
    harness.act(&[ToggleCell, CursorRight, CursorRight, ToggleCell, Mark, Down, Mark]);
    assert_eq!(harness.cells(), [(0, 0), (2, 0)]);
    assert_eq!(harness.editor.status().selection.unwrap(), "1 × 2");
    harness.act(&[Move, Right, Down, Confirm]);
    assert_eq!(harness.cells(), [(0, 0), (3, 1)]);
}

#[test]
fn dragging_a_selection_moves_it_and_cancelling_puts_it_back() {
    let mut harness = Harness::new("3o2bo!");
    harness.drag(Tool::Select, &[(0, 0), (2, 1)]);
    harness.drag(Tool::Select, &[(1, 1), (1, 5)]);
    let moved = [(5, 0), (0, 4), (1, 4), (2, 4)];
    assert_eq!(harness.cells(), moved);
    harness.act(&[Move, Left, Cancel]);
    assert_eq!(harness.cells(), moved);
    harness.act(&[Clear]);
    assert_eq!(harness.cells(), [(5, 0)]);
}

#[test]
fn turns_and_flips_stay_in_place() {
    let mut harness = Harness::new("4o$o!");
    for (action, expected) in [
        (FlipLeftRight, pattern("4o$3bo!")),
        (FlipTopBottom, pattern("3bo$4o!")),
        (RotateClockwise, pattern("o$o$o$2o!").translated(1, -1)),
        (RotateAnticlockwise, pattern("3bo$4o!")),
    ] {
        harness.act(&[action]);
        assert!(harness.shows(&expected), "{action:?} gave {:?}", harness.cells());
    }
    let mut harness = Harness::new("3o$o!");
    harness.act(&[SelectAll, RotateClockwise, RotateClockwise, RotateClockwise, RotateClockwise]);
    assert!(harness.shows(&pattern("3o$o!")));
}

#[test]
fn a_random_fill_stays_inside_the_selection_and_differs_each_time() {
    let mut harness = Harness::empty();
    harness.drag(Tool::Select, &[(-9, 3), (10, 12)]);
    harness.act(&[RandomFill]);
    let first = harness.cells();
    assert_eq!(harness.editor.pattern().bounds(), Some(life_core::Rect::new(-9, 3, 20, 10)));
    harness.act(&[RandomFill]);
    assert!((70..130).contains(&first.len()) && harness.cells() != first);
    harness.act(&[Cancel]);
    harness.apply(Command::Zoom { steps: -40, at: [0, 0] });
    harness.act(&[RandomFill]);
    assert!(harness.notice().contains("too many to fill"));
}

#[test]
fn a_copy_is_rle_and_a_paste_floats_until_placed() {
    let mut harness = Harness::new("x = 0, y = 0, rule = B36/S23\nbo$2bo$3o6bo!");
    harness.drag(Tool::Select, &[(0, 0), (2, 2)]);
    harness.act(&[Cut]);
    let [Event::Copied(rle)] = &harness.editor.take_events()[..] else { panic!("nothing was copied") };
    assert!(rle.ends_with("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n"), "{rle}");

    harness.apply(Command::Paste(rle.clone()));
    assert_eq!(harness.cells(), [(9, 2)]);
    assert_eq!(harness.editor.frame().shades.iter().filter(|&&shade| shade == FLOATING).count(), 5);
    harness.drag(Tool::Draw, &[(1, 6)]);
    assert!(harness.shows(&pattern(GLIDER).translated(0, 5).with_cell(9, 2, true).unwrap()));
}

#[test]
fn a_paste_into_nothing_lands_at_once_with_its_rule() {
    let mut harness = Harness::empty();
    harness.apply(Command::Paste("x = 3, y = 1, rule = B2/S\n3o!".into()));
    assert_eq!((harness.editor.status().rule.as_str(), harness.cells().len()), ("B2/S", 3));
    harness.apply(Command::Paste("Dear diary, today I saw a glider.".into()));
    assert!(harness.notice().starts_with("Cannot paste") && !harness.editor.status().floating);
}

#[test]
fn a_new_grid_centres_the_pattern_and_bounds_the_drawing() {
    let mut harness = Harness::with(pattern("5o!").translated(100, 0), Settings::default());
    harness.apply(Command::SetRule("B3/S23:T3,3".into()));
    assert_eq!(
        (harness.cells(), harness.notice()),
        (vec![(-1, 0), (0, 0), (1, 0)], "2 cells fell outside the grid".into())
    );
    harness.drag(Tool::Draw, &[(0, 1), (0, 4)]);
    assert_eq!(harness.cells().len(), 4);
    harness.apply(Command::SetRule("B9".into()));
    assert!(harness.notice().starts_with("Cannot change the rule"));
    harness.act(&[Undo, Undo]);
    assert_eq!((harness.editor.status().rule.as_str(), harness.cells().len()), ("B3/S23", 5));
}
