//! A JSON value. Reading a field that is absent or of another type panics, with a message.

use std::fmt::{self, Write};
use std::ops::Index;

#[derive(Clone, Debug, PartialEq)]
pub enum Json {
    Null,
    Flag(bool),
    Number(f64),
    Text(String),
    Array(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    pub fn parse(text: &str) -> Option<Self> {
        Parser { rest: text }.value()
    }

    /// An empty object.
    pub fn object() -> Self {
        Self::Object(Vec::new())
    }

    /// This object, with a field set.
    #[must_use]
    #[track_caller]
    pub fn with(mut self, name: &str, value: impl Into<Self>) -> Self {
        self.set(name, value);
        self
    }

    #[track_caller]
    pub fn set(&mut self, name: &str, value: impl Into<Self>) {
        let Self::Object(fields) = self else { panic!("{self} is not an object") };
        fields.retain(|(known, _)| known != name);
        fields.push((name.to_owned(), value.into()));
    }

    #[track_caller]
    pub fn number(&self) -> f64 {
        let Self::Number(number) = self else { panic!("{self} is not a number") };
        *number
    }

    #[track_caller]
    pub fn whole(&self) -> i64 {
        self.number() as i64
    }

    #[track_caller]
    pub fn flag(&self) -> bool {
        let Self::Flag(flag) = self else { panic!("{self} is not true or false") };
        *flag
    }

    #[track_caller]
    pub fn text(&self) -> &str {
        let Self::Text(text) = self else { panic!("{self} is not a string") };
        text
    }

    #[track_caller]
    pub fn items(&self) -> &[Self] {
        let Self::Array(items) = self else { panic!("{self} is not an array") };
        items
    }
}

impl Index<&str> for Json {
    type Output = Self;

    fn index(&self, name: &str) -> &Self {
        let Self::Object(fields) = self else { panic!("{self} is not an object") };
        let Some((_, value)) = fields.iter().find(|(known, _)| known == name) else {
            panic!("there is no field {name:?}")
        };
        value
    }
}

impl Index<i64> for Json {
    type Output = Self;

    fn index(&self, index: i64) -> &Self {
        &self.items()[index as usize]
    }
}

macro_rules! convert {
    ($($value:ident: $type:ty => $json:expr,)+) => {
        $(impl From<$type> for Json {
            fn from($value: $type) -> Self {
                $json
            }
        })+
    };
}

convert! {
    flag: bool => Self::Flag(flag),
    number: f64 => Self::Number(number),
    number: i32 => Self::Number(number.into()),
    number: i64 => Self::Number(number as f64),
    text: &str => Self::Text(text.to_owned()),
    text: String => Self::Text(text),
    items: Vec<Json> => Self::Array(items),
}

impl fmt::Display for Json {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Null => out.write_str("null"),
            Self::Flag(flag) => write!(out, "{flag}"),
            Self::Number(number) if number.is_finite() => write!(out, "{number}"),
            Self::Number(_) => out.write_str("NaN"),
            Self::Text(text) => out.write_str(&quoted(text)),
            Self::Array(items) => {
                let items: Vec<String> = items.iter().map(Self::to_string).collect();
                write!(out, "[{}]", items.join(","))
            }
            Self::Object(fields) => {
                let field = |(name, value): &(String, Self)| format!("{}:{value}", quoted(name));
                write!(out, "{{{}}}", fields.iter().map(field).collect::<Vec<_>>().join(","))
            }
        }
    }
}

fn quoted(text: &str) -> String {
    let mut out = String::from('"');
    for letter in text.chars() {
        if letter < ' ' || letter == '"' || letter == '\\' {
            let _ = write!(out, "\\u{:04x}", letter as u32);
        } else {
            out.push(letter);
        }
    }
    out + "\""
}

/// It trusts its text, which Botliga wrote, and so takes commas and colons for spaces.
struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn value(&mut self) -> Option<Json> {
        if self.take('{') {
            let mut fields = Vec::new();
            while !self.take('}') {
                let Json::Text(name) = self.value()? else { return None };
                fields.push((name, self.value()?));
            }
            Some(Json::Object(fields))
        } else if self.take('[') {
            let mut items = Vec::new();
            while !self.take(']') {
                items.push(self.value()?);
            }
            Some(Json::Array(items))
        } else if self.take('"') {
            self.rest_of_string().map(Json::Text)
        } else {
            self.word()
        }
    }

    fn take(&mut self, wanted: char) -> bool {
        self.rest = self.rest.trim_start_matches([' ', '\t', '\r', '\n', ',', ':']);
        let Some(rest) = self.rest.strip_prefix(wanted) else { return false };
        self.rest = rest;
        true
    }

    fn word(&mut self) -> Option<Json> {
        let length = self.rest.find([',', ']', '}']).unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(length);
        self.rest = rest;
        match word.trim_end() {
            "null" => Some(Json::Null),
            "true" => Some(Json::Flag(true)),
            "false" => Some(Json::Flag(false)),
            number => number.parse().ok().map(Json::Number),
        }
    }

    fn rest_of_string(&mut self) -> Option<String> {
        let mut text = String::new();
        let mut letters = self.rest.chars();
        loop {
            text.push(match letters.next()? {
                '"' => break,
                '\\' => escaped(&mut letters)?,
                letter => letter,
            });
        }
        self.rest = letters.as_str();
        Some(text)
    }
}

fn escaped(letters: &mut std::str::Chars) -> Option<char> {
    Some(match letters.next()? {
        'b' => '\u{8}',
        'f' => '\u{c}',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'u' => {
            let digits: String = letters.take(4).collect();
            char::from_u32(u32::from_str_radix(&digits, 16).ok()?)?
        }
        letter => letter,
    })
}
