//! The source files of a hand-in: what each defines, and which others it uses.

mod facts;
mod references;
mod tokens;

use std::collections::BTreeSet;

use botliga_protocol::typed_file;
pub use facts::{FUNCTION_NAMES, Facts};
use references::{Index, Reference};

use crate::Language;
use crate::files::FileTree;
use crate::files::paths::{before_copying, depth_of, extension_of, folder_of, name_of};

/// The shallowest files are read first, until one of these limits is reached.
const MAX_SOURCES: usize = 500;
const MAX_SOURCE_BYTES: u64 = 16 << 20;
const HEADER_EXTENSIONS: [&str; 5] = ["h", "hpp", "hh", "hxx", "inc"];

#[derive(Clone, Debug)]
pub struct Source {
    pub language: Language,
    pub is_header: bool,
    pub facts: Facts,
    pub references: Vec<Reference>,
    /// The places in [`Sources`] of this file and of all that it uses, even indirectly. Sorted.
    reached: Vec<usize>,
    /// Of its text without spaces, so that line ends and indentation do not matter.
    pub digest: blake3::Hash,
}

/// Sorted by path.
#[derive(Clone, Debug, Default)]
pub struct Sources(Vec<(String, Source)>);

/// The language that a file's name shows. Notepad may have added `.txt` to it.
pub fn language_of(path: &str) -> Option<Language> {
    match &*extension_of(without_txt(path)) {
        "py" | "pyw" => Some(Language::Python),
        "js" | "mjs" | "cjs" => Some(Language::JavaScript),
        "java" => Some(Language::Java),
        "c" => Some(Language::C),
        "cpp" | "cc" | "cxx" | "c++" => Some(Language::Cpp),
        "rs" => Some(Language::Rust),
        other => HEADER_EXTENSIONS.contains(&other).then_some(Language::Cpp),
    }
}

/// Whether its name is that of a source file in one of the starters' languages.
pub fn is_source_file(path: &str) -> bool {
    language_of(path).is_some()
}

pub fn without_txt(path: &str) -> &str {
    path.rsplit_once('.').filter(|(_, it)| it.eq_ignore_ascii_case("txt")).map_or(path, |it| it.0)
}

pub fn digest_of_text(text: &str) -> blake3::Hash {
    blake3::hash(text.split_whitespace().collect::<String>().as_bytes())
}

impl Source {
    pub fn new(path: &str, content: &[u8]) -> Option<Self> {
        let (language, text) = (language_of(path)?, typed_file::text_of(content).ok()?);
        Some(Self {
            language,
            is_header: HEADER_EXTENSIONS.contains(&&*extension_of(without_txt(path))),
            facts: Facts::of(&text, language),
            references: Vec::new(),
            reached: Vec::new(),
            digest: digest_of_text(&text),
        })
    }
}

impl Sources {
    /// A file that cannot be read is passed over here, and reported if it is ever copied.
    pub fn scan(tree: &FileTree) -> Self {
        let is_own = |path: &str| !path.split('/').any(|part| part == "node_modules");
        let files = tree.files.iter().filter(|(it, _)| language_of(it).is_some() && is_own(it));
        let mut files: Vec<_> = files.collect();
        files.sort_by_key(|(path, _)| depth_of(path));
        let (mut sources, mut bytes_left) = (Self::default(), MAX_SOURCE_BYTES);
        for (path, file) in files.into_iter().take(MAX_SOURCES) {
            let Some(rest) = bytes_left.checked_sub(file.bytes) else { continue };
            bytes_left = rest;
            let source = file.read(path).ok().and_then(|content| Source::new(path, &content));
            sources.0.extend(source.map(|source| (path.clone(), source)));
        }
        sources.0.sort_by(|first, second| first.0.cmp(&second.0));
        sources.link();
        sources
    }

    fn link(&mut self) {
        let index = Index::new(self);
        let references: Vec<_> = self.iter().map(|(path, it)| index.references(path, it)).collect();
        let places_of = |references: &Vec<Reference>| -> BTreeSet<usize> {
            references.iter().filter_map(|it| self.place_of(&it.path)).collect()
        };
        let uses: Vec<Vec<usize>> = references.iter().map(places_of).map(Vec::from_iter).collect();
        for (place, ((_, source), references)) in self.0.iter_mut().zip(references).enumerate() {
            (source.references, source.reached) = (references, reachable(place, &uses));
        }
    }

    fn place_of(&self, path: &str) -> Option<usize> {
        self.0.binary_search_by(|(known, _)| known.as_str().cmp(path)).ok()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Source)> {
        self.0.iter().map(|(path, source)| (path.as_str(), source))
    }

    pub fn get(&self, path: &str) -> Option<&Source> {
        Some(&self.0[self.place_of(path)?].1)
    }

    pub fn has(&self, path: &str) -> bool {
        self.place_of(path).is_some()
    }

    /// The files `first`, those that they use, those that these use, and so on.
    pub fn reached_from<'a>(
        &'a self,
        first: impl IntoIterator<Item = &'a str>,
    ) -> BTreeSet<&'a str> {
        let mut reached: BTreeSet<&str> = first.into_iter().collect();
        let sources = reached.iter().filter_map(|path| self.get(path));
        let places: BTreeSet<usize> = sources.flat_map(|it| it.reached.iter().copied()).collect();
        reached.extend(places.into_iter().map(|place| self.0[place].0.as_str()));
        reached
    }

    /// Whether `from` uses `to`, even indirectly.
    pub fn uses(&self, from: &str, to: &str) -> bool {
        let both = self.get(from).zip(self.place_of(to));
        both.is_some_and(|(source, place)| source.reached.binary_search(&place).is_ok())
    }

    /// The source files of the bot whose main file is `main`.
    pub fn of_bot<'a>(&'a self, main: &'a str) -> BTreeSet<&'a str> {
        let reached = self.reached_from([main]);
        // C links with files that it never names, and Java may load a class by its name.
        let uses_neighbours = match language_of(main) {
            Some(Language::C | Language::Cpp) => true,
            Some(Language::Java) => self.any(&reached, |facts| facts.words.contains("forName")),
            _ => false,
        };
        let neighbours = self.iter().filter(|(path, source)| {
            uses_neighbours
                && folder_of(path) == folder_of(main)
                && self.is_helper(path, source, main)
        });
        self.reached_from(neighbours.map(|(path, _)| path).chain([main]))
    }

    /// Whether the file at `main` is a whole program, which reads its own input.
    pub fn is_program(&self, main: &str) -> bool {
        let Some(source) = self.get(main).filter(|source| source.facts.has_main) else {
            return false;
        };
        // A helper's loop counts only if this file can be giving its function to that loop.
        let facts = &source.facts;
        let may_use_loop =
            facts.function.is_none() || facts.passes_function || !source.language.is_script();
        let mut helpers = self.reached_from([main]);
        // A function uses its own main loop for `simulate` and `param`.
        helpers.retain(|path| !is_starters_loop(path));
        facts.reads_input || (may_use_loop && self.any(&helpers, |facts| facts.reads_input))
    }

    /// The name of the bot's function, if the file at `main` has one and needs a loop to call it.
    pub fn function_of(&self, main: &str) -> Option<&'static str> {
        let Source { facts, language, .. } = self.get(main)?;
        let is_linked_with_main = facts.has_main && matches!(language, Language::C | Language::Cpp);
        let function = facts.function.or(facts.imported_function);
        function.filter(|_| !is_linked_with_main && !self.is_program(main))
    }

    /// Whether it reads its input itself and has no function, as when a starter's file is replaced.
    pub fn is_only_a_program(&self, main: &str) -> bool {
        self.get(main).is_some_and(|Source { facts, .. }| {
            facts.has_main
                && facts.reads_input
                && facts.function.or(facts.imported_function).is_none()
        })
    }

    /// Whether a string literal in one of `files` is a path to a file called `name`.
    pub fn mention(&self, files: &BTreeSet<&str>, name: &str) -> bool {
        self.any(files, |facts| facts.literals.iter().any(|literal| name_of(literal) == name))
    }

    pub fn any(&self, files: &BTreeSet<&str>, test: impl Fn(&Facts) -> bool) -> bool {
        files.iter().filter_map(|path| self.get(path)).any(|source| test(&source.facts))
    }

    /// Not another bot, another program, or a second copy of a helper.
    fn is_helper(&self, path: &str, source: &Source, main: &str) -> bool {
        let own_function = self.get(main).and_then(|main| main.facts.function);
        let is_rival = source.facts.function.is_some() && source.facts.function == own_function;
        let is_copy = before_copying(path).is_some_and(|original| self.has(&original));
        let is_same_language = Some(source.language) == language_of(main) && !source.is_header;
        is_same_language && !is_rival && !source.facts.has_main && !is_copy
    }
}

/// `uses` lists what each file uses directly.
fn reachable(first: usize, uses: &[Vec<usize>]) -> Vec<usize> {
    let (mut is_reached, mut waiting) = (vec![false; uses.len()], vec![first]);
    while let Some(place) = waiting.pop() {
        if !std::mem::replace(&mut is_reached[place], true) {
            waiting.extend(uses[place].iter().filter(|used| !is_reached[**used]));
        }
    }
    (0..uses.len()).filter(|place| is_reached[*place]).collect()
}

/// Whether it has the name of the file that holds a starter's main loop.
pub fn is_starters_loop(path: &str) -> bool {
    let name = name_of(path);
    name == crate::starters::JAVASCRIPT_LOADER.0
        || Language::ALL.iter().any(|it| it.main_file() == name)
}
