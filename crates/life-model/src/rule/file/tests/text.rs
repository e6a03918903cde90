//! How files are written, and how they go wrong.

use std::collections::HashSet;

use super::{rule, table};
use crate::error::ErrorKind::{Invalid, TooLarge, Unsupported};
use crate::rule::{Family, Rule};

/// Each cell takes the state of the one to its east.
const DRIFT: &str = "@RULE Drift\n@TREE\nnum_states=3\nnum_neighbors=4\nnum_nodes=9\n\
    1 0 0 0\n1 1 1 1\n1 2 2 2\n2 0 0 0\n2 1 1 1\n2 2 2 2\n3 3 4 5\n4 6 6 6\n5 7 7 7\n";

fn row(body: &str) -> String {
    table(4, "oneDimensional", "none", body)
}

/// The next state of a cell, given its own and those to its west and east.
fn next(rule: &Rule, [centre, west, east]: [u8; 3]) -> u8 {
    rule.next_state(|dx, _| [west, centre, east][(dx + 1) as usize])
}

#[test]
fn a_transition_has_many_spellings() {
    let plain = rule(&row("1,2,0,3"));
    assert_eq!([[1, 2, 0], [1, 0, 2]].map(|cells| next(&plain, cells)), [3, 1]);
    for body in [
        "1203",
        "1203 # digits",
        "1 2\t0 3",
        " 1, 2, 0, 3, surplus, 7",
        "var a{2}\n1,a,0,3",
        "VAR a 1\nvar a = { 3 }\n1,2,0,a",
        "var 1={2}\nvar one={01}\none,1,0,3",
        "1,2,0,3\nsymmetries:none\n1,2,0,2",
        "1,2,0,3\n@ICONS\n1,0,2,3\n@TREE\n@TABLE\n1,0,2,3",
    ] {
        assert!(rule(&row(body)).family() == plain.family(), "{body}");
    }
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let clean = row("1,2,0,3\n@NAMES\n1 tête");
    let indented: String = clean.lines().map(|line| line.replace('@', "  @") + " \t\n").collect();
    for text in
        [clean.replace('\n', "\r\n"), clean.replace('\n', "\r"), format!("\u{feff}\n\n{clean}\x1a"), indented]
    {
        assert_eq!(rule(&text).file_text(), Some(&*clean), "{text:?}");
    }
    let shouted = rule(&clean.replace("n_states:", "N_STATES : ").replace("@TABLE", "@table"));
    assert!(shouted.family() == rule(&clean).family());
}

#[test]
fn a_tree_reads_its_cells_in_order() {
    let only = |cell| move |dx, dy| if (dx, dy) == cell { 2 } else { 1 };
    assert_eq!(
        [(1, 0), (-1, 0), (0, 1), (0, 0)].map(|cell| rule(DRIFT).next_state(only(cell))),
        [2, 1, 1, 1]
    );

    let order = [(0, 0), (0, 1), (1, 0), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
    for (read, cell) in (1..).zip(order) {
        // Each level has two nodes. Below `read` they stand for 0 and 1, and from there up they copy that cell.
        let nodes = (1..=9).flat_map(|level: u32| {
            let below = 2 * level.saturating_sub(2);
            [0, 1].map(|own| match level == read {
                true => format!("{level} {below} {}\n", below + 1),
                false => format!("{level} {0} {0}\n", below + own),
            })
        });
        let text = format!(
            "@RULE Copy\n@TREE\nnum_states=2\nnum_neighbors=8\nnum_nodes=18\n{}",
            String::from_iter(nodes)
        );
        let copied = order.map(|live| rule(&text).next_state(|dx, dy| u8::from((dx, dy) == live)) == 1);
        assert_eq!(copied, order.map(|live| live == cell));
    }
}

#[test]
fn punctuation_after_a_state_is_ignored() {
    let slipped = rule(&row("var a={2,1]\n0,a,0,3;"));
    assert!(slipped.family() == rule(&row("var a={2,1}\n0,a,0,3")).family());
}

#[test]
fn a_tight_memory_limit_gives_the_same_rule_or_none() {
    let mut rng = fastrand::Rng::with_seed(4);
    let line = |_| format!("1,{}\n", [(); 9].map(|()| rng.u8(..4).to_string()).join(","));
    let text = table(4, "Moore", "rotate4reflect", &String::from_iter((0..600).map(line)));
    let outcomes = [16, 17, 18, 19, 20, 21]
        .map(|bits| Rule::from_file_text(&text, &crate::limits::Limits::memory(1 << bits)));
    assert!(outcomes[0].is_err() && outcomes[5].is_ok());
    for outcome in outcomes {
        match outcome {
            Ok(tight) => assert!(tight.family() == rule(&text).family()),
            Err(error) => assert_eq!(error.kind(), crate::error::ErrorKind::OutOfMemory),
        }
    }
}

#[test]
fn a_table_of_two_states_is_an_ordinary_rule() {
    let flashing = rule(&table(2, "vonNeumann", "permute", "000001\n111110"));
    assert!(matches!(flashing.family(), Family::TwoState(_)));
    assert!(flashing.family() == "B0/S0123V".parse::<Rule>().unwrap().family());
    assert_eq!((flashing.background(&1.into()), flashing.colour(1)), (1, None));
}

#[test]
fn colours_and_names_come_from_the_file() {
    let looks = "@COLORS\n3 9 9 9\n0 0 0 200 100 0\n0 1 2 3 dark\n1 7,8,9\n4 1 1 1\n2 300 0 0\n\
                 @NAMES\n1 old\n1 <b>new\x1b\tone # remark\n9 none";
    let given = rule(&row(looks));
    let colours = [Some([1, 2, 3]), Some([7, 8, 9]), Some([100, 50, 0]), Some([200, 100, 0]), None];
    assert_eq!([0, 1, 2, 3, 4].map(|state| given.colour(state)), colours);
    assert_eq!([0, 1, 9].map(|state| given.state_name(state)), [None, Some("<b>new  one"), None]);
    assert_eq!(
        [0, 1, 3].map(|state| rule(&row("")).colour(state)),
        [None, Some([255, 0, 0]), Some([255, 255, 0])]
    );
}

#[test]
fn files_of_one_name_are_told_apart() {
    let texts = ["1,2,0,3", "1,2,0,2", "1,2,0,3\n@COLORS\n1 1 1 1"].map(row);
    let mut rules: HashSet<_> = texts.iter().chain(&texts).map(|text| rule(text)).collect();
    assert_eq!(rules.len(), 3);
    rules.extend([rule(&DRIFT.replace("Drift", "B3/S23")), Rule::default()]);
    assert_eq!(rules.len(), 5);
}

#[test]
fn the_text_keeps_its_remarks_and_reads_back_equal() {
    let first = rule(&format!(
        "# Licence\n{}@RULE Other\n@NAMES\n1 stray",
        DRIFT.replace("Drift", "Drift @ speed 1")
    ));
    let text = first.file_text().unwrap();
    assert!(
        text.starts_with("@RULE Drift\n") && text.contains("Licence") && text.contains("speed 1"),
        "{text}"
    );
    assert_eq!((rule(text), first.state_name(1)), (first.clone(), None));
}

#[test]
fn a_broken_file_names_its_line_and_cause() {
    let many_variables: String = (0..=100_000).map(|number| format!("var v{number}=1\n")).collect();
    for (text, kind, line, cause) in [
        (String::new(), Invalid, 1, "@RULE"),
        ("\n# remark\n@TABLE".into(), Invalid, 3, "@RULE"),
        (DRIFT.replace("Drift", "Drift:T4"), Invalid, 1, "colon"),
        (row("").replace("n_states:4\n", ""), Invalid, 2, "n_states"),
        (row("1,2,0,3").replace("symmetries:none\n", ""), Invalid, 5, "symmetries"),
        (table(1, "Moore", "none", ""), Invalid, 3, "from 2 to 256"),
        (table(257, "Moore", "none", ""), TooLarge, 3, "256"),
        (table(3, "Margolus", "none", ""), Invalid, 4, "vonNeumann, Moore"),
        (table(3, "triangularMoore", "none", ""), Unsupported, 4, "triangular"),
        (table(3, "vonNeumann", "rotate8", ""), Invalid, 5, "rotate4reflect"),
        (row("\n1,2,0"), Invalid, 7, "has 4 entries"),
        (row("120"), Invalid, 6, "has 4 entries"),
        (row("1,2,4,3"), Invalid, 6, "no state \"4\""),
        (row("1,2,256,3"), Invalid, 6, "no state \"256\""),
        (row("1,x,0,3"), Invalid, 6, "\"x\" is neither"),
        (row("var a={1-3}"), Invalid, 6, "\"1-3\" is neither"),
        (row("1,{2,3},0,3"), Invalid, 6, "cannot hold a set"),
        (row("var a={}"), Invalid, 6, "a name and states"),
        (row("var a={1,a}"), Invalid, 6, "\"a\" is neither"),
        (row("var a={1,2}\n1,2,0,a"), Invalid, 7, "among the inputs"),
        (row("1,2,0,3\nsymmetries:reflect"), Invalid, 7, "cannot change"),
        (row("0,0,0,2"), Unsupported, 2, "empty space"),
        (row(&many_variables), TooLarge, 100_006, "100000"),
        (DRIFT.replace("neighbors=4", "neighbors=6"), Invalid, 4, "4 or 8"),
        (DRIFT.replace("nodes=9", "nodes=99999999999999999999"), Invalid, 5, "9 are listed"),
        (DRIFT.replace("1 2 2 2", "1 2 3 2"), Invalid, 8, "no state \"3\""),
        (DRIFT.replace("3 3 4 5", "3 3 4"), Invalid, 12, "3 entries"),
        (DRIFT.replace("3 3 4 5", "3 3 4 2"), Invalid, 12, "no earlier node of level 2"),
        (DRIFT.replace("3 3 4 5", "3 3 4 6"), Invalid, 12, "no earlier node"),
        (DRIFT.replace("5 7 7 7", "6 7 7 7"), Invalid, 14, "from 1 to 5"),
        (DRIFT.replace("5 7 7 7", "4 6 6 6"), Invalid, 14, "root"),
    ] {
        let error = Rule::from_file_text(&text, &Default::default()).unwrap_err();
        assert_eq!((error.kind(), error.line()), (kind, Some(line)), "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}
