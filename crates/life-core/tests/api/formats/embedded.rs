//! Rule files inside pattern files, and beside them.

use std::fs;
use std::path::Path;

use life_core::Rule;
use life_core::files::check_write;

use super::*;

/// Each cell counts up through three states, and then dies.
const AGEING: &str = "@RULE Ageing\n\nEach cell counts.\n\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n\
    var a={0,1,2,3}\nvar b={a}\nvar c={a}\nvar d={a}\n1,a,b,c,d,2\n2,a,b,c,d,3\n3,a,b,c,d,0\n";
const CELLS: &str = "x = 3, y = 1, rule = Ageing\nABC!\n";
const STATES: [(i64, i64, u8); 3] = [(0, 0, 1), (1, 0, 2), (2, 0, 3)];

fn successor(rule: &Rule, state: u8) -> u8 {
    rule.next_state(|dx, dy| if (dx, dy) == (0, 0) { state } else { 0 })
}

#[test]
fn the_rule_follows_the_cells_however_the_file_was_saved() {
    let file = format!("{CELLS}{AGEING}");
    let quoted = String::from_iter(file.lines().map(|line| format!("> {line}\n")));
    let utf16 = Vec::from_iter(format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes));
    for file in [
        file.clone().into(),
        file.replace('\n', " \r\n").into(),
        file.replace('\n', "\r").into(),
        file.replace("!\n", "!").into(),
        file.replace('!', "").into(),
        file.replace("x = 3, y = 1, rule = ", "#r ").into(),
        file.replace(", rule = Ageing", "").into(),
        format!("{file}\x1a").into(),
        format!("```\n{file}```\n").into(),
        format!("[code]{}[/code]\n", file.trim_end()).into(),
        quoted.into(),
        utf16,
        gzipped(&file),
    ] {
        let Loaded { pattern, warnings, .. } = load(&file);
        let shown = String::from_utf8_lossy(&file);
        assert_eq!(
            (pattern.rule().to_string(), successor(pattern.rule(), 2)),
            ("Ageing".into(), 3),
            "{shown:?}"
        );
        assert_eq!(
            (&states(&pattern)[..], pattern.comments().len(), warnings.len()),
            (&STATES[..], 0, 0),
            "{shown:?}"
        );
    }
    let posted = load(format!("```\n{file}```\nEnjoy it")).pattern;
    assert_eq!(posted.comments(), ["Enjoy it"]);
    let bounded = load(file.replacen("Ageing", "Ageing:T9,7", 1)).pattern;
    assert_eq!((bounded.rule().to_string(), bounded.state(-1, 0)), ("Ageing:T9,7".into(), 1));
}

#[test]
fn it_comes_before_any_other_rule_of_its_name() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("embedded-rules");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("Ageing.rule"), AGEING.replace("d,2", "d,3")).unwrap();
    let mut options = ReadOptions::default();
    options.rule_folders.push(folder);
    let after_1 = |file: &str| successor(read(file.as_bytes(), &options).unwrap().pattern.rule(), 1);
    assert_eq!(after_1(CELLS), 3);
    assert_eq!(after_1(&format!("{CELLS}{AGEING}")), 2);
    assert_eq!(after_1(&format!("{CELLS}@RULE Ageing\n@COLORS\n1 0 0 255\n")), 3);
    assert_eq!(after_1("[M2]\n#R Ageing\n1 1 2 3 0"), 3);
    for name in ["WireWorld", "Maze", "StarWars"] {
        let rule = load(format!("{CELLS}{AGEING}").replace("Ageing", name)).pattern.rule().clone();
        assert_eq!(
            (rule.to_string(), [1, 2, 3].map(|state| successor(&rule, state))),
            (name.into(), [2, 3, 0])
        );
    }
    // Only the caller's rule comes before it.
    let chosen = load_under("/2/4", &format!("{CELLS}{AGEING}9,9,9")).pattern;
    assert_eq!((chosen.rule().to_string(), chosen.comments().len()), ("/2/4".into(), 0));
}

#[test]
fn a_rule_below_the_cells_counts_only_if_the_header_names_it() {
    let other = load(format!("x = 3, y = 1, rule = B36/S23\n3o!\n{AGEING}"));
    assert_eq!(
        (other.pattern.rule().to_string(), &*other.pattern.comments()[0]),
        ("B36/S23".into(), "@RULE Ageing")
    );
    assert_warns(&other, "taken as a comment");
    let history = load(format!("{CELLS}{AGEING}").replace("Ageing", "LifeHistory"));
    assert!(history.pattern.rule().file_text().is_some() && history.pattern.highest_state() == 3);
    assert_eq!(load("3o!\n@RULE of thumb").pattern.comments(), ["@RULE of thumb"]);
}

#[test]
fn faults_name_their_line_in_the_pattern_file() {
    let file = format!("{CELLS}{AGEING}");
    assert_refused(CELLS, Some(1), "Ageing");
    assert_refused(
        file.replacen("Ageing", "Other", 1),
        Some(3),
        "\"Other\", but the rule that it defines is \"Ageing\"",
    );
    assert_refused(file.replacen("Ageing", "WireWorld", 1), Some(3), "defines");
    assert_refused(file.replace("2,a,b,c,d,3", "2,a,b,c,e,3"), Some(16), "e");
    assert_refused(file.replace("ABC", "AB\nD"), Some(3), "state 4");
    assert_refused(file.replacen("Ageing", "Ageing:Q5", 1), Some(1), "grid");
    assert_refused(format!("x = 1, y = 1\n2X!\n{AGEING}"), None, "two states");
    for rule_file in [AGEING, &format!("# A table\n{}", &AGEING[AGEING.find("n_states").unwrap()..])] {
        assert!(try_load(rule_file).unwrap_err().to_string().contains("but a rule file"));
    }
}

#[test]
fn a_saved_pattern_carries_its_rule_once() {
    // The prose of a rule file can look like anything.
    let prose = format!(
        "x = 1, y = 1\no!\n[M2]\n#R Life\nimport golly\n<br> x=3D\n```\n\"quoted\"\n{}",
        "é".repeat(12_000)
    );
    let rule =
        Rule::from_file_text(&AGEING.replace("Each cell counts.", &prose), &Default::default()).unwrap();
    let start = Pattern::from_states(rule.with_grid_of("T20,20").unwrap(), STATES)
        .unwrap()
        .with_comments(["@RULE Not", "One"]);
    for format in [Format::Rle, Format::Macrocell] {
        let file = written(&start, format);
        let Loaded { pattern, warnings, .. } = load(&file);
        assert_eq!((pattern.rule(), pattern.comments(), warnings.len()), (start.rule(), start.comments(), 0));
        assert_eq!((&states(&pattern)[..], written(&pattern, format)), (&STATES[..], file));
    }
    // Golly reads any other line as a node, and the rest of a long line too.
    let file = written(&start, Format::Macrocell);
    assert!(
        file.lines()
            .skip(1)
            .all(|line| line.len() < 10_000 && line.starts_with(|c: char| c == '#' || c.is_ascii_digit()))
    );
    assert!(!written(&load("x = 1, y = 1, rule = WireWorld\nC!").pattern, Format::Rle).contains("@RULE"));
}

#[test]
fn what_is_saved_is_safe_and_complete() {
    let under =
        |text: &str| load("3o!").pattern.with_rule(Rule::from_file_text(text, &Default::default()).unwrap());
    let noisy = under(&AGEING.replace("Each", "\x1b[2J").replace('\n', "\r\n"));
    for format in [Format::Rle, Format::Macrocell] {
        let file = written(&noisy, format);
        assert!(!file.contains(['\x1b', '\r']));
        assert_eq!(successor(load(file).pattern.rule(), 1), 2);
    }
    assert!(
        check_write(&noisy, Format::Life105).unwrap()[0].to_string().contains("the file that defines Ageing")
    );
    let foreign = under(&AGEING.replace("Ageing", "Älter"));
    assert_eq!(load(foreign.to_rle().unwrap()).pattern.rule(), foreign.rule());
    // These names would be read as cells and as markup.
    for pattern in ["bob", "<b>Bold</b>"].map(|name| under(&AGEING.replace("Ageing", name))) {
        assert!(pattern.to_rle().unwrap_err().to_string().contains("macrocell"));
        assert_eq!(load(written(&pattern, Format::Macrocell)).pattern.rule(), pattern.rule());
    }
    let two_states = under("@RULE Still\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n");
    assert!(written(&two_states, Format::Macrocell).contains("\n1 0 0 1 1\n"));
}
