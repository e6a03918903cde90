//! The PATTERN argument, and the small commands.

use serde_json::json;

use crate::support::{Folder, GLIDER, life};

#[test]
fn plain_life_points_to_play() {
    assert!(life("").ok().contains("life play"));
    life("convret").ends_with(2, &["convert"]);
}

#[test]
fn a_pattern_can_be_named_in_five_ways() {
    let folder = Folder::new();
    folder.write("g.rle", GLIDER);
    for (argument, format) in
        [("g.rle", "rle"), ("-", "rle"), ("Glider", "built-in"), ("xq4_153", "apgcode"), ("soup:5x1", "soup")]
    {
        let density = if format == "soup" { "--density 1" } else { "" };
        let info = folder.life_with_input(&format!("info {argument} {density} --json"), GLIDER).json();
        assert_eq!((&info["population"], &info["format"]), (&json!("5"), &json!(format)));
    }
}

#[test]
fn from_settles_what_two_columns_mean() {
    let folder = Folder::new();
    folder.write("pairs.txt", "1 1\n0 1\n");
    folder.life("info pairs.txt").ends_with(1, &["--from matrix"]);
    for (format, population) in [("matrix", "3"), ("life106", "2")] {
        assert_eq!(
            folder.life(&format!("run pairs.txt --from {format} -g 0 --json")).json()["population"],
            population
        );
    }
    folder.life("info pairs.txt --from png").ends_with(1, &["pairs.txt", "PNG"]);
    folder.life("info pairs.txt --from excel").ends_with(2, &["excel", "matrix"]);
}

#[test]
fn a_file_wins_over_a_name_but_a_folder_does_not() {
    let folder = Folder::new();
    folder.write("acorn", GLIDER);
    std::fs::create_dir(folder.path("block")).unwrap();
    assert_eq!(folder.life("info acorn --json").json()["population"], "5");
    assert_eq!(folder.life("info block --json").json()["population"], "4");
}

#[test]
fn an_unknown_name_gets_suggestions() {
    life("info gilder").ends_with(1, &["gilder", "did you mean glider"]);
    life("info gospers-gun").ends_with(1, &["did you mean gosper-gun"]);
    life("info lost/glider.rle").ends_with(1, &["lost/glider.rle", "no such file"]);
    life("info .").ends_with(1, &["folder"]);
    life("info soup:12").ends_with(2, &["64x48"]);
}

#[test]
fn a_bad_file_is_named_with_its_line_and_nothing_is_overwritten() {
    let folder = Folder::new();
    folder.write("bad.mc", "[M2]\n*$\n4 0 0 0 7\n");
    folder.write("out.rle", GLIDER);
    folder.life("convert bad.mc out.rle").ends_with(1, &["bad.mc: line 3"]);
    assert_eq!(folder.read("out.rle"), GLIDER);
}

#[test]
fn info_shows_names_and_comments_as_harmless_text() {
    let folder = Folder::new();
    folder.write("g.rle", format!("#N Walker\n#C in \x1b[31mred\n{GLIDER}"));
    let text = folder.life("info g.rle").ok();
    assert!(text.contains("Walker") && text.contains("red") && !text.contains('\x1b'), "{text}");
    assert!(!folder.life("info \x1b[2Jgone").stderr.contains('\x1b'));
}

#[test]
fn a_bounded_rule_centres_a_built_in_and_counts_what_it_drops() {
    assert_eq!(life("info acorn --rule B3/S23:T8,8 --json").json()["bounds"]["x"], "-3");
    life("info soup:10x10 --density 1 --rule B3/S23:P8,8").ends_with(0, &["dropped 36 cells"]);
}

#[test]
fn convert_follows_the_extension_unless_told_otherwise() {
    let folder = Folder::new();
    for (target, format) in [
        ("a.rle", "rle"),
        ("a.MC", "mc"),
        ("a.cells", "cells"),
        ("a.lif", "life106"),
        ("a.txt", "text"),
        ("a.mc.gz", "mc"),
        ("b.rle --to life105", "life105"),
    ] {
        folder.life(&format!("convert pulsar {target}")).ok();
        let info = folder.life(&format!("info {} --json", target.split(' ').next().unwrap())).json();
        assert_eq!((&info["format"], &info["population"]), (&json!(format), &json!("48")));
    }
    assert!(std::fs::read(folder.path("a.mc.gz")).unwrap().starts_with(b"\x1f\x8b"));
    folder.life("convert replicator a.cells").ends_with(0, &["warning", "B36/S23"]);
    folder.life("convert pulsar a.doc").ends_with(2, &["--to"]);
}

#[test]
fn an_absurd_output_is_refused_with_a_way_forward() {
    let folder = Folder::new();
    folder.life("run max -g 2^40 -o vast.cells").ends_with(1, &["vast.cells", ".mc"]);
    assert!(folder.names().is_empty());
}

#[test]
fn a_soup_is_the_same_for_good_and_in_every_command() {
    let soup = life("soup 12x3 --seed 7 --density 0.4").ok();
    assert!(soup.ends_with("\n2bo2bo2bobo$obo3b3o$bobob2o3bo!\n"), "{soup}");
    assert_eq!(life("convert soup:12x3 - --seed 7 --density 0.4").ok(), soup);
    life("soup 4x4 --density 1.5").ends_with(2, &["0 to 1"]);
}

#[test]
fn patterns_lists_and_searches() {
    assert!(life("patterns").ok().lines().count() >= 40);
    let guns = life("patterns GOSPER").ok();
    assert!(guns.contains("gosper-gun") && guns.contains("period 30") && !guns.contains("acorn"), "{guns}");
    assert_eq!(life("patterns acorn --json").json()[0]["credit"], "Charles Corderman");
    life("patterns acron").ends_with(1, &["acorn"]);
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(life(&format!("completions {shell}")).ok().contains("max-memory"), "{shell}");
    }
}
