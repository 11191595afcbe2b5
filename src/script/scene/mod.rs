//! A script that draws and waits, from top to bottom: the attract loop and the boss screen.

use std::cell::RefMut;
use std::time::Duration;

use mlua::{Function, Thread, Value};

use crate::error::Result;
use crate::script::drawing::screen::{Easel, SceneHost, Sheet};
use crate::script::find::{Bundle, Catalog, Kind};
use crate::script::sandbox::values::{self, Fields, named, optional};
use crate::script::sandbox::{Sandbox, extends};

pub const SCENE_KEYS: &[&str] = &["name", "about", "run"];
const SHORTEST_WAIT: f64 = 1.0 / 60.0;

pub struct Scene {
    script: String,
    run: Function,
    thread: Option<Thread>,
    easel: Easel,
    sandbox: Sandbox,
}

impl Scene {
    pub fn load(catalog: &Catalog, id: &str, seed: u64, stage: Box<dyn SceneHost>) -> Result<Self> {
        let sandbox = Sandbox::new(Bundle::default(), seed)?;
        let link = extends::load(&sandbox, Some(catalog), Kind::Scene, id)?.swap_remove(0);
        let run = sandbox.read(&link.source, |_| {
            Fields::new(&link.table, "key", SCENE_KEYS)?.require("run", values::function)
        })?;
        let easel = sandbox.run(&link.source.name, |lua| Easel::new(lua, Some(stage)))?;
        Ok(Self {
            script: link.source.name,
            run,
            thread: None,
            easel,
            sandbox,
        })
    }

    /// Runs the script up to its next wait, and tells how long that is. One that has ended starts again.
    pub fn advance(&mut self, size: (i32, i32), effects: bool) -> Result<Duration> {
        self.easel.prepare(size, effects);
        (0..4).for_each(|_| self.sandbox.top_up());
        self.sandbox.run(&self.script, |lua| {
            let thread = match self.thread.take() {
                Some(thread) if thread.is_resumable() => thread,
                _ => lua.create_thread(self.run.clone())?,
            };
            let seconds: Value = thread.resume(&self.easel.handle)?;
            let seconds = if thread.is_resumable() {
                seconds
            } else {
                Value::Nil
            };
            self.thread = Some(thread);
            let seconds = named(
                "screen:wait",
                optional(&seconds, |seconds| values::number(seconds, 0.0..=86_400.0)),
            )?;
            Ok(Duration::from_secs_f64(
                seconds.unwrap_or(0.0).max(SHORTEST_WAIT),
            ))
        })
    }

    pub fn sheet(&self) -> RefMut<'_, Sheet> {
        self.easel.sheet.borrow_mut()
    }

    pub fn bundle(&self) -> Bundle {
        self.sandbox.bundle.borrow().clone()
    }
}
