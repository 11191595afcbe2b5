//! The build script. It compiles Lua, and lists the built-in scripts.

mod lua;
mod scripts;

use std::env;
use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    scripts::embed(&out)?;
    lua::build(&out)
}
