//! Small text files as people save them, in any usual encoding.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use botliga_games::json::{self, JsonError};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use serde_json::Value;

const MAX_FILE_BYTES: u64 = 256 * 1024;

/// Why a file cannot be read. The message names the file.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct FileError {
    path: PathBuf,
    problem: Problem,
}

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("is larger than the limit of {} KB", MAX_FILE_BYTES / 1024)]
    TooLarge,
    #[error("is not a text file; save it as UTF-8")]
    NotText,
    #[error("{0}{1}")]
    NotJson(JsonError, &'static str),
}

/// The file's text, with `\n` as its only line end.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    let text = read_bytes(path).and_then(|bytes| text_of(&bytes));
    text.map_err(|problem| FileError { path: path.to_owned(), problem })
}

/// The file's JSON, which may have comments and trailing commas.
pub fn read_json(path: &Path) -> Result<Value, FileError> {
    let parsed = parse_json(read_text(path)?);
    parsed.map_err(|problem| FileError { path: path.to_owned(), problem })
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Problem::TooLarge);
    }
    Ok(bytes)
}

/// As [`read_text`], for a file's content.
pub fn text_of(bytes: &[u8]) -> Result<String, Problem> {
    let encoding_without_bom = match bytes {
        [0, _, ..] => UTF_16BE,
        [_, 0, ..] => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    let (text, _, _) = encoding_without_bom.decode(bytes);
    if text.contains('\0') {
        return Err(Problem::NotText);
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// As [`read_json`], for a file's content.
pub fn json_of(bytes: &[u8]) -> Result<Value, Problem> {
    parse_json(text_of(bytes)?)
}

fn parse_json(mut text: String) -> Result<Value, Problem> {
    // What cannot be stripped is left for the parser, whose message has the line.
    let _ = json_strip_comments::strip(&mut text);
    json::parse(&text).map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or("");
        let is_decimal_comma = |three: &[u8]| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']);
        let hint = if line.as_bytes().windows(3).any(is_decimal_comma) {
            "; if that is a decimal comma, write a point"
        } else {
            ""
        };
        Problem::NotJson(error, hint)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let text = "a = Köln\r\n";
        let utf16 = |text: &str, to_bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(to_bytes).collect()
        };
        let with_bom = format!("\u{feff}{text}");
        for bytes in [
            text.as_bytes().to_vec(),
            with_bom.as_bytes().to_vec(),
            b"a = K\xf6ln\r".to_vec(),
            utf16(&with_bom, u16::to_le_bytes),
            utf16(&with_bom, u16::to_be_bytes),
            utf16(text, u16::to_le_bytes),
        ] {
            assert_eq!(text_of(&bytes).unwrap(), "a = Köln\n");
        }
    }

    #[test]
    fn json_may_have_comments_and_trailing_commas() {
        let value = parse_json("{\"x\": 1, // near\n \"y\": 2, # far\n}".into()).unwrap();
        assert_eq!(value, serde_json::json!({"x": 1, "y": 2}));
    }

    #[test]
    fn a_decimal_comma_in_json_is_refused_by_name() {
        let problem = parse_json("{\"ball\":\n{\"x\": 4500,5}}".into()).unwrap_err();
        let message = problem.to_string();
        assert!(message.contains("`ball`") && message.contains("line 2"), "{message}");
        assert!(message.contains("decimal comma"), "{message}");
    }
}
