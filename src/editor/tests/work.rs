//! Opening, saving and slow work: nothing is lost, and nothing blocks.

use std::io::Cursor;

use super::Action::*;
use super::*;
use crate::editor::find_builtins;

fn edited() -> Rig {
    let mut rig = Rig::empty();
    rig.drag(Tool::Draw, &[(0, 0), (2, 0)]);
    rig
}

fn open(rig: &mut Rig, text: &'static str) {
    rig.editor.open_file("some file.rle".into(), move || Ok(Cursor::new(text)));
    rig.settle();
}

#[test]
fn unsaved_edits_are_replaced_only_with_consent() {
    let mut rig = edited();
    open(&mut rig, GLIDER);
    assert!(rig.editor.status().question.is_some());
    rig.apply(Command::Answer(false));
    assert_eq!((rig.editor.status().question.is_some(), rig.cells().len()), (false, 3));
    open(&mut rig, GLIDER);
    rig.apply(Command::Answer(true));
    assert_eq!((rig.editor.file_stem().as_str(), rig.cells().len()), ("some-file", 5));
    rig.act(&[Step, New]);
    assert_eq!((rig.generation().as_str(), rig.cells().len()), ("0", 0));
    rig.act(&[Undo, Undo, Undo]);
    assert!(rig.cells().len() == 3 && rig.editor.is_unsaved());
}

#[test]
fn a_bad_file_shows_its_error_and_loses_nothing() {
    let mut rig = edited();
    open(&mut rig, "[M2]\n4 7 0 0 0\n");
    assert!(rig.notice().starts_with("Cannot open some file.rle: line 2"), "{}", rig.notice());
    assert_eq!((rig.editor.status().question.is_some(), rig.cells().len()), (false, 3));
}

#[test]
fn only_a_save_that_holds_every_edit_counts() {
    let mut rig = edited();
    let save = |rig: &mut Rig, outcome: anyhow::Result<Vec<String>>| {
        rig.editor.save("out.rle".into(), |_| outcome);
        rig.settle();
        rig.editor.is_unsaved()
    };
    assert!(save(&mut rig, Err(anyhow::anyhow!("the disk is full"))));
    assert_eq!(rig.notice(), "The disk is full");
    rig.act(&[Step, FlipLeftRight, ToggleCell, StepBack]);
    assert!(save(&mut rig, Ok(Vec::new())));
    assert_eq!(*rig.editor.unsaved_work().unwrap().generation(), 1);
    rig.act(&[Step]);
    assert!(!save(&mut rig, Ok(Vec::new())));
}

/// Starts opening a glider from a file that yields nothing until the returned sender is dropped.
fn open_slowly(rig: &mut Rig) -> mpsc::Sender<()> {
    let (gate, wait) = mpsc::channel::<()>();
    rig.editor.open_file("slow.rle".into(), move || {
        wait.recv().ok();
        Ok(Cursor::new(GLIDER))
    });
    gate
}

#[test]
fn during_slow_work_the_view_answers_and_edits_wait_their_turn() {
    let mut rig = Rig::empty();
    let gate = open_slowly(&mut rig);
    [FlipLeftRight, ZoomOut, Step].into_iter().for_each(|action| rig.editor.apply(Command::Do(action)));
    let status = rig.editor.status();
    assert_eq!((status.busy.as_deref(), status.scale.as_str()), (Some("Opening"), "1:4"));
    drop(gate);
    rig.settle();
    assert!(rig.shows(&evolved(&pattern("bo$o$3o!"), 1)));
}

#[test]
fn slow_work_can_be_abandoned() {
    let mut rig = Rig::new("3o!");
    let _gate = open_slowly(&mut rig);
    rig.act(&[Cancel, Step]);
    assert_eq!((rig.generation().as_str(), rig.cells().len()), ("1", 3));
}

#[test]
fn undo_keeps_to_its_share_of_the_memory_limit() {
    let mut settings = Settings::default();
    settings.max_memory = 40 * pattern(GLIDER).memory();
    let mut rig = Rig::with(pattern(GLIDER), settings);
    rig.act(&[FlipLeftRight; 30]);
    let undos = (0..).take_while(|_| rig.editor.document.undo()).count();
    assert!((1..=10).contains(&undos), "{undos} undos were kept");
}

#[test]
fn a_search_puts_names_before_descriptions() {
    let names = |query| find_builtins(query).iter().map(|entry| entry.name()).collect::<Vec<_>>();
    assert_eq!(names("Glider")[0], "glider");
    assert_eq!(names("gun")[..2], ["gosper-gun", "simkin-gun"]);
    assert!(names("oscillator period 3").contains(&"pulsar") && names("zzz").is_empty());
}
