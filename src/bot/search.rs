//! Looking ahead through the previews and the hold box, keeping the best lines of play at each depth.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::judge::{SAFE_MARGIN, judge};
use super::model::{Model, Piece};
use super::moves::{Move, each_move};
use super::stack::{MAX_HEIGHT, Stack, height};
use super::weights::{Style, Term, Weights};
use crate::engine::{Engine, Offset, Spin};

const DEAD: f32 = -100_000.0;
/// The most lines of play that a timed search keeps at one depth.
const WIDEST: usize = 20_000;
const NARROW: usize = 10;
const WIDE: usize = 32;

/// How much thought a move gets.
#[derive(Clone, Copy, Debug)]
pub enum Effort {
    /// Keeps so many lines of play at each depth. The result is the same every time.
    Width(usize),
    /// Keeps as many as there is time for.
    Time(Duration),
}

/// What a player can see of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// From the top of any solid floor, without the empty ones on top.
    pub(super) rows: Vec<u32>,
    /// The falling piece, and then the previews.
    pub(super) queue: Vec<u8>,
    pub(super) held: Option<u8>,
    pub(super) combo: u32,
    pub(super) streak: bool,
    pub(super) waiting: i32,
}

/// A way to lock a piece. Its cells are on the real board, ordered by column and then row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub letter: u8,
    pub cells: Vec<Offset>,
    pub spin: Spin,
}

#[derive(Clone, Copy)]
struct Node<const N: usize> {
    stack: Stack<N>,
    /// The piece that can be swapped in. With an empty hold box, that is simply the first of two.
    spare: Option<u8>,
    combo: u32,
    streak: bool,
    waiting: i32,
    /// Garbage that will have risen, whose holes are not known.
    risen: i32,
    reward: f32,
    root: usize,
}

/// A node that has been judged but not kept, since most never are.
#[derive(Clone, Copy)]
struct Child {
    value: f32,
    parent: u32,
    is_spare: bool,
    placed: Move,
}

struct Search<'a> {
    model: &'a Model,
    weights: &'a Weights,
    wants_slots: bool,
}

impl Position {
    pub(crate) fn of(engine: &Engine) -> Self {
        let (board, falling) = (
            &engine.board,
            engine.falling().map(|(_, piece)| piece.letter),
        );
        Self {
            rows: board.grid().rows[board.floor()..board.stack_height()].to_vec(),
            queue: falling.into_iter().chain(engine.previews()).collect(),
            held: engine.held,
            combo: engine.combo,
            streak: engine.streak,
            waiting: engine.waiting.rows() as i32,
        }
    }

    /// The falling piece, the one that hold would bring, and those that follow.
    fn split(&self, model: &Model) -> (Option<u8>, Option<u8>, &[u8]) {
        match (&self.queue[..], self.held) {
            ([], _) => (None, None, &[]),
            ([first, rest @ ..], Some(held)) if model.has_hold => (Some(*first), Some(held), rest),
            ([first, second, rest @ ..], None) if model.has_hold => {
                (Some(*first), Some(*second), rest)
            }
            ([first, rest @ ..], _) => (Some(*first), None, rest),
        }
    }

    /// The places for the falling piece and for the one that hold would bring, going by the model.
    pub fn placements(&self, model: &Model) -> Vec<Placement> {
        let ((first, second, _), mut all) = (self.split(model), Vec::new());
        let stack = Stack::<WIDE>::from_rows(&self.rows, model.width);
        for piece in first
            .into_iter()
            .chain(second.filter(|_| second != first))
            .filter_map(|letter| model.piece(letter))
        {
            each_move(model, &stack, piece, |Move { facing, x, y, spin }| {
                let on_board = |&(dx, dy): &(usize, i32)| {
                    (i32::from(x) + dx as i32, i32::from(y) + dy + model.floor)
                };
                all.push(Placement {
                    letter: piece.letter,
                    cells: piece.forms[usize::from(facing)]
                        .cells
                        .iter()
                        .map(on_board)
                        .collect(),
                    spin,
                });
            });
        }
        all
    }

    /// What follows from a placement, as far as can be seen now.
    pub(super) fn after(&self, model: &Model, placement: &Placement) -> Self {
        let mut stack = Stack::<WIDE>::from_rows(&self.rows, model.width);
        let lines = stack.place(&columns_of(placement, model), 0, 0);
        let is_held = self.queue.first() != Some(&placement.letter);
        Self {
            rows: stack.to_rows(),
            queue: self
                .queue
                .iter()
                .copied()
                .skip(1 + usize::from(is_held && self.held.is_none()))
                .collect(),
            held: if is_held {
                self.queue.first().copied()
            } else {
                self.held
            },
            combo: if lines > 0 {
                self.combo.saturating_add(1)
            } else {
                0
            },
            streak: if lines > 0 {
                lines >= 4 || placement.spin != Spin::None
            } else {
                self.streak
            },
            waiting: self.waiting,
        }
    }

    /// Whether this is what was foreseen, with perhaps more pieces in view.
    pub(super) fn follows(&self, foreseen: &Self) -> bool {
        self.rows == foreseen.rows
            && self.held == foreseen.held
            && self.queue.starts_with(&foreseen.queue)
    }

    /// The index of the best of `choices`. The search gives up on deeper pieces when `is_called_off` says so.
    pub fn best(
        &self,
        model: &Model,
        choices: &[Placement],
        effort: Effort,
        is_called_off: &dyn Fn() -> bool,
    ) -> Option<usize> {
        let is_high =
            self.rows.len() as i32 + self.waiting > model.room - SAFE_MARGIN + 3 || model.room < 14;
        let is_messy = self
            .rows
            .windows(2)
            .filter(|pair| (pair[1] & !pair[0]).count_ones() > 1)
            .count()
            > 3;
        let style = if is_high || is_messy {
            Style::Careful
        } else {
            model.style
        };
        let search = Search {
            model,
            weights: &model.weights[style as usize],
            wants_slots: style == Style::Spins,
        };
        if model.width <= NARROW {
            search.run::<NARROW>(self, choices, effort, is_called_off)
        } else {
            search.run::<WIDE>(self, choices, effort, is_called_off)
        }
    }

    /// Forgets all but the first pieces.
    #[cfg(feature = "internals")]
    pub fn seeing(mut self, pieces: usize) -> Self {
        self.queue.truncate(pieces);
        self
    }
}

fn columns_of(placement: &Placement, model: &Model) -> Vec<u64> {
    let mut columns = vec![0; model.width];
    for (x, y) in placement
        .cells
        .iter()
        .map(|&(x, y)| (x as usize, y - model.floor))
    {
        if let Some(column) = columns.get_mut(x) {
            *column |= 1 << y.clamp(0, MAX_HEIGHT as i32);
        }
    }
    columns
}

impl Search<'_> {
    fn run<const N: usize>(
        &self,
        position: &Position,
        choices: &[Placement],
        effort: Effort,
        is_called_off: &dyn Fn() -> bool,
    ) -> Option<usize> {
        let (start, later) = (Instant::now(), position.split(self.model).2);
        let mut layer = self.roots::<N>(position, choices);
        let (mut best, mut children) = (layer.first()?.root, Vec::new());
        for (depth, letter) in later.iter().enumerate() {
            let Some(next) = self.model.piece(*letter) else {
                break;
            };
            let (width, deadline) = match effort {
                Effort::Width(width) => (width, None),
                Effort::Time(time) => (
                    WIDEST,
                    Some(start + time.mul_f32(0.97 * (depth + 1) as f32 / later.len() as f32)),
                ),
            };
            let has_time = |&(index, _): &(usize, _)| {
                index % 8 != 7
                    || deadline.is_none_or(|end| Instant::now() < end) && !is_called_off()
            };
            children.clear();
            layer
                .iter()
                .enumerate()
                .take(width)
                .take_while(has_time)
                .for_each(|(index, node)| self.expand(node, index, next, &mut children));
            // A timed search cannot get through many more than it just did.
            let kept = if depth + 1 == later.len() {
                1
            } else if deadline.is_some() {
                (children.len() / 12).max(2000).min(width)
            } else {
                width
            };
            layer = self.select(&layer, &mut children, next, kept);
            let Some(first) = layer.first() else { break };
            best = first.root;
        }
        Some(best)
    }

    /// The best first.
    fn roots<const N: usize>(&self, position: &Position, choices: &[Placement]) -> Vec<Node<N>> {
        let ((first, second, _), stack) = (
            position.split(self.model),
            Stack::from_rows(&position.rows, self.model.width),
        );
        let root = |(root, choice): (usize, &Placement)| {
            let spare = if Some(choice.letter) == first {
                second
            } else {
                first
            };
            let Position {
                combo,
                streak,
                waiting,
                ..
            } = *position;
            let mut node = Node {
                stack,
                spare,
                combo,
                streak,
                waiting,
                risen: 0,
                reward: 0.0,
                root,
            };
            let bottom =
                choice.cells.iter().map(|cell| cell.1).min().unwrap_or(0) - self.model.floor;
            let lines = node.stack.place(&columns_of(choice, self.model), 0, 0);
            self.account(
                &mut node,
                self.model
                    .piece(choice.letter)
                    .is_some_and(|piece| piece.spins),
                choice.spin,
                lines,
                bottom,
            );
            (self.value(&node), node)
        };
        let mut roots: Vec<_> = choices.iter().enumerate().map(root).collect();
        roots.sort_by(|a, b| b.0.total_cmp(&a.0));
        roots.into_iter().map(|(_, node)| node).collect()
    }

    fn expand<const N: usize>(
        &self,
        node: &Node<N>,
        parent: usize,
        next: &Piece,
        children: &mut Vec<Child>,
    ) {
        let spare = node
            .spare
            .filter(|&spare| spare != next.letter)
            .and_then(|spare| self.model.piece(spare));
        for (piece, is_spare) in [(next, false)]
            .into_iter()
            .chain(spare.map(|spare| (spare, true)))
        {
            each_move(self.model, &node.stack, piece, |placed| {
                let value = self.value(&self.child(node, piece, next, placed));
                children.push(Child {
                    value,
                    parent: parent as u32,
                    is_spare,
                    placed,
                });
            });
        }
    }

    /// The best `count` children that differ from each other.
    fn select<const N: usize>(
        &self,
        parents: &[Node<N>],
        children: &mut Vec<Child>,
        next: &Piece,
        count: usize,
    ) -> Vec<Node<N>> {
        let order =
            |a: &Child, b: &Child| b.value.total_cmp(&a.value).then(a.parent.cmp(&b.parent));
        let looked_at = count.saturating_mul(2);
        if children.len() > looked_at {
            children.select_nth_unstable_by(looked_at, order);
            children.truncate(looked_at);
        }
        children.sort_by(order);
        let mut seen = HashSet::with_capacity(children.len());
        let node = |child: &Child| {
            let parent = &parents[child.parent as usize];
            let piece = parent
                .spare
                .filter(|_| child.is_spare)
                .and_then(|spare| self.model.piece(spare))
                .unwrap_or(next);
            self.child(parent, piece, next, child.placed)
        };
        children
            .iter()
            .map(node)
            .filter(|node| seen.insert((node.stack.fingerprint(), node.spare, node.streak)))
            .take(count)
            .collect()
    }

    #[inline(always)]
    fn child<const N: usize>(
        &self,
        parent: &Node<N>,
        piece: &Piece,
        next: &Piece,
        placed: Move,
    ) -> Node<N> {
        let mut node = *parent;
        if piece.letter != next.letter {
            node.spare = Some(next.letter);
        }
        let lines = node.stack.place(
            &piece.forms[usize::from(placed.facing)].columns,
            placed.x.into(),
            placed.y.into(),
        );
        self.account(&mut node, piece.spins, placed.spin, lines, placed.y.into());
        node
    }

    /// Adds what a piece has earned.
    #[inline(always)]
    fn account<const N: usize>(
        &self,
        node: &mut Node<N>,
        can_spin: bool,
        spin: Spin,
        lines: usize,
        bottom: i32,
    ) {
        let weights = self.weights;
        node.reward += weights[Term::Landing] * bottom as f32;
        if can_spin && (spin != Spin::Full || lines == 0) {
            node.reward += weights[Term::WastedSpinner];
        }
        if lines == 0 {
            (node.combo, node.risen, node.waiting) = (0, node.risen + node.waiting, 0);
            node.reward += if bottom >= self.model.room { DEAD } else { 0.0 };
            return;
        }
        let is_difficult = lines >= 4 || spin != Spin::None;
        node.combo = node.combo.saturating_add(1);
        let attack = self.model.attacks.worth(
            lines,
            spin,
            node.streak && is_difficult,
            node.combo,
            node.stack.is_empty(),
        );
        node.streak = is_difficult;
        node.waiting -= if self.model.cancels {
            attack.min(node.waiting)
        } else {
            0
        };
        let kind = match spin {
            Spin::None => {
                [Term::Clear1, Term::Clear2, Term::Clear3, Term::Clear4][lines.min(4) - 1]
            }
            Spin::Mini => Term::MiniClear,
            Spin::Full => [Term::SpinClear1, Term::SpinClear2][lines.min(2) - 1],
        };
        node.reward += weights[Term::Attack] * attack as f32 + weights[kind];
    }

    #[inline(always)]
    fn value<const N: usize>(&self, node: &Node<N>) -> f32 {
        let (weights, room) = (self.weights, self.model.room - node.risen - node.waiting);
        let holds_t = self.wants_slots && node.spare == Some(b'T');
        let middle = self.model.width as i32 / 2;
        let is_blocked = height(node.stack.column(middle - 1) | node.stack.column(middle)) >= room;
        node.reward
            + judge(
                node.stack,
                weights,
                room,
                u32::from(self.wants_slots) + u32::from(holds_t),
            )
            + if node.streak {
                weights[Term::Streak]
            } else {
                0.0
            }
            + if holds_t {
                weights[Term::HeldSpinner]
            } else {
                0.0
            }
            + if is_blocked { DEAD / 100.0 } else { 0.0 }
    }
}
