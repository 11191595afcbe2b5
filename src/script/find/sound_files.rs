//! Finding the WAV file that a script names: beside the script, or in a `sounds` folder.

use std::path::{Path, PathBuf};

use super::catalog::Catalog;
use crate::error::{Error, Result};
use crate::sound::{Clip, LARGEST_WAV, Sounds, Source, WavName};
use crate::text;

const SOUNDS_FOLDER: &str = "sounds";

impl Catalog {
    /// Fails if a file that these sounds name cannot be played.
    pub(crate) fn try_clips(&self, sounds: &Sounds) -> Result<()> {
        for layer in sounds.values().flat_map(|sound| &sound.layers) {
            if let Source::File(name) = &layer.source {
                self.read_clip(name)?;
            }
        }
        Ok(())
    }

    pub(crate) fn read_clip(&self, name: &WavName) -> Result<Clip> {
        let clip = self.read_wav(name).and_then(|wav| Clip::decode(&wav));
        clip.map_err(|error| error.within(format_args!("{}: {}", name.script, name.file)))
    }

    fn read_wav(&self, WavName { file, script }: &WavName) -> Result<Vec<u8>> {
        let missing = || Error::new("there is no such file beside the script, or in `sounds`");
        if let Some((pack, path)) = script.split_once('/')
            && let Some(pack) = self.packs.zipped(pack)
        {
            let wanted = places(Path::new(path), file);
            let mut files = pack.files();
            let found = files.find(|(path, _)| wanted.iter().any(|it| it == Path::new(path)));
            return Ok(found.ok_or_else(missing)?.1.into());
        }
        let candidates = self.path_of_script(script).map(|path| places(path, file));
        let found = candidates.into_iter().flatten().find(|path| path.is_file());
        text::read_limited(&found.ok_or_else(missing)?, LARGEST_WAV).map_err(Error::new)
    }

    fn path_of_script(&self, name: &str) -> Option<&Path> {
        let loose = ["themes", "modes", "scripts"].map(|folder| self.listing(folder).values());
        let packed = self.packs.keys().filter_map(|key| self.packs.file(key));
        let mut files = loose.into_iter().flatten().chain(packed);
        Some(&files.find(|file| file.name == name)?.path)
    }
}

/// The script's folder, and `sounds` there or up to two folders above: as far as `scripts/rules` is
/// from the top.
fn places(script: &Path, file: &str) -> Vec<PathBuf> {
    let folders = || script.ancestors().skip(1);
    let shared = folders().take(3).map(|folder| folder.join(SOUNDS_FOLDER));
    let all = folders().take(1).map(PathBuf::from).chain(shared);
    all.map(|folder| folder.join(file)).collect()
}
