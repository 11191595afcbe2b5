//! Looking ahead through the previews and the hold box.
//!
//! [`Position::best`] starts a line of play with each target. For each later piece it tries every
//! place in every line, and keeps the best few of the results: a beam search. The answer is the
//! first move of the line that is best in the end.

use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::evaluator::Evaluator;
use super::flood::each_resting_place;
use super::instructions::with_best_instructions;
use super::line::LineOfPlay;
use super::model::Model;
use super::piece_model::{PieceModel, RestingPlace};
use super::position::{Position, Target};
use super::stack::{NARROW, WIDE};

/// The most lines of play that a timed search keeps at one depth.
const WIDEST_TIMED: usize = 20_000;
const NARROWEST_TIMED: usize = 2000;
const WIDEST_WITHOUT_PREVIEWS: usize = 40;
/// A timed search cannot get through many more lines than it just did, and each had at least about
/// this many candidates.
const CANDIDATES_A_LINE: usize = 12;
/// The rest of the time is for sorting the last candidates.
const SHARE_OF_TIME_USED: f32 = 0.97;
const LINES_BETWEEN_LOOKS_AT_THE_CLOCK: usize = 8;
/// For a line of play in which a piece that is in view has nowhere to go.
const DEAD_END: f32 = -10_000.0;

/// The best line of play that a search has found.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    /// The index of the target that it begins with.
    pub target: usize,
    pub value: f32,
}

/// How much thought a move gets.
#[derive(Clone, Copy, Debug)]
pub enum Effort {
    /// Keeps so many lines of play at each depth. The result is the same every time.
    Width(usize),
    /// Keeps as many as there is time for.
    Time(Duration),
}

impl Effort {
    /// The most lines of play at any depth.
    fn width(self) -> usize {
        match self {
            Self::Width(width) => width,
            Self::Time(_) => WIDEST_TIMED,
        }
    }

    /// How many of so many candidates are worth going on with.
    fn lines_to_keep(self, candidates: usize) -> usize {
        match self {
            Self::Width(width) => width,
            Self::Time(_) => (candidates / CANDIDATES_A_LINE).clamp(NARROWEST_TIMED, WIDEST_TIMED),
        }
    }

    /// When so many of all the pieces should have been looked at. Each gets an equal share.
    fn deadline(self, start: Instant, pieces: usize, all_pieces: usize) -> Option<Instant> {
        let Self::Time(time) = self else {
            return None;
        };
        Some(start + time.mul_f32(SHARE_OF_TIME_USED * pieces as f32 / all_pieces as f32))
    }
}

/// A longer line that has been valued but not built, since most are never kept.
#[derive(Clone, Copy)]
struct Candidate {
    value: f32,
    /// The index of the line that it extends.
    parent: u32,
    uses_spare: bool,
    place: RestingPlace,
}

pub(super) struct Beam<'a, const N: usize> {
    model: &'a Model,
    evaluator: Evaluator<'a>,
    /// The best first.
    lines: Vec<LineOfPlay<N>>,
    candidates: Vec<Candidate>,
}

impl Position {
    /// The index of the best of `targets`. The search is cut short once `is_called_off` says so.
    pub fn best(
        &self,
        model: &Model,
        targets: &[Target],
        effort: Effort,
        is_called_off: &dyn Fn() -> bool,
    ) -> Option<usize> {
        let best = self.search(model, targets, effort, is_called_off)?;
        Some(best.target)
    }

    pub(super) fn search(
        &self,
        model: &Model,
        targets: &[Target],
        effort: Effort,
        is_called_off: &dyn Fn() -> bool,
    ) -> Option<Verdict> {
        let start = Instant::now();
        let later = self.pieces(model).later;
        if model.width <= NARROW {
            Beam::<NARROW>::new(self, model, targets).run(later, effort, start, is_called_off)
        } else {
            Beam::<WIDE>::new(self, model, targets).run(later, effort, start, is_called_off)
        }
    }
}

impl<'a, const N: usize> Beam<'a, N> {
    fn new(position: &Position, model: &'a Model, targets: &[Target]) -> Self {
        let evaluator = Evaluator::new(position, model);
        let (start, falling) = (
            LineOfPlay::at(position, model),
            position.pieces(model).falling,
        );
        let begin_with = |(first_move, target)| {
            let mut line = LineOfPlay {
                first_move,
                ..start
            };
            let locked = line.play_target(model, falling, target);
            evaluator.account(&mut line, &locked);
            line
        };
        let mut lines = Vec::from_iter(targets.iter().enumerate().map(begin_with));
        let values: Vec<f32> = lines.iter().map(|line| evaluator.value(line)).collect();
        lines.sort_by(|a, b| values[b.first_move].total_cmp(&values[a.first_move]));
        Self {
            model,
            evaluator,
            lines,
            candidates: Vec::new(),
        }
    }

    fn run(
        mut self,
        later: &[u8],
        effort: Effort,
        start: Instant,
        is_called_off: &dyn Fn() -> bool,
    ) -> Option<Verdict> {
        let mut best = self.verdict()?;
        self.lines.truncate(effort.width());
        if !self.model.has_previews {
            return self.brace_for_any_piece();
        }
        for (depth, &letter) in (1..).zip(later) {
            let Some(dealt) = self.model.piece(letter) else {
                break;
            };
            let deadline = effort.deadline(start, depth, later.len());
            let is_late = || deadline.is_some_and(|deadline| Instant::now() >= deadline);
            self.find_candidates(dealt, &|| is_late() || is_called_off());
            if depth == later.len() {
                self.keep_best(dealt, 1);
            } else {
                self.keep_best(dealt, effort.lines_to_keep(self.candidates.len()));
            }
            let Some(deeper) = self.verdict() else {
                best.value += DEAD_END;
                break;
            };
            best = deeper;
        }
        Some(best)
    }

    /// The line that does best with whatever comes next. The worst piece counts for as much as all
    /// together, since a mode may choose it on purpose.
    fn brace_for_any_piece(mut self) -> Option<Verdict> {
        let lines = 0..self.lines.len().min(WIDEST_WITHOUT_PREVIEWS);
        let verdicts = lines.map(|index| {
            let values =
                Vec::from_iter(self.model.pieces.iter().map(|it| self.best_with(index, it)));
            let mean = values.iter().sum::<f32>() / values.len() as f32;
            let value = mean.midpoint(values.into_iter().fold(mean, f32::min));
            Verdict {
                target: self.lines[index].first_move,
                value: self.evaluator.in_points(value),
            }
        });
        verdicts.min_by(|one, other| other.value.total_cmp(&one.value))
    }

    fn best_with(&mut self, line: usize, piece: &PieceModel) -> f32 {
        self.candidates.clear();
        self.try_piece(line, piece, piece);
        let dead_end = self.evaluator.value(&self.lines[line]) + DEAD_END;
        self.candidates
            .iter()
            .map(|it| it.value)
            .fold(dead_end, f32::max)
    }

    fn verdict(&self) -> Option<Verdict> {
        let line = self.lines.first()?;
        Some(Verdict {
            target: line.first_move,
            value: self.evaluator.in_points(self.evaluator.value(line)),
        })
    }

    /// The best lines come first, so they have been extended whenever this has to stop.
    fn find_candidates(&mut self, dealt: &PieceModel, must_stop: &dyn Fn() -> bool) {
        self.candidates.clear();
        for index in 0..self.lines.len() {
            if (index + 1) % LINES_BETWEEN_LOOKS_AT_THE_CLOCK == 0 && must_stop() {
                break;
            }
            self.try_piece(index, dealt, dealt);
            if let Some(spare) = self.spare_of(&self.lines[index])
                && spare.letter != dealt.letter
            {
                self.try_piece(index, dealt, spare);
            }
        }
    }

    fn spare_of(&self, line: &LineOfPlay<N>) -> Option<&'a PieceModel> {
        self.model.piece(line.spare?)
    }

    /// Nearly all of the bot's time is spent here, so it is also compiled for newer processors.
    fn try_piece(&mut self, parent: usize, dealt: &PieceModel, piece: &PieceModel) {
        with_best_instructions(
            #[inline(always)]
            || self.try_places(parent, dealt, piece),
        );
    }

    #[inline(always)]
    fn try_places(&mut self, parent: usize, dealt: &PieceModel, piece: &PieceModel) {
        let line = &self.lines[parent];
        each_resting_place(
            self.model,
            &line.stack,
            piece,
            #[inline(always)]
            |place| {
                let longer = extended(*line, self.model, &self.evaluator, dealt, piece, place);
                self.candidates.push(Candidate {
                    value: self.evaluator.value(&longer),
                    parent: parent as u32,
                    uses_spare: piece.letter != dealt.letter,
                    place,
                });
            },
        );
    }

    /// Makes lines of the best candidates that differ from each other, `count` at most.
    fn keep_best(&mut self, dealt: &PieceModel, count: usize) {
        // Twice as many, since different orders of moves often come to the same.
        self.shortlist(count.saturating_mul(2));
        let mut seen = FxHashSet::default();
        let mut kept = Vec::new();
        for candidate in &self.candidates {
            if kept.len() == count {
                break;
            }
            let line = self.line_of(candidate, dealt);
            if seen.insert((
                line.stack.fingerprint(),
                line.spare,
                line.streak,
                line.combo,
                line.risen,
            )) {
                kept.push(line);
            }
        }
        self.lines = kept;
    }

    /// Leaves only the best so many candidates, the best first.
    fn shortlist(&mut self, length: usize) {
        let best_first = |a: &Candidate, b: &Candidate| {
            b.value.total_cmp(&a.value).then(a.parent.cmp(&b.parent))
        };
        if self.candidates.len() > length {
            self.candidates.select_nth_unstable_by(length, best_first);
            self.candidates.truncate(length);
        }
        self.candidates.sort_by(best_first);
    }

    fn line_of(&self, candidate: &Candidate, dealt: &PieceModel) -> LineOfPlay<N> {
        let parent = &self.lines[candidate.parent as usize];
        let piece = if candidate.uses_spare {
            self.spare_of(parent).unwrap_or(dealt)
        } else {
            dealt
        };
        extended(
            *parent,
            self.model,
            &self.evaluator,
            dealt,
            piece,
            candidate.place,
        )
    }
}

#[inline(always)]
fn extended<const N: usize>(
    mut line: LineOfPlay<N>,
    model: &Model,
    evaluator: &Evaluator,
    dealt: &PieceModel,
    piece: &PieceModel,
    place: RestingPlace,
) -> LineOfPlay<N> {
    let locked = line.play(model, dealt, piece, place);
    evaluator.account(&mut line, &locked);
    line
}

#[cfg(feature = "internals")]
impl<'a, const N: usize> Beam<'a, N> {
    /// Plays all these pieces on from a line. `None` if they cannot all be placed.
    pub fn through(
        line: LineOfPlay<N>,
        model: &'a Model,
        pieces: &[u8],
        width: usize,
    ) -> Option<Self> {
        let position = Position {
            goal: line.goal,
            rows: line.stack.to_rows(),
            ..Position::default()
        };
        let mut beam = Self {
            model,
            evaluator: Evaluator::new(&position, model),
            lines: vec![line],
            candidates: Vec::new(),
        };
        let (last, earlier) = pieces.split_last()?;
        for &letter in earlier {
            let dealt = model.piece(letter)?;
            beam.find_candidates(dealt, &|| false);
            beam.keep_best(dealt, width);
        }
        beam.find_candidates(model.piece(*last)?, &|| false);
        (!beam.candidates.is_empty()).then_some(beam)
    }

    /// After `through`: the line that comes out in this place, or else the worst, and its value.
    pub fn ending(&mut self, place: usize, last: &PieceModel) -> (LineOfPlay<N>, f32) {
        let place = place.min(self.candidates.len() - 1);
        let (_, &mut found, _) = self
            .candidates
            .select_nth_unstable_by(place, |a, b| b.value.total_cmp(&a.value));
        (self.line_of(&found, last), found.value)
    }
}
