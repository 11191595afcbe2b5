//! A pack as a zip: [`unzip`] reads one into memory, and [`zip`] makes one.
//!
//! Every entry is looked at before any is unpacked, litter too. Sizes in headers only ever refuse a
//! zip early: the limit is kept by counting what comes out.

use std::fs::File;
use std::io::{Cursor, ErrorKind, Read, Write};
use std::path::Path;

use zip::result::{ZipError, ZipResult};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

use super::contents::{self, Contents, Files, LARGEST_PACK, MOST_FILES, is_litter, refusal};
use crate::error::{Error, Result};
use crate::text;

/// With room for the headers of a pack that does not compress.
const LARGEST_ZIP: usize = LARGEST_PACK + (1 << 20);
/// Folders and litter, such as all of `.git`, are entries too.
const MOST_ENTRIES: usize = 20 * MOST_FILES;
const SIGNATURE: [u8; 4] = *b"PK\x03\x04";
const METHODS: [CompressionMethod; 2] = [CompressionMethod::Stored, CompressionMethod::Deflated];

/// The part of a Unix mode that tells the type, and its values.
const FILE_TYPE: u32 = 0o170_000;
const LINK: u32 = 0o120_000;
const PLAIN_TYPES: [u32; 3] = [0, 0o100_000, 0o040_000];
/// Among the attributes of a file on Windows, that of a link.
const REPARSE_POINT: u32 = 0x400;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// A file that the pack is to have.
struct Entry {
    index: usize,
    path: String,
}

pub fn is_zip(path: &Path) -> bool {
    let mut start = [0; SIGNATURE.len()];
    let extension = path.extension().unwrap_or_default();
    let mut read_start = || File::open(path).and_then(|mut file| file.read_exact(&mut start));
    path.is_file()
        && (extension.eq_ignore_ascii_case("zip") || (read_start().is_ok() && start == SIGNATURE))
}

pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    text::read_limited(path, LARGEST_ZIP).map_err(|error| match error.kind() {
        ErrorKind::FileTooLarge => contents::too_large(),
        _ => Error::new(error),
    })
}

pub fn unzip(bytes: &[u8]) -> Result<Files> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut entries = wanted_entries(&archive)?;
    drop_top_folders(&mut entries);
    let mut contents = Contents::default();
    for Entry { index, path } in entries {
        contents.add(&path, archive.by_index(index).map_err(unreadable)?)?;
    }
    Ok(contents.into_files())
}

fn unreadable(error: ZipError) -> Error {
    Error::damaged(format!("it is not a zip, or is damaged ({error})"))
}

fn wanted_entries(archive: &Archive) -> Result<Vec<Entry>> {
    if archive.len() > MOST_ENTRIES {
        return Err(contents::too_many_files());
    }
    if archive.has_duplicate_names() {
        return Err(Error::new("it has two files with the same name"));
    }
    let mut entries = Vec::new();
    let mut claimed_size = 0_u64;
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(unreadable)?;
        // macOS writes UTF-8 without saying so, and PowerShell writes backslashes.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => entry.name().map_err(unreadable)?.replace('\\', "/"),
        };
        check_type(&name, entry.external_attributes())?;
        if entry.encrypted() {
            return Err(refusal(&name, "is encrypted; zip it without a password"));
        }
        if !METHODS.contains(&entry.compression()) {
            return Err(refusal(
                &name,
                "is compressed in an unusual way; use Deflate",
            ));
        }
        let steps = steps_within(&name)?;
        claimed_size = claimed_size.saturating_add(entry.size());
        if !name.ends_with('/') && !steps.iter().any(|step| is_litter(step)) {
            let path = steps.join("/");
            entries.push(Entry { index, path });
        }
    }
    if claimed_size > LARGEST_PACK as u64 {
        return Err(contents::too_large());
    }
    Ok(entries)
}

/// The upper half of the attributes is a Unix mode, and the lower is as on Windows.
fn check_type(name: &str, attributes: u32) -> Result<()> {
    let file_type = (attributes >> 16) & FILE_TYPE;
    if file_type == LINK || attributes & REPARSE_POINT != 0 {
        return Err(contents::is_a_link(name));
    }
    if !PLAIN_TYPES.contains(&file_type) {
        return Err(contents::is_no_plain_file(name));
    }
    Ok(())
}

/// The names along a path, unless it leaves the pack on any computer.
fn steps_within(name: &str) -> Result<Vec<&str>> {
    let steps = name.split('/').filter(|step| !matches!(*step, "" | "."));
    let steps: Vec<&str> = steps.collect();
    let has_drive = name.chars().nth(1) == Some(':');
    if name.starts_with('/') || has_drive || steps.contains(&"..") {
        return Err(refusal(name, "is a path that leads outside the pack"));
    }
    Ok(steps)
}

/// "Compress folder" puts everything in one folder.
fn drop_top_folders(entries: &mut [Entry]) {
    let Some(first) = entries.first().map(|entry| entry.path.clone()) else {
        return;
    };
    let mut folders = first.rmatch_indices('/').map(|(at, _)| &first[..=at]);
    let holds_all = |folder: &&str| entries.iter().all(|entry| entry.path.starts_with(folder));
    let shared = folders.find(holds_all).unwrap_or_default();
    for entry in entries {
        entry.path.drain(..shared.len());
    }
}

pub fn zip(files: &Files) -> Result<Vec<u8>> {
    // Nothing depends on when or where it is made.
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644);
    let write = || -> ZipResult<Vec<u8>> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files {
            writer.start_file(path, options)?;
            writer.write_all(bytes)?;
        }
        Ok(writer.finish()?.into_inner())
    };
    write().map_err(Error::new)
}
