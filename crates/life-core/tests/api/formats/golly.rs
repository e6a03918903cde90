//! Comparisons with Golly's command-line program. `.ci/checks/golly.sh` installs it and runs them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use fastrand::Rng;
use life_core::{EngineKind, ErrorKind, Settings, Simulation, Soup};

use super::*;

/// Runs `bgolly`. HashLife writes macrocell, which keeps the position; QuickLife writes only the shape.
fn bgolly(test: &str, file: &str, generations: u32, algorithm: &str) -> Pattern {
    let path = |name: &str| Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{test}-{name}"));
    let (input, output) = (path("in"), path(if algorithm == "HashLife" { "out.mc" } else { "out.rle" }));
    fs::write(&input, file).unwrap();
    fs::write(&output, "").unwrap();
    let run = Command::new("bgolly")
        .args(["-q", "-q", "-a", algorithm, "-m", &generations.to_string(), "-o"])
        .args([&output, &input])
        .output()
        .expect("bgolly is installed");
    let result = try_load(fs::read(output).unwrap());
    result.unwrap_or_else(|error| panic!("{error}, from {file}\n{run:?}")).pattern
}

fn digits(rng: &mut Rng, most: u8) -> String {
    (0..=most)
        .filter(|&count| rng.u8(..) < if count == 0 { 60 } else { 100 })
        .map(|count| count.to_string())
        .collect()
}

fn isotropic_list(rng: &mut Rng) -> String {
    let letters = ["ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce"];
    let mut list = digits(rng, 0);
    for (count, letters) in (1..).zip(letters) {
        let some: String = letters.chars().filter(|_| rng.bool()).collect();
        if !some.is_empty() && some.len() < letters.len() {
            list += &format!("{count}{}{some}", if rng.bool() { "-" } else { "" });
        }
    }
    list + if rng.bool() { "8" } else { "" }
}

fn random_rule(rng: &mut Rng) -> String {
    let map = |rng: &mut Rng, length| {
        let start: String = (1..length).map(|_| rng.alphanumeric()).collect();
        start + rng.choice(["A", "Q", "g", "w"]).unwrap()
    };
    match rng.u8(0..10) {
        0 => "B3/S23".into(),
        1 | 2 => format!("B{}/S{}", digits(rng, 8), digits(rng, 8)),
        3 => format!("B{}/S{}H", digits(rng, 6), digits(rng, 6)),
        4 => format!("B{}/S{}V", digits(rng, 4), digits(rng, 4)),
        5 | 6 => format!("B{}/S{}", isotropic_list(rng), isotropic_list(rng)),
        7 => format!("W{}", 2 * rng.u8(0..128)),
        // Golly's two-state engines read the hexagonal MAP in another order than it documents.
        8 => format!("MAP{}", map(rng, 6)),
        _ => format!("MAP{}", map(rng, 86)),
    }
}

fn random_grid(rng: &mut Rng, width: u64, height: u64) -> String {
    let shift = rng.i32(-5..=5);
    match rng.u8(0..14) {
        0 => format!(":P{width},{height}"),
        1 => format!(":T{width},{height}"),
        2 => format!(":T{width}{shift:+},{height}"),
        3 => format!(":T{width},{height}{shift:+}"),
        4 => format!(":{}0,{height}", if rng.bool() { 'T' } else { 'P' }),
        5 => format!(":{}{width},0", if rng.bool() { 'T' } else { 'P' }),
        6 => format!(":K{width}*{shift:+},{height}"),
        7 => format!(":K{width},{height}*{shift:+}"),
        8 => format!(":K{width},{height}"),
        9 => format!(":C{width},{height}"),
        10 => format!(":S{}", width.max(height)),
        _ => String::new(),
    }
}

/// Whether one step can fill the background and the next empty it, which Golly's HashLife refuses.
fn flashes(rule: &str) -> bool {
    let is_map_b0 = rule
        .strip_prefix("MAP")
        .is_some_and(|table| !table.starts_with(|c| matches!(c, 'A'..='Z' | 'a'..='f')));
    let full = match rule.chars().next_back() {
        _ if is_map_b0 => return rule.ends_with(['A', 'g']),
        Some('H') => "6H",
        Some('V') => "4V",
        _ => "8",
    };
    rule.starts_with("B0") && !rule.ends_with(full)
}

#[test]
#[ignore = "needs bgolly"]
fn every_engine_agrees_with_golly() {
    let engines =
        [EngineKind::Auto, EngineKind::Bitmap, EngineKind::Dense, EngineKind::Tiles, EngineKind::HashLife];
    let mut runs = [0; 5];
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let mut side = || rng.choice([1, 2, 3, 8, 20, 33, 64, 65, 130]).unwrap();
        let (width, height) = (side(), side());
        let (rule, generations) = (random_rule(rng), rng.u32(1..40));
        let full_rule = format!("{rule}{}", random_grid(rng, width, height));
        // With no `#CXRLE` line, both programs also have to place the soup by its header.
        let soup = Soup::new(width, height).with_seed(seed).pattern().unwrap().to_rle().unwrap();
        let file = soup[soup.find("x = ").unwrap()..].replace("B3/S23", &full_rule);
        let expected =
            bgolly("engines", &file, generations, if flashes(&rule) { "QuickLife" } else { "HashLife" });
        for (engine, runs) in engines.into_iter().zip(&mut runs) {
            let mut settings = Settings::default();
            settings.engine = engine;
            let mut simulation = match Simulation::with_settings(load(&file).pattern, settings) {
                Err(error) if error.kind() == ErrorKind::Unsupported && engine != EngineKind::Auto => {
                    continue;
                }
                simulation => simulation.unwrap(),
            };
            simulation.advance(generations).unwrap();
            let found = simulation.snapshot().unwrap();
            let agrees = if flashes(&rule) {
                found.centred().same_cells(&expected.centred())
            } else {
                found.same_cells(&expected)
            };
            assert!(agrees.unwrap(), "seed {seed}: {engine} differs after {generations} of {full_rule}");
            assert_eq!(found.rule(), expected.rule(), "seed {seed}");
            *runs += 1;
        }
    }
    assert!(runs.iter().all(|&runs| runs >= 50), "too few runs of {engines:?}: {runs:?}");
}

#[test]
#[ignore = "needs bgolly"]
fn golly_reads_what_we_write() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let soup = Soup::new(rng.u64(1..200), rng.u64(1..200)).with_seed(seed).with_density(rng.f64());
        let reach = rng.choice([3, 1_000_000]).unwrap();
        let pattern = (soup.pattern().unwrap().translated(rng.i64(-reach..reach), rng.i64(-reach..reach)))
            .with_rule(
                rng.choice(["Life", "B36/S23", "B2-a/S12", "Life:T3000000,4000000"])
                    .unwrap()
                    .parse()
                    .unwrap(),
            )
            .with_name("x = 1")
            .with_comments(["3o!\n***", &"O.*o".repeat(6000)]);
        for format in [
            Format::Rle,
            Format::Macrocell,
            Format::Life105,
            Format::Life106,
            Format::Plaintext,
            Format::Text,
        ] {
            let again = bgolly("formats", &written(&pattern, format), 0, "HashLife");
            let agrees = match format {
                Format::Plaintext | Format::Text => again.centred().same_cells(&pattern.centred()),
                _ => again.same_cells(&pattern),
            };
            assert!(agrees.unwrap(), "seed {seed} as {format}");
            if matches!(format, Format::Rle | Format::Macrocell | Format::Life105) {
                assert_eq!(again.rule(), pattern.rule(), "seed {seed} as {format}");
            }
        }
    }
    let later = load("#CXRLE Gen=90\n2o$2o!").pattern;
    for format in [Format::Rle, Format::Macrocell] {
        assert_eq!(*bgolly("formats", &written(&later, format), 0, "HashLife").generation(), 90);
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
#[ignore = "needs Golly's scripts"]
fn gollys_scripts_are_not_patterns() {
    let mut scripts = files_under(Path::new("/usr/share/golly"));
    scripts.retain(|path| path.extension().is_some_and(|extension| extension == "lua" || extension == "py"));
    assert!(scripts.len() >= 40, "only {} scripts", scripts.len());
    for path in scripts {
        assert!(try_load(fs::read(&path).unwrap()).is_err(), "{path:?} loaded");
    }
}

#[test]
#[ignore = "needs Golly's patterns"]
fn gollys_own_patterns_load_or_have_their_rule_refused() {
    let mut count = 0;
    for path in files_under(Path::new("/usr/share/golly/Patterns")) {
        if path.extension().is_some_and(|extension| extension == "zip" || extension == "lua") {
            continue;
        }
        match try_load(fs::read(&path).unwrap()) {
            Ok(Loaded { pattern, warnings, .. }) => {
                let is_expected =
                    |warning: &String| warning.contains("History") || warning.contains("another pattern");
                assert!(warnings.iter().all(is_expected), "{path:?}: {warnings:?}");
                assert!(
                    load(written(&pattern, Format::Macrocell)).pattern.same_cells(&pattern).unwrap(),
                    "{path:?}"
                );
                count += 1;
            }
            Err(error) => assert_eq!(error.kind(), ErrorKind::Unsupported, "{path:?}: {error}"),
        }
    }
    assert!(count >= 150, "only {count} loaded");
}
