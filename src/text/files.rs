//! Reading files that people have written: `read_limited` for the bytes, and then `decode`.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How a file's name begins until it has been written whole.
pub const TEMPORARY_PREFIX: &str = ".tmp-moonstack-";
/// Some old editors end a file with this.
const CTRL_Z: char = '\x1a';

/// Reads a plain file, unless it is larger than `limit` bytes.
pub fn read_limited(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    // Opening a pipe could wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    let file = File::open(path)?;
    file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        let message = format!("it is larger than the limit of {} KiB", limit / 1024);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

/// The text of a file as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ends.
pub fn decode(bytes: &[u8]) -> String {
    let (encoding, mark_length) =
        Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0));
    let (text, _) = encoding.decode_without_bom_handling(&bytes[mark_length..]);
    let text = text.trim_end_matches(CTRL_Z);
    if !text.contains('\r') {
        return text.into();
    }
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The text without a copy, if `decode` would change nothing in it. Otherwise the bytes come back.
pub fn as_it_is(bytes: Vec<u8>) -> Result<String, Vec<u8>> {
    let is_plain = Encoding::for_bom(&bytes).is_none() && guess_encoding(&bytes) == UTF_8;
    if !is_plain || bytes.contains(&b'\r') || bytes.ends_with(&[CTRL_Z as u8]) {
        return Err(bytes);
    }
    String::from_utf8(bytes).map_err(|error| error.into_bytes())
}

/// For a file without a byte-order mark. In UTF-16, half of a Latin first letter is zero.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_reads_alike() {
        let text = "name = \"Café\"\nx = 1\n";
        let crlf = text.replace('\n', "\r\n");
        let little_endian: Vec<u8> = crlf.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big_endian: Vec<u8> = crlf.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            [b"\xef\xbb\xbf", crlf.as_bytes()].concat(),
            [&b"\xff\xfe"[..], &little_endian].concat(),
            [&b"\xfe\xff"[..], &big_endian].concat(),
            little_endian,
            big_endian,
            b"name = \"Caf\xe9\"\rx = 1\r\x1a".to_vec(),
        ] {
            assert_eq!(decode(&bytes), text);
            assert!(as_it_is(bytes).is_err());
        }
        assert_eq!(as_it_is(text.into()), Ok(text.into()));
    }
}
