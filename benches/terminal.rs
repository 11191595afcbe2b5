//! Start-up, key latency, output, CPU and memory in a pseudo-terminal, beside vitetris if that is installed. Linux only.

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
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{Winsize, tcsetwinsize};

type Outcome<T> = Result<T, Box<dyn Error>>;

const KEYS: [&[u8]; 2] = [b"\x1b[D", b"\x1b[C"];

struct Run {
    process: Process,
    master: File,
    screen: vt100::Parser,
    bytes: usize,
}

impl Run {
    fn start(words: &[&str], home: &Path) -> Outcome<Self> {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let master = pty::openpt(flags)?;
        pty::unlockpt(&master)?;
        tcsetwinsize(
            &master,
            Winsize {
                ws_col: 100,
                ws_row: 40,
                ws_xpixel: 0,
                ws_ypixel: 0,
            },
        )?;
        let (mut command, slave) = (Command::new(words[0]), || {
            pty::ioctl_tiocgptpeer(&master, flags)
        });
        command
            .args(&words[1..])
            .stdin(slave()?)
            .stdout(slave()?)
            .stderr(slave()?)
            .env_clear();
        command
            .env("HOME", home)
            .env("TERM", "xterm-256color")
            .env("LANG", "C.UTF-8");
        // SAFETY: only system calls are made between fork and exec.
        unsafe {
            command.pre_exec(|| {
                Ok(rustix::process::setsid()
                    .and(rustix::process::ioctl_tiocsctty(rustix::stdio::stdin()))?)
            });
        }
        let screen = vt100::Parser::new(40.try_into()?, 100.try_into()?, 0);
        Ok(Self {
            process: Process(command.spawn()?),
            master: master.into(),
            screen,
            bytes: 0,
        })
    }

    /// Reads for a while, or until `is_done`; returns when the output that made it true arrived.
    fn read(
        &mut self,
        milliseconds: u64,
        is_done: impl Fn(&vt100::Screen) -> bool,
    ) -> Outcome<Option<Instant>> {
        let (end, mut buffer) = (
            Instant::now() + Duration::from_millis(milliseconds),
            [0; 1 << 16],
        );
        while let Some(left) = end.checked_duration_since(Instant::now()) {
            if poll(
                &mut [PollFd::new(&self.master, PollFlags::IN)],
                Some(&Timespec::try_from(left)?),
            )? > 0
            {
                let (arrived, count) = (Instant::now(), self.master.read(&mut buffer)?);
                self.screen.process(&buffer[..count]);
                self.bytes += count;
                if is_done(self.screen.screen()) {
                    return Ok(Some(arrived));
                }
            }
        }
        Ok(None)
    }
}

fn median_ms(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times
        .get(times.len() / 2)
        .map_or(f64::NAN, |time| time.as_secs_f64() * 1e3)
}

/// `enters` is how often Enter has to be pressed to get into a game.
fn measure(name: &str, words: &[&str], enters: usize) -> Outcome<()> {
    let (home, mut paints, mut answers) = (tempfile::tempdir()?, Vec::new(), Vec::new());
    for _ in 0..21 {
        let (start, mut run) = (Instant::now(), Run::start(words, home.path())?);
        paints.extend(
            run.read(5000, |screen| !screen.contents().trim().is_empty())?
                .map(|painted| painted - start),
        );
    }
    let mut run = Run::start(words, home.path())?;
    for _ in 0..enters {
        run.read(500, |_| false)?;
        run.master.write_all(b"\r")?;
    }
    run.read(2500, |_| false)?;
    let (start, bytes, cpu) = (Instant::now(), run.bytes, run.process.cpu_time()?);
    for key in KEYS.iter().cycle().take(80) {
        let sent = Instant::now();
        run.master.write_all(key)?;
        answers.extend(run.read(130, |_| true)?.map(|answered| answered - sent));
        run.read(130, |_| false)?;
    }
    let seconds = start.elapsed().as_secs_f64();
    println!(
        "{name}: first paint {:.1} ms, key to screen {:.2} ms, {:.0} bytes/s, {:.2}% CPU, peak memory {}",
        median_ms(paints),
        median_ms(answers),
        (run.bytes - bytes) as f64 / seconds,
        (run.process.cpu_time()? - cpu).as_secs_f64() / seconds * 100.0,
        run.process.peak_memory()?
    );
    Ok(())
}

fn main() -> Outcome<()> {
    const PEER: &str = "/usr/games/vitetris";
    measure(
        "moonstack",
        &[
            env!("CARGO_BIN_EXE_moonstack"),
            "play",
            "marathon",
            "--rules",
            "classic",
        ],
        0,
    )?;
    if Path::new(PEER).exists() {
        measure("vitetris", &[PEER], 3)
    } else {
        Ok(())
    }
}
