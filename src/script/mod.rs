//! Lua: finding scripts, running them safely, and what each kind of script can say and do.
//!
//! Each folder uses only those before it: `find`, `sandbox`, `definition`, `drawing`, `game`,
//! `theme`, `scene` and `review`. The rest of the program takes what it needs from here, and never
//! touches Lua itself.

mod definition;
mod drawing;
mod find;
mod game;
mod inspect;
#[cfg(test)]
mod reference;
mod review;
mod sandbox;
mod scene;
mod theme;

pub use definition::ranking::{Column, Figure, Ranking};
pub use definition::sounds::{SOUND_NAMES, Sounds};
pub use definition::{BlockLook, Hint, Hook, Info, MAX_PLAYERS, Opponents, Players, options};
pub use drawing::paint::{Paint, Role};
pub use drawing::part::{Part, TileName};
pub use drawing::picture::Picture;
pub use drawing::sheet::{BoardName, Demo, DemoRequest, Mark, Pen, SceneHost};
pub use find::{
    BUILT_IN_MARK, Bundle, Catalog, Kind, Provenance, Source, Watched, Watcher,
    is_of_first_release, is_script, tidy_id,
};
pub use find::{
    MANIFEST, PACKS_FOLDER, Pack, REPLACED_PREFIX, folder_in, installed_packs,
    is_device_on_windows, pack_name,
};
#[cfg(test)]
pub use game::api::game_members;
pub use game::cases::{Case, CaseRun, Progress, Reply, Request, TestFile};
pub use game::hints::AdvisedGoal;
pub use game::overlays::{
    LayerDepth, LayerStyle, Overlays, Panel, PanelItem, PanelPlace, WellMark,
};
pub use game::pairing::Pairing;
pub use game::plain::{MAX_MESSAGE_SIZE, MAX_SAVED_SIZE, merge_changes};
pub use game::referee::{Decision, Question, RefereeScript, Standing, Topic};
pub use game::rulebook::Owner;
pub use game::runtime::Runtime;
pub use game::seats::{Seat, SeatSet};
pub use game::setup::{Opening, Setup};
pub use game::state::{
    AdviceRequest, Badge, GameState, Gauge, MAX_CHOICES, MAX_TEXT_SIZE, Order, Outcome, Prompt,
    Readout,
};
pub use inspect::{kind_of, try_library};
pub use review::{Review, Warning, strings_in};
pub use sandbox::coverage::Coverage;
pub use sandbox::data::Data;
pub use sandbox::{processor_time, set_curfew};
pub use scene::Scene;
pub use theme::board::{BoardFacts, Effect, Response, Shake, ThemeBoard};
pub use theme::design::{BoardRole, Design, Format, PanelStack};
pub use theme::event::{Happening, ThemeEvent};
pub use theme::facts::{BlockFacts, BoardPlace, TileFacts};
pub use theme::panel::{Align, FigureName, FigureStyle, PanelStyle, Shows};
pub use theme::tile::{Glyph, Tile};
pub use theme::{DEFAULT_THEME, FrameParts, Joining, Look, Theme};

/// For a thread that runs scripts: what Linux and macOS give the main one. Windows gives that
/// 1 MiB, too little for deep scripts.
pub const THREAD_STACK_SIZE: usize = 8 << 20;

#[cfg(test)]
pub fn setting_names() -> Vec<&'static str> {
    definition::settings::names()
}
