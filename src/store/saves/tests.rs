use std::fs;

use super::*;
use crate::play::testing::{TestGame, plan_of};
use crate::play::{Bookmark, MAX_SEQUELS_SIZE, Match, Replay, Sequel};
use crate::store::tests::scratch_home;
use crate::store::{Paths, ReplayFolder};

fn marathon() -> Match {
    plan_of("marathon", "modern").fill_seats().unwrap()
}

fn play_on(played: &mut Match) {
    played.games[0].keys("left cw");
    played.games[0].steps_on(30);
}

fn saved(paths: &Paths) -> Vec<Replay> {
    let files = ReplayFolder::saved(paths).files();
    let open = |path| Replay::open(path).unwrap();
    files.iter().map(open).collect()
}

#[test]
fn a_game_that_goes_on_is_appended_to_its_one_file() {
    let (_folder, paths) = scratch_home();
    let mut played = marathon();
    let at_first = Replay::of(&played, false).to_bytes().unwrap();
    let mut autosave = Autosave::new(None, &paths);
    for _ in 0..5 {
        assert!(!autosave.has_all_of(&played, false));
        autosave.store(&played, false).unwrap();
        assert!(autosave.has_all_of(&played, false));
        play_on(&mut played);
    }
    autosave.store(&played, true).unwrap();
    let file = fs::read(autosave.stop().path().unwrap()).unwrap();
    assert!(file.starts_with(&at_first));
    assert_eq!(saved(&paths), [Replay::of(&played, true)]);
}

#[test]
fn nothing_is_appended_to_a_file_that_is_torn_gone_or_has_grown_too_much() {
    let (_folder, paths) = scratch_home();
    let played = marathon();
    let sequel = Sequel::since(&Bookmark::of(&played, false), &played, false);
    let sequel = sequel.unwrap().to_bytes().unwrap();
    let mishaps: [fn(&mut SaveFile); 3] = [
        |file| fs::write(file.path().unwrap(), "torn").unwrap(),
        |file| fs::remove_file(file.path().unwrap()).unwrap(),
        |file| assert!(file.append(&vec![0; MAX_SEQUELS_SIZE])),
    ];
    let mut file = SaveFile::new(&paths);
    for mishap in mishaps {
        file.replace(&Replay::of(&played, false)).unwrap();
        mishap(&mut file);
        assert!(!file.append(&sequel));
        file.replace(&Replay::of(&played, false)).unwrap();
        assert!(file.append(&sequel));
        assert_eq!(saved(&paths), [Replay::of(&played, false)]);
    }
}

#[test]
fn saving_catches_up_once_the_disk_works_again() {
    let (_folder, paths) = scratch_home();
    let in_the_way = ReplayFolder::saved(&paths).path;
    fs::write(&in_the_way, "not a folder").unwrap();
    let mut played = marathon();
    let mut autosave = Autosave::new(None, &paths);
    autosave.store(&played, false).unwrap();
    let failure = loop {
        match autosave.take_failure() {
            Some(failure) => break failure,
            None => std::thread::yield_now(),
        }
    };
    assert!(failure.to_string().starts_with("could not write"));

    fs::remove_file(in_the_way).unwrap();
    play_on(&mut played);
    autosave.store(&played, false).unwrap();
    autosave.stop();
    assert_eq!(saved(&paths), [Replay::of(&played, false)]);
}

#[test]
fn a_game_can_be_claimed_only_while_nobody_else_has_it() {
    let (_folder, paths) = scratch_home();
    let mut first = SaveFile::new(&paths);
    first.replace(&Replay::of(&marathon(), false)).unwrap();
    let path = first.path().unwrap().to_owned();
    tidy_claims(&paths);
    assert!(is_being_played(&path, &paths));
    assert!(SaveFile::claim(path.clone(), &paths).is_err());

    drop(first);
    assert!(!is_being_played(&path, &paths));
    SaveFile::claim(path, &paths).unwrap().delete().unwrap();
    assert_eq!(saved(&paths), []);
    assert_eq!(fs::read_dir(paths.data.join("locks")).unwrap().count(), 0);
}

#[test]
fn no_saved_game_is_dropped_for_a_later_one() {
    let (_folder, paths) = scratch_home();
    let replay = Replay::of(&marathon(), false);
    for _ in 0..25 {
        SaveFile::new(&paths).replace(&replay).unwrap();
    }
    assert_eq!(ReplayFolder::saved(&paths).files().len(), 25);
}
