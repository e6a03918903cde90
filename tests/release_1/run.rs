//! `life run`.

use serde_json::{Value, json};

use crate::support::{Folder, assert_holds, expect, status, text};

#[test]
fn json_describes_the_result() {
    let bounds = json!({"x": "-240", "y": "-258", "width": "501", "height": "525"});
    let expected = json!({"generation": "1103", "population": "116", "rule": "B3/S23", "bounds": bounds});
    for goal in ["-g 1103", "--generations 1103", "--until 1103", "--until STABLE --max-time 1h"] {
        let result = expect(&format!("run r-pentomino {goal}"), expected.clone());
        assert!(result["engine"].is_string() && result["seconds"].is_number(), "{result}");
    }
    expect("run diehard -g 130", json!({"population": "0", "bounds": null}));
    expect("run glider -g 4e30", json!({"bounds": {"x": format!("1{:030}", 0)}}));
}

#[test]
fn the_wait_for_stability_has_a_budget() {
    expect("run diehard --until stable --max-generations 1e6 --max-time 1h", json!({"generation": "130"}));
    assert_eq!(status("run acorn --until stable --max-generations 100"), Some(1));
}

#[test]
fn every_prints_rows() {
    let csv = text("run diehard -g 130 --every 200");
    let columns = Vec::from_iter(csv.lines().map(|row| Vec::from_iter(row.split(',').take(6)).join(",")));
    assert_eq!(columns, ["generation,population,x,y,width,height", "0,7,0,0,8,3", "130,0,,,,"]);

    let lines = text("run glider -g 8 --every 4 --engine tiles --json");
    let rows: Value = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect();
    let row = |generation: &str, corner: &str| {
        let bounds = json!({"x": corner, "y": corner, "width": "3", "height": "3"});
        json!({
            "generation": generation, "population": "5", "rule": "B3/S23", "bounds": bounds,
            "engine": "tiles",
        })
    };
    assert_holds(&rows, json!([row("0", "0"), row("4", "1"), row("8", "2")]));
    assert!(rows[2]["seconds"].is_number());
}

#[test]
fn a_pattern_on_standard_output_moves_the_summary_to_standard_error() {
    for options in ["-o - --to apgcode", "--to apgcode"] {
        let output = Folder::new().output(&format!("run glider -g 4 --json {options}"), "");
        assert_eq!(output.stdout, b"xq4_153\n");
        // Warnings share the stream.
        let messages = String::from_utf8(output.stderr).unwrap();
        let summary = messages.lines().find_map(|line| serde_json::from_str(line).ok()).expect(&messages);
        assert_holds(&summary, json!({"generation": "4"}));
    }
}

#[test]
fn a_run_goes_on_from_its_files() {
    let folder = Folder::new();
    for (option, name, format) in [
        ("-o", "out.rle", "rle"),
        ("--checkpoint", "state.rle", "rle"),
        ("--checkpoint", "state", "mc"),
        ("--checkpoint-interval 10m --checkpoint", "state.mc", "mc"),
    ] {
        folder.text(&format!("run r-pentomino -g 100 {option} {name}"));
        folder.expect(&format!("info {name}"), json!({"format": format, "generation": "100"}));
        for goal in ["--until 1103", "-g 1003"] {
            folder.expect(&format!("run {name} {goal}"), json!({"generation": "1103", "population": "116"}));
        }
    }
}

#[test]
fn plot_draws_an_svg() {
    let folder = Folder::new();
    folder.text("run acorn -g 100 --plot population.svg");
    assert!(String::from_utf8(folder.read("population.svg")).unwrap().contains("<svg"));
}

#[test]
fn engines_can_be_chosen_and_tuned() {
    for (options, expected) in [
        ("--engine auto", json!({})),
        ("--engine tiles --threads 2", json!({"engine": "tiles"})),
        ("--engine HashLife --simd portable", json!({"engine": "hashlife"})),
        ("--engine dense --rule B3/S23:T64,64", json!({"engine": "dense"})),
        ("--engine bitmap --count popcount", json!({"engine": "bitmap"})),
        ("--engine bitmap --count table", json!({"engine": "bitmap"})),
    ] {
        assert_eq!(expect(&format!("run glider -g 40 {options}"), expected)["population"], "5");
    }
    // These depend on the machine or the build, so they may fail, but not as wrong usage.
    for options in ["--simd neon", "--simd avx2", "--simd AVX512", "--engine gpu"] {
        assert!(matches!(status(&format!("run glider -g 4 {options}")), Some(0 | 1)), "{options}");
    }
}

#[test]
fn the_bitmap_engine_reports_its_array() {
    let [tight, roomy] = ["tight", "8.5"].map(|resize| {
        let result =
            expect(&format!("run glider -g 100 --engine bitmap --resize {resize}"), json!({"bitmap": {}}));
        ["width", "height", "resizes"].map(|key| result["bitmap"][key].as_u64().expect(key))
    });
    assert!(tight[0] < roomy[0] && tight[1] < roomy[1] && tight[2] > roomy[2], "{tight:?} {roomy:?}");
}
