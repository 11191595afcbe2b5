//! What each action does to the falling piece.
//!
//! `keys` decides whether and when a key counts, and then calls `perform`.

use super::action::Action;
use super::events::Event;
use super::falling::{ALL_THE_WAY, LastMove};
use super::pieces::Turn;
use super::state::{Due, Engine};

impl Engine {
    pub(super) fn perform(&mut self, action: Action) -> Due {
        match action {
            Action::Down => return self.soft_drop(),
            Action::Drop => return self.hard_drop(),
            Action::Hold if self.can_hold() => return Due::Hold,
            Action::Left | Action::Right => self.shift(action.sideways(), 1),
            Action::SlideLeft | Action::SlideRight => self.shift(action.sideways(), i32::MAX),
            Action::Cw => self.turn(Turn::Clockwise),
            Action::Ccw => self.turn(Turn::Counter),
            Action::Flip => self.turn(Turn::Half),
            Action::Hold | Action::Special1 | Action::Special2 => {}
        }
        Due::Nothing
    }

    /// Goes a column at a time, so that under instant gravity a slide ends in the first gap.
    fn shift(&mut self, direction: i32, most_columns: i32) {
        let mut columns = 0;
        for _ in 0..most_columns {
            let Some((def, piece)) = self.falling() else {
                break;
            };
            let Some(pose) = def.moved(&self.grid(), piece.pose, (direction, 0)) else {
                break;
            };
            self.steer(pose, LastMove::Straight);
            columns += direction;
        }
        if columns != 0 {
            self.report(|| Event::Shifted { columns });
        }
    }

    fn turn(&mut self, turn: Turn) {
        let Some((def, piece)) = self.falling() else {
            return;
        };
        let Some(turned) = def.turned(&self.grid(), piece.pose, turn) else {
            return;
        };
        let kicked = turned.pose != piece.pose.turned_by(turn);
        let how = if turned.last_kick {
            LastMove::TurnByLastKick
        } else {
            LastMove::Turn
        };
        self.steer(turned.pose, how);
        self.report(|| Event::Turned { turn, kicked });
    }

    fn soft_drop(&mut self) -> Due {
        if self.drop_rows(1) > 0 {
            self.dropped_by_hand(self.rules.soft_drop_points);
            self.report(|| Event::Lowered);
            Due::Nothing
        } else if self.rules.soft_drop_locks {
            Due::Lock
        } else {
            Due::Nothing
        }
    }

    fn hard_drop(&mut self) -> Due {
        let rows = self.drop_rows(ALL_THE_WAY);
        if rows > 0 {
            self.dropped_by_hand(self.rules.hard_drop_points * i64::from(rows));
            self.report_hard_drop(rows);
        }
        if self.rules.hard_drop_locks {
            Due::Lock
        } else {
            Due::Nothing
        }
    }

    fn report_hard_drop(&mut self, rows: i32) {
        let Some((def, piece)) = self.falling() else {
            return;
        };
        let letter = piece.letter;
        let cells = def.cells(piece.pose);
        self.report(|| Event::Dropped {
            letter,
            cells: cells.collect(),
            rows,
        });
    }

    /// Scores a drop, and starts the time to the next row afresh.
    fn dropped_by_hand(&mut self, points: i64) {
        self.score = self.score.saturating_add(points);
        let gravity = self.rules.gravity;
        if let Some(piece) = self.piece_mut() {
            piece.fall = gravity;
        }
    }
}
