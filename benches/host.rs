//! A dedicated server's CPU and memory with 8 players and 32 spectators, all real processes on
//! loopback. Linux only: `cargo bench --bench host`.

mod process;

use std::error::Error;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use process::Process;

const PLAYERS: u32 = 8;
const SPECTATORS: u32 = 32;
const MEASURED: Duration = Duration::from_secs(30);

fn main() -> Result<(), Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    let serving = format!("host --bind 127.0.0.1 --port 0 --players {PLAYERS} --set wins=9");
    let mut server = start(home.path(), &serving, Stdio::piped())?;
    let log = BufReader::new(server.0.stderr.take().ok_or("no log")?);
    let mut log = log.lines().map_while(Result::ok);
    let address = log.find_map(|line| line.strip_prefix("listening on ").map(String::from));
    let mut guests = start_guests(home.path(), &address.ok_or("the server did not start")?)?;
    log.find(|line| line == "round 1 is on")
        .ok_or("the match did not start")?;

    let percent = 100.0 * share_of_a_core(&server)?;
    let peak = server.peak_memory()?;
    let mut staying = 0;
    for guest in &mut guests {
        staying += u32::from(guest.0.try_wait()?.is_none());
    }
    println!("host with {staying} guests: {percent:.1}% of a core, peak memory {peak}");
    Ok(())
}

fn start(home: &Path, arguments: &str, log: Stdio) -> io::Result<Process> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_moonstack"));
    command.args(arguments.split(' ')).arg("--headless");
    command.env("MOONSTACK_HOME", home).stderr(log);
    command.spawn().map(Process)
}

fn start_guests(home: &Path, address: &str) -> io::Result<Vec<Process>> {
    let mut guests = Vec::new();
    for number in 0..PLAYERS + SPECTATORS {
        let part = if number < PLAYERS {
            "--bot 20"
        } else {
            "--watch"
        };
        let joining = format!("join {address} --name G{number} {part}");
        guests.push(start(home, &joining, Stdio::null())?);
    }
    Ok(guests)
}

fn share_of_a_core(process: &Process) -> Result<f64, Box<dyn Error>> {
    let start = Instant::now();
    let used_before = process.cpu_time()?;
    std::thread::sleep(MEASURED);
    let used = process.cpu_time()? - used_before;
    Ok(used.as_secs_f64() / start.elapsed().as_secs_f64())
}
