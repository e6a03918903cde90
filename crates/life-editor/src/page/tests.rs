//! A page's messages, with no socket and one thread, as a Web Worker would carry them.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use serde_json::{Value, json};

use super::SCREEN;
use super::protocol::ToPage;
use super::session::Session;
use super::transport::Transport;
use crate::editor::Editor;
use crate::fixtures::pattern;
use crate::work::local::LocalRunner;

thread_local!(static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) });

impl Transport for Sender<Vec<u8>> {
    fn try_send(&self, message: Vec<u8>) -> bool {
        self.send(message).is_ok()
    }

    fn send_file(&self, message: Vec<u8>) -> bool {
        self.try_send(message)
    }
}

struct Worker {
    runner: Rc<LocalRunner>,
    editor: Editor,
    session: Session,
    sent: Receiver<Vec<u8>>,
}

impl Worker {
    fn new() -> Self {
        let (runner, (transport, sent)) = (Rc::new(LocalRunner::new(|| NOW.get())), mpsc::channel());
        let mut editor =
            Editor::new(pattern("3o!"), Default::default(), Default::default(), &SCREEN, 0, runner.clone());
        let session = Session::new(&mut editor, Arc::new(transport));
        let worker = Self { runner, editor, session, sent };
        assert_eq!(worker.replies()[0].0["type"], "hello");
        worker
    }

    /// Delivers a message, and returns the replies once all work is done.
    fn post(&mut self, message: Value, contents: &str) -> Vec<(Value, Vec<u8>)> {
        self.session.receive(&mut self.editor, format!("{message}\n{contents}"));
        self.session.update(&mut self.editor);
        while self.runner.run_slice() {
            self.session.update(&mut self.editor);
        }
        self.replies()
    }

    fn replies(&self) -> Vec<(Value, Vec<u8>)> {
        let split = |message: Vec<u8>| {
            let (line, bytes) = message.split_at(message.iter().position(|&byte| byte == b'\n').unwrap() + 1);
            (serde_json::from_slice(line).unwrap(), bytes.to_vec())
        };
        self.sent.try_iter().map(split).collect()
    }
}

#[test]
fn a_frame_waits_for_the_page_and_for_something_new() {
    let mut worker = Worker::new();
    assert!(worker.post(json!({"command": {"go-to": "5"}}), "").is_empty());
    let [(frame, shades)] = &worker.post(json!("ready"), "")[..] else { panic!("not one frame") };
    assert!(frame["status"]["generation"] == "5" && !shades.is_empty());
    assert!(worker.post(json!("ready"), "").is_empty());

    let [(frame, shades)] = &worker.post(json!({"command": {"go-to": "6"}}), "")[..] else { panic!() };
    assert!(frame["status"]["busy"] == "Going to generation 6" && shades.is_empty());
    assert_eq!(worker.post(json!("ready"), "")[0].0["status"]["generation"], "6");
}

#[test]
fn finished_work_makes_a_frame_with_no_command() {
    let mut worker = Worker::new();
    for message in [r#"{"command": {"go-to": "7"}}"#, r#""ready""#] {
        worker.session.receive(&mut worker.editor, message);
    }
    worker.session.update(&mut worker.editor);
    assert_eq!(worker.replies()[0].0["status"]["generation"], "0");
    assert_eq!(worker.post(json!("ready"), "")[0].0["status"]["generation"], "7");
}

#[test]
fn a_file_comes_in_and_goes_out_after_its_line_of_json() {
    let mut worker = Worker::new();
    worker.post(json!({"open": "ship.cells"}), ".O\n..O\nOOO\n");
    let [(download, contents)] = &worker.post(json!({"save": "ship.rle"}), "")[..] else { panic!("no file") };
    assert_eq!(*download, json!({"type": "download", "name": "ship.rle", "start": 0}));
    assert!(contents.ends_with(b"bo$2bo$3o!\n"));
}

#[test]
fn a_large_file_goes_out_in_pieces() {
    let (mut worker, mut file) = (Worker::new(), Vec::new());
    let soup = life_core::soups::Soup::new(1000, 1000).pattern().unwrap();
    life_core::files::write(&soup, life_core::files::Format::Rle, &mut file).unwrap();
    worker.post(json!({"open": "soup.rle"}), str::from_utf8(&file).unwrap());
    let (replies, mut joined) = (worker.post(json!({"save": "soup.rle"}), ""), Vec::new());
    assert_eq!(
        Vec::from_iter(replies.iter().map(|(message, _)| &message["type"])),
        ["piece", "piece", "download"]
    );
    for (message, bytes) in replies {
        assert_eq!(message["start"], joined.len());
        joined.extend(bytes);
    }
    assert!(
        life_core::files::read(&joined[..], &Default::default()).unwrap().pattern.same_cells(&soup).unwrap()
    );
}

#[test]
fn a_download_that_no_page_takes_saves_nothing() {
    let mut worker = Worker::new();
    worker.post(json!({"command": {"do": "rotate-clockwise"}}), "");
    worker.sent = mpsc::channel().1;
    worker.post(json!({"save": "a.rle"}), "");
    assert!(worker.editor.is_unsaved());
    assert_eq!(worker.editor.status().notice.unwrap().text, "Cannot save a.rle: the page has gone");
}

#[test]
fn swatches_come_when_the_rule_changes_and_a_download_keeps_the_states() {
    let mut worker = Worker::new();
    assert_eq!(worker.post(json!("ready"), "")[0].0["swatches"], json!([]));
    worker.post(json!({"open": "marks.rle"}), "x = 2, y = 1, rule = LifeHistory\nBF!");
    let (frame, squares) = worker.post(json!("ready"), "").remove(0);
    assert!(frame["swatches"][5]["label"] == "6 wall" && squares.ends_with(&[6, 2]));
    worker.post(json!({"command": {"draw-with": "5"}}), "");
    let (frame, _) = worker.post(json!("ready"), "").remove(0);
    assert!(frame["status"]["drawingState"] == 5 && frame.get("swatches").is_none());
    assert!(worker.post(json!({"save": "marks.rle"}), "")[0].1.ends_with(b"LifeHistory\nBF!\n"));
}

#[test]
fn a_download_takes_any_name_that_the_command_line_does() {
    let mut worker = Worker::new();
    for name in ["a.RLE", "a.mc.gz", "a.gz", "a.cells", "a.life", "a.txt", "a.csv", "a.pbm", "a"] {
        let contents = worker.post(json!({"save": name}), "").remove(0).1;
        assert_eq!(contents.starts_with(&[0x1f, 0x8b]), name.ends_with(".gz"), "{name}");
        let loaded = life_core::files::read(&contents[..], &Default::default()).unwrap();
        assert_eq!(
            (loaded.pattern.population(), Ok(loaded.format)),
            (3.into(), life_core::files::Format::for_path(name.as_ref())),
            "{name}"
        );
    }
}

#[test]
fn the_keys_that_reload_are_left_to_the_browser() {
    let keys = serde_json::to_string(&ToPage::hello(0)).unwrap();
    assert!(
        !keys.contains("Ctrl+R\"")
            && !keys.contains("Ctrl+R ")
            && !keys.contains("F5")
            && keys.contains("\"Home\"")
    );
}

fn status(worker: &Worker) -> Value {
    serde_json::to_value(worker.editor.status()).unwrap()
}

#[test]
fn work_comes_back_from_its_record() {
    let mut worker = Worker::new();
    assert!(worker.post(json!("keep-work"), "").iter().all(|(reply, _)| reply["type"] != "work"));
    worker.post(json!({"command": {"go-to": "3"}}), "");
    worker.post(json!({"command": {"set-rule": "B36/S23"}}), "");
    let (news, record) = worker.post(json!({"command": {"go-to": "4"}}), "").pop().unwrap();
    assert!(news["type"] == "work" && news["unsaved"] == true);

    let mut next = Worker::new();
    next.post(json!({"restore": {"bookmark": {}}}), &String::from_utf8(record).unwrap());
    assert!(next.editor.is_unsaved());
    assert_eq!(status(&next)["generation"], "4");
    assert_eq!(status(&next)["rule"], "B36/S23");
}

/// Browsers hold records like this one, so it must never change.
const RECORD_OF_VERSION_1: &str = concat!(
    r#"{"version":1,"generation":"4","latest":"4","fileName":null,"patterns":["#,
    r#"{"bytes":50,"unsaved":false,"setAside":false},{"bytes":61,"unsaved":true,"setAside":false}]}"#,
    "\n[M2] (life 0.1.0)\n#R B3/S23\n$$$$$$$***$\n4 0 1 0 0\n",
    "[M2] (life 0.1.0)\n#R B36/S23\n#G 3\n$$$$$$.*$.*$\n.*$\n4 0 1 0 2\n",
);

#[test]
fn a_record_of_version_1_opens_whole() {
    let mut worker = Worker::new();
    worker.post(json!({"restore": {"bookmark": {}}}), RECORD_OF_VERSION_1);
    let facts = |worker: &Worker| ["generation", "rule", "population"].map(|key| status(worker)[key].clone());
    assert!(worker.editor.is_unsaved() && facts(&worker) == ["4", "B36/S23", "3"]);
    worker.post(json!({"command": {"go-to": "0"}}), "");
    assert_eq!(facts(&worker), ["0", "B3/S23", "3"]);
}

/// Browsers hold records like this one too. Three cells are being moved, with xor, and one is left.
const RECORD_OF_VERSION_2: &str = concat!(
    r#"{"version":2,"generation":"0","latest":"0","fileName":null,"patterns":[{"bytes":50,"unsaved":false,"#,
    r#""setAside":false}],"floating":{"bytes":50,"restBytes":48,"area":["0","0","3","1"],"mode":"xor"}}"#,
    "\n[M2] (life 0.1.0)\n#R B3/S23\n$$$$$$$***$\n4 0 1 0 0\n",
    "[M2] (life 0.1.0)\n#R B3/S23\n$$$$$$$***$\n4 0 1 0 0\n",
    "[M2] (life 0.1.0)\n#R B3/S23\n$$$$$$$*$\n4 0 1 0 0\n",
);

#[test]
fn a_record_of_version_2_opens_whole_with_its_bookmark() {
    let mut worker = Worker::new();
    let bookmark =
        json!({"left": "-1", "top": "0", "zoom": "4", "speed": "none", "plot": "1", "latest": "9"});
    worker.post(json!({"restore": {"bookmark": bookmark}}), RECORD_OF_VERSION_2);
    assert_eq!(
        ["corner", "scale", "pasteMode"].map(|key| status(&worker)[key].clone()),
        ["x -1  y 0", "1:4", "xor"]
    );
    worker.post(json!({"command": {"do": "confirm"}}), "");
    assert_eq!(Vec::from_iter(worker.editor.pattern().live_cells().unwrap()), [(-1, 0), (1, 0)]);
}

#[test]
fn each_pattern_that_is_opened_is_a_piece_of_work_and_only_a_discarded_one_is_dropped() {
    let mut worker = Worker::new();
    let mut turn = |message: Value| {
        let replies = worker.post(message, "");
        let other = replies.into_iter().find(|(reply, _)| reply["type"] == "other-work");
        other.map(|(reply, _)| (reply["piece"].as_u64().unwrap(), reply["dropsLast"] == true))
    };
    let (first, _) = turn(json!("keep-work")).unwrap();
    let (second, drops_first) = turn(json!({"command": {"open-builtin": "glider"}})).unwrap();
    assert!(second != first && !drops_first);
    assert_eq!(turn(json!({"command": {"do": "undo"}})), Some((first, false)));
    for command in [json!({"do": "rotate-clockwise"}), json!({"open-builtin": "block"})] {
        assert_eq!(turn(json!({"command": command})), None);
    }
    assert!(turn(json!({"command": {"answer": true}})).unwrap().1);
}

#[test]
fn large_work_waits_for_a_pause_but_not_for_the_end_of_a_run() {
    let mut worker = Worker::new();
    worker.post(json!({"open-link": {"pattern": "soup:2000x2000"}}), "");
    worker.post(json!("keep-work"), "");
    let replies = worker.post(json!({"command": {"do": "rotate-clockwise"}}), "");
    assert_eq!(replies.last().unwrap().0, json!({"type": "work-waiting", "unsaved": true}));

    worker.session.receive(&mut worker.editor, r#"{"command": {"do": "run"}}"#);
    let is_kept = (0..20).any(|_| {
        NOW.set(NOW.get() + Duration::from_millis(100));
        (0..20).for_each(|_| _ = worker.runner.run_slice());
        worker.session.update(&mut worker.editor);
        worker.replies().iter().any(|(reply, _)| reply["type"] == "work")
    });
    assert!(is_kept && status(&worker)["generation"] != "0");
}

#[test]
fn making_a_link_does_not_stop_a_jump() {
    let mut worker = Worker::new();
    worker.session.receive(&mut worker.editor, r#"{"command": {"go-to": "1000"}}"#);
    worker.post(json!("make-link"), "");
    assert_eq!(status(&worker)["generation"], "1,000");
}

#[test]
fn a_link_opens_and_is_made_again() {
    let mut worker = Worker::new();
    let link = json!({"pattern": "r-pentomino", "generation": "1103"});
    worker.post(json!({"open-link": link}), "");
    assert_eq!(status(&worker)["population"], "116");
    assert_eq!(worker.post(json!("make-link"), "")[0].0["link"], link);

    worker.post(json!({"command": {"do": "rotate-clockwise"}}), "");
    let (edited, mut other) = (worker.post(json!("make-link"), "").remove(0).0, Worker::new());
    other.post(json!({"open-link": edited["link"]}), "");
    let saved = |worker: &mut Worker| worker.post(json!({"save": "a.rle"}), "").remove(0).1;
    assert_eq!(saved(&mut other), saved(&mut worker));
}

/// Shade `n` is the colour `nn0000`.
fn export(worker: &mut Worker, kind: &str) -> Vec<u8> {
    let colours = json!({"shades": Vec::from_iter((0..=255).map(|shade| [shade, 0, 0])), "line": null});
    worker
        .post(json!({"export": {"kind": kind, "dark": true, "colours": colours}}), "")
        .into_iter()
        .find(|(reply, _)| reply["type"] == "download")
        .unwrap()
        .1
}

#[test]
fn a_picture_shows_the_screen_in_its_colours_with_trails_and_floating_cells() {
    let mut worker = Worker::new();
    let link = json!({"pattern": "gosper-gun", "generation": "3000", "x": "18", "y": "5", "zoom": "8", "trails": "1"});
    worker.post(json!({"open-link": link}), "");
    for message in [json!("ready"), json!({"command": {"do": "step"}}), json!("ready"), json!("ready")] {
        worker.post(message, "");
    }
    let svg = String::from_utf8(export(&mut worker, "svg")).unwrap();
    assert!(svg.contains(r#"width="648" height="488""#) && svg.contains(r##"fill="#000000""##));
    assert!(
        ["#fe0000", "#200000", "#180000"].iter().all(|colour| svg.contains(colour)),
        "old, young and trail"
    );
    worker.post(json!({"command": {"paste": "50o!"}}), "");
    assert!(String::from_utf8(export(&mut worker, "svg")).unwrap().len() > svg.len());
    assert_eq!(export(&mut worker, "png")[16..24], [648u32, 488].map(u32::to_be_bytes).concat());
}

#[test]
fn a_gif_has_the_speed_of_the_run_and_one_period_of_the_screen() {
    let gun = json!({"pattern": "gosper-gun", "generation": "3000", "x": "18", "y": "5", "zoom": "8", "speed": "10"});
    let glider = json!({"pattern": "glider", "camera": "follow", "trails": "1", "speed": "2"});
    for (link, hundredths, frames) in [(gun, 10, 30), (glider, 50, 4), (json!({"pattern": "acorn"}), 5, 120)]
    {
        let mut worker = Worker::new();
        worker.post(json!({"open-link": link}), "");
        // Each frame has a control block, which says to keep the last frame, and then gives the delay.
        let control = [0x21, 0xf9, 4, 4, hundredths, 0];
        assert_eq!(export(&mut worker, "gif").windows(6).filter(|bytes| *bytes == control).count(), frames);
    }
}

#[test]
fn a_rule_file_that_comes_with_a_pattern_changes_nothing_by_itself() {
    let mut worker = Worker::new();
    worker.post(
        json!({"learn": "Inks.rule"}),
        "@RULE Inks\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n",
    );
    worker.post(json!({"open": "a.rle"}), "x = 1, y = 1, rule = Inks\nB!");
    assert!(status(&worker)["rule"] == "Inks" && status(&worker)["question"].is_null());
}

#[test]
fn the_showcase_has_trails_and_loops() {
    let (message, frames) = Worker::new().post(json!("showcase"), "").remove(0);
    let frames = Vec::from_iter(frames.chunks(64 * 19));
    assert_eq!((&message["size"], frames.len()), (&json!([64, 19]), 30));
    // What is born in the first frame was dead in the last, and what has just died was alive.
    let follows = |(&now, &before): (&u8, &u8)| (now != 32 || before < 32) && (now != 24 || before >= 32);
    assert!(frames[0].contains(&24) && frames[0].iter().zip(frames[29]).all(follows));
}
