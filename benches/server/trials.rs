//! What is done to the server, and what is reported of it.

use std::error::Error;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::time::{Duration, Instant};

use moonstack::internals::tape_player::Recording;
use moonstack::{Catalog, Plan};
use rustix::process::{Resource, getrlimit, setrlimit};

use crate::crowd::{Crowd, Player};
use crate::process::Process;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const MEASURED: Duration = Duration::from_secs(30);
const PIECES_A_SECOND: u32 = 2;
const ROOMS_AT_ONCE: usize = 20;
/// Of each kind. Together they are as many as one address may open.
const RUNAWAYS: usize = 4;
/// What their referees do, which only the server runs: loop for ever, or work hard and return.
const RUNAWAY_MODES: [&str; 2] = [
    "while true do end",
    "for _ = 1, 2000 do local _ = ('x'):rep(200000) end",
];

pub fn run() -> Outcome {
    let mut files = getrlimit(Resource::Nofile);
    files.current = files.maximum;
    setrlimit(Resource::Nofile, files)?;
    let plan = Plan::new(&Catalog::built_in(), "versus", "modern")?.with_seed(1);
    let tape = Rc::new(Recording::new(&plan, PIECES_A_SECOND, 170)?);
    for rooms in room_counts() {
        let home = tempfile::tempdir()?;
        let (server, address) = serve(home.path(), 0)?;
        let mut crowd = gather(address, rooms, &plan, &tape)?;
        measure(&server, &mut crowd, &tape)?;
        drop(server);
        let killed_at = Instant::now();
        let _server = serve(home.path(), address.port())?;
        await_return(&mut crowd, killed_at)?;
        if rooms == 50 {
            suffer_runaways(&mut crowd, home.path(), &tape)?;
        }
    }
    Ok(())
}

/// Those that are given as arguments, or else 50 and 500.
fn room_counts() -> Vec<usize> {
    let given = Vec::from_iter(std::env::args().filter_map(|it| it.parse().ok()));
    if given.is_empty() {
        vec![50, 500]
    } else {
        given
    }
}

fn serve(home: &Path, port: u16) -> Outcome<(Process, SocketAddr)> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_moonstack"));
    command.args(["serve", "--bind", "127.0.0.1", "--port", &port.to_string()]);
    command
        .env("MOONSTACK_HOME", home)
        .stdout(Stdio::null())
        .stderr(Stdio::piped());
    let mut server = Process(command.spawn()?);
    let mut log = BufReader::new(server.0.stderr.take().ok_or("no log")?)
        .lines()
        .map_while(Result::ok);
    let address = log.find_map(|line| line.strip_prefix("listening on ")?.parse().ok());
    std::thread::spawn(|| log.count());
    Ok((server, address.ok_or("the server did not start")?))
}

fn gather(address: SocketAddr, rooms: usize, plan: &Plan, tape: &Rc<Recording>) -> Outcome<Crowd> {
    let mut crowd = Crowd::new(address)?;
    while crowd.players.len() < 2 * rooms {
        crowd.add_rooms(
            ROOMS_AT_ONCE.min(rooms - crowd.players.len() / 2),
            plan,
            tape,
            true,
        )?;
    }
    // Matches that all began in one frame would all lock their pieces in the same ones.
    for index in 0..crowd.players.len() {
        crowd.players[index].caller.say_ready();
        crowd.run_for(Duration::from_millis(5))?;
    }
    crowd.run_until("starting", |players| {
        players.iter().all(|it| it.frame() > 0)
    })?;
    Ok(crowd)
}

/// Those that the server has played and passed on.
fn pieces(crowd: &Crowd, tape: &Recording) -> u32 {
    crowd
        .players
        .iter()
        .map(|it| tape.pieces_by(it.caller.rivals_frame))
        .sum()
}

fn measure(server: &Process, crowd: &mut Crowd, tape: &Recording) -> Outcome {
    let (time_before, pieces_before) = (server.cpu_time()?, pieces(crowd, tape));
    crowd.forget_delays();
    crowd.run_for(MEASURED)?;
    let percent = 100.0 * (server.cpu_time()? - time_before).div_duration_f64(MEASURED);
    let players = crowd.players.len();
    let pace =
        f64::from(pieces(crowd, tape) - pieces_before) / MEASURED.as_secs_f64() / players as f64;
    let playing = crowd
        .players
        .iter()
        .filter(|it| it.caller.is_playing(Instant::now()))
        .count();
    println!(
        "{} rooms, {playing} players still playing, at {pace:.2} pieces a second: \
         {percent:.1}% of a core, peak memory {}",
        players / 2,
        server.peak_memory()?
    );
    report_delays(crowd);
    Ok(())
}

fn report_delays(crowd: &mut Crowd) {
    crowd.delays.sort();
    let count = crowd.delays.len();
    let at =
        |hundredths: usize| crowd.delays[(count - 1) * hundredths / 100].as_secs_f64() * 1000.0;
    println!(
        "  added delay of {count} packets: median {:.2} ms, 99% within {:.2} ms, most {:.1} ms",
        at(50),
        at(99),
        at(100)
    );
}

/// A room has survived if both its players have played on in the same match.
fn await_return(crowd: &mut Crowd, killed_at: Instant) -> Outcome {
    const FRAMES_ON: u32 = 180;
    let frames = Vec::from_iter(crowd.players.iter().map(Player::frame));
    let has_gone_on =
        |(player, before): (&Player, &u32)| player.caller.rivals_frame > before + FRAMES_ON;
    crowd.run_until("the restart", |players| {
        players.iter().zip(&frames).all(has_gone_on)
    })?;
    let seconds = killed_at.elapsed().as_secs_f64();
    println!("  killed and started again: {seconds:.1} s later every room had played 3 s more");
    Ok(())
}

fn suffer_runaways(crowd: &mut Crowd, home: &Path, tape: &Rc<Recording>) -> Outcome {
    let innocent = crowd.players.len();
    for (number, work) in RUNAWAY_MODES.into_iter().enumerate() {
        let mode = format!(
            "return {{ name = 'x', extends = 'versus',
               referee = {{ message = function() {work} end }},
               on_frame = function(game) if game.frame % 6 == 0 then game:send(1) end end }}"
        );
        std::fs::create_dir_all(home.join("modes"))?;
        std::fs::write(home.join(format!("modes/runaway{number}.lua")), mode)?;
        let catalog = Catalog::built_in().with_folder(home);
        let plan = Plan::new(&catalog, &format!("runaway{number}"), "modern")?;
        crowd.add_rooms(RUNAWAYS, &plan, tape, false)?;
    }
    crowd.forget_delays();
    let began = Instant::now();
    for player in &mut crowd.players[innocent..] {
        player.caller.say_ready();
    }
    let is_closed = |player: &Player| player.caller.closed.is_some();
    crowd.run_until("the runaways", |players| {
        players[innocent..].iter().all(is_closed)
    })?;
    let (rooms, seconds) = (2 * RUNAWAYS, began.elapsed().as_secs_f64());
    let others = crowd.players[..innocent]
        .iter()
        .filter(|it| is_closed(it))
        .count();
    println!(
        "  {rooms} runaway rooms at once: closed within {seconds:.1} s, and {others} other players"
    );
    report_delays(crowd);
    Ok(())
}
