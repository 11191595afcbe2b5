//! What commands write: results to standard output, and everything else to standard error.
//!
//! They call these in place of `println!`, which panics when nobody is reading any more.

use std::fmt::Display;
use std::io::{self, Write};

use crate::error::{Error, Result};

pub fn print(line: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Ok(()) => Ok(()),
        // Whoever was reading has seen enough, as with `| head`.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
        Err(error) => Err(Error::new(error).within("could not write the output")),
    }
}

pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(serde_json::to_string(value).map_err(Error::new)?)
}

/// Writes to standard error, which may have gone with the terminal.
pub fn log(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn complain(error: &Error) {
    log(format_args!("moonstack: {error}"));
    // A trace of one line says no more than the message does.
    if error.trace().len() > 1 {
        for call in error.trace() {
            log(format_args!("    {call}"));
        }
    }
}
