//! Text on its way in from files and out to people. Any module may call these plain functions.
//!
//! `files` reads and decodes it, `lines` makes it safe to show and fits it to a screen, `choices`
//! looks words up and helps with typos, and `figures` writes numbers, times and their labels.

mod choices;
mod figures;
mod files;
mod lines;

pub use choices::{choose, names, nearest, unknown, unknown_choice};
pub use figures::{
    clock, counted, exact_time, grouped, label, milliseconds_in, ordinal, stopwatch,
};
pub use files::{TEMPORARY_PREFIX, as_it_is, decode, read_limited};
pub use lines::{clip, printable, shorten, width, wrap};
