//! Reads Java's properties syntax. A value may also be followed by a comment.

use std::str::Chars;

/// One `key = value` of a file.
#[derive(Debug, PartialEq)]
pub struct Property {
    /// Where it starts, counted from 1.
    pub line: usize,
    pub key: String,
    pub value: String,
}

pub fn parse(text: &str) -> Vec<Property> {
    let mut properties = Vec::new();
    let mut lines = text.lines().map(str::trim_start).zip(1..);
    while let Some((first, line)) = lines.next() {
        if first.is_empty() || first.starts_with(['#', '!', ';']) {
            continue;
        }
        let mut joined = without_comment(first).to_owned();
        while ends_in_lone_backslash(&joined) {
            joined.pop();
            joined.push_str(lines.next().map_or("", |(next, _)| without_comment(next)));
        }
        let (key, value) = split(&joined);
        properties.push(Property {
            line,
            key: unescape(key),
            value: unescape(without_quotes(value)),
        });
    }
    properties
}

/// A value as it must be written for [`parse`] to read it back.
pub fn escape(value: &str) -> String {
    value.replace('\\', "\\\\").replace('#', "\\#").replace('"', "\\\"")
}

fn without_quotes(value: &str) -> &str {
    let inside = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.unwrap_or(value)
}

fn ends_in_lone_backslash(line: &str) -> bool {
    (line.len() - line.trim_end_matches('\\').len()) % 2 == 1
}

/// A comment starts at a `#` that follows a space, unless that `#` begins the value.
fn without_comment(line: &str) -> &str {
    let value_start = line.len() - split(line).1.len();
    let follows_space = |at: usize| line[..at].ends_with(char::is_whitespace);
    let begins_word = |at: usize| line[at + 1..].starts_with(|c: char| !c.is_whitespace());
    let mut marks = line.match_indices('#').map(|(at, _)| at);
    let comment = marks.find(|&at| follows_space(at) && !(at == value_start && begins_word(at)));
    line[..comment.unwrap_or(line.len())].trim_end()
}

fn split(line: &str) -> (&str, &str) {
    let mut escaped = false;
    let key_end = line.find(|character: char| {
        let separates = !escaped && (character.is_whitespace() || "=:".contains(character));
        escaped = character == '\\' && !escaped;
        separates
    });
    let (key, rest) = line.split_at(key_end.unwrap_or(line.len()));
    let rest = rest.trim_start();
    (key, rest.strip_prefix(['=', ':']).unwrap_or(rest).trim_start())
}

fn unescape(text: &str) -> String {
    // Java's `\uXXXX` escapes are UTF-16 units, and two may make one character.
    let mut units = Vec::new();
    let mut characters = text.chars();
    while let Some(mut character) = characters.next() {
        if character == '\\' {
            if let Some(unit) = take_unicode_escape(&mut characters) {
                units.push(unit);
                continue;
            }
            character = match characters.next() {
                Some('t') => '\t',
                Some('n') => '\n',
                Some('r') => '\r',
                Some('f') => '\u{c}',
                other => other.unwrap_or('\\'),
            };
        }
        units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
    }
    String::from_utf16_lossy(&units)
}

fn take_unicode_escape(characters: &mut Chars) -> Option<u16> {
    let (digits, rest) = characters.as_str().strip_prefix('u')?.split_at_checked(4)?;
    let unit = u16::from_str_radix(digits, 16).ok()?;
    *characters = rest.chars();
    Some(unit)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value_of(text: &str) -> String {
        let mut properties = parse(text);
        assert_eq!((properties.len(), properties[0].key.as_str()), (1, "key"), "{text}");
        properties.remove(0).value
    }

    #[test]
    fn every_separator_reads_alike() {
        for text in [
            "key=a b",
            "key = a b  ",
            "key: a b",
            "  key\ta b",
            "key = \"a b\"",
            "key = a \\\n   b",
        ] {
            assert_eq!(value_of(text), "a b");
        }
    }

    #[test]
    fn a_comment_needs_a_space_before_it() {
        assert_eq!(value_of("key = Ajax  # the hosts"), "Ajax");
        assert_eq!(value_of("key = # none yet"), "");
        assert_eq!(value_of("key = C#"), "C#");
        assert_eq!(value_of("key = #1fan"), "#1fan");
    }

    #[test]
    fn escapes_are_javas() {
        assert_eq!(value_of(r"key = K\u00f6ln \ud83d\ude00 a\\b \#1"), r"Köln 😀 a\b #1");
        let awkward = r#""C:\new #1""#;
        assert_eq!(value_of(&format!("key = {}", escape(awkward))), awkward);
    }

    #[test]
    fn lines_are_counted_through_comments_and_continuations() {
        let lines: Vec<usize> =
            parse("# a\\\na=\\\n1\n\n! b\nb=2").iter().map(|p| p.line).collect();
        assert_eq!(lines, [2, 6]);
    }
}
