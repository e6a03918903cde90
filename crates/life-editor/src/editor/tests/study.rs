//! Identifying, and the census.

use super::Action::*;
use super::*;
use crate::model::offer::Study;

#[test]
fn the_selection_is_identified_and_the_pattern_counted_with_pictures() {
    let mut harness = Harness::new("bo8b2o$2bo7b2o$3o!");
    harness.drag(Tool::Select, &[(0, 0), (3, 3)]);
    assert_eq!(
        harness.report(Identify).summary(),
        "Identity of the selection: glider: spaceship, period 4, c/4 diagonal"
    );
    harness.act(&[Cancel]);
    let rows = harness.report(Census).table.into_iter();
    let mut rows =
        Vec::from_iter(rows.map(|row| format!("{} {} of {}", row.label, row.value, row.picture.len())));
    rows.sort();
    assert_eq!(rows, ["1 block of 4", "1 glider of 5"]);
}

#[test]
fn a_guns_company_is_listed_with_it() {
    let gun = life_core::library::builtin("gosper-gun").unwrap().pattern();
    let scene = gun.union(&"2o$2o!".parse::<life_core::Pattern>().unwrap().translated(-30, -30)).unwrap();
    let report = Harness::new(&scene.to_rle().unwrap()).report(Identify);
    assert!(report.lines[0].ends_with("gun, period 30"));
    assert!(report.table.iter().any(|row| row.label == "1" && row.value == "block"));
}

#[test]
fn the_generation_of_settling_is_the_same_from_any_later_one() {
    let mut harness = Harness::new(R_PENTOMINO);
    for generation in ["500", "1103", "2000"] {
        harness.go_to(generation);
        for action in [Census, Identify] {
            let is_named = (generation, action) == ("500", Identify);
            let start = if is_named { "R-pentomino at generation 500: settles" } else { "Settles" };
            assert_eq!(
                harness.report(action).lines,
                [format!("{start} at generation 1,103, with 116 cells.")]
            );
        }
    }
    harness.act(&[SelectAll]);
    assert_eq!(
        harness.report(Census).summary(),
        "Census of the selection at generation 2,000: Had already settled by generation 2,000."
    );
}

#[test]
fn an_answer_about_a_pattern_that_has_gone_is_never_shown() {
    for change in [Command::OpenBuiltin("block".into()), Command::Do(FlipLeftRight)] {
        let mut harness = Harness::new(GLIDER);
        harness.editor.apply(Command::Do(Identify));
        harness.apply(change);
        while harness.runner.local.run_slice() {}
        harness.settle();
        assert!(
            harness.editor.take_events().is_empty() && harness.notice().starts_with("Studying has stopped")
        );
    }
}

#[test]
fn codes_come_with_plain_words() {
    let mut harness = Harness::empty();
    harness.apply(Command::OpenBuiltin("factory".into()));
    let census = harness.report(Census);
    assert!(census.lines[0].starts_with("Grows for ever") && census.table[0].value == "gun of period 144");
    let identity = harness.report(Identify);
    assert_eq!(identity.table[0].value, "1 × glider each period");
    assert_eq!(identity.table[2].value, "yl144, for any gun or puffer of period 144");
}

#[test]
fn a_study_that_runs_out_of_time_says_so_and_offers_more() {
    let mut harness = Harness::new(R_PENTOMINO);
    harness.editor.study(Study::Census, Some(Duration::ZERO));
    harness.settle();
    let Some(Event::Report(report)) = harness.editor.take_events().pop() else { panic!("no report") };
    assert!(report.lines[0].starts_with("No answer yet") && report.lines[1].contains("give it longer"));
    assert!(report.table.is_empty() && report.offer.is_some());
    assert!(harness.report(Accept).lines[0].starts_with("Settles at generation 1,103"));
}

#[test]
fn identify_gives_common_names_and_a_mod_that_is_the_period() {
    let mut harness = Harness::empty();
    harness.apply(Command::OpenBuiltin("gosper-gun".into()));
    let Report { lines, table, .. } = harness.report(Identify);
    assert_eq!(lines, ["Gosper glider gun: gun, period 30"]);
    assert!(table.iter().any(|row| row.label == "Mod" && row.value.starts_with("30, ")));
    assert!(harness.report(Census).table.iter().all(|row| !row.value.contains("gosper-gun")));
}
