//! From keys to a game's inputs: auto-shift where releases are reported, and guards where they are not.

use std::time::{Duration, Instant};

use crate::engine::{Action, Engine, Stroke};
use crate::play::{FRAME_TIME, Game, Input};
use crate::store::Config;
use crate::term::KeyCode;

/// No system repeats a held key more slowly, and nobody taps faster.
const REPEAT_GAP: Duration = Duration::from_millis(100);
const SOFT_DROP_GAP: Duration = Duration::from_millis(250);
/// Keys this close together were pasted, or held up on the way.
const BURST_GAP: Duration = Duration::from_millis(4);
/// When systems send the first repeat of a held key.
const FIRST_REPEAT: std::ops::Range<Duration> =
    Duration::from_millis(180)..Duration::from_millis(750);

/// A key that is down. Its time runs with the game's frames.
struct Held {
    code: KeyCode,
    action: Action,
    time: Duration,
    repeats: u32,
}

/// The last key from a terminal that reports no releases.
#[derive(Clone, Copy)]
struct Typed {
    action: Action,
    stroke: Stroke,
    at: Instant,
    /// Which piece was in play.
    piece: u32,
    /// It has not reached the game, because it may be the first repeat of a held key.
    is_held_back: bool,
}

#[derive(Default)]
pub struct Controls {
    /// Oldest first.
    held: Vec<Held>,
    last: Option<Typed>,
}

impl Controls {
    /// A key that went down, where releases are reported. `game` is absent while it takes no keys.
    pub fn press(&mut self, code: KeyCode, action: Action, game: Option<&mut Game>) {
        self.held.retain(|held| held.code != code.physical());
        self.held.push(Held {
            code: code.physical(),
            action,
            time: Duration::ZERO,
            repeats: 0,
        });
        if let Some(game) = game {
            game.press(action);
        }
    }

    pub fn release(&mut self, code: KeyCode, game: &mut Game) {
        for held in self
            .held
            .extract_if(.., |held| held.code == code.physical())
        {
            game.apply(Input::Key(held.action, Stroke::Release));
        }
    }

    pub fn release_all(&mut self, game: &mut Game) {
        self.held
            .drain(..)
            .for_each(|held| game.apply(Input::Key(held.action, Stroke::Release)));
        self.last = None;
    }

    /// A key from a terminal that reports no releases, where holding one looks like pressing it again and again.
    pub fn typed(&mut self, action: Action, now: Instant, game: &mut Game) {
        let same = self.last.filter(|last| last.action == action);
        let limit = if action == Action::Down {
            SOFT_DROP_GAP
        } else {
            REPEAT_GAP
        };
        let stroke = match same {
            _ if !matches!(
                action,
                Action::Left | Action::Right | Action::Down | Action::Drop
            ) =>
            {
                Stroke::Press
            }
            Some(last) if now - last.at < BURST_GAP && action != Action::Down => last.stroke,
            Some(last)
                if now - last.at < limit && !(last.is_held_back && now - last.at >= REPEAT_GAP) =>
            {
                Stroke::Repeat
            }
            _ => Stroke::Press,
        };
        if stroke == Stroke::Press {
            self.let_through(game);
        }
        let (piece, can_lock) = (
            game.engine().stats.pieces,
            game.engine().rules.soft_drop_locks,
        );
        let throws_piece_away = action == Action::Drop || action == Action::Down && can_lock;
        let may_be_repeat = |last: Typed| {
            last.stroke == Stroke::Press
                && last.piece != piece
                && FIRST_REPEAT.contains(&(now - last.at))
        };
        let is_held_back =
            stroke == Stroke::Press && throws_piece_away && same.is_some_and(may_be_repeat);
        self.last = Some(Typed {
            action,
            stroke,
            at: now,
            piece,
            is_held_back,
        });
        if !is_held_back && (action, stroke) != (Action::Drop, Stroke::Repeat) {
            game.apply(Input::Key(action, stroke));
        }
    }

    /// A key that was held back turns out to be a real press.
    fn let_through(&mut self, game: &mut Game) {
        if let Some(last) = self.last.as_mut().filter(|last| last.is_held_back) {
            (last.is_held_back, last.piece) = (false, game.engine().stats.pieces);
            game.press(last.action);
        }
    }

    /// Whether every frame has to be run as it comes.
    pub fn is_busy(&self) -> bool {
        let repeats =
            |held: &Held| matches!(held.action, Action::Left | Action::Right | Action::Down);
        self.held.iter().any(repeats) || self.last.is_some_and(|last| last.is_held_back)
    }

    /// Repeats what is held. Called before each step.
    pub fn frame(&mut self, game: &mut Game, config: &Config, now: Instant) {
        if self.last.is_some_and(|last| now - last.at >= REPEAT_GAP) {
            self.let_through(game);
        }
        let milliseconds = |count: u32| Duration::from_millis(count.into());
        let in_frames = game
            .engine()
            .rules
            .auto_shift
            .map(|(delay, rate)| (FRAME_TIME * delay, FRAME_TIME * rate));
        let shift = in_frames.unwrap_or((
            milliseconds(config.shift_delay_ms),
            milliseconds(config.shift_rate_ms),
        ));
        let soft_drop = (
            milliseconds(config.soft_drop_ms),
            milliseconds(config.soft_drop_ms),
        );
        // The direction pressed last wins, while the other goes on charging.
        let leading = self
            .held
            .iter()
            .rposition(|held| matches!(held.action, Action::Left | Action::Right));
        for (index, held) in self.held.iter_mut().enumerate() {
            let due = held.advance(if held.action == Action::Down {
                soft_drop
            } else {
                shift
            });
            if Some(index) == leading || held.action == Action::Down {
                repeat(game, held.action, due, config.soft_drop_ms > 0);
            }
        }
    }
}

impl Held {
    /// Lets a frame pass, and tells how many repeats fell due in it.
    fn advance(&mut self, (delay, rate): (Duration, Duration)) -> u32 {
        // The key went down somewhere within the first frame: call it the middle.
        self.time += if self.time.is_zero() {
            FRAME_TIME / 2
        } else {
            FRAME_TIME
        };
        let Some(charged) = self.time.checked_sub(delay) else {
            return 0;
        };
        let Some(total) = charged.as_micros().checked_div(rate.as_micros()) else {
            return u32::MAX;
        };
        (total as u32 + 1).saturating_sub(std::mem::replace(&mut self.repeats, total as u32 + 1))
    }
}

/// Only repeats that would do something go on the tape.
fn repeat(game: &mut Game, action: Action, due: u32, may_lock: bool) {
    let (room, locks) = room_for(&game.engine(), action);
    let count = if room == 0 && locks && may_lock {
        due.min(1)
    } else {
        due.min(room)
    };
    if count > 1 && count == room && action != Action::Down {
        let slide = if action == Action::Left {
            Action::SlideLeft
        } else {
            Action::SlideRight
        };
        return game.apply(Input::Key(slide, Stroke::Repeat));
    }
    (0..count).for_each(|_| game.apply(Input::Key(action, Stroke::Repeat)));
}

/// How far the piece can go, and whether pushing on would lock it.
fn room_for(engine: &Engine, action: Action) -> (u32, bool) {
    let is_down = action == Action::Down;
    let Some((def, piece)) = engine
        .falling()
        .filter(|_| !is_down || engine.takes_held_soft_drop())
    else {
        return (0, false);
    };
    let end = def.slid(
        &engine.grid(),
        piece.pose,
        (action.sideways(), -i32::from(is_down)),
    );
    (
        end.x.abs_diff(piece.pose.x) + end.y.abs_diff(piece.pose.y),
        is_down && engine.rules.soft_drop_locks,
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::testing::{TestGame, game_of};

    struct Player {
        controls: Controls,
        game: Game,
        config: Config,
        now: Instant,
    }

    impl Player {
        fn new(rules: &str) -> Self {
            let mut game = game_of("marathon", rules, "TTTTTT", &[]);
            game.step();
            Self {
                controls: Controls::default(),
                game,
                config: Config::default(),
                now: Instant::now(),
            }
        }

        fn hold(&mut self, key: char, action: Action) {
            self.controls
                .press(KeyCode::Char(key), action, Some(&mut self.game));
        }

        fn let_go(&mut self, key: char) {
            self.controls.release(KeyCode::Char(key), &mut self.game);
        }

        fn type_then_wait(&mut self, action: Action, frames: u32) {
            self.controls.typed(action, self.now, &mut self.game);
            self.wait(frames);
        }

        fn wait(&mut self, frames: u32) {
            for _ in 0..frames {
                self.now += FRAME_TIME;
                self.controls.frame(&mut self.game, &self.config, self.now);
                self.game.step();
            }
        }
    }

    #[test]
    fn a_held_key_waits_and_then_repeats_through_a_turn() {
        let mut player = Player::new("modern");
        player.hold('l', Action::Left);
        player.wait(9);
        assert_eq!(player.game.pose().x, 3);
        player.wait(1);
        assert_eq!(player.game.pose().x, 2);
        player.hold('x', Action::Cw);
        player.wait(4);
        assert_eq!(player.game.pose().x, 0);
    }

    #[test]
    fn the_charge_survives_a_tap_of_the_opposite_key_and_a_new_piece() {
        let mut player = Player::new("modern");
        player.config.shift_rate_ms = 0;
        player.hold('l', Action::Left);
        player.wait(10);
        player.hold('r', Action::Right);
        player.wait(3);
        assert_eq!(player.game.pose().x, 2);
        player.let_go('r');
        player.wait(1);
        assert_eq!(player.game.pose().x, 1);
        player.hold(' ', Action::Drop);
        player.wait(2);
        assert_eq!((player.game.pieces(), player.game.pose().x), (1, 1));
    }

    #[test]
    fn a_release_counts_when_shift_has_changed_the_character() {
        let mut player = Player::new("modern");
        player.hold('$', Action::Left);
        player.let_go('4');
        player.wait(30);
        assert_eq!(player.game.pose().x, 3);
    }

    #[test]
    fn console_rules_bring_their_own_auto_shift() {
        let mut player = Player::new("console");
        player.hold('l', Action::Left);
        player.wait(16);
        assert_eq!(player.game.pose().x, 3);
        player.wait(7);
        assert_eq!(player.game.pose().x, 1);
    }

    #[test]
    fn a_held_soft_drop_spares_the_next_classic_piece() {
        let mut with_releases = Player::new("classic");
        with_releases.hold('d', Action::Down);
        with_releases.wait(200);
        let mut without = Player::new("classic");
        (0..100).for_each(|_| without.type_then_wait(Action::Down, 2));
        assert_eq!((with_releases.game.pieces(), without.game.pieces()), (1, 1));
    }

    #[test]
    fn a_held_hard_drop_spares_the_next_piece_even_at_its_first_repeat() {
        let mut player = Player::new("modern");
        player.type_then_wait(Action::Drop, 30);
        (0..30).for_each(|_| player.type_then_wait(Action::Drop, 2));
        player.wait(20);
        assert_eq!(player.game.pieces(), 1);
    }

    #[test]
    fn hard_drops_that_are_tapped_all_count() {
        let mut player = Player::new("modern");
        [30, 15, 8, 20, 10]
            .into_iter()
            .for_each(|frames| player.type_then_wait(Action::Drop, frames));
        assert_eq!(player.game.pieces(), 5);
    }
}
