//! Matrices and lists of coordinates, as courses, spreadsheets and programming languages save them.

use life_core::ErrorKind;
use life_core::soups::Soup;

use super::*;

/// It has no symmetry, so rows and columns cannot be swapped unnoticed.
const ROWS: [&str; 3] = ["0100", "0011", "1110"];
const CELLS: [(i64, i64); 6] = [(1, 0), (2, 1), (3, 1), (0, 2), (1, 2), (2, 2)];

/// The rows, with each cell spelled out.
fn spelled(dead: &str, alive: &str, separator: &str) -> Vec<String> {
    let row = |row: &str| row.chars().map(|cell| if cell == '1' { alive } else { dead }).collect::<Vec<_>>();
    ROWS.map(|cells| row(cells).join(separator)).into()
}

#[track_caller]
fn assert_reads(file: &str) -> Loaded {
    let loaded = load(file);
    assert_eq!((&cells(&loaded.pattern)[..], &loaded.warnings[..]), (&CELLS[..], &[][..]), "{file:?}");
    loaded
}

#[test]
fn any_two_clear_symbols_with_any_separator() {
    for (dead, alive) in [
        ("0", "1"),
        (".", "1"),
        ("0", "X"),
        ("0", "#"),
        ("0", "*"),
        (".", "0"),
        (".", "O"),
        ("-", "X"),
        ("-", "+"),
        ("_", "A"),
        ("o", "*"),
        ("b", "o"),
        ("F", "T"),
        ("□", "■"),
    ] {
        for separator in ["", " ", "  ", ",", ", ", ";", "\t", "|", " | "] {
            assert_reads(&spelled(dead, alive, separator).join("\n"));
        }
    }
}

#[test]
fn numbers_and_words_for_cells() {
    for (dead, alive) in [
        ("0.0", "1.0"),
        ("0.", "1."),
        ("0.000000000000000000e+00", "1.000000000000000000e+00"),
        ("-1", "1"),
        ("0", "255"),
        ("FALSE", "TRUE"),
        ("False", "True"),
        ("np.False_", "np.True_"),
        ("dead", "alive"),
        ("\"0\"", "\"1\""),
    ] {
        for separator in [" ", ",", ";", "\t"] {
            let rows = spelled(dead, alive, separator);
            assert_eq!(assert_reads(&rows.join("\n")).format, Format::Matrix);
            assert_reads(&format!("[[{}]]", rows.join("],\n [")));
        }
    }
    assert_reads(&spelled("0,0", "1,0", ";").join("\r\n"));
}

#[test]
fn spreadsheets() {
    for file in [
        "\u{feff}0,1,0,0\r\n0,0,1,1\r\n1,1,1,0\r\n",
        "sep=;\n0;1;0;0;\n0;0;1;1;\n1;1;1;0;\n",
        "My board,,,,\n,,,,\n,0,1,0,0\n,0,0,1,1\n,1,1,1,0\n,,,,\n",
        ",1,,\n,,1,1\n1,1,1,\n",
        ",x,,\n,,x,x\nx,x,x,\n",
        "\tX\n\t\tX\tX\nX\tX\tX\n",
        "\"\",\"1\",\"\",\"\"\n\"\",\"\",\"1\",\"1\"\n\"1\",\"1\",\"1\",\"\"\n",
        "A,B,C,D\n0,1,0,0\n0,0,1,1\n1,1,1,0\n",
        "0,1,2,3\n0,1,0,0\n0,0,1,1\n1,1,1,0\n",
        ",0,1,2,3\n0,0,1,0,0\n1,0,0,1,1\n2,1,1,1,0\n",
        "0,0,1,0,0\n1,0,0,1,1\n2,1,1,1,0\n",
        "   0  1  2  3\n0  0  1  0  0\n1  0  0  1  1\n2  1  1  1  0\n",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",0,1,0,0\n\"2\",0,0,1,1\n\"3\",1,1,1,0\n",
        "     [,1] [,2] [,3] [,4]\n[1,]    0    1    0    0\n[2,]    0    0    1    1\n[3,]    1    1    1    0\n",
        "[ ][X][ ][ ]\n[ ][ ][X][X]\n[X][X][X][ ]\n",
        "[0][1][0][0]\n[0][0][1][1]\n[1][1][1][0]\n",
        "top,0,1,0,0\nmid,0,0,1,1\nlow,1,1,1,0\n",
        "| a | b | c | d |\n|---|---|---|---|\n|   | X |   |   |\n|   |   | X | X |\n| X | X | X |   |\n",
        "0,1,0,0\n\n0,0,1,1\n\n1,1,1,0\n\n",
    ] {
        assert_reads(file);
    }
    assert_eq!(cells(&load(",0,1,2\n0,0,1,0\n1,1,0,0\n").pattern), [(1, 0), (0, 1)]);
    assert_eq!(cells(&load("X,X,X").pattern), [(0, 0), (1, 0), (2, 0)]);
    assert_refused(",o\noo\no,\n", Some(2), "no cell");
    assert_eq!(try_load_as(Format::Plaintext, ",o\noo\no,\n").unwrap().pattern.population(), 4);
    assert_eq!(cells(&load(",,\n1,,\n,,\n,,1\n").pattern), [(0, 1), (2, 3)]);
}

#[test]
fn size_lines_and_titles() {
    for heading in [
        "3 4",
        "4 3",
        "3,4",
        "4x3",
        "3\n4",
        "3 4 100",
        "A ship\n\n3 4",
        "# rows, columns\n3 4\n",
        "!Name: Ship",
        "Generation 0:",
    ] {
        for (alive, separator) in [("1", ""), ("1", " "), ("1", ","), ("X", " ")] {
            assert_reads(&format!("{heading}\n{}\n", spelled("0", alive, separator).join("\n")));
        }
    }
    assert_reads("3 4\n #\n  ##\n###\n");
    assert_eq!(cells(&load("2 3\n##.\n#.#\n").pattern), [(0, 0), (1, 0), (0, 1), (2, 1)]);
    assert_eq!(load("2 3\nO O O\nO O O\n").pattern.bounds().unwrap().width, 3);
    assert_eq!(load("# 2 3\n1 1 1\n1 1 1\n").pattern.population(), 6);
    let ten = load(format!("10\n10\n{}", "0000000001\n".repeat(10)));
    assert_eq!((cells(&ten.pattern), ten.warnings), ((0..10).map(|y| (9, y)).collect(), vec![]));
    assert_eq!(assert_reads("A ship\n# by us\n0100\n0011\n1110").pattern.comments(), ["A ship", "by us"]);
}

#[test]
fn literals() {
    for file in [
        "[[0 1 0 0]\n [0 0 1 1]\n [1 1 1 0]]",
        "[[0. 1. 0.\n  0.]\n [0. 0. 1.\n  1.]\n [1. 1. 1.\n  0.]]",
        "array([[0, 1, 0, 0],\n       [0, 0, 1, 1],\n       [1, 1, 1, 0]], dtype=uint8)",
        "[array([0, 1, 0, 0], dtype=int8), array([0, 0, 1, 1], dtype=int8), array([1, 1, 1, 0], dtype=int8)]",
        "X = np.array([[0,1,0,0], [0,0,1,1], [1,1,1,0]])",
        "[0, 1, 0, 0]\n[0, 0, 1, 1]\n[1, 1, 1, 0]\n",
        "# It's a ship (small)\nship = [\n  [0, 1, 0, 0],  # row 0 [top]\n  [0, 0, 1, 1],\n  [1, 1, 1, 0],\n]\n",
        "int ship[3][4] = {\n  {0,1,0,0}, /* 1, 1 */\n  // {1,1,1,1},\n  {0,0,1,1},\n  {1,1,1,0}\n};",
        "int ship[] = {\n  0,1,0,0,\n  0,0,1,1,\n  1,1,1,0\n};",
        "int[][] ship = { new int[]{0,1,0,0}, new int[]{0,0,1,1}, new int[]{1,1,1,0} };",
        "vec![vec![0, 1, 0, 0], vec![0, 0, 1, 1], vec![1, 1, 1, 0]]",
        "((0 1 0 0) (0 0 1 1) (1 1 1 0))",
        "[[0;1;0;0];[0;0;1;1];[1;1;1;0]]",
        "x = [0 1 0 0; 0 0 1 1; 1 1 1 0];",
        "A = [0,1,0,0;\n     0,0,1,1  % middle\n     1,1,1,0]",
        "X =\n\n   0   1   0   0\n   0   0   1   1\n   1   1   1   0\n",
        "{\"size\": [3, 4], \"origin\": [0, 0], \"note\": \"[1, 1]\", \"cells\": [[0,1,0,0],[0,0,1,1],[1,1,1,0]]}",
        "{\"rows\": [\"0100\", \"0011\", \"1110\"]}",
        "[\n\".O..\",\n\"..OO\",\n\"OOO.\"\n]",
        "[' *  ', '  **', '*** ']",
        "[[\" \",\"#\",\" \",\" \"],[\" \",\" \",\"#\",\"#\"],[\"#\",\"#\",\"#\",\" \"]]",
        "{\"width\": 4, \"height\": 3, \"cells\": [0,1,0,0,0,0,1,1,1,1,1,0]}",
    ] {
        assert_reads(file);
    }
    assert_reads(&format!("[\n [\n  {}\n ]\n]", spelled("0", "1", ",\n  ").join("\n ],\n [\n  ")));
    assert_eq!(cells(&load("[\n [\n  1,\n  1,\n  1\n ]\n]").pattern), [(0, 0), (1, 0), (2, 0)]);
    assert_eq!(
        cells(&load("[[0 0 0 0\n  0 0 0 0\n  1]\n [1 0 0 0\n  0 0 0 0\n  0]]").pattern),
        [(8, 0), (0, 1)]
    );
    let named =
        assert_reads("{\"name\": \"Ship\", \"rule\": \"23/36\", \"life\": [[0,1,0,0],[0,0,1,1],[1,1,1,0]]}")
            .pattern;
    assert_eq!((named.name(), named.rule().to_string()), (Some("Ship"), "B36/S23".into()));
}

#[test]
fn pasted_tables() {
    for table in
        ["0100\n0011\n1110", "0 1 0 0\n0 0 1 1\n1 1 1 0", "[[0, 1, 0, 0],\n [0, 0, 1, 1],\n [1, 1, 1, 0]]"]
    {
        assert_reads(&format!("Look:\n```\n{table}\n```\n"));
        assert_reads(&format!("[code]{table}[/code]"));
        assert_reads(&format!("> {}", table.replace('\n', "\n> ")));
        let wide: Vec<_> = format!("\u{feff}{table}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(cells(&load(gzipped(wide)).pattern), CELLS);
    }
}

#[test]
fn coordinates() {
    let listed = |spell: fn(i64, i64) -> String, separator| CELLS.map(|(x, y)| spell(x, y)).join(separator);
    for file in [
        listed(|x, y| format!("{x},{y}"), "\r\n"),
        listed(|x, y| format!("({x}, {y})"), "\n"),
        listed(|x, y| format!("({x},{y})"), " "),
        listed(|x, y| format!("[{x} {y}]"), "\n\n"),
        listed(|x, y| format!("{x}.000e+00 {y}.000e+00"), "\n"),
        format!("6\n{}", listed(|x, y| format!("{x} {y}"), "\n")),
        format!("A ship\n\"x\";\"y\"\n{}", listed(|x, y| format!("{x};{y}"), "\n")),
        format!("row,col\n{}", listed(|x, y| format!("{y},{x}"), "\n")),
        format!(",x,y\n{}", listed(|x, y| format!("{},{x},{y}", x + y), "\n")),
        format!("ship = {{{}}}", listed(|x, y| format!("({x}, {y})"), ", ")),
        format!("[{}]", listed(|x, y| format!("(np.int64({x}), np.int64({y}))"), ", ")),
        format!("{{\"size\": [9, 9], \"cells\": [{}]}}", listed(|x, y| format!("[{x},{y}]"), ",")),
        format!("[{}]", listed(|x, y| format!("{{\"y\": {y}, \"x\": {x}}}"), ",\n")),
    ] {
        assert_eq!(assert_reads(&file).format, Format::Life106);
    }
    assert_eq!(cells(&load("(-5, 7)").pattern), [(-5, 7)]);
}

#[test]
fn two_columns_of_bits_are_ambiguous() {
    let (as_cells, as_coordinates) = ([(1, 0), (0, 1), (0, 2), (1, 2)], [(1, 0), (0, 1), (1, 1)]);
    for (file, expected) in [
        ("0 1\n1 0\n1 1\n", None),
        ("[[0, 1], [1, 0], [1, 1]]", None),
        ("(0, 1)\n(1, 0)\n(1, 1)\n", Some(&as_coordinates[..])),
        // A matrix is written like this.
        ("0,1\n1,0\n1,1\n", Some(&as_cells)),
    ] {
        match expected {
            Some(expected) => assert_eq!(cells(&load(file).pattern), expected, "{file:?}"),
            None => assert_refused(file, Some(1), "`format: matrix` or `format: life106`"),
        }
        for (format, expected) in [(Format::Matrix, &as_cells[..]), (Format::Life106, &as_coordinates)] {
            let loaded = try_load_as(format, file).unwrap();
            assert_eq!((&cells(&loaded.pattern)[..], loaded.warnings), (expected, vec![]), "{file:?}");
        }
    }
    assert_eq!(cells(&load("3 2\n0 1\n1 0\n1 1\n").pattern), as_cells);
    assert_refused("0,0\n0,1\n1,0\n1,1\n", Some(1), "cells or coordinates");
    for file in ["x,y\n0,1\n1,0\n1,1\n", "#Life 1.06\n0 1\n1 0\n1 1\n"] {
        assert_eq!((cells(&load(file).pattern), load(file).warnings), (as_coordinates.into(), vec![]));
    }
}

#[test]
fn a_table_in_doubt_is_not_guessed_at() {
    assert_refused("5 3\n010\n001\n111\n", Some(4), "not the size above them");
    assert_warns(&load("010\n010\n010\n\n000\n111\n"), "line 4: the rows on both sides");
    assert_warns(&load("[[[1,1,1],[0,0,0]],\n[[0,1,0],[0,1,0]]]"), "line 2: another pattern");
    assert_refused("[0, 1, 0, 0, 0, 1, 1, 1, 1]", Some(1), "one flat list");
    assert_refused("0 1 0\n0 0 1\n1 1 1\n100", Some(4), "is 100");
    assert_eq!(load("010\n001\n111\nThe end").pattern.comments(), ["The end"]);
    assert_eq!(load("Rule: B36/S23\n010\n001\n111").pattern.rule().to_string(), "B36/S23");
}

#[test]
fn damaged_tables() {
    assert_refused("0 1 0\n0 0\n1 1 1\n", Some(2), "2 cells, but the first has 3");
    assert_refused("0 1\n0 0 1\n1 1 1\n", Some(2), "3 cells, but the first has 2");
    assert_refused("0101\n0011\n111", Some(3), "3 cells");
    assert_refused("NaN,1,0,0\n0,0,1,1\n1,1,1,0\n", Some(1), "field 1");
    assert_refused("0,0,1\n#N/A,#N/A,0\n1,1,1\n", Some(2), "field 1");
    assert_refused("0,,1,0\n0,,0,1\n1,,1,1\n", Some(1), "is empty");
    assert_refused("x,y\n,0\n2,1\n0,2\n", Some(2), "not a position");
    assert_refused("x,y\n1,0\n(1),2\n0,2\n", Some(3), "not a position");
    assert_refused("x,y\n1,0\n#REF!,2\n0,2\n", Some(3), "not a position");
    assert_refused("010 001 111\n", Some(1), "not a Life pattern");
    assert_refused("0 0 1\n1 0 1\n2 0 1\n", Some(3), "is 2");
    assert_refused("0,2,0\n0,0,1\n1,1,1\n", Some(1), "is 2");
    assert_refused("0,1,0\n0,0,1\n1,0.5,1\n", Some(3), "field 2");
    assert_refused("0,1,0\n0,0,1\n7,8,9\n", Some(3), "is 7");
    assert_refused("0,1,0,\n0,,0,1\n1,1,1,\n", Some(2), "is empty");
    assert_refused("0 1 0\n0 0 1\nPage two\n1 1 1\n", Some(3), "interrupted");
    assert_refused("[[0,1,0],\n[0,0,1],\n[1,1,1]", Some(3), "cut short");
    assert_refused("[[0,1,0],\n[],\n[1,1,1]]", Some(2), "0 cells");
    assert_refused("[[0,1,0],\n[0,null,1],\n[1,1,1]]", Some(2), "field 2");
    assert_refused("[[0 1 0 ... 0 0 0]\n [0 0 1 ... 0 0 0]]", Some(1), "left out");
    assert_refused("[[0 1 0]\n [0 0 1]\n ...\n [1 1 1]]", Some(3), "left out");
    assert_refused("XOX\nOOX\nXXX\n", Some(1), "not clear which");
    assert_refused("1 2 1\n2 2 1\n1 2 2\n", Some(1), "not clear which");
    assert_refused("(1, 0)\n(2, 1)\n(0, 2.5)\n(1, 2)", Some(3), "not a position");
    assert_refused("(1, 0)\n2, 1\n(0, 2)\n(1, 2)", Some(2), "outside the brackets");
    assert_refused("year,count\n2020,5\n2021,8\n", Some(1), "not a Life pattern");
    assert_refused("{\"size\": [3, 4]}", Some(1), "not a Life pattern");
    assert_refused("It moves by (2, 1) in six steps.", Some(1), "not a Life pattern");
}

#[test]
fn a_matrix_as_large_as_the_grid_covers_it() {
    assert_eq!(cells(&load_under("Life:T4,2", "1 0 0 0\n0 0 0 1").pattern), [(-2, -1), (1, 0)]);
    assert_eq!(cells(&load_under("Life:T2,2", "0,0\n1,1").pattern), [(-1, 0), (0, 0)]);
}

#[test]
fn large_tables_are_read_within_the_memory_limit() {
    // The top is empty for longer than detection looks, and the JSON is one line of several megabytes.
    let soup = Soup::new(1500, 200).pattern().unwrap();
    let corner = soup.bounds().unwrap();
    let soup = soup.translated(-corner.x, -corner.y + 400);
    let mut rows = vec![vec!["0"; 1500]; 600];
    cells(&soup).into_iter().for_each(|(x, y)| rows[y as usize][x as usize] = "1");
    let rows: Vec<_> = rows.iter().map(|row| row.join(", ")).collect();
    for file in [rows.join("\n"), format!("[[{}]]", rows.join("], ["))] {
        assert!(load(&file).pattern.same_cells(&soup).unwrap());
        let mut options = ReadOptions::default();
        options.limits.max_memory = 50_000;
        assert_eq!(read(file.as_bytes(), &options).unwrap_err().kind(), ErrorKind::OutOfMemory);
    }
    assert_eq!(load(format!("{0}\n{0}\n", "0,1,".repeat(400_000))).pattern.population(), 800_000);
}

#[test]
fn comments_never_become_cells() {
    for comments in
        ["(1,2)\n(3,4)", "[[0,1],[1,1]]", "0 1 0\n1 1 0\n0 0 1", "0,1,0\n1,1,0\n0,0,1", "010\n110\n001"]
    {
        for pattern in
            [Pattern::default(), "o!".parse().unwrap()].map(|cells| cells.with_comments([comments]))
        {
            for format in [Format::Plaintext, Format::Rle, Format::Macrocell, Format::Life105] {
                let mut file = Vec::new();
                life_core::files::write(&pattern, format, &mut file).unwrap();
                let loaded = load(file).pattern;
                assert_eq!(
                    (loaded.population(), loaded.comments()),
                    (pattern.population(), pattern.comments())
                );
            }
        }
    }
    assert_reads(&format!("!1 1 1 1\n{}", spelled("0", "1", " ").join("\n")));
    assert_eq!(load("! (9,9)\n(1,0)\n(2,1)\n(5,5)\n").pattern.population(), 3);
}
