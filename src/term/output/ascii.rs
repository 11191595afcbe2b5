//! What `Output` writes in place of a character where only ASCII can be shown.

pub fn stand_in(character: char) -> u8 {
    match character {
        '←' | '◂' | '‹' => b'<',
        '→' | '▸' | '›' | '▶' => b'>',
        '↑' | '▴' => b'^',
        '↓' | '▾' => b'v',
        '─' | '━' | '═' | '╌' | '·' | '–' | '—' => b'-',
        '│' | '┃' | '║' => b'|',
        '┌' | '┐' | '└' | '┘' | '├' | '┤' | '╭' | '╮' | '╰' | '╯' => b'+',
        '█' | '▓' | '▒' | '░' | '▇' | '▆' | '▅' => b'#',
        '▁' | '▂' | '▃' | '▄' | '…' => b'.',
        '×' => b'x',
        _ => b'?',
    }
}
