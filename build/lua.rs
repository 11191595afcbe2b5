//! Compiles Lua with the sandbox's header, and links it in place of the one that mlua would bring.
//! Called by `main`.
//!
//! mlua still compiles its own, because its `external` feature would exclude `vendored` for every
//! program that uses both mlua and this crate. Ours comes first on the linker's line, and whole, so
//! nothing is taken from that one.

use std::error::Error;
use std::iter::zip;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Relative, since flags are split at spaces. The compiler runs in the package's folder.
const HEADER_FOLDER: &str = "src/script/sandbox/interpreter";
const HEADER: &str = "moonstack.h";
/// Not `lua5.4`, which is the name of mlua's.
const LIBRARY: &str = "moonstack_lua";
/// The interpreter is worth optimising for speed in every profile.
const OPT_LEVEL: &str = "2";

pub fn build(out: &Path) -> Result<(), Box<dyn Error>> {
    let header = Path::new(HEADER_FOLDER).join(HEADER);
    println!("cargo::rerun-if-changed={HEADER_FOLDER}/{HEADER}");
    let given_flags = env::var("CFLAGS").unwrap_or_default();
    let flags = format!("{given_flags} -I{HEADER_FOLDER} -DLUA_USER_H=<{HEADER}>");

    // This script also runs whenever a built-in script is saved, and should be quick then.
    let recipe = format!(
        "{flags} {OPT_LEVEL} {LIBRARY}\n{}",
        fs::read_to_string(header)?
    );
    let last_recipe = out.join("lua.recipe");
    if !fs::read_to_string(&last_recipe).is_ok_and(|last| last == recipe) {
        fs::write(&last_recipe, "")?;
        compile(out, &flags)?;
        fs::write(&last_recipe, recipe)?;
    }

    let folder = out.join("lib");
    // A check of types for another system can do with a compiler that makes nothing. A program
    // could not be linked then, since it calls functions of our header.
    if files_of(LIBRARY, &folder).iter().any(|file| file.exists()) {
        println!("cargo::rustc-link-lib=static:+whole-archive={LIBRARY}");
    }
    println!("cargo::rustc-link-search=native={}", folder.display());
    Ok(())
}

fn compile(out: &Path, flags: &str) -> Result<(), Box<dyn Error>> {
    // lua-src takes flags in no other way.
    // SAFETY: the build script has no other thread.
    unsafe { env::set_var("CFLAGS", flags) };
    let mut build = lua_src::Build::new();
    build.out_dir(out).opt_level(OPT_LEVEL);
    let built = build.try_build(lua_src::Lua54)?;
    let folder = built.lib_dir();
    for (old, new) in zip(files_of("lua5.4", folder), files_of(LIBRARY, folder)) {
        if old.exists() {
            fs::rename(old, new)?;
        }
    }
    Ok(())
}

/// As Unix's compilers name a library, and as Microsoft's does.
fn files_of(library: &str, folder: &Path) -> [PathBuf; 2] {
    [format!("lib{library}.a"), format!("{library}.lib")].map(|name| folder.join(name))
}
