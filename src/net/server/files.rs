//! What a server keeps on disk: its salt, and for each room a deed and a journal.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::net::host::OpenedAs;
use crate::net::host::contact::SeatClaim;
use crate::net::invitation::room_name;
use crate::net::journal_file::write_whole;
use crate::net::wire::{Origin, Salt, random_bytes};
use crate::text;

const MAX_DEED_SIZE: usize = 8 << 10;
/// Windows keeps names such as `con` for itself.
const ROOM_PREFIX: &str = "room-";
const DEED_EXTENSION: &str = "deed";

/// What is settled when a room is opened.
#[derive(Clone, Serialize, Deserialize)]
pub struct Deed {
    pub name: String,
    pub password: String,
    pub is_listed: bool,
    /// `None` for a standing room, whose deed comes from the settings and is not stored.
    pub opener: Option<Opener>,
}

impl Deed {
    /// Whether the same player has asked for the same, from wherever.
    pub fn is_same_room_as(&self, other: &Self) -> bool {
        let (Some(one), Some(another)) = (&self.opener, &other.opener) else {
            return false;
        };
        (one.claim, &one.opened_as) == (another.claim, &another.opened_as)
            && (&self.password, self.is_listed) == (&other.password, other.is_listed)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Opener {
    pub claim: SeatClaim,
    pub origin: Origin,
    pub opened_as: OpenedAs,
}

pub struct ServerFiles {
    rooms: PathBuf,
}

impl ServerFiles {
    pub fn open(folder: &Path) -> Result<Self> {
        let rooms = folder.join("rooms");
        fs::create_dir_all(&rooms).map_err(|error| Error::new(error).within(rooms.display()))?;
        Ok(Self { rooms })
    }

    /// It has to stay the same, since players' claims to their seats go by it.
    pub fn salt(&self) -> Result<Salt> {
        let path = self.rooms.with_file_name("salt");
        let stored = text::read_limited(&path, size_of::<Salt>()).ok();
        if let Some(salt) = stored.and_then(|bytes| bytes.try_into().ok()) {
            return Ok(salt);
        }
        let salt = random_bytes();
        write(&path, &salt)?;
        Ok(salt)
    }

    pub fn journal(&self, room: &str) -> PathBuf {
        self.rooms.join(format!("{ROOM_PREFIX}{room}.journal"))
    }

    fn deed(&self, room: &str) -> PathBuf {
        self.journal(room).with_extension(DEED_EXTENSION)
    }

    /// It holds a password, so only this user can read it.
    pub fn store(&self, deed: &Deed) -> Result<()> {
        write(
            &self.deed(&deed.name),
            &postcard::to_stdvec(deed).map_err(Error::new)?,
        )
    }

    pub fn forget(&self, room: &str) {
        for path in [self.deed(room), self.journal(room)] {
            // What cannot be removed now is tried again at the next start.
            let _ = fs::remove_file(path);
        }
    }

    /// The deeds of the rooms that players had open, unless a standing room has the name now.
    /// Whatever else an earlier run has left, but for the standing rooms' journals, is removed.
    pub fn take_stock(&self, standing: &[&str]) -> Vec<Deed> {
        let entries = fs::read_dir(&self.rooms).into_iter().flatten().flatten();
        let paths = Vec::from_iter(entries.map(|entry| entry.path()));
        let mut deeds = Vec::from_iter(paths.iter().filter_map(|path| self.read_deed(path)));
        deeds.retain(|deed| !standing.contains(&deed.name.as_str()));
        let mut kept = Vec::from_iter(standing.iter().map(|name| self.journal(name)));
        kept.extend(
            deeds
                .iter()
                .flat_map(|it| [self.deed(&it.name), self.journal(&it.name)]),
        );
        for path in paths
            .iter()
            .filter(|path| is_ours(path) && !kept.contains(path))
        {
            let _ = fs::remove_file(path);
        }
        deeds
    }

    fn read_deed(&self, path: &Path) -> Option<Deed> {
        path.extension()
            .filter(|&extension| extension == DEED_EXTENSION)?;
        let deed: Deed =
            postcard::from_bytes(&text::read_limited(path, MAX_DEED_SIZE).ok()?).ok()?;
        let is_sound = room_name(&deed.name).is_ok() && deed.opener.is_some();
        (is_sound && self.deed(&deed.name) == path).then_some(deed)
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = write_whole(path, bytes).map(drop);
    written.map_err(|error| Error::new(error).within(path.display()))
}

fn is_ours(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(ROOM_PREFIX) || name.starts_with(text::TEMPORARY_PREFIX)
}
