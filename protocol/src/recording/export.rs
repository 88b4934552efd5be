//! A recording in forms that other tools read.

use std::io::{self, Write};
use std::path::Path;

use botliga_games::text::plain;
use botliga_games::{Events, Frame, GameKind};
use indexmap::IndexSet;
use serde_json::Value;

use super::{Ending, Line, ReadError, Reader};
use crate::tos::{self, Board, Release, Scoresheet, TextDialect};

const MAX_COLUMNS: usize = 2000;
/// The longest text in a cell. Spreadsheets hold no more.
const MAX_CELL_BYTES: usize = 32_000;
/// Lists of any length, which stay JSON in one cell each.
const LIST_COLUMNS: [&str; 3] = ["events", "chat", "inputs"];

/// Why a recording cannot be exported.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Write(#[from] io::Error),
    #[error("is of {0}, and Tao of Soccer's format holds only classic")]
    WrongGame(GameKind),
}

impl From<csv::Error> for ExportError {
    fn from(error: csv::Error) -> Self {
        match error.into_kind() {
            csv::ErrorKind::Io(error) => Self::Write(error),
            other => Self::Write(io::Error::other(format!("{other:?}"))),
        }
    }
}

/// Writes the recording's own lines.
pub fn export_jsonl(path: &Path, mut output: impl Write) -> Result<Ending, ExportError> {
    let mut reader = Reader::open(path)?;
    writeln!(output, "{}", reader.header_text)?;
    while let Some(line) = reader.next_line()? {
        writeln!(output, "{}", line.text)?;
    }
    output.flush()?;
    Ok(reader.ending())
}

/// Writes the packets that a Tao of Soccer viewer would have received, a line each.
pub fn export_tos(
    path: &Path,
    release: Release,
    mut output: impl Write,
) -> Result<Ending, ExportError> {
    let mut reader = Reader::open(path)?;
    let game = reader.header.setup.game;
    if game != tos::GAME {
        return Err(ExportError::WrongGame(game));
    }
    let dialect = TextDialect::new(release);
    let names = reader.header.teams.clone();
    let sheet = Scoresheet { names, game: 1, games: 1, ..Scoresheet::default() };
    let (mut last_call, mut tick) = (Vec::new(), 0);
    while let Some(line) = reader.next_line()? {
        let frame =
            Frame::from_json(game, &line.json["state"]).map_err(|cause| line.damaged(cause))?;
        let events =
            Events::from_json(game, &line.json["events"]).map_err(|cause| line.damaged(cause))?;
        let board = Board::new(&frame, tick).ok_or(ExportError::WrongGame(game))?;
        let [mut referee, mut view, mut hear] = [const { Vec::new() }; 3];
        if std::mem::replace(&mut last_call, board.call(&sheet)) != last_call {
            board.referee(&sheet, dialect, &mut referee);
        }
        // An imported recording's last line only repeats its last view.
        if !(line.is_result() && reader.header.is_imported) {
            board.view(dialect, &mut view);
        }
        board.hear(&events, dialect, &mut hear);
        for packet in [referee, view, hear].iter().filter(|packet| !packet.is_empty()) {
            output.write_all(packet)?;
            output.write_all(b"\n")?;
        }
        tick += 1;
    }
    output.flush()?;
    Ok(reader.ending())
}

/// Writes a row for each turn, with a column for each number, such as `ball.x`.
pub fn export_csv(path: &Path, output: impl Write) -> Result<Ending, ExportError> {
    let columns = find_columns(path)?;
    let mut table = csv::Writer::from_writer(output);
    table.write_record(columns.iter().map(|name| text_cell(name)))?;
    let mut reader = Reader::open(path)?;
    while let Some(line) = reader.next_line()? {
        if line.is_result() {
            continue;
        }
        let mut row = vec![String::new(); columns.len()];
        for (name, cell) in cells(&line) {
            if let Some(column) = columns.get_index_of(&name) {
                row[column] = cell;
            }
        }
        table.write_record(row)?;
    }
    table.flush()?;
    Ok(reader.ending())
}

/// Reads the whole file for its columns, because a field such as `shoot` is on only some turns.
fn find_columns(path: &Path) -> Result<IndexSet<String>, ReadError> {
    let mut columns = IndexSet::from(["turn".to_owned()]);
    let mut reader = Reader::open(path)?;
    while let Some(line) = reader.next_line()? {
        columns.extend(cells(&line).into_iter().map(|(name, _)| name));
        if columns.len() > MAX_COLUMNS {
            return Err(line.damaged(format!("it needs more than {MAX_COLUMNS} columns")));
        }
    }
    // The state first, then the actions seat by seat, then the lists.
    columns.sort_by_cached_key(|name| {
        let seat = name.strip_prefix("actions.").and_then(|rest| rest.split('.').next());
        let seat = seat.and_then(|seat| seat.parse::<usize>().ok());
        (LIST_COLUMNS.contains(&name.as_str()), seat)
    });
    Ok(columns)
}

fn cells(line: &Line) -> Vec<(String, String)> {
    let mut cells = Vec::new();
    flatten("turn", &line.json["turn"], &mut cells);
    for (name, value) in line.json["state"].as_object().into_iter().flatten() {
        flatten(name, value, &mut cells);
    }
    flatten("actions", &line.json["actions"], &mut cells);
    for name in LIST_COLUMNS {
        let list = &line.json[name];
        let is_filled = list.as_array().is_some_and(|items| !items.is_empty());
        let text = if is_filled { list.to_string() } else { String::new() };
        cells.push((name.to_owned(), text_cell(&text)));
    }
    cells
}

fn flatten(name: &str, value: &Value, cells: &mut Vec<(String, String)>) {
    let name = plain(name, 100);
    match value {
        Value::Null => {}
        Value::Object(fields) => {
            for (field, value) in fields {
                flatten(&format!("{name}.{field}"), value, cells);
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                flatten(&format!("{name}.{index}"), item, cells);
            }
        }
        Value::String(text) => cells.push((name, text_cell(text))),
        Value::Number(_) | Value::Bool(_) => cells.push((name, value.to_string())),
    }
}

/// Text that a spreadsheet will not take for a formula.
pub fn text_cell(text: &str) -> String {
    let text = plain(text, MAX_CELL_BYTES);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_never_a_formula_and_numbers_stay_numbers() {
        let mut cells = Vec::new();
        flatten("a", &serde_json::json!(["=1+1", "\t@x", -5]), &mut cells);
        let values: Vec<&str> = cells.iter().map(|(_, cell)| cell.as_str()).collect();
        assert_eq!(values, ["'=1+1", "' @x", "-5"]);
    }
}
