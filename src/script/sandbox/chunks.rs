//! Turning a script's text into a function. Compiling is most of the cost of a new state, so the
//! latest results are kept; nothing that a script can count or catch depends on whether one was.
//! Called from within `Sandbox::run`.

use std::cell::RefCell;
use std::collections::VecDeque;

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, Result};

use super::coverage;
use super::interpreter::moonstack_replace_depth;
use super::limits::{charge, running_version, without_work};
use super::values::fail;
use crate::engine::EngineVersion;
use crate::script::find::Source;
use crate::text;

const KEPT_CHUNKS: usize = 17;
const INSTRUCTIONS_A_BYTE: usize = 2;
const LONGEST_CHUNK_NAME: usize = 200;

struct Compiled {
    name: String,
    text: String,
    /// The compiler works out `2 ^ 0.5`, and engines may differ in that.
    version: EngineVersion,
    /// The only bytecode that is ever loaded.
    code: Vec<u8>,
}

thread_local! {
    /// The latest first.
    static COMPILED: RefCell<VecDeque<Compiled>> = RefCell::default();
}

pub fn compile(lua: &Lua, source: &Source) -> Result<Function> {
    if source.text.starts_with('\x1b') {
        let name = &source.name;
        return fail(format!(
            "{name} is compiled Lua; only source text is loaded"
        ));
    }
    charge(source.text.len() * INSTRUCTIONS_A_BYTE)?;
    let name = format!("@{}", text::printable(&source.name, LONGEST_CHUNK_NAME));
    coverage::note_compiled(source, &name);
    // Lua skips a "#!" line in a file, but not in a string.
    if source.text.starts_with("#!") {
        return load_text(lua, &name, &format!("--{}", source.text));
    }
    load_text(lua, &name, &source.text)
}

pub fn load_text(lua: &Lua, name: &str, text: &str) -> Result<Function> {
    // SAFETY: the state is the running one, and gets its own count back.
    let depth = unsafe { moonstack_replace_depth(lua.state(), 0) };
    let function = without_work(|| COMPILED.with_borrow_mut(|kept| load(lua, name, text, kept)));
    // SAFETY: as above.
    unsafe { moonstack_replace_depth(lua.state(), depth) };
    function
}

fn load(lua: &Lua, name: &str, text: &str, kept: &mut VecDeque<Compiled>) -> Result<Function> {
    let version = running_version();
    let is_it = |old: &Compiled| old.name == name && old.version == version && old.text == text;
    if let Some(old) = kept.iter().position(is_it).and_then(|at| kept.remove(at)) {
        let chunk = lua.load(&old.code).set_mode(ChunkMode::Binary);
        let function = chunk.into_function();
        kept.push_front(old);
        return function;
    }
    let chunk = lua.load(text).set_name(name).set_mode(ChunkMode::Text);
    let function = chunk.into_function()?;
    kept.push_front(Compiled {
        name: name.into(),
        text: text.into(),
        version,
        code: function.dump(false),
    });
    kept.truncate(KEPT_CHUNKS);
    Ok(function)
}
