//! Reads the fields of a JSON object, with messages that name the field.

use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use crate::text::{quoted, suggestion};

/// The most warnings that one object gives.
const MAX_WARNINGS: usize = 8;

/// Who wrote the JSON, which decides how forgiving its reader is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Author {
    /// Names are exact, and a number out of range is clamped, because the match goes on.
    Bot,
    /// Letter case is ignored, and a number out of range is refused, because the person can mend it.
    Person,
}

/// A field that cannot be used. The message names it.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct FieldError(pub String);

/// The result of reading a field.
pub type FieldResult<T> = Result<T, FieldError>;

/// An object being read. A field that is absent or `null` reads as `None`.
pub struct Fields<'a> {
    object: &'a Map<String, Value>,
    /// Empty at the top, and otherwise like `robots[2].`.
    prefix: String,
    author: Author,
    known_names: Vec<&'static str>,
    warnings: &'a mut Vec<String>,
}

/// Reads an object with `reader`, then warns of each field that it did not ask for.
pub fn read<T>(
    value: &Value,
    author: Author,
    warnings: &mut Vec<String>,
    reader: impl FnOnce(&mut Fields) -> FieldResult<T>,
) -> FieldResult<T> {
    let Value::Object(object) = value else {
        let message = format!("expected a JSON object, not {}", describe(value));
        return Err(FieldError(message));
    };
    let fields =
        Fields { object, prefix: String::new(), author, known_names: Vec::new(), warnings };
    fields.read_with(reader)
}

impl<'a> Fields<'a> {
    /// A whole number. A fraction is rounded.
    pub fn whole(
        &mut self,
        name: &'static str,
        range: RangeInclusive<i64>,
    ) -> FieldResult<Option<i64>> {
        let value = self.get(name)?;
        value.map(|value| self.as_whole(name, value, &range)).transpose()
    }

    /// Any number.
    pub fn number(&mut self, name: &'static str) -> FieldResult<Option<f64>> {
        self.typed(name, "a number", Value::as_f64)
    }

    /// A list of two whole numbers, such as a score.
    pub fn pair(
        &mut self,
        name: &'static str,
        range: RangeInclusive<i64>,
    ) -> FieldResult<Option<[i64; 2]>> {
        match self.list(name)?.map(Vec::as_slice) {
            None => Ok(None),
            Some([first, second]) => Ok(Some([
                self.as_whole(name, first, &range)?,
                self.as_whole(name, second, &range)?,
            ])),
            Some(_) => Err(self.error(name, "must hold two numbers")),
        }
    }

    /// The `seat` of an object in a list, which is its `index` there if it is left out.
    pub fn seat(&mut self, index: usize, seat_count: usize) -> FieldResult<usize> {
        match self.whole("seat", 0..=seat_count as i64 - 1)? {
            Some(seat) => Ok(seat as usize),
            None if index < seat_count => Ok(index),
            None => Err(self.error("seat", "is missing, and the list is longer than the teams")),
        }
    }

    /// `true` or `false`.
    pub fn switch(&mut self, name: &'static str) -> FieldResult<Option<bool>> {
        self.typed(name, "true or false", Value::as_bool)
    }

    /// A string.
    pub fn text(&mut self, name: &'static str) -> FieldResult<Option<&'a str>> {
        self.typed(name, "a string", Value::as_str)
    }

    /// The value that goes with one of a few words.
    pub fn choice<T: Copy>(
        &mut self,
        name: &'static str,
        options: &[(&str, T)],
    ) -> FieldResult<Option<T>> {
        let Some(word) = self.text(name)? else {
            return Ok(None);
        };
        match options.iter().find(|(option, _)| self.is_same(word, option)) {
            Some((_, value)) => Ok(Some(*value)),
            None => {
                let words: Vec<&str> = options.iter().map(|(option, _)| *option).collect();
                let problem = format!("must be one of {}, not {}", words.join(", "), quoted(word));
                Err(self.error(name, &problem))
            }
        }
    }

    /// Reads an object inside this one with `reader`.
    pub fn object<T>(
        &mut self,
        name: &'static str,
        reader: impl FnOnce(&mut Fields) -> FieldResult<T>,
    ) -> FieldResult<Option<T>> {
        let value = self.get(name)?;
        value.map(|value| self.as_object(name, value, reader)).transpose()
    }

    /// Reads each object of a list. `reader` is also given its position.
    pub fn each_object(
        &mut self,
        name: &'static str,
        mut reader: impl FnMut(usize, &mut Fields) -> FieldResult<()>,
    ) -> FieldResult<()> {
        for (index, item) in self.list(name)?.into_iter().flatten().enumerate() {
            self.as_object(&format!("{name}[{index}]"), item, |fields| reader(index, fields))?;
        }
        Ok(())
    }

    /// Accepts these fields without reading them.
    pub fn allow(&mut self, names: &[&'static str]) {
        self.known_names.extend(names);
    }

    /// An error about a field of this object. `problem` continues a sentence about it.
    pub fn error(&self, name: &str, problem: &str) -> FieldError {
        FieldError(self.sentence(name, problem))
    }

    /// An error about this whole object, which is inside another.
    pub fn error_in_whole(&self, problem: &str) -> FieldError {
        FieldError(format!("{} {problem}", quoted(self.prefix.trim_end_matches('.'))))
    }

    /// Adds a warning about a field of this object. `problem` continues a sentence about it.
    pub fn warn(&mut self, name: &str, problem: &str) {
        self.pass_on(self.sentence(name, problem));
    }

    /// Adds a warning that is already a whole sentence.
    pub fn pass_on(&mut self, warning: String) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(warning);
        }
    }

    fn sentence(&self, name: &str, problem: &str) -> String {
        format!("{} {problem}", quoted(&format!("{}{name}", self.prefix)))
    }

    fn read_with<T>(
        mut self,
        reader: impl FnOnce(&mut Fields) -> FieldResult<T>,
    ) -> FieldResult<T> {
        let value = reader(&mut self)?;
        for key in self.object.keys() {
            let is_known = self.known_names.iter().any(|name| self.is_same(key, name));
            if !is_known && self.warnings.len() < MAX_WARNINGS {
                let hint = suggestion(key, self.known_names.iter().copied());
                self.warn(key, &format!("is an unknown field and is ignored{hint}"));
            }
        }
        Ok(value)
    }

    fn is_same(&self, written: &str, name: &str) -> bool {
        match self.author {
            Author::Bot => written == name,
            Author::Person => written.trim().eq_ignore_ascii_case(name),
        }
    }

    /// A field as it was written.
    pub fn get(&mut self, name: &'static str) -> FieldResult<Option<&'a Value>> {
        self.known_names.push(name);
        let mut found = self.object.iter().filter(|(key, _)| self.is_same(key, name));
        let first = found.next().map(|(_, value)| value);
        if found.next().is_some() {
            return Err(self.error(name, "is given twice"));
        }
        Ok(first.filter(|value| !value.is_null()))
    }

    fn typed<T>(
        &mut self,
        name: &'static str,
        expected: &str,
        convert: impl FnOnce(&'a Value) -> Option<T>,
    ) -> FieldResult<Option<T>> {
        let Some(value) = self.get(name)? else {
            return Ok(None);
        };
        let converted = convert(value).ok_or_else(|| self.wrong_type(name, expected, value))?;
        Ok(Some(converted))
    }

    fn list(&mut self, name: &'static str) -> FieldResult<Option<&'a Vec<Value>>> {
        self.typed(name, "a list", Value::as_array)
    }

    fn as_whole(
        &mut self,
        name: &str,
        value: &Value,
        range: &RangeInclusive<i64>,
    ) -> FieldResult<i64> {
        let number = value.as_f64();
        let number = number.ok_or_else(|| self.wrong_type(name, "a number", value))?;
        // The cast saturates, so a number beyond 64 bits is merely out of range.
        let whole = number.round() as i64;
        let (min, max) = (*range.start(), *range.end());
        if !range.contains(&whole) {
            if self.author == Author::Person {
                return Err(self.error(name, &format!("must be from {min} to {max}, not {value}")));
            }
            self.warn(name, &format!("is outside {min} to {max} and is clamped"));
        }
        Ok(whole.clamp(min, max))
    }

    /// Reads `value`, which must be an object, as if it were the field `name`.
    pub fn as_object<T>(
        &mut self,
        name: &str,
        value: &Value,
        reader: impl FnOnce(&mut Fields) -> FieldResult<T>,
    ) -> FieldResult<T> {
        let object = value.as_object();
        let inner = Fields {
            object: object.ok_or_else(|| self.wrong_type(name, "an object", value))?,
            prefix: format!("{}{name}.", self.prefix),
            author: self.author,
            known_names: Vec::new(),
            warnings: self.warnings,
        };
        inner.read_with(reader)
    }

    fn wrong_type(&self, name: &str, expected: &str, value: &Value) -> FieldError {
        self.error(name, &format!("must be {expected}, not {}", describe(value)))
    }
}

/// Says what a value is without repeating it, so that one mistake makes one message.
fn describe(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "true or false",
        Value::Number(_) => "a number",
        Value::String(text) => match text.parse::<f64>() {
            Ok(number) if number.is_nan() => "NaN",
            Ok(number) if number.is_infinite() => "Infinity",
            _ => "a string",
        },
        Value::Array(_) => "a list",
        Value::Object(_) => "an object",
    }
}
