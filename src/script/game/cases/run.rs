//! One function of a case, running as a coroutine beside the scripts that it tests.
//!
//! [`Runtime::begin_case`] makes it, and [`Runtime::resume_case`] is called until it is done.
//! `tester.lua` makes the `t` that it is handed. It pays for its own instructions, so the scripts
//! are held to their usual limits.

use std::time::Duration;

use mlua::{Function, Lua, Table, Thread, Value};

use super::file::{TestFile, function_of};
use super::messages::{Reply, Request};
use crate::error::{Error, Result};
use crate::script::game::rulebook::Owner;
use crate::script::game::runtime::Runtime;
use crate::script::sandbox::data::Data;
use crate::script::sandbox::{Allowance, charge, compile, values};

const INSTRUCTIONS_A_TEST: i64 = 100_000_000;
/// Between two commands.
const PROCESSOR_TIME: Duration = Duration::from_secs(20);
const COMMAND_COST: usize = 200;
const LONGEST_DETAIL: usize = 200;

pub struct CaseRun {
    script: String,
    coroutine: Thread,
    /// What `tester.lua` returned.
    tester: Table,
    allowance: Allowance,
}

pub enum Progress {
    Asks(Request),
    Done,
}

impl CaseRun {
    /// The lines that show how a failed assertion's values differ, if `error` is that.
    pub fn details(&self, error: &Error) -> Vec<String> {
        let read = || {
            let failure: Table = self.tester.raw_get("failure")?;
            let message = values::words(&failure.raw_get("message")?, LONGEST_DETAIL)?;
            if !error.to_string().contains(&message) {
                return Ok(Vec::new());
            }
            values::list(&failure.raw_get("details")?, 0..=usize::MAX, |line| {
                values::words(line, LONGEST_DETAIL)
            })
        };
        read().unwrap_or_default()
    }

    fn resume(&self, reply: (Option<Table>, Option<String>)) -> mlua::Result<Progress> {
        charge(COMMAND_COST)?;
        self.coroutine.resume::<()>(reply)?;
        if !self.coroutine.is_resumable() {
            return Ok(Progress::Done);
        }
        let Some(request) = self.tester.raw_get::<Option<Table>>("request")? else {
            return values::fail("a test cannot yield; t:run lets time pass");
        };
        self.tester.raw_set("request", Value::Nil)?;
        Ok(Progress::Asks(Request {
            command: request.raw_get::<usize>("command")? - 1,
            seat: request.raw_get::<usize>("seat")? - 1,
            arguments: request.raw_get("arguments")?,
        }))
    }
}

impl Runtime {
    /// `commands` names the methods of `t` that make a [`Request`].
    pub fn begin_case(
        &self,
        file: &TestFile,
        (case, part): (usize, usize),
        commands: &[&str],
        seats: usize,
    ) -> Result<CaseRun> {
        let allowance = Allowance::in_all(INSTRUCTIONS_A_TEST, PROCESSOR_TIME);
        let script = file.source.name.clone();
        let (tester, coroutine) = self.sandbox.run_on(&allowance, &script, |lua| {
            let test = function_of(&compile(lua, &file.source)?.call(())?, case, part)?;
            let game = &self.handles[Owner::Mode as usize];
            let chunk = lua.load(include_str!("tester.lua")).set_name("=sandbox");
            let tester: Table = chunk.call((test, game, commands, seats))?;
            let coroutine = tester.raw_get("coroutine")?;
            Ok((tester, coroutine))
        })?;
        Ok(CaseRun {
            script,
            coroutine,
            tester,
            allowance,
        })
    }

    /// An error in place of a reply is raised in the test, at the command's call.
    pub fn resume_case(&self, run: &CaseRun, reply: Result<Reply>) -> Result<Progress> {
        let progress = self.sandbox.run_on(&run.allowance, &run.script, |lua| {
            run.resume(match reply {
                Ok(reply) => (Some(reply.to_lua(lua, self)?), None),
                Err(error) => (None, Some(error.to_string())),
            })
        })?;
        self.follow_level()?;
        Ok(progress)
    }

    /// Uses a member of `game` for a test that lives in another seat's state. `call` is a list of
    /// how (`get`, `set` or `call`), the member's name, and any arguments.
    pub fn use_member(&self, call: &Data) -> Result<Data> {
        let allowance = Allowance::in_all(INSTRUCTIONS_A_TEST, PROCESSOR_TIME);
        let results = self.sandbox.run_on(&allowance, "the rival", |lua| {
            let arguments = lua.create_table()?;
            call.restore(lua, &arguments)?;
            let game = &self.handles[Owner::Mode as usize];
            Data::whole(&member_user(lua)?.call((game, arguments))?)
        })?;
        self.follow_level()?;
        Ok(results)
    }
}

fn member_user(lua: &Lua) -> mlua::Result<Function> {
    let chunk = lua.load(include_str!("member.lua")).set_name("=sandbox");
    chunk.into_function()
}
