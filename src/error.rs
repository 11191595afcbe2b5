//! The one error type.

use std::fmt;

/// What went wrong, in words for the person who can put it right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub(crate) message: String,
    /// The calls that led to a script's error, innermost first.
    pub(crate) trace: Vec<String>,
    /// The request was wrong, as opposed to something failing.
    pub(crate) is_usage: bool,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Messages quote files, scripts and packets, so they are made safe for a terminal here.
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self {
            message: crate::text::printable(&message.to_string(), 700),
            trace: Vec::new(),
            is_usage: false,
        }
    }

    pub(crate) fn usage(message: impl fmt::Display) -> Self {
        Self {
            is_usage: true,
            ..Self::new(message)
        }
    }

    /// Says where the error happened.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self {
            message: Self::new(format!("{place}: {}", self.message)).message,
            ..self
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
