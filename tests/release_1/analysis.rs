//! `life identify`, `life census` and `life search`.

use serde_json::json;

use crate::support::{assert_holds, expect, status};

#[test]
fn identify_describes_what_recurs() {
    expect(
        "identify glider --max-time 1h",
        json!({
            "kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "speed": "c/4 diagonal", "apgcode": "xq4_153",
            "name": "glider", "min_population": "5", "max_population": "5", "heat": 4.0, "lifespan": null,
            "objects": null,
        }),
    );
    expect(
        "identify beacon --max-time 1h",
        json!({
            "kind": "oscillator", "period": 2, "dx": 0, "dy": 0, "speed": null, "min_population": "6",
            "max_population": "8",
        }),
    );
}

#[test]
fn identify_describes_what_does_not() {
    expect(
        "identify diehard --max-time 1h",
        json!({
            "kind": "settles", "period": null, "dx": null, "dy": null, "speed": null, "apgcode": null,
            "min_population": null, "max_population": null, "heat": null, "lifespan": "130", "objects": [],
        }),
    );
    let blocks = json!({"apgcode": "xs4_33", "name": "block", "count": 8});
    assert_holds(
        &expect("identify r-pentomino --max-time 1h", json!({"lifespan": "1103"}))["objects"][0],
        blocks,
    );
    expect("identify gosper-gun --max-time 1h", json!({"kind": "gun", "period": 30, "apgcode": "yl30"}));
    expect("identify blinker-puffer --max-time 1h", json!({"kind": "puffer", "period": 8}));
    expect("identify soup:2x2 --density 0 --max-time 1h", json!({"kind": "empty", "name": null}));
    expect(
        "identify acorn --max-generations 100 --max-time 1h",
        json!({"kind": "unknown", "lifespan": null}),
    );
}

#[test]
fn census_has_three_endings() {
    let settled = json!({"ending": "settles", "lifespan": "1103", "population": "116"});
    let gliders = json!({"apgcode": "xq4_153", "name": "glider", "count": 6});
    assert_holds(&expect("census r-pentomino --max-time 1h", settled)["objects"][1], gliders);
    expect(
        "census gosper-gun --max-time 1h",
        json!({
            "ending": "grows", "lifespan": null, "population": null,
            "objects": [{"apgcode": "yl30", "count": 1}],
        }),
    );
    expect(
        "census acorn --max-generations 100 --max-time 1h",
        json!({"ending": "unknown", "lifespan": null, "population": null}),
    );
}

#[test]
fn search_reports_a_haul() {
    let haul = expect(
        "search --root demo --first 30 --soups 2 --threads 2 --simd portable",
        json!({
            "soups": 2, "root": "demo", "first": "30", "rule": "B3/S23",
            "longest_lived": [{"id": "demo31", "lifespan": "7621"}, {"id": "demo30"}],
        }),
    );
    let mango = haul["objects"].as_array().unwrap().iter().find(|object| object["name"] == "mango").unwrap();
    assert_holds(mango, json!({"apgcode": "xs8_69ic", "count": 1, "samples": ["demo31"]}));
    expect("search --soups 1", json!({"root": "life", "first": "0"}));
}

#[test]
fn search_takes_a_rule_and_limits() {
    for flag in ["-r", "--rule"] {
        expect(&format!("search --soups 3 {flag} B/S"), json!({"rule": "B/S", "objects": []}));
    }
    let search = "search --root demo --first 31 --soups 1 --rule B3/S23:T64,64";
    expect(search, json!({"longest_lived": [{"id": "demo31"}]}));
    for limit in ["--max-generations", "--max-population"] {
        let objects = json!([{"apgcode": "zz_UNKNOWN", "name": null, "count": 1}]);
        expect(&format!("{search} {limit} 10"), json!({"objects": objects}));
    }
    for set in ["neon", "avx2", "avx512"] {
        assert!(matches!(status(&format!("search --soups 1 --simd {set}")), Some(0 | 1)), "{set}");
    }
}
