//! *Unstable.* Makes users' text safe to show, and words common parts of messages.

/// The most bytes in the name of a player, team or room. 22 names fit in one datagram.
pub const MAX_NAME_BYTES: usize = 32;
/// The most characters in a line of chat. It fits in one datagram in any script.
pub const MAX_CHAT_CHARACTERS: usize = 200;

/// `text` on one line, without anything that steers a terminal, cut to `max_bytes`.
pub fn plain(text: &str, max_bytes: usize) -> String {
    let mut line = String::new();
    for character in text.chars() {
        let shown = if steers_display(character) { ' ' } else { character };
        if line.len() + shown.len_utf8() > max_bytes {
            break;
        }
        line.push(shown);
    }
    line
}

/// A name as it is shown, or `fallback` if nothing is left of it.
pub fn plain_name(name: &str, fallback: &str) -> String {
    match plain(name.trim(), MAX_NAME_BYTES).trim() {
        "" => fallback.to_owned(),
        shown => shown.to_owned(),
    }
}

/// A line of chat as it is shown.
pub fn chat_line(text: &str) -> String {
    plain(&text.chars().take(MAX_CHAT_CHARACTERS).collect::<String>(), usize::MAX)
}

/// A user's word as an error message repeats it.
pub fn quoted(text: &str) -> String {
    const MAX_BYTES: usize = 60;
    let ellipsis = if text.len() > MAX_BYTES { "…" } else { "" };
    format!("`{}{ellipsis}`", plain(text, MAX_BYTES))
}

/// Such as `2-1`.
pub fn score_line(score: &[i64]) -> String {
    let points: Vec<String> = score.iter().map(i64::to_string).collect();
    points.join("-")
}

/// Such as `seat 4` or `seats 0, 1`.
pub fn seat_list(seats: &[usize]) -> String {
    let numbers: Vec<String> = seats.iter().map(usize::to_string).collect();
    format!("{} {}", if seats.len() == 1 { "seat" } else { "seats" }, numbers.join(", "))
}

fn steers_display(character: char) -> bool {
    let breaks_or_reorders = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    character.is_control() || breaks_or_reorders
}

/// "; did you mean `x`?" with the candidate nearest to `word`, or nothing if none is near.
pub fn suggestion<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    const LEAST_SIMILARITY: f64 = 0.5;
    let word = plain(word, 64).to_lowercase();
    let similarity = |candidate: &str| {
        let last_part = candidate.rsplit('.').next().unwrap_or(candidate);
        let of_whole = strsim::normalized_damerau_levenshtein(&word, candidate);
        of_whole.max(strsim::normalized_damerau_levenshtein(&word, last_part))
    };
    candidates
        .into_iter()
        .map(|candidate| (similarity(candidate), candidate))
        .filter(|(score, _)| *score >= LEAST_SIMILARITY)
        .max_by(|left, right| left.0.total_cmp(&right.0))
        .map(|(_, nearest)| format!("; did you mean `{nearest}`?"))
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_plain_text() {
        assert_eq!(plain_name("a\nb\u{1b}[2J\u{202e}", "x"), "a b [2J");
        assert_eq!(plain_name(" \r\n", "player"), "player");
        assert_eq!(plain_name(&"⚽".repeat(99), "x"), "⚽".repeat(10));
        assert_eq!(plain_name("<b>../x", "x"), "<b>../x");
    }

    #[test]
    fn only_a_near_name_is_suggested() {
        let names = ["cmd_vel", "shoot", "soccer.max_fwd"];
        assert_eq!(suggestion("cmdVel", names), "; did you mean `cmd_vel`?");
        assert!(suggestion("max_fwd", names).contains("soccer.max_fwd"));
        assert_eq!(suggestion("banana", names), "");
    }
}
