//! Running a program in a pseudo-terminal, on Linux, and reading what it shows.

use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{ioctl_tiocsctty, setsid};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{Winsize, tcsetwinsize};

use crate::process::Process;

pub type Fallible<T> = Result<T, Box<dyn Error>>;

pub const LEFT_AND_RIGHT: [&[u8]; 2] = [b"\x1b[D", b"\x1b[C"];
pub const COUNTDOWN_TIME: Duration = Duration::from_millis(2500);
const WINDOW: Winsize = Winsize {
    ws_col: 100,
    ws_row: 40,
    ws_xpixel: 0,
    ws_ypixel: 0,
};

/// A command that knows nothing of the user's own files and settings.
pub fn command_at_home(program: &str, home: &Path) -> Command {
    let mut command = Command::new(program);
    command
        .env_clear()
        .env("HOME", home)
        .env("TERM", "xterm-256color")
        .env("LANG", "C.UTF-8");
    command
}

/// A program in a pseudo-terminal of its own.
pub struct Run {
    pub process: Process,
    pub master: File,
    terminal: vt100::Parser,
    pub bytes_read: usize,
}

impl Run {
    pub fn start(mut command: Command) -> Fallible<Self> {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let master = pty::openpt(flags)?;
        pty::unlockpt(&master)?;
        tcsetwinsize(&master, WINDOW)?;
        let slave = || pty::ioctl_tiocgptpeer(&master, flags);
        command.stdin(slave()?).stdout(slave()?).stderr(slave()?);
        // SAFETY: only system calls are made between fork and exec.
        unsafe { command.pre_exec(adopt_terminal) };
        let terminal = vt100::Parser::new(WINDOW.ws_row.try_into()?, WINDOW.ws_col.try_into()?, 0);
        Ok(Self {
            process: Process(command.spawn()?),
            master: master.into(),
            terminal,
            bytes_read: 0,
        })
    }

    pub fn read_for(&mut self, time: Duration) -> Fallible<()> {
        self.read_until(time, |_| false)?;
        Ok(())
    }

    /// Returns when the output that made `is_done` true arrived, unless the time ran out.
    pub fn read_until(
        &mut self,
        longest: Duration,
        is_done: impl Fn(&vt100::Screen) -> bool,
    ) -> Fallible<Option<Instant>> {
        let end = Instant::now() + longest;
        let mut buffer = [0; 1 << 16];
        while let Some(left) = end.checked_duration_since(Instant::now()) {
            let mut watched = [PollFd::new(&self.master, PollFlags::IN)];
            if poll(&mut watched, Some(&Timespec::try_from(left)?))? == 0 {
                continue;
            }
            let arrived = Instant::now();
            let count = self.master.read(&mut buffer)?;
            self.terminal.process(&buffer[..count]);
            self.bytes_read += count;
            if is_done(self.terminal.screen()) {
                return Ok(Some(arrived));
            }
        }
        Ok(None)
    }
}

/// Makes standard input the controlling terminal of a new session, as logging in does.
fn adopt_terminal() -> std::io::Result<()> {
    setsid()?;
    ioctl_tiocsctty(rustix::stdio::stdin())?;
    Ok(())
}
