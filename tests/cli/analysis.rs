//! `identify`, `census`, `search`, `run --until stable` and `soup --id`.

use life_core::analysis::{AnalysisOptions, CENSUS_TIME, IDENTIFY_TIME, PERIOD_TIME};
use life_core::soups::SearchOptions;
use life_picture::numbers::grouped;
use serde_json::json;

use crate::support::{Folder, life};

#[test]
fn the_help_gives_the_default_budgets_of_the_library() {
    let (analysis, search) = (AnalysisOptions::default(), SearchOptions::default());
    let minutes = PERIOD_TIME.as_secs() / 60;
    for (command, default) in [
        (
            "identify",
            format!(
                "[default: {IDENTIFY_TIME:?} to identify, {minutes}m with --period, {CENSUS_TIME:?} to find a lifespan]"
            ),
        ),
        ("census", format!("repeat [default: 10^{}]", (analysis.max_generations as f64).log10())),
        ("search", format!("generations [default: {}]", grouped(search.max_generations))),
        ("search", format!("cells [default: {}]", grouped(search.max_population))),
    ] {
        let help = life(&format!("{command} --help")).ok();
        assert!(Vec::from_iter(help.split_whitespace()).join(" ").contains(&default), "{default}\n{help}");
    }
}

#[test]
fn identify_describes_a_spaceship() {
    let answer = life("identify xq4_153 --json").json();
    let wanted = json!({"kind": "spaceship", "period": 4, "speed": "c/4 diagonal", "apgcode": "xq4_153", "name": "glider"});
    wanted.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&answer[key], value));
    assert!(life("identify copperhead").ok().contains("speed       c/10 orthogonal\n"));
    assert!(life("identify block --json").json()["speed"].is_null());
}

#[test]
fn a_spent_budget_is_an_answer_with_a_hint() {
    let done = life("identify acorn --max-generations 100 --json").ends_with(0, &["--max-generations"]);
    let answer = done.json();
    assert_eq!([&answer["kind"], &answer["limit"]], ["unknown", "generation"]);
}

#[test]
fn census_counts_named_objects() {
    let census = life("census r-pentomino --json").json();
    assert_eq!((&census["lifespan"], &census["population"]), (&json!("1103"), &json!("116")));
    assert_eq!(
        census["objects"][0],
        json!({"apgcode": "xs4_33", "name": "block", "count": 8, "kind": "still-life"})
    );
    assert!(life("census r-pentomino").ok().contains("    6  glider   xq4_153\n"));
    assert!(life("census gosper-gun").ok().contains("grows for ever"));
}

#[test]
fn several_guns_and_puffers_are_each_listed() {
    let folder = Folder::new();
    folder.life("compose gosper-gun blinker-puffer@-200,-200 -o both.rle").ok();
    let answer = folder.life("identify both.rle --json").json();
    let wanted = json!({"kind": "grows", "period": 120, "dx": null, "speed": null, "apgcode": null});
    wanted.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&answer[key], value));
    assert_eq!([&answer["objects"][0]["kind"], &answer["objects"][1]["kind"]], ["gun", "puffer"]);
    assert!(folder.life("identify both.rle").ok().contains("15 × blinker, 4 × glider each period"));
}

#[test]
fn an_unknown_gives_its_reason() {
    let folder = Folder::new();
    folder.life("compose gosper-gun glider@-2990,-3000 -o doomed.rle").ok();
    let reason = "its guns or puffers did not predict its later generations";
    for command in ["identify", "census"] {
        let command = format!("{command} doomed.rle --max-generations 3000");
        assert!(folder.life(&command).stdout.contains(&format!("\nreason      {reason}\n")));
        assert_eq!(folder.life(&format!("{command} --json")).json()["reason"], reason);
    }
}

#[test]
fn a_wrong_period_or_prefix_brings_a_note() {
    assert_eq!(life("identify pulsar --period 3000000 --json").json()["period"], 3);
    life("identify pulsar --period 4").ends_with(0, &["does not recur after 4 generations"]);
    life("identify pulsar --period 0").ends_with(2, &["--period"]);
    life("info xq5_27").ends_with(0, &["spaceship of period 5", "B3/S23", "--rule"]);
}

#[test]
fn a_run_until_stable_ends_at_the_lifespan() {
    let end = life("run r-pentomino --until stable --json").json();
    assert_eq!((&end["generation"], &end["population"]), (&json!("1103"), &json!("116")));
    life("run gosper-gun --until stable").ends_with(1, &["grows for ever"]);
    life("run acorn --until stable --max-generations 50").ends_with(1, &["unknown", "--max-generations"]);
    life("run acorn -g 5 --max-time 1s").ends_with(2, &["--until stable"]);
}

/// Runs `pattern` until stable, stopped by its budget after so many `generations`, and gives the checkpoint's.
fn stopped(folder: &Folder, pattern: &str, generations: u64, checkpoint: &str) -> u64 {
    let run =
        format!("run {pattern} --until stable --max-generations {generations} --checkpoint {checkpoint}");
    folder.life(&run).ends_with(1, &["--max-generations", &format!("life run {checkpoint} --until stable")]);
    folder.life(&format!("info {checkpoint} --json")).json()["generation"].as_str().unwrap().parse().unwrap()
}

fn settled(folder: &Folder, arguments: &str) -> String {
    folder.life(&format!("run {arguments} --until stable --max-time 1h -o -")).ok()
}

#[test]
fn a_run_until_stable_resumes_to_the_same_end() {
    let folder = Folder::new();
    folder.life("run acorn -g 33 -o start.rle").ok();
    let first = stopped(&folder, "start.rle", 1000, "a.rle");
    assert!(first > 33 && stopped(&folder, "a.rle", 1000, "b.mc") > first);
    for name in ["a.rle", "a.rle.start"] {
        std::fs::remove_file(folder.path(name)).unwrap();
    }
    let whole = settled(&folder, "start.rle");
    assert_eq!([settled(&folder, "b.mc --checkpoint b.mc"), settled(&folder, "b.mc")], [whole.as_str(); 2]);
    assert_eq!(folder.names(), ["b.mc", "start.rle"]);
}

/// Together, oscillators of periods 30 and 46 look unsettled for a while.
#[test]
fn a_checkpoint_beyond_the_lifespan_goes_back_to_the_start() {
    let (folder, cycle) = (Folder::new(), "both.cells");
    let drawn = |name: &str| {
        let text = life(&format!("convert {name} - --to cells")).ok();
        String::from_iter(text.split_inclusive('\n').filter(|line| !line.starts_with('!')))
    };
    folder.write(cycle, ["queen-bee-shuttle", "twin-bees-shuttle"].map(drawn).join(&".\n".repeat(20)));
    assert_eq!(folder.life(&format!("run {cycle} --until stable --json")).json()["generation"], "0");
    assert!(stopped(&folder, cycle, 500, "a.mc") > 0);
    stopped(&folder, "a.mc", 500, "b.mc");
    assert_eq!(settled(&folder, "b.mc --checkpoint b.mc"), settled(&folder, cycle));
    folder.write("a.mc.start", "o!");
    folder.life("run a.mc --until stable").ends_with(1, &["missing or changed", "a.mc.start"]);
}

#[test]
fn a_soup_from_a_search_can_be_made_again() {
    let (folder, haul) = (Folder::new(), life("search --root t --first 5 --soups 40 --json").json());
    assert_eq!(haul["soups"], 40);
    let longest = &haul["longest_lived"][0];
    folder.life(&format!("soup --id {} -o soup.rle", longest["id"].as_str().unwrap())).ok();
    assert_eq!(folder.life("census soup.rle --json").json()["lifespan"], longest["lifespan"]);
    assert!(life("search --root t --first 5 --soups 40").ok().contains("40 (t5 to t44)"));
    life("soup 8x8 --id t5").ends_with(2, &["--id"]);
}

#[test]
fn a_search_is_the_same_on_any_threads_and_instructions() {
    let plain = life("search --soups 200 --threads 1 --simd portable --json").json();
    assert_eq!(life("search --soups 200 --threads 3 --json").json(), plain);
    let foreign = if cfg!(target_arch = "x86_64") { "neon" } else { "avx2" };
    life(&format!("search --soups 1 --simd {foreign}")).ends_with(1, &["does not have", foreign]);
}

#[test]
fn identify_gives_details_where_they_apply() {
    let keys = ["mod", "volatility", "symmetry", "min_rule", "emits", "growth_exponent"];
    let details = |name: &str| {
        let answer = life(&format!("identify {name} --json")).json();
        json!(keys.map(|key| answer.get(key).unwrap().clone()))
    };
    assert_eq!(details("glider"), json!([2, null, "C1", "B3aijn/S2ae3jnr", null, null]));
    let gliders = json!([{"apgcode": "xq4_153", "name": "glider", "count": 1, "kind": "spaceship"}]);
    assert_eq!(details("gosper-gun"), json!([30, null, null, null, gliders, 1.0]));
    let text = life("identify max --max-generations 8192 --max-time 5m").ok();
    assert!(text.contains("(an estimate)"), "{text}");
}

#[test]
fn a_search_of_standard_input_counts_as_one_of_the_same_soups_does() {
    let soups = (0..5).map(|number| life(&format!("soup --id s{number} --symmetry C2_4")).ok());
    let piped = Folder::new().life_with_input("search --stdin --json", &String::from_iter(soups)).json();
    let made = life("search --root s --soups 5 --symmetry C2_4 --json").json();
    let column = |haul: &serde_json::Value, list: &str, key: &str| {
        Vec::from_iter(haul[list].as_array().unwrap().iter().map(|entry| entry[key].clone()))
    };
    for (list, key) in [("objects", "apgcode"), ("objects", "count"), ("longest_lived", "lifespan")] {
        assert_eq!(column(&piped, list, key), column(&made, list, key));
    }
}

#[test]
fn patterns_on_standard_input_may_come_in_any_layout() {
    let search = |input: &str| Folder::new().life_with_input("search --stdin --json", input);
    let haul = search("\u{feff}#C wow!\r\nx = 2, y = 2\r\n2o$\r\n2o!3o!\n\nb!\n#C the end\n").json();
    assert_eq!((&haul["soups"], haul["objects"].as_array().unwrap().len()), (&json!(3), 2));
    assert_eq!(search("x = 3, y = 1\n3o!\nFound in 1970. Wow!\n2o\n$2o!\nThe end.\n").json()["soups"], 2);
    search("3o!\n2o$2%o!\n3o!").ends_with(1, &["pattern 1 of standard input"]);
    search("3o!\nx = 1, y = 1, rule = B36/S23\no!").ends_with(1, &["B36/S23", "--rule"]);
    search("").ends_with(1, &["no pattern"]);
    life("search --stdin --soups 5").ends_with(2, &["--soups"]);
}

#[test]
fn a_search_names_the_limit_of_each_unsettled_soup() {
    for (flags, limit, option) in [
        ("-r B2/S", "population", "--max-population"),
        ("--max-generations 8", "generation", "--max-generations"),
    ] {
        let search = format!("search --root u --soups 2 {flags}");
        let unsettled = json!([{"id": "u0", "limit": limit}, {"id": "u1", "limit": limit}]);
        assert_eq!(life(&format!("{search} --json")).json()["unsettled"], unsettled);
        life(&search).ends_with(0, &[option, "u0, u1"]);
    }
}
