//! A script that draws and waits, from top to bottom: the attract loop and the boss screen.
//!
//! After [`Scene::load`], call `advance`, show the `sheet`, and call it again when the time that it
//! returned has passed.

use std::cell::RefMut;
use std::time::Duration;

use mlua::{Function, Lua, Thread, Value};

use crate::error::Result;
use crate::script::drawing::screen::Easel;
use crate::script::drawing::sheet::{SceneHost, Sheet, Surface};
use crate::script::find::{Bundle, Catalog, Kind};
use crate::script::sandbox::values::{self, Fields, named, optional};
use crate::script::sandbox::{Sandbox, extends};

pub const SCENE_KEYS: &[&str] = &["name", "about", "run"];
/// In seconds.
const SHORTEST_WAIT: f64 = 1.0 / 60.0;
const LONGEST_WAIT: f64 = 86_400.0;
/// A scene may work for as long as a game does in so many frames, from one wait to the next.
const FRAMES_OF_WORK: usize = 4;

pub struct Scene {
    script: String,
    run: Function,
    /// Where `run` has got to.
    thread: Option<Thread>,
    easel: Easel,
    /// Last, because the values above belong to it.
    sandbox: Sandbox,
}

impl Scene {
    pub fn load(catalog: &Catalog, id: &str, seed: u64, host: Box<dyn SceneHost>) -> Result<Self> {
        let sandbox = Sandbox::new(Bundle::default(), seed)?;
        let file = extends::load(&sandbox, Some(catalog), Kind::Scene, id)?.swap_remove(0);
        let run = sandbox.read(&file.source, |_| {
            Fields::new(&file.table, "key", SCENE_KEYS)?.require("run", values::function)
        })?;
        let easel = sandbox.run(&file.source.name, |lua| Easel::new(lua, Some(host)))?;
        Ok(Self {
            script: file.source.name,
            run,
            thread: None,
            easel,
            sandbox,
        })
    }

    /// Runs the script up to its next wait, and tells how long that is. One that has ended starts
    /// again.
    pub fn advance(&mut self, size: (i32, i32), has_effects: bool) -> Result<Duration> {
        self.easel.prepare(Surface::Window, size, has_effects);
        for _ in 0..FRAMES_OF_WORK {
            self.sandbox.top_up();
        }
        let seconds = self.sandbox.run(&self.script, |lua| {
            resume(lua, &mut self.thread, &self.run, &self.easel)
        })?;
        Ok(Duration::from_secs_f64(seconds.max(SHORTEST_WAIT)))
    }

    pub fn sheet(&self) -> RefMut<'_, Sheet> {
        self.easel.sheet.borrow_mut()
    }

    /// The scripts that it was loaded from, for telling whether they have changed.
    pub fn bundle(&self) -> Bundle {
        self.sandbox.bundle.borrow().clone()
    }
}

/// Returns the seconds to wait.
fn resume(
    lua: &Lua,
    waiting: &mut Option<Thread>,
    run: &Function,
    easel: &Easel,
) -> mlua::Result<f64> {
    let thread = match waiting.take() {
        Some(thread) => thread,
        None => lua.create_thread(run.clone())?,
    };
    let yielded: Value = thread.resume(&easel.handle)?;
    if !thread.is_resumable() {
        return Ok(0.0);
    }
    *waiting = Some(thread);
    let seconds = optional(&yielded, |seconds| {
        values::number(seconds, 0.0..=LONGEST_WAIT)
    });
    Ok(named("screen:wait", seconds)?.unwrap_or(0.0))
}
