//! Lua's errors as "file:line: message", with a short trace.

use super::limits::{MAX_MEMORY, MAX_STRING};
use crate::error::Error;
use crate::script::find::Source;
use crate::text;

const TRACE_LINES: usize = 5;

/// `script` is blamed if the error does not say where it happened.
pub fn explain(error: &mlua::Error, script: &str) -> Error {
    let (message, traceback) = unwrap(error);
    let frames: Vec<&str> = traceback
        .lines()
        .map(str::trim)
        .filter(|frame| place_of(frame).is_some())
        .collect();
    let message = without_prelude(&message);
    let mut error = Error::script(message);
    if place_of(message).is_none() {
        error = error.within(
            frames
                .first()
                .and_then(|frame| place_of(frame))
                .unwrap_or(script),
        );
    }
    let trace = frames
        .iter()
        .take(TRACE_LINES)
        .map(|frame| text::printable(frame, 200))
        .collect();
    error.with_trace(trace)
}

/// For a fault in the table that a script returned: the line is that of the key which the message names.
pub fn locate(error: &mlua::Error, source: &Source) -> Error {
    let (message, traceback) = unwrap(error);
    if !traceback.is_empty() || place_of(&message).is_some() {
        return explain(error, &source.name);
    }
    let quoted = message
        .split('\'')
        .nth(1)
        .filter(|_| message.contains("unknown"));
    let mut line = None;
    for word in message.split(": ").chain(quoted) {
        let mut later = source.text.lines().enumerate().skip(line.unwrap_or(0));
        line = later
            .find(|(_, text)| assigns(text, word))
            .map(|(index, _)| index)
            .or(line);
    }
    Error::script(message).within(line.map_or(source.name.clone(), |line| {
        format!("{}:{}", source.name, line + 1)
    }))
}

fn assigns(line: &str, key: &str) -> bool {
    let code = line.split("--").next().unwrap_or_default();
    code.match_indices(key).any(|(at, _)| {
        let is_whole_word = !code[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        is_whole_word
            && code[at + key.len()..]
                .trim_start_matches(['"', '\'', ']', ' '])
                .starts_with('=')
    })
}

/// The innermost message, and its traceback.
fn unwrap(error: &mlua::Error) -> (String, String) {
    match error {
        mlua::Error::CallbackError { traceback, cause } => {
            let (message, inner) = unwrap(cause);
            (
                message,
                if inner.is_empty() {
                    traceback.clone()
                } else {
                    inner
                },
            )
        }
        mlua::Error::MemoryError(_) => {
            let (memory, string) = (MAX_MEMORY >> 20, MAX_STRING >> 10);
            (
                format!(
                    "out of memory: a script may use {memory} MiB, and one string {string} KiB"
                ),
                String::new(),
            )
        }
        mlua::Error::SyntaxError { message, .. } if message.contains("near '<\\") => (
            format!(
                "{message}; is that a curly quote, a no-break space or an accent outside a string?"
            ),
            String::new(),
        ),
        mlua::Error::SyntaxError { message, .. } => (message.clone(), String::new()),
        mlua::Error::RuntimeError(text) => {
            let (message, traceback) = text.split_once("\nstack traceback:").unwrap_or((text, ""));
            // An error that is a table is shown with its address.
            let message = if message.starts_with("table: 0x") {
                "a table was raised as an error"
            } else {
                message
            };
            (message.into(), traceback.into())
        }
        other => (other.to_string(), String::new()),
    }
}

/// The "file.lua:12" at the start of a text.
fn place_of(text: &str) -> Option<&str> {
    let (file, rest) = text.split_once(':')?;
    let (line, _) = rest.split_once(':')?;
    (file.to_lowercase().ends_with(".lua") && line.parse::<u32>().is_ok())
        .then(|| &text[..=file.len() + line.len()])
}

/// The sandbox's own lines mean nothing to a script's author.
fn without_prelude(message: &str) -> &str {
    message
        .strip_prefix("sandbox:")
        .and_then(|rest| rest.split_once(": "))
        .map_or(message, |(_, rest)| rest)
}
