//! The time from a key to its sound, and the loudest sample, through a PulseAudio server of its own
//! that plays to nothing. Run it with `cargo bench --bench sound`, on Linux with `pulseaudio` and
//! `parec`.

mod process;
mod pty;

use std::io::{Read, Write};
use std::path::Path;
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use process::Process;
use pty::{COUNTDOWN_TIME, Fallible, LEFT_AND_RIGHT, Run, command_at_home};

const PRESSES: usize = 80;
const HARD_DROP: &[u8] = b" ";
const DROPS: usize = 30;
const SERVERS_START: Duration = Duration::from_secs(1);
/// Long enough for a move's sound to end, and no multiple of the device's period.
const TIME_BETWEEN_KEYS: Duration = Duration::from_millis(157);
/// A millisecond's worth.
const SAMPLES_AT_ONCE: usize = 48;
const FAINTEST: f32 = 0.001;

/// The loudest of a few samples, and when they arrived.
struct Heard {
    time: Instant,
    peak: f32,
}

fn main() -> Fallible<()> {
    let folder = tempfile::tempdir()?;
    let home = folder.path();
    let address = format!("unix:{}", home.join("socket").display());
    let _server = start_server(home)?;
    let (_recorder, recording) = start_recorder(home, &address)?;
    let mut run = start_game(home, &address)?;

    let mut times = time_keys(&mut run, &recording)?;
    times.sort();
    let longest = times.last().ok_or("nothing was heard")?;
    let median = times[times.len() / 2];
    let count = times.len();
    println!(
        "key to sound: median {median:.1?}, longest {longest:.1?}, {count} of {PRESSES} heard"
    );

    let (start, cpu_before) = (Instant::now(), run.process.cpu_time()?);
    for _ in 0..DROPS {
        run.master.write_all(HARD_DROP)?;
        run.read_for(TIME_BETWEEN_KEYS)?;
    }
    let share = (run.process.cpu_time()? - cpu_before).div_duration_f64(start.elapsed());
    let peaks = recording.try_iter().map(|heard| heard.peak);
    println!(
        "dropping until the stack tops out: loudest sample {:.2}, {:.2}% CPU, peak memory {}",
        peaks.fold(0.0, f32::max),
        share * 100.0,
        run.process.peak_memory()?
    );
    Ok(())
}

fn start_server(home: &Path) -> Fallible<Process> {
    let socket = home.join("socket").display().to_string();
    let listener = format!("module-native-protocol-unix socket={socket} auth-anonymous=1");
    let sink = "module-null-sink sink_name=n format=float32le rate=48000 channels=1";
    let mut command = command_at_home("pulseaudio", home);
    command.args(["-n", "-L", &listener, "-L", sink]);
    let server = command.stderr(Stdio::null()).spawn();
    let server = Process(server.map_err(|error| format!("pulseaudio: {error}"))?);
    thread::sleep(SERVERS_START);
    Ok(server)
}

fn start_recorder(home: &Path, address: &str) -> Fallible<(Process, Receiver<Heard>)> {
    let mut command = command_at_home("parec", home);
    command
        .args([
            "--server",
            address,
            "--device=n.monitor",
            "--latency-msec=2",
        ])
        .args(["--format=float32le", "--rate=48000", "--channels=1"]);
    let recorder = command.stdout(Stdio::piped()).spawn();
    let mut recorder = Process(recorder.map_err(|error| format!("parec: {error}"))?);
    let mut output = recorder.0.stdout.take().ok_or("parec has no output")?;
    let (sender, recording) = mpsc::channel();
    thread::spawn(move || {
        let mut samples = [[0; 4]; SAMPLES_AT_ONCE];
        while output.read_exact(samples.as_flattened_mut()).is_ok() {
            let levels = samples.map(|sample| f32::from_le_bytes(sample).abs());
            let (time, peak) = (Instant::now(), levels.into_iter().fold(0.0, f32::max));
            let _ = sender.send(Heard { time, peak });
        }
    });
    Ok((recorder, recording))
}

fn start_game(home: &Path, address: &str) -> Fallible<Run> {
    std::fs::write(home.join("config.toml"), "sound = true\nvolume = 100\n")?;
    let mut command = command_at_home(env!("CARGO_BIN_EXE_moonstack"), home);
    command
        .args(["play", "marathon", "--rules", "modern"])
        .env("MOONSTACK_HOME", home)
        .env("PULSE_SERVER", address);
    let mut run = Run::start(command)?;
    // The countdown's last note has to end too.
    run.read_for(2 * COUNTDOWN_TIME)?;
    Ok(run)
}

/// For each key that broke a silence, the time until it did.
fn time_keys(run: &mut Run, recording: &Receiver<Heard>) -> Fallible<Vec<Duration>> {
    let mut times = Vec::new();
    for key in LEFT_AND_RIGHT.iter().cycle().take(PRESSES) {
        let last = recording.try_iter().last();
        let was_silent = last.is_none_or(|heard| heard.peak < FAINTEST);
        let sent = Instant::now();
        run.master.write_all(key)?;
        run.read_for(TIME_BETWEEN_KEYS)?;
        let first = recording.try_iter().find(|heard| heard.peak >= FAINTEST);
        times.extend(first.filter(|_| was_silent).map(|heard| heard.time - sent));
    }
    Ok(times)
}
