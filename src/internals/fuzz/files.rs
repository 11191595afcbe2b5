//! What is stored or handed on, and only read.

use std::path::{Component, Path};

use jiff::tz::TimeZone;

use super::home_with;
use crate::fumen;
use crate::net::server::ServerConfig;
use crate::script::Pack;
use crate::store::{
    Config, ExportFormat, History, LastPlayed, Leaderboard, Memory, OwnKeys, Paths, Progress,
    Records, Span, parse_stored,
};
use crate::text;

/// What is read has to come back the same when it is written.
pub fn fumen(bytes: &[u8]) {
    let data = String::from_utf8_lossy(bytes);
    for text in [data.to_string(), format!("v115@{data}")] {
        if let Ok((page, _)) = fumen::read(&text, 1) {
            let again = fumen::write(&page.rows, page.held, &page.queue)
                .and_then(|text| fumen::read(&text, 1));
            assert_eq!(again.map(|(again, _)| again.rows), Ok(page.rows));
        }
    }
}

/// As records, and as the other files that the game stores as text.
pub fn records(bytes: &[u8]) {
    if let Ok(records) = parse_stored::<Records>(bytes) {
        for board in &records.boards {
            write_out(board);
        }
    }
    if let Ok(own_keys) = parse_stored::<OwnKeys>(bytes) {
        own_keys.sets().for_each(drop);
    }
    let _ = parse_stored::<Memory>(bytes);
    let _ = parse_stored::<Progress>(bytes);
    let _ = parse_stored::<LastPlayed>(bytes);
    let _ = Config::parse(&text::decode(bytes));
    let _ = ServerConfig::parse(&text::decode(bytes));
}

fn write_out(board: &Leaderboard) {
    let records = board.top(Span::AllTime);
    for column in board.columns() {
        let _ = column.label();
        for value in records.iter().filter_map(|record| record.figure(&column)) {
            let _ = column.format(value);
        }
    }
}

/// Whatever games are read can be exported.
pub fn history(bytes: &[u8]) {
    let home = home_with(History::FILE, bytes);
    if let Some(Ok(history)) = home.map(|home| History::read(&Paths::all_in(&home))) {
        for format in [ExportFormat::Csv, ExportFormat::Json] {
            assert!(format.text_of(&history.games, &TimeZone::UTC).is_ok());
        }
    }
}

/// Whatever passes for a pack has to stay in its folder, and to survive being packed again.
pub fn pack(bytes: &[u8]) {
    let Ok(pack) = Pack::of_zip(bytes) else {
        return;
    };
    for path in pack.files().map(|(path, _)| path).chain([pack.name()]) {
        let mut steps = Path::new(path).components();
        assert!(steps.all(|step| matches!(step, Component::Normal(_))));
    }
    let again = pack.to_zip().and_then(|zip| Pack::of_zip(&zip));
    assert!(again.is_ok_and(|again| again.files().eq(pack.files())));
    for kind in Pack::KINDS {
        let _ = pack.main_script(kind);
    }
    let _ = pack.tests();
}
