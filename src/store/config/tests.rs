use std::fs;

use super::table::{OWN_SETTINGS, SETTINGS};
use super::*;
use crate::engine::Action;
use crate::error::ErrorKind;
use crate::store::Command;
use crate::store::tests::scratch_home;
use crate::term::Key;

fn key(name: &str) -> Key {
    Key::parse(name).unwrap()
}

#[test]
fn the_template_holds_every_setting_and_command_with_its_default() {
    assert_eq!(Config::parse(TEMPLATE), (Config::default(), None));
    let settings = SETTINGS.iter().map(|setting| setting.name);
    let settings = settings.chain(OWN_SETTINGS.iter().map(|setting| setting.name));
    for name in settings.chain(Command::all().map(Command::name)) {
        assert!(TEMPLATE.contains(&format!("\n{name} = ")), "{name}");
    }
}

#[test]
fn every_setting_comes_back_as_it_was_saved() {
    let (_folder, paths) = scratch_home();
    let changed = Config {
        theme: "neon".into(),
        rules: "classic".into(),
        colors: ColorChoice::Sixteen,
        effects: false,
        figures: true,
        bell: true,
        sound: true,
        volume: 30,
        handling: Handling {
            shift_delay_ms: 1000,
            shift_rate_ms: 0,
            soft_drop_ms: 7,
            shift_pause_ms: 17,
        },
        name: "Zoë \"Z\"".into(),
        port: 65535,
        bind: "::1".into(),
        discovery: String::new(),
        outside_bot: "bot --fast".into(),
        keys: Bindings::default(),
        left_player: PlayerSettings {
            name: "Ann".into(),
            ..PlayerSettings::default_for(Player::Left)
        },
        right_player: PlayerSettings {
            handling: Handling {
                soft_drop_ms: 0,
                ..Handling::default()
            },
            ..PlayerSettings::default_for(Player::Right)
        },
    };
    changed.save(&Config::default(), &paths).unwrap();
    assert_eq!(Config::load(&paths), (changed, None));
}

#[test]
fn a_fault_is_reported_with_its_line_and_the_rest_is_used() {
    for (faulty, message) in [
        (
            "\nefects = false",
            "3: unknown setting 'efects'; did you mean 'effects'?",
        ),
        ("shift_rate_ms = -1", "2: shift_rate_ms has to be 0 to 1000"),
        (
            "shift_rate_ms = 1001\nbind = true",
            "2: shift_rate_ms has to be 0 to 1000",
        ),
        ("keys = 1", "2: keys has to be a [keys] table"),
        (
            "[keys]\nhold = \"Spcae\"",
            "3: unknown key 'Spcae'; did you mean 'Space'?",
        ),
        (
            "[keys]\nhold = 'q'\ndrop = ['Q']",
            "4: Q is already the key for hold",
        ),
        (
            "left_player = 1",
            "2: left_player has to be a [left_player] table",
        ),
        (
            "[right_player]\nnmae = 'Bob'",
            "3: unknown setting 'nmae'; did you mean 'name'?",
        ),
        (
            "[left_player.keys]\npause = 'Tab'",
            "3: pause is for both players, and belongs in [keys]",
        ),
        (
            "[right_player.keys]\nhold = 'y'\n[left_player.keys]\ndrop = 'Y'",
            "5: Y is already the right player's key for hold",
        ),
    ] {
        let (config, fault) = Config::parse(&format!("bell = true\n{faulty}"));
        assert!(config.bell);
        assert_eq!(fault.unwrap().to_string(), format!("config.toml:{message}"));
    }
    let (_, fault) = Config::parse("\ntheme = neon");
    assert!(fault.unwrap().to_string().starts_with("config.toml:2: "));
}

#[test]
fn a_default_key_gives_way_to_one_that_the_player_has_bound() {
    // To a file that does not name it, the boss key is like one that a later release has added.
    let (config, fault) = Config::parse("[keys]\nhold = 'B'");
    assert_eq!(fault, None);
    assert_eq!(
        config.keys.command(key("B")),
        Some(Command::Play(Action::Hold))
    );
    assert_eq!(config.keys.keys(Command::Boss).count(), 0);
}

#[test]
fn a_newer_file_is_said_to_be_newer_and_is_used_but_left_alone() {
    let (_folder, paths) = scratch_home();
    for version in [2, 5000] {
        let text = format!("weather = 'fine'\nbell = true\nversion = {version}");
        fs::write(paths.config_file(), &text).unwrap();
        let (config, fault) = Config::load(&paths);
        assert!(config.bell);
        assert_eq!(fault.unwrap().kind(), ErrorKind::Newer);

        let refusal = Config::default().save(&config, &paths).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::Newer);
        assert_eq!(fs::read_to_string(paths.config_file()).unwrap(), text);
    }
}

#[test]
fn saving_keeps_comments_spelling_and_line_ends() {
    let (_folder, paths) = scratch_home();
    let own = "\u{feff}# mine\r\nTheme = \"neon\" # shiny\r\n[keys]\r\nHOLD = \"x\"\r\n";
    fs::write(paths.config_file(), own).unwrap();
    let (before, fault) = Config::load(&paths);
    assert_eq!(fault, None);

    let mut after = before.clone();
    after.theme = "paper".into();
    after.bell = true;
    after.keys.bind(key("q"), Command::Play(Action::Drop));
    after.save(&before, &paths).unwrap();

    let expected = [
        "# mine",
        "Theme = \"paper\" # shiny",
        "bell = true",
        "[keys]",
        "HOLD = \"x\"",
        "drop = [\"Space\", \"Q\"]",
        "",
    ];
    assert_eq!(
        fs::read_to_string(paths.config_file()).unwrap(),
        expected.join("\r\n")
    );
}

#[test]
fn a_faulty_file_is_never_written_to() {
    let (_folder, paths) = scratch_home();
    fs::write(paths.config_file(), "theme = ").unwrap();
    let changed = Config {
        bell: true,
        ..Config::default()
    };
    let refusal = changed.save(&Config::default(), &paths).unwrap_err();
    assert!(
        refusal
            .to_string()
            .starts_with("not saved until this is fixed")
    );
    assert_eq!(fs::read_to_string(paths.config_file()).unwrap(), "theme = ");
}

#[test]
fn each_of_two_has_a_key_for_every_action_that_is_nobody_elses() {
    let config = Config::default();
    for (player, neighbour) in [(Player::Left, Player::Right), (Player::Right, Player::Left)] {
        for command in player.commands() {
            let keys = Vec::from_iter(config.keys_of(player).keys(command));
            assert_ne!(keys, [], "{command:?}");
            for key in keys {
                assert_eq!(config.keys_of(neighbour).command(key), None);
                assert!(matches!(
                    config.keys.command(key),
                    None | Some(Command::Play(_))
                ));
            }
        }
    }
}

#[test]
fn a_neighbours_default_key_gives_way_and_nobody_elses() {
    let (config, fault) = Config::parse("[left_player.keys]\nhold = 'Up'");
    assert_eq!(fault, None);
    let owner = (Player::Left, Command::Play(Action::Hold));
    assert_eq!(config.owner_of(key("Up"), Player::Right), Some(owner));
    assert_eq!(config.keys, Bindings::default());
}

#[test]
fn the_two_players_are_added_to_a_file_however_it_is_written() {
    for own in [
        "bell = true\n[keys]\nhold = 'x'\n",
        "Left-Player = { name = 'Ann' }\nright_player.soft_drop_ms = 5\n",
        "[left_player.keys]\nhold = 'y'\n",
    ] {
        let (_folder, paths) = scratch_home();
        fs::write(paths.config_file(), own).unwrap();
        let (before, _) = Config::load(&paths);
        let mut after = before.clone();
        after.bind(Player::Left, key("L"), Command::Play(Action::Drop));
        after.handling_of_mut(Player::Left).shift_delay_ms = 90;
        after.save(&before, &paths).unwrap();

        let (stored, fault) = Config::load(&paths);
        assert_eq!(fault, None, "{own}");
        for player in [Player::Alone, Player::Left, Player::Right] {
            assert!(stored.keys_of(player).is_same_as(after.keys_of(player)));
            assert_eq!(stored.handling_of(player), after.handling_of(player));
        }
    }
}
