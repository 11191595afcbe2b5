//! Lua's errors as people read them: "file:line: message", with a short trace.
//!
//! `Sandbox` passes whatever goes wrong to [`explain`], [`locate`] or [`stopped`].

use mlua::Value;

use super::interpreter::NO_ADDRESS;
use super::limits::{RAN_TOO_LONG, Stop, out_of_memory};
use super::thrown::{Thrown, with_origin};
use crate::error::{Error, ErrorKind};
use crate::script::find::Source;
use crate::text;

const TRACE_LINES: usize = 5;
const LONGEST_TRACE_LINE: usize = 200;
const TRACEBACK_HEADING: &str = "\nstack traceback:";
/// Lua's own words for a refused allocation.
const NO_MEMORY: &str = "not enough memory";
const TOO_SLOW: &str =
    "the script ran for too long on this machine and was stopped; is there an endless loop?";
/// What Lua's compiler says of habits from other languages, and what it leaves unsaid.
/// The first that fits counts.
const USUAL_SLIPS: [(&str, &str, &str); 7] = [
    ("", " near '!'", "Lua writes != as ~=, and ! as not"),
    (
        "syntax error",
        " near '+'",
        "Lua has no +=, so write x = x + 1",
    ),
    (
        "syntax error",
        " near '-'",
        "Lua has no -=, so write x = x - 1",
    ),
    (
        "unexpected symbol",
        " near '//'",
        "a comment begins with --",
    ),
    ("'}' expected", " near <eof>", "is a } missing?"),
    (
        "'}' expected",
        " near 'end'",
        "is a } missing, or an end too many?",
    ),
    ("'}' expected", "", "is a comma missing before that?"),
];

/// What was raised, without mlua's wrapping.
#[derive(Clone, Debug)]
pub struct Raised {
    pub message: String,
    /// Lua's own, or empty.
    traceback: String,
}

impl Raised {
    pub fn of(error: &mlua::Error) -> Self {
        match error {
            mlua::Error::CallbackError { traceback, cause } => {
                let mut innermost = Self::of(cause);
                if innermost.traceback.is_empty() {
                    innermost.traceback.clone_from(traceback);
                }
                innermost
            }
            mlua::Error::RuntimeError(text) => Self::of_text(text),
            mlua::Error::MemoryError(_) => Self::untraced(NO_MEMORY),
            mlua::Error::SyntaxError { message, .. } if message.contains("near '<\\") => {
                let hint = "is that a curly quote, a no-break space or an accent outside a string?";
                Self::untraced(format!("{message}; {hint}"))
            }
            mlua::Error::SyntaxError { message, .. } => Self::untraced(message),
            other => match other.downcast_ref() {
                Some(Thrown { raised }) => raised.clone(),
                None => Self::untraced(other.to_string()),
            },
        }
    }

    pub fn of_value(thrown: &Value, traceback: String) -> Self {
        let message = match thrown {
            Value::String(text) => text.to_string_lossy(),
            other => was_raised(other.type_name()),
        };
        Self { message, traceback }
    }

    fn of_text(text: &str) -> Self {
        let (message, traceback) = text.split_once(TRACEBACK_HEADING).unwrap_or((text, ""));
        // An error that is a table or a function is shown by its address.
        let message = match message.split_once(": ") {
            Some((kind, NO_ADDRESS)) => was_raised(kind),
            Some(("table", address)) if address.starts_with("0x") => was_raised("table"),
            _ => message.into(),
        };
        let traceback = traceback.into();
        Self { message, traceback }
    }

    fn untraced(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            traceback: String::new(),
        }
    }

    /// The lines of the traceback that are in scripts, innermost first.
    fn frames(&self) -> impl Iterator<Item = &str> {
        let lines = self.traceback.lines().map(str::trim);
        lines.filter(|line| place_of(line).is_some())
    }

    /// The message, after the file and line if they are known.
    pub fn placed_message(&self) -> String {
        let message = without_prelude(&self.message);
        match self.frames().find_map(place_of) {
            Some(place) if place_of(message).is_none() => format!("{place}: {message}"),
            _ => message.into(),
        }
    }

    fn into_error(mut self, kind: ErrorKind, script: &str) -> Error {
        if self.message == NO_MEMORY {
            self.message = out_of_memory();
        }
        let message = self.placed_message();
        let mut error = Error::of(kind, &message);
        if place_of(&message).is_none() {
            error = error.within(script);
        }
        let frames = self.frames().take(TRACE_LINES);
        let trace = frames.map(|frame| text::printable(frame, LONGEST_TRACE_LINE));
        error.with_trace(trace.collect())
    }
}

fn was_raised(kind: &str) -> String {
    format!("a {kind} was raised as an error")
}

/// `script` is blamed if the error does not say where it happened.
pub fn explain(error: &mlua::Error, script: &str) -> Error {
    let mut raised = with_origin(Raised::of(error));
    // Only here, where no script can catch it: a game must not depend on these words.
    let fits = |(complaint, place, _): &(&str, &str, &str)| {
        raised.message.contains(complaint) && raised.message.ends_with(place)
    };
    if let Some((.., advice)) = USUAL_SLIPS.into_iter().find(fits) {
        raised.message += &format!("; {advice}");
    }
    raised.into_error(ErrorKind::Script, script)
}

/// For a script that was stopped. What it raised last, if anything, only says where it was.
pub fn stopped(cause: Stop, error: Option<&mlua::Error>, script: &str) -> Error {
    let mut raised = match error {
        Some(error) => with_origin(Raised::of(error)),
        None => Raised::untraced(""),
    };
    let mut kind = ErrorKind::Script;
    match cause {
        // A refusal costs instructions too.
        Stop::Count if raised.message == NO_MEMORY => {}
        Stop::Count => raised.message = RAN_TOO_LONG.to_string_lossy().into(),
        Stop::Memory => raised.message = NO_MEMORY.into(),
        Stop::Clock => {
            raised.message = TOO_SLOW.into();
            kind = ErrorKind::Slow;
        }
    }
    raised.into_error(kind, script)
}

/// For a fault in the table that a script returned: the line is that of the key which the message
/// names.
pub fn locate(error: &mlua::Error, source: &Source) -> Error {
    let Raised { message, traceback } = Raised::of(error);
    if !traceback.is_empty() || place_of(&message).is_some() || message == NO_MEMORY {
        return explain(error, &source.name);
    }
    match line_of_key(&message, &source.text) {
        Some(index) => Error::script(message).within(format!("{}:{}", source.name, index + 1)),
        None => Error::script(message).within(&source.name),
    }
}

/// A message names the keys that lead to a value, outermost first, and may quote an unknown one.
fn line_of_key(message: &str, text: &str) -> Option<usize> {
    let quoted = message.split('\'').nth(1);
    let unknown = quoted.filter(|_| message.contains("unknown"));
    let mut line = None;
    for key in message.split(": ").chain(unknown) {
        let mut later = text.lines().enumerate().skip(line.unwrap_or(0));
        if let Some((index, _)) = later.find(|(_, code)| assigns(code, key)) {
            line = Some(index);
        }
    }
    line
}

fn assigns(line: &str, key: &str) -> bool {
    let code = line.split("--").next().unwrap_or_default();
    code.match_indices(key).any(|(at, _)| {
        let is_whole_word = !code[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        let after = code[at + key.len()..].trim_start_matches(['"', '\'', ']', ' ']);
        is_whole_word && after.starts_with('=')
    })
}

/// The "file.lua:12" at the start of a text.
fn place_of(text: &str) -> Option<&str> {
    let (file, rest) = text.split_once(':')?;
    let (line, _) = rest.split_once(':')?;
    let is_place = file.to_lowercase().ends_with(".lua") && line.parse::<u32>().is_ok();
    is_place.then(|| &text[..=file.len() + line.len()])
}

/// The sandbox's own lines mean nothing to a script's author.
fn without_prelude(message: &str) -> &str {
    message
        .strip_prefix("sandbox:")
        .and_then(|rest| rest.split_once(": "))
        .map_or(message, |(_, rest)| rest)
}
