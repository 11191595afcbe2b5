//! Battles with the real program: over loopback, headless and through the menus, and against bots.

use crate::background::Background;
use crate::home::{Home, PROGRAM};
#[cfg(unix)]
use crate::pty::{DOWN, ESC, Pty, RIGHT};

/// A round is over with the first line, so that a match takes seconds.
const SHORT_MODE: &str = "return {
    name = 'Short',
    extends = 'versus',
    options = { { id = 'wins', min = 1, max = 3 } },
    on_settle = function(game, lock) if lock.lines > 0 then game:win() end end,
}";

pub fn home_with_short_mode() -> Home {
    let home = Home::new();
    home.write("modes/short.lua", SHORT_MODE);
    home
}

pub fn port_of(address: &str) -> &str {
    address.rsplit(':').next().unwrap()
}

#[test]
fn a_custom_match_survives_both_sides_being_killed() {
    const HOSTING: &str =
        "host --bind 127.0.0.1 --mode short --set wins=2 --password sesame --bot 29 --name Hal";
    let home = home_with_short_mode();
    let away = Home::new();
    let gallery = Home::new();
    let mut host = Background::headless(&home, &format!("{HOSTING} --port 0"));
    let address = host.logs("listening on ");
    let joining = format!("join {address} --password sesame");
    let playing = format!("{joining} --bot 0 --name Gil");
    Background::headless(&away, &playing).logs("round 1 is on");
    let mut guest = Background::headless(&away, &playing);
    guest.logs("round ");
    drop(host);
    let mut host = Background::headless(&home, &format!("{HOSTING} --port {}", port_of(&address)));
    let mut watcher = Background::headless(&gallery, &format!("{joining} --watch"));

    let result = host.result();
    assert_eq!(result["winner"], "Hal");
    assert_eq!(result["rounds"], 2);
    assert_eq!(result["rejoins"], 2);
    assert_eq!(guest.result(), result);
    assert_eq!(watcher.result(), result);
    for mut process in [host, guest, watcher] {
        assert_eq!(process.exit_code(), Some(0));
    }
    let replay = &away.files("replays")[0];
    let mut verifying = Background::start(&away, &["replay", replay.to_str().unwrap(), "--verify"]);
    assert_eq!(verifying.result()["checksum"], result["checksum"]);
    assert_eq!(verifying.exit_code(), Some(0));
    assert!(!away.path("modes").exists());
}

#[test]
fn a_host_refuses_a_game_that_is_no_battle_or_has_too_many_seats() {
    let home = Home::new();
    let host =
        |flags| Background::headless(&home, &format!("host --bind 127.0.0.1 --port 0 {flags}"));
    host("--mode marathon").assert_refused(2, "needs a battle mode");
    host("--players 9").assert_refused(2, "takes 2 to 8 players");
}

#[test]
fn a_dedicated_server_refuses_plainly_and_goes_on_serving() {
    let home = home_with_short_mode();
    let away = Home::new();
    let serving = "host --bind 127.0.0.1 --port 0 --mode short --password sesame";
    let mut server = Background::headless(&home, serving);
    let address = server.logs("listening on ");
    let same_port = format!("host --bind 127.0.0.1 --port {}", port_of(&address));
    Background::headless(&away, &same_port).assert_refused(1, "is in use");
    let join = |flags| Background::headless(&away, &format!("join {address} {flags}"));
    join("--watch --password open").assert_refused(1, "wrong password");

    for _ in 0..2 {
        let strong = join("--password sesame --name A --bot 29");
        let weak = join("--password sesame --name B --bot 0");
        let result = server.result();
        assert_eq!(result["winner"], "A");
        for mut guest in [strong, weak] {
            assert_eq!(guest.result(), result);
            assert_eq!(guest.exit_code(), Some(0));
        }
    }
}

/// Hal's program, at Host or Join.
#[cfg(unix)]
fn hal_at_versus(home: &Home, port: &str) -> Pty {
    let config = format!("bind = '127.0.0.1'\nport = {port}\ndiscovery = ''\nname = 'Hal'");
    home.write("config.toml", config);
    let mut pty = Pty::start(home, "");
    pty.see("PRESS ENTER").send("\rh").see("[H] Host a game");
    pty
}

/// Gil's program, in the lobby of the game that it has found at this address.
#[cfg(unix)]
fn gil_in_lobby(home: &Home, address: &str) -> Pty {
    let config = format!("bind = '127.0.0.1'\ndiscovery = '{address}'\nname = 'Gil'");
    home.write("config.toml", config);
    let mut pty = Pty::start(home, "");
    pty.see("PRESS ENTER")
        .send("\rhj")
        .see("Hal: Vs. Human · Modern");
    pty.send(DOWN).send(DOWN).send("\r").see("Gil 1");
    pty
}

#[cfg(unix)]
fn address_in_lobby(host: &Pty) -> String {
    let text = host.text();
    let (_, rest) = text.split_once("join at ").unwrap();
    rest.split_whitespace().next().unwrap().into()
}

#[cfg(unix)]
#[test]
fn two_people_find_each_other_through_the_menus_and_play() {
    let home = Home::new();
    let away = Home::new();
    let mut host = hal_at_versus(&home, "0");
    host.send("h")
        .see("Others join at 127.0.0.1:")
        .see("waiting for a player");
    let address = address_in_lobby(&host);
    let mut guest = gil_in_lobby(&away, &address);
    guest.send(RIGHT).see("Gil 2");
    guest.send("\r").see("Gil 2 ready").see("online");
    host.see("Gil 2 ready").send("\r").await_go();

    host.send("p").see("Hal has paused");
    guest.see("Hal has paused").send("p").await_go();
    guest.send(ESC).see("Give up?").send("y").see("Hal wins!");
    host.see("Hal wins!").send("\r").see("Hal 1 ready");
    guest.send("\r").await_go();
    assert!(away.read("memory.json").contains(&address));
    assert_eq!(away.files("replays").len(), 1);

    drop(host);
    guest.see("No word from the host");
    let mut host = hal_at_versus(&home, port_of(&address));
    host.send("h").see("Go on with it?");
    host.send("y").await_go().see("Gil");
    guest.see_no("No word from the host");
}

#[test]
fn the_bot_duels_itself_over_the_protocol() {
    let home = Home::new();
    // Quotes at both ends are what `cmd` on Windows is apt to spoil.
    let own_bot = format!(r#""{PROGRAM}" "bot""#);
    let flags = "duel --games 2 --think 1 --set wins=1 --json --against";
    let mut arguments: Vec<&str> = flags.split(' ').collect();
    arguments.push(&own_bot);
    let mut duel = Background::start(&home, &arguments);
    let tally = duel.result();
    assert_eq!(duel.exit_code(), Some(0));
    assert_eq!(tally["games"], 2);
    assert_eq!(tally["forfeits"], 0);
    assert!(tally["pieces"][1].as_u64().unwrap() > 20);
    assert!(tally["attack"][1].as_u64().unwrap() > 0);
    assert!(tally["processor_ms"][0].is_u64());
    assert_eq!(tally["processor_ms"][1].is_u64(), cfg!(target_os = "linux"));

    let unsuitable = ["duel", "--rules", "classic", "--against", "true"];
    assert_eq!(Background::start(&home, &unsuitable).exit_code(), Some(2));
}

#[cfg(unix)]
#[test]
fn a_battle_against_the_bot_fits_the_small_window_and_sets_a_record() {
    const EASY_MODE: &str = "return { name = 'Easy', extends = 'vs-ai',
        on_input = function(game, key) if key == 'special-2' then game:win() end end }";
    let home = Home::new();
    home.write("modes/easy.lua", EASY_MODE);
    let mut pty = Pty::play(&home, "easy --set wins=2");
    assert_eq!(pty.text().matches("Wins").count(), 2);
    assert!(pty.shows("You") && pty.shows("Bot"), "{}", pty.text());
    pty.send(" g").see("Round won").await_go();
    pty.send("g").see("You win!");
    pty.see("Congratulations!").see("Difficulty 10");
}

#[cfg(unix)]
#[test]
fn eight_players_fit_the_small_window() {
    let home = Home::new();
    let crowd = "return { name = 'Crowd', extends = 'vs-ai', players = 8 }";
    home.write("modes/crowd.lua", crowd);
    let mut pty = Pty::play(&home, "crowd");
    for bot in 1..=7 {
        assert!(pty.shows(&format!("Bot {bot}")), "{}", pty.text());
    }
    assert!(pty.shows("Hold"), "{}", pty.text());
    pty.send(ESC).send("y").see("You lose");
}
