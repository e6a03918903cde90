//! One reader takes both versions, since files mix them up.

use life_model::cells::Cells;
use life_model::error::{Error, Result};
use life_model::int::Int;
use life_model::memory::Budget;

use super::block::{block_position, with_blanks};
use crate::format::draft::{Draft, Placement};
use crate::format::input::characters::{after, decode, excerpt, plain, trim, trim_start};
use crate::format::parser::{Parser, Progress, fields, is_integer, unexpected};
use crate::format::pen::Pen;
use crate::format::remarks::{is_sheet_error, is_words, split_tag};
use crate::format::xlife;

/// Cells lie within 2 to this power of each other.
const MAX_SPREAD_BITS: u64 = 100;

pub(in crate::format) struct Reader {
    pen: Pen,
    /// The first position, if it is too far out for the pen, which then counts from there.
    origin: Option<[Int; 2]>,
    has_position: bool,
    /// Where the next row of a block goes.
    next_row: [i128; 2],
    is_in_row: bool,
    indent: Option<usize>,
}

impl Reader {
    pub fn new(budget: Budget) -> Self {
        Self {
            pen: Pen::new(budget),
            origin: None,
            has_position: false,
            next_row: [0, 0],
            is_in_row: false,
            indent: None,
        }
    }

    fn position(&mut self, text: &[u8]) -> Result<[i128; 2]> {
        let mut words = fields(text).take_while(|word| word[0] != b'#');
        let (Some(x), Some(y), None) = (words.next(), words.next(), words.next()) else {
            return Err(not_a_position(text));
        };
        let is_first = !std::mem::replace(&mut self.has_position, true);
        if let (None, Some(x), Some(y)) = (&self.origin, small_integer(x), small_integer(y)) {
            return Ok([x, y]);
        }
        if !is_integer(x) || !is_integer(y) {
            return Err(not_a_position(text));
        }
        let position: [Int; 2] = [decode(x).parse()?, decode(y).parse()?];
        if is_first {
            self.origin = Some(position.clone());
        }
        let offset = |axis: usize| {
            let offset = &position[axis] - self.origin.as_ref().map_or(&Int::ZERO, |origin| &origin[axis]);
            offset.to_i128().filter(|_| offset.bits() <= MAX_SPREAD_BITS).ok_or_else(|| {
                Error::too_large(format!(
                    "the cells are further apart than this format's limit of 2^{MAX_SPREAD_BITS}"
                ))
            })
        };
        Ok([offset(0)?, offset(1)?])
    }
}

fn not_a_position(text: &[u8]) -> Error {
    Error::invalid(format!("{} is not a position, which is two whole numbers", excerpt(text)))
}

fn small_integer(text: &[u8]) -> Option<i128> {
    let digits = text.strip_prefix(b"-").unwrap_or(text);
    if !(1..=18).contains(&digits.len()) {
        return None;
    }
    let size = digits
        .iter()
        .try_fold(0, |size, digit| digit.is_ascii_digit().then(|| size * 10 + i64::from(digit - b'0')))?;
    Some(if digits.len() < text.len() { -size } else { size }.into())
}

impl Parser for Reader {
    fn is_comment(&self, line: &[u8]) -> bool {
        line.starts_with(b"#") && !is_sheet_error(line)
    }

    fn could_be_row(&self, comment: &[u8]) -> bool {
        self.has_position && comment.len() > 1 && comment[1..].iter().all(|mark| b".*".contains(mark))
    }

    fn is_prose(&self, line: &[u8]) -> bool {
        is_words(line) && !(fields(line).count() == 2 && fields(line).any(is_integer))
    }

    fn comment(&mut self, line: &str, draft: &mut Draft) -> Result<()> {
        if after(trim(&line.as_bytes()[1..]), "Life")
            .is_some_and(|rest| matches!(trim(rest), [] | [b'1', ..]))
        {
            return Ok(());
        }
        if let Some(position) = block_position(&plain(line.as_bytes())).map(with_blanks) {
            self.next_row = self.position(if trim(&position).is_empty() { b"0 0" } else { &position })?;
            return Ok(());
        }
        xlife::refuse_parts(line.as_bytes())?;
        let (tag, text) = split_tag(line);
        match (tag.to_ascii_uppercase(), text.trim()) {
            (b'N', "") => draft.set_rule("B3/S23"),
            (b'R', rule) => draft.set_rule(rule),
            (b'D' | b'C', _) => draft.add_description(text),
            _ => draft.add_tagged(tag, text),
        }
        Ok(())
    }

    fn cells(&mut self, line: &[u8], draft: &mut Draft) -> Result<Progress> {
        self.is_in_row = matches!(trim_start(line), [b'.' | b'*' | b'O' | b'o', ..]);
        if self.is_in_row {
            let indent = line.len() - trim_start(line).len();
            if *self.indent.get_or_insert(indent) != indent {
                return Err(Error::invalid("this row is indented unlike the first; a dead cell is a dot"));
            }
            let [x, y] = self.next_row;
            self.has_position = true;
            self.next_row = [x, y + 1];
            self.pen.move_to(x, y)?;
            return self.more_cells(line, draft);
        }
        let [x, y] = self.position(line)?;
        self.pen.move_to(x, y)?;
        self.pen.draw(true, 1).map(|()| Progress::Cells)
    }

    fn more_cells(&mut self, piece: &[u8], _: &mut Draft) -> Result<Progress> {
        for &mark in trim(piece) {
            match mark {
                b'.' | b'*' | b'O' | b'o' if self.is_in_row => self.pen.draw(mark != b'.', 1)?,
                _ => return Err(unexpected(mark, piece, "a row has . for a dead cell and * for a live one")),
            }
        }
        Ok(Progress::Cells)
    }

    fn finish(self: Box<Self>, _: &mut Draft) -> Result<(Cells, Placement)> {
        let [x, y] = self.origin.unwrap_or_default();
        Ok((self.pen.finish()?.translated(&x, &y), Placement::Absolute))
    }
}
