mod cli;
mod engine;
mod error;
mod play;
mod script;
mod text;
pub use cli::run;
