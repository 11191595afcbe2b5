//! `moonstack replay`: opens the viewer on a file, or plays it to its end and prints a `Report`.

use std::path::PathBuf;

use clap::Args;

use super::report::{FinishedReport, Report};
use crate::error::{Error, Result};
use crate::play::{Playback, Replay};
use crate::store::Paths;
use crate::ui::screens::ViewerScreen;

/// Events wait to be read, so looking in every frame would only cost time.
const FRAMES_BETWEEN_LOOKS: u32 = 256;

#[derive(Args, Debug)]
pub struct ReplayArgs {
    /// A .replay file; `moonstack paths` shows where they are kept
    file: PathBuf,
    /// Checks it without a screen, and prints the result as JSON
    #[arg(long)]
    verify: bool,
}

impl ReplayArgs {
    pub fn run(self, paths: Result<Paths>) -> Result<()> {
        let replay = Replay::open(&self.file)?;
        let in_file = move |error: Error| error.within(self.file.display());
        if self.verify {
            return super::print_json(&verify(replay).map_err(in_file)?);
        }
        let viewer = ViewerScreen::loading(replay, 0, in_file)?;
        super::play::with_screens(paths?, None, |_| Ok(vec![Box::new(viewer)]))
    }
}

fn verify(replay: Replay) -> Result<FinishedReport> {
    let mut playback = Playback::new(replay)?;
    let mut report = Report::start(&playback.played);
    while playback.step() {
        if playback.position.is_multiple_of(FRAMES_BETWEEN_LOOKS) {
            report.follow(&playback.played);
        }
    }
    playback.check_end()?;
    Ok(report.finish(&playback.played))
}
