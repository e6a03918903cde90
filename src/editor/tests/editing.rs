//! Drawing, selections, the clipboard and undo.

use super::Action::*;
use super::*;
use crate::editor::{Event, FLOATING};

#[test]
fn a_stroke_has_no_gaps_and_is_undone_as_one() {
    let mut rig = Rig::empty();
    rig.drag(Tool::Draw, &[(0, 0), (3, 0), (5, 2)]);
    let stroke = [(0, 0), (1, 0), (2, 0), (3, 0), (4, 1), (5, 2)];
    assert_eq!(rig.cells(), stroke);
    // Drawing from a live cell erases.
    rig.drag(Tool::Draw, &[(0, 0), (2, 0)]);
    rig.drag(Tool::Erase, &[(9, 2), (5, 2)]);
    assert_eq!(rig.cells(), [(3, 0), (4, 1)]);
    rig.act(&[Undo, Undo]);
    assert_eq!(rig.cells(), stroke);
    rig.act(&[Undo]);
    assert!(rig.cells().is_empty() && !rig.editor.is_unsaved());
    rig.act(&[Redo]);
    assert_eq!(rig.cells(), stroke);
}

#[test]
fn an_edit_that_changes_nothing_is_no_edit() {
    let mut rig = Rig::new(GLIDER);
    rig.drag(Tool::Erase, &[(9, 9), (12, 9)]);
    assert!(!rig.editor.is_unsaved() && !rig.editor.status().can_undo);
}

#[test]
fn undo_takes_back_a_run_before_the_drawing() {
    let mut rig = Rig::empty();
    rig.drag(Tool::Draw, &[(0, 0), (2, 0)]);
    rig.act(&[Step, Step, Step, Undo]);
    assert_eq!((rig.generation().as_str(), rig.cells()), ("0", vec![(0, 0), (1, 0), (2, 0)]));
}

#[test]
fn the_keyboard_alone_draws_selects_and_moves() {
    let mut rig = Rig::empty();
    rig.act(&[ToggleCell, CursorRight, CursorRight, ToggleCell, Mark, Down, Mark]);
    assert_eq!(rig.cells(), [(0, 0), (2, 0)]);
    assert_eq!(rig.editor.status().selection.unwrap(), "1 × 2");
    rig.act(&[Move, Right, Down, Confirm]);
    assert_eq!(rig.cells(), [(0, 0), (3, 1)]);
}

#[test]
fn dragging_a_selection_moves_it_and_cancelling_puts_it_back() {
    let mut rig = Rig::new("3o2bo!");
    rig.drag(Tool::Select, &[(0, 0), (2, 1)]);
    rig.drag(Tool::Select, &[(1, 1), (1, 5)]);
    let moved = [(5, 0), (0, 4), (1, 4), (2, 4)];
    assert_eq!(rig.cells(), moved);
    rig.act(&[Move, Left, Cancel]);
    assert_eq!(rig.cells(), moved);
    rig.act(&[Clear]);
    assert_eq!(rig.cells(), [(5, 0)]);
}

#[test]
fn turns_and_flips_stay_in_place() {
    let mut rig = Rig::new("4o$o!");
    for (action, expected) in [
        (FlipLeftRight, pattern("4o$3bo!")),
        (FlipTopBottom, pattern("3bo$4o!")),
        (RotateClockwise, pattern("o$o$o$2o!").translated(1, -1)),
        (RotateAnticlockwise, pattern("3bo$4o!")),
    ] {
        rig.act(&[action]);
        assert!(rig.shows(&expected), "{action:?} gave {:?}", rig.cells());
    }
    let mut rig = Rig::new("3o$o!");
    rig.act(&[SelectAll, RotateClockwise, RotateClockwise, RotateClockwise, RotateClockwise]);
    assert!(rig.shows(&pattern("3o$o!")));
}

#[test]
fn a_random_fill_stays_inside_the_selection_and_differs_each_time() {
    let mut rig = Rig::empty();
    rig.drag(Tool::Select, &[(-9, 3), (10, 12)]);
    rig.act(&[RandomFill]);
    let first = rig.cells();
    assert_eq!(rig.editor.pattern().bounds(), Some(life_core::Rect::new(-9, 3, 20, 10)));
    rig.act(&[RandomFill]);
    assert!((70..130).contains(&first.len()) && rig.cells() != first);
    rig.act(&[Cancel]);
    rig.apply(Command::Zoom { steps: -40, at: [0, 0] });
    rig.act(&[RandomFill]);
    assert!(rig.notice().contains("too many to fill"));
}

#[test]
fn a_copy_is_rle_and_a_paste_floats_until_placed() {
    let mut rig = Rig::new("x = 0, y = 0, rule = B36/S23\nbo$2bo$3o6bo!");
    rig.drag(Tool::Select, &[(0, 0), (2, 2)]);
    rig.act(&[Cut]);
    let [Event::Copied(rle)] = &rig.editor.take_events()[..] else { panic!("nothing was copied") };
    assert!(rle.ends_with("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n"), "{rle}");

    rig.apply(Command::Paste(rle.clone()));
    assert_eq!(rig.cells(), [(9, 2)]);
    assert_eq!(rig.editor.frame().shades.iter().filter(|&&shade| shade == FLOATING).count(), 5);
    rig.drag(Tool::Draw, &[(1, 6)]);
    assert!(rig.shows(&pattern(GLIDER).translated(0, 5).with_cell(9, 2, true).unwrap()));
}

#[test]
fn a_paste_into_nothing_lands_at_once_with_its_rule() {
    let mut rig = Rig::empty();
    rig.apply(Command::Paste("x = 3, y = 1, rule = B2/S\n3o!".into()));
    assert_eq!((rig.editor.status().rule.as_str(), rig.cells().len()), ("B2/S", 3));
    rig.apply(Command::Paste("Dear diary, today I saw a glider.".into()));
    assert!(rig.notice().starts_with("Cannot paste") && !rig.editor.status().floating);
}

#[test]
fn a_new_grid_centres_the_pattern_and_bounds_the_drawing() {
    let mut rig = Rig::with(pattern("5o!").translated(100, 0), Settings::default());
    rig.apply(Command::SetRule("B3/S23:T3,3".into()));
    assert_eq!(
        (rig.cells(), rig.notice()),
        (vec![(-1, 0), (0, 0), (1, 0)], "2 cells fell outside the grid".into())
    );
    rig.drag(Tool::Draw, &[(0, 1), (0, 4)]);
    assert_eq!(rig.cells().len(), 4);
    rig.apply(Command::SetRule("B9".into()));
    assert!(rig.notice().starts_with("Cannot change the rule"));
    rig.act(&[Undo, Undo]);
    assert_eq!((rig.editor.status().rule.as_str(), rig.cells().len()), ("B3/S23", 5));
}

#[test]
fn the_selection_is_identified_and_the_pattern_counted() {
    let mut rig = Rig::new("bo8b2o$2bo7b2o$3o!");
    rig.drag(Tool::Select, &[(0, 0), (3, 3)]);
    rig.act(&[Identify, Cancel, Census]);
    let [Event::Report(identity), Event::Report(census)] = &rig.editor.take_events()[..] else {
        panic!("no reports")
    };
    assert_eq!(identity.summary(), "Identity of the selection: glider: spaceship, period 4, c/4 diagonal");
    let mut names: Vec<_> = census.table.iter().map(|row| format!("{} {}", row[0], row[1])).collect();
    names.sort();
    assert_eq!(names, ["1 block", "1 glider"]);
}
