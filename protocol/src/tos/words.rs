//! The fields of one packet.

/// What is left to read of a packet.
pub(super) struct Words<'a> {
    rest: &'a str,
    /// Whether it began with the number that every 2.2 packet has.
    pub is_numbered: bool,
}

const SEPARATORS: [char; 3] = [' ', '(', ')'];

impl<'a> Words<'a> {
    /// The packet's letter, and its fields. Whatever follows its closing `)` is ignored.
    pub fn open(packet: &'a str) -> Option<(char, Self)> {
        let (inside, _) = packet.strip_prefix('(')?.rsplit_once(')')?;
        let mut words = Self { rest: inside, is_numbered: false };
        let mut first = words.word()?;
        if first.parse::<i64>().is_ok() {
            words.is_numbered = true;
            first = words.word()?;
        }
        let letter = first.chars().next()?;
        // Only a view has brackets of its own inside.
        if letter != 'v' {
            words.rest = words.rest.split(')').next()?;
        }
        Some((letter, words))
    }

    pub fn word(&mut self) -> Option<&'a str> {
        let from_word = self.rest.trim_start_matches(SEPARATORS);
        let (word, rest) =
            from_word.split_at(from_word.find(SEPARATORS).unwrap_or(from_word.len()));
        self.rest = rest;
        (!word.is_empty()).then_some(word)
    }

    /// Only a field's first letter counts.
    pub fn letter(&mut self) -> Option<char> {
        self.word()?.chars().next()
    }

    pub fn whole<T: std::str::FromStr>(&mut self) -> Option<T> {
        self.word()?.parse().ok()
    }

    /// A finite Java floating-point literal, truncated toward zero.
    pub fn truncated(&mut self) -> Option<i64> {
        let number: f64 = self.word()?.trim_end_matches(['d', 'D', 'f', 'F']).parse().ok()?;
        number.is_finite().then_some(number as i64)
    }

    /// Free text, which runs from after one space to the end.
    pub fn text(self) -> &'a str {
        self.rest.strip_prefix(' ').unwrap_or(self.rest)
    }

    /// The bracketed entries that end a `view`.
    pub fn entries(self) -> impl Iterator<Item = Words<'a>> {
        let is_numbered = self.is_numbered;
        self.rest.split('(').skip(1).map(move |rest| Words { rest, is_numbered })
    }
}
