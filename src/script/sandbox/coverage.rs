//! Which lines of one script run, for `check`.
//!
//! [`Coverage::record`] covers the sandboxes that are made within it, on this thread. Only those
//! get a line hook, which counts no instructions, so other games pay nothing and these play the
//! same.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::CStr;

use mlua::ffi;

use crate::script::find::Source;

/// A hook on every line makes a script up to this many times slower.
const SLOWDOWN: u32 = 10;

thread_local! {
    static RECORDING: RefCell<Option<Coverage>> = const { RefCell::new(None) };
}

#[derive(Default)]
pub struct Coverage {
    script: String,
    /// What Lua calls the script, once it has been compiled.
    chunk_name: String,
    pub lines: BTreeSet<u32>,
    /// Every script that was loaded meanwhile, by name.
    pub loaded: BTreeMap<String, Source>,
}

impl Coverage {
    /// `script` is the name of its [`Source`].
    pub fn record<T>(script: &str, work: impl FnOnce() -> T) -> (T, Self) {
        RECORDING.set(Some(Self {
            script: script.into(),
            ..Self::default()
        }));
        let result = work();
        (result, RECORDING.take().unwrap_or_default())
    }
}

pub(super) fn is_recording() -> bool {
    RECORDING.with_borrow(Option::is_some)
}

/// How many times its usual processor time a new sandbox may take.
pub(super) fn slowdown() -> u32 {
    if is_recording() { SLOWDOWN } else { 1 }
}

fn update(change: impl FnOnce(&mut Coverage)) {
    RECORDING.with_borrow_mut(|recording| recording.as_mut().map(change));
}

pub(super) fn note_compiled(source: &Source, chunk_name: &str) {
    update(|coverage| {
        if source.name == coverage.script {
            coverage.chunk_name = chunk_name.into();
        }
        if !coverage.loaded.contains_key(&source.name) {
            coverage.loaded.insert(source.name.clone(), source.clone());
        }
    });
}

/// # Safety
/// The arguments are those of a line hook.
pub(super) unsafe fn note_line(state: *mut ffi::lua_State, at: *mut ffi::lua_Debug) {
    // SAFETY: a hook may ask about its own event, which raises no error, and "S" sets `source`.
    update(|coverage| unsafe {
        let line = u32::try_from((*at).currentline).unwrap_or(0);
        if !coverage.lines.contains(&line)
            && ffi::lua_getinfo(state, c"S".as_ptr(), at) != 0
            && CStr::from_ptr((*at).source).to_bytes() == coverage.chunk_name.as_bytes()
        {
            coverage.lines.insert(line);
        }
    });
}
