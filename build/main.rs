//! The build script. It compiles Lua, lists the built-in scripts, and says whether there is sound.

mod lua;
mod scripts;
mod sound;

use std::env;
use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    sound::declare();
    scripts::embed(&out)?;
    lua::build(&out)
}
