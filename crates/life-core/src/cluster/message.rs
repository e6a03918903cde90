//! Messages as lists of words. Every rank runs the same program, so what is read is what was written.

use crate::error::{Error, ErrorKind, Result};

/// What rank 0 can ask of the others. It is the first word of a broadcast.
#[derive(Clone, Copy)]
pub(super) enum Order {
    Start,
    Advance,
    Measure,
    Fingerprint,
    Gather,
    Search,
    Leave,
}

impl Order {
    const ALL: [Self; 7] = [
        Self::Start,
        Self::Advance,
        Self::Measure,
        Self::Fingerprint,
        Self::Gather,
        Self::Search,
        Self::Leave,
    ];
}

const ERROR_KINDS: [ErrorKind; 6] = [
    ErrorKind::Io,
    ErrorKind::Invalid,
    ErrorKind::Unsupported,
    ErrorKind::OutOfMemory,
    ErrorKind::TooLarge,
    ErrorKind::Cancelled,
];

#[derive(Default)]
pub(super) struct Writer(pub Vec<u64>);

impl Writer {
    pub fn order(order: Order) -> Self {
        Self(vec![order as u64])
    }

    pub fn words(mut self, words: impl IntoIterator<Item = u64>) -> Self {
        self.0.extend(words);
        self
    }

    pub fn text(self, text: &str) -> Self {
        let word = |bytes: &[u8]| bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        self.words([text.len() as u64]).words(text.as_bytes().chunks(8).map(word))
    }

    pub fn error(self, error: &Error) -> Self {
        let kind = ERROR_KINDS.iter().position(|&kind| kind == error.kind()).unwrap_or(0);
        self.words([kind as u64]).text(&error.to_string())
    }
}

pub(super) struct Reader(std::vec::IntoIter<u64>);

impl Reader {
    pub fn new(words: Vec<u64>) -> Self {
        Self(words.into_iter())
    }

    pub fn word(&mut self) -> u64 {
        self.0.next().expect("all ranks run the same version")
    }

    pub fn words<const N: usize>(&mut self) -> [u64; N] {
        std::array::from_fn(|_| self.word())
    }

    pub fn order(&mut self) -> Order {
        Order::ALL[self.word() as usize]
    }

    pub fn text(&mut self) -> String {
        let length = self.word() as usize;
        let bytes: Vec<u8> = (0..length.div_ceil(8)).flat_map(|_| self.word().to_le_bytes()).collect();
        String::from_utf8_lossy(&bytes[..length]).into_owned()
    }

    /// The error that `rank` wrote, with its name on it.
    pub fn error<T>(&mut self, rank: usize) -> Result<T> {
        let kind = ERROR_KINDS[self.word() as usize];
        Err(Error::new(kind, format!("on rank {rank}: {}", self.text())))
    }
}
