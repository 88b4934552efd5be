//! Entrants' names.

use botliga_games::text::{plain, quoted};
use unicode_normalization::UnicodeNormalization;

use crate::error::{Result, refuse};

pub const MAX_NAME_CHARACTERS: usize = 80;

/// In NFC, since macOS gives a file's `é` as two characters and a keyboard gives it as one.
pub(crate) fn canonical(name: &str) -> String {
    name.trim().nfc().collect()
}

/// A name is refused rather than cleaned, since two names could be cleaned into one.
pub(crate) fn check(name: &str) -> Result<()> {
    let problem = if name.chars().count() > MAX_NAME_CHARACTERS {
        format!("it has more than {MAX_NAME_CHARACTERS} characters")
    } else if plain(name, name.len()) != name {
        "it must be plain text on one line".to_owned()
    } else if appearance(name).is_empty() {
        "it has no visible character".to_owned()
    } else {
        return Ok(());
    };
    refuse(format!("{} cannot be a name: {problem}", quoted(name)))
}

/// Equal for names that differ only in capitals, spaces, widths or invisible characters.
pub(crate) fn appearance(name: &str) -> String {
    let is_seen = |letter: &char| !letter.is_whitespace() && !is_invisible(*letter);
    name.nfkc().filter(is_seen).flat_map(char::to_lowercase).collect()
}

/// Unicode's default ignorable code points, and the blank Braille pattern.
fn is_invisible(letter: char) -> bool {
    matches!(letter,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
        | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
        | '\u{ffa0}' | '\u{fff0}'..='\u{fff8}' | '\u{1bca0}'..='\u{1bca3}'
        | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}
