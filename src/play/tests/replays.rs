use super::*;
use crate::engine::Random;

fn recorded() -> (Match, Vec<u8>) {
    let mut played =
        Match::filled(&plan_of("rising-garbage", "modern").with_seed(5).setup, 1).unwrap();
    while !played.is_over() {
        let turn = (played.games[0].frame() / 7 % 5) as usize;
        played.games[0].keys(["left", "cw", "right right", "drop", "hold"][turn]);
        (0..7).for_each(|_| played.step());
    }
    let bytes = Replay::of(&played, false).to_bytes();
    (played, bytes)
}

fn refusal(bytes: &[u8]) -> String {
    Replay::from_bytes(bytes).unwrap_err().to_string()
}

#[test]
fn a_replay_is_small_and_plays_out_the_same() {
    let (played, bytes) = recorded();
    assert!(bytes.len() < 6000, "{}", bytes.len());
    assert_eq!(
        Replay::from_bytes(&bytes).unwrap().play().unwrap()[0].checksum(),
        played.checksum()
    );
}

#[test]
fn seeking_back_and_forth_reaches_the_same_states() {
    let mut playback = Playback::new(Replay::from_bytes(&recorded().1).unwrap()).unwrap();
    let mut at = |position| {
        playback
            .seek(position)
            .map(|()| playback.played.checksum())
            .unwrap()
    };
    let (early, late) = (at(50), at(200));
    assert_ne!(early, late);
    assert_eq!(
        (at(50), at(9999), at(200)),
        (early, recorded().0.checksum(), late)
    );
}

#[test]
fn damaged_newer_and_oversized_replays_are_refused() {
    let bytes = recorded().1;
    (9..bytes.len())
        .step_by(37)
        .for_each(|length| assert!(refusal(&bytes[..length]).contains("cut short or damaged")));
    assert!(refusal(b"{}").contains("not a Moonstack replay"));
    assert!(refusal(&[b"MOONSTACK\x02", &bytes[10..]].concat()).contains("newer version"));
    assert!(refusal(&replay::seal(&vec![0; 30 << 20])).contains("too large"));
}

#[test]
fn a_replay_that_was_tampered_with_does_not_verify() {
    let mut replay = Replay::from_bytes(&recorded().1).unwrap();
    replay.setup.seed += 1;
    assert!(
        replay
            .play()
            .err()
            .unwrap()
            .to_string()
            .contains("does not play out")
    );
}

#[test]
fn a_replay_with_any_byte_changed_is_refused_or_played() {
    let body = postcard::to_stdvec(&Replay::from_bytes(&recorded().1).unwrap()).unwrap();
    let (mut random, mut refused) = (Random::new(1, 1), 0);
    for _ in 0..300 {
        let mut changed = body.clone();
        // The tape and what follows it are at the end; the rest is mostly the scripts' text.
        changed[body.len() - 1 - random.index(500)] = random.bits() as u8;
        refused += u32::from(
            Replay::from_bytes(&replay::seal(&changed))
                .and_then(|replay| replay.play())
                .is_err(),
        );
    }
    assert!(refused > 200, "{refused}");
}
