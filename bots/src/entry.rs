//! A bot as a league keeps it: a set of files that is ready to build, or a house bot's name.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use botliga_games::GameKind;
use botliga_games::text::{plain, suggestion};

use crate::code::language_of;
use crate::files::paths::extension_of;
use crate::files::{File, FileTree, Links};
use crate::hand_in::is_executable;
use crate::manifest::{MANIFEST, Manifest};
use crate::program::command_words;
use crate::recipe::Place;
use crate::{BUILD_FOLDER, Findings, FoundBot, HandIn, HandInError, Language, NameProblem};
use crate::{Recipe, START_SCRIPT};

pub const MAX_ENTRY_FILES: usize = 200;
pub const MAX_ENTRY_BYTES: usize = 8 << 20;
pub(crate) const MAX_PATH_BYTES: usize = 200;
/// A refusal for size names this many files or folders.
const CULPRITS_NAMED: usize = 3;

type Result<T> = std::result::Result<T, HandInError>;

#[derive(Clone, Debug)]
pub struct Entry {
    kind: EntryKind,
    files: BTreeMap<String, Vec<u8>>,
    digest: String,
}

#[derive(Clone, Debug)]
pub enum EntryKind {
    House(&'static str),
    Program(Recipe),
}

impl Entry {
    pub fn house(game: GameKind, name: &str) -> Result<Self> {
        let house_bots = game.house_bots();
        let Some(name) = house_bots.iter().find(|known| **known == name) else {
            return Err(HandInError::Unknown {
                word: name.to_owned(),
                house_bots: house_bots.join(", "),
                hint: suggestion(name, house_bots.clone()),
            });
        };
        let (files, digest) = (BTreeMap::new(), (*name).to_owned());
        Ok(Self { kind: EntryKind::House(name), files, digest })
    }

    /// For files that were an entry before. It neither searches nor repairs, so a stored entry
    /// always starts from the same file. Names are relative paths, with `/` between folders.
    pub fn from_files(given: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<Self> {
        let (mut files, mut tree) = (BTreeMap::new(), FileTree::default());
        for (name, content) in given {
            check_path(&name)?;
            tree.files.insert(name.clone(), File::in_memory(content.clone()));
            if files.insert(name.clone(), content).is_some() {
                return Err(HandInError::Clash(name));
            }
        }
        check_size(&tree)?;
        check_for_clashes(&tree)?;
        let no_bot = || HandInError::NoBot { files: files.keys().cloned().collect() };
        let recipe = Recipe::new(&tree, &main_of(&tree).ok_or_else(no_bot)?, Place::League);
        Ok(Self { kind: EntryKind::Program(recipe), digest: digest_of(&files), files })
    }

    /// What a `BOT` argument names.
    pub fn read(word: &str, game: GameKind) -> Result<Self> {
        Self::find(word, game).map(|(entry, _)| entry)
    }

    /// As [`Self::read`], with what was found and left out.
    pub fn find(word: &str, game: GameKind) -> Result<(Self, Findings)> {
        let words = command_words(word);
        let is_command = words.len() > 1 && words.iter().any(|word| Path::new(word).is_file());
        let is_house_bot = game.house_bots().contains(&word);
        if Path::new(word).exists() && !is_house_bot {
            HandIn::at(Path::new(word), Links::LeaveOut)?.into_entry()
        } else if is_command {
            Ok((Self::from_command(words)?, Findings::default()))
        } else {
            Ok((Self::house(game, word)?, Findings::default()))
        }
    }

    /// It takes the files that the command names, and the sources that those import.
    fn from_command(mut words: Vec<String>) -> Result<Self> {
        let mut tree = FileTree::default();
        for (place, word) in words.iter_mut().enumerate() {
            let path = Path::new(&*word);
            let is_installed_program = place == 0 && path.is_absolute();
            if path.is_file() && !is_installed_program {
                let (name, files) = HandIn::file_with_imports(path)?;
                tree.files.extend(files.files);
                *word = format!("./{name}");
            }
        }
        let words = words.iter().map(String::as_str);
        let command =
            shlex::try_join(words).map_err(|_| HandInError::NoBot { files: Vec::new() })?;
        if tree
            .files
            .insert(START_SCRIPT.into(), File::in_memory(format!("exec {command}\n")))
            .is_some()
        {
            return Err(HandInError::Clash(START_SCRIPT.into()));
        }
        Self::of_tree(tree, START_SCRIPT, None)
    }

    /// It writes `main` into the manifest, unless the files start from it anyway.
    fn of_tree(mut tree: FileTree, main: &str, game: Option<String>) -> Result<Self> {
        if tree.is_cut_short {
            return Err(HandInError::FolderTooFull);
        }
        if main_of(&tree).as_deref() != Some(main) {
            let manifest = Manifest { game, main: Some(main.to_owned()), ..Manifest::default() };
            tree.files.insert(MANIFEST.to_owned(), File::in_memory(manifest.to_text()));
        }
        check_size(&tree)?;
        let files = tree.files.iter().map(|(path, file)| Ok((path.clone(), file.read(path)?)));
        Self::from_files(files.collect::<Result<Vec<_>>>()?)
    }

    /// Empty for a house bot.
    pub fn files(&self) -> &BTreeMap<String, Vec<u8>> {
        &self.files
    }

    pub fn house_bot(&self) -> Option<&'static str> {
        match self.kind {
            EntryKind::House(name) => Some(name),
            EntryKind::Program(_) => None,
        }
    }

    pub fn language(&self) -> &'static str {
        match &self.kind {
            EntryKind::House(_) => "house",
            EntryKind::Program(recipe) => recipe.language,
        }
    }

    pub fn bytes(&self) -> usize {
        self.files.values().map(Vec::len).sum()
    }

    /// The same for equal entries, and safe as a file's name.
    pub fn digest(&self) -> &str {
        &self.digest
    }

    /// A missing or broken tool is the host's fault and stops a cup, so such an entry is not let in.
    pub fn check_tools(&self) -> Result<()> {
        let EntryKind::Program(recipe) = &self.kind else { return Ok(()) };
        let missing = recipe.tools().find(|tool| !crate::toolchain::is_usable(tool));
        missing.map_or(Ok(()), |tool| Err(HandInError::MissingTool(tool[0])))
    }

    pub fn kind(&self) -> &EntryKind {
        &self.kind
    }
}

impl HandIn {
    pub fn into_entry(self) -> Result<(Entry, Findings)> {
        let FoundBot { findings, tree, main, .. } = self.find_bot()?;
        Ok((Entry::of_tree(tree, &main, findings.game.clone())?, findings))
    }
}

/// The file that starts an entry: the manifest's, a starter's, the only one, or a start script.
fn main_of(tree: &FileTree) -> Option<String> {
    let named = Manifest::of_folder(tree, "").unwrap_or_default().main;
    let starter = Language::ALL.into_iter().find(|language| tree.has(language.main_file()));
    let of_starter = starter.into_iter().flat_map(|it| [it.bot_file(), it.main_file()]);
    let is_runnable = |path: &&str| {
        language_of(path).is_some() || extension_of(path) == "sh" || is_executable(tree, path)
    };
    let only = tree.paths().next().filter(|_| tree.files.len() == 1).filter(is_runnable);
    let mut choices =
        named.as_deref().into_iter().chain(of_starter).chain(only).chain([START_SCRIPT]);
    choices.find(|path| tree.has(path)).map(String::from)
}

fn digest_of(files: &BTreeMap<String, Vec<u8>>) -> String {
    let mut hasher = blake3::Hasher::new();
    for part in files.iter().flat_map(|(name, content)| [name.as_bytes(), content]) {
        hasher.update(blake3::hash(part).as_bytes());
    }
    hasher.finalize().to_hex()[..32].to_owned()
}

/// Whether a file of this name can be written inside a folder on any system.
pub(crate) fn check_path(name: &str) -> Result<()> {
    let is_odd =
        |part: &str| part.is_empty() || part.starts_with('.') || part.ends_with(['.', ' ']);
    let problem = if name.len() > MAX_PATH_BYTES {
        NameProblem::TooLong
    } else if plain(name, MAX_PATH_BYTES) != name || name.contains(['\\', ':']) {
        NameProblem::OddCharacter
    } else if name.split('/').any(is_odd) {
        NameProblem::OddPart
    } else if name.split('/').next().is_some_and(|top| top.eq_ignore_ascii_case(BUILD_FOLDER)) {
        NameProblem::Reserved
    } else {
        return Ok(());
    };
    Err(HandInError::FileName { name: name.to_owned(), problem })
}

/// Such files could not all be written, at least where names ignore case.
fn check_for_clashes(tree: &FileTree) -> Result<()> {
    let names: Vec<String> = tree.paths().map(str::to_lowercase).collect();
    let folders = names.iter().flat_map(|name| name.match_indices('/').map(|(at, _)| &name[..at]));
    let mut taken: HashSet<&str> = folders.collect();
    match names.iter().find(|name| !taken.insert(name)) {
        Some(name) => Err(HandInError::Clash(name.clone())),
        None => Ok(()),
    }
}

fn check_size(tree: &FileTree) -> Result<()> {
    if tree.files.len() > MAX_ENTRY_FILES {
        let mut counts = BTreeMap::new();
        for path in tree.paths() {
            let folder = path.find('/').map_or("./", |at| &path[..=at]);
            *counts.entry(folder).or_insert(0) += 1;
        }
        let fullest = greatest(counts.into_iter().collect());
        return Err(HandInError::TooManyFiles { files: tree.files.len(), fullest });
    }
    let bytes = tree.total_bytes();
    if bytes > MAX_ENTRY_BYTES as u64 {
        let sizes = tree.files.iter().map(|(path, file)| (path.as_str(), file.bytes));
        return Err(HandInError::TooLarge { bytes, largest: greatest(sizes.collect()) });
    }
    Ok(())
}

/// The names with the greatest amounts. One with under a tenth of the greatest is not to blame.
fn greatest(mut amounts: Vec<(&str, u64)>) -> Vec<String> {
    amounts.sort_by_key(|(_, amount)| std::cmp::Reverse(*amount));
    let least = amounts.first().map_or(0, |(_, most)| most / 10);
    let culprits = amounts.into_iter().take(CULPRITS_NAMED).filter(|(_, amount)| *amount >= least);
    culprits.map(|(name, _)| name.to_owned()).collect()
}
