//! A user's own folders: as patterns, as names for what analysis finds, and their cache.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use life_core::analysis::{AnalysisOptions, census, identify};
use life_core::library::{Category, Library, named};
use life_core::soups::{SearchOptions, search_patterns};
use life_core::{ErrorKind, Limits, Pattern, Simulation, Transform};
use tempfile::TempDir;

const SHIP: &str = "#N Private ship\nx = 4, y = 6, rule = B35y/S1e2-ci3-a5i\n2b2o$b2o$3bo$o2bo2$bo!\n";
/// A still life of Life that has no built-in name, and another of as many bytes.
const ODD: &str = "2o$obo$2bo$2bobo$3bobo$4bobo$5bobo$6bo!  ";
const ODDER: &str = "2o$obo$2bo$2bobo$3bobo$4bobo$5bobo$6b2o! ";

struct Home(TempDir);

impl Home {
    fn with(files: &[(&str, &str)]) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| home.write(name, text));
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("mine").join(name)
    }

    /// Always as if at the same time, long ago, as `cp -p` may.
    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1 << 30);
        File::options().write(true).open(path).unwrap().set_modified(long_ago).unwrap();
    }

    fn library(&self) -> Library {
        Library::with_folders([self.path("")], Some(self.0.path().join("cache")))
    }

    fn cache(&self) -> Option<PathBuf> {
        Some(fs::read_dir(self.0.path().join("cache")).ok()?.next()?.unwrap().path())
    }

    fn load(&self, name: &str) -> Option<Pattern> {
        Some(self.library().resolve(name, &Default::default())?.unwrap().pattern)
    }

    fn options(&self) -> AnalysisOptions {
        AnalysisOptions { library: self.library(), ..Default::default() }
    }

    fn name_of(&self, pattern: &Pattern) -> Option<String> {
        identify(pattern, &self.options()).unwrap().title()
    }
}

fn pattern(text: &str) -> Pattern {
    text.parse().unwrap()
}

/// So many generations later, and turned.
fn disguised(pattern: &Pattern, generations: u32) -> Pattern {
    let mut simulation = Simulation::new(pattern.clone()).unwrap();
    simulation.advance(generations).unwrap();
    simulation.snapshot().unwrap().transformed(Transform::RotateClockwise).unwrap()
}

#[test]
fn files_load_by_either_name_from_any_depth_and_ahead_of_built_in_patterns() {
    let home = Home::with(&[
        ("deep/er/a.rle", SHIP),
        ("glider.cells", "OO\nOO\n"),
        ("3-11.rle", "o!"),
        ("31-1.rle", "2o!"),
        ("both.cells", "O\n"),
        ("both.rle", "3o!"),
        (".hidden/secret.rle", "o!"),
        ("notes.md", "o!"),
    ]);
    let population = |name| Some(home.load(name)?.population().to_u64().unwrap());
    assert_eq!(["a", "a.rle", "private-SHIP"].map(population), [Some(8); 3]);
    assert_eq!(["Glider", "3-11", "31-1", "both", "both.cells"].map(population), [4, 1, 2, 3, 1].map(Some));
    assert_eq!(["secret", "notes", "-"].map(population), [None; 3]);
    assert_eq!(home.library().suggestions("privat ship", &Limits::default())[0], "Private ship");

    let earlier = Home::with(&[("both.cells", "OOOO\n")]);
    let library = Library::with_folders([earlier.path(""), home.path("")], None);
    assert_eq!(library.resolve("both", &Default::default()).unwrap().unwrap().pattern.population(), 4);
}

#[test]
fn analysis_takes_names_from_files_in_any_phase() {
    let far_pair = named("pulsar").unwrap().union(&named("mold").unwrap().translated(900, 900)).unwrap();
    let (gun, slow) = (named("factory").unwrap(), pattern("3o2bo$o$2b3o$bo!"));
    let home = Home::with(&[("a.rle", SHIP), ("odd.rle", ODD), ("mine.rle", "#N My block\n2o$2o!")]);
    for (name, pattern) in [("pair", &far_pair), ("gun", &gun), ("slow", &slow)] {
        home.write(&format!("{name}.rle"), pattern.clone().with_name("").to_rle().unwrap());
    }
    let names = [&pattern(SHIP), &far_pair, &gun, &slow].map(|own| home.name_of(&disguised(own, 7)).unwrap());
    assert_eq!(names, ["Private ship", "pair", "gun", "slow at generation 7"]);
    assert_eq!(home.name_of(&pattern("2o$2o!")).unwrap(), "block");
    assert_eq!(home.name_of(&pattern(ODD).with_rule("B38/S23".parse().unwrap())).unwrap(), "odd");

    let scene = pattern(ODD).union(&gun.translated(-500, 3000)).unwrap();
    let objects = census(&scene, &home.options()).unwrap().objects;
    assert!(["odd", "gun"].iter().all(|&name| objects.iter().any(|object| object.name == Some(name))));
    let haul =
        search_patterns([pattern(ODD)], &SearchOptions { library: home.library(), ..Default::default() });
    assert_eq!(haul.unwrap().objects[0].name, Some("odd"));
}

#[test]
fn the_folders_are_not_looked_at_until_a_name_is_needed() {
    let home = Home::with(&[("odd.rle", ODD)]);
    assert!(home.load("3o!").is_some() && home.load("xq4_153").is_some());
    census(&pattern("b2o$2o$bo!"), &home.options()).unwrap();
    assert_eq!(home.name_of(&named("gosper-gun").unwrap()).unwrap(), "gosper-gun");
    assert_eq!(home.cache(), None);
    home.load("odd").unwrap();
    assert!(home.cache().is_some());
}

#[test]
fn the_cache_is_used_and_follows_every_change() {
    let home = Home::with(&[("a.rle", ODD)]);
    let names = || [ODD, ODDER].map(|text| home.name_of(&pattern(text)).unwrap_or_default());
    assert_eq!(names(), ["a", ""]);
    // It is written again only if a file had to be read.
    let cache = home.cache().unwrap();
    File::options().write(true).open(&cache).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    assert_eq!(names(), ["a", ""]);
    assert_eq!(cache.metadata().unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);

    // Only Unix has a time of change that a copy cannot set.
    home.write("a.rle", if cfg!(unix) { ODDER } else { ODDER.trim_end() });
    assert_eq!(names(), ["", "a"]);
    home.write("b.rle", format!("#N Bee\n{ODD}"));
    fs::rename(home.path("a.rle"), home.path("c.rle")).unwrap();
    assert_eq!(names(), ["Bee", "c"]);

    let whole = fs::read_to_string(&cache).unwrap();
    for damaged in [&whole.replace("Bee", "Wasp"), &whole[..whole.len() / 2], "", "\0\n\0"] {
        fs::write(&cache, damaged).unwrap();
        assert_eq!(names(), ["Bee", "c"]);
    }
    fs::remove_file(home.path("b.rle")).unwrap();
    assert_eq!(names(), ["", "c"]);
}

#[test]
fn many_may_make_the_cache_at_once_and_none_needs_it() {
    let home = Home::with(&[("a.rle", ODD), ("b.rle", SHIP)]);
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| assert_eq!(home.name_of(&pattern(ODD)).unwrap(), "a"));
        }
    });
    assert_eq!(fs::read_dir(home.cache().unwrap().parent().unwrap()).unwrap().count(), 1);

    let library = Library::with_folders([home.path(""), home.path("missing")], Some(home.path("a.rle")));
    assert!(library.resolve("private ship", &Default::default()).unwrap().is_ok());
    let warnings = library.warnings();
    assert!(warnings[0].starts_with("cannot keep") && warnings[1].contains("missing"), "{warnings:?}");
}

#[test]
fn odd_files_break_nothing_and_their_names_are_harmless() {
    let named_oddly = format!("#N \x1b[2Jred\u{202e}\t{}\n{ODD}", "x".repeat(500));
    let home = Home::with(&[
        ("glider.rle", "x = 3\n%%"),
        ("broken.rle", "x = 1, y = 1\n%!"),
        ("empty.rle", ""),
        ("a.rle", &named_oddly),
    ]);
    home.write("vast.rle", "x = 0, y = 0\n99999999999o!");
    home.write("large.rle", format!("o!{}", " ".repeat(9 << 20)));
    home.write("lost rule.rle", "x = 1, y = 1, rule = Nowhere\no!");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(home.path(""), home.path("loop")).unwrap();
        std::os::unix::fs::symlink("/dev/zero", home.path("endless.rle")).unwrap();
    }
    assert_eq!(["glider", "large"].map(|name| home.load(name).unwrap().population()), [5, 1]);
    let error = home.library().resolve("broken", &Default::default()).unwrap().unwrap_err();
    assert!(error.to_string().contains("broken.rle"), "{error}");

    let name = home.name_of(&pattern(ODD)).unwrap();
    assert!(name.starts_with("[2Jred  xx") && name.len() <= 100 && home.load(&name).is_some(), "{name:?}");
    let listed = home.library().list(&Limits::default()).unwrap();
    let own = listed
        .iter()
        .filter_map(|listing| Some((listing.file.as_deref().and_then(Path::file_name)?, listing.category)));
    let expected =
        [("a.rle", Category::StillLife), ("large.rle", Category::Other), ("vast.rle", Category::Other)];
    assert!(own.eq(expected.map(|(file, category)| (file.as_ref(), category))));
}

#[test]
fn the_look_at_the_folders_can_be_cancelled() {
    let (home, limits) = (Home::with(&[("a.rle", ODD)]), Limits::default());
    let library = home.library();
    limits.monitor.cancel();
    assert_eq!(library.list(&limits).unwrap_err().kind(), ErrorKind::Cancelled);
    limits.monitor.resume();
    assert_eq!(library.list(&limits).unwrap().last().unwrap().name, "a");
}
