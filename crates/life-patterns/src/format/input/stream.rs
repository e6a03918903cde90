//! A file's contents, unpacked, and in UTF-8 if they are text.

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use life_model::error::{Error, Result};

use super::gzip;

pub(in crate::format) struct Stream<'a> {
    source: Box<dyn Read + 'a>,
    has_checksum: bool,
}

impl<'a> Stream<'a> {
    pub fn open(source: impl Read + 'a) -> Result<Self> {
        let mut stream = Self { source: Box::new(source), has_checksum: false };
        if stream.peek(gzip::MAGIC.len())? == gzip::MAGIC {
            stream = Self { source: Box::new(gzip::Gunzip::new(stream.source)), has_checksum: true };
        }
        // Without a byte-order mark the bytes pass through, as an image's must.
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(stream.source);
        Ok(Self { source: Box::new(text), ..stream })
    }

    /// The next bytes, which are still there to be read.
    pub fn peek(&mut self, count: usize) -> Result<Vec<u8>> {
        let mut first = Vec::new();
        self.take(count as u64).read_to_end(&mut first).map_err(unwrapped)?;
        let rest = std::mem::replace(&mut self.source, Box::new(io::empty()));
        // A terminal's end of input does not last, so it is not asked twice.
        let rest = rest.take(if first.len() < count { 0 } else { u64::MAX });
        self.source = Box::new(Cursor::new(first.clone()).chain(rest));
        Ok(first)
    }

    /// Reads a gzip stream to its end, where its checksum is.
    pub fn check_rest(&mut self) -> Result<()> {
        if self.has_checksum {
            io::copy(self, &mut io::sink()).map_err(unwrapped)?;
        }
        Ok(())
    }
}

impl Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A stream that has failed has nothing more to check.
        self.source
            .read(buffer)
            .inspect_err(|error| self.has_checksum &= error.kind() == io::ErrorKind::Interrupted)
    }
}

/// Recovers an error of ours that had to travel through `Read`.
pub(in crate::format) fn unwrapped(error: io::Error) -> Error {
    error.downcast().unwrap_or_else(Error::from)
}
