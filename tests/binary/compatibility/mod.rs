//! What released versions made still gives the results that it gave.
//!
//! The files are in `tests/compatibility`, whose README says what they are. These tests use only
//! the program and the public library, so that they hold however the inside is arranged.

mod commands;
mod files;
mod first_files;
mod library;
mod replays;
mod results;
mod scenarios;
#[cfg(unix)]
mod screens;
