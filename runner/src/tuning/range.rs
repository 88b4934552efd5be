//! The values that a parameter may take, as in `--param NAME=LOW..HIGH`.

use std::str::FromStr;

use botliga_games::text::quoted;

const MAX_NAME_CHARS: usize = 64;
/// Whole numbers of this size fit every starter's language.
const MAX_MAGNITUDE: f64 = 1e15;

/// A parameter's name and the two ends of its range.
#[derive(Clone, Debug, PartialEq)]
pub struct ParameterRange {
    /// As the bot's code spells it.
    pub name: String,
    /// The least value.
    pub low: f64,
    /// The greatest value.
    pub high: f64,
    /// Both ends were written as whole numbers, with no decimal point.
    pub has_whole_ends: bool,
}

/// Why a text is not a range.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum RangeError {
    /// It lacks the name, the `=` or the `..`.
    #[error("write it as NAME=LOW..HIGH with no spaces, such as keeper_depth=300..1500")]
    Shape,
    /// The name is too long, or has a control character.
    #[error("a name has at most {MAX_NAME_CHARS} characters, and no control character")]
    Name,
    /// An end is not a finite number.
    #[error("{} is not a number from -{MAX_MAGNITUDE:e} to {MAX_MAGNITUDE:e}", quoted(.0))]
    NotANumber(String),
    /// An end has a comma.
    #[error("{} has a comma; write a decimal point, and give each range its own --param", quoted(.0))]
    Comma(String),
    /// The third point could belong to either end.
    #[error("it has three points in a row; write two, as in 0..0.5 or 0..5")]
    ThreePoints,
    /// The first end is the greater.
    #[error("the low end comes first; write {0}")]
    Reversed(String),
    /// It has only one value.
    #[error("both ends are the same, so there is nothing to try")]
    Empty,
}

impl FromStr for ParameterRange {
    type Err = RangeError;

    fn from_str(text: &str) -> Result<Self, RangeError> {
        let (name, ends) = text.split_once('=').ok_or(RangeError::Shape)?;
        let (low_text, high_text) = ends.split_once("..").ok_or(RangeError::Shape)?;
        let [name, low_text, high_text] = [name, low_text, high_text].map(str::trim);
        if [name, low_text, high_text].contains(&"") {
            return Err(RangeError::Shape);
        }
        if name.chars().count() > MAX_NAME_CHARS || name.contains(char::is_control) {
            return Err(RangeError::Name);
        }
        if ends.contains("...") {
            return Err(RangeError::ThreePoints);
        }
        let (low, high) = (read_end(low_text)?, read_end(high_text)?);
        if low > high {
            return Err(RangeError::Reversed(format!("{name}={high_text}..{low_text}")));
        }
        if low == high {
            return Err(RangeError::Empty);
        }
        let has_whole_ends = [low_text, high_text].iter().all(|end| end.parse::<i64>().is_ok());
        Ok(Self { name: name.to_owned(), low, high, has_whole_ends })
    }
}

fn read_end(text: &str) -> Result<f64, RangeError> {
    if text.contains(',') {
        return Err(RangeError::Comma(text.to_owned()));
    }
    let number = text.parse::<f64>().ok().filter(|number| number.abs() <= MAX_MAGNITUDE);
    number.ok_or_else(|| RangeError::NotANumber(text.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_read_as_people_type_it() {
        let ends = |text: &str| {
            let range: ParameterRange = text.parse().unwrap();
            (range.name, range.low, range.high, range.has_whole_ends)
        };
        assert_eq!(ends("depth=1..5"), ("depth".to_owned(), 1.0, 5.0, true));
        assert_eq!(ends(" größe = -2 .. +5.0"), ("größe".to_owned(), -2.0, 5.0, false));
        assert_eq!(ends("x=.5..1e3"), ("x".to_owned(), 0.5, 1000.0, false));
    }

    #[test]
    fn each_mistake_is_named() {
        for (text, error) in [
            ("x", RangeError::Shape),
            ("x=1-5", RangeError::Shape),
            ("=1..5", RangeError::Shape),
            ("x=1..", RangeError::Shape),
            ("x\u{1b}=1..5", RangeError::Name),
            ("x=0...5", RangeError::ThreePoints),
            ("x=0,5..1", RangeError::Comma("0,5".to_owned())),
            ("x=0..inf", RangeError::NotANumber("inf".to_owned())),
            ("x=NaN..1", RangeError::NotANumber("NaN".to_owned())),
            ("x=5..-1.5", RangeError::Reversed("x=-1.5..5".to_owned())),
            ("x=2..2.0", RangeError::Empty),
        ] {
            assert_eq!(text.parse::<ParameterRange>(), Err(error), "{text}");
        }
    }
}
