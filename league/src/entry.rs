//! A bot as a league keeps it: a set of files, or a house bot's name.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use botliga_bots::{BUILD_FOLDER, Recipe, START_SCRIPT, bot_folder_at};
use botliga_games::GameKind;
use botliga_games::text::{plain, quoted, suggestion};
use walkdir::{DirEntry, WalkDir};

use crate::error::{Result, at, refuse};
use crate::hand_in::{self, Files};

pub const MAX_ENTRY_FILES: usize = 200;
pub const MAX_ENTRY_BYTES: usize = 8 << 20;
const MAX_PATH_BYTES: usize = 200;
/// What tools leave in a bot's folder.
const LITTER: [&str; 3] = [BUILD_FOLDER, "__pycache__", "__MACOSX"];
const ARCHIVE_ENDINGS: [&str; 6] = [".zip", ".7z", ".rar", ".tar", ".gz", ".tgz"];
const EXECUTABLE_MARKS: [&[u8]; 2] = [b"\x7fELF", b"#!"];

#[derive(Clone, Debug)]
pub struct Entry {
    kind: Kind,
    files: BTreeMap<String, Vec<u8>>,
    digest: String,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    House(&'static str),
    Program(Recipe),
}

impl Entry {
    pub fn house(game: GameKind, name: &str) -> Result<Self> {
        let house_bots = game.house_bots();
        let Some(name) = house_bots.iter().find(|known| **known == name) else {
            let (known, hint) = (house_bots.join(", "), suggestion(name, house_bots.clone()));
            let name = quoted(name);
            return refuse(format!("{name} is not a house bot ({known}) or a file{hint}"));
        };
        Ok(Self { kind: Kind::House(name), files: BTreeMap::new(), digest: (*name).to_owned() })
    }

    /// Names are relative paths, with `/` between folders.
    pub fn from_files(given: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<Self> {
        let (mut files, mut bytes) = (BTreeMap::new(), 0);
        for (name, content) in given {
            check_path(&name)?;
            bytes += content.len();
            check_size(files.len() + 1, bytes)?;
            if files.insert(name.clone(), content).is_some() {
                return refuse(format!("two files are called {}", quoted(&name)));
            }
        }
        check_for_clashes(&files)?;
        Ok(Self { kind: Kind::Program(recipe_for(&files)?), digest: digest_of(&files), files })
    }

    /// What a `BOT` argument names. Of a command line, the files that it names are taken.
    pub fn read(word: &str, game: GameKind) -> Result<Self> {
        let path = Path::new(word);
        if game.house_bots().contains(&word) {
            Self::house(game, word)
        } else if path.exists() {
            Self::from_path(path, game).map_err(|error| error.about(word))
        } else {
            let words = shlex::split(word).unwrap_or_default();
            let is_command = words.len() > 1 && words.iter().any(|word| Path::new(word).is_file());
            if is_command {
                Self::from_command(words).map_err(|error| error.about(word))
            } else {
                Self::house(game, word)
            }
        }
    }

    fn from_path(path: &Path, game: GameKind) -> Result<Self> {
        let files = match bot_folder_at(path).or(path.is_dir().then_some(path)) {
            Some(folder) => read_folder(folder)?,
            None => vec![read_lone_file(path)?],
        };
        Self::from_files(hand_in::tidy(files, game))
    }

    fn from_command(mut words: Vec<String>) -> Result<Self> {
        let mut files = Vec::new();
        for (place, word) in words.iter_mut().enumerate() {
            let path = Path::new(&*word);
            let is_installed_program = place == 0 && path.is_absolute();
            if path.is_file() && !is_installed_program {
                let (name, content) = read_lone_file(path)?;
                *word = format!("./{name}");
                files.push((name, content));
            }
        }
        let Ok(command) = shlex::try_join(words.iter().map(String::as_str)) else {
            return refuse("a command line cannot hold a zero byte");
        };
        files.push((START_SCRIPT.to_owned(), format!("exec {command}\n").into_bytes()));
        Self::from_files(files)
    }

    /// None for a house bot.
    pub fn files(&self) -> &BTreeMap<String, Vec<u8>> {
        &self.files
    }

    pub fn house_bot(&self) -> Option<&'static str> {
        match self.kind {
            Kind::House(name) => Some(name),
            Kind::Program(_) => None,
        }
    }

    pub fn language(&self) -> &'static str {
        match &self.kind {
            Kind::House(_) => "house",
            Kind::Program(recipe) => recipe.language,
        }
    }

    pub fn bytes(&self) -> usize {
        self.files.values().map(Vec::len).sum()
    }

    /// The same for equal entries, and safe as a file's name.
    pub fn digest(&self) -> &str {
        &self.digest
    }

    /// A missing tool is the host's fault and stops a cup, so such an entry is not let in.
    pub fn check_tools(&self) -> Result<()> {
        if let Kind::Program(recipe) = &self.kind
            && let Some(tool) =
                recipe.tools().find(|tool| tool.iter().all(|name| which::which(name).is_err()))
        {
            return refuse(format!(
                "this entry needs `{}`, which the league's host lacks",
                tool[0]
            ));
        }
        Ok(())
    }

    pub(crate) fn kind(&self) -> &Kind {
        &self.kind
    }
}

fn recipe_for(files: &BTreeMap<String, Vec<u8>>) -> Result<Recipe> {
    let names: Vec<&str> = files.keys().map(String::as_str).collect();
    let is_executable =
        |name: &str| EXECUTABLE_MARKS.iter().any(|mark| files[name].starts_with(mark));
    match (Recipe::for_files(&names), &names[..]) {
        (Some(recipe), _) => Ok(recipe),
        (None, [only]) if is_executable(only) => Ok(Recipe::for_executable(only)),
        (None, [only]) if ARCHIVE_ENDINGS.iter().any(|end| only.to_lowercase().ends_with(end)) => {
            refuse(format!("{} is an archive; unpack it, and give its folder", quoted(only)))
        }
        _ => refuse(format!(
            "cannot tell how to run this entry; give a folder that `botliga new` made, \
             one source file, or a folder with a {START_SCRIPT}"
        )),
    }
}

fn digest_of(files: &BTreeMap<String, Vec<u8>>) -> String {
    let mut hasher = blake3::Hasher::new();
    for part in files.iter().flat_map(|(name, content)| [name.as_bytes(), content]) {
        hasher.update(blake3::hash(part).as_bytes());
    }
    hasher.finalize().to_hex()[..32].to_owned()
}

fn check_path(name: &str) -> Result<()> {
    let is_odd =
        |part: &str| part.is_empty() || part.starts_with('.') || part.ends_with(['.', ' ']);
    let problem = if name.len() > MAX_PATH_BYTES {
        format!("is longer than {MAX_PATH_BYTES} bytes")
    } else if plain(name, MAX_PATH_BYTES) != name || name.contains(['\\', ':']) {
        "holds a control character, a backslash or a colon".to_owned()
    } else if name.split('/').any(is_odd) {
        "must be a relative path whose parts neither begin nor end with a dot".to_owned()
    } else if name.split('/').next().is_some_and(|top| top.eq_ignore_ascii_case(BUILD_FOLDER)) {
        "is where the build goes".to_owned()
    } else {
        return Ok(());
    };
    refuse(format!("the file name {} {problem}", quoted(name)))
}

/// Such files could not all be written, at least where names ignore case.
fn check_for_clashes(files: &BTreeMap<String, Vec<u8>>) -> Result<()> {
    let names: Vec<String> = files.keys().map(|name| name.to_lowercase()).collect();
    let folders = names.iter().flat_map(|name| name.match_indices('/').map(|(at, _)| &name[..at]));
    let mut taken: HashSet<&str> = folders.collect();
    match names.iter().find(|name| !taken.insert(name)) {
        Some(name) => refuse(format!("two files or folders are called {}", quoted(name))),
        None => Ok(()),
    }
}

fn check_size(files: usize, bytes: usize) -> Result<()> {
    if files > MAX_ENTRY_FILES || bytes > MAX_ENTRY_BYTES {
        let limit_mb = MAX_ENTRY_BYTES >> 20;
        return refuse(format!("an entry may have {MAX_ENTRY_FILES} files and {limit_mb} MB"));
    }
    Ok(())
}

fn read_folder(folder: &Path) -> Result<Files> {
    let is_wanted = |found: &DirEntry| {
        let name = found.file_name().to_string_lossy();
        found.depth() == 0 || !(name.starts_with('.') || LITTER.contains(&&*name))
    };
    let (mut files, mut bytes) = (Vec::new(), 0);
    for found in WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_wanted) {
        let found = found.map_err(|cause| at(folder)(cause.into()))?;
        if found.file_type().is_dir() {
            continue;
        }
        let parts = found.path().strip_prefix(folder).unwrap_or(found.path()).iter();
        let name = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        // A link in a pupil's folder could name any file of the organiser's.
        if !found.file_type().is_file() {
            return refuse(format!("{} is a link or a device; put a copy there", quoted(&name)));
        }
        let content = read_file(found.path())?;
        bytes += content.len();
        files.push((name, content));
        check_size(files.len(), bytes)?;
    }
    Ok(files)
}

fn read_lone_file(path: &Path) -> Result<(String, Vec<u8>)> {
    if !path.is_file() {
        return refuse(format!("{} is not a file or a folder", path.display()));
    }
    Ok((path.file_name().unwrap_or_default().to_string_lossy().into_owned(), read_file(path)?))
}

/// It reads only enough to tell that a file is too large.
fn read_file(path: &Path) -> Result<Vec<u8>> {
    let mut content = Vec::new();
    let file = File::open(path).map_err(at(path))?;
    file.take(MAX_ENTRY_BYTES as u64 + 1).read_to_end(&mut content).map_err(at(path))?;
    Ok(content)
}
