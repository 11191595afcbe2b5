//! Reading `server.toml`.

use std::path::Path;

use crate::net::server::{ServerConfig, TEMPLATE};
use crate::script::Catalog;

#[test]
fn the_example_settings_are_the_defaults_and_its_standing_room_can_be_played() {
    assert_eq!(
        ServerConfig::parse(TEMPLATE).unwrap(),
        ServerConfig::default()
    );
    let (_, example) = TEMPLATE.split_once("# [[room]]").unwrap();
    let config =
        ServerConfig::parse(&format!("[[room]]{}", example.replace("\n# ", "\n"))).unwrap();
    let arrangements = config.arrangements(&Catalog::built_in(), Path::new(""));
    assert_eq!(arrangements.unwrap()[0].seats, 8);
}

#[test]
fn a_standing_room_that_could_never_start_is_refused() {
    let arrange = |room: &str| {
        let settings = format!("limits.room.people = 3\n[[room]]\nname = 'a'\nseats = 6\n{room}");
        let config = ServerConfig::parse(&settings).unwrap();
        config.arrangements(&Catalog::built_in(), Path::new(""))
    };
    for room in ["fewest = 4", "auto_start = false\nbots = 2"] {
        let why = arrange(room).unwrap_err().to_string();
        assert!(why.contains("room 'a': it waits for 4 people"), "{why}");
    }
    assert!(arrange("fewest = 3").is_ok());
}

#[test]
fn a_fault_in_the_settings_is_named() {
    for (settings, words) in [
        (
            "port = 1\n[limits]\nroms = 1",
            "line 3: unknown field `roms`",
        ),
        ("port = 'x'", "line 1: invalid type"),
        (
            "limits.room.people = 99",
            "limits.room.people: it has to be from 2 to 72, not 99",
        ),
        ("opening.who = 'password'", "cannot be empty"),
        ("opening.password = 'x'", "unless opening.who"),
        (
            "[[room]]\nname = 'a'\n[[room]]\nname = 'A'",
            "two rooms are called 'a'",
        ),
        ("[[room]]", "room.name: '' cannot be"),
    ] {
        let why = ServerConfig::parse(settings).unwrap_err().to_string();
        assert!(why.contains(words), "{why}");
    }
}
