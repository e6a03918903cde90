//! `life solve`. The library's own tests hold its answers to brute force.

use serde_json::json;

use crate::support::{Folder, life};

/// No search will settle it.
pub const ENDLESS: &str = "solve --width 30 --period 19 --move 0,1 --symmetry flip-x";
const HALF_AN_EATER: &str = "OO???\nO.O??\n..O??\n?????\n";

#[test]
fn a_solution_comes_with_its_name_and_none_says_what_is_proved() {
    let found = life("solve --box 4x4 --period 4 --move -1,1 --json").json();
    assert_eq!([&found["result"], &found["limit"]], [&json!("found"), &json!(null)]);
    assert_eq!([&found["names"], &found["apgcodes"]], [&json!(["glider"]), &json!(["xq4_153"])]);
    let moves =
        Folder::new().life_with_input("identify - --json", found["solutions"][0].as_str().unwrap()).json();
    assert_eq!([&moves["dx"], &moves["dy"]], [-1, 1]);

    let none = life("solve --box 5x5 --period 3 --symmetry flip-x").ok();
    assert_eq!(
        none,
        "none: there is no oscillator of period 3 in a box of 5×5, with the symmetry flip-x, under B3/S23\n"
    );
}

#[test]
fn a_saved_parent_runs_to_its_target() {
    for (target, back) in [("pulsar", 1), ("glider --rule B36/S23", 3), ("lwss --rule B3/S23:T8,7", 2)] {
        let folder = Folder::new();
        folder.life(&format!("solve --parent {target} --back {back} -o parent.rle")).ok();
        let cells = |command: String| {
            let rows = folder.life(&format!("{command} --to life106")).ok();
            Vec::from_iter(rows.lines().filter(|row| !row.starts_with('#')).map(String::from))
        };
        assert_eq!(cells(format!("run parent.rle -g {back} -o -")), cells(format!("convert {target} -")));
    }
}

#[test]
fn all_solutions_go_to_one_file() {
    let folder = Folder::new();
    assert!(folder.life("solve --box 4x4 --all -o all.rle").ok().starts_with("found: 13 solutions"));
    assert_eq!(folder.read("all.rle").matches('!').count(), 13);
    folder.life("solve --box 4x4 --all -o all.mc").ends_with(2, &["plain .rle"]);
    folder.life("solve --box 3x3 --period 3 -o all.rle").ok();
    assert_eq!(folder.read("all.rle").matches('!').count(), 13);
}

#[test]
fn a_drawing_is_completed_however_it_was_saved_and_is_not_saved_over() {
    let folder = Folder::new();
    let windows = format!("\u{feff}{}", HALF_AN_EATER.replace('\n', "\r\n"));
    folder.write("wide.txt", Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes)));
    folder.write("plain.txt", HALF_AN_EATER);
    for file in ["plain.txt", "wide.txt", "-"] {
        let done =
            folder.life_with_input(&format!("solve --complete {file} --smallest --json"), HALF_AN_EATER);
        assert_eq!(done.json()["apgcodes"], json!(["xs7_178c"]));
    }
    folder.life("solve --complete plain.txt -o plain.txt").ends_with(1, &["would lose the drawing"]);
    assert_eq!(folder.read("plain.txt"), HALF_AN_EATER);
    folder.life_with_input("solve --complete -", "OO\nO\u{1b}").ends_with(1, &["line 2", "\\u{1b}"]);
}

#[test]
fn a_senseless_problem_is_refused_with_its_cause() {
    for (arguments, status, cause) in [
        ("", 2, "--box"),
        ("--box 4x4 --parent glider", 2, "cannot be used with"),
        ("--box 4x4 --back 2", 2, "cannot be used with"),
        ("--box 4x4 --checkpoint a.json", 2, "cannot be used with"),
        ("--box 4x4 --move 1", 2, "like 0,1"),
        ("--box 9x9 --period 2 --move 0,3", 1, "faster than light"),
        ("--box 9x9 --rule B2/S/3", 1, "3 states"),
        ("--box 100000x100000", 1, "too large"),
        ("--parent soup:3000x3000", 1, "too large"),
        ("--complete missing.txt", 1, "missing.txt"),
    ] {
        life(&format!("solve {arguments}")).ends_with(status, &[cause]);
    }
}

#[test]
fn a_limit_gives_unknown_with_status_0() {
    let answer = life(&format!("{ENDLESS} --max-time 0.05s --json")).json();
    assert_eq!([&answer["result"], &answer["limit"]], ["unknown", "time"]);
    assert_eq!(answer["solutions"], json!([]));
}

#[test]
fn the_same_command_goes_on_from_its_checkpoint() {
    let (folder, ships) =
        (Folder::new(), "solve --width 12 --period 3 --move 0,1 --symmetry flip-x --smallest --json");
    let whole = folder.life(ships).json();
    assert_eq!(
        folder.life(&format!("{ships} --checkpoint c.json --max-time 0.001s")).json()["result"],
        "unknown"
    );
    for _ in 0..2 {
        let resumed =
            folder.life(&format!("{ships} --checkpoint c.json")).ends_with(0, &["going on from"]).json();
        assert_eq!([&resumed["result"], &resumed["apgcodes"]], [&whole["result"], &whole["apgcodes"]]);
    }
}

#[test]
fn a_checkpoint_replaces_no_other_file() {
    let folder = Folder::new();
    folder.life(&format!("{ENDLESS} --max-time 0.01s --checkpoint other.json")).ok();
    folder.write("cut.json", &folder.read("other.json")[..40]);
    folder.write("ship.rle", "bo$2bo$3o!");
    for (file, cause) in
        [("other.json", "another search"), ("cut.json", "no checkpoint"), ("ship.rle", "no checkpoint")]
    {
        let before = folder.read(file);
        folder.life(&format!("solve --width 4 --checkpoint {file}")).ends_with(1, &[file, cause]);
        assert_eq!(folder.read(file), before);
    }
}

/// The rows are the front of a copperhead, worked out from its cells, and the search may not leave them. So if the order of
/// rows ever changes, this ends in `none`.
#[test]
fn a_stored_checkpoint_keeps_its_meaning() {
    let (folder, search) =
        (Folder::new(), "--width 10 --period 10 --move 0,1 --rule B3/S23 --symmetry flip-x");
    let branch = json!({"path": [1, 2, 0, 0, 0, 1, 1, 1, 1, 3, 3, 2, 6, 6, 3, 1, 2, 2, 6, 2, 0, 4, 6, 1, 0, 2, 2, 6, 1, 7, 7, 4, 14, 1, 2, 3, 4, 6, 8, 0], "next": 0, "floor": 40});
    let position = json!({"lines": 16, "has_come_near_end": false, "branches": [branch]});
    let stored =
        json!({"life_solve": 1, "problem": search, "position": position, "solutions": [], "partial": null});
    folder.write("c.json", stored.to_string());
    assert_eq!(
        folder.life(&format!("solve {search} --checkpoint c.json --json")).json()["names"],
        json!(["copperhead"])
    );
}
