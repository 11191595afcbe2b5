//! Reviewing a stored game: which of one seat's placements cost most, and what the bot would have
//! done.
//!
//! [`review`] plays the replay, and takes a quick look at every piece and a long one at the worst.
//! `judging` says what a placement costs, and `reasons` puts that in words. A [`Coach`] does it all
//! on another thread.

mod judging;
mod reasons;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver};

use self::judging::{Judge, Judgement, Turn};
use super::pilot::Bot;
pub use super::position::Target;
use super::search::Effort;
use crate::error::{Error, Result};
use crate::play::{Playback, Replay};
use crate::script::THREAD_STACK_SIZE;

const MOST_FINDINGS: usize = 5;
/// So many placements get the long look.
const SHORTLIST: usize = 25;
const QUICK_LOOK: Effort = Effort::Width(12);
const LONG_LOOK: Effort = Effort::Width(150);
/// Of the whole review, in percent.
const QUICK_SHARE: u32 = 70;

/// A placement that the bot would not have made.
#[derive(Clone, Debug)]
pub struct Finding {
    /// Which piece it was, from 1.
    pub piece: usize,
    /// The last position of the playback at which it is in play.
    pub position: u32,
    /// Top first, without the piece.
    pub board: Vec<String>,
    pub width: usize,
    pub played: Target,
    pub better: Target,
    /// By the bot's own measure, which only compares one finding with another.
    pub cost: f32,
    pub reason: String,
}

/// The costliest first. `goes_on` is told the percentage done, and can call the review off.
pub fn review(replay: Replay, seat: usize, goes_on: &dyn Fn(u32) -> bool) -> Result<Vec<Finding>> {
    let mut playback = Playback::new(replay)?;
    Bot::check_mode(playback.played.games[seat].mode())?;
    let judge = Judge::of(&playback.played.games[seat]);
    let length = u64::from(playback.rough_length().max(1));
    let mut worst: Vec<(Turn, Judgement)> = Vec::new();
    let mut pieces = 0;
    playback.played.games[seat].watched_locks = Some(Vec::new());
    loop {
        let position = playback.position;
        let done = (u64::from(position * QUICK_SHARE) / length) as u32;
        if !goes_on(done) || !playback.step() {
            break;
        }
        let game = &mut playback.played.games[seat];
        for engine in game.watched_locks.replace(Vec::new()).unwrap_or_default() {
            let Some(mut turn) = Turn::of(engine, pieces + 1, position) else {
                continue;
            };
            pieces += 1;
            worst.extend(
                judge
                    .first_look(game, &mut turn, QUICK_LOOK)?
                    .map(|it| (turn, it)),
            );
            keep_costliest(&mut worst, SHORTLIST);
        }
    }
    playback.played.check()?;
    let mut findings = Vec::new();
    for (index, (turn, first)) in (0..).zip(worst) {
        if !goes_on(QUICK_SHARE + (100 - QUICK_SHARE) * index / SHORTLIST as u32) {
            break;
        }
        findings.extend(
            judge
                .second_look(&turn, first, LONG_LOOK)
                .map(|it| (turn, it)),
        );
    }
    keep_costliest(&mut findings, MOST_FINDINGS);
    Ok(findings.into_iter().map(finding).collect())
}

fn keep_costliest(judged: &mut Vec<(Turn, Judgement)>, most: usize) {
    judged.sort_by(|(_, one), (_, other)| other.cost.total_cmp(&one.cost));
    judged.truncate(most);
}

fn finding((turn, judgement): (Turn, Judgement)) -> Finding {
    let board = &turn.engine.board;
    Finding {
        piece: turn.piece,
        position: turn.position,
        board: board.picture(),
        width: board.width(),
        reason: reasons::compare(&turn, &judgement),
        played: turn.played,
        better: judgement.better,
        cost: judgement.cost,
    }
}

/// A review on another thread, which ends when this is dropped.
pub struct Coach {
    percent_done: Arc<AtomicU32>,
    result: Receiver<Result<Vec<Finding>>>,
}

impl Coach {
    /// `wake` is called whenever there is news.
    pub fn start(replay: Replay, seat: usize, wake: impl Fn() + Send + 'static) -> Result<Self> {
        let percent_done = Arc::new(AtomicU32::new(0));
        let (finish, result) = mpsc::channel();
        let progress = Arc::downgrade(&percent_done);
        let work = move || {
            let goes_on = |percent| {
                let before = progress
                    .upgrade()
                    .map(|done| done.swap(percent, Ordering::Relaxed));
                if before.is_some_and(|before| before != percent) {
                    wake();
                }
                before.is_some()
            };
            if finish.send(review(replay, seat, &goes_on)).is_ok() {
                wake();
            }
        };
        let thread = std::thread::Builder::new().stack_size(THREAD_STACK_SIZE);
        thread.spawn(work).map_err(Error::new)?;
        Ok(Self {
            percent_done,
            result,
        })
    }

    pub fn percent_done(&self) -> u32 {
        self.percent_done.load(Ordering::Relaxed)
    }

    /// Once, when it is done.
    pub fn take_result(&self) -> Option<Result<Vec<Finding>>> {
        self.result.try_recv().ok()
    }
}
