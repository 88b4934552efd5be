//! A bot as its files were at one moment, which can be run with any `params.json`.
//!
//! Each run has a folder of its own, with hard links to one stored copy. The bot is not built
//! again, and its author's folder is neither written nor read again.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde_json::Value;

use crate::files::{Links, MAX_INNER_ZIP_BYTES};
use crate::local_build::write_runnable;
use crate::program::{Launch, command_words};
use crate::{Bot, BotError, FoundBot, HandIn, PARAMS_FILE, PARAMS_VARIABLE, Reason, Start};
use crate::{Program, is_source_file};

const MAX_COPY_BYTES: u64 = MAX_INNER_ZIP_BYTES;

/// Contents by relative path.
type Files = BTreeMap<String, Vec<u8>>;

pub struct BotCopy {
    bot: Bot,
    /// A command line or a lone executable runs in place, and these only tell its versions apart.
    files: Files,
    digest: String,
    folder: Option<PathBuf>,
}

impl BotCopy {
    /// `bot` is what `word` was resolved to.
    pub fn new(word: &str, bot: Bot) -> Result<Self, BotError> {
        let read = match &bot {
            Bot::House(_) => Ok((Files::new(), None)),
            Bot::Program(program) => match &program.launch {
                Launch::Direct { sources: Some(_), .. } => read_bot(Path::new(word)),
                Launch::Shell(line) => read_named_files(&command_words(line)),
                _ => read_named_files(&[word.to_owned()]),
            },
        };
        let (files, folder) = read.map_err(|cause| BotError::Io(word.to_owned(), cause))?;
        let mut hasher = blake3::Hasher::new();
        for (path, content) in &files {
            hasher.update(blake3::hash(path.as_bytes()).as_bytes());
            hasher.update(blake3::hash(content).as_bytes());
        }
        hasher.update(word.as_bytes());
        Ok(Self { bot, files, digest: hasher.finalize().to_hex()[..16].to_owned(), folder })
    }

    pub fn name(&self) -> &str {
        self.bot.name()
    }

    /// It changes whenever one of the bot's files does.
    pub fn digest(&self) -> &str {
        &self.digest
    }

    /// Where its author's `params.json` is, or would be. A zip has no such place.
    pub fn params_path(&self) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| folder.join(PARAMS_FILE))
    }

    /// The content of its `params.json`.
    pub fn params_file(&self) -> Option<&[u8]> {
        self.files.get(PARAMS_FILE).map(Vec::as_slice)
    }

    pub fn is_program(&self) -> bool {
        matches!(self.bot, Bot::Program(_))
    }

    /// Whether it runs from a copy, as all programs do but a command line and a lone executable.
    pub fn runs_from_copy(&self) -> bool {
        self.copied_program().is_some()
    }

    /// Whether it is a function that one of our main loops calls.
    pub fn has_main_loop(&self) -> bool {
        let main = self.copied_program().and_then(|program| program.findings.main.as_ref());
        matches!(main, Some((_, Start::Function(_))))
    }

    /// Whether a source file has `text`, if white space is ignored.
    pub fn code_contains(&self, text: &str) -> bool {
        let without_spaces = |text: &str| text.split_whitespace().collect::<String>();
        let mut sources = self.files.iter().filter(|(path, _)| is_source_file(path));
        let text = without_spaces(text);
        sources.any(|(_, code)| without_spaces(&String::from_utf8_lossy(code)).contains(&text))
    }

    /// Writes the files under `store`, where [`Self::place`] finds them.
    pub fn store(&self, store: &Path) -> io::Result<()> {
        let folder = store.join(&self.digest);
        fs::create_dir_all(&folder)?;
        let mut files = self.files.iter().filter(|_| self.runs_from_copy());
        files.try_for_each(|(path, content)| write_runnable(&folder.join(path), content))
    }

    /// Makes `folder`, and returns a bot that runs in it. `params` replaces its `params.json`.
    pub fn place(&self, store: &Path, folder: &Path, params: Option<&Value>) -> io::Result<Bot> {
        let Bot::Program(mut program) = self.bot.clone() else {
            return Ok(self.bot.clone());
        };
        let params = params.map(Value::to_string);
        program.environment.extend(params.clone().map(|json| (PARAMS_VARIABLE, json)));
        if let Launch::Direct {
            executable, arguments, folder: own, sources: Some(sources), ..
        } = &mut program.launch
        {
            self.link_files(&store.join(&self.digest), folder, params.as_deref())?;
            let moved = |path: &Path| Some(folder.join(self.own_path(path, sources)?));
            *executable = moved(executable).unwrap_or(executable.clone());
            for argument in arguments {
                *argument = moved(argument.as_ref()).map_or(argument.clone(), OsString::from);
            }
            *own = Some(folder.to_owned());
        }
        Ok(Bot::Program(program))
    }

    fn link_files(&self, stored: &Path, folder: &Path, params: Option<&str>) -> io::Result<()> {
        fs::create_dir(folder)?;
        for path in self.files.keys().filter(|path| params.is_none() || *path != PARAMS_FILE) {
            let link = folder.join(path);
            fs::create_dir_all(link.parent().unwrap_or(folder))?;
            fs::hard_link(stored.join(path), link)?;
        }
        params.map_or(Ok(()), |json| fs::write(folder.join(PARAMS_FILE), json))
    }

    /// `path` from the top of `sources`, if it is that folder or one of the bot's files. A build
    /// may lie inside that folder too, and stays where it is.
    fn own_path<'a>(&self, path: &'a Path, sources: &Path) -> Option<&'a Path> {
        let inner = path.strip_prefix(sources).ok()?;
        self.files.keys().any(|file| Path::new(file).starts_with(inner)).then_some(inner)
    }

    fn copied_program(&self) -> Option<&Program> {
        match &self.bot {
            Bot::Program(it @ Program { launch: Launch::Direct { sources: Some(_), .. }, .. }) => {
                Some(it)
            }
            _ => None,
        }
    }
}

/// The bot's files, and the folder of its `params.json` on the disk.
fn read_bot(path: &Path) -> io::Result<(Files, Option<PathBuf>)> {
    let found = HandIn::at(path, Links::Follow).and_then(HandIn::find_bot);
    let FoundBot { tree, folder, findings, is_lone_file, .. } = found.map_err(io::Error::other)?;
    // A lone file brings no data files by itself, though it reads them when it runs in place.
    let data = findings.left_out.iter().filter(|it| it.reason == Reason::NotGiven);
    let data: Vec<(&String, PathBuf)> =
        data.filter_map(|it| Some((&it.path, folder.as_ref()?.join(&it.path)))).collect();
    let data_bytes: u64 = data.iter().flat_map(|it| it.1.metadata()).map(|it| it.len()).sum();
    if tree.total_bytes() + data_bytes > MAX_COPY_BYTES {
        let limit_mb = MAX_COPY_BYTES >> 20;
        return Err(io::Error::other(format!("it needs a copy, and is over {limit_mb} MB")));
    }
    let mut files = Files::new();
    for (name, file) in &tree.files {
        files.insert(name.clone(), file.read(name).map_err(io::Error::other)?);
    }
    for (name, on_disk) in data {
        files.insert(name.clone(), fs::read(on_disk)?);
    }
    // In other commands, a lone file runs in the caller's folder, and `param` looks there.
    let is_lone_function = is_lone_file && matches!(findings.main, Some((_, Start::Function(_))));
    let folder = if is_lone_function { Some(PathBuf::new()) } else { folder };
    if let Some(folder) = &folder {
        add_params_file(&mut files, folder)?;
    }
    Ok((files, folder))
}

/// The files that a command names, with what they import. Its folder is the caller's.
fn read_named_files(words: &[String]) -> io::Result<(Files, Option<PathBuf>)> {
    let mut files = Files::new();
    for word in words.iter().filter(|word| Path::new(word).is_file()) {
        let (_, tree) = HandIn::file_with_imports(word.as_ref()).map_err(io::Error::other)?;
        for (name, file) in tree.files.iter().filter(|it| it.1.bytes <= MAX_COPY_BYTES) {
            files.insert(format!("{word}/{name}"), file.read(name).map_err(io::Error::other)?);
        }
    }
    add_params_file(&mut files, "".as_ref())?;
    Ok((files, Some(PathBuf::new())))
}

fn add_params_file(files: &mut Files, folder: &Path) -> io::Result<()> {
    let path = folder.join(PARAMS_FILE);
    if !files.contains_key(PARAMS_FILE) && path.is_file() {
        files.insert(PARAMS_FILE.to_owned(), fs::read(path)?);
    }
    Ok(())
}
