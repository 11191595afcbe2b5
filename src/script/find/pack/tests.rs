use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipWriter};

use super::contents::{LARGEST_PACK, MOST_FILES};
use super::*;
use crate::engine::Random;
use crate::play::testing::catalog_with;

const NAMED: (&str, &str) = ("pack.toml", "name = 'p'");
const CENTRAL_HEADER: &[u8] = b"PK\x01\x02";
const LOCAL_HEADER: &[u8] = b"PK\x03\x04";
/// Where these are in a central header. In a local one, the first three are two bytes earlier.
const FLAGS: usize = 8;
const METHOD: usize = 10;
const SIZE: usize = 24;
const ATTRIBUTES: usize = 38;

/// With data descriptors, as the Finder writes it.
fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .system(System::Unix);
    let mut writer = ZipWriter::new_stream(Cursor::new(Vec::new()));
    for (name, text) in files {
        writer.start_file(*name, options).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner().into_inner()
}

/// Changes a field in the headers of the last entry.
fn patched(mut zip: Vec<u8>, field: usize, value: &[u8]) -> Vec<u8> {
    let last = |header| zip.windows(4).rposition(|bytes| bytes == header).unwrap();
    let mut places = vec![last(CENTRAL_HEADER) + field];
    places.extend((field != ATTRIBUTES).then_some(last(LOCAL_HEADER) + field - 2));
    for at in places {
        zip[at..at + value.len()].copy_from_slice(value);
    }
    zip
}

fn paths_in(zip: &[u8]) -> Vec<String> {
    let pack = Pack::of_zip(zip).unwrap();
    pack.files().map(|(path, _)| path.into()).collect()
}

#[track_caller]
fn assert_refused(opened: Result<Pack>, words: &str) {
    let error = opened.map(|pack| pack.name).unwrap_err().to_string();
    assert!(error.contains(words), "{error}");
}

#[test]
fn zips_as_desktops_make_them_read_alike() {
    for (manifest, mode, others) in [
        ("pack.toml", "modes/é.lua", &[][..]),
        ("./pack.toml", "./modes/é.lua", &["./", "./modes/"]),
        ("a/b/pack.toml", "a/b/modes/é.lua", &["a/", "a/b/.git/HEAD"]),
        (
            "p\\pack.toml",
            "p\\modes\\é.lua",
            &["p\\modes\\", "p\\Thumbs.db"],
        ),
        (
            "My Pack/pack.toml",
            "My Pack/modes/é.lua",
            &[
                "__MACOSX/My Pack/._pack.toml",
                ".DS_Store",
                "My Pack/modes/._é.lua",
            ],
        ),
    ] {
        let mut files = vec![(manifest, NAMED.1), (mode, "")];
        files.extend(others.iter().map(|&name| (name, "")));
        assert_eq!(paths_in(&zip_of(&files)), ["modes/é.lua", "pack.toml"]);
    }
}

#[test]
fn a_name_in_utf8_need_not_say_so() {
    let only_data_descriptor = [8, 0];
    let zip = patched(zip_of(&[NAMED, ("é", "")]), FLAGS, &only_data_descriptor);
    assert_eq!(paths_in(&zip), ["pack.toml", "é"]);
}

#[test]
fn a_path_that_is_unsafe_anywhere_refuses_the_whole_zip() {
    let outside = [
        "../x",
        "a/../../x",
        "..\\x",
        "/x",
        "\\\\host\\x",
        "C:x",
        "c:\\x",
        ".git/../x",
    ];
    let unportable = ["a/b:stream", "NUL.lua", "a./b", "a /b", "a\u{1b}b", "a\0b"];
    for (names, why) in [
        (&outside[..], "leads outside"),
        (&unportable, "not every computer"),
    ] {
        for name in names {
            assert_refused(Pack::of_zip(&zip_of(&[NAMED, (name, "")])), why);
        }
    }
    let with = |name| Pack::of_zip(&zip_of(&[NAMED, (name, "")]));
    assert_refused(with("a/b/c/d/e/f"), "more than 4 folders deep");
    assert_refused(with(&"x".repeat(201)), "too long");
}

#[test]
fn names_that_would_be_one_file_or_one_id_are_refused() {
    for (a, b) in [("m/A", "m/a"), ("M/a", "m/b"), ("a b", "a-b"), ("a", "a/b")] {
        let zip = zip_of(&[NAMED, (a, ""), (b, "")]);
        assert_refused(Pack::of_zip(&zip), "would have the same name");
    }
    let zip = zip_of(&[NAMED, ("m/a", ""), ("m\\a", "")]);
    assert_refused(Pack::of_zip(&zip), "'m/a' is there twice");

    let mut zip = zip_of(&[NAMED, ("pack.tomm", "name = 'q'")]);
    while let Some(at) = zip.windows(4).position(|bytes| bytes == b"tomm") {
        zip[at + 3] = b'l';
    }
    assert_refused(Pack::of_zip(&zip), "two files with the same name");
}

#[test]
fn links_devices_passwords_and_odd_methods_are_refused() {
    let mode = |mode: u32| (mode << 16).to_le_bytes();
    for (field, value, why) in [
        (ATTRIBUTES, &mode(0o120_777)[..], "'x' is a link"),
        (ATTRIBUTES, &[0x20, 0x04, 0, 0], "'x' is a link"),
        (ATTRIBUTES, &mode(0o010_644), "'x' is not a plain file"),
        (FLAGS, &[9], "'x' is encrypted"),
        (METHOD, &[14], "'x' is compressed in an unusual way"),
    ] {
        let zip = patched(zip_of(&[NAMED, ("x", "/etc")]), field, value);
        assert_refused(Pack::of_zip(&zip), why);
    }
}

#[test]
fn the_size_is_limited_whatever_the_headers_say() {
    let filler = "0".repeat(LARGEST_PACK - NAMED.1.len());
    assert!(Pack::of_zip(&zip_of(&[NAMED, ("x", &filler)])).is_ok());
    let bomb = zip_of(&[NAMED, ("y", "0"), ("x", &filler)]);
    assert_refused(Pack::of_zip(&bomb), "limit of 16 MiB");
    assert!(Pack::of_zip(&patched(bomb, SIZE, &[1, 0, 0, 0])).is_err());

    let endless = contents::Contents::default().add("x", std::io::repeat(0));
    assert_eq!(endless, Err(contents::too_large()));
}

#[test]
fn the_number_of_files_is_limited() {
    let names = Vec::from_iter((0..MOST_FILES).map(|number| number.to_string()));
    let mut files = vec![NAMED];
    files.extend(names.iter().map(|name| (name.as_str(), "")));
    assert_refused(Pack::of_zip(&zip_of(&files)), "limit of 1000 files");
    assert_eq!(paths_in(&zip_of(&files[..MOST_FILES])).len(), MOST_FILES);
}

#[test]
fn a_damaged_zip_is_refused_or_its_files_are_whole() {
    let files = [NAMED, ("modes/m.lua", "return { name = 'M' }")];
    let zip = zip_of(&files);
    let mut random = Random::new(1, 0);
    for at in 0..zip.len() {
        assert!(Pack::of_zip(&zip[..at]).is_err(), "cut at {at}");
        let mut changed = zip.clone();
        changed[at] ^= 1 << random.index(8);
        for (_, bytes) in Pack::of_zip(&changed).iter().flat_map(Pack::files) {
            assert!(
                files.iter().any(|(_, text)| text.as_bytes() == bytes),
                "{at}"
            );
        }
    }
}

#[test]
fn the_manifest_is_read_as_editors_save_it() {
    let text = "\u{feff}# Café\r\nname = \"My Pack\"\r\nversion = 2\r\n";
    let wide = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [Vec::from(text), wide] {
        let files = Files::from([("Pack.toml".into(), bytes.into())]);
        assert_eq!(Pack::new(files, None).unwrap().name(), "my-pack");
    }
    assert_eq!(pack_name("Cafe\u{301}").unwrap(), "cafe\u{301}");
}

#[test]
fn a_manifest_without_a_safe_name_is_refused() {
    let with = |text: &str| Pack::of_zip(&zip_of(&[("pack.toml", text)]));
    for name in [
        "",
        "..",
        "../x",
        "/x",
        "a/b",
        "a\\b",
        "c:",
        ".x",
        "con",
        &"x".repeat(41),
    ] {
        assert_refused(with(&format!("name = '{name}'")), "cannot be a pack's name");
    }
    assert_refused(with("name = 7"), "pack.toml: it needs a name");
    assert_refused(with("# mine\nname = mine"), "pack.toml: line 2: ");
    assert_refused(Pack::of_zip(&zip_of(&[("a.lua", "")])), "no pack.toml");
    assert_refused(Pack::of_zip(b"name = 'p'"), "not a zip");
}

#[test]
fn a_folder_is_zipped_without_its_litter_and_always_alike() {
    let mode = ("modes/m.lua", "return {}");
    let litter = [
        ".git/HEAD",
        "modes/.m.lua.swp",
        "modes/m.lua~",
        "modes/#m.lua#",
        "p.zip",
    ];
    let (plain, _) = catalog_with(&[NAMED, mode]);
    let (littered, _) =
        catalog_with(&[&litter.map(|name| (name, ""))[..], &[mode, NAMED]].concat());
    let [plain, littered] = [plain, littered].map(|folder| Pack::open(folder.path()).unwrap());
    let zip = littered.to_zip().unwrap();
    assert_eq!(zip, plain.to_zip().unwrap());
    assert_eq!(paths_in(&zip), ["modes/m.lua", "pack.toml"]);
    let start_of_1980 = [0, 0, 0x21, 0];
    assert_eq!(zip[10..14], start_of_1980);
}

#[cfg(unix)]
#[test]
fn a_link_in_a_folder_is_refused_unless_it_is_an_editors_lock() {
    let (folder, _) = catalog_with(&[NAMED, ("modes/m.lua", "")]);
    let link = |name| std::os::unix::fs::symlink("m.lua", folder.path().join(name)).unwrap();
    link("modes/.#m.lua");
    assert!(Pack::open(folder.path()).is_ok());
    link("modes/other.lua");
    assert_refused(Pack::open(folder.path()), "'modes/other.lua' is a link");
}
