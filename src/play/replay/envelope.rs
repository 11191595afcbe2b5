//! The file around a replay: `MOONSTACK`, the layout's number, the engine's number, and parts.
//!
//! A part is its length in four bytes, eight bytes of its hash, and its contents. The first holds
//! the deflated body. Each later one is a sequel, which a game in progress has appended. Layout 1
//! has only the first part, and no length.
//!
//! `Replay::to_bytes` ends with [`seal`], and `Replay::from_bytes` begins with [`open`].

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::{damaged, newer, too_large};
use crate::engine::EngineVersion;
use crate::error::{Error, Result};

const MAGIC: &[u8] = b"MOONSTACK";
const HASH_SIZE: usize = 8;
const COMPRESSION_LEVEL: u8 = 6;
/// These two have room for anything that version 1.0 could read, stored again in the new layout.
const MAX_SEALED_SIZE: usize = 16 << 20;
const MAX_BODY_SIZE: usize = 64 << 20;
/// All that may be appended to a file before it has to be written anew.
pub const MAX_SEQUELS_SIZE: usize = 1 << 20;
pub const MAX_FILE_SIZE: usize = MAX_SEALED_SIZE + MAX_SEQUELS_SIZE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    First = 1,
    Second = 2,
}

pub struct Opened<'a> {
    pub layout: Layout,
    pub engine: EngineVersion,
    pub body: Vec<u8>,
    pub sequels: Vec<&'a [u8]>,
}

pub fn seal(layout: u8, engine: u8, body: &[u8]) -> Result<Vec<u8>> {
    if body.len() > MAX_BODY_SIZE {
        return Err(too_large());
    }
    let packed = compress_to_vec(body, COMPRESSION_LEVEL);
    let mut file = [MAGIC, &[layout, engine]].concat();
    if layout == Layout::First as u8 {
        file.extend(hash_of(&packed));
        file.extend(packed);
    } else {
        file.extend(part(&packed)?);
    }
    if file.len() > MAX_SEALED_SIZE {
        return Err(too_large());
    }
    Ok(file)
}

pub fn part(contents: &[u8]) -> Result<Vec<u8>> {
    let length = u32::try_from(contents.len()).map_err(|_| too_large())?;
    Ok([&length.to_le_bytes()[..], &hash_of(contents), contents].concat())
}

pub fn open(file: &[u8]) -> Result<Opened<'_>> {
    let Some(rest) = file.strip_prefix(MAGIC) else {
        return Err(Error::damaged("this is not a Moonstack replay"));
    };
    // The numbers come first, since what follows them may mean something else in a newer file.
    let (&[layout, engine], rest) = rest.split_first_chunk().ok_or_else(damaged)?;
    let (layout, engine) = known_numbers(layout, engine)?;
    let first = match layout {
        Layout::First => Part::filling(rest),
        Layout::Second => Part::at_start_of(rest),
    };
    let first = first.filter(Part::is_intact).ok_or_else(damaged)?;
    let body = decompress_to_vec_with_limit(first.contents, MAX_BODY_SIZE)
        .map_err(|_| Error::damaged("this replay is damaged or too large"))?;
    Ok(Opened {
        layout,
        engine,
        body,
        sequels: sequels_in(first.after)?,
    })
}

/// The last may be unfinished, and is then left out: a kill or a full disk cuts it short, and a
/// power cut can leave zeros in its place.
fn sequels_in(mut rest: &[u8]) -> Result<Vec<&[u8]>> {
    let mut sequels = Vec::new();
    while let Some(part) = Part::at_start_of(rest) {
        if !part.is_intact() {
            let is_last = part.after.iter().all(|&byte| byte == 0);
            return if is_last { Ok(sequels) } else { Err(damaged()) };
        }
        sequels.push(part.contents);
        rest = part.after;
    }
    Ok(sequels)
}

struct Part<'a> {
    hash: &'a [u8; HASH_SIZE],
    contents: &'a [u8],
    /// The rest of the file.
    after: &'a [u8],
}

impl<'a> Part<'a> {
    /// `None` if the bytes end before it does.
    fn at_start_of(bytes: &'a [u8]) -> Option<Self> {
        let (&length, rest) = bytes.split_first_chunk()?;
        let (hash, rest) = rest.split_first_chunk()?;
        let (contents, after) = rest.split_at_checked(u32::from_le_bytes(length) as usize)?;
        Some(Self {
            hash,
            contents,
            after,
        })
    }

    /// One without a length.
    fn filling(bytes: &'a [u8]) -> Option<Self> {
        let (hash, contents) = bytes.split_first_chunk()?;
        Some(Self {
            hash,
            contents,
            after: &[],
        })
    }

    fn is_intact(&self) -> bool {
        hash_of(self.contents) == *self.hash
    }
}

fn known_numbers(layout: u8, engine: u8) -> Result<(Layout, EngineVersion)> {
    match (layout, EngineVersion::new(engine)) {
        (1, Some(engine @ EngineVersion::FIRST)) => Ok((Layout::First, engine)),
        (2, Some(engine)) => Ok((Layout::Second, engine)),
        _ if layout == 0 || engine == 0 => Err(damaged()),
        _ => Err(newer()),
    }
}

fn hash_of(contents: &[u8]) -> [u8; HASH_SIZE] {
    let hash = blake3::hash(contents);
    std::array::from_fn(|index| hash.as_bytes()[index])
}
