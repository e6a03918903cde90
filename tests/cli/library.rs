//! Names as a PATTERN, and the folders of `LIFE_PATTERN_PATH`.

use std::{env, fs};

use serde_json::json;

use crate::support::{Done, Folder, life};

const SHIP: &str = "#N Private ship\nx = 4, y = 6, rule = B35y/S1e2-ci3-a5i\n2b2o$b2o$3bo$o2bo2$bo!\n";

#[test]
fn names_that_look_like_something_else_are_names() {
    for (name, population) in [
        ("101", "64"),
        ("25P3H1V0.1", "25"),
        ("$rats", "32"),
        ("eater/block-frob", "20"),
        ("(23,5)c/79-herschel-climber", "19"),
    ] {
        let info = life(&format!("info {name} --json")).json();
        assert_eq!(
            (&info["population"], &info["format"]),
            (&json!(population), &json!("built-in")),
            "{name}"
        );
        assert!(life(&format!("compose block {name}@50,-50,rot90")).ok().contains('!'));
    }
    life("info eater/blok-frob").ends_with(1, &["did you mean eater/block frob"]);
    assert!(!life("info old/glider.rle").ends_with(1, &["no such file"]).stderr.contains("mean"));

    let folder = Folder::new();
    folder.write("101", "o!");
    assert_eq!(folder.life("info 101 --json").json()["population"], "1");
}

#[test]
fn patterns_filters_by_kind_period_and_speed() {
    let ships = life("patterns --kind spaceship --period 7 --speed c/7d --json").json();
    let lobster = json!([{
        "name": "lobster", "behaviour": "spaceship, c/7 diagonal", "description": "", "credit": "Matthias Merzenich, 2011",
        "rule": "B3/S23", "title": "lobster", "aliases": ["83P7H1V1"], "category": "spaceship", "kind": "spaceship",
        "period": 7, "speed": "c/7 diagonal", "lifespan": null, "file": null,
    }]);
    assert_eq!(ships, lobster);
    life("patterns --kind gun --period 2").ends_with(1, &["no pattern meets"]);
    life("patterns --kind gnu").ends_with(2, &["gnu", "methuselah"]);
    life("patterns --speed fast").ends_with(2, &["fast", "c/2"]);
}

#[test]
fn own_folders_give_patterns_and_names() {
    let folder = Folder::new();
    ["mine", "more"].iter().for_each(|name| fs::create_dir(folder.path(name)).unwrap());
    folder.write("more/a.rle", SHIP);
    folder.write("mine/two.rle", "x = 1, y = 1\no!\nx = 3, y = 1\n3o!\n");
    let life = |arguments: &str| {
        let mut command = folder.command(arguments);
        Done::from(
            command
                .env("LIFE_PATTERN_PATH", env::join_paths(["mine", "", "more", "lost"]).unwrap())
                .spawn()
                .unwrap(),
        )
    };
    assert_eq!(life("run 3o! -g 1").ends_with(0, &[]).stderr, "");
    life("run private-ship -g 7 -o later.rle").ends_with(0, &["cannot read the folder of patterns lost"]);
    assert_eq!(life("identify later.rle --json").json()["name"], "Private ship");
    assert_eq!(life("census later.rle --json").json()["objects"][0]["name"], "Private ship");
    assert_eq!(life("patterns private --json").json()[0]["aliases"], json!(["a"]));
    life("info privat-ship").ends_with(1, &["did you mean Private ship"]);
    // A file is guarded as it would be by its path.
    life("convert two mine/two.rle").ends_with(1, &["its other patterns"]);
}
