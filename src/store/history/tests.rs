use std::fs;

use jiff::tz::{Offset, TimeZone};
use serde_json::{Value, json};

use super::*;
use crate::play::testing::plan_of;
use crate::store::tests::scratch_home;
use crate::store::{Paths, Records, Stored, write_atomically};

/// As this release writes it. Every later one has to read it.
const LINE_OF_VERSION_1: &str = concat!(
    r#"{"v":1,"key":"k","kind":{"mode":"m","rules":"modern","name":"=Café","#,
    r#""title":"=Café · Modern","options":{"fast":true,"lines":40},"per":["lines"],"#,
    r#""rank":["state.grade","-time_ms"],"wins_only":true},"game":{"at":1800000000,"#,
    r#""outcome":"given-up","against":"bots","practice":true,"frames":3000,"ms":50000,"#,
    r#""score":-5,"lines":40,"level":2,"pieces":102,"attack":10,"keys":306,"faults":4,"#,
    r#""ranked":[7,50000],"initials":"007","record":9}}"#,
);

fn game_with(score: i64) -> PastGame {
    let game = plan_of("marathon", "modern").start().unwrap();
    let mut past = PastGame::of(&game, Ending::Lost);
    past.totals.score = score;
    past
}

fn add(paths: &Paths, score: i64, key: Option<&str>) {
    History::add(paths, &game_with(score), key.map(String::from)).unwrap();
}

fn scores(paths: &Paths) -> Vec<i64> {
    let games = History::read(paths).unwrap().games;
    games.iter().map(|game| game.totals.score).collect()
}

fn file_of(paths: &Paths) -> Vec<u8> {
    fs::read(paths.data.join(History::FILE)).unwrap()
}

fn put_file(paths: &Paths, bytes: impl AsRef<[u8]>) {
    fs::write(paths.data.join(History::FILE), bytes).unwrap();
}

#[test]
fn a_line_is_written_as_it_is_read() {
    let (_folder, paths) = scratch_home();
    put_file(&paths, LINE_OF_VERSION_1);
    let games = History::read(&paths).unwrap().games;
    put_file(&paths, "");
    History::add(&paths, &games[0], Some("k".into())).unwrap();
    assert_eq!(file_of(&paths), format!("{LINE_OF_VERSION_1}\n").as_bytes());
}

#[test]
fn a_key_replaces_or_takes_back_only_its_own_game() {
    let (_folder, paths) = scratch_home();
    for (score, key) in [(1, None), (1, None), (2, Some("a")), (3, Some("b"))] {
        add(&paths, score, key);
    }
    add(&paths, 4, Some("a"));
    History::withdraw(&paths, "b".into()).unwrap();
    History::withdraw(&paths, "unknown".into()).unwrap();
    assert_eq!(scores(&paths), [1, 1, 4]);
}

#[test]
fn a_line_that_is_torn_anywhere_costs_no_other() {
    let (_folder, paths) = scratch_home();
    let next = game_with(2);
    for length in (1..LINE_OF_VERSION_1.len()).step_by(37) {
        let line = LINE_OF_VERSION_1.as_bytes();
        put_file(&paths, [line, b"\n", &line[..length]].concat());
        History::add(&paths, &next, None).unwrap();
        assert_eq!(scores(&paths), [-5, 2]);
        assert_eq!(History::read(&paths).unwrap().damaged_lines, [2]);
    }
}

#[test]
fn damaged_and_newer_lines_are_reported_and_stay() {
    let (_folder, paths) = scratch_home();
    let lines = [
        b"\xff\xfe rubbish".to_vec(),
        br#"{"v":2,"game":"of another shape"}"#.to_vec(),
        LINE_OF_VERSION_1
            .replace("1800000000", "9000000000000")
            .into(),
        vec![b'x'; 200_000],
        format!("\u{feff}\0\0{LINE_OF_VERSION_1}\r\n").into(),
    ];
    let before = lines.join(&b'\n');
    put_file(&paths, &before);
    add(&paths, 2, None);
    assert!(file_of(&paths).starts_with(&before));
    assert_eq!(scores(&paths), [-5, 2]);
    let history = History::read(&paths).unwrap();
    assert_eq!(history.damaged_lines, [1, 3, 4]);
    assert_eq!(history.newer_lines, 1);
    assert_eq!(history.omissions().len(), 2);
}

#[test]
fn copies_that_add_at_once_lose_nothing() {
    let (_folder, paths) = scratch_home();
    std::thread::scope(|scope| {
        for first in [0, 10, 20] {
            let paths = &paths;
            scope.spawn(move || (first..first + 10).for_each(|score| add(paths, score, None)));
        }
    });
    let mut all = scores(&paths);
    all.sort_unstable();
    assert_eq!(all, Vec::from_iter(0..30));
}

#[test]
fn the_records_begin_a_history_and_their_initials_follow() {
    let (_folder, paths) = scratch_home();
    let record = |id: u64, score| {
        let figures = json!({ "score": score, "time": 90 });
        json!({ "id": id, "initials": "AAA", "date": "", "figures": figures })
    };
    let board = json!({ "mode": "marathon", "rules": "modern", "title": "Marathon · Modern",
        "rank": ["score"], "records": [record(2_000_000, 20), record(1_000_000, 10)] });
    let records = json!({ "version": 1, "boards": [board] }).to_string();
    write_atomically(&paths.data.join(Records::FILE), records.as_bytes()).unwrap();
    assert_eq!(scores(&paths), [10, 20]);

    let mut latest = game_with(20);
    latest.totals.record = Some(2_000_000);
    History::add(&paths, &latest, None).unwrap();
    assert_eq!(
        file_of(&paths).split_inclusive(|&it| it == b'\n').count(),
        2
    );
    History::sign(&paths, 2_000_000, "BOB").unwrap();
    let games = History::read(&paths).unwrap().games;
    let [first, second] = [0, 1].map(|index| &games[index].totals);
    assert_eq!((games.len(), first.at, first.ms), (2, 1, 1500));
    assert_eq!((&*first.initials, first.pieces), ("AAA", None));
    assert_eq!((&*second.initials, second.outcome), ("BOB", Ending::Lost));
}

#[test]
fn both_exports_have_every_figure() {
    let (_folder, paths) = scratch_home();
    put_file(&paths, LINE_OF_VERSION_1);
    let games = History::read(&paths).unwrap().games;
    let zone = TimeZone::fixed(Offset::from_seconds(3600).unwrap());
    let csv = ExportFormat::Csv.text_of(&games, &zone).unwrap();
    assert_eq!(
        csv,
        "\u{feff}date,mode,name,rules,options,against,outcome,practice,time,time_ms,score,lines,\
        level,pieces,pps,apm,kpp,faults,attack,keys,initials,\"state.grade\"\r\n\
        2027-01-15 09:00:00,\"m\",\"'=Café\",\"modern\",\"fast=on lines=40\",\"bots\",\"given-up\",\
        true,3000,50000,-5,40,2,102,2.04,12.0,3.0,4,10,306,\"'007\",7\r\n"
    );
    let json = ExportFormat::Json.text_of(&games, &zone).unwrap();
    let game = &serde_json::from_str::<Value>(&json).unwrap()["games"][0];
    assert_eq!(game["date"], "2027-01-15T09:00:00+01:00");
    assert_eq!(game["name"], "=Café");
    assert_eq!(game["options"], json!({ "fast": true, "lines": 40 }));
    assert_eq!(
        game["figures"],
        json!({ "state.grade": 7, "time_ms": 50000 })
    );
}

#[test]
fn an_export_never_replaces_another() {
    let (_folder, paths) = scratch_home();
    let first = ExportFormat::Csv.export(&[], &paths).unwrap();
    fs::write(&first, "my own work").unwrap();
    assert_ne!(ExportFormat::Csv.export(&[], &paths).unwrap(), first);
    assert_eq!(fs::read(first).unwrap(), b"my own work");
}
