//! Opening and saving by path, and by name.

use std::fs;

use life_core::files::{
    Format, ReadOption, ReadOptions, SaveOptions, Target, Unheld, Warning, open, read, save,
};
use life_core::library::{builtins, named, names, resolve};
use life_core::{ErrorKind, Pattern};

fn glider() -> Pattern {
    "bo$2bo$3o!".parse().unwrap()
}

#[test]
fn the_name_chooses_the_format_and_nothing_else_is_left() {
    let files = [("a", Format::Rle), ("a.MC", Format::Macrocell), ("é.cells.gz", Format::Plaintext)];
    for (name, format) in files {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        assert_eq!(save(&glider(), &path, &Default::default()), Ok(vec![]));
        let loaded = open(&path, &Default::default()).unwrap();
        assert_eq!((loaded.pattern, loaded.format), (glider(), format));
        assert_eq!(fs::read(&path).unwrap().starts_with(b"\x1f\x8b"), name.ends_with(".gz"));
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn a_save_that_fails_or_is_cancelled_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.cells");
    let later = glider().with_generation(4);
    let lost = Warning::NotHeld { format: Format::Plaintext, parts: vec![Unheld::Generation(4.into())] };
    assert_eq!(save(&later, &path, &Default::default()), Ok(vec![lost]));
    let before = fs::read(&path).unwrap();

    let states: Pattern = "x = 2, y = 1, rule = /2/3\nAB!".parse().unwrap();
    assert_eq!(save(&states, &path, &Default::default()).unwrap_err().kind(), ErrorKind::Unsupported);
    let options = SaveOptions::default();
    options.limits.monitor.cancel();
    assert_eq!(save(&"3o!".parse().unwrap(), &path, &options).unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!((fs::read(&path).unwrap(), folder.path().read_dir().unwrap().count()), (before, 1));
}

#[test]
fn saving_over_an_opened_file_destroys_nothing_unless_forced() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("two.rle"), "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n");
    fs::write(&path, text).unwrap();
    let loaded = open(&path, &Default::default()).unwrap();
    assert_eq!(loaded.warnings, [Warning::OtherPatterns { line: 3 }]);
    let refusal =
        save(&loaded.pattern, folder.path().join(".").join("two.rle"), &Default::default()).unwrap_err();
    assert_eq!((refusal.kind(), fs::read_to_string(&path).unwrap()), (ErrorKind::WouldLose, text.into()));
    save(&loaded.pattern, &path, &SaveOptions { force: true, ..Default::default() }).unwrap();
    save(&loaded.pattern, &path, &Default::default()).unwrap();
}

#[test]
fn a_rule_is_found_beside_the_file_and_a_fault_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rle");
    fs::write(&path, "x = 1, y = 1, rule = Beside\nB!").unwrap();
    assert!(open(&path, &Default::default()).unwrap_err().to_string().contains("a.rle: line 1"));
    let table = "@RULE Beside\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0,1,0,2\n";
    fs::write(folder.path().join("Beside.rule"), table).unwrap();
    assert_eq!(open(&path, &Default::default()).unwrap().pattern.rule().states(), 3);
}

#[test]
fn the_longest_name_can_be_saved_and_a_folder_cannot() {
    let folder = tempfile::tempdir().unwrap();
    let target = Target::new(folder.path().join("n".repeat(255))).unwrap();
    target.save(&Default::default(), |file| file.write_all(b"!")).unwrap();
    for name in ["missing/.", "missing/", "."] {
        assert!(save(&glider(), folder.path().join(name), &Default::default()).is_err(), "{name}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn each_face_words_the_options_and_a_file_keeps_its_own_words() {
    let error =
        read("1,2\n0,1\n1,1".as_bytes(), &ReadOptions { symbols: Some("--".into()), ..Default::default() });
    assert_eq!(error.unwrap_err().worded(|option| format!("<{option:?}>")), "<Symbols> has '-' twice");
    let spell = |option| if option == ReadOption::Format(Some("matrix")) { "M" } else { "?" }.to_owned();
    assert!(Warning::NarrowMatrix.worded(spell).ends_with("only with M"));
    let quoted = Warning::Doubt { cause: "--rule `rule`".into() };
    assert_eq!(quoted.worded(spell), "--rule `rule`");
}

#[test]
fn a_name_resolves_to_all_that_its_pattern_holds() {
    assert!(names().count() > builtins().len());
    for name in names() {
        let (known, found) = (named(name).unwrap(), resolve(name, &Default::default()).unwrap().unwrap());
        assert_eq!((found.pattern.name(), found.pattern.comments()), (known.name(), known.comments()));
        assert_eq!((found.pattern, found.warnings), (known, vec![]), "{name}");
    }
    for slip in ["bob", "glider.rle", "wow!.rle", "..", "lost/xq4_153"] {
        assert!(resolve(slip, &Default::default()).is_none(), "{slip}");
    }
}

#[test]
fn a_rule_file_does_not_replace_the_rule_of_a_built_in_pattern() {
    let folder = tempfile::tempdir().unwrap();
    let table =
        "@RULE WireWorld\n@TABLE\nn_states:4\nneighborhood:oneDimensional\nsymmetries:none\n0,1,0,2\n";
    fs::write(folder.path().join("WireWorld.rule"), table).unwrap();
    let options = ReadOptions { rule_folders: vec![folder.path().into()], ..Default::default() };
    assert_eq!(
        resolve("wireworld-clock", &options).unwrap().unwrap().pattern,
        named("wireworld-clock").unwrap()
    );
}
