//! `moonstack serve` and those who play on it, as real programs on loopback.

use crate::background::Background;
use crate::home::Home;
use crate::versus::{home_with_short_mode, port_of};

fn serve(home: &Home, port: &str) -> (Background, String) {
    let mut server = Background::start(home, &["serve", "--bind", "127.0.0.1", "--port", port]);
    let address = server.logs("listening on ");
    (server, address)
}

#[test]
fn a_room_with_its_owners_mode_survives_the_server_being_killed() {
    let (club, home, away) = (Home::new(), home_with_short_mode(), Home::new());
    let (server, address) = serve(&club, "0");
    let hosting = format!("host --on {address} --room Friday --mode short --set wins=2");
    let mut owner = Background::headless(
        &home,
        &format!("{hosting} --bot 29 --name Hal --password a"),
    );
    let invitation = owner.logs("in the lobby of ");
    assert_eq!(invitation, format!("{address}/friday"));
    let mut guest = Background::headless(&away, &format!("join {invitation} --bot 0 --password a"));
    guest.logs("round 1 is on");
    drop(server);
    let (mut server, _) = serve(&club, port_of(&address));

    let result = owner.result();
    assert_eq!(
        (&result["winner"], &result["rejoins"]),
        (&"Hal".into(), &1.into())
    );
    assert_eq!(guest.result(), result);
    let on_server = server.result();
    assert_eq!(
        (&on_server["checksum"], &on_server["room"]),
        (&result["checksum"], &"friday".into())
    );
    for mut player in [owner, guest] {
        assert_eq!(player.exit_code(), Some(0));
    }
    server.logs("friday: closed, because everybody has left");
    assert!(!club.path("modes").exists());
}

#[test]
fn a_server_with_faulty_settings_does_not_start() {
    let home = Home::new();
    for (settings, words) in [
        ("[limits]\nrooms = -1", "server.toml: line 2"),
        (
            "[[room]]\nname = 'a'\nmode = 'marathon'",
            "room 'a': mode 'marathon' is for one player",
        ),
        (
            "[[room]]\nname = 'a'\noptions = { wins = 99 }",
            "room 'a': option 'wins' cannot be",
        ),
    ] {
        home.write("server.toml", settings);
        Background::start(&home, &["serve", "--bind", "127.0.0.1", "--port", "0"])
            .assert_refused(2, words);
    }
}

#[cfg(unix)]
#[test]
fn guests_are_told_when_a_server_or_a_dedicated_host_is_terminated() {
    let (club, away) = (Home::new(), Home::new());
    club.write("server.toml", "[[room]]\nname = 'lobby'");
    let (mut server, address) = serve(&club, "0");
    let mut guest = Background::headless(&away, &format!("join {address}/lobby --watch"));
    guest.logs("in the lobby");
    server.terminate();
    guest.logs("the host has stopped");
    assert_eq!(server.exit_code(), Some(0));

    let mut host = Background::headless(&club, "host --bind 127.0.0.1 --port 0");
    let address = host.logs("listening on ");
    let mut guest = Background::headless(&away, &format!("join {address} --watch"));
    guest.logs("in the lobby");
    host.terminate();
    guest.assert_refused(1, "the host has closed the game");
    assert_eq!(host.exit_code(), Some(0));
}
