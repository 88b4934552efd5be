//! Splits source code into words, texts and symbols. Comments and numbers are dropped.

use crate::Language;

/// The rest of a file is not looked at.
const MAX_TOKENS: usize = 500_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    /// A string literal, with its quotes.
    Text,
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// How many `{` are open.
    pub depth: u32,
    pub line: u32,
    /// Nothing is before it on its line, not even a space.
    pub is_at_margin: bool,
}

impl Token<'_> {
    /// What a string literal says.
    pub fn literal(&self) -> Option<&str> {
        (self.kind == Kind::Text).then(|| self.text.trim_matches(['"', '\'', '`']))
    }
}

pub fn split(source: &str, language: Language) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let (mut rest, mut depth, mut line, mut is_at_margin) = (source, 0u32, 0, true);
    while !rest.is_empty() && tokens.len() < MAX_TOKENS {
        let (kind, length) = next_piece(rest, language);
        let text;
        (text, rest) = rest.split_at(length);
        depth = depth.saturating_sub(u32::from(text == "}"));
        // A table of numbers leaves a long run of commas and signs.
        let is_filler = matches!(text, "," | "-") && tokens.last().is_some_and(|it| it.text == ",");
        if let Some(kind) = kind.filter(|_| !is_filler) {
            tokens.push(Token { kind, text, depth, line, is_at_margin });
        }
        depth += u32::from(text == "{");
        is_at_margin = text == "\n";
        line += u32::from(is_at_margin);
    }
    tokens
}

/// The kind and the length in bytes of what `rest` begins with.
fn next_piece(rest: &str, language: Language) -> (Option<Kind>, usize) {
    let is_in_word = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '$');
    let first = rest.chars().next().unwrap_or_default();
    let line_comment = if language == Language::Python { "#" } else { "//" };
    if rest.starts_with(line_comment) {
        (None, rest.find('\n').unwrap_or(rest.len()))
    } else if rest.starts_with("/*") && language != Language::Python {
        (None, rest[2..].find("*/").map_or(rest.len(), |end| end + 4))
    } else if first.is_ascii_digit() {
        (None, rest.find(|letter| !is_in_word(letter) && letter != '.').unwrap_or(rest.len()))
    } else if is_in_word(first) {
        (Some(Kind::Word), rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len()))
    } else if let Some(quote) = opening_quote(rest, language) {
        (Some(Kind::Text), literal_length(rest, quote, language))
    } else {
        ((!first.is_whitespace()).then_some(Kind::Symbol), first.len_utf8())
    }
}

fn opening_quote(rest: &str, language: Language) -> Option<&'static str> {
    let quotes: &[&str] = match language {
        Language::Python => &["\"\"\"", "'''", "\"", "'"],
        Language::Java => &["\"\"\"", "\"", "'"],
        Language::JavaScript => &["`", "\"", "'"],
        // Any other `'` begins a lifetime.
        Language::Rust if rest.starts_with("'\\") || rest.chars().nth(2) == Some('\'') => {
            &["\"", "'"]
        }
        Language::Rust => &["\""],
        Language::C | Language::Cpp => &["\"", "'"],
    };
    quotes.iter().copied().find(|quote| rest.starts_with(quote))
}

/// Most literals end with their line at the latest, so a stray quote hides little.
fn literal_length(rest: &str, quote: &str, language: Language) -> usize {
    let may_span_lines = quote.len() > 1 || quote == "`" || language == Language::Rust;
    let mut letters = rest.char_indices().skip(quote.len());
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => drop(letters.next()),
            '\n' if !may_span_lines => return at,
            _ if rest[at..].starts_with(quote) => return at + quote.len(),
            _ => {}
        }
    }
    rest.len()
}
