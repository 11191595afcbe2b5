//! Which modes are on the menu's first page, and which under "Other modes". Both screens ask here.

use crate::script::{Info, folder_in};

const MAIN_GROUP: &str = "main";
pub const MOST_MAIN_MODES: usize = 10;

/// Each in the order in which the modes were given.
#[derive(Default)]
pub struct ModesByPage {
    pub main: Vec<Info>,
    pub others: Vec<Info>,
}

impl ModesByPage {
    /// The first ten of the main group get the first page. A newer built-in mode takes only a place
    /// that no other wants, so that no update moves a player's mode. A mode in a pack or a
    /// subfolder gets none, and so no letter either.
    pub fn of(modes: Vec<Info>) -> Self {
        let is_main = |mode: &Info| {
            mode.menu.group.as_deref() == Some(MAIN_GROUP) && folder_in(&mode.id).is_none()
        };
        let mut claims: Vec<usize> = (0..modes.len()).filter(|&at| is_main(&modes[at])).collect();
        claims.sort_by_key(|&at| modes[at].is_newer_built_in);
        claims.truncate(MOST_MAIN_MODES);

        let mut pages = Self::default();
        for (at, mode) in modes.into_iter().enumerate() {
            if claims.contains(&at) {
                pages.main.push(mode);
            } else {
                pages.others.push(mode);
            }
        }
        pages
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A mode for each character: a capital is a newer built-in one, and a digit is in no group.
    fn pages_of(ids: &str) -> String {
        let mode = |id: char| {
            let mut mode = Info {
                id: id.into(),
                is_newer_built_in: id.is_uppercase(),
                ..Info::default()
            };
            mode.menu.group = id.is_alphabetic().then(|| MAIN_GROUP.into());
            mode
        };
        let pages = ModesByPage::of(ids.chars().map(mode).collect());
        let ids = |modes: Vec<Info>| modes.into_iter().map(|mode| mode.id).collect::<String>();
        format!("{} {}", ids(pages.main), ids(pages.others))
    }

    #[test]
    fn the_first_ten_of_the_main_group_are_on_the_first_page() {
        assert_eq!(pages_of("a1bcdefghij2kl"), "abcdefghij 12kl");
    }

    #[test]
    fn a_mode_in_a_pack_or_a_subfolder_is_never_on_the_first_page() {
        let mut mode = Info {
            id: "pack/mode".into(),
            ..Info::default()
        };
        mode.menu.group = Some(MAIN_GROUP.into());
        assert_eq!(ModesByPage::of(vec![mode.clone()]).others, [mode]);
    }

    #[test]
    fn a_newer_built_in_mode_pushes_no_other_off() {
        assert_eq!(pages_of("Xabcdefghij"), "abcdefghij X");
    }

    #[test]
    fn newer_built_in_modes_take_the_places_that_are_left_and_keep_their_order() {
        assert_eq!(pages_of("aXbYcdefghi"), "aXbcdefghi Y");
    }
}
