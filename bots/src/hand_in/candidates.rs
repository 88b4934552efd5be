//! Chooses the file that starts a bot, and the folder that the bot runs in.

use std::collections::BTreeSet;

use crate::code::{FUNCTION_NAMES, Sources, digest_of_text, is_starters_loop, language_of};
use crate::files::paths::{self, beside, depth_of, folder_of, folders_above, name_of, stem_of};
use crate::files::{FileTree, litter};
use crate::manifest::{MANIFEST, Manifest};
use crate::{HandInError, Language, Remark, START_SCRIPT};

/// A bot in a file or folder with one of these words in its name plays only if no other is found.
const WORDS_FOR_A_SPARE: [&str; 12] = [
    "old", "backup", "bak", "copy", "test", "tests", "example", "examples", "build", "out", "dist",
    "archive",
];
/// The folder above one of these is the project's.
const SOURCE_FOLDERS: [&str; 5] = ["src", "source", "main", "java", "python"];
const PROJECT_FILES: [&str; 2] = [MANIFEST, "Cargo.toml"];
/// Manifests, starters or start scripts beyond this many are not looked at.
const MAX_OF_A_KIND: usize = 100;

/// Why a file may be the one that starts the bot. The strongest is first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    Manifest,
    Starter,
    StartScript,
    /// It defines `bl_act`, or reads its input.
    Code,
    /// It defines `act`, imports the function, or only has a `main`.
    WeakCode,
}

#[derive(Clone, Debug)]
struct Candidate {
    main: String,
    evidence: Evidence,
    /// The folder of the manifest that names it.
    top: Option<String>,
}

/// Both paths are from the top of the hand-in.
pub(super) struct Choice {
    pub main: String,
    pub top: String,
    pub remark: Option<Remark>,
}

pub(super) struct Chooser<'a> {
    pub tree: &'a FileTree,
    pub sources: &'a Sources,
}

impl Chooser<'_> {
    /// `None` if no file shows any sign of being a bot.
    pub fn choose(&self) -> Result<Option<Choice>, HandInError> {
        let mut candidates = self.named_by_manifests()?;
        candidates.extend(self.starters().chain(self.start_scripts()).chain(self.in_code()));
        let mut seen = BTreeSet::new();
        candidates.retain(|candidate| seen.insert(candidate.main.clone()));
        candidates.sort_by_cached_key(|candidate| self.rank(candidate));
        let Some((best, others)) = candidates.split_first() else { return Ok(None) };

        let own = self.sources.reached_from([best.main.as_str()]);
        let is_another = |other: &&Candidate| {
            !own.contains(other.main.as_str()) && !self.is_same_code(best, other)
        };
        let others: Vec<&Candidate> = others.iter().filter(is_another).collect();
        let mut rivals = others.iter().filter(|other| self.is_as_likely(best, other)).peekable();
        if rivals.peek().is_some() {
            let candidates = [best].into_iter().chain(rivals.copied()).map(|it| it.main.clone());
            return Err(HandInError::Ambiguous { candidates: candidates.collect() });
        }
        let is_settled = matches!(best.evidence, Evidence::Manifest | Evidence::StartScript);
        let others = others.iter().filter(|it| !is_settled && it.evidence != Evidence::WeakCode);
        let others: Vec<String> = others.map(|other| other.main.clone()).collect();
        let remark = (!others.is_empty())
            .then(|| Remark::OtherCandidates { chosen: best.main.clone(), others });
        let top = best.top.clone().unwrap_or_else(|| self.top_folder_of(&best.main).to_owned());
        Ok(Some(Choice { main: best.main.clone(), top, remark }))
    }

    /// With no better sign: the only source file, or the only one called `bot` or `main`.
    pub fn choose_by_name(&self) -> Option<Choice> {
        let is_source = |path: &&str| {
            let is_header = self.sources.get(path).is_some_and(|source| source.is_header);
            (language_of(path).is_some() && !is_header) || paths::extension_of(path) == "sh"
        };
        let sources: Vec<&str> = self.tree.paths().filter(is_source).collect();
        let named = sources.iter().copied().filter(|path| name_rank(path) < OTHER_NAME).collect();
        let others = self.tree.paths().filter(|path| !litter::is_document(path)).collect();
        let only =
            |paths: Vec<&str>| paths.first().filter(|_| paths.len() == 1).map(|it| it.to_string());
        let executable = || only(others).filter(|path| super::is_executable(self.tree, path));
        let main = only(sources).or_else(|| only(named)).or_else(executable)?;
        Some(Choice { top: self.top_folder_of(&main).to_owned(), main, remark: None })
    }

    fn named_by_manifests(&self) -> Result<Vec<Candidate>, HandInError> {
        let mut candidates = Vec::new();
        for path in self.tree.paths().filter(|it| name_of(it) == MANIFEST).take(MAX_OF_A_KIND) {
            let top = folder_of(path);
            // A broken manifest is reported later, if it is the chosen bot's.
            let manifest = Manifest::of_folder(self.tree, top);
            let manifest = if top.is_empty() { manifest? } else { manifest.unwrap_or_default() };
            let Some(written) = manifest.main else { continue };
            let wanted = paths::join(top, &written);
            let namesakes = self.tree.paths().filter(|path| path.eq_ignore_ascii_case(&wanted));
            let Some(main) = namesakes.max_by_key(|path| *path == wanted) else {
                let hint =
                    botliga_games::text::suggestion(&wanted, self.sources.iter().map(|it| it.0));
                let problem = format!("`main` names a file that is not there{hint}");
                return Err(HandInError::Manifest { path: path.to_owned(), problem });
            };
            let top = Some(top.to_owned());
            candidates.push(Candidate { top, ..Candidate::new(main, Evidence::Manifest) });
        }
        Ok(candidates)
    }

    fn starters(&self) -> impl Iterator<Item = Candidate> {
        let starters = self.tree.paths().filter(|path| is_in_starter(path, |it| self.tree.has(it)));
        starters.take(MAX_OF_A_KIND).map(|main| Candidate::new(main, Evidence::Starter))
    }

    fn start_scripts(&self) -> impl Iterator<Item = Candidate> {
        let scripts = self.tree.paths().filter(|path| name_of(path) == START_SCRIPT);
        scripts.take(MAX_OF_A_KIND).map(|main| Candidate {
            top: Some(folder_of(main).to_owned()),
            ..Candidate::new(main, Evidence::StartScript)
        })
    }

    /// A file that a whole program uses is that program's helper, whatever it defines.
    fn in_code(&self) -> Vec<Candidate> {
        let paths = self.sources.iter().map(|(path, _)| path);
        let paths: Vec<&str> = paths.filter(|path| !self.is_ours(path)).collect();
        let programs = paths.iter().filter(|it| self.sources.is_program(it) && !self.is_spare(it));
        let mut helpers = BTreeSet::new();
        for program in programs {
            let used = self.sources.reached_from([*program]).into_iter();
            helpers.extend(used.filter(|it| !self.sources.uses(it, program)));
        }
        let candidate = |path: &str| Some(Candidate::new(path, self.evidence_in_code(path)?));
        paths.into_iter().filter(|path| !helpers.contains(path)).filter_map(candidate).collect()
    }

    fn evidence_in_code(&self, path: &str) -> Option<Evidence> {
        let source = self.sources.get(path).filter(|source| !source.is_header)?;
        let facts = &source.facts;
        let function = self.sources.function_of(path);
        let is_own_function = function.is_some() && facts.function == Some(FUNCTION_NAMES[0]);
        let is_named_function = function.is_some() && name_rank(path) == 0;
        if is_own_function || is_named_function || self.sources.is_program(path) {
            return Some(Evidence::Code);
        }
        (function.is_some() || (facts.has_main && !source.language.is_script()))
            .then_some(Evidence::WeakCode)
    }

    /// A starter's main loop, or the script that carries a bot to a server.
    fn is_ours(&self, path: &str) -> bool {
        is_starters_loop(path) || name_of(path) == "connect.py"
    }

    /// The name of a folder around everything says nothing.
    fn is_spare(&self, path: &str) -> bool {
        let (first, last) = (self.tree.files.keys().next(), self.tree.files.keys().next_back());
        let holds_all = |folder: &&str| {
            first.into_iter().chain(last).all(|it| paths::within(folder, it).is_some())
        };
        let around_all = folders_above(path).find(holds_all).unwrap_or_default();
        let mut words = path[around_all.len()..].split(|letter: char| !letter.is_alphabetic());
        path.ends_with("Test.java")
            || words.any(|it| WORDS_FOR_A_SPARE.contains(&&*it.to_lowercase()))
    }

    /// The smallest is the best.
    fn rank(&self, candidate: &Candidate) -> impl Ord + use<> {
        let Candidate { main, evidence, top } = candidate;
        let depth = top.as_ref().map_or(depth_of(main), |top| depth_of(&paths::join(top, "x")));
        (self.standing(candidate), depth, *evidence, name_rank(main), main.len())
    }

    /// A spare is worse than weak evidence, which is worse than the rest.
    fn standing(&self, Candidate { main, evidence, top }: &Candidate) -> u8 {
        let is_declared_at_the_top = match evidence {
            Evidence::Manifest | Evidence::StartScript => top.as_deref() == Some(""),
            Evidence::Starter => depth_of(main) == 0,
            _ => false,
        };
        if is_declared_at_the_top {
            0
        } else if *evidence == Evidence::WeakCode {
            2 + u8::from(self.is_spare(main))
        } else {
            u8::from(self.is_spare(main) || is_unchanged_starter(self.sources, main))
        }
    }

    fn is_as_likely(&self, best: &Candidate, other: &Candidate) -> bool {
        if self.standing(best) != self.standing(other) {
            return false;
        }
        let is_declared = |candidate: &Candidate| candidate.evidence < Evidence::Code;
        let holds_other = paths::within(folder_of(&best.main), &other.main).is_some();
        match (is_declared(best), is_declared(other)) {
            (true, true) if best.evidence == Evidence::Manifest => {
                other.evidence == Evidence::Manifest && !holds_other
            }
            (true, true) if folder_of(&best.main) == folder_of(&other.main) => {
                best.evidence == other.evidence
            }
            (true, _) => !holds_other,
            (false, true) => !holds_other || name_rank(&best.main) > 0,
            (false, false) if depth_of(&best.main) < depth_of(&other.main) => {
                !holds_other || name_rank(&other.main) < name_rank(&best.main)
            }
            (false, false) => name_rank(&other.main) == name_rank(&best.main),
        }
    }

    fn is_same_code(&self, best: &Candidate, other: &Candidate) -> bool {
        let digests = |main: &str| -> BTreeSet<_> {
            let files = self.sources.reached_from([main]).into_iter();
            files.filter_map(|it| Some(*self.sources.get(it)?.digest.as_bytes())).collect()
        };
        self.sources.has(&best.main) && digests(&best.main) == digests(&other.main)
    }

    /// The nearest folder that holds all of the bot's sources, and is not only a project's `src`.
    fn top_folder_of<'a>(&self, main: &'a str) -> &'a str {
        let used = self.sources.reached_from([main]);
        let holds_all = |folder: &&str| used.iter().all(|it| paths::within(folder, it).is_some());
        let folders: Vec<&str> = folders_above(main).filter(holds_all).collect();
        let has = |folder: &str, name| self.tree.has(&paths::join(folder, name));
        let is_project = |folder: &&str| PROJECT_FILES.iter().any(|name| has(folder, name));
        let has_named_file = |folder: &&str| {
            self.sources.any(&used, |facts| {
                let mut named = facts.literals.iter().filter_map(|it| paths::follow(folder, it));
                named.any(|path| self.tree.has(&path) && !self.sources.has(&path))
            })
        };
        let is_no_source_folder = |folder: &&str| {
            !SOURCE_FOLDERS.contains(&name_of(folder)) && !has(folder, "__init__.py")
        };
        let mut folders = folders.into_iter();
        let is_package = has(folder_of(main), "__init__.py");
        let with_data = || folders.clone().find(has_named_file).filter(|_| !is_package);
        let found = folders.clone().find(is_project).or_else(with_data);
        found.or_else(|| folders.find(is_no_source_folder)).unwrap_or_default()
    }
}

impl Candidate {
    fn new(main: &str, evidence: Evidence) -> Self {
        Self { main: main.to_owned(), evidence, top: None }
    }
}

/// Whether `path` is the bot's file of a starter, with the main loop beside it.
pub(crate) fn is_in_starter(path: &str, exists: impl Fn(&str) -> bool) -> bool {
    let language = Language::ALL.into_iter().find(|it| it.bot_file() == name_of(path));
    language.is_some_and(|language| exists(&beside(path, language.main_file())))
}

pub(super) fn is_unchanged_starter(sources: &Sources, path: &str) -> bool {
    sources.get(path).is_some_and(|source| {
        source.language.starter_bots().any(|text| digest_of_text(text) == source.digest)
    })
}

const OTHER_NAME: u8 = 2;

/// Between files that could all be the bot, the usual names go first.
fn name_rank(path: &str) -> u8 {
    match &*stem_of(path).to_lowercase() {
        "bot" => 0,
        "main" | "index" => 1,
        _ => OTHER_NAME,
    }
}
