//! A rough game without end, whose steps are lessons.
//!
//! Each step deals a few pieces and plays the whole of the best line through them. So no stack is
//! ever chosen with the pieces after it in view, just as at the far end of a real search.

use crate::bot::goal::Goal;
use crate::bot::learned::{COLUMNS, DEATH, DISCOUNT, Situation};
use crate::bot::line::{DIG_ROOM_SHOWN, LineOfPlay};
use crate::bot::model::Model;
use crate::bot::position::Position;
use crate::bot::search::Beam;
use crate::bot::stack::height;
use crate::engine::Random;

/// The best stack of the last step, and some that lost to it: a search has to judge those too.
const STACKS_A_LESSON: usize = 4;
/// The others are drawn from so many places, the first ones most often.
const PLACES_DRAWN_FROM: f32 = 300.0;
/// A rival's attacks, and how many pieces it usually takes for each.
const ATTACKS: [i32; 12] = [1, 1, 1, 2, 2, 3, 4, 4, 5, 5, 5, 7];
const PIECES_AN_ATTACK: [usize; 4] = [4, 5, 6, 10];
/// A life ends after about so many steps, so that openings are learned too.
const STEPS_A_LIFE: usize = 60;
/// A line that is worth less than this has lost.
const LOST: f32 = -500.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Skill {
    Battle,
    Digging,
}

/// How hard the search of one step works.
#[derive(Clone, Copy)]
pub struct Course {
    pub pieces: usize,
    pub width: usize,
}

/// Situations, and what each came to with the same pieces and the same garbage.
pub type Lesson = [(Situation, f32); STACKS_A_LESSON];
type Line = LineOfPlay<COLUMNS>;

#[derive(Default)]
pub struct Totals {
    pub steps: f32,
    pub pieces: f32,
    pub rows: f32,
    pub deaths: f32,
    pub values: f32,
}

pub struct Walk {
    skill: Skill,
    /// It goes on from the first.
    lines: [Line; STACKS_A_LESSON],
    bag: Vec<u8>,
    pieces_an_attack: usize,
    random: Random,
    pub totals: Totals,
}

impl Skill {
    /// What a good player makes of a piece. It is taken off, so that values stay near zero.
    fn usual_rows(self) -> f32 {
        match self {
            Self::Battle => 0.75,
            Self::Digging => 0.42,
        }
    }
}

impl Walk {
    pub fn new(model: &Model, skill: Skill, seed: u64) -> Self {
        let mut walk = Self {
            skill,
            lines: [Line::at(&Position::default(), model); STACKS_A_LESSON],
            bag: Vec::new(),
            pieces_an_attack: 1,
            random: Random::new(seed, 0),
            totals: Totals::default(),
        };
        walk.begin_life(model);
        walk
    }

    fn begin_life(&mut self, model: &Model) {
        self.bag.clear();
        self.pieces_an_attack = PIECES_AN_ATTACK[self.random.index(PIECES_AN_ATTACK.len())];
        let mut line = Line::at(&Position::default(), model);
        line.spare = Some(self.deal(model));
        if self.skill == Skill::Digging {
            line.goal = Goal::Rows(0);
            top_up(&mut line, &mut self.random);
        }
        self.lines = [line; STACKS_A_LESSON];
    }

    fn deal(&mut self, model: &Model) -> u8 {
        if self.bag.is_empty() {
            self.bag
                .extend(model.pieces.iter().map(|piece| piece.letter));
        }
        self.bag.swap_remove(self.random.index(self.bag.len()))
    }

    pub fn step(&mut self, model: &Model, course: Course) -> Lesson {
        let pieces = Vec::from_iter((0..course.pieces).map(|_| self.deal(model)));
        let usual = (0..course.pieces as i32)
            .map(|it| DISCOUNT.powi(it))
            .sum::<f32>()
            * self.skill.usual_rows();
        let (lines, luck) = (self.lines, self.random.clone());
        let mut lesson = lines.map(|line| (line.situation(model.room), DEATH));
        let mut next = None;
        for (index, line) in lines.into_iter().enumerate() {
            self.random = luck.clone();
            let line = self.bring_garbage(line, course.pieces);
            let Some((endings, value)) = self.search(line, model, &pieces, course.width) else {
                continue;
            };
            lesson[index].1 = (value - usual).max(DEATH);
            next = next.or((index == 0).then_some(endings));
        }
        self.move_on(next, lesson[0].1, model, course);
        lesson
    }

    /// Some lines through these pieces, the best first, and its value. `None` if all of them lose.
    fn search(
        &mut self,
        line: Line,
        model: &Model,
        pieces: &[u8],
        width: usize,
    ) -> Option<([Line; STACKS_A_LESSON], f32)> {
        if line.stack.peak() > model.room + 2 {
            return None;
        }
        let mut beam = Beam::through(
            Line {
                earned: 0.0,
                weight: 1.0,
                ..line
            },
            model,
            pieces,
            width,
        )?;
        let last = model.piece(*pieces.last()?)?;
        let (best, value) = beam.ending(0, last);
        let mut endings = [best; STACKS_A_LESSON];
        for other in &mut endings[1..] {
            let place = PLACES_DRAWN_FROM.powf(self.random.fraction() as f32);
            *other = beam.ending(place as usize, last).0;
        }
        (value > LOST).then_some((endings, value))
    }

    fn bring_garbage(&mut self, mut line: Line, pieces: usize) -> Line {
        let random = &mut self.random;
        if self.skill == Skill::Digging {
            top_up(&mut line, random);
            return line;
        }
        for _ in 0..pieces {
            if random.index(self.pieces_an_attack) == 0 {
                line.waiting += ATTACKS[random.index(ATTACKS.len())];
            }
        }
        while line.risen > 0 {
            let rows = line.risen.min(ATTACKS[random.index(ATTACKS.len())] + 1);
            line.stack.raise(rows, random.index(COLUMNS));
            line.risen -= rows;
        }
        line
    }

    fn move_on(
        &mut self,
        next: Option<[Line; STACKS_A_LESSON]>,
        value: f32,
        model: &Model,
        course: Course,
    ) {
        let totals = &mut self.totals;
        totals.steps += 1.0;
        totals.values += value;
        totals.pieces += course.pieces as f32;
        totals.deaths += f32::from(next.is_none());
        // Undoing the discount of a piece in the middle is near enough for a report.
        let discount = DISCOUNT.powf((course.pieces - 1) as f32 / 2.0);
        totals.rows += next.map_or(0.0, |lines| lines[0].earned / discount);
        match next.filter(|_| self.random.index(STEPS_A_LIFE) > 0) {
            Some(lines) => self.lines = lines,
            None => self.begin_life(model),
        }
    }
}

/// With rows whose holes never line up, until the well is as full as a digger is shown it.
fn top_up(line: &mut Line, random: &mut Random) {
    while let Goal::Rows(rows) = line.goal
        && height(rows) < DIG_ROOM_SHOWN
    {
        let last = line
            .stack
            .columns()
            .iter()
            .position(|column| column & 1 == 0);
        line.stack.raise(
            1,
            (last.unwrap_or(0) + 1 + random.index(COLUMNS - 1)) % COLUMNS,
        );
        line.goal = Goal::Rows(rows << 1 | 1);
    }
}
