use std::sync::Arc;

use crate::engine::Action;
use crate::play::testing::{TestGame, scripted_plan};
use crate::play::{Input, Match, Plan, Playback, Replay, Ruling, SeatRuling};
use crate::script::SeatSet;

/// Every piece clears a row and attacks with one. Each attack is routed as `rows`, which may go by
/// `match.state.count`, by the local `calls`, and by chance.
fn battle(rows: &str) -> Plan {
    let text = format!(
        "local calls = 0
        return {{
          name = 'x', extends = 'versus',
          rules = {{ pieces = 'I', width = 4, attack = {{ 1 }}, garbage_limit = 0 }},
          referee = {{ route = function(match, seat)
            calls = calls + 1
            match.state.count = (match.state.count or 0) + 1
            match:send(3 - seat, {rows})
          end }},
        }}"
    );
    scripted_plan(&text).unwrap()
}

const BY_ALL_IT_KNOWS: &str = "match.state.count * 100 + calls * 10 + math.random(9)";

fn attack(played: &mut Match, times: usize) {
    for _ in 0..times {
        played.games[0].press(Action::Drop);
        played.step();
    }
}

fn rows_sent(played: &Match) -> Vec<u32> {
    let rows = |ruling: &Ruling| match ruling {
        Ruling::Garbage { rows, .. } => Some(*rows),
        _ => None,
    };
    played.log.rulings.iter().filter_map(rows).collect()
}

fn taken_over(played: &Match, position: u32) -> Match {
    let mut playback = Playback::to_play_on(Replay::of(played, true)).unwrap();
    playback.seek(position).unwrap();
    playback.take_over()
}

fn lose_round(played: &mut Match, seat: usize) {
    played.games[seat].set_stack(&["GGG."; 30]);
    while !played.log.is_between_rounds {
        played.step();
    }
}

#[test]
fn a_match_that_is_taken_over_goes_on_as_it_would_have() {
    let mut whole = battle(BY_ALL_IT_KNOWS).fill_seats().unwrap();
    attack(&mut whole, 6);
    assert_eq!(rows_sent(&whole).len(), 6);
    for position in 0..6 {
        let mut resumed = taken_over(&whole, position);
        attack(&mut resumed, 6 - position as usize);
        assert_eq!(resumed.log.rulings, whole.log.rulings, "from {position}");
        assert_eq!(resumed.checksum(), whole.checksum());
        Replay::of(&resumed, true).play().unwrap();
    }
}

#[test]
fn taking_over_in_a_later_round_keeps_the_wins_and_the_referees_state() {
    let mut whole = battle("match.state.count").fill_seats().unwrap();
    attack(&mut whole, 2);
    // Upright pieces clear nothing, and so top out.
    while !whole.log.is_between_rounds {
        whole.games[1].keys("cw drop");
        whole.step();
    }
    whole.next_round();
    whole.rule_at_once();
    attack(&mut whole, 1);

    let mut resumed = taken_over(&whole, u32::MAX);
    attack(&mut resumed, 1);
    assert_eq!(rows_sent(&resumed), [1, 2, 3, 4]);
    assert_eq!(resumed.log.wins, [1, 0]);
    assert_eq!(resumed.log.round, 2);
}

#[test]
fn rulings_on_the_tapes_stand_where_the_referee_would_have_made_others() {
    let mut played = battle("match.state.count").fill_seats().unwrap();
    played.log.push(Ruling::Cancel { to: 1, rows: 1 });
    attack(&mut played, 3);
    played.step();

    let mut resumed = taken_over(&played, u32::MAX);
    attack(&mut resumed, 1);
    let last = resumed.games[1].tape().last().unwrap();
    assert_eq!(last.input, Input::Ruling(SeatRuling::Garbage(4)));
    assert_eq!(resumed.games[1].rulings_taken(), 5);
}

#[test]
fn a_reloaded_referee_knows_all_that_it_did() {
    let mut whole = battle(BY_ALL_IT_KNOWS).fill_seats().unwrap();
    attack(&mut whole, 6);

    let mut reloaded = battle(BY_ALL_IT_KNOWS).fill_seats().unwrap();
    attack(&mut reloaded, 3);
    reloaded
        .reload(&battle(&format!("0 + {BY_ALL_IT_KNOWS}")).setup.bundle)
        .unwrap();
    attack(&mut reloaded, 3);
    assert_eq!(rows_sent(&reloaded), rows_sent(&whole));
}

#[test]
fn a_reload_changes_the_rulings_from_then_on_also_after_a_take_over() {
    let mut played = battle("match.state.count").fill_seats().unwrap();
    attack(&mut played, 2);
    played
        .reload(&battle("match.state.count * 10").setup.bundle)
        .unwrap();
    attack(&mut played, 1);
    let mut resumed = taken_over(&played, u32::MAX);
    attack(&mut resumed, 1);
    assert_eq!(rows_sent(&resumed), [1, 2, 30, 40]);
}

#[test]
fn an_attack_on_which_the_referee_failed_is_routed_once_it_is_mended() {
    let mut played = battle("calls < 3 and calls or error('oops')")
        .fill_seats()
        .unwrap();
    attack(&mut played, 3);
    assert!(played.fault().unwrap().to_string().contains("oops"));

    played.reload(&battle("calls").setup.bundle).unwrap();
    played.step();
    assert_eq!(played.fault(), None);
    assert_eq!(rows_sent(&played), [1, 2, 3]);
}

#[test]
fn a_reload_that_fails_on_the_past_changes_nothing() {
    let mut played = battle("calls").fill_seats().unwrap();
    let before = played.games[0].bundle().clone();
    attack(&mut played, 2);
    let refusal = played
        .reload(&battle("error('oops')").setup.bundle)
        .unwrap_err();
    assert!(refusal.to_string().contains("oops"));
    assert!(Arc::ptr_eq(played.games[0].bundle(), &before));
    attack(&mut played, 1);
    assert_eq!(rows_sent(&played), [1, 2, 3]);
}

#[test]
fn a_reload_that_the_games_refuse_leaves_the_referee_as_it_was() {
    let mut played = battle("calls").fill_seats().unwrap();
    let mut faulty: Vec<_> = battle("50")
        .setup
        .bundle
        .iter()
        .map(|(key, source)| (key.to_owned(), source.clone()))
        .collect();
    for (_, source) in &mut faulty {
        source.text = source.text.replace("width = 4", "width = 1");
    }
    assert!(
        played
            .reload(&Arc::new(faulty.into_iter().collect()))
            .is_err()
    );
    attack(&mut played, 1);
    assert_eq!(rows_sent(&played), [1]);
}

#[test]
fn the_round_goes_to_whoever_is_left() {
    let mut played = battle("1").fill_seats().unwrap();
    lose_round(&mut played, 0);
    assert_eq!(
        played.log.rulings,
        [Ruling::RoundOver {
            winners: SeatSet::of([1])
        }]
    );
}
