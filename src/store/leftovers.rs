//! Removing what a copy that was killed has left: temporary files and locks.
//!
//! The program calls [`tidy_leftovers`] once it is on the screen. It does not ask whether another
//! copy is writing a temporary file just then, since that copy would simply write it again.

use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::saves::tidy_claims;
use super::{Paths, ReplayFolder};
use crate::text::TEMPORARY_PREFIX;

/// Version 1.0 put six letters or digits after this, as many other programs do.
const OLD_PREFIX: &str = ".tmp";
/// A copy of 1.0 that is running would not write its file again.
const OLD_FILES_AGE: Duration = Duration::from_secs(60);

pub fn tidy_leftovers(paths: &Paths) {
    let own_folders = [
        paths.config.clone(),
        paths.data.clone(),
        paths.data.join("records"),
        ReplayFolder::recent(paths).path,
        ReplayFolder::saved(paths).path,
    ];
    for folder in own_folders {
        let is_shared = folder == std::env::temp_dir();
        remove_from(&folder, |file| {
            is_temporary(file) || (!is_shared && is_old_temporary(file))
        });
    }
    if let Some(folder) = folder_of_linked_settings(paths) {
        remove_from(&folder, is_temporary);
    }
    tidy_claims(paths);
}

fn folder_of_linked_settings(paths: &Paths) -> Option<PathBuf> {
    let link = Some(paths.config_file()).filter(|path| path.is_symlink())?;
    Some(link.canonicalize().ok()?.parent()?.into())
}

fn remove_from(folder: &Path, is_leftover: impl Fn(&DirEntry) -> bool) {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    for file in files.filter(is_leftover) {
        // One that stays does no harm.
        let _ = fs::remove_file(file.path());
    }
}

fn is_temporary(file: &DirEntry) -> bool {
    let name = file.file_name();
    name.to_string_lossy().starts_with(TEMPORARY_PREFIX)
}

fn is_old_temporary(file: &DirEntry) -> bool {
    let name = file.file_name();
    let is_random = |rest: &str| rest.len() == 6 && rest.chars().all(|c| c.is_ascii_alphanumeric());
    let rest = name.to_str().and_then(|name| name.strip_prefix(OLD_PREFIX));
    let age = || file.metadata().ok()?.modified().ok()?.elapsed().ok();
    rest.is_some_and(is_random) && age() > Some(OLD_FILES_AGE)
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;
    use crate::store::tests::scratch_home;
    use crate::store::write_atomically;

    #[test]
    fn only_leftovers_are_removed() {
        let (_folder, paths) = scratch_home();
        let long_ago = SystemTime::now() - 2 * OLD_FILES_AGE;
        let files = [
            (".tmp-moonstack-a1B2c3", SystemTime::now(), false),
            ("saved/.tmp-moonstack-a1B2c3", SystemTime::now(), false),
            ("records/.tmpa1B2c3", long_ago, false),
            ("locks/20200101T000000.000000Z.replay.lock", long_ago, false),
            ("replays/.tmpa1B2c3", SystemTime::now(), true),
            (".tmp-notes", long_ago, true),
            ("locks/mine.lock", long_ago, true),
        ];
        for (name, modified, _) in files {
            let path = paths.data.join(name);
            write_atomically(&path, b"").unwrap();
            let file = fs::File::options().write(true).open(path).unwrap();
            file.set_modified(modified).unwrap();
        }
        tidy_leftovers(&paths);
        for (name, _, stays) in files {
            assert_eq!(paths.data.join(name).exists(), stays, "{name}");
        }
    }
}
