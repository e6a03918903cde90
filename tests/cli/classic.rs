use crate::support::{Folder, GLIDER};

const PROMPT: &str = "Enter d to display the next iteration, \
                      w to write the current pattern to a file or q to quit the program\n";

/// The 20 lines with these cells alive, each given as a column and a row.
fn board(cells: &[(usize, usize)]) -> String {
    let line = |y| (0..20).map(move |x| if cells.contains(&(x, y)) { '*' } else { ' ' }).chain(['\n']);
    (0..20).flat_map(line).collect()
}

fn first_board(file: impl AsRef<[u8]>) -> String {
    let folder = Folder::new();
    folder.write("in", file);
    folder.life("classic in").ok().replace(PROMPT, "")
}

#[test]
fn each_character_is_a_command_and_the_board_wraps() {
    let folder = Folder::new();
    let (flat, upright) = (board(&[(19, 0), (0, 0), (1, 0)]), board(&[(0, 19), (0, 0), (0, 1)]));
    folder.write("in.txt", &flat);
    let shown = folder.life_with_input("classic in.txt", "d?\nDxQd").ok();
    assert_eq!(shown, [&flat, PROMPT, &upright, PROMPT, &flat, PROMPT].concat());
    folder.life_with_input("classic in.txt -o in.txt", "dW").ok();
    assert_eq!(folder.read("in.txt"), upright);
}

#[test]
fn any_character_but_a_star_is_dead() {
    let cells = board(&[(2, 1), (3, 1), (19, 19)]);
    for dead in [" ", ".", "-", "O", "o", "b", "x", "0", "1", "#", "!", "$", ">", "\t", "·", "[", "`"] {
        assert_eq!(first_board(cells.replace(' ', dead)), cells, "{dead:?}");
    }
    assert_eq!(first_board(b"\xe9\xb7*"), board(&[(2, 0)]), "two characters of Latin-1");
    assert_eq!(first_board("notes, in words\n  *"), board(&[(2, 1)]));
}

#[test]
fn a_board_in_other_marks_is_empty_with_a_note() {
    let folder = Folder::new();
    for (file, mark) in
        [("-X-\n--X\nXXX", "X"), (" @\n  @\n@@@", "@"), ("□■□\n■■□", "■"), ("010\n001\n111", "1")]
    {
        folder.write("in", file);
        let done = folder.life("classic in").ends_with(0, &["note", &format!("drawn in {mark}")]);
        assert_eq!(done.stdout, board(&[]) + PROMPT);
    }
    for file in ["", "....\n....", "X*X\nX*X"] {
        folder.write("in", file);
        assert_eq!(folder.life("classic in").stderr, "");
    }
}

#[test]
fn lines_may_be_short_missing_blank_or_from_any_editor() {
    let wanted = board(&[(1, 2), (0, 3)]);
    let wide: Vec<_> = "\u{feff}\r\n\r\n *\r\n*".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [&b"\n\n *\n*"[..], b"\xef\xbb\xbf\r\n\r\n *\r\n*\r\n", b"\r\r *\r*", b"\n\n\xb7*\n*", &wide]
    {
        assert_eq!(first_board(file), wanted, "{file:?}");
    }
    for blank in ["", "\n\n", &board(&[]), &".".repeat(30), &"-\n".repeat(30)] {
        assert_eq!(first_board(blank), board(&[]), "{blank:?}");
    }
}

#[test]
fn a_cell_beyond_the_board_is_named_by_line_and_column() {
    let folder = Folder::new();
    folder.write("wide", format!("\n{}*", " ".repeat(20)));
    folder.write("tall", format!("{}  *", "\n".repeat(20)));
    folder.life("classic wide").ends_with(1, &["wide: line 2, column 21"]);
    folder.life("classic tall").ends_with(1, &["tall: line 21, column 3"]);
}

#[test]
fn other_formats_are_centred_if_they_fit() {
    let wanted = board(&[(10, 9), (11, 10), (9, 11), (10, 11), (11, 11)]);
    for file in [
        GLIDER,
        "bo$2bo$3o!",
        ".O\n..O\nOOO",
        "!Name: glider\n.*\n..*\n***",
        "#Life 1.05\n#P 7 7\n.*\n..*\n***",
    ] {
        assert_eq!(first_board(file), wanted, "{file:?}");
    }
    assert_eq!(first_board("20o!").matches('*').count(), 20);
    Folder::new().life("classic gosper-gun").ends_with(1, &["36x9", "does not fit"]);
}

#[test]
fn w_picks_a_new_name_and_says_which() {
    let folder = Folder::new();
    folder.write("ship.rle", GLIDER);
    folder.write("ship-2.txt", "precious");
    let shown = folder.life_with_input("classic ship.rle", "wddw").ok();
    assert!(shown.contains("to ship-0.txt") && shown.contains("to ship-2-2.txt"), "{shown}");
    assert_eq!(folder.read("ship-2.txt"), "precious");
    assert!(shown.starts_with(&folder.read("ship-0.txt")));
}

#[test]
fn after_a_failed_write_it_goes_on_but_does_not_claim_success() {
    let done = Folder::new().life_with_input("classic -o no/such.txt", "wdq").ends_with(1, &["no/such.txt"]);
    assert_eq!(done.stdout.matches(PROMPT).count(), 3);
}

#[test]
fn the_built_in_board_comes_round_again() {
    let shown = Folder::new().life_with_input("classic", &"d".repeat(80)).ok();
    let boards: Vec<_> = shown.split(PROMPT).collect();
    assert!(boards[0].contains('*') && boards[0] == boards[80] && boards[0] != boards[40]);
}
