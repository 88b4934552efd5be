//! Puts in order what students really hand in.

use botliga_bots::{Language, START_SCRIPT, starter_files};
use botliga_games::GameKind;

pub(crate) type Files = Vec<(String, Vec<u8>)>;

/// A file with one of these reads its own input, and is a whole program whatever its name.
const SIGNS_OF_A_MAIN_LOOP: [&str; 5] = ["stdin", "input(", "fileinput", "System.in", "main("];

pub(crate) fn tidy(mut files: Files, game: GameKind) -> Files {
    while let Some(wrapper) = folder_around_all(&files) {
        for (name, _) in &mut files {
            name.drain(..wrapper.len());
        }
    }
    if let Some(language) = starter_without_its_loop(&files) {
        for (name, text) in starter_files(game, language).into_iter().flatten() {
            if !has_file(&files, name) {
                files.push((name.to_owned(), text.into_bytes()));
            }
        }
    }
    files
}

/// As an unpacked archive has. It ends with `/`.
fn folder_around_all(files: &Files) -> Option<String> {
    let folder = format!("{}/", files.first()?.0.split_once('/')?.0);
    files.iter().all(|(name, _)| name.starts_with(&folder)).then_some(folder)
}

/// The language, if only the file that an author edits was handed in.
fn starter_without_its_loop(files: &Files) -> Option<Language> {
    let is_only_a_function = |content: &[u8]| {
        let text = String::from_utf8_lossy(content);
        (text.contains("bl_act") || text.contains("act("))
            && !SIGNS_OF_A_MAIN_LOOP.iter().any(|sign| text.contains(sign))
    };
    Language::ALL.into_iter().find(|language| {
        !has_file(files, language.main_file())
            && !has_file(files, START_SCRIPT)
            && files.iter().any(|(name, it)| name == language.bot_file() && is_only_a_function(it))
    })
}

fn has_file(files: &Files, wanted: &str) -> bool {
    files.iter().any(|(name, _)| name == wanted)
}
