//! `identify`, `census`, `search`, `run --until stable` and `soup --id`.

use serde_json::json;

use crate::support::{Folder, life};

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
    assert_eq!(done.json()["kind"], "unknown");
}

#[test]
fn census_counts_named_objects() {
    let census = life("census r-pentomino --json").json();
    assert_eq!((&census["lifespan"], &census["population"]), (&json!("1103"), &json!("116")));
    assert_eq!(census["objects"][0], json!({"apgcode": "xs4_33", "name": "block", "count": 8}));
    assert!(life("census r-pentomino").ok().contains("    6  glider   xq4_153\n"));
    assert!(life("census gosper-gun").ok().contains("grows for ever"));
}

#[test]
fn a_run_until_stable_ends_at_the_lifespan() {
    let end = life("run r-pentomino --until stable --json").json();
    assert_eq!((&end["generation"], &end["population"]), (&json!("1103"), &json!("116")));
    life("run gosper-gun --until stable").ends_with(1, &["grows for ever"]);
    life("run acorn --until stable --max-generations 50").ends_with(1, &["unknown", "--max-generations"]);
    life("run acorn -g 5 --max-time 1s").ends_with(2, &["--until stable"]);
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
