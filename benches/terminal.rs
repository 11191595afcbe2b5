//! Start-up, key latency, output, CPU and memory in a pseudo-terminal, beside vitetris if that is
//! installed. Run it with `cargo bench --bench terminal`, on Linux.

mod process;
mod pty;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use pty::{COUNTDOWN_TIME, Fallible, LEFT_AND_RIGHT, Run, command_at_home};
use tempfile::TempDir;

const STARTS: usize = 101;
const PRESSES: usize = 200;
const LONGEST_START: Duration = Duration::from_secs(5);
const MENU_TIME: Duration = Duration::from_millis(500);
const TIME_BETWEEN_KEYS: Duration = Duration::from_millis(130);
const PAUSE_TIME: Duration = Duration::from_secs(5);
const MANY_MODES: usize = 200;
const MANY_PACKS: usize = 20;

struct Contender {
    name: &'static str,
    program: &'static str,
    arguments: &'static [&'static str],
    /// How often Enter has to be pressed to get into a game.
    menus: usize,
    pause_key: &'static [u8],
    home: TempDir,
}

impl Contender {
    fn moonstack(name: &'static str, arguments: &'static [&'static str]) -> Fallible<Self> {
        Ok(Self {
            name,
            program: env!("CARGO_BIN_EXE_moonstack"),
            arguments,
            menus: 0,
            pause_key: b"\r",
            home: tempfile::tempdir()?,
        })
    }

    fn vitetris() -> Fallible<Self> {
        Ok(Self {
            name: "vitetris",
            program: "/usr/games/vitetris",
            arguments: &[],
            menus: 3,
            pause_key: b"p",
            home: tempfile::tempdir()?,
        })
    }

    fn start(&self) -> Fallible<Run> {
        let mut command = command_at_home(self.program, self.home.path());
        command.env("MOONSTACK_HOME", self.home.path());
        command.args(self.arguments);
        Run::start(command)
    }
}

fn main() -> Fallible<()> {
    const GAME: &[&str] = &["play", "marathon", "--rules", "classic"];
    let mut players = vec![Contender::moonstack("moonstack", GAME)?];
    players.extend(Some(Contender::vitetris()?).filter(|it| Path::new(it.program).exists()));
    let crowded = Contender::moonstack("with many modes and packs", GAME)?;
    crowd(crowded.home.path())?;
    let least = Contender::moonstack("only printing its version", &["--version"])?;
    time_starts(&Vec::from_iter(players.iter().chain([&crowded, &least])))?;
    players.iter().try_for_each(measure_play)
}

fn crowd(home: &Path) -> std::io::Result<()> {
    let write_mode = |root: &Path, number| {
        let text = format!("return {{ name = 'Mode {number}', extends = 'marathon' }}");
        fs::create_dir_all(root.join("modes"))?;
        fs::write(root.join(format!("modes/mode-{number}.lua")), text)
    };
    (0..MANY_MODES).try_for_each(|number| write_mode(home, number))?;
    (0..MANY_PACKS).try_for_each(|number| {
        let folder = home.join(format!("packs/pack-{number}"));
        write_mode(&folder, number)?;
        let manifest = format!("name = 'pack-{number}'\nversion = '1.0.0'\n");
        fs::write(folder.join("pack.toml"), manifest)
    })
}

/// They take turns, since a machine's speed drifts.
fn time_starts(contenders: &[&Contender]) -> Fallible<()> {
    let shows_anything = |screen: &vt100::Screen| !screen.contents().trim().is_empty();
    let mut all_times = vec![Vec::new(); contenders.len()];
    for _ in 0..STARTS {
        for (contender, times) in contenders.iter().zip(&mut all_times) {
            let start = Instant::now();
            let painted = contender
                .start()?
                .read_until(LONGEST_START, shows_anything)?;
            times.extend(painted.map(|painted| painted - start));
        }
    }
    for (contender, times) in contenders.iter().zip(all_times) {
        println!("{}: first paint {:.1} ms", contender.name, median_ms(times));
    }
    Ok(())
}

fn measure_play(contender: &Contender) -> Fallible<()> {
    let mut run = contender.start()?;
    for _ in 0..contender.menus {
        run.read_for(MENU_TIME)?;
        run.master.write_all(b"\r")?;
    }
    run.read_for(COUNTDOWN_TIME)?;
    let (times, playing) = Load::during(&mut run, time_keys)?;
    run.master.write_all(contender.pause_key)?;
    run.read_for(MENU_TIME)?;
    let ((), paused) = Load::during(&mut run, |run| run.read_for(PAUSE_TIME))?;
    println!(
        "{}: key to screen {:.3} ms, {:.0} bytes/s, {:.3}% CPU, {:.3}% paused, \
         peak memory {}, private memory {}",
        contender.name,
        median_ms(times),
        playing.byte_rate,
        playing.cpu_percent,
        paused.cpu_percent,
        run.process.peak_memory()?,
        run.process.memory("RssAnon")?
    );
    Ok(())
}

struct Load {
    byte_rate: f64,
    cpu_percent: f64,
}

impl Load {
    fn during<T>(run: &mut Run, work: impl FnOnce(&mut Run) -> Fallible<T>) -> Fallible<(T, Self)> {
        let start = Instant::now();
        let (bytes_before, cpu_before) = (run.bytes_read, run.process.cpu_time()?);
        let result = work(run)?;
        let seconds = start.elapsed().as_secs_f64();
        let load = Self {
            byte_rate: (run.bytes_read - bytes_before) as f64 / seconds,
            cpu_percent: (run.process.cpu_time()? - cpu_before).as_secs_f64() / seconds * 100.0,
        };
        Ok((result, load))
    }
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
