//! Which characters share a key. `KeyCode` asks, so that a binding holds in any layout.

/// Characters, each over the one that its key carries on a US keyboard without Shift.
pub struct SameKeys {
    typed: &'static str,
    plain: &'static str,
}

/// Letters of the Russian, Ukrainian and Greek layouts.
pub const OTHER_ALPHABETS: SameKeys = SameKeys {
    typed: "йцукенгшщзхъфывапролджэячсмитьбюёіїєςερτυθιοπασδφγηξκλζχψωβνμ",
    plain: "qwertyuiop[]asdfghjkl;'zxcvbnm,.`s]'wertyuiopasdfghjklzxcvbnm",
};

pub const SHIFTED_SIGNS: SameKeys = SameKeys {
    typed: r#"!@#$%^&*()_+{}|:"<>?~"#,
    plain: r#"1234567890-=[]\;',./`"#,
};

impl SameKeys {
    /// A character that is not listed stays as it is.
    pub fn plain(&self, character: char) -> char {
        let mut pairs = self.typed.chars().zip(self.plain.chars());
        match pairs.find(|&(typed, _)| typed == character) {
            Some((_, plain)) => plain,
            None => character,
        }
    }
}
