//! Changes a copy of a bot's files so that it builds here as it did in its author's editor.

mod java;
mod javascript;
mod rust;

use std::collections::BTreeSet;

use botliga_protocol::typed_file;

use super::is_in_starter;
use crate::code::{Sources, language_of, without_txt};
use crate::files::paths::{before_copying, beside, extension_of, name_of, stem_of};
use crate::files::{File, FileTree};
use crate::{HandInError, Language, MANIFEST, START_SCRIPT};

const UTF_8_BOM: &[u8] = b"\xef\xbb\xbf";
const MAX_SCRIPT_BYTES: u64 = 1 << 20;
const MAX_RENAMED_FILES: usize = 200;

type Result<T = ()> = std::result::Result<T, HandInError>;

/// Undoes the marks of a second download, such as `tactics (1).py`, and Notepad's `.txt`, where
/// the first name is the one that is wanted. Returns whether anything was renamed.
pub(super) fn restore_names(tree: &mut FileTree, sources: &Sources) -> bool {
    let all: BTreeSet<&str> = sources.iter().map(|(path, _)| path).collect();
    let is_wanted = |path: &str, original: &str| {
        let (name, stem) = (name_of(original), stem_of(original));
        let mut starters_files = Language::ALL.iter().flat_map(|it| it.shared_files());
        let is_imported = |import: &String| import.split(['.', '/']).any(|part| part == stem);
        let is_used = match language_of(original) {
            Some(_) => sources.any(&all, |facts| facts.imports.iter().any(is_imported)),
            None => sources.mention(&all, name),
        };
        [MANIFEST, START_SCRIPT].contains(&name)
            || starters_files.any(|(known, _)| *known == name)
            || (is_used && !sources.mention(&all, name_of(path)))
    };
    let originals = tree.paths().filter_map(|path| {
        let bare = Some(without_txt(path)).filter(|it| *it != path && name_of(it).contains('.'));
        Some((path.to_owned(), bare.map(String::from).or_else(|| before_copying(path))?))
    });
    let mut has_renamed = false;
    for (path, original) in originals.take(MAX_RENAMED_FILES).collect::<Vec<_>>() {
        if !tree.has(&original) && is_wanted(&path, &original) {
            tree.rename(&path, original);
            has_renamed = true;
        }
    }
    has_renamed
}

/// A shell takes the line ends and the BOM of a Windows editor for parts of words.
pub fn for_a_shell(name: &str, content: &[u8]) -> Option<Vec<u8>> {
    let text = str::from_utf8(content).ok().filter(|_| extension_of(name) == "sh")?;
    let repaired = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    (repaired != text).then(|| repaired.into_bytes())
}

pub(super) struct Repairs<'a> {
    pub tree: &'a mut FileTree,
    /// As they were before any repair.
    pub sources: &'a Sources,
    /// It follows a renaming.
    pub main: String,
    pub is_changed: bool,
}

impl Repairs<'_> {
    pub fn make(&mut self) -> Result {
        self.repair_shell_scripts()?;
        let (sources, main) = (self.sources, self.main.clone());
        let Some(source) = sources.get(&main) else { return Ok(()) };
        let own = sources.of_bot(&main);
        for path in &own {
            self.repair_text(path)?;
        }
        let is_starter = is_in_starter(&main, |path| self.tree.has(path));
        let function = sources.function_of(&main);
        // The first release's loops in C, C++ and Rust call only `bl_act`.
        let their_loop = sources.get(&beside(&main, source.language.main_file()));
        let has_old_loop = their_loop.is_some_and(|it| !it.facts.words.contains("act"))
            && !source.facts.words.contains("bl_act");
        let needs_loop = function.is_some() && (!is_starter || has_old_loop);
        if needs_loop && has_old_loop {
            self.tree.files.remove(&beside(&main, source.language.main_file()));
        }
        match source.language {
            Language::Python => {}
            Language::JavaScript => self.repair_javascript(source, function, is_starter)?,
            Language::Java => self.repair_java(source, &own, function.is_some())?,
            Language::Rust if needs_loop => self.add_rust_loop(),
            Language::Rust => {}
            Language::C | Language::Cpp if needs_loop => self.add_missing(source.language, &own),
            Language::C | Language::Cpp => {}
        }
        self.repair_extension(source.language);
        Ok(())
    }

    fn repair_shell_scripts(&mut self) -> Result {
        if extension_of(&self.main) != "sh" {
            return Ok(());
        }
        let is_script = |(path, file): &(&String, &File)| {
            extension_of(path) == "sh" && file.bytes <= MAX_SCRIPT_BYTES
        };
        let scripts = self.tree.files.iter().filter(is_script).map(|(path, _)| path.clone());
        for path in scripts.take(MAX_RENAMED_FILES).collect::<Vec<_>>() {
            if let Some(repaired) = for_a_shell(&path, &self.read(&path)?) {
                self.write(&path, repaired);
            }
        }
        Ok(())
    }

    /// Saves a source as UTF-8 if its compiler needs that, and corrects the paths in it.
    fn repair_text(&mut self, path: &str) -> Result {
        let Some(source) = self.sources.get(path) else { return Ok(()) };
        let (content, mut text) = (self.read(path)?, self.text(path)?);
        let misspellings = source.references.iter().filter_map(|it| it.misspelling.as_ref());
        let mut is_misspelt = false;
        for (written, right) in misspellings {
            for quote in ['"', '\''] {
                text = text.replace(&format!("{quote}{written}{quote}"), &format!("\"{right}\""));
            }
            is_misspelt = true;
        }
        if is_misspelt || !is_readable_by(source.language, &content) {
            self.write(path, text);
        }
        Ok(())
    }

    /// Tools go by a file's ending, and `bot.py.txt` or `BOT.C` misleads them.
    fn repair_extension(&mut self, language: Language) {
        let bare = without_txt(&self.main);
        let stem = bare.rsplit_once('.').map_or(bare, |(stem, _)| stem);
        let right = format!("{stem}.{}", extension_of(bare));
        if language != Language::Python && right != self.main && !self.tree.has(&right) {
            self.rename_main(right);
        }
    }

    /// Puts the main loop beside the bot's file, and its header too unless the bot has one.
    fn add_missing(&mut self, language: Language, own: &BTreeSet<&str>) {
        for (name, text) in language.shared_files() {
            let path = beside(&self.main, name);
            if !self.tree.has(&path) && !own.iter().any(|path| name_of(path) == *name) {
                self.write(&path, *text);
            }
        }
    }

    fn rename_main(&mut self, to: String) {
        self.tree.rename(&self.main, to.clone());
        (self.main, self.is_changed) = (to, true);
    }

    fn read(&self, path: &str) -> Result<Vec<u8>> {
        self.tree.files.get(path).map_or(Ok(Vec::new()), |file| file.read(path))
    }

    /// `path` is a source that has been scanned, so it is text.
    fn text(&self, path: &str) -> Result<String> {
        Ok(typed_file::text_of(&self.read(path)?).unwrap_or_default())
    }

    fn write(&mut self, path: &str, content: impl Into<Vec<u8>>) {
        self.tree.files.insert(path.to_owned(), File::in_memory(content));
        self.is_changed = true;
    }
}

/// Whether the language's tools take the encoding that `content` has.
fn is_readable_by(language: Language, content: &[u8]) -> bool {
    let is_utf_16 = content.iter().take(4).any(|byte| *byte == 0);
    let is_utf_8 = str::from_utf8(content).is_ok();
    let first_lines = || content.split(|byte| *byte == b'\n').take(2);
    let names_its_encoding = || first_lines().any(|line| line.windows(6).any(|it| it == b"coding"));
    !is_utf_16
        && match language {
            Language::Python => is_utf_8 || names_its_encoding(),
            Language::Java => is_utf_8 && !content.starts_with(UTF_8_BOM),
            Language::Rust => is_utf_8,
            Language::JavaScript | Language::C | Language::Cpp => true,
        }
}
