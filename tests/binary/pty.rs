use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, Winsize};

use crate::home::{Home, PROGRAM};

pub const ESC: &str = "\x1b[27u";
pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(20);

/// The program in a pseudo-terminal that answers no queries.
pub struct Pty {
    master: Option<File>,
    child: Child,
    parser: vt100::Parser,
    pub output: Vec<u8>,
}

fn new_parser(columns: u16, rows: u16) -> vt100::Parser {
    vt100::Parser::new(
        rows.max(2).try_into().unwrap(),
        columns.max(2).try_into().unwrap(),
        0,
    )
}

impl Pty {
    pub fn start(home: &Home, arguments: &str) -> Self {
        Self::spawn(
            home.command(PROGRAM).args(arguments.split_whitespace()),
            true,
        )
    }

    /// Starts a game, and waits until the countdown is over.
    pub fn play(home: &Home, arguments: &str) -> Self {
        let mut pty = Self::start(home, &format!("play {arguments}"));
        pty.await_go();
        pty
    }

    pub fn spawn(command: &mut Command, is_controlling: bool) -> Self {
        let master =
            pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        pty::grantpt(&master)
            .and_then(|()| pty::unlockpt(&master))
            .unwrap();
        termios::tcsetwinsize(
            &master,
            Winsize {
                ws_col: 80,
                ws_row: 24,
                ws_xpixel: 0,
                ws_ypixel: 0,
            },
        )
        .unwrap();
        let name = pty::ptsname(&master, Vec::new()).unwrap();
        let slave = rustix::fs::open(
            &name,
            OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC,
            Mode::empty(),
        )
        .unwrap();
        command
            .stdin(slave.try_clone().unwrap())
            .stdout(slave.try_clone().unwrap())
            .stderr(slave);
        // SAFETY: only system calls are made between fork and exec.
        unsafe {
            command.pre_exec(move || {
                rustix::process::setsid()?;
                if is_controlling {
                    rustix::process::ioctl_tiocsctty(rustix::stdio::stdin())?;
                }
                Ok(())
            });
        }
        Self {
            child: command.spawn().unwrap(),
            master: Some(master.into()),
            parser: new_parser(80, 24),
            output: Vec::new(),
        }
    }

    fn master(&self) -> &File {
        self.master.as_ref().unwrap()
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.master().write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.pump(0);
        self.parser = new_parser(columns, rows);
        termios::tcsetwinsize(
            self.master(),
            Winsize {
                ws_col: columns,
                ws_row: rows,
                ws_xpixel: 0,
                ws_ypixel: 0,
            },
        )
        .unwrap();
        self
    }

    fn pump(&mut self, milliseconds: i64) {
        let timeout = Timespec {
            tv_sec: 0,
            tv_nsec: milliseconds * 1_000_000,
        };
        let mut watched: Vec<_> = self
            .master
            .iter()
            .map(|master| PollFd::new(master, PollFlags::IN))
            .collect();
        if poll(&mut watched, Some(&timeout)) == Ok(1) {
            let mut bytes = [0; 1 << 16];
            let count = self.master().read(&mut bytes).unwrap_or(0);
            self.parser.process(&bytes[..count]);
            self.output.extend(&bytes[..count]);
        }
    }

    pub fn until(&mut self, what: &str, mut is_met: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !is_met(self) {
            assert!(
                start.elapsed() < PATIENCE,
                "never saw {what}; the screen:\n{}",
                self.text()
            );
            self.pump(20);
        }
        self
    }

    pub fn see(&mut self, words: &str) -> &mut Self {
        self.until(words, |pty| pty.shows(words))
    }

    pub fn see_no(&mut self, words: &str) -> &mut Self {
        self.until(&format!("the end of {words}"), |pty| !pty.shows(words))
    }

    pub fn await_go(&mut self) -> &mut Self {
        let is_counting =
            |pty: &mut Self| (1..=3).any(|beat| pty.text().contains(&format!("│   {beat}    │")));
        self.until("the countdown", is_counting)
            .until("its end", |pty| !is_counting(pty))
    }

    /// Runs of spaces count as one.
    pub fn shows(&self, words: &str) -> bool {
        self.text().lines().any(|line| {
            line.split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
                .contains(words)
        })
    }

    pub fn has_written(&self, bytes: &str) -> bool {
        String::from_utf8_lossy(&self.output).contains(bytes)
    }

    pub fn text(&self) -> String {
        self.parser
            .screen()
            .rows(0, 1000)
            .collect::<Vec<_>>()
            .join("\n")
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    /// The columns and rows of the cells with this palette colour behind them.
    pub fn cells_on(&self, color: u8) -> Vec<(u16, u16)> {
        let all = (0..200).flat_map(|x| (0..60).map(move |y| (x, y)));
        all.filter(|&(x, y)| {
            self.screen()
                .cell(y, x)
                .is_some_and(|cell| cell.bgcolor() == vt100::Color::Idx(color))
        })
        .collect()
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        rustix::process::kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }

    pub fn hang_up(&mut self) -> &mut Self {
        self.master = None;
        self
    }

    pub fn exit(&mut self) -> ExitStatus {
        self.until("the exit", |pty| pty.child.try_wait().unwrap().is_some());
        self.pump(0);
        self.child.wait().unwrap()
    }

    pub fn is_restored(&self) -> bool {
        let is_cooked = termios::tcgetattr(self.master())
            .unwrap()
            .local_modes
            .contains(LocalModes::ICANON | LocalModes::ECHO);
        let output = String::from_utf8_lossy(&self.output);
        let has_popped_flags =
            output.matches("\x1b[>15u").count() == output.matches("\x1b[<u").count();
        is_cooked
            && has_popped_flags
            && !self.screen().alternate_screen()
            && !self.screen().hide_cursor()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
