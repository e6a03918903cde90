//! The starting board.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use life_core::files::Format;
use life_core::{Pattern, Rule};

use super::board::{Board, SIZE};
use crate::cli::failure::{Failure, Outcome, RAISE_MEMORY};
use crate::cli::messages::{note, warn};
use crate::cli::source::{LoadOptions, cannot_read};

/// Far more than any board needs, however many comments it has.
const MAX_BYTES: u64 = 16 << 20;
/// The file and the stages of decoding it take up to this many times its size.
const COPIES: u64 = 4;

/// A glider, a blinker and a toad that keep out of each other's way.
const EXAMPLE: &str = "
  *
   *         ***
 ***









   ***
  ***";

pub fn example() -> Board {
    parse(EXAMPLE).expect("the example fits the board")
}

/// The board, and what writing it over its own file would lose.
pub fn load(path: &Path, max_memory: u64) -> Outcome<(Board, Vec<String>)> {
    let name = path.to_string_lossy();
    if name == "-" {
        return Err(Failure::usage("the board cannot come from standard input, which carries the commands"));
    }
    if !path.exists() {
        let pattern = LoadOptions::within(max_memory).load(path)?.pattern;
        return centre(&pattern).map(|board| (board, Vec::new())).map_err(|failure| failure.about(name));
    }
    let (mut bytes, most_bytes) = (Vec::new(), MAX_BYTES.min(max_memory / COPIES));
    let read = File::open(path).and_then(|file| file.take(most_bytes).read_to_end(&mut bytes));
    let length = read.map_err(|error| cannot_read(&name, error))? as u64;
    let board = if length == MAX_BYTES {
        Err(Failure::new("the file is over the limit of 16 MiB for a 20x20 board"))
    } else if length == most_bytes {
        Err(Failure::new("the file does not fit in the memory limit").with_hint(RAISE_MEMORY))
    } else if is_plain_board(&bytes) {
        let text = decode(&bytes)?;
        let other_mark = other_mark(&text);
        if let Some(mark) = other_mark {
            note(format_args!("{name}: only * is alive here, so a board drawn in {mark} is empty"));
        }
        // One mark for the dead cells says nothing that blanks do not.
        let mut marks = text.chars().filter(|&c| c != '*' && !c.is_whitespace());
        let says_more = marks.next().is_some_and(|first| marks.any(|c| c != first)) || other_mark.is_some();
        parse(&text)
            .map(|board| (board, Vec::from_iter(says_more.then(|| "its characters other than *".into()))))
    } else {
        let (source, original) = LoadOptions::within(max_memory - length).read(&*bytes, &name)?;
        centre(&source.pattern).map(|board| (board, original.losses(&Rule::default(), Format::Text)))
    };
    board.map_err(|failure| failure.about(name))
}

/// Whether the file is only rows of characters, digits included, which are read by the program's own rule.
fn is_plain_board(file: &[u8]) -> bool {
    matches!(Format::detect(file), None | Some(Format::Text | Format::Matrix))
        && !file.starts_with(b"\x1f\x8b")
}

/// What seems to stand for live cells, in a text that has no `*`. A title would come first.
fn other_mark(text: &str) -> Option<char> {
    let is_background = |c: char| c.is_whitespace() || ".,-_|+[]0·□░".contains(c);
    text.chars().rfind(|&c| !is_background(c)).filter(|_| !text.contains('*'))
}

/// UTF-8 or, by its byte order mark, UTF-16.
fn decode(bytes: &[u8]) -> io::Result<String> {
    let mut text = Vec::new();
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes)
        .read_to_end(&mut text)?;
    // Each stray byte is a dead cell. Lossy decoding joins neighbouring ones, which would move live cells.
    Ok(text
        .utf8_chunks()
        .map(|chunk| chunk.valid().to_owned() + &" ".repeat(chunk.invalid().len()))
        .collect())
}

fn parse(text: &str) -> Outcome<Board> {
    let mut board = Board::default();
    for (row, line) in text.split("\r\n").flat_map(|lines| lines.split(['\n', '\r'])).enumerate() {
        for (column, _) in line.chars().enumerate().filter(|&(_, character)| character == '*') {
            if row >= SIZE || column >= SIZE {
                let place = format!("line {}, column {}", row + 1, column + 1);
                let failure = Failure::new("a live cell lies beyond the 20x20 board").about(place);
                return Err(failure.with_hint("`life play` takes a pattern of any size"));
            }
            board.0[row][column] = true;
        }
    }
    Ok(board)
}

fn centre(pattern: &Pattern) -> Outcome<Board> {
    // A board has no marks to show, and they change nothing. Walls do.
    if pattern.rule().without_marks().is_some() && !pattern.has_walls()? {
        note(format_args!("the board shows only the live cells of this {} pattern", pattern.rule()));
        return centre(&pattern.without_marks()?);
    }
    let rule = pattern.rule();
    if rule.states() > 2 || rule.range() > 1 {
        let failure =
            Failure::new(format_args!("this board takes only two states and range 1, unlike {rule}"));
        return Err(failure.with_hint("`life play` takes a pattern under any rule"));
    }
    if let Some(bounds) =
        pattern.bounds().filter(|bounds| bounds.width.clone().max(bounds.height.clone()) > SIZE.into())
    {
        let size = format!("{}x{}", bounds.width, bounds.height);
        let failure = Failure::new(format_args!("the pattern is {size}, which does not fit the 20x20 board"));
        return Err(failure.with_hint("`life play` takes a pattern of any size"));
    }
    if *pattern.rule() != Rule::default() && pattern.rule().to_string() != "B3/S23:T20,20" {
        warn(format_args!(
            "the pattern is for {}, but this board runs B3/S23 on a 20x20 torus",
            pattern.rule()
        ));
    }
    let (mut board, middle) = (Board::default(), SIZE as i64 / 2);
    for (x, y) in pattern.centred().live_cells()? {
        board.0[(y + middle) as usize][(x + middle) as usize] = true;
    }
    Ok(board)
}
