//! How a game went.

use super::play::PlayScreen;
use super::viewer::ViewerScreen;
use crate::engine::{FRAMES_A_SECOND, Stats};
use crate::play::Game;
use crate::script::{Ranking, Role};
use crate::session::Session;
use crate::store::{Command, Record};
use crate::term::{CanvasCell, KeyCode, Keystroke, Rect, Style};
use crate::text;
use crate::ui::announcements::verdict;
use crate::ui::board::{BoardView, Effects, Layout};
use crate::ui::context::Context;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{BACK, Hint};

const WIDTH: i32 = 44;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// This game against the best one before it.
pub struct Comparison(String, Role);

impl Comparison {
    pub fn new(ranking: &Ranking, own: &Record, best: &Record) -> Self {
        let gap = |column| {
            Some((
                column,
                own.figure(column)?.saturating_sub(best.figure(column)?),
            ))
            .filter(|gap| gap.1 != 0)
        };
        let Some((column, gap)) = ranking.columns.iter().find_map(gap) else {
            return Self("Level with your best".into(), Role::Text);
        };
        let (label, size) = (column.label(), column.format(gap.saturating_abs()));
        if (gap < 0) == column.least_wins {
            Self(format!("New best! {label} better by {size}"), Role::Good)
        } else {
            Self(format!("{label} {size} off your best"), Role::Text)
        }
    }
}

pub struct ResultsScreen {
    session: Session,
    comparison: Option<Comparison>,
}

impl ResultsScreen {
    pub fn new(session: Session, comparison: Option<Comparison>) -> Self {
        Self {
            session,
            comparison,
        }
    }

    fn draw_summary(&self, painter: &mut Painter, area: Rect, own: Vec<(String, String)>) {
        let (played, game) = (self.session.played(), self.session.game());
        let crate::ui::widgets::Caption { text: title, role } =
            verdict(played.view(), self.session.seat());
        painter.heading(area, area.y, &title, role);
        let tally: Vec<String> = played.log.wins.iter().map(u32::to_string).collect();
        let tally = if played.is_solo() {
            String::new()
        } else {
            format!(" · {}", tally.join("–"))
        };
        painter.centred(
            area,
            area.y + 1,
            &format!("{} · {}{tally}", game.mode().name, game.rule_set().name),
            Role::Label,
        );
        let below = draw_figures(
            painter,
            Rect {
                y: area.y + 3,
                ..area
            },
            game,
            own,
        );
        draw_pace(
            painter,
            Rect::new(area.x, below + 1, area.width, area.bottom() - below - 3),
            game,
        );
        if let Some(reason) = self.session.unranked() {
            painter.centred(
                area,
                area.bottom() - 1,
                &format!("{reason}: no record is kept"),
                Role::Label,
            );
        } else if let Some(Comparison(words, role)) = &self.comparison {
            painter.centred(area, area.bottom() - 1, words, *role);
        }
    }
}

/// Two columns. Returns the row below them.
fn draw_figures(painter: &mut Painter, area: Rect, game: &Game, own: Vec<(String, String)>) -> i32 {
    let view = game.view();
    let (engine, stats) = (view.engine(), &view.engine().stats);
    let per =
        |count: u32, of: f64| format!("{:.2}", if of > 0.0 { f64::from(count) / of } else { 0.0 });
    let left = [
        ("Score", text::grouped(engine.score)),
        ("Time", text::stopwatch(view.frames())),
        ("Lines", text::grouped(engine.lines)),
        ("Level", engine.level.to_string()),
        ("Pieces", stats.pieces.to_string()),
        (
            "Pieces/second",
            per(
                stats.pieces,
                f64::from(view.frames()) / f64::from(FRAMES_A_SECOND),
            ),
        ),
        ("Keys/piece", per(stats.keys, stats.pieces.into())),
    ];
    let clears = ["Singles", "Doubles", "Triples", "Quads"]
        .into_iter()
        .zip(stats.clears);
    let right = clears.chain([
        ("Spins", stats.spins),
        ("All clears", stats.all_clears),
        ("Best combo", stats.best_combo),
    ]);
    let rows = left
        .into_iter()
        .zip(right)
        .flat_map(|(left, (label, count))| [left, (label, count.to_string())]);
    let cells: Vec<_> = rows
        .map(|(label, value)| (label.to_owned(), value))
        .chain(own.into_iter().take(4))
        .collect();
    for (index, (label, value)) in (0..).zip(&cells) {
        let (x, width) = if index % 2 == 0 {
            (area.x, 22)
        } else {
            (area.right() - 18, 18)
        };
        painter.text(x, area.y + index / 2, label, Role::Label);
        painter.text_right(x + width, area.y + index / 2, value, Role::Key);
    }
    area.y + (cells.len() as i32 + 1) / 2
}

/// Pieces a second over the course of the game, as bars.
fn draw_pace(painter: &mut Painter, area: Rect, game: &Game) {
    let view = game.view();
    let stretches = view.frames().div_ceil(Stats::PACE_FRAMES).max(1) as usize;
    let (columns, rows) = (area.width as usize, (area.height - 1).min(5));
    let pace_of = |column: usize| {
        let from = column * stretches / columns;
        let to = ((column + 1) * stretches / columns).max(from + 1);
        let pieces: u32 = view
            .engine()
            .stats
            .pace
            .iter()
            .take(to)
            .skip(from)
            .map(|&count| u32::from(count))
            .sum();
        f64::from(pieces * FRAMES_A_SECOND) / f64::from((to - from) as u32 * Stats::PACE_FRAMES)
    };
    let paces: Vec<f64> = (0..columns).map(pace_of).collect();
    let peak = paces.iter().copied().fold(0.0, f64::max);
    if rows < 1 || peak <= 0.0 {
        return;
    }
    painter.text(area.x, area.y, "Pace", Role::Label);
    painter.text_right(
        area.right(),
        area.y,
        &format!("peak {peak:.1}/s"),
        Role::Faint,
    );
    for row in 0..rows {
        let bar = |pace: &f64| {
            EIGHTHS[((pace / peak * f64::from(rows * 8)) as i32 - row * 8)
                .clamp(i32::from(row == 0), 8) as usize]
        };
        let style = Style {
            ink: painter.skin.block_color(b'I'),
            ..painter.skin.style(Role::Text)
        };
        for (x, bar) in (area.x..).zip(paces.iter().map(bar)) {
            // A reversed space leaves no seam between rows.
            let cell = if bar == '█' {
                CanvasCell::new(
                    ' ',
                    Style {
                        reverse: true,
                        ..style
                    },
                )
            } else {
                CanvasCell::new(bar, style)
            };
            painter.canvas.set(x, area.y + rows - row, cell);
        }
    }
}

impl Screen for ResultsScreen {
    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        let has_same_pieces = match key.key.code {
            KeyCode::Esc => return Next::Back,
            KeyCode::Char('w') => {
                return Next::or_warn(ViewerScreen::new(self.session.replay()).map(Next::push), cx);
            }
            KeyCode::Char('s') => true,
            KeyCode::Enter | KeyCode::Char('r') => false,
            _ if cx.home.config.keys.command(key.key) == Some(Command::Retry) => false,
            _ => return Next::Stay,
        };
        let again = if has_same_pieces {
            self.session.again_with_same_pieces(&mut cx.home)
        } else {
            self.session.again(&mut cx.home)
        };
        Next::or_warn(
            again.map(|session| Next::replace(PlayScreen::new(session, cx))),
            cx,
        )
    }

    fn draw(&mut self, painter: &mut Painter, cx: &Context) {
        let (area, game) = (painter.area(), self.session.game());
        let view = &game.view();
        let room = Rect {
            width: area.width - WIDTH - 4,
            height: area.height - 1,
            ..area
        };
        let board_width = Layout::bare(&view.engine().rules, painter.skin, room, 4)
            .map_or(0, |layout| layout.outer().width + 4);
        let both = Rect {
            height: room.height,
            y: 0,
            ..area.centred(board_width + WIDTH, 0)
        };
        let layout = Layout::bare(
            &view.engine().rules,
            painter.skin,
            Rect {
                width: board_width - 4,
                ..both
            },
            4,
        );
        let (blocks, effects) = (&game.mode().blocks, &Effects::default());
        let board = BoardView {
            view,
            blocks,
            layout: layout.unwrap_or_default(),
            effects,
            now: cx.now,
            has_motion: false,
            is_hidden: false,
        };
        if layout.is_some() {
            board.draw_well(painter);
        }
        let own = board
            .own_figures()
            .into_iter()
            .map(|(label, gauge)| (label.into(), board.gauge_text(&gauge, 8)))
            .collect();
        let summary = Rect {
            x: both.right() - WIDTH,
            ..both.centred(WIDTH, both.height.min(21))
        };
        painter
            .canvas
            .fill(summary.grown(1, 0), painter.skin.blank());
        self.draw_summary(painter, summary, own);
        let bottom = layout
            .map_or(0, |layout| layout.outer().bottom())
            .max(summary.bottom() + 1)
            .min(area.height - 1);
        painter.hints(
            area,
            bottom,
            &[
                Hint::new("R", "Retry"),
                Hint::new("S", "Same pieces"),
                Hint::new("W", "Watch"),
                BACK,
            ],
        );
    }
}
