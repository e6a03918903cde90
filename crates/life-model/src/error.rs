//! The library's one error type.

use std::path::Path;
use std::{fmt, io};

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file, rule, number or argument is malformed.
    Invalid,
    /// The request makes sense, but this engine, format or build cannot do it.
    Unsupported,
    /// The work needs more than the memory limit.
    OutOfMemory,
    /// A number, pattern or output is beyond a fixed limit.
    TooLarge,
    /// [`Monitor::cancel`](crate::monitor::Monitor::cancel) stopped the work.
    Cancelled,
    /// Reading, writing or a device failed.
    Io,
    /// Saving would destroy part of the file that it replaces.
    WouldLose,
}

/// An option of reading that a message points to. Each face has its own name for it, such as a flag or a keyword.
///
/// It displays as the library's field, in backticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadOption {
    /// The format, perhaps with the short name of the one to choose.
    Format(Option<&'static str>),
    /// The rule that replaces the file's.
    Rule,
    /// The characters of a drawing.
    Symbols,
}

impl fmt::Display for ReadOption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Format(Some(name)) => write!(f, "`format: {name}`"),
            Self::Format(None) => f.write_str("`format`"),
            Self::Rule => f.write_str("`rule`"),
            Self::Symbols => f.write_str("`symbols`"),
        }
    }
}

/// What went wrong, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    /// The rest of the message: each option that it names, and the words after that.
    options: Vec<(ReadOption, String)>,
    line: Option<u64>,
    io_kind: Option<io::ErrorKind>,
    os_code: Option<i32>,
}

impl Error {
    #[doc(hidden)]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), options: Vec::new(), line: None, io_kind: None, os_code: None }
    }

    #[doc(hidden)]
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    #[doc(hidden)]
    pub fn unsupported(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, message)
    }

    #[doc(hidden)]
    pub fn too_large(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooLarge, message)
    }

    #[doc(hidden)]
    pub fn cancelled(what: &str) -> Self {
        Self::new(ErrorKind::Cancelled, format!("{what} was stopped"))
    }

    /// The system, and not our own limit, has denied the memory for `what`.
    #[doc(hidden)]
    pub fn refused_memory(what: &str) -> Self {
        Self::new(ErrorKind::OutOfMemory, format!("{what} needs more memory than the system will give"))
    }

    /// Goes on with the name of an option, and then more `words`.
    #[doc(hidden)]
    pub fn naming(mut self, option: ReadOption, words: impl Into<String>) -> Self {
        self.options.push((option, words.into()));
        self
    }

    /// Puts `words` before the message and its line.
    #[doc(hidden)]
    pub fn after(self, words: impl fmt::Display) -> Self {
        Self { message: format!("{words}{}", self.opening()), line: None, ..self }
    }

    /// Names the line of the input, unless one is named already. Input that has no lines stays at 0.
    #[doc(hidden)]
    pub fn at_line(mut self, line: u64) -> Self {
        self.line = self.line.or((line > 0).then_some(line));
        self
    }

    /// For a fault in a text that starts at `first_line` of the input.
    #[doc(hidden)]
    pub fn within(self, first_line: u64) -> Self {
        Self { line: Some(first_line + self.line.unwrap_or(1) - 1), ..self }
    }

    #[doc(hidden)]
    pub fn in_file(self, path: &Path) -> Self {
        self.after(format_args!("{}: ", path.display()))
    }

    fn opening(&self) -> String {
        self.line.map_or_else(|| self.message.clone(), |line| format!("line {line}: {}", self.message))
    }

    /// The message, with each option that it points to as `spell` names it.
    pub fn worded(&self, spell: impl Fn(ReadOption) -> String) -> String {
        self.options.iter().fold(self.opening(), |text, (option, words)| text + &spell(*option) + words)
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line of the input at fault, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// What the system reported, if the cause is an [`io::Error`].
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io_kind
    }

    /// The system's number for that cause, if it gave one.
    pub fn os_code(&self) -> Option<i32> {
        self.os_code
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|option| option.to_string()))
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self {
            io_kind: Some(error.kind()),
            os_code: error.raw_os_error(),
            ..Self::new(ErrorKind::Io, error.to_string())
        }
    }
}
