//! Netpbm's bitmaps. `P1` or `P4`, the width and the height come first, and then a digit or a bit for each
//! pixel. 1 is black, and alive.

use std::io::{BufRead, BufReader, Bytes};

use life_model::cells::Cells;
use life_model::error::{Error, Result};

use crate::format::draft::{Draft, Placement};
use crate::format::input::stream::{Stream, unwrapped};
use crate::format::pen::Pen;
use crate::format::warning::Warning;

/// Whether a file starts with a whole Netpbm header. `P4` alone may be the title of an oscillator.
pub(in crate::format) fn has_header(start: &[u8]) -> bool {
    Pixels::new(start).header().is_ok()
}

pub(in crate::format) fn read(input: &mut Stream, draft: &mut Draft) -> Result<(Cells, Placement)> {
    let mut pixels = Pixels::new(BufReader::new(input));
    let (kind, width, height) = pixels.header()?;
    if pixels.has_comments {
        draft.lose("its comments");
    }
    let is_packed = match kind {
        b'1' | b'4' => kind == b'4',
        _ => {
            return Err(Error::unsupported(
                "this is a PGM or PPM image; save it as PBM, or as PNG in two colours",
            ));
        }
    };
    let mut pen = Pen::new(draft.budget);
    for y in 0..if width == 0 { 0 } else { height } {
        pen.move_to(0, y.into())?;
        // A packed row is padded to whole bytes.
        let mut bits = 0;
        for x in 0..width {
            if x % (1 << 16) == 0 {
                draft.check_cancelled()?;
            }
            let cut_short = || Error::invalid(format!("the PBM is cut short in row {} of {height}", y + 1));
            bits = match is_packed {
                true if x % 8 == 0 => pixels.byte()?.ok_or_else(cut_short)?,
                true => bits << 1,
                false => pixels.digit()?.ok_or_else(cut_short)? << 7,
            };
            pen.draw(bits >= 0x80, 1)?;
        }
    }
    match pixels.past_blanks()? {
        None => {}
        Some(b'P') => {
            draft.warn(Warning::OtherImages);
            draft.lose("its other images");
        }
        Some(_) => {
            return Err(Error::invalid(format!("the PBM has more pixels than its size of {width}x{height}")));
        }
    }
    Ok((pen.finish()?, Placement::Picture(width, height)))
}

struct Pixels<R> {
    bytes: Bytes<R>,
    has_comments: bool,
}

impl<R: BufRead> Pixels<R> {
    fn new(input: R) -> Self {
        Self { bytes: input.bytes(), has_comments: false }
    }

    fn byte(&mut self) -> Result<Option<u8>> {
        self.bytes.next().transpose().map_err(unwrapped)
    }

    /// The next byte, where a comment counts as the line end that closes it.
    fn character(&mut self) -> Result<Option<u8>> {
        let mut byte = self.byte()?;
        if byte == Some(b'#') {
            self.has_comments = true;
            while !matches!(byte, None | Some(b'\n' | b'\r')) {
                byte = self.byte()?;
            }
        }
        Ok(byte)
    }

    fn past_blanks(&mut self) -> Result<Option<u8>> {
        loop {
            match self.character()? {
                Some(0..=b' ') => {}
                other => return Ok(other),
            }
        }
    }

    fn digit(&mut self) -> Result<Option<u8>> {
        match self.past_blanks()? {
            Some(digit @ (b'0' | b'1')) => Ok(Some(digit - b'0')),
            Some(other) => {
                Err(Error::invalid(format!("a PBM has only 0 and 1, not {:?}", char::from(other))))
            }
            None => Ok(None),
        }
    }

    /// The digit after `P`, the width and the height.
    fn header(&mut self) -> Result<(u8, u64, u64)> {
        let (Some(b'P'), Some(kind @ b'1'..=b'6'), Some(first_blank @ ..=b' ')) =
            (self.past_blanks()?, self.byte()?, self.character()?)
        else {
            return Err(malformed());
        };
        let ((width, _), (height, last_blank)) = (self.number()?, self.number()?);
        // One blank ends the header, unless it was written with Windows line ends.
        if kind == b'4' && [first_blank, last_blank] == [b'\r'; 2] && self.byte()? != Some(b'\n') {
            return Err(malformed());
        }
        Ok((kind, width, height))
    }

    /// A number, and the blank after it.
    fn number(&mut self) -> Result<(u64, u8)> {
        let (mut number, mut next) = (None, self.past_blanks()?);
        while let Some(digit @ b'0'..=b'9') = next {
            number = Some(number.unwrap_or(0u64).saturating_mul(10).saturating_add((digit - b'0').into()));
            next = self.character()?;
        }
        number.zip(Some(next.unwrap_or(b' ')).filter(u8::is_ascii_whitespace)).ok_or_else(malformed)
    }
}

fn malformed() -> Error {
    Error::invalid("a PBM starts with P1 or P4, its width and its height")
}
