//! The file around a replay, which is the same in every layout: `MOONSTACK`, the layout's number,
//! the engine's number, eight bytes of a hash of the rest, and the deflated body.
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
pub const MAX_FILE_SIZE: usize = 16 << 20;
const MAX_BODY_SIZE: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    First = 1,
    Second = 2,
}

pub struct Opened {
    pub layout: Layout,
    pub engine: EngineVersion,
    pub body: Vec<u8>,
}

pub fn seal(layout: u8, engine: u8, body: &[u8]) -> Result<Vec<u8>> {
    let packed = compress_to_vec(body, COMPRESSION_LEVEL);
    let file = [MAGIC, &[layout, engine], &hash_of(&packed), &packed].concat();
    if body.len() > MAX_BODY_SIZE || file.len() > MAX_FILE_SIZE {
        return Err(too_large());
    }
    Ok(file)
}

pub fn open(file: &[u8]) -> Result<Opened> {
    let Some(rest) = file.strip_prefix(MAGIC) else {
        return Err(Error::damaged("this is not a Moonstack replay"));
    };
    // The numbers come first, since what follows them may mean something else in a newer file.
    let (&[layout, engine], rest) = rest.split_first_chunk().ok_or_else(damaged)?;
    let (layout, engine) = known_numbers(layout, engine)?;
    let (hash, packed) = rest.split_first_chunk().ok_or_else(damaged)?;
    if hash_of(packed) != *hash {
        return Err(damaged());
    }
    let body = decompress_to_vec_with_limit(packed, MAX_BODY_SIZE)
        .map_err(|_| Error::damaged("this replay is damaged or too large"))?;
    Ok(Opened {
        layout,
        engine,
        body,
    })
}

fn known_numbers(layout: u8, engine: u8) -> Result<(Layout, EngineVersion)> {
    match (layout, EngineVersion::new(engine)) {
        (1, Some(engine @ EngineVersion::FIRST)) => Ok((Layout::First, engine)),
        (2, Some(engine)) => Ok((Layout::Second, engine)),
        _ if layout == 0 || engine == 0 => Err(damaged()),
        _ => Err(newer()),
    }
}

fn hash_of(packed: &[u8]) -> [u8; HASH_SIZE] {
    let hash = blake3::hash(packed);
    std::array::from_fn(|index| hash.as_bytes()[index])
}
