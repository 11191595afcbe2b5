//! A page's games as a table, and all that is known of one of them as a dialog.

use jiff::tz::TimeZone;

use super::measure::Measure;
use super::pages::columns_of;
use crate::script::{Catalog, Figure, Role};
use crate::store::{Against, Ending, PastGame};
use crate::term::Rect;
use crate::text;
use crate::ui::painter::Painter;
use crate::ui::widgets::Dialog;

const DATE_FORMAT: &str = "%Y-%m-%d %H:%M";
const OUTCOME_COLUMN: i32 = 19;
const NAME_COLUMN: i32 = 28;
/// The least room for a mode's name, and for a figure that is ranked and one that is not.
const NAME_WIDTH: i32 = 12;
const RANKED_WIDTH: i32 = 10;
const RATE_WIDTH: i32 = 7;
const WIDEST_DETAILS: i32 = 52;

pub struct GameTable<'a> {
    /// Each with the column after its last, counting from the table's left.
    columns: Vec<(Measure, i32)>,
    /// Nothing where all the games are of one mode.
    name_width: i32,
    zone: &'a TimeZone,
}

fn width_of(measure: &Measure) -> i32 {
    match measure {
        Measure::Ranked(column) if column.figure != Figure::Level => RANKED_WIDTH,
        _ => RATE_WIDTH,
    }
}

impl<'a> GameTable<'a> {
    /// As many of `measures` as fit, among them the one at `shown`, and the time.
    pub fn new(
        measures: &[Measure],
        shown: usize,
        has_names: bool,
        width: i32,
        zone: &'a TimeZone,
    ) -> Self {
        let mut kept = measures.to_vec();
        if kept.iter().all(|measure| measure.label() != "Time") {
            let place = kept.iter().position(|it| !matches!(it, Measure::Ranked(_)));
            let time = PastGame::standard_columns().take(1).map(Measure::Ranked);
            kept.splice(place.unwrap_or(0)..place.unwrap_or(0), time);
        }
        let room = width - NAME_COLUMN - if has_names { NAME_WIDTH } else { 0 };
        let needed = |kept: &[Measure]| kept.iter().map(width_of).sum::<i32>();
        while needed(&kept) > room
            && let Some(last) = kept.iter().rposition(|it| *it != measures[shown])
        {
            kept.remove(last);
        }
        let spare = (width - NAME_COLUMN - needed(&kept)).max(0);
        let name_width = if has_names { spare } else { 0 };
        let gap = (spare - name_width) / kept.len() as i32;
        let mut right = NAME_COLUMN + name_width;
        let placed = |measure: Measure| {
            right += width_of(&measure) + gap;
            (measure, right)
        };
        Self {
            columns: kept.into_iter().map(placed).collect(),
            name_width,
            zone,
        }
    }

    pub fn draw_headings(&self, painter: &mut Painter, row: Rect) {
        painter.text(row.x + 2, row.y, "Date", Role::Label);
        painter.text(row.x + OUTCOME_COLUMN, row.y, "Outcome", Role::Label);
        if self.name_width > 0 {
            painter.text(row.x + NAME_COLUMN, row.y, "Mode", Role::Label);
        }
        for (measure, right) in &self.columns {
            let label = text::shorten(&measure.label(), width_of(measure) - 1);
            painter.text_right(row.x + right, row.y, &label, Role::Label);
        }
    }

    pub fn draw_game(&self, painter: &mut Painter, row: Rect, game: &PastGame) {
        let totals = &game.totals;
        let (outcome, role) = match totals.outcome {
            _ if totals.is_only_practice() => ("Practice", Role::Label),
            outcome if totals.practice => (outcome.label(), Role::Label),
            Ending::Retried | Ending::Left => (totals.outcome.label(), Role::Label),
            other => (other.label(), Role::Text),
        };
        painter.verbatim(row.x + 2, row.y, &totals.date(DATE_FORMAT, self.zone), role);
        painter.text(row.x + OUTCOME_COLUMN, row.y, outcome, role);
        if self.name_width > 0 {
            let name = text::shorten(painter.skin.word(&game.kind.name), self.name_width);
            painter.verbatim(row.x + NAME_COLUMN, row.y, &name, role);
        }
        for (measure, right) in &self.columns {
            painter.text_right(row.x + right, row.y, &shown(measure, game), role);
        }
    }
}

fn shown(measure: &Measure, game: &PastGame) -> String {
    measure.of(game).map_or("-".into(), |it| measure.format(it))
}

pub fn details(game: &PastGame, catalog: &Catalog, zone: &TimeZone) -> Dialog {
    let PastGame { kind, totals } = game;
    let mut facts = vec![
        totals.date(DATE_FORMAT, zone),
        totals.outcome.label().into(),
    ];
    facts.extend(match totals.against {
        Against::Nobody => None,
        Against::Bots => Some("Bots".into()),
        Against::Network => Some("Network".into()),
        Against::Keyboard => Some("Two players".into()),
    });
    facts.extend(totals.is_only_practice().then(|| "Practice".into()));
    facts.extend(Some(totals.initials.clone()).filter(|it| !it.is_empty()));

    let mut columns = Vec::from_iter(PastGame::standard_columns());
    let own = columns_of(kind, catalog).into_iter();
    columns.extend(own.filter(|column| matches!(column.figure, Figure::State(_))));
    let labelled = |it: &Measure| (it.label(), shown(it, game));
    let mut figures = Vec::from_iter(Measure::all_of(columns).iter().map(labelled));
    let pieces = totals.pieces.map(|it| text::grouped(it.into()));
    figures.extend(pieces.map(|pieces| ("Pieces".into(), pieces)));

    let options = text::printable(&kind.options_in_words(), 2 * WIDEST_DETAILS as usize);
    Dialog::new(text::shorten(&kind.title, WIDEST_DETAILS), Role::Accent)
        .line(facts.join(" · "))
        .lines(text::wrap(&options, WIDEST_DETAILS))
        .line("")
        .lines(figures.chunks(2).map(two_figures))
}

/// Always of one width, so that the centred lines make columns.
fn two_figures(pair: &[(String, String)]) -> String {
    let figure = |(label, value): &(String, String)| format!("{label:10.10}{value:>11}");
    let second = pair.get(1).map(figure).unwrap_or_default();
    format!("{}    {second:21}", figure(&pair[0]))
}
