//! A match on the screen, whether it is played, replayed or watched.

use std::cell::Cell;
use std::time::Instant;

use super::board::{BoardView, Effects, Layout, Table};
use super::context::Context;
use super::geometry::Size;
use super::painter::Painter;
use super::widgets::Hint;
use crate::engine::{Action, FRAMES_A_SECOND, Phase, Rules};
use crate::play::{EventReader, MatchView, View};
use crate::script::{Gauge, Outcome, Role};
use crate::store::Command;
use crate::term::Rect;

/// A pause hides what is in the wells, so that it gives no time to think.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wells {
    Shown,
    Hidden,
}

#[derive(Default)]
pub struct Arena {
    /// The seat that is shown first.
    pub front_seat: usize,
    /// Keys and what they do.
    pub legend: Vec<Hint>,
    effects: Vec<Effects>,
    readers: Vec<EventReader>,
    /// Where the first board was last drawn, and how its game stood.
    drawn: Cell<Option<(Layout, Moment)>>,
}

/// Enough of a game to tell whether anything but its piece has changed, when no frame or hook has run.
#[derive(Clone, Copy, PartialEq)]
struct Moment {
    totals: (u32, u32, i64),
    /// A bit for each row of the piece and its ghost.
    rows: u128,
}

impl Moment {
    fn of(game: &View) -> Option<Self> {
        let engine = game.engine();
        let (def, piece) = engine
            .falling()
            .filter(|_| game.is_running() && !game.scripts_hear_keys())?;
        let ghost = engine
            .rules
            .ghost
            .then(|| def.dropped(&engine.grid(), piece.pose));
        let rows = ghost
            .into_iter()
            .chain([piece.pose])
            .flat_map(|pose| def.cells(pose))
            .fold(0, |rows, (_, y)| rows | 1 << y);
        Some(Self {
            totals: (engine.spawned, engine.stats.pieces, engine.score),
            rows,
        })
    }
}

impl Arena {
    pub fn new(front_seat: usize) -> Self {
        Self {
            front_seat,
            ..Self::default()
        }
    }

    /// Takes in what has happened in the games.
    pub fn update(&mut self, played: MatchView, cx: &Context) {
        self.effects.resize_with(played.seats(), Effects::default);
        self.readers
            .resize_with(played.seats(), EventReader::default);
        for (seat, effects) in self.effects.iter_mut().enumerate() {
            let events = played
                .events(seat, &mut self.readers[seat])
                .into_iter()
                .map(|timed| timed.event)
                .collect();
            let game = played.game(seat);
            effects.update(events, game.engine(), cx.now, cx.home.config.effects);
            effects.follow_loss(
                game.outcome() == Outcome::Lost && cx.home.config.effects,
                cx.now,
            );
        }
    }

    pub fn forget_effects(&mut self) {
        self.readers.clear();
        self.effects
            .iter_mut()
            .for_each(|effects| *effects = Effects::default());
    }

    pub fn wake_at(&self, now: Instant) -> Option<Instant> {
        self.effects
            .iter()
            .filter_map(|effects| effects.wake_at(now))
            .min()
    }

    /// The seats in the order in which they are shown.
    fn order(&self, played: MatchView) -> impl Iterator<Item = usize> + use<> {
        let (own, seats) = (self.front_seat, played.seats());
        (0..seats).map(move |place| (own + place) % seats)
    }

    fn with_rules<T>(&self, played: MatchView, work: impl FnOnce(&[&Rules]) -> T) -> T {
        let views: Vec<_> = self.order(played).map(|seat| played.game(seat)).collect();
        work(
            &views
                .iter()
                .map(|view| &view.engine().rules)
                .collect::<Vec<_>>(),
        )
    }

    /// `reserved` rows of the window are for something else.
    pub fn needs(&self, played: MatchView, cx: &Context, reserved: i32) -> Size {
        let (width, height) = self.with_rules(played, |rules| {
            Table::needs(rules, &cx.skin, (cx.size.width, cx.size.height - reserved))
        });
        Size::new(width, height + reserved)
    }

    /// Returns the front seat's well, or `area` if the boards do not fit.
    pub fn draw(
        &self,
        painter: &mut Painter,
        area: Rect,
        played: MatchView,
        cx: &Context,
        wells: Wells,
    ) -> Rect {
        let is_hidden = wells == Wells::Hidden;
        let Some(Table(layouts)) =
            self.with_rules(played, |rules| Table::fit(rules, &cx.skin, area))
        else {
            return area;
        };
        for (seat, &layout) in self.order(played).zip(&layouts) {
            let (game, legend) = (
                &played.game(seat),
                if seat == self.front_seat {
                    &self.legend[..]
                } else {
                    &[]
                },
            );
            self.with_board(played, seat, layout, cx, |board| {
                BoardView { is_hidden, ..board }.draw(painter, !played.is_solo(), legend)
            });
            if !played.is_solo() {
                draw_name(painter, &layout, played.name(seat), game);
            }
        }
        self.drawn.set(
            Moment::of(&played.game(self.front_seat))
                .filter(|_| !is_hidden)
                .map(|moment| (layouts[0], moment)),
        );
        self.draw_footer(painter, area, &layouts[0], played);
        layouts[0].well
    }

    fn with_board(
        &self,
        played: MatchView,
        seat: usize,
        layout: Layout,
        cx: &Context,
        draw: impl FnOnce(BoardView),
    ) {
        let (game, idle) = (&played.game(seat), Effects::default());
        let (blocks, effects) = (&game.mode().blocks, self.effects.get(seat).unwrap_or(&idle));
        draw(BoardView {
            view: game,
            blocks,
            layout,
            effects,
            now: cx.now,
            has_motion: cx.home.config.effects,
            is_hidden: false,
        });
    }

    /// After a shift or a turn, draws only the rows that the piece has left and entered. False if that will not do.
    pub fn patch(&self, painter: &mut Painter, played: MatchView, cx: &Context) -> bool {
        let (Some((layout, before)), Some(after)) =
            (self.drawn.get(), Moment::of(&played.game(self.front_seat)))
        else {
            return false;
        };
        if before.totals != after.totals
            || self
                .effects
                .get(self.front_seat)
                .is_some_and(|effects| effects.wake_at(cx.now).is_some())
        {
            return false;
        }
        self.drawn.set(Some((layout, after)));
        self.with_board(played, self.front_seat, layout, cx, |board| {
            board.redraw_rows(painter, before.rows | after.rows)
        });
        true
    }

    fn draw_footer(&self, painter: &mut Painter, area: Rect, layout: &Layout, played: MatchView) {
        let game = &played.game(self.front_seat);
        let y = (layout.well.bottom() + 1).min(area.bottom() - 1);
        let view = game;
        let note = view.note();
        if !note.is_empty() {
            painter.centred(area, y, note, Role::Text);
            return;
        }
        if y == layout.well.bottom() {
            return;
        }
        if layout.has_wide_panels() || self.legend.is_empty() {
            let (mode, rules) = (
                painter.skin.word(&view.mode().name),
                painter.skin.word(&view.rule_set().name),
            );
            painter.centred(
                if played.is_solo() { layout.well } else { area },
                y,
                &format!("{mode} · {rules}"),
                Role::Faint,
            );
        } else if played.seats() <= 2 || area.height > 25 {
            painter.hints(area, y, &self.legend);
        }
    }
}

/// On the floor of the frame. A small board has no panel, so its wins and garbage go there too.
fn draw_name(painter: &mut Painter, layout: &Layout, name: &str, game: &View) {
    let view = game;
    let wins = if layout.right.width == 0 && view.wins() > 0 {
        format!(" {}", view.wins())
    } else {
        String::new()
    };
    let name = format!(
        "{name:.room$}{wins}",
        room = (layout.well.width as usize).saturating_sub(wins.len())
    );
    let role = if layout.right.width == 0 && view.engine().waiting.rows() > 0 {
        Role::Danger
    } else {
        Role::Key
    };
    painter.heading(
        layout.well,
        layout.well.bottom(),
        &name,
        if game.has_given_up() {
            Role::Faint
        } else {
            role
        },
    );
}

/// How many frames can pass before a game looks any different.
pub fn quiet_frames(game: &View) -> u32 {
    let (quiet, view) = (game.quiet_steps(), game);
    let engine = view.engine();
    let is_animated = matches!(engine.phase, Phase::Clearing { .. })
        || engine.rules.fade.is_some_and(|fade| fade > 0);
    let to_second = |frames: u32| (frames + FRAMES_A_SECOND - 1) % FRAMES_A_SECOND;
    let timers = view
        .readouts()
        .iter()
        .filter_map(|crate::script::Readout { gauge, .. }| {
            if let Gauge::Timer(name) = gauge {
                view.timer(name)
            } else {
                None
            }
        });
    let clock = FRAMES_A_SECOND - 1 - engine.frame % FRAMES_A_SECOND;
    timers
        .map(to_second)
        .fold(quiet.min(clock), u32::min)
        .min(if is_animated { 3 } else { u32::MAX })
}

/// The keys that do something in this game.
pub fn legend(game: &View, cx: &Context) -> Vec<Hint> {
    use Action::{
        Ccw, Cw, Down, Drop, Flip, Hold, Left, Right, SlideLeft, SlideRight, Special1, Special2,
    };
    let (view, own) = (game, &game.mode().actions);
    let usual: [(&[Action], &str); 6] = [
        (&[Left, Right], "Move"),
        (&[Ccw, Cw], "Turn"),
        (&[Drop], "Drop"),
        (&[Hold], "Hold"),
        (&[Down], "Down"),
        (&[Flip], "Flip"),
    ];
    let special: [&[Action]; 2] = [&[Special1], &[Special2]];
    let rows = special
        .into_iter()
        .zip(own.iter().map(String::as_str))
        .chain(usual)
        .chain([(&[SlideLeft, SlideRight][..], "Slide")]);
    let allowed = rows.filter(|(actions, _)| view.engine().rules.allows(actions[0]));
    let playing = allowed.map(|(actions, label)| {
        (
            actions
                .iter()
                .map(|&action| Command::Play(action))
                .collect(),
            label,
        )
    });
    let others = [
        (vec![Command::Pause], "Pause"),
        (vec![Command::GiveUp], "Give up"),
    ];
    let keys = |commands: Vec<Command>| {
        commands
            .into_iter()
            .map(|command| cx.key_for(command))
            .collect::<Vec<_>>()
            .join(" ")
    };
    playing
        .chain(others)
        .map(|(commands, label)| Hint::owned(keys(commands), label))
        .filter(|row| !row.key.trim().is_empty())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Random;
    use crate::play::Match;
    use crate::play::testing::plan_of;
    use crate::script::Catalog;
    use crate::store::Paths;
    use crate::term::{Canvas, Inbox};

    #[test]
    fn patching_leaves_the_same_picture_as_drawing_afresh() {
        let (home, mut random) = (tempfile::tempdir().unwrap(), Random::new(1, 1));
        let sizes = [(80, 24), (140, 45), (60, 14)];
        for (theme, rules, size) in sizes.into_iter().flat_map(|size| {
            [
                ("default", "modern", size),
                ("neon", "classic", size),
                ("cement", "cement", size),
            ]
        }) {
            let cx = Context::new(
                crate::store::Home::open(Paths::all_in(home.path()), Catalog::built_in()),
                Some(theme.into()),
                Inbox::new().unwrap().1,
            )
            .unwrap();
            let (mut played, arena) = (
                Match::filled(&plan_of("garbage-heap", rules).setup, 1).unwrap(),
                Arena::new(0),
            );
            let drawn = |played: &Match| {
                let mut canvas = Canvas::new(size.0, size.1);
                let area = canvas.area();
                canvas.fill(area, cx.skin.blank());
                arena.draw(
                    &mut Painter {
                        canvas: &mut canvas,
                        skin: &cx.skin,
                    },
                    area,
                    played.view(),
                    &cx,
                    Wells::Shown,
                );
                canvas
            };
            for _ in 0..60 {
                (0..10).for_each(|_| played.step());
                let mut canvas = drawn(&played);
                played.games[0].press(
                    [Action::Left, Action::SlideRight, Action::Cw, Action::Flip][random.index(4)],
                );
                assert!(arena.patch(
                    &mut Painter {
                        canvas: &mut canvas,
                        skin: &cx.skin
                    },
                    played.view(),
                    &cx
                ));
                let afresh = drawn(&played);
                assert!(
                    (0..size.1).all(|y| canvas.row(y) == afresh.row(y)),
                    "{theme} at {size:?}"
                );
            }
        }
    }
}
