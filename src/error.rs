//! The one error type.
//!
//! Make one with the constructor for its [`ErrorKind`], and add where it happened with `within` on
//! the way up. Code that has to decide something goes by the kind, never by the words.

use std::fmt;

use crate::text;

const LONGEST_MESSAGE: usize = 700;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The request was wrong: an unknown mode, say, or an option out of range.
    Usage,
    /// A script failed, or went past one of its limits. It does so in every run.
    Script,
    /// This machine took too long over a script. That says nothing against the script or its file.
    Slow,
    /// A file was made by a newer version of Moonstack.
    Newer,
    /// A file is not as it was written, or does not play out as it was recorded.
    Damaged,
    /// Anything else, such as a full disk or a lost connection.
    Other,
}

/// What went wrong, in words for the person who can put it right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    /// The calls that led to a script's error, innermost first.
    trace: Vec<String>,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Messages quote files, scripts and packets, so they are made safe for a terminal here.
    pub(crate) fn of(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self {
            kind,
            message: text::printable(&message.to_string(), LONGEST_MESSAGE),
            trace: Vec::new(),
        }
    }

    /// An error of the kind [`ErrorKind::Other`].
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self::of(ErrorKind::Other, message)
    }

    pub(crate) fn usage(message: impl fmt::Display) -> Self {
        Self::of(ErrorKind::Usage, message)
    }

    pub(crate) fn script(message: impl fmt::Display) -> Self {
        Self::of(ErrorKind::Script, message)
    }

    pub(crate) fn newer(message: impl fmt::Display) -> Self {
        Self::of(ErrorKind::Newer, message)
    }

    pub(crate) fn damaged(message: impl fmt::Display) -> Self {
        Self::of(ErrorKind::Damaged, message)
    }

    pub(crate) fn trace(&self) -> &[String] {
        &self.trace
    }

    pub(crate) fn with_trace(self, trace: Vec<String>) -> Self {
        Self { trace, ..self }
    }

    /// The same error in other words.
    pub(crate) fn reworded(&self, message: impl fmt::Display) -> Self {
        Self::of(self.kind, message).with_trace(self.trace.clone())
    }

    /// Says where the error happened.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        self.reworded(format_args!("{place}: {}", self.message))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
