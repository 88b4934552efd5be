//! *Unstable.* Reads JSON as programs really write it.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::text::quoted;

/// JSON whose shape only its game knows. A binary format holds it as text.
#[derive(Clone, Debug, PartialEq)]
pub struct AnyJson(pub Value);

impl Serialize for AnyJson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            self.0.serialize(serializer)
        } else {
            serializer.serialize_str(&self.0.to_string())
        }
    }
}

impl<'de> Deserialize<'de> for AnyJson {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        if source.is_human_readable() {
            Value::deserialize(source).map(Self)
        } else {
            serde_json::from_str(&String::deserialize(source)?).map(Self).map_err(D::Error::custom)
        }
    }
}

/// Text that is not JSON.
#[derive(Debug, thiserror::Error)]
#[error("broken JSON{}: {cause}", self.place())]
pub struct JsonError {
    /// The field that was being read, if any.
    field: Option<String>,
    cause: serde_json::Error,
}

impl JsonError {
    fn place(&self) -> String {
        let field = self.field.as_deref();
        field.map_or_else(String::new, |field| format!(" at {}", quoted(field)))
    }

    /// The line of the fault, counted from 1.
    pub fn line(&self) -> usize {
        self.cause.line()
    }

    /// The message without its line and column, so that one mistake always reads the same.
    pub fn without_position(&self) -> String {
        let message = self.to_string();
        let end = message.rfind(" at line ").unwrap_or(message.len());
        message[..end].to_owned()
    }
}

/// Parses JSON. `NaN` and `Infinity` become strings and `1e999` the largest number, so that
/// the reader of the field can refuse or clamp them by name.
pub fn parse(text: &str) -> Result<Value, JsonError> {
    serde_json::from_str(text).or_else(|_| {
        let text = respell_non_finite(text);
        serde_json::from_str(&text)
            .map_err(|cause| JsonError { field: failing_field(&text), cause })
    })
}

fn failing_field(text: &str) -> Option<String> {
    let mut source = serde_json::Deserializer::from_str(text);
    let error = serde_path_to_error::deserialize::<_, Value>(&mut source).err()?;
    let path = error.path().to_string();
    let field = path.trim_end_matches(['?', '.']);
    (!field.is_empty()).then(|| field.to_owned())
}

fn respell_non_finite(text: &str) -> String {
    let mut respelled = String::with_capacity(text.len());
    let mut rest = text;
    while !rest.is_empty() {
        let (token, after) = rest.split_at(token_length(rest));
        let has_digits = token.contains(|c: char| c.is_ascii_digit());
        match token.parse::<f64>() {
            Ok(number) if number.is_infinite() && has_digits => {
                respelled.push_str(if number > 0.0 { "1e308" } else { "-1e308" });
            }
            Ok(number) if !number.is_finite() => respelled.extend(["\"", token, "\""]),
            _ => respelled.push_str(token),
        }
        rest = after;
    }
    respelled
}

/// The length of the string, word or single character that `text` starts with.
fn token_length(text: &str) -> usize {
    if let Some(inside) = text.strip_prefix('"') {
        let mut escaped = false;
        let closing_quote = inside.find(|character| {
            let closes = character == '"' && !escaped;
            escaped = character == '\\' && !escaped;
            closes
        });
        return closing_quote.map_or(text.len(), |offset| offset + 2);
    }
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || "+-.".contains(c);
    match text.find(|character| !is_in_word(character)) {
        Some(0) => text.chars().next().map_or(0, char::len_utf8),
        Some(word_length) => word_length,
        None => text.len(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn non_finite_numbers_reach_the_field_reader() {
        let value = parse(r#"{"a": NaN, "b": -Infinity, "c": -1e999, "d": "é \" NaN"}"#).unwrap();
        let expected = json!({"a": "NaN", "b": "-Infinity", "c": -1e308, "d": "é \" NaN"});
        assert_eq!(value, expected);
    }

    #[test]
    fn broken_json_names_the_field() {
        let error = parse(r#"{"cmd_vel": {"vx": True}}"#).unwrap_err();
        assert_eq!(error.without_position(), "broken JSON at `cmd_vel.vx`: expected value");
    }

    #[test]
    fn deep_json_is_refused() {
        let error = parse(&"[".repeat(60_000)).unwrap_err();
        assert!(error.to_string().contains("recursion limit"));
    }
}
