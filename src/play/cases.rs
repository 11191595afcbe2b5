//! What `moonstack test` needs of a game beyond keys and steps. All of it goes past the tape, so a
//! game that was tested cannot be played again.

use super::game::Game;
use crate::error::Result;
use crate::script::{CaseRun, Data, Progress, Reply, Runtime, TestFile};

impl Game {
    pub(crate) fn begin_case(
        &self,
        file: &TestFile,
        case_and_part: (usize, usize),
        commands: &[&str],
        seats: usize,
    ) -> Result<CaseRun> {
        self.runtime
            .begin_case(file, case_and_part, commands, seats)
    }

    pub(crate) fn resume_case(&mut self, run: &CaseRun, reply: Result<Reply>) -> Result<Progress> {
        self.let_test_act(|runtime| runtime.resume_case(run, reply))
    }

    /// See [`Runtime::use_member`].
    pub(crate) fn use_member(&mut self, call: &Data) -> Result<Data> {
        self.let_test_act(|runtime| runtime.use_member(call))
    }

    /// A test can give orders and end the game as a hook can, and the scripts hear of that.
    fn let_test_act<T>(&mut self, act: impl FnOnce(&Runtime) -> Result<T>) -> Result<T> {
        let was_running = self.is_running();
        let result = act(&self.runtime)?;
        self.follow_up()?;
        if was_running {
            self.notice_end()?;
        }
        Ok(result)
    }
}
