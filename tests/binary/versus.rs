use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStderr, Stdio};

use serde_json::Value;

use crate::home::{Home, PROGRAM};
#[cfg(unix)]
use crate::pty::{DOWN, ESC, Pty, RIGHT};

/// A round is over with the first line, so that a match takes seconds.
const SHORT: &str =
    "return { name = 'Short', extends = 'versus', options = { { id = 'wins', min = 1, max = 3 } },
    on_settle = function(game, lock) if lock.lines > 0 then game:win() end end }";

struct Headless {
    child: Child,
    log: Lines<BufReader<ChildStderr>>,
}

impl Headless {
    fn start(home: &Home, arguments: &str) -> Self {
        let mut command = home.command(PROGRAM);
        let mut child = command
            .args(arguments.split_whitespace())
            .arg("--headless")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        Self {
            log: BufReader::new(child.stderr.take().unwrap()).lines(),
            child,
        }
    }

    /// Waits for a line of the log that starts with these words, and returns the rest of it.
    fn logs(&mut self, words: &str) -> String {
        self.log
            .by_ref()
            .find_map(|line| line.unwrap().strip_prefix(words).map(String::from))
            .expect(words)
    }

    fn result(&mut self) -> Value {
        let line = BufReader::new(self.child.stdout.as_mut().unwrap())
            .lines()
            .next();
        serde_json::from_str(
            &line
                .unwrap_or_else(|| panic!("{:?}", self.log.by_ref().collect::<Vec<_>>()))
                .unwrap(),
        )
        .unwrap()
    }
}

impl Drop for Headless {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn hosting_home() -> Home {
    let home = Home::new();
    home.write("modes/short.lua", SHORT);
    home
}

#[test]
fn a_custom_match_survives_both_sides_being_killed() {
    let (home, away, gallery) = (hosting_home(), Home::new(), Home::new());
    let hosting = |port: &str| {
        format!(
            "host --bind 127.0.0.1 --port {port} --mode short --set wins=2 --password sesame --bot 29 --name Hal"
        )
    };
    let mut host = Headless::start(&home, &hosting("0"));
    let address = host.logs("listening on ");
    let joining = format!("join {address} --password sesame --bot 0 --name Gil");
    Headless::start(&away, &joining).logs("round 1 is on");
    let mut guest = Headless::start(&away, &joining);
    guest.logs("round ");
    drop(host);
    let mut host = Headless::start(&home, &hosting(address.rsplit(':').next().unwrap()));
    let mut watcher = Headless::start(
        &gallery,
        &format!("join {address} --password sesame --watch"),
    );

    let result = host.result();
    assert_eq!(
        (&result["winner"], &result["rounds"], &result["rejoins"]),
        (&"Hal".into(), &2.into(), &2.into())
    );
    assert_eq!(
        [guest.result(), watcher.result()],
        [result.clone(), result.clone()]
    );
    assert!(
        [host, guest, watcher]
            .iter_mut()
            .all(|seat| seat.child.wait().unwrap().success())
    );
    assert_eq!(
        away.run_with_input(
            &[
                "replay",
                away.files("replays")[0].to_str().unwrap(),
                "--verify"
            ],
            ""
        )
        .json()["checksum"],
        result["checksum"]
    );
    assert!(!away.path("modes").exists());
}

#[test]
fn a_dedicated_server_refuses_plainly_and_goes_on_serving() {
    let (home, away) = (hosting_home(), Home::new());
    let mut server = Headless::start(
        &home,
        "host --bind 127.0.0.1 --port 0 --mode short --password sesame",
    );
    let address = server.logs("listening on ");
    let port = address.rsplit(':').next().unwrap();
    for (finished, words) in [
        (
            away.run(&format!("host --headless --bind 127.0.0.1 --port {port}")),
            "is in use",
        ),
        (
            away.run(&format!(
                "join {address} --headless --watch --password open"
            )),
            "wrong password",
        ),
    ] {
        assert!(
            finished.code == 1 && finished.err.contains(words),
            "{}",
            finished.err
        );
    }
    assert_eq!(
        ["--mode marathon", "--players 9"].map(|wrong| away
            .run(&format!(
                "host --headless --bind 127.0.0.1 --port 0 {wrong}"
            ))
            .code),
        [2, 2]
    );
    for _ in 0..2 {
        let mut guests = ["A --bot 29", "B --bot 0"].map(|seat| {
            Headless::start(
                &away,
                &format!("join {address} --password sesame --name {seat}"),
            )
        });
        let result = server.result();
        assert!(
            result["winner"] == "A"
                && guests
                    .iter_mut()
                    .all(|guest| guest.result() == result && guest.child.wait().unwrap().success())
        );
    }
}

#[cfg(unix)]
#[test]
fn two_people_find_each_other_through_the_menus_and_play() {
    let (home, away) = (Home::new(), Home::new());
    home.write(
        "config.toml",
        "bind = '127.0.0.1'\nport = 0\ndiscovery = ''\nname = 'Hal'",
    );
    let mut host = Pty::start(&home, "");
    host.see("PRESS ENTER")
        .send("\rh")
        .see("[H] Host a game")
        .send("h")
        .see("Others join at 127.0.0.1:")
        .see("waiting for a player");
    let address = host
        .text()
        .split("join at ")
        .nth(1)
        .unwrap()
        .split_whitespace()
        .next()
        .unwrap()
        .to_owned();
    away.write(
        "config.toml",
        format!("discovery = '{address}'\nname = 'Gil'"),
    );
    let mut guest = Pty::start(&away, "");
    guest
        .see("PRESS ENTER")
        .send("\rhj")
        .see("Hal: Vs. Human · Modern")
        .send(DOWN)
        .send(DOWN)
        .send("\r")
        .see("Gil 1");
    guest
        .send(RIGHT)
        .see("Gil 2")
        .send("\r")
        .see("Gil 2 ready")
        .see("online");
    host.see("Gil 2 ready")
        .send("\r")
        .await_go()
        .send("p")
        .see("Hal has paused");
    guest
        .see("Hal has paused")
        .send("p")
        .await_go()
        .send(ESC)
        .see("Give up?")
        .send("y")
        .see("Hal wins!");
    host.see("Hal wins!").send("\r").see("Hal 1 ready");
    guest.send("\r").await_go();
    assert!(away.read("memory.json").contains(&address) && away.files("replays").len() == 1);

    drop(host);
    guest.see("No word from the host");
    home.write(
        "config.toml",
        format!(
            "bind = '127.0.0.1'\nport = {}\nname = 'Hal'",
            address.rsplit(':').next().unwrap()
        ),
    );
    let mut host = Pty::start(&home, "");
    host.see("PRESS ENTER")
        .send("\rhh")
        .see("Go on with it?")
        .send("y")
        .await_go()
        .see("Gil");
    guest.see_no("No word from the host");
}

#[test]
fn the_bot_duels_itself_over_the_protocol() {
    let home = Home::new();
    let against = format!("'{PROGRAM}' bot");
    let tally = home
        .run_with_input(
            &[
                "duel",
                "--games",
                "2",
                "--think",
                "1",
                "--set",
                "wins=1",
                "--json",
                "--against",
                &against,
            ],
            "",
        )
        .json();
    assert_eq!(
        (&tally["games"], &tally["forfeits"]),
        (&2.into(), &0.into())
    );
    assert!(tally["pieces"][1].as_u64().unwrap() > 20 && tally["attack"][1].as_u64().unwrap() > 0);
    assert_eq!(home.run("duel --rules classic --against true").code, 2);
}

#[cfg(unix)]
#[test]
fn a_battle_against_the_bot_fits_the_small_window_and_sets_a_record() {
    let home = Home::new();
    home.write("modes/easy.lua", "return { name = 'Easy', extends = 'vs-ai', on_input = function(game, key) if key == 'special-2' then game:win() end end }");
    let mut pty = Pty::play(&home, "easy --set wins=2");
    assert_eq!(
        (
            pty.text().matches("Wins").count(),
            pty.shows("You"),
            pty.shows("Bot")
        ),
        (2, true, true)
    );
    pty.send(" g")
        .see("Round won")
        .await_go()
        .send("g")
        .see("You win!")
        .see("Congratulations!")
        .see("Difficulty 10");
}

#[cfg(unix)]
#[test]
fn eight_players_fit_the_small_window() {
    let home = Home::new();
    home.write(
        "modes/crowd.lua",
        "return { name = 'Crowd', extends = 'vs-ai', players = 8 }",
    );
    let mut pty = Pty::play(&home, "crowd");
    assert!(
        (1..=7).all(|bot| pty.shows(&format!("Bot {bot}"))) && pty.shows("Hold"),
        "{}",
        pty.text()
    );
    pty.send(ESC).send("y").see("You lose");
}
