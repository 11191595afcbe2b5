use std::fs;

use tempfile::TempDir;

use super::*;
use crate::engine::{Action, Random};
use crate::play::testing::{game_of, plan_of};
use crate::play::{Match, Replay};
use crate::term::Key;

fn home() -> (TempDir, Paths) {
    let folder = TempDir::new().unwrap();
    let paths = Paths::all_in(folder.path());
    (folder, paths)
}

fn replay() -> Replay {
    let played = Match::filled(&plan_of("marathon", "modern").setup, 1).unwrap();
    Replay::of(&played, false)
}

fn submit(paths: &Paths, mode: &str, id: u64, date: &str, figures: &[(&str, i64)]) -> Leaderboard {
    let game = game_of(mode, "modern", "", &[]);
    let like = Leaderboard::of(&game, game.mode().records.as_ref().unwrap());
    let figures = figures
        .iter()
        .map(|&(name, value)| (name.into(), value))
        .collect();
    let record = Record {
        id,
        initials: "ABC".into(),
        date: date.into(),
        figures,
    };
    Records::submit(paths, like, &record, &replay(), &mut Vec::new()).unwrap()
}

fn ids(board: &Leaderboard, span: Span) -> Vec<u64> {
    board.top(span).iter().map(|record| record.id).collect()
}

#[test]
fn records_rank_as_the_mode_declares() {
    let (_folder, paths) = home();
    let scores = [(1, 100, 1), (2, 100, 5), (3, 900, 1), (4, 100, 5)];
    let boards = scores.map(|(id, score, level)| {
        submit(
            &paths,
            "marathon",
            id,
            "d",
            &[("score", score), ("level", level)],
        )
    });
    assert_eq!(ids(&boards[3], Span::AllTime), [3, 2, 4, 1]);
    let races = [(5, 0, 100), (6, 0, 90), (7, 2, 500)];
    let boards = races.map(|(id, height, time)| {
        submit(
            &paths,
            "forty-lines",
            id,
            "d",
            &[("options.height", height), ("time", time)],
        )
    });
    assert_eq!(ids(&boards[2], Span::AllTime), [7, 6, 5]);
}

#[test]
fn today_has_its_own_ten_and_every_listed_record_keeps_its_replay() {
    let (_folder, paths) = home();
    (1..=12).for_each(|id| {
        drop(submit(
            &paths,
            "marathon",
            id,
            "monday",
            &[("score", 100 + id as i64)],
        ))
    });
    let board = submit(&paths, "marathon", 13, "tuesday", &[("score", 1)]);
    assert_eq!(
        (
            ids(&board, Span::AllTime),
            ids(&board, Span::Day("tuesday"))
        ),
        ((3..=12).rev().collect(), vec![13])
    );
    assert_eq!(
        fs::read_dir(paths.data.join("records")).unwrap().count(),
        11
    );
}

#[test]
fn two_writers_at_once_lose_nothing() {
    let (_folder, paths) = home();
    std::thread::scope(|scope| {
        for first in [0, 5] {
            let paths = &paths;
            scope.spawn(move || {
                (first..first + 5).for_each(|id| drop(submit(paths, "marathon", id, "d", &[])))
            });
        }
    });
    assert_eq!(
        ids(&Records::peek(&paths.data).boards[0], Span::AllTime),
        (0..10).collect::<Vec<_>>()
    );
}

#[test]
fn a_damaged_file_is_set_aside_and_a_newer_one_left_alone() {
    let (_folder, paths) = home();
    let (file, mut warnings) = (paths.data.join(Records::FILE), Vec::new());
    fs::write(&file, "{\"version\": 1, \"boards\": [{").unwrap();
    assert_eq!(
        Records::load(&paths.data, &mut warnings).unwrap(),
        Records::default()
    );
    assert!(warnings[0].to_string().contains("set aside"));
    assert!(
        fs::read_to_string(paths.data.join("records.json.damaged-1"))
            .unwrap()
            .ends_with("[{")
    );

    fs::write(&file, "{\"version\": 99}").unwrap();
    assert!(
        Records::update(&paths.data, &mut warnings, |_| ())
            .unwrap_err()
            .to_string()
            .contains("newer version")
    );
    assert_eq!(fs::read_to_string(file).unwrap(), "{\"version\": 99}");
}

#[test]
fn a_read_only_file_is_reported_and_kept() {
    let (_folder, paths) = home();
    submit(&paths, "marathon", 1, "d", &[]);
    let file = paths.data.join(Records::FILE);
    let mut permissions = fs::metadata(&file).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    assert!(
        Records::clear(&paths, |_| true, &mut Vec::new())
            .unwrap_err()
            .to_string()
            .contains("read-only")
    );
    assert_eq!(
        (
            Records::peek(&paths.data).boards.len(),
            paths.data.join("records/1.replay").exists()
        ),
        (1, true)
    );
}

#[test]
fn a_shelf_keeps_its_last_twenty_and_whatever_is_not_its_own() {
    let (_folder, paths) = home();
    let shelf = ReplayFolder::recent(&paths);
    write_atomically(&shelf.0.join("favourite.replay"), b"mine").unwrap();
    let added: Vec<_> = (0..23).map(|_| shelf.add(&replay()).unwrap()).collect();
    assert_eq!(
        shelf.files(),
        added[3..].iter().rev().cloned().collect::<Vec<_>>()
    );
    assert!(shelf.0.join("favourite.replay").exists());
}

#[test]
fn no_animal_comes_again_soon() {
    let catalog = crate::script::Catalog::built_in();
    let all: Vec<&str> = catalog
        .ids(crate::script::Kind::Art)
        .into_iter()
        .filter(|id| id.starts_with("animals/"))
        .collect();
    assert_eq!(all.len(), 26);
    let (mut memory, mut random) = (Memory::default(), Random::new(1, 0));
    let dealt: Vec<String> = (0..300)
        .map(|_| memory.next_animal(&all, &mut random).unwrap())
        .collect();
    assert!(
        dealt
            .windows(9)
            .all(|recent| !recent[1..].contains(&recent[0]))
    );
    assert!(
        all.iter()
            .all(|animal| dealt[..26].contains(&animal.to_string()))
    );
}

#[test]
fn the_template_holds_the_defaults() {
    assert_eq!(Config::parse(config::TEMPLATE), (Config::default(), None));
}

#[test]
fn key_names_are_read_in_any_common_spelling() {
    for (spellings, name) in [
        (&["Esc", "escape", "ESCAPE"][..], "Esc"),
        (&["page up", "PgUp", "page_up"], "PageUp"),
        (
            &["shift+left", "Shift-Left", "shift ArrowLeft"],
            "Shift+Left",
        ),
        (&[" ", "space", "SpaceBar"], "Space"),
        (&["z", "Z", "я"], "Z"),
        (&["+", "plus"], "+"),
        (&["f5"], "F5"),
    ] {
        spellings
            .iter()
            .for_each(|spelling| assert_eq!(Key::parse(spelling).unwrap().to_string(), name));
    }
}

#[test]
fn every_preset_has_a_key_for_everything_and_none_twice() {
    for preset in (0..PRESETS.len()).map(Bindings::preset) {
        for (command, _) in Command::ALL {
            assert!(
                preset.keys(command).next().is_some()
                    && preset
                        .keys(command)
                        .all(|key| preset.command(key) == Some(command))
            );
        }
    }
}

#[test]
fn a_fault_is_reported_with_its_line_and_the_rest_is_used() {
    for (text, fault) in [
        (
            "bell = true\n\nefects = false",
            "config.toml:3: unknown setting 'efects'; did you mean 'effects'?",
        ),
        (
            "bell = true\nshift_rate_ms = -1",
            "config.toml:2: shift_rate_ms has to be 0 to 1000",
        ),
        (
            "bell = true\n[keys]\nhold = \"Spcae\"",
            "config.toml:3: unknown key 'Spcae'; did you mean 'Space'?",
        ),
        (
            "bell = true\n[keys]\nhold = 'q'\ndrop = ['Q']",
            "config.toml:4: Q is already the key for hold",
        ),
    ] {
        let (config, error) = Config::parse(text);
        assert_eq!(
            (config.bell, error.unwrap().to_string().as_str()),
            (true, fault)
        );
    }
    assert!(
        Config::parse("\ntheme = neon")
            .1
            .unwrap()
            .to_string()
            .starts_with("config.toml:2: ")
    );
}

#[test]
fn saving_keeps_comments_and_spelling_and_never_touches_a_faulty_file() {
    let (_folder, paths) = home();
    fs::write(
        paths.config_file(),
        "\u{feff}# mine\r\nTheme = \"neon\" # shiny\r\n[keys]\r\nHOLD = \"x\"\r\n",
    )
    .unwrap();
    let (before, fault) = Config::load(&paths);
    let mut after = Config {
        theme: "paper".into(),
        bell: true,
        ..before.clone()
    };
    after
        .keys
        .bind(Key::parse("q").unwrap(), Command::Play(Action::Drop));
    after.save(&before, &paths).unwrap();
    assert_eq!(
        (
            fault,
            Config::load(&paths)
                .0
                .keys
                .keys(Command::Play(Action::Drop))
                .count()
        ),
        (None, 2)
    );
    assert_eq!(
        fs::read_to_string(paths.config_file()).unwrap(),
        "# mine\r\nTheme = \"paper\" # shiny\r\nbell = true\r\n[keys]\r\nHOLD = \"x\"\r\ndrop = [\"Space\", \"Q\"]\r\n"
    );

    fs::write(paths.config_file(), "theme = ").unwrap();
    assert!(after.save(&before, &paths).is_err());
    assert_eq!(fs::read_to_string(paths.config_file()).unwrap(), "theme = ");
}
