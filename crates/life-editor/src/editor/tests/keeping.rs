//! What counts as saved, and what a rescue gets.

use super::Action::*;
use super::*;
use crate::command::Description;
use crate::editor::opening::Location;

/// A blinker drawn at generation 0, and a second at generation 10.
fn edited_twice() -> Harness {
    let mut harness = Harness::empty().keeping();
    harness.drag(Tool::Draw, &[(0, 0), (2, 0)]);
    harness.go_to("10");
    harness.drag(Tool::Draw, &[(8, 0), (10, 0)]);
    harness
}

impl Harness {
    fn unsaved_generations(&self) -> Vec<i64> {
        self.editor.unsaved_work().iter().map(|pattern| pattern.generation().to_i64().unwrap()).collect()
    }
}

#[test]
fn a_rescue_gets_every_edit_even_after_a_reset() {
    let mut harness = edited_twice();
    for action in [Step, Reset] {
        harness.act(&[action]);
        let work = harness.editor.unsaved_work();
        assert_eq!(harness.unsaved_generations(), [0, 10]);
        assert!(
            work[0].same_cells(&pattern("3o!")).unwrap() && work[1].same_cells(&pattern("3o5b3o!")).unwrap()
        );
    }
}

#[test]
fn a_save_after_a_reset_does_not_cover_the_later_edits() {
    let mut harness = edited_twice();
    harness.act(&[Reset]);
    harness.save("a.rle");
    assert!(
        harness.notice().contains("generation 10 is still unsaved. Reset set it aside"),
        "{}",
        harness.notice()
    );
    harness.act(&[Undo]);
    assert_eq!((harness.cells().len(), harness.unsaved_generations()), (6, vec![10]));
    harness.save("b.rle");
    assert_eq!((harness.notice().as_str(), harness.editor.is_unsaved()), ("Saved b.rle", false));
}

#[test]
fn an_edit_that_gives_up_what_was_set_aside_says_so() {
    let mut harness = edited_twice();
    harness.act(&[Reset, RotateClockwise]);
    assert!(harness.notice().starts_with("This replaces the edits at later generations"));
    assert_eq!(harness.unsaved_generations(), [0]);
}

#[test]
fn cells_that_are_being_moved_are_not_dropped_or_left_out() {
    let attempts: [fn(&mut Harness); 7] = [
        |harness| harness.set_rule("HighLife"),
        |harness| harness.paste("3o!"),
        |harness| {
            harness.apply(Command::SetDescription(Description { name: "Mine".into(), comments: "".into() }))
        },
        |harness| harness.act(&[Step]),
        |harness| harness.act(&[Run]),
        |harness| harness.act(&[Reset]),
        |harness| harness.save("a.rle"),
    ];
    for attempt in attempts {
        let mut harness = Harness::new(GLIDER);
        harness.act(&[Move, FlipLeftRight]);
        attempt(&mut harness);
        assert!(harness.notice().starts_with("Place the floating cells first"));
        harness.act(&[Confirm]);
        assert!(harness.shows(&pattern("bo$o$3o!")));
    }
}

#[test]
fn floating_cells_are_unsaved_work_and_are_in_a_link() {
    let mut harness = Harness::new("o!");
    harness.apply(Command::Hover(harness.pixel_of((3, 0))));
    harness.paste("3o!");
    let seen = pattern("ob3o!");
    assert!(matches!(&harness.editor.unsaved_work()[..], [work] if work.same_cells(&seen).unwrap()));
    harness.editor.make_link();
    harness.settle();
    let Some(Event::Link(link)) = harness.editor.take_events().pop() else { panic!("no link") };
    assert!(pattern(&link["pattern"]).same_cells(&seen).unwrap());
    harness.open("a.rle", GLIDER);
    assert!(harness.editor.status().question.is_some());
    harness.apply(Command::Answer(false));
    harness.act(&[Confirm]);
    assert!(harness.shows(&seen));
}

#[test]
fn what_reset_set_aside_comes_back_after_a_reload_or_when_undo_has_forgotten_it() {
    let mut harness = edited_twice();
    harness.act(&[Reset, Step]);
    harness.reload();
    harness.act(&[Undo]);
    assert_eq!((harness.generation().as_str(), harness.cells().len()), ("10", 6));

    harness.act(&[Reset]);
    harness.editor.document.forget_undos();
    harness.save("a.rle");
    harness.act(&[Accept]);
    assert_eq!((harness.generation().as_str(), harness.cells().len()), ("10", 6));
}

#[test]
fn a_reload_during_a_run_keeps_the_generation_the_camera_and_the_plot() {
    let mut harness = Harness::new(R_PENTOMINO).keeping();
    harness.act(&[Plot, Ages, ZoomOut, Faster]);
    harness.apply(Command::Scroll([37, -11]));
    harness.act(&[Run]);
    harness.until(|status| status.generation == "40");
    let facts = |harness: &Harness| {
        let Status { generation, scale, speed, options, timeline, .. } = harness.editor.status();
        (generation, scale, speed, options.plot, options.ages, timeline.latest, harness.pixel_of((0, 0)))
    };
    let before = facts(&harness);
    harness.reload();
    assert_eq!(facts(&harness), before);
}

#[test]
fn a_later_generation_saves_no_edit_and_the_way_back_is_offered() {
    let mut harness = edited_twice();
    harness.act(&[Step]);
    harness.save("a.rle");
    assert_eq!(harness.notice(), "Saved a.rle. Your work at generation 0 and 1 more is still unsaved.");
    harness.act(&[Accept]);
    harness.save("b.rle");
    assert_eq!((harness.generation().as_str(), harness.unsaved_generations()), ("0", vec![10]));
}

#[test]
fn a_file_that_is_overwritten_no_longer_brings_its_edit_back() {
    let mut harness = Harness::empty();
    let location = Location { folder: ".".into(), path: Some("a.rle".into()) };
    harness.editor.open_file("a.rle".into(), Some(location), || Ok(Cursor::new(GLIDER)));
    harness.act(&[Step]);
    harness.save("b.rle");
    assert!(!harness.editor.is_unsaved());
    harness.save("a.rle");
    assert_eq!(harness.unsaved_generations(), [0]);
}

#[test]
fn a_format_that_drops_the_rule_or_the_comments_saves_nothing() {
    let mut harness = Harness::empty();
    harness.drag(Tool::Draw, &[(0, 0), (2, 0)]);
    harness.save("a.lif");
    assert!(!harness.editor.is_unsaved());
    harness.apply(Command::SetDescription(Description { name: String::new(), comments: "Mine".into() }));
    harness.save("b.lif");
    assert!(harness.editor.is_unsaved() && harness.notice().contains("cannot hold the name and comments"));
    harness.set_rule("HighLife");
    harness.save("a.cells");
    assert!(harness.editor.is_unsaved() && harness.notice().contains("cannot hold the rule"));
    harness.save("a.MC.gz");
    assert!(!harness.editor.is_unsaved());
}

#[test]
fn a_failed_save_saves_nothing() {
    let mut harness = edited_twice();
    harness.editor.save("a.rle".into(), |_, _| Err(anyhow::anyhow!("the disk is full")));
    harness.settle();
    assert_eq!((harness.notice().as_str(), harness.unsaved_generations()), ("The disk is full", vec![0, 10]));
    harness.save("a.png");
    assert!(harness.notice().starts_with("No pattern format is written as .png"));
}

#[test]
fn a_download_counts_only_once_the_user_has_it() {
    let mut harness = Harness::new(GLIDER);
    harness.act(&[FlipLeftRight]);
    for is_stored in [false, true] {
        harness.editor.save("a.rle".into(), |_, _| Ok(Delivery::Handed));
        harness.settle();
        assert!(harness.editor.is_unsaved() && harness.editor.status().download.unwrap() == "a.rle");
        harness.apply(Command::Downloaded(is_stored));
        assert_eq!((harness.editor.is_unsaved(), harness.editor.status().download), (!is_stored, None));
    }
}

#[test]
fn saving_proposes_the_name_of_the_file() {
    let mut harness = Harness::empty();
    assert_eq!(harness.editor.file_name(), "pattern.rle");
    for (opened, proposed) in [("My Ship.mc.gz", "My Ship.mc.gz"), ("old.mcl", "old.rle")] {
        harness.open(opened, "#N Another name\n3o!");
        assert_eq!(harness.editor.file_name(), proposed);
    }
    harness.act(&[Undo, FlipTopBottom, RotateClockwise]);
    assert_eq!(harness.editor.file_name(), "My Ship.mc.gz");
    harness.save("new.cells");
    harness.act(&[Undo]);
    assert_eq!(harness.editor.file_name(), "new.cells");
}

/// Toggles a cell far from a block, at each of so many generations.
fn edit_at_each_generation(harness: &mut Harness, count: usize) {
    for _ in 0..count {
        harness.act(&[Step]);
        harness.drag(Tool::Draw, &[(9, 9)]);
    }
}

#[test]
fn hundreds_of_edits_are_all_kept() {
    let mut harness = Harness::new("2o$2o!");
    edit_at_each_generation(&mut harness, 300);
    assert_eq!(harness.unsaved_generations(), Vec::from_iter(1..=300));
    harness.act(&[Reset]);
    assert!(harness.generation() == "0" && harness.shows(&pattern("2o$2o!")));
}

#[test]
fn short_of_memory_the_first_generation_stays_and_the_user_is_told() {
    let mut settings = Settings::default();
    settings.limits.max_memory = 64 << 20;
    let mut harness = Harness::with(pattern("2o$2o!"), settings);
    let room = 20 * pattern("2o$2o!").memory();
    harness.editor.document =
        crate::model::document::Document::new(harness.editor.shown().clone(), Default::default(), room);
    edit_at_each_generation(&mut harness, 30);
    assert!(harness.notice().starts_with("Memory is short") && harness.unsaved_generations().len() < 30);
    harness.act(&[Reset]);
    assert!(harness.generation() == "0" && harness.shows(&pattern("2o$2o!")));
}

#[test]
fn a_press_that_is_retracted_leaves_no_trace() {
    let mut harness = Harness::new(GLIDER);
    harness.act(&[FlipLeftRight, Undo]);
    harness.apply(Command::Touch(harness.pixel_of((1, 0))));
    harness.apply(Command::Hover(harness.pixel_of((5, 0))));
    assert!(!harness.shows(&pattern(GLIDER)));
    harness.apply(Command::Retract);
    let status = harness.editor.status();
    assert!(harness.shows(&pattern(GLIDER)) && !status.unsaved && !status.can_undo);
    harness.act(&[Redo]);
    assert!(harness.shows(&pattern("bo$o$3o!")));
}

#[test]
fn cutting_everything_and_pasting_it_back_changes_nothing() {
    let start = pattern("#N Mine\n#C A note\nbo$2bo$3o!").translated(70, -9);
    for uses_text in [false, true] {
        let mut harness = Harness::with(start.clone(), Settings::default());
        harness.act(&[Cut]);
        let Some(Event::Copied(rle)) = harness.editor.take_events().pop() else { panic!("nothing was cut") };
        assert!(harness.cells().is_empty());
        if uses_text {
            harness.paste(&rle.replace('\n', "\r"))
        } else {
            harness.act(&[Paste])
        }
        assert_eq!(harness.editor.pattern().to_rle().unwrap(), start.to_rle().unwrap());
    }
}

#[test]
fn the_name_and_comments_belong_to_every_generation() {
    let mut harness = edited_twice();
    let words = Description { name: "Two blinkers".into(), comments: "First\n\nThird".into() };
    harness.apply(Command::SetDescription(words.clone()));
    for action in [Step, Reset] {
        harness.act(&[action, Describe]);
        assert!(matches!(&harness.editor.take_events()[..], [Event::Description(given)] if *given == words));
    }
    harness.act(&[Undo, Undo, Undo]);
    assert_eq!((harness.editor.status().name, harness.cells().len()), (None, 6));
}
