//! Gzip, with its damage reported and its growth limited.

use std::io::{self, ErrorKind, Read, Take};

use flate2::read::MultiGzDecoder;

use crate::error::Error;
use crate::memory::format_bytes;

pub(super) const MAGIC: &[u8] = &[0x1f, 0x8b];

/// A stream may inflate to this, plus `MAX_RATIO` times its own size. Real patterns shrink by 2 to 30
/// times, and a bomb by 1,000.
const ALLOWANCE: u64 = 128 << 20;
const MAX_RATIO: u64 = 64;

pub(super) struct Gunzip<R> {
    /// `Take` is only there to count the bytes.
    decoder: MultiGzDecoder<Take<R>>,
    inflated: u64,
}

impl<R: Read> Gunzip<R> {
    pub fn new(source: R) -> Self {
        Self { decoder: MultiGzDecoder::new(source.take(u64::MAX)), inflated: 0 }
    }
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let invalid = |message: String| io::Error::other(Error::invalid(message));
        let count = self.decoder.read(buffer).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => invalid("the gzip stream is cut short".into()),
            ErrorKind::InvalidInput | ErrorKind::InvalidData => {
                invalid(format!("the gzip stream is damaged ({error})"))
            }
            _ => error,
        })?;
        self.inflated += count as u64;
        let consumed = u64::MAX - self.decoder.get_ref().limit();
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
