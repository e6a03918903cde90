//! Links and scripts: the camera, the speed and the loop. And keeping a ship in sight.

use super::Action::*;
use super::*;

impl Harness {
    fn linked(address: &str) -> Self {
        let mut harness = Self::empty();
        let pairs = address.split('&').filter_map(|pair| pair.split_once('='));
        harness.editor.open_link(pairs.map(|(key, value)| (key.into(), value.into())).collect());
        harness.settle();
        harness
    }

    fn address(&mut self) -> String {
        self.editor.make_link();
        self.settle();
        let Some(Event::Link(link)) = self.editor.take_events().pop() else { panic!("no link") };
        Vec::from_iter(link.iter().map(|(key, value)| format!("{key}={value}"))).join("&")
    }

    fn middle(&self) -> (i64, i64) {
        let cell = self.editor.camera.cell_at([200, 150]);
        (cell.x.to_i64().unwrap(), cell.y.to_i64().unwrap())
    }

    /// The next so many generations that a run shows.
    fn watch(&mut self, count: usize) -> Vec<String> {
        let next = |_| {
            let last = self.generation();
            self.until(|status| status.generation != last);
            self.generation()
        };
        (0..count).map(next).collect()
    }

    /// The live cells within six of the middle of the screen.
    fn cells_in_the_middle(&self) -> usize {
        let (x, y) = self.middle();
        self.cells().iter().filter(|cell| (cell.0 - x).abs() <= 6 && (cell.1 - y).abs() <= 6).count()
    }
}

#[test]
fn a_link_sets_the_camera_and_the_speed_and_is_made_again() {
    for (address, scale, speed) in [
        ("pattern=acorn&speed=30&x=120&y=-45&zoom=4", "1:4", "30 gen/s"),
        ("pattern=acorn&speed=240&x=120&y=-45&zoom=1", "1:1", "4 gen/step"),
        ("loop=90&pattern=acorn&speed=0.5&trails=1&x=120&y=-45&zoom=16", "1:16", "0.5 gen/s"),
        ("pattern=acorn&speed=15&step=3&x=120&y=-45&zoom=2", "1:2", "15 gen/s"),
    ] {
        let mut harness = Harness::linked(address);
        let status = harness.editor.status();
        assert_eq!((harness.middle(), &*status.scale, &*status.speed), ((120, -45), scale, speed));
        assert_eq!(harness.address(), address);
    }
    for (zoom, scale) in [("0.25", "4:1"), ("1/2^70", "2^70:1"), ("7", "1:8"), ("1e9", "1:16")] {
        assert_eq!(Harness::linked(&format!("pattern=acorn&zoom={zoom}")).editor.status().scale, scale);
    }
    assert_eq!(Harness::linked("pattern=acorn&generation=100").address(), "generation=100&pattern=acorn");
}

#[test]
fn a_link_places_the_camera_only_if_fitting_would_show_something_else() {
    let mut harness = Harness::linked("pattern=glider");
    harness.act(&[Action::Step; 4]);
    assert_eq!(harness.address(), "generation=4&pattern=glider");
    let mut harness = Harness::linked("pattern=gosper-gun");
    harness.act(&[Action::Step; 300]);
    assert!(harness.address().contains("&zoom="));
}

#[test]
fn a_loop_that_ends_before_it_starts_is_refused() {
    let harness = Harness::linked("loop=40&pattern=#CXRLE Gen=100\nx = 3, y = 1\n3o!");
    assert_eq!(harness.notice(), "Cannot loop at generation 40, since the pattern starts at 100");
}

#[test]
fn a_wrong_key_is_named_and_the_rest_of_the_link_holds() {
    for pair in ["x=left", "zoom=0", "zoom=1/0", "speed=-1", "camera=on", "loop=1.5", "track=1", "x=2^5000"] {
        let harness = Harness::linked(&format!("pattern=glider&y=50&{pair}"));
        let key = pair.split('=').next().unwrap();
        assert!(
            harness.notice().starts_with(&format!("Cannot read the link's {key}: ")),
            "{}",
            harness.notice()
        );
        assert_eq!((harness.cells().len(), harness.middle().1), (5, 50));
    }
}

#[test]
fn the_keys_go_on_from_a_speed_that_is_off_their_scale() {
    for (speed, action, expected) in [(30.0, Faster, "60"), (30.0, Slower, "20"), (0.5, Faster, "1")] {
        let mut harness = Harness::linked(&format!("pattern=glider&speed={speed}"));
        harness.act(&[action]);
        assert_eq!(harness.editor.status().speed, format!("{expected} gen/s"));
    }
}

#[test]
fn a_run_loops_until_the_user_ends_that_and_waits_while_unseen() {
    let mut harness = Harness::linked("pattern=o!&rule=B/S0&loop=3&run=1");
    assert_eq!(harness.watch(5), ["1", "2", "0", "1", "2"]);
    harness.apply(Command::Seen(false));
    harness.pass(Duration::from_secs(9));
    assert!(harness.editor.tick().is_none() && !harness.runner.local.run_slice());
    harness.apply(Command::Seen(true));
    assert_eq!(harness.editor.status().offer.unwrap(), "Stop looping");
    harness.act(&[Accept]);
    assert!(harness.watch(6).contains(&"4".into()));
    // Even a pattern that has died starts again.
    assert_eq!(Harness::linked("pattern=o!&loop=3&run=1").watch(4), ["1", "2", "0", "1"]);
}

#[test]
fn a_link_keeps_its_ship_in_sight() {
    for keys in ["camera=follow", "track=1/4,0.25", "embed=1", "camera=fit"] {
        let mut harness = Harness::linked(&format!("pattern=glider&generation=6&{keys}"));
        harness.go_to("4001");
        assert_eq!(harness.cells_in_the_middle(), 5, "{keys}");
        let mut other = Harness::linked(&harness.address());
        other.go_to("8000");
        assert_eq!(other.cells_in_the_middle(), 5, "{keys}");
    }
    assert!(Harness::linked("pattern=gosper-gun&camera=follow").editor.status().options.keep_fitted);
    assert!(!Harness::linked("pattern=glider&embed=1&camera=still").editor.status().following);
}

#[test]
fn a_script_is_obeyed_however_its_pattern_comes() {
    // The test's screen has half the pixels that a script expects.
    let text =
        "#C [[ THEME 6 ZOOM 8 X 10 Y -3 ]]\n#C [[ gps 5 STEP 4\n#C AUTOSTART STOP 10 ]] ZOOM 1\n3o$3o$3o!";
    let starts: [fn(&str) -> Harness; 4] = [
        Harness::new,
        |text| Harness::linked(&format!("pattern={text}")),
        |text| {
            let mut harness = Harness::empty();
            harness.open("a.rle", text);
            harness
        },
        |text| {
            let mut harness = Harness::empty();
            harness.paste(text);
            harness
        },
    ];
    for start in starts {
        let mut harness = start(text);
        let (x, y) = harness.cells()[4];
        assert_eq!((harness.middle(), &*harness.editor.status().scale), ((x + 10, y - 3), "1:4"));
        assert_eq!(harness.watch(3), ["4", "8", "10"]);
        assert!(!harness.editor.status().running && harness.editor.status().speed == "20 gen/s");
        harness.act(&[Run]);
        assert_eq!(harness.watch(1), ["14"]);
    }
    let mut harness = Harness::linked(&format!("pattern={text}&run=0&zoom=2"));
    assert!(!harness.editor.status().running && harness.editor.status().scale == "1:2");
    assert!(!Harness::linked(&harness.address().replace(" = ", " ")).editor.status().running);
}

#[test]
fn a_script_tracks_loops_and_fits_but_its_labels_and_waypoints_are_comments() {
    let scripted = |script: &str| Harness::new(&format!("#C [[ {script} ]]\n3o$2bo$bo!"));
    for script in ["TRACK 1/4 -0.25", "AUTOFIT"] {
        let mut harness = scripted(script);
        harness.go_to("4000");
        assert_eq!(harness.cells_in_the_middle(), 5, "{script}");
    }
    assert_eq!(scripted("TRACKLOOP 4 1/4 -1/4 AUTOSTART").watch(5), ["1", "2", "3", "0", "1"]);
    assert_eq!(scripted("Z -2").editor.status().scale, "4:1");
    for script in
        [r#"LABEL 0 0 4 "a ZOOM 2 AUTOSTART b""#, "T 50 ZOOM 2 X 90", "ZOOM x X 1/0 GPS 0 AUTOSTART OFF"]
    {
        let harness = scripted(script);
        let status = harness.editor.status();
        assert!(status.scale == "1:8" && !status.running && harness.middle() == (1, 1), "{script}");
    }
}

#[test]
fn following_goes_on_through_a_turn_and_back_and_ends_with_the_ship() {
    let mut harness = Harness::new(GLIDER);
    harness.act(&[Follow]);
    harness.go_to("40");
    harness.act(&[RotateClockwise]);
    for generation in ["2000", "8", "500"] {
        harness.go_to(generation);
        assert_eq!(
            (harness.cells_in_the_middle(), harness.editor.status().following),
            (5, true),
            "{generation}"
        );
    }
    let (x, y) = harness.middle();
    harness.drag(Tool::Draw, &[(x + 15, y), (x + 17, y)]);
    harness.go_to("1000");
    assert_eq!((harness.cells_in_the_middle(), harness.editor.status().following), (5, true));
    harness.act(&[SelectAll, Clear]);
    assert!(!harness.editor.status().following && harness.notice().contains("Following has stopped"));
}

#[test]
fn a_ship_is_followed_over_every_kind_of_edge() {
    for grid in ["T60,50", "T60+7,50", "K60*,50", "K60,50*", "K60*+1,50", "C60,94", "S60"] {
        let start = pattern(&format!("x = 3, y = 3, rule = B3/S23:{grid}\n{GLIDER}")).translated(11, 0);
        let mut harness = Harness::with(start, Settings::default());
        harness.act(&[Follow]);
        assert!(harness.editor.status().following, "{grid}: {}", harness.notice());
        for generation in ["160", "280", "520", "20"] {
            harness.go_to(generation);
            assert_eq!(harness.cells_in_the_middle(), 5, "{grid} at {generation}");
        }
    }
}

#[test]
fn a_pattern_that_leaves_the_screen_says_where_it_went() {
    let mut harness = Harness::new(GLIDER);
    harness.act(&[Run]);
    harness.until(|status| status.notice.is_some());
    assert_eq!(harness.notice(), "The pattern has left the screen at the bottom.");
    harness.act(&[Accept]);
    harness.watch(100);
    assert_eq!(harness.cells_in_the_middle(), 5);
}
