//! A dedicated server's CPU and memory with 8 players and 32 spectators, all real processes on loopback. Linux only.

mod process;

use std::error::Error;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use process::Process;

const MEASURED: Duration = Duration::from_secs(30);

fn main() -> Result<(), Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    let start = |arguments: String, log: Stdio| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_moonstack"));
        command
            .args(arguments.split(' '))
            .arg("--headless")
            .env("MOONSTACK_HOME", home.path())
            .stderr(log)
            .spawn()
            .map(Process)
    };
    let mut server = start(
        "host --bind 127.0.0.1 --port 0 --players 8 --set wins=9".into(),
        Stdio::piped(),
    )?;
    let mut log = BufReader::new(server.0.stderr.take().ok_or("no log")?)
        .lines()
        .map_while(Result::ok);
    let address = log
        .find_map(|line| line.strip_prefix("listening on ").map(String::from))
        .ok_or("the server did not start")?;
    let role = |number: u32| if number < 8 { "--bot 20" } else { "--watch" };
    let guests = (0..40).map(|number| {
        start(
            format!("join {address} --name G{number} {}", role(number)),
            Stdio::null(),
        )
    });
    let mut guests = guests.collect::<Result<Vec<_>, _>>()?;
    log.find(|line| line == "round 1 is on")
        .ok_or("the match did not start")?;

    let (since, before) = (Instant::now(), server.cpu_time()?);
    std::thread::sleep(MEASURED);
    let share = (server.cpu_time()? - before).as_secs_f64() / since.elapsed().as_secs_f64();
    let peak = server.peak_memory()?;
    let staying = guests
        .iter_mut()
        .filter_map(|guest| guest.0.try_wait().ok())
        .filter(Option::is_none)
        .count();
    println!(
        "host with {staying} guests: {:.1}% of a core, peak memory {peak}",
        share * 100.0
    );
    Ok(())
}
