//! Which entry of the menu has which letter. The menu calls [`assign`] whenever it reads the modes.
//!
//! The strongest claim comes first:
//! 1. the boss key's letter and those of the pages that do not give way, shown or not;
//! 2. modes of the player's or of version 1.0, which all show the letter, and the first opens;
//! 3. newer built-in modes;
//! 4. pages that give way.

use super::pages::MenuPage;
use crate::script::Info;

const BOSS_LETTER: char = 'B';

/// In the order of the modes and of the pages.
pub struct MenuLetters {
    pub of_modes: Vec<Option<char>>,
    pub of_pages: Vec<Option<char>>,
}

/// `modes` are those on the first page.
pub fn assign(modes: &[Info], pages: &[MenuPage]) -> MenuLetters {
    let mut reserved = vec![BOSS_LETTER];
    reserved.extend(
        pages
            .iter()
            .filter(|page| !page.letter_gives_way)
            .map(|page| page.letter),
    );
    let mut taken = reserved.clone();
    taken.extend(
        modes
            .iter()
            .filter(|mode| !mode.is_newer_built_in)
            .filter_map(|mode| mode.menu.key),
    );

    let mut of_modes = Vec::new();
    for mode in modes {
        of_modes.push(match mode.menu.key {
            Some(letter) if mode.is_newer_built_in => take_if_free(letter, &mut taken),
            wanted => wanted.filter(|letter| !reserved.contains(letter)),
        });
    }
    let mut of_pages = Vec::new();
    for page in pages {
        of_pages.push(if page.letter_gives_way {
            take_if_free(page.letter, &mut taken)
        } else {
            Some(page.letter)
        });
    }
    MenuLetters { of_modes, of_pages }
}

fn take_if_free(letter: char, taken: &mut Vec<char>) -> Option<char> {
    if taken.contains(&letter) {
        return None;
    }
    taken.push(letter);
    Some(letter)
}

#[cfg(test)]
mod tests {
    use super::super::pages::PAGES;
    use super::*;

    fn mode(letter: char) -> Info {
        let mut mode = Info::default();
        mode.menu.key = Some(letter);
        mode
    }

    fn newer_mode(letter: char) -> Info {
        Info {
            is_newer_built_in: true,
            ..mode(letter)
        }
    }

    fn newer_page(letter: char) -> MenuPage {
        MenuPage {
            letter,
            letter_gives_way: true,
            ..PAGES[0]
        }
    }

    fn spelt(letters: &[Option<char>]) -> String {
        letters.iter().map(|letter| letter.unwrap_or('-')).collect()
    }

    #[test]
    fn exactly_the_letters_that_version_1_reserved_are_kept_from_modes() {
        let modes: Vec<Info> = ('A'..='Z').map(mode).collect();
        let letters = assign(&modes, &PAGES);
        assert_eq!(spelt(&letters.of_modes), "A-CD-FGHIJ--MN-PQR-T-V-XYZ");
    }

    #[test]
    fn two_modes_that_want_one_letter_both_show_it() {
        assert_eq!(
            spelt(&assign(&[mode('M'), mode('M')], &PAGES).of_modes),
            "MM"
        );
    }

    #[test]
    fn a_newer_built_in_mode_loses_its_letter_to_any_other() {
        let modes = [
            newer_mode('P'),
            mode('P'),
            newer_mode('Q'),
            newer_mode('Q'),
            newer_mode('S'),
        ];
        assert_eq!(spelt(&assign(&modes, &PAGES).of_modes), "-PQ--");
    }

    #[test]
    fn a_newer_page_has_its_letter_only_if_no_mode_wants_it() {
        let pages = [
            newer_page('P'),
            newer_page('Q'),
            newer_page('Y'),
            newer_page('B'),
        ];
        let letters = assign(&[mode('P'), newer_mode('Q')], &pages);
        assert_eq!(spelt(&letters.of_modes), "PQ");
        assert_eq!(spelt(&letters.of_pages), "--Y-");
    }
}
