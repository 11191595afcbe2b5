//! Start-up, key latency, output, CPU and memory in a pseudo-terminal, beside vitetris if that is
//! installed. Run it with `cargo bench --bench terminal`, on Linux.

mod process;

use std::error::Error;
use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use process::Process;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{ioctl_tiocsctty, setsid};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{Winsize, tcsetwinsize};

type Fallible<T> = Result<T, Box<dyn Error>>;

const WINDOW: Winsize = Winsize {
    ws_col: 100,
    ws_row: 40,
    ws_xpixel: 0,
    ws_ypixel: 0,
};
const STARTS: usize = 21;
const PRESSES: usize = 80;
const LEFT_AND_RIGHT: [&[u8]; 2] = [b"\x1b[D", b"\x1b[C"];
const LONGEST_START: Duration = Duration::from_secs(5);
const MENU_TIME: Duration = Duration::from_millis(500);
const COUNTDOWN_TIME: Duration = Duration::from_millis(2500);
const TIME_BETWEEN_KEYS: Duration = Duration::from_millis(130);

struct Contender {
    name: &'static str,
    program: &'static str,
    arguments: &'static [&'static str],
    /// How often Enter has to be pressed to get into a game.
    menus: usize,
}

const MOONSTACK: Contender = Contender {
    name: "moonstack",
    program: env!("CARGO_BIN_EXE_moonstack"),
    arguments: &["play", "marathon", "--rules", "classic"],
    menus: 0,
};

const VITETRIS: Contender = Contender {
    name: "vitetris",
    program: "/usr/games/vitetris",
    arguments: &[],
    menus: 3,
};

fn main() -> Fallible<()> {
    measure(&MOONSTACK)?;
    if Path::new(VITETRIS.program).exists() {
        measure(&VITETRIS)?;
    }
    Ok(())
}

fn measure(contender: &Contender) -> Fallible<()> {
    let home = tempfile::tempdir()?;
    let first_paint = median_ms(first_paints(contender, home.path())?);

    let mut run = Run::start(contender, home.path())?;
    for _ in 0..contender.menus {
        run.read_for(MENU_TIME)?;
        run.master.write_all(b"\r")?;
    }
    run.read_for(COUNTDOWN_TIME)?;

    let start = Instant::now();
    let bytes_before = run.bytes_read;
    let cpu_before = run.process.cpu_time()?;
    let latency = median_ms(run.time_keys()?);
    let seconds = start.elapsed().as_secs_f64();
    let byte_rate = (run.bytes_read - bytes_before) as f64 / seconds;
    let cpu_percent = (run.process.cpu_time()? - cpu_before).as_secs_f64() / seconds * 100.0;
    println!(
        "{}: first paint {first_paint:.1} ms, key to screen {latency:.2} ms, \
         {byte_rate:.0} bytes/s, {cpu_percent:.2}% CPU, peak memory {}",
        contender.name,
        run.process.peak_memory()?
    );
    Ok(())
}

fn first_paints(contender: &Contender, home: &Path) -> Fallible<Vec<Duration>> {
    let shows_anything = |screen: &vt100::Screen| !screen.contents().trim().is_empty();
    let mut times = Vec::new();
    for _ in 0..STARTS {
        let start = Instant::now();
        let mut run = Run::start(contender, home)?;
        if let Some(painted) = run.read_until(LONGEST_START, shows_anything)? {
            times.push(painted - start);
        }
    }
    Ok(times)
}

fn median_ms(mut times: Vec<Duration>) -> f64 {
    times.sort();
    match times.get(times.len() / 2) {
        Some(median) => median.as_secs_f64() * 1e3,
        None => f64::NAN,
    }
}

/// A program in a pseudo-terminal of its own.
struct Run {
    process: Process,
    master: File,
    terminal: vt100::Parser,
    bytes_read: usize,
}

impl Run {
    fn start(contender: &Contender, home: &Path) -> Fallible<Self> {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let master = pty::openpt(flags)?;
        pty::unlockpt(&master)?;
        tcsetwinsize(&master, WINDOW)?;
        let slave = || pty::ioctl_tiocgptpeer(&master, flags);
        let mut command = Command::new(contender.program);
        command
            .args(contender.arguments)
            .stdin(slave()?)
            .stdout(slave()?)
            .stderr(slave()?)
            .env_clear()
            .env("HOME", home)
            .env("TERM", "xterm-256color")
            .env("LANG", "C.UTF-8");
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

    /// For each key that was answered, the time to the first byte of the answer.
    fn time_keys(&mut self) -> Fallible<Vec<Duration>> {
        let mut times = Vec::new();
        for key in LEFT_AND_RIGHT.iter().cycle().take(PRESSES) {
            let sent = Instant::now();
            self.master.write_all(key)?;
            if let Some(answered) = self.read_until(TIME_BETWEEN_KEYS, |_| true)? {
                times.push(answered - sent);
            }
            self.read_for(TIME_BETWEEN_KEYS)?;
        }
        Ok(times)
    }

    fn read_for(&mut self, time: Duration) -> Fallible<()> {
        self.read_until(time, |_| false)?;
        Ok(())
    }

    /// Returns when the output that made `is_done` true arrived, unless the time ran out.
    fn read_until(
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
