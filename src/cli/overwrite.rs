//! Saving over the file that a pattern came from. [`Original`] says what that would lose.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use flate2::CrcReader;
use flate2::read::MultiGzDecoder;
use life_core::Rule;
use life_core::files::Original;
use same_file::is_same_file;

use super::failure::Outcome;
use super::output::Output;
use super::target::Target;

/// A file that was read.
pub struct Origin {
    pub original: Original,
    pub place: Place,
}

#[derive(PartialEq)]
pub enum Place {
    File(PathBuf),
    /// A stream with this checksum and length. `cat` may have made it of a file, which only its bytes can show.
    Stream(u32, u32),
}

impl Origin {
    /// Refuses an `output` that is this file, if saving a pattern under `rule` there would lose part of it.
    pub fn guard(&self, output: &mut Output, rule: &Rule, is_forced: bool) -> Outcome {
        if !self.is(&output.target) {
            return Ok(());
        }
        output.follow(&self.original);
        if is_forced {
            Ok(())
        } else {
            Ok(self.original.check_saving(output.target.path(), rule, output.format)?)
        }
    }

    /// Whether saving to `target` would replace this file.
    pub fn is(&self, target: &Target) -> bool {
        let holds_stream =
            |file: Box<dyn Read>| Fingerprinted::new(file).finish().is_ok_and(|place| place == self.place);
        let open = || File::open(target.path());
        target.is_file()
            && match &self.place {
                Place::File(path) => is_same_file(path, target.path()).unwrap_or(false),
                Place::Stream(..) => {
                    open().is_ok_and(|file| holds_stream(Box::new(file)))
                        || open().is_ok_and(|file| holds_stream(Box::new(MultiGzDecoder::new(file))))
                }
            }
    }
}

/// A stream that remembers what went through it.
pub struct Fingerprinted<R> {
    input: CrcReader<R>,
    /// A terminal's end of input does not last, so it is not asked twice.
    has_ended: bool,
}

impl<R: Read> Fingerprinted<R> {
    pub fn new(input: R) -> Self {
        Self { input: CrcReader::new(input), has_ended: false }
    }

    /// Reads the rest.
    pub fn finish(mut self) -> io::Result<Place> {
        io::copy(&mut self, &mut io::sink())?;
        Ok(Place::Stream(self.input.crc().sum(), self.input.crc().amount()))
    }
}

impl<R: Read> Read for Fingerprinted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = if self.has_ended { 0 } else { self.input.read(buffer)? };
        self.has_ended |= count == 0 && !buffer.is_empty();
        Ok(count)
    }
}
