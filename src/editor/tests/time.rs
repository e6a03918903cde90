//! Running, stepping, going back and scrubbing.

use super::Action::*;
use super::*;

#[test]
fn a_run_keeps_its_rate_and_pauses_on_what_is_shown() {
    let mut rig = Rig::new(R_PENTOMINO);
    let start = rig.now;
    rig.act(&[Run]);
    rig.until(|status| status.generation == "41");
    assert_eq!(rig.now - start, Duration::from_secs(2), "the default is 20 generations a second");
    rig.act(&[Run]);
    assert_eq!(rig.generation(), "41");
    assert!(!rig.editor.status().running && rig.shows(&evolved(&pattern(R_PENTOMINO), 41)));
}

#[test]
fn speeds_run_from_one_a_second_to_doubling_jumps() {
    let mut rig = Rig::new(GLIDER);
    rig.act(&[Slower; 9]);
    assert_eq!(rig.editor.status().speed, "1 gen/s");
    rig.act(&[Faster; 25]);
    assert_eq!(rig.editor.status().speed, "2^20 gen/step");
    rig.act(&[Jump, Jump, Step, JumpBack]);
    assert_eq!(rig.generation(), "1,048,577");
}

#[test]
fn accelerating_raises_the_speed_until_it_is_set_by_hand() {
    let mut rig = Rig::new(GLIDER);
    rig.act(&[Accelerate]);
    rig.until(|status| status.speed == "8 gen/step");
    rig.act(&[Slower]);
    assert!(rig.editor.status().running && !rig.editor.status().accelerating);
}

#[test]
fn any_earlier_generation_comes_back_even_in_little_memory() {
    let mut settings = Settings::default();
    settings.max_memory = 16 << 20;
    let mut rig = Rig::with(pattern(R_PENTOMINO), settings);
    rig.go_to("1,000");
    let moves =
        [Command::Do(StepBack), Command::Scrub(0.25), Command::Do(Earlier), Command::GoTo("-7".into())];
    for (command, generation) in moves.into_iter().zip([999, 250, 200, 193]) {
        rig.apply(command);
        assert_eq!(rig.generation(), generation.to_string());
        assert!(rig.shows(&evolved(&pattern(R_PENTOMINO), generation)));
    }
    rig.act(&[Latest]);
    assert_eq!(rig.generation(), "1,000");
}

#[test]
fn steps_given_faster_than_they_are_done_all_count() {
    let mut rig = Rig::new(GLIDER);
    [Step; 9].into_iter().chain([StepBack; 2]).for_each(|action| rig.editor.apply(Command::Do(action)));
    rig.settle();
    assert_eq!(rig.generation(), "7");
}

#[test]
fn a_glider_goes_beyond_64_bits_and_steps_back() {
    let mut rig = Rig::new(GLIDER);
    rig.go_to("2^80");
    rig.act(&[StepBack; 4]);
    let distance = life_core::Int::power_of_two(78) - 1;
    assert!(rig.shows(&pattern(GLIDER).translated(&distance, &distance)));
}

#[test]
fn time_starts_at_the_generation_of_the_file() {
    let mut rig = Rig::with(pattern(GLIDER).with_generation(50), Settings::default());
    rig.act(&[StepBack]);
    assert_eq!(rig.notice(), "This is the first generation");
    rig.go_to("10");
    assert_eq!(rig.notice(), "This pattern starts at generation 50");
    rig.go_to("soon");
    assert!(rig.editor.status().notice.unwrap().is_error);
    assert_eq!(rig.generation(), "50");
}

#[test]
fn going_back_past_an_edit_keeps_it_and_reset_sets_it_aside() {
    let mut rig = Rig::new("2o$2o!");
    rig.go_to("10");
    rig.drag(Tool::Draw, &[(8, 0), (10, 0)]);
    let mut populations = Vec::new();
    for generation in ["9", "10", "15"] {
        rig.go_to(generation);
        populations.push(rig.cells().len());
    }
    assert_eq!(populations, [4, 7, 7]);

    rig.act(&[Reset]);
    rig.go_to("15");
    assert!(rig.cells().len() == 4 && rig.editor.is_unsaved());
    rig.act(&[Undo, Undo]);
    assert_eq!((rig.generation().as_str(), rig.cells().len()), ("15", 7));
}

#[test]
fn a_run_stops_when_all_have_died_and_the_plot_shows_it() {
    let mut rig = Rig::new("o$bo$2bo!");
    rig.act(&[Plot, Run]);
    rig.until(|status| !status.running);
    assert_eq!((rig.generation().as_str(), rig.notice().as_str()), ("2", "Every cell has died"));
    let plot = rig.editor.status().plot.unwrap();
    assert_eq!((plot.points, plot.peak.as_str()), (vec![[0.0, 1.0], [0.5, 1.0 / 3.0], [1.0, 0.0]], "3"));
}

#[test]
fn an_endless_jump_can_be_stopped() {
    let mut rig = Rig::with(life_core::Soup::new(512, 512).pattern().unwrap(), Settings::default());
    rig.editor.apply(Command::GoTo("10^900".into()));
    assert!(rig.editor.status().busy.unwrap().starts_with("Going to generation"));
    rig.act(&[Cancel, Step]);
    assert_eq!(rig.generation(), "1");
}
