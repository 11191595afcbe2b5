//! What 1.1 added to the public library. `tests/library_v1.rs` has the rest.

use std::fmt::Debug;

use moonstack::{Action, Catalog, Error, ErrorKind, Game, Plan, Replay};

use super::files::{read_lines, recorded, text};

#[test]
fn additions_keep_their_signatures_and_traits() {
    type Question = Option<(String, Vec<String>)>;
    fn kind<T: Copy + Debug + Eq + Send + Sync>(_: [T; 6]) {}

    let _: fn(&Game) -> Question = Game::question;
    let _: fn(&mut Game, usize) = Game::answer;
    let _: fn(&Error) -> ErrorKind = Error::kind;
    use ErrorKind::{Damaged, Newer, Other, Script, Slow, Usage};
    kind([Usage, Script, Slow, Newer, Damaged, Other]);
    assert_eq!(Action::Special8.name(), "special-8");
}

#[test]
fn a_question_is_read_and_answered() {
    let replay = Replay::open(recorded("v1.1/replays/saved/open-question.replay")).unwrap();
    let game = &mut replay.play().unwrap()[0];
    let choices = vec!["North".into(), "South".into()];
    assert_eq!(game.question(), Some(("Which way?".into(), choices)));
    game.answer(1);
    assert_eq!(game.question(), None);
}

#[test]
fn errors_keep_their_kinds() {
    let unknown = Plan::new(&Catalog::built_in(), "nothing", "modern");
    assert_eq!(unknown.unwrap_err().kind(), ErrorKind::Usage);
    let no_replay = Replay::open(recorded("v1.1/cookbook.zip"));
    assert_eq!(no_replay.unwrap_err().kind(), ErrorKind::Damaged);
}

#[test]
fn saved_games_come_through_their_serde_form() {
    for case in read_lines("v1.1/replays/saved/results.jsonl") {
        let path = recorded("v1.1/replays/saved").join(text(&case, "file"));
        let replay = Replay::open(path).unwrap();
        let json = serde_json::to_string(&replay).unwrap();
        assert!(serde_json::from_str::<Replay>(&json).unwrap() == replay);
    }
}
