//! Gzip, with its damage reported and its growth limited.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Take};

use flate2::bufread::GzDecoder;
use life_model::error::Error;
use life_model::memory::format_bytes;

pub(super) const MAGIC: &[u8] = &[0x1f, 0x8b];

/// A stream may inflate to this, plus `MAX_RATIO` times its own size. Real patterns shrink by 2 to 30
/// times, and a bomb by 1,000.
const ALLOWANCE: u64 = 128 << 20;
const MAX_RATIO: u64 = 64;

pub(super) struct Gunzip<R> {
    /// The decoder of one member, of which a file may have several. `Take` is only there to count the bytes.
    member: Option<GzDecoder<Take<BufReader<R>>>>,
    inflated: u64,
}

impl<R: Read> Gunzip<R> {
    pub fn new(source: R) -> Self {
        let source = BufReader::with_capacity(1 << 15, source).take(u64::MAX);
        Self { member: Some(GzDecoder::new(source)), inflated: 0 }
    }

    fn inflate(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            // Padding does not count toward the size that excuses a large output.
            let has_more = skip_padding(member.get_mut().get_mut())?;
            self.member =
                self.member.take().filter(|_| has_more).map(|done| GzDecoder::new(done.into_inner()));
        }
        Ok(0)
    }
}

/// Skips the zeros with which tapes and downloads fill a last block, and says whether anything follows.
fn skip_padding(source: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = source.fill_buf()?;
        match bytes.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!bytes.is_empty()),
            zeros => source.consume(zeros),
        }
    }
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let invalid = |message: String| io::Error::other(Error::invalid(message));
        let count = self.inflate(buffer).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => invalid("the gzip stream is cut short".into()),
            ErrorKind::InvalidInput | ErrorKind::InvalidData => {
                invalid(format!("the gzip stream is damaged ({error})"))
            }
            _ => error,
        })?;
        self.inflated += count as u64;
        let consumed = self.member.as_ref().map_or(u64::MAX, |member| u64::MAX - member.get_ref().limit());
        if self.inflated > consumed.saturating_mul(MAX_RATIO).saturating_add(ALLOWANCE) {
            return Err(io::Error::other(Error::too_large(format!(
                "the gzip stream inflates past the limit of {} plus {MAX_RATIO} times its size; if you trust \
                 it, unpack it first",
                format_bytes(ALLOWANCE)
            ))));
        }
        Ok(count)
    }
}
