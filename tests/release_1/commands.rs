//! The small commands, and help.

use serde_json::{Value, json};

use crate::support::{Folder, GLIDER, expect, text};

#[test]
fn info_describes_a_file() {
    let folder = Folder::new();
    let file = "#CXRLE Pos=-7,2 Gen=9\n#N Ant\n#C One\n#C Two\nx = 3, y = 1, rule = B36/S23\n3o!\n";
    std::fs::write(folder.path("a.rle"), file).unwrap();
    folder.expect(
        "info a.rle",
        json!({
            "generation": "9", "population": "3", "rule": "B36/S23", "format": "rle", "name": "Ant",
            "bounds": {"x": "-7", "y": "2", "width": "3", "height": "1"}, "comments": ["One", "Two"],
        }),
    );
    std::fs::write(folder.path("empty.rle"), "x = 0, y = 0\n!\n").unwrap();
    folder.expect("info empty.rle", json!({"bounds": null, "name": null, "comments": []}));
}

#[test]
fn convert_works_as_a_filter() {
    assert_eq!(Folder::new().bytes("convert - -", ".O.\n..O\nOOO\n"), GLIDER.as_bytes());
}

#[test]
fn soup_gives_the_same_cells_for_good() {
    // From the generator in docs/commands.md.
    assert_eq!(text("soup 8x2 --seed 7 --density 0.6 --to text"), "** *  *\n** ****\n");

    // The SHA-256 of "abc" has 120 ones, and starts with ba78.
    let folder = Folder::new();
    folder.text("soup --id abc -o a.txt");
    assert!(folder.read("a.txt").starts_with(b"* *** *  ****"));
    folder.expect("info a.txt", json!({"population": "120"}));
}

#[test]
fn patterns_lists_and_filters() {
    let entries = |arguments| -> Vec<Value> { serde_json::from_str(&text(arguments)).unwrap() };
    let (all, guns) = (entries("patterns --json"), entries("patterns gosper --json"));
    for entry in &all {
        assert!(
            ["name", "behaviour", "description", "credit"].iter().all(|key| entry[key].is_string()),
            "{entry}"
        );
    }
    assert!(guns.len() < all.len() && guns.iter().any(|entry| entry["name"] == "gosper-gun"));
    assert!(text("patterns").contains("gosper-gun"));
    expect("patterns nothing-mentions-this", json!([]));
}

#[test]
fn classic_displays_writes_and_quits() {
    let board = |rows: &[&str]| -> String {
        (0..20).map(|y| format!("{:20}\n", rows.get(y).unwrap_or(&""))).collect()
    };
    let (across, down) = (board(&["", "***"]), board(&[" *", " *", " *"]));
    let folder = Folder::new();
    std::fs::write(folder.path("line.txt"), &across).unwrap();
    for (option, keys, written) in
        [("", "dwq", "line-1.txt"), ("-o a.txt", "DWQ", "a.txt"), ("--output b.txt", "d\nw\n", "b.txt")]
    {
        let shown = String::from_utf8(folder.bytes(&format!("classic line.txt {option}"), keys)).unwrap();
        assert!(shown.starts_with(&across) && shown.contains(&down), "{shown}");
        assert_eq!(folder.read(written), down.as_bytes());
    }
    assert!(text("classic").contains('*'));
}

#[test]
fn completions_serve_five_shells() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(text(&format!("completions {shell}")).contains("life"), "{shell}");
    }
}

#[test]
fn there_is_help_and_a_version() {
    let commands =
        "play serve run info identify census search convert soup patterns render classic completions";
    for command in commands.split(' ') {
        for arguments in [format!("{command} -h"), format!("{command} --help"), format!("help {command}")] {
            assert!(text(&arguments).contains(command), "{arguments}");
        }
    }
    for arguments in ["", "-h", "--help", "help"] {
        assert!(text(arguments).contains("run"), "{arguments}");
    }
    for flag in ["-V", "--version"] {
        assert!(text(flag).starts_with(concat!("life ", env!("CARGO_PKG_VERSION"))), "{flag}");
    }
}
