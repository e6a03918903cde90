//! Opening, saving and slow work: nothing is lost, and nothing blocks.

use std::io::Cursor;

use super::Action::*;
use super::*;
use crate::builtins::find_builtins;

fn edited() -> Harness {
    let mut harness = Harness::empty();
    harness.drag(Tool::Draw, &[(0, 0), (2, 0)]);
    harness
}

fn open(harness: &mut Harness, text: &'static str) {
    harness.editor.open_file("some file.rle".into(), move || Ok(Cursor::new(text)));
    harness.settle();
}

#[test]
fn unsaved_edits_are_replaced_only_with_consent() {
    let mut harness = edited();
    open(&mut harness, GLIDER);
    assert!(harness.editor.status().question.is_some());
    harness.apply(Command::Answer(false));
    assert_eq!((harness.editor.status().question.is_some(), harness.cells().len()), (false, 3));
    open(&mut harness, GLIDER);
    harness.apply(Command::Answer(true));
    assert_eq!((harness.editor.file_stem().as_str(), harness.cells().len()), ("some-file", 5));
    harness.act(&[Step, New]);
    assert_eq!((harness.generation().as_str(), harness.cells().len()), ("0", 0));
    harness.act(&[Undo, Undo, Undo]);
    assert!(harness.cells().len() == 3 && harness.editor.is_unsaved());
}

#[test]
fn a_bad_file_shows_its_error_and_loses_nothing() {
    let mut harness = edited();
    open(&mut harness, "[M2]\n4 7 0 0 0\n");
    assert!(harness.notice().starts_with("Cannot open some file.rle: line 2"), "{}", harness.notice());
    assert_eq!((harness.editor.status().question.is_some(), harness.cells().len()), (false, 3));
}

#[test]
fn only_a_save_that_holds_every_edit_counts() {
    let mut harness = edited();
    let save = |harness: &mut Harness, outcome: anyhow::Result<Vec<String>>| {
        harness.editor.save("out.rle".into(), |_| outcome);
        harness.settle();
        harness.editor.is_unsaved()
    };
    assert!(save(&mut harness, Err(anyhow::anyhow!("the disk is full"))));
    assert_eq!(harness.notice(), "The disk is full");
    harness.act(&[Step, FlipLeftRight, ToggleCell, StepBack]);
    assert!(save(&mut harness, Ok(Vec::new())));
    assert_eq!(*harness.editor.unsaved_work().unwrap().generation(), 1);
    harness.act(&[Step]);
    assert!(!save(&mut harness, Ok(Vec::new())));
}

/// Starts opening a glider, which takes until the harness next runs a slice.
fn open_slowly(harness: &mut Harness) {
    harness.runner.is_slow.set(true);
    harness.editor.open_file("slow.rle".into(), || Ok(Cursor::new(GLIDER)));
}

#[test]
fn a_quick_change_is_in_the_very_next_frame() {
    let mut harness = Harness::new(GLIDER);
    harness.editor.apply(Command::Do(FlipLeftRight));
    assert!(harness.shows(&pattern("bo$o$3o!")));
}

#[test]
fn a_save_cannot_be_cancelled() {
    let mut harness = edited();
    harness.editor.save("out.rle".into(), |_| Ok(Vec::new()));
    assert!(harness.editor.is_saving());
    harness.act(&[Cancel]);
    assert!(!harness.editor.is_unsaved());
}

#[test]
fn a_job_that_dies_becomes_a_message_and_the_editor_carries_on() {
    let mut harness = Harness::new(GLIDER);
    harness.runner.is_broken.set(true);
    harness.act(&[FlipLeftRight]);
    assert_eq!(harness.notice(), "Turning failed because of a bug");
    harness.act(&[Step]);
    assert_eq!(harness.notice(), "Cannot go on: the simulation failed because of a bug");
    harness.runner.is_broken.set(false);
    harness.act(&[Step]);
    assert!(harness.shows(&evolved(&pattern(GLIDER), 1)));
}

#[test]
fn during_slow_work_the_view_answers_and_edits_wait_their_turn() {
    let mut harness = Harness::empty();
    open_slowly(&mut harness);
    [FlipLeftRight, ZoomOut, Step].into_iter().for_each(|action| harness.editor.apply(Command::Do(action)));
    let status = harness.editor.status();
    assert_eq!((status.busy.as_deref(), status.scale.as_str()), (Some("Opening"), "1:4"));
    harness.settle();
    assert!(harness.shows(&evolved(&pattern("bo$o$3o!"), 1)));
}

#[test]
fn slow_work_can_be_abandoned() {
    let mut harness = Harness::new("3o!");
    open_slowly(&mut harness);
    harness.act(&[Cancel, Step]);
    assert_eq!((harness.generation().as_str(), harness.cells().len()), ("1", 3));
}

#[test]
fn undo_keeps_to_its_share_of_the_memory_limit() {
    let mut settings = Settings::default();
    settings.max_memory = 40 * pattern(GLIDER).memory();
    let mut harness = Harness::with(pattern(GLIDER), settings);
    harness.act(&[FlipLeftRight; 30]);
    let undos = (0..).take_while(|_| harness.editor.document.undo()).count();
    assert!((1..=10).contains(&undos), "{undos} undos were kept");
}

#[test]
fn a_search_puts_names_before_descriptions() {
    let names = |query| find_builtins(query).iter().map(|entry| entry.name()).collect::<Vec<_>>();
    assert_eq!(names("Glider")[0], "glider");
    assert_eq!(names("gun")[..2], ["gosper-gun", "simkin-gun"]);
    assert!(names("oscillator period 3").contains(&"pulsar") && names("zzz").is_empty());
}
