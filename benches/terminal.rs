//! Start-up, key latency, output, CPU and memory in a pseudo-terminal, beside vitetris if that is
//! installed. Run it with `cargo bench --bench terminal`, on Linux.

mod process;
mod pty;

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use pty::{COUNTDOWN_TIME, Fallible, LEFT_AND_RIGHT, Run, command_at_home};

const STARTS: usize = 21;
const PRESSES: usize = 80;
const LONGEST_START: Duration = Duration::from_secs(5);
const MENU_TIME: Duration = Duration::from_millis(500);
const TIME_BETWEEN_KEYS: Duration = Duration::from_millis(130);

struct Contender {
    name: &'static str,
    program: &'static str,
    arguments: &'static [&'static str],
    /// How often Enter has to be pressed to get into a game.
    menus: usize,
}

impl Contender {
    fn start(&self, home: &Path) -> Fallible<Run> {
        let mut command = command_at_home(self.program, home);
        command.args(self.arguments);
        Run::start(command)
    }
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

    let mut run = contender.start(home.path())?;
    for _ in 0..contender.menus {
        run.read_for(MENU_TIME)?;
        run.master.write_all(b"\r")?;
    }
    run.read_for(COUNTDOWN_TIME)?;

    let start = Instant::now();
    let bytes_before = run.bytes_read;
    let cpu_before = run.process.cpu_time()?;
    let latency = median_ms(time_keys(&mut run)?);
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
        let mut run = contender.start(home)?;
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

/// For each key that was answered, the time to the first byte of the answer.
fn time_keys(run: &mut Run) -> Fallible<Vec<Duration>> {
    let mut times = Vec::new();
    for key in LEFT_AND_RIGHT.iter().cycle().take(PRESSES) {
        let sent = Instant::now();
        run.master.write_all(key)?;
        if let Some(answered) = run.read_until(TIME_BETWEEN_KEYS, |_| true)? {
            times.push(answered - sent);
        }
        run.read_for(TIME_BETWEEN_KEYS)?;
    }
    Ok(times)
}
