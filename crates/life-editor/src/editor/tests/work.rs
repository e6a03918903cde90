//! Opening, messages and slow work: nothing is lost, and nothing blocks.

use super::Action::*;
use super::*;

fn edited() -> Harness {
    let mut harness = Harness::empty();
    harness.drag(Tool::Draw, &[(0, 0), (2, 0)]);
    harness
}

#[test]
fn unsaved_edits_are_replaced_only_with_consent() {
    let mut harness = edited();
    harness.open("some file.rle", GLIDER);
    assert!(harness.editor.status().question.is_some());
    harness.apply(Command::Answer(false));
    assert_eq!((harness.editor.status().question.is_some(), harness.cells().len()), (false, 3));
    harness.open("some file.rle", GLIDER);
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
    harness.open("some file.rle", "[M2]\n4 7 0 0 0\n");
    assert!(harness.notice().starts_with("Cannot open some file.rle: line 2"), "{}", harness.notice());
    assert_eq!((harness.editor.status().question.is_some(), harness.cells().len()), (false, 3));
}

/// Starts opening a glider, which takes until the harness next runs a slice.
fn open_slowly(harness: &mut Harness) {
    harness.runner.is_slow.set(true);
    harness.editor.open_file("slow.rle".into(), None, || Ok(Cursor::new(GLIDER)));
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
    harness.editor.save("out.rle".into(), |_, _| Ok(Delivery::Stored("out.rle".into())));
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
    settings.limits.max_memory = 40 * pattern(GLIDER).memory();
    let mut harness = Harness::with(pattern(GLIDER), settings);
    harness.act(&[FlipLeftRight; 30]);
    let undos = (0..).take_while(|_| harness.editor.document.undo()).count();
    assert!((1..=10).contains(&undos), "{undos} undos were kept");
}

#[test]
fn a_success_ends_an_old_error() {
    let successes: [fn(&mut Harness); 3] = [
        |harness| harness.open("a.rle", GLIDER),
        |harness| harness.save("a.rle"),
        |harness| harness.act(&[Step]),
    ];
    for succeed in successes {
        let mut harness = Harness::new(GLIDER);
        harness.open("bad.mc", "[M2]\n4 7 0 0 0\n");
        succeed(&mut harness);
        assert!(!harness.editor.status().notice.is_some_and(|notice| notice.is_error));
    }
}

#[test]
fn the_warnings_of_a_file_outlast_the_question() {
    let mut harness = edited();
    harness.open("a.rle", "#C B36/S23 is its rule\n3o!");
    harness.apply(Command::Answer(true));
    assert!(harness.notice().starts_with("Warning: a comment mentions"), "{}", harness.notice());
}

#[test]
fn a_face_hears_how_a_command_came_out() {
    let mut harness = Harness::new(GLIDER);
    harness.runner.is_slow.set(true);
    let errors = ["B9", "HighLife"].map(|rule| {
        harness.editor.apply(Command::SetRule(rule.into()));
        harness.editor.ask_outcome(7);
        assert!(harness.editor.take_events().is_empty());
        harness.settle();
        let Some(Event::Outcome { id: 7, error }) = harness.editor.take_events().pop() else {
            panic!("no outcome")
        };
        error
    });
    assert!(errors[0].as_ref().unwrap().starts_with("Cannot change the rule") && errors[1].is_none());
}

#[test]
fn a_rule_that_a_pattern_or_reset_replaces_is_named_and_offered_back() {
    const OWN: &str = "B36/S23:T40,30";
    let replacers: [fn(&mut Harness); 3] = [
        |harness| {
            harness.set_rule(OWN);
            harness.apply(Command::OpenBuiltin("glider".into()));
        },
        |harness| {
            harness.set_rule(OWN);
            harness.paste("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!");
        },
        |harness| {
            harness.paste(GLIDER);
            harness.go_to("8");
            harness.set_rule(OWN);
            harness.act(&[Reset]);
        },
    ];
    for replace in replacers {
        let mut harness = Harness::empty();
        replace(&mut harness);
        assert!(
            harness.notice().ends_with(&format!("The rule is now B3/S23, in place of {OWN}.")),
            "{}",
            harness.notice()
        );
        assert_eq!(harness.editor.status().offer.unwrap(), "Keep my rule");
        harness.act(&[Accept]);
        assert_eq!((harness.editor.status().rule.as_str(), harness.cells().len()), (OWN, 5));
    }
}
