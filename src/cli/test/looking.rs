//! The commands of a test's `t` that tell what a game shows. `commands` has their names.

use serde_json::{Value as Json, json};

use super::bench::Bench;
use crate::engine::Offset;
use crate::error::Result;
use crate::play::View;
use crate::script::options::Choice;
use crate::script::{Gauge, LayerStyle, PanelItem, Reply, Request, WellMark};

pub fn shown(bench: &mut Bench, seat: usize, request: &Request) -> Result<Reply> {
    let label = request.text(0)?;
    let view = bench.game(seat).view();
    let readout = view.readouts().iter().find(|shown| shown.label == label);
    Ok(Reply::Plain(readout.map_or(Json::Null, |readout| {
        value_of(&readout.gauge, &view)
    })))
}

fn value_of(gauge: &Gauge, view: &View) -> Json {
    match gauge {
        Gauge::Number(number) => json!(number),
        Gauge::Text(text) => json!(text),
        Gauge::Bar(thousandths) => json!(f64::from(*thousandths) / 1000.0),
        Gauge::Timer(name) => json!(view.timer(name).unwrap_or(0)),
        Gauge::Hidden => json!(false),
    }
}

pub fn marks(bench: &mut Bench, seat: usize, _: &Request) -> Result<Reply> {
    Ok(Reply::Plain(cells(bench.game(seat).view().marks())))
}

fn cells(cells: &[Offset]) -> Json {
    cells.iter().map(|&(x, y)| [x + 1, y + 1]).collect()
}

pub fn remembered(bench: &mut Bench, seat: usize, request: &Request) -> Result<Reply> {
    let view = bench.game(seat).view();
    Ok(match view.remembered().get(&request.text(0)?) {
        Some(Choice::Number(number)) => Reply::of(*number),
        Some(Choice::Flag(flag)) => Reply::of(*flag),
        Some(Choice::Text(text)) => Reply::of(text.as_str()),
        None => Reply::NOTHING,
    })
}

pub fn question(bench: &mut Bench, seat: usize, _: &Request) -> Result<Reply> {
    let as_json = |(text, choices)| json!({ "text": text, "choices": choices });
    Ok(Reply::Plain(
        bench.game(seat).question().map_or(Json::Null, as_json),
    ))
}

pub fn panel(bench: &mut Bench, seat: usize, request: &Request) -> Result<Reply> {
    let title = request.text(0)?;
    let view = bench.game(seat).view();
    let item = |item: &PanelItem| match item {
        PanelItem::Text { text, .. } => json!(text),
        PanelItem::Figure(readout) => {
            json!({ "label": readout.label, "value": value_of(&readout.gauge, &view) })
        }
        PanelItem::Piece(piece) => json!({ "piece": char::from(piece.letter) }),
        PanelItem::Board(rows) => json!({ "board": rows }),
    };
    let panel = view.overlays().panels.iter().find(|(own, _)| *own == title);
    Ok(Reply::Plain(panel.map_or(Json::Null, |(_, panel)| {
        panel.items.iter().map(item).collect()
    })))
}

pub fn layer(bench: &mut Bench, seat: usize, request: &Request) -> Result<Reply> {
    let name = request.text(0)?;
    let view = bench.game(seat).view();
    let mark = |mark: &WellMark| match &mark.style {
        LayerStyle::Text(text) => json!({ "cells": cells(&mark.cells), "text": text }),
        LayerStyle::Block(letter) => {
            json!({ "cells": cells(&mark.cells), "letter": char::from(*letter) })
        }
        _ => json!({ "cells": cells(&mark.cells) }),
    };
    let layer = view.overlays().layers.iter().find(|(own, _)| *own == name);
    Ok(Reply::Plain(layer.map_or(Json::Null, |(_, marks)| {
        marks.iter().map(mark).collect()
    })))
}
