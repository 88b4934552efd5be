//! Reads and updates a bot's `params.json`.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::Context;
use botliga_bots::{BotCopy, PARAMS_FILE};
use botliga_protocol::typed_file;
use botliga_runner::Values;
use serde_json::Value;

use crate::exit::wrong_call;

/// The values travel in an environment variable, which Windows limits to 32,767 characters.
const MAX_JSON_BYTES: usize = 16 * 1024;

/// What the bot's file held when it was copied.
pub fn read(bot: &BotCopy) -> anyhow::Result<Values> {
    let path = bot.params_path().unwrap_or(PARAMS_FILE.into());
    let values = parse(&path, bot.params_file().unwrap_or_default())?;
    if Value::from(values.clone()).to_string().len() > MAX_JSON_BYTES {
        let (file, limit_kb) = (path.display(), MAX_JSON_BYTES / 1024);
        return Err(wrong_call(format_args!(
            "{file} holds more than {limit_kb} KB; move large tables to another file"
        )));
    }
    Ok(values)
}

/// Changes these values, and keeps the file's others. The file is never left half written.
pub fn update(path: &Path, changes: &Values) -> anyhow::Result<()> {
    let failed = || format!("cannot write {}", path.display());
    let old_content = if path.exists() { fs::read(path).with_context(failed)? } else { Vec::new() };
    let mut values = parse(path, &old_content)?;
    values.extend(changes.clone());
    replace(path, &format!("{:#}\n", Value::from(values))).with_context(failed)
}

/// An empty file holds no values.
fn parse(path: &Path, content: &[u8]) -> anyhow::Result<Values> {
    if content.trim_ascii().is_empty() {
        return Ok(Values::new());
    }
    let located = |problem| wrong_call(format_args!("{}: {problem}", path.display()));
    match typed_file::json_of(content).map_err(located)? {
        Value::Object(values) => Ok(values),
        _ => Err(wrong_call(format_args!(
            "{} must hold one object, such as {{\"keeper_depth\": 700}}",
            path.display()
        ))),
    }
}

fn replace(path: &Path, text: &str) -> std::io::Result<()> {
    // A link is followed, and a new file gets the usual permissions.
    let old_file = fs::File::options().append(true).create(true).open(path)?;
    let permissions = old_file.metadata()?.permissions();
    drop(old_file);
    let path = path.canonicalize()?;
    let mut new_file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    new_file.write_all(text.as_bytes())?;
    new_file.as_file().set_permissions(permissions)?;
    new_file.persist(&path)?;
    Ok(())
}
