//! Every line is read as cells, kept as words, or refused.

use fastrand::Rng;
use life_core::files::read_all;

use super::*;

fn try_load_drawn(symbols: &str, rule: &str, file: &str) -> Result<Loaded, Error> {
    let options = ReadOptions {
        rule: Some(rule.parse().unwrap()),
        symbols: (!symbols.is_empty()).then(|| symbols.into()),
        ..Default::default()
    };
    read(file.as_bytes(), &options)
}

/// A drawing whose rows all have two live cells, so that one wrong character empties none.
fn random_rows(rng: &mut Rng, marks: &[char]) -> Vec<Vec<char>> {
    let width = rng.usize(3..9);
    let row = |rng: &mut Rng| loop {
        let row = Vec::from_iter((0..width).map(|_| marks[rng.usize(..marks.len())]));
        if row.iter().filter(|&&mark| mark != marks[0]).count() >= 2 {
            return row;
        }
    };
    let height = rng.usize(3..7);
    Vec::from_iter((0..height).map(|_| row(rng)))
}

#[test]
fn changing_one_character_of_a_drawing_never_silently_drops_a_row() {
    let styles = [
        (".O", "", ""),
        (".*", "", ""),
        (" *", "", ""),
        (".o", "", ""),
        (".#", "", ""),
        (" #", "", ""),
        ("-X", "", ""),
        ("01", "", ""),
        (".O", " ", ""),
        ("01", " ", ""),
        ("01", ",", ""),
        ("0X", ";", ""),
        (" @~#", "", " @~#"),
        (" Ht.", "", " Ht."),
    ];
    let (mut rng, mut outcomes, mut faults) = (Rng::with_seed(24), [0, 0], Vec::new());
    for round in 0..40_000 {
        let (marks, separator, symbols) = styles[round % styles.len()];
        let rule = if symbols.is_empty() { "Life" } else { "WireWorld" };
        let rows = random_rows(&mut rng, &Vec::from_iter(marks.chars()));
        let spell = |row: &Vec<char>| Vec::from_iter(row.iter().map(char::to_string)).join(separator);
        let mut lines = Vec::from_iter(rows.iter().map(spell));
        let size = format!("{} {}\n", rows[0].len(), rows.len());
        let heading = *rng.choice(&["", "", "A small pattern\n", "!Name: Small\n", &size]).unwrap();
        let ending = *rng.choice(&["", "\n", "\n\nFound by chance.\n"]).unwrap();
        let file = |lines: &[String]| format!("{heading}{}{ending}", lines.join("\n"));
        let clean = file(&lines);
        let live_rows = |loaded: &Loaded| {
            let mut rows = Vec::from_iter(cells(&loaded.pattern).into_iter().map(|(_, y)| y));
            rows.dedup();
            rows.len()
        };
        let found = try_load_drawn(symbols, rule, &clean).map(|loaded| live_rows(&loaded));
        faults.extend((found != Ok(rows.len())).then(|| format!("clean {clean:?}: {found:?}")));

        let line = &mut lines[rng.usize(..rows.len())];
        let place = rng.usize(..line.len());
        line.replace_range(place..=place, &rng.char(' '..='~').to_string());
        let changed = file(&lines);
        let outcome = try_load_drawn(symbols, rule, &changed);
        outcomes[usize::from(outcome.is_ok())] += 1;
        let is_accounted_for = match &outcome {
            Ok(loaded) => live_rows(loaded) >= rows.len() || !loaded.warnings.is_empty(),
            Err(error) => error.line().is_some(),
        };
        faults.extend((!is_accounted_for).then(|| format!("{changed:?}: {:?}", outcome.err())));
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults[..faults.len().min(40)].join("\n"));
    assert!(outcomes.iter().all(|&count| count > 1000), "{outcomes:?}");
}

#[test]
fn symbols_name_the_states_of_a_drawing() {
    let expected = [(1, 0, 2), (2, 0, 1), (0, 1, 3), (3, 1, 3), (0, 3, 3), (1, 3, 3)];
    for (symbols, file) in [
        (" @~#", "4 4\n ~@\n#  #\n\n##\n"),
        (" @~#", "A short wire\n ~@ \n#  #\n    \n##  \nThe end\n"),
        (" Ht.", "! A short wire\r\n tH\r\n.  .\r\n\r\n..\r\n"),
        (".●○█", ".○●.\n█..█\n....\n██..\n"),
        (".>|\"", ".|>.\n\"..\"\n....\n\"\"..\n"),
        (".@~#", ". ~ @ .\n# . . #\n. . . .\n# # . .\n"),
        (" @~#", r###"{"rows": [" ~@", "#  #", "", "##"]}"###),
    ] {
        let loaded =
            try_load_drawn(symbols, "WireWorld", file).unwrap_or_else(|error| panic!("{file:?}: {error}"));
        assert_eq!((&states(&loaded.pattern)[..], loaded.warnings), (&expected[..], vec![]), "{file:?}");
    }
    for (symbols, rule, file, cause) in [
        ("", "WireWorld", "8 3\n#~@#####\n#      #\n########\n", "line 2: '~' is no cell"),
        ("", "WireWorld", "tH....\n.    .\n......\n", "`symbols`"),
        ("", "WireWorld", "#### ###\n# tH   #\n ####\n", "line 2"),
        ("", "WireWorld", ".... ...\n.  .\n", "`symbols`"),
        ("#.", "Life", r##"[["#", ".", "."], ["#", "#", "."]]"##, "is for a drawing"),
        ("", "/2/3", ".O.\n.oO\n", "line 2: it is not clear which states 'O' and 'o'"),
        ("", "/2/3", ".●.\n.█●\n", "line 2: it is not clear"),
        ("", "Life", "#~@###\n#    #\n######\n", "line 1"),
        (" @~#", "WireWorld", "##\n#?\n", "line 2: '?' is not one of the `symbols`"),
        (".@~#", "WireWorld", "#.#\n# #\n", "line 2"),
        (" @~#", "Life", " @\n#@\n", "line 2: a cell is in state 3"),
        (" @@", "Life", "@@\n", "twice"),
        ("@", "Life", "@@\n", "2 to 256"),
    ] {
        let error = try_load_drawn(symbols, rule, file).unwrap_err().to_string();
        assert!(error.contains(cause), "{file:?}: {error}");
    }
    assert_eq!(cells(&try_load_drawn(" @~#", "Life", "x = 2, y = 1\nbo!").unwrap().pattern), [(1, 0)]);
}

#[test]
fn json_is_read_as_json() {
    let file = r#"{"name": "Caf\u00e9", "description": "a\nb", "viewport": [[0, 0], [80, 40]], "cells": [[1, 0], [5, 2]]}"#;
    let Loaded { pattern, warnings, .. } = load(file);
    assert_eq!((pattern.name(), cells(&pattern)), (Some("Café"), vec![(1, 0), (5, 2)]));
    assert_eq!((pattern.comments(), warnings), (&["a".to_owned(), "b".into()][..], vec![]));
    for file in [
        r#"{"rule": "B36/S23", "rle": "3o!"}"#,
        r#"{"settings": {"rule": "B36/S23"}, "cells": [[1, 1, 1], [0, 0, 0]]}"#,
        "rule = \"B36/S23\"\ngrid = [[1, 1, 1], [0, 0, 0]]",
        r#"{"rle": "x = 3, y = 1\n3o!", "rule": "HighLife"}"#,
        r#"{"data": {"pattern": "x = 3, y = 1, rule = B36\/S23\r\n3o!"}}"#,
        r#""x = 3, y = 1, rule = B36/S23\n3o!""#,
        "{rule: 'B36/S23', cells: [{x: 0, y: 0}, {x: 1, y: 0}, {y: 0, x: 2},]}",
    ] {
        assert_eq!(
            load(file).pattern.with_comments([""; 0]).to_rle().unwrap(),
            "x = 3, y = 1, rule = B36/S23\n3o!\n",
            "{file}"
        );
    }
    assert_refused(r#"{"rule": "B36/S23", "rle": "x = 3, y = 1, rule = Life\n3o!"}"#, Some(1), "`rule`");
    assert_refused(r#"{"rule": {"birth": [3, 6]}, "cells": [[0,1,0],[1,1,1]]}"#, Some(1), "`rule`");
    assert_refused(r#"{"before": [[0,1,0],[1,1,1]], "after": [[1,1,1],[1,1,1]]}"#, Some(1), "both");
    assert_refused(
        format!("{}1{}", "{\"a\": [".repeat(50_000), "]}".repeat(50_000)),
        Some(1),
        "not a Life pattern",
    );
}

#[test]
fn a_header_names_the_axes() {
    for file in [
        "# row,col\n0,1\n0,2\n1,5\n",
        "# y x\n0 1\n0 2\n1 5\n",
        "# (row, col)\n# From NumPy\n(0, 1)\n(0, 2)\n(1, 5)\n",
        "row column\n0,1\n0,2\n1,5\n",
        "     row col\n[1,]   0   1\n[2,]   0   2\n[3,]   1   5\n",
        r#"{"columns": ["row", "col"], "index": [0, 1, 2], "data": [[0, 1], [0, 2], [1, 5]]}"#,
        "#row,col\n0,1\n0,2\n1,5\n",
        "x,y,alive\n1,0,1\n2,0,TRUE\n3,0,0\n5,1,1\n",
        "state;Y;X\n1;0;1\n1;0;2\n1;1;5\n",
        "x,y,Remarks\n1,0,\"first, of three\"\n2,0,\n5,1,last\n",
        "   x  y\n0  1  0\n1  2  0\n2  5  1\n",
        r#"[{"x": 1, "y": 0, "alive": true}, {"x": 2, "y": 0, "alive": true}, {"x": 5, "y": 1, "alive": true}]"#,
    ] {
        let loaded = load(file);
        assert_eq!(
            (cells(&loaded.pattern), loaded.warnings),
            (vec![(1, 0), (2, 0), (5, 1)], vec![]),
            "{file:?}"
        );
    }
    assert_eq!(states(&load_under("/2/4", "x,y,state\n0,1,2\n1,1,3\n").pattern), [(0, 1, 2), (1, 1, 3)]);
    assert_refused("x,y,state\n0,1,2\n1,1,3\n", Some(2), "state 2");
    assert_refused("x,y,alive\n0,1,1\n0,1,0\n", Some(3), "second state");
    assert_refused("x,y,name,val\n0,0,first,0\n1,0,last,1\n", Some(2), "besides its position");
    assert_refused("x,y,status\n0,0,D\n1,0,A\n", Some(2), "besides its position");
    assert_refused("x,y,generation\n0,1,0\n1,1,1\n", Some(2), "besides its position");
}

#[test]
fn a_table_of_many_boards_is_not_one() {
    let by_rows = "id,delta,stop.1,stop.2,stop.3,stop.4\n1,1,0,1,1,0\n2,1,1,1,0,0\n3,1,0,0,0,1\n";
    assert_refused(by_rows, Some(1), "one board");
    assert_refused("cell_0,cell_1,cell_2,cell_3\n0,1,1,0\n1,1,0,0\n", Some(1), "one board");
    assert_refused("# Gen 0\n0 1 0\n0 1 0\n# Gen 1\n0 0 0\n1 1 1\n", Some(4), "boards");
    assert_refused(r#"{"width": 3, "height": 3, "cells": [0,1,0,0,0,1]}"#, Some(1), "not the size");
    let stacked = "010\n010\n010\n\n000\n111\n000\n";
    assert_refused(stacked, Some(4), "`format: matrix`");
    assert_eq!(try_load_as(Format::Matrix, stacked).unwrap().pattern.population(), 6);
}

#[test]
fn cells_around_a_pattern_are_never_passed_over() {
    assert_refused("```\n.O.\nOOO\n```\nLater:\n```\nO.O\n.O.\n```\n", Some(7), "more cells");
    assert_refused(".O.\nOOO\nAnd later\nO.O\n", Some(3), "interrupted");
    assert_refused("1  x = 3, y = 3\n2  b2o$2o$bo!\n", Some(2), "followed by a blank");
    assert_warns(&load("x = 1, y = 1\no!\n.O.\nOOO\n"), "line 3: \".O.\" stands outside");
    assert_refused("x = 3, y = 1\n3o!\n[[ RLE g\nbo$2bo$3o!\nPASTE g 10 10 ]]\n", None, "PASTE");
    assert_refused("Rule: B3/S239\n.O.\nOOO\n", Some(1), "S239");
    assert_refused("2o$2o!\nsoup 2: bo$2bo$3o!\n", Some(2), "more cells");
    for second in [
        "2o$2o!\n3A!",
        "2o$2o!\nb2o3bo\n$3o!",
        "2o$2o!\nbo$2bo$3e!",
        "2o$2o!\n3o!",
        "3o!2o$2o!",
        "xs4_33\nxp2_7",
        "!Name: A\nOO\n!Name: B\nOO",
        "#Life 1.06\n0 0\n#Life 1.06\n5 5",
    ] {
        assert_warns(&load(second), "another pattern");
    }
}

#[test]
fn a_stream_gives_each_pattern_with_its_own_comments_and_rule() {
    let fade = "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n";
    let stream = format!(
        "3o!\nFound in 1970. Wow!\n#CXRLE Pos=5,5\n#N Block\nx = 2, y = 2, rule = HighLife\n2o$\n2o! o2bo!\n\
         x = 1, y = 1, rule = Fade\nA!\n{fade}#N Again\nx = 1, y = 1, rule = Fade:T9\nB!\nxp2_7\nx = 1, y = 1\no%o!\n3o!"
    );
    let describe = |loaded: Result<Loaded, Error>| match loaded {
        Ok(Loaded { pattern, .. }) => {
            let (name, first) = (pattern.name().unwrap_or("-"), states(&pattern)[0]);
            format!("{name} {} {first:?} {} {:?}", pattern.rule(), pattern.population(), pattern.comments())
        }
        Err(error) => format!("{:?}", error.line()),
    };
    let expected = [
        "- B3/S23 (0, 0, 1) 3 [\"Found in 1970. Wow!\"]",
        "Block B36/S23 (5, 5, 1) 4 []",
        "- B3/S23 (0, 0, 1) 2 []",
        "- Fade (0, 0, 1) 1 []",
        "Again Fade:T9,9 (0, 0, 2) 1 []",
        "- B3/S23 (0, 0, 1) 3 []",
        "Some(21)",
    ];
    assert_eq!(Vec::from_iter(read_all(stream.as_bytes(), &ReadOptions::default()).map(describe)), expected);
    assert_eq!(read_all(&b" \n"[..], &ReadOptions::default()).count(), 0);
    assert_eq!(
        read_all("bo$2bo$3o!\n".repeat(150_000).as_bytes(), &ReadOptions::default()).flatten().count(),
        150_000
    );
}

#[test]
fn plaintext_reads_back_whatever_its_comments_are() {
    for comment in ["OO", "..", "Rule: HighLife", "Author(s): Guy", "x = [1]", "row,col", "3 3", "@RULE x"] {
        let pattern = load("3o!").pattern.with_comments([comment]);
        // As it is written, and as it used to be.
        for file in [written(&pattern, Format::Plaintext), format!("!Name:\n!{comment}\nOOO\n")] {
            assert_eq!(load(&file).pattern.to_rle(), pattern.to_rle(), "{file:?}");
        }
    }
}

#[test]
fn what_saving_over_a_file_would_lose() {
    let fade = "x = 1, y = 1, rule = Fade\nA!\n@RULE Fade\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n";
    for (file, rule, format, expected) in [
        ("#CXRLE Pos=3,4 Gen=5\n#C Notes\nx = 1, y = 1, rule = Seeds\no!", "", Format::Macrocell, ""),
        (
            "#CXRLE Pos=3,4 Gen=5\n#C Notes\nx = 1, y = 1, rule = Seeds\no!",
            "",
            Format::Text,
            "its rule, B2/S|its name and comments|its position or margins|its generation",
        ),
        ("x = 1, y = 1, rule = Seeds\no!", "HighLife", Format::Rle, ""),
        (".O\nOO\n", "", Format::Text, ""),
        ("0,0,0\n0,1,1\n0,0,0\n", "", Format::Matrix, "its position or margins"),
        ("0,0,0\n0,1,1\n0,0,0\n", "Life:T3", Format::Matrix, ""),
        (fade, "", Format::Rle, ""),
        (fade, "", Format::Life105, "its definition of the rule Fade"),
        (fade, "Life", Format::Rle, "its definition of the rule Fade"),
        ("3o!\n2o$2o!", "", Format::Rle, "its other patterns"),
        ("x = 9, y = 1\n9o!", "Life:P4", Format::Rle, "the cells outside the grid"),
        ("x = 2, y = 1, rule = LifeHistory\nAB!", "Life", Format::Rle, "its marks"),
        ("x = 2, y = 1, rule = LifeHistory\n2A!", "Life", Format::Rle, ""),
        ("x = 2, y = 1\no?!", "", Format::Rle, "its unknown cells"),
        ("[M2]\n#FRAMES 1\n*$\n4 1 0 0 0", "", Format::Macrocell, "its timeline"),
        ("x,y,note\n5,7,first\n", "", Format::Life106, "its header|its other columns"),
        (r#"{"cells": [[0,1,0],[1,1,1]], "speed": 3}"#, "", Format::Matrix, "its other keys"),
    ] {
        let loaded = if rule.is_empty() { load(file) } else { load_under(rule, file) };
        assert_eq!(loaded.original().losses(loaded.pattern.rule(), format).join("|"), expected, "{file:?}");
    }
    assert_eq!(load(fade).original().losses(&"/2/3".parse().unwrap(), Format::Rle).len(), 1);
}
