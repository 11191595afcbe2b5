use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use tempfile::TempDir;

use super::*;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(20);

/// A home whose settings, modes and one theme are links into `dotfiles`.
fn linked_home() -> TempDir {
    let folder = TempDir::new().unwrap();
    let at = |name: &str| folder.path().join(name);
    for name in ["home/themes", "dotfiles/modes", "dotfiles/deeper"] {
        fs::create_dir_all(at(name)).unwrap();
    }
    for (link, target) in [
        ("home/config.toml", "../dotfiles/game"),
        ("dotfiles/game", "deeper/game.conf"),
        ("home/modes", "../dotfiles/modes"),
        ("home/themes/mine.lua", "../../dotfiles/look.txt"),
    ] {
        symlink(target, at(link)).unwrap();
    }
    folder
}

fn watched_in(root: &Path) -> Vec<Watched> {
    vec![
        Watched::File(root.join("home/config.toml")),
        Watched::Scripts(root.join("home/modes")),
        Watched::Scripts(root.join("home/themes")),
        Watched::Scripts(root.join("home/scripts")),
        Watched::File(root.join("home/themes/mine.lua")),
    ]
}

#[test]
fn a_save_is_noticed_wherever_links_lead() {
    for saved in [
        "dotfiles/deeper/game.conf",
        "dotfiles/modes/new.lua",
        "dotfiles/look.txt",
        "home/scripts/lib/new.lua",
    ] {
        let folder = linked_home();
        let (tell, told) = mpsc::channel();
        let report = move |result| drop(tell.send(result));
        let _watcher = Watcher::start(watched_in(folder.path()), report);
        assert_eq!(told.recv_timeout(PATIENCE), Ok(Ok(())), "the start");

        let path = folder.path().join(saved);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "").unwrap();
        assert_eq!(told.recv_timeout(PATIENCE), Ok(Ok(())), "{saved}");
    }
}

#[test]
fn other_files_in_the_same_folders_do_not_count() {
    let folder = linked_home();
    let root = folder.path().canonicalize().unwrap();
    let places = Places::of(&watched_in(&root));
    for other in [
        "dotfiles/other.lua",
        "dotfiles/modes/.new.lua.swp",
        "home/records.json",
        "home/saved",
    ] {
        assert!(!places.are_touched_by(&root.join(other)), "{other}");
    }
}

#[test]
fn trouble_is_told_once() {
    let (news, _) = mpsc::channel();
    let (tell, told) = mpsc::channel();
    let report = |result| tell.send(result).unwrap();
    let mut watches = Watches::new(start_system(news).unwrap(), Vec::new(), &report);
    for _ in 0..2 {
        watches.tell_of(&notify::Error::new(notify::ErrorKind::MaxFilesWatch));
    }
    let errors: Vec<Error> = told.try_iter().map(Result::unwrap_err).collect();
    assert_eq!(errors.len(), 1);
    assert!(errors[0].to_string().contains("limit"), "{}", errors[0]);
}
