//! `botliga.json`: an optional file that names a bot's game and the file that starts it.

use botliga_games::text::suggestion;
use botliga_protocol::typed_file;
use serde_json::{Map, Value};

use crate::files::{FileTree, paths};
use crate::{HandInError, Remark};

pub const MANIFEST: &str = "botliga.json";
const KEYS: [&str; 2] = ["game", "main"];
/// The first release's starters have no manifest, and name their game in the README's title.
const OLD_README_TITLE: &str = "# A Botliga bot for ";

#[derive(Clone, Debug, Default)]
pub(crate) struct Manifest {
    pub game: Option<String>,
    /// Relative to the manifest's folder.
    pub main: Option<String>,
    pub remarks: Vec<Remark>,
}

impl Manifest {
    /// The manifest of `folder`, which is empty if there is none.
    pub fn of_folder(tree: &FileTree, folder: &str) -> Result<Self, HandInError> {
        let path = paths::join(folder, MANIFEST);
        if !tree.has(&path) {
            let readme = tree.read_small(&paths::join(folder, "README.md"));
            return Ok(Self { game: readme.and_then(|it| game_in_title(&it)), ..Self::default() });
        }
        let content = tree.read_small(&path).ok_or("is too large, or cannot be read".to_owned());
        let parsed = content.and_then(|content| Self::parse(&content));
        parsed.map_err(|problem| HandInError::Manifest { path, problem })
    }

    pub fn parse(content: &[u8]) -> Result<Self, String> {
        let json = typed_file::json_of(content).map_err(|problem| problem.to_string())?;
        let Value::Object(fields) = json else {
            return Err(r#"must be an object, such as {"main": "bot.py"}"#.to_owned());
        };
        let mut manifest = Self::default();
        for (key, value) in fields {
            match (key.trim().to_lowercase().as_str(), value) {
                ("game" | "main", Value::Null) => {}
                ("game" | "main", Value::String(text)) if text.trim().is_empty() => {}
                ("game", Value::String(game)) => manifest.game = Some(game.trim().to_lowercase()),
                ("main", Value::String(main)) => {
                    let inside = paths::follow("", main.trim());
                    manifest.main = Some(inside.ok_or("`main` must be inside this folder")?);
                }
                ("game" | "main", _) => return Err(format!("`{key}` must be a text in quotes")),
                _ if manifest.remarks.len() > KEYS.len() => {}
                _ => {
                    let hint = suggestion(&key, KEYS);
                    manifest.remarks.push(Remark::UnknownManifestKey { key, hint });
                }
            }
        }
        Ok(manifest)
    }

    pub fn to_text(&self) -> String {
        let given = KEYS.into_iter().zip([&self.game, &self.main]);
        let fields = given.filter_map(|(key, value)| Some((key.into(), value.clone()?.into())));
        format!("{:#}\n", Value::Object(fields.collect::<Map<String, Value>>()))
    }
}

fn game_in_title(readme: &[u8]) -> Option<String> {
    let readme = typed_file::text_of(readme).ok()?;
    Some(readme.lines().next()?.strip_prefix(OLD_README_TITLE)?.trim().to_owned())
}
