//! From the text of a value to a typed setting.

use botliga_games::settings::{Allowed, Setting};
use botliga_games::text::quoted;

/// The setting that `text` means. The error says what the value must be.
pub fn parse(text: &str, allowed: Allowed) -> Result<Setting, String> {
    if matches!(allowed, Allowed::Text | Allowed::Secret) {
        if text.contains(char::is_control) {
            return Err(format!("must be {allowed}; in a file, write a backslash as `\\\\`"));
        }
        return Ok(Setting::Text(text.to_owned()));
    }
    let word = bare_word(text);
    let setting = match allowed {
        Allowed::Whole(..) => parse_whole(&word).map(Setting::Whole),
        Allowed::Number(..) => word.parse().ok().map(Setting::Number),
        Allowed::Switch => parse_switch(&word).map(Setting::Switch),
        _ => Some(Setting::Text(word.clone())),
    };
    setting.filter(|setting| allowed.admits(setting)).ok_or_else(|| {
        let hint = if word.contains(',') || is_grouped_thousands(&word) {
            "; write decimals with a point, and thousands with nothing between them"
        } else {
            ""
        };
        format!("must be {allowed}, not {}{hint}", quoted(text))
    })
}

/// `text` in lower case, without its quotes or a comment after it.
fn bare_word(text: &str) -> String {
    let before_comment = text.split(['#', ';', '!']).next().unwrap_or(text);
    let word = before_comment.split("//").next().unwrap_or(before_comment);
    word.trim().trim_matches(['"', '\'']).to_lowercase()
}

fn parse_whole(word: &str) -> Option<i64> {
    if let Ok(whole) = word.parse() {
        return Some(whole);
    }
    let number: f64 = word.parse().ok()?;
    (number.fract() == 0.0 && !is_grouped_thousands(word)).then_some(number as i64)
}

/// `1.000` is one in some countries and a thousand in others.
fn is_grouped_thousands(word: &str) -> bool {
    word.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3)
}

fn parse_switch(word: &str) -> Option<bool> {
    match word {
        "true" | "yes" | "on" | "1" => Some(true),
        "false" | "no" | "off" | "0" => Some(false),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        for text in
            ["800", "+800", "800.0", "8e2", "800# fast", "800 ; fast", "800 // x", "\"800\""]
        {
            assert_eq!(parse(text, Allowed::Whole(0, 1000)), Ok(Setting::Whole(800)), "{text}");
        }
    }

    #[test]
    fn an_ambiguous_number_is_refused() {
        for text in ["1,5", "1,000", "1.000", "1 000", "1.5", "NaN", "inf", ""] {
            assert!(parse(text, Allowed::Whole(0, 5000)).is_err(), "{text}");
        }
        let problem = parse("0,5", Allowed::Number(0.0, 9.0)).unwrap_err();
        assert!(problem.contains("`0,5`") && problem.contains("point"), "{problem}");
        assert!(parse("NaN", Allowed::Number(0.0, 9.0)).is_err());
    }

    #[test]
    fn a_bad_secret_is_not_repeated() {
        let problem = parse("hunter\n2", Allowed::Secret).unwrap_err();
        assert!(!problem.contains("hunter"));
    }
}
