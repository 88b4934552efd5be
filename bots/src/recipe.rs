//! The commands that build and run a bot's files. They are the same on its author's computer and
//! in a league.

use std::collections::BTreeSet;

use crate::c_compiler::{Compilation, Standard};
use crate::code::Sources;
use crate::files::FileTree;
use crate::files::paths::{self, beside, folder_of, stem_of};
use crate::hand_in::{is_in_starter, start_of};
use crate::starters::{JAVASCRIPT_LOADER, PYTHON_LOADER};
use crate::toolchain::{self, Tool, program_name};
use crate::{Language, Start};

/// Where builds put what they make.
pub const BUILD_FOLDER: &str = "target";
/// A shell script of this name starts its folder's bot.
pub const START_SCRIPT: &str = "run.sh";
/// Compiles each file that it is given, and neither runs nor writes anything.
const PYTHON_SYNTAX_CHECK: &str = "import pathlib, sys; sys.tracebacklimit = 0; \
    [compile(pathlib.Path(name).read_bytes(), name, 'exec') for name in sys.argv[1:]]";
const CARGO_MANIFEST: &str = "Cargo.toml";
/// A file that includes one of these needs C++20.
const CPP_20_HEADERS: [&str; 7] =
    ["<numbers", "<ranges", "<span", "<format", "<concepts", "<compare", "<bit"];

/// A command. A word that begins with `./` is a path in the bot's folder, and one that begins
/// with `target` is a path in the build's.
#[derive(Clone, Debug)]
pub struct Step {
    /// `None` if the first word is the path of the program.
    pub tool: Option<Tool>,
    pub words: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Recipe {
    pub language: &'static str,
    pub build: Vec<Step>,
    /// The one file that a build must leave. Without one, the build only checks syntax.
    pub product: Option<String>,
    pub run: Step,
}

/// Where a bot is built.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    AuthorsComputer,
    /// There is no network, and only one file can leave the build.
    League,
}

struct Project<'a> {
    tree: &'a FileTree,
    sources: Sources,
    main: &'a str,
    place: Place,
}

impl Recipe {
    /// For files that have been repaired already.
    pub(crate) fn new(tree: &FileTree, main: &str, place: Place) -> Self {
        let project = Project { tree, sources: Sources::scan(tree), main, place };
        let (language, is_function) = match start_of(tree, &project.sources, main) {
            Start::Function(language) => (language, true),
            Start::Program(language) => (language, false),
            Start::ShellScript => return unbuilt("shell", project.shell_script()),
            Start::Executable => {
                return unbuilt("binary", Step { tool: None, words: vec![local(main)] });
            }
        };
        let main_loop = is_function.then(|| beside(main, language.main_file()));
        match language {
            Language::Python => project.python(main_loop),
            Language::JavaScript => project.javascript(main_loop),
            Language::Java => project.java(main_loop),
            Language::C | Language::Cpp => project.c_or_cpp(language, main_loop),
            Language::Rust => project.rust(main_loop),
        }
    }

    pub fn tools(&self) -> impl Iterator<Item = Tool> {
        let mut tools: Vec<Tool> =
            self.build.iter().chain([&self.run]).filter_map(|step| step.tool).collect();
        tools.dedup();
        tools.into_iter()
    }

    /// What a starter in `language` needs in a league.
    pub fn tools_for(language: Language) -> Vec<Tool> {
        let files = language.shared_files().iter().copied().chain([(language.bot_file(), "")]);
        let files = files.map(|(name, text)| (name.to_owned(), text.into())).collect();
        let tree = FileTree::in_memory(files).unwrap_or_default();
        Self::new(&tree, language.bot_file(), Place::League).tools().collect()
    }
}

impl Project<'_> {
    /// Windows has no shell for the script that a command line is stored as, so it runs the command.
    fn shell_script(&self) -> Step {
        let script = self.tree.read_small(self.main).filter(|_| cfg!(windows));
        let words = script.and_then(|script| lone_command(&String::from_utf8_lossy(&script)));
        words.map_or_else(
            || step(toolchain::SHELL, [local(self.main)]),
            |words| Step { tool: None, words },
        )
    }

    fn python(&self, main_loop: Option<String>) -> Recipe {
        let main = local(self.main);
        let words = match main_loop {
            Some(main_loop) if self.is_in_starter() => vec![local(&main_loop)],
            Some(_) => ["-c", PYTHON_LOADER, "--file", &main, "./"].map(String::from).into(),
            None => vec![main.clone()],
        };
        // With `-I`, no file of the bot's can stand in for a module that the check imports.
        let check = step(toolchain::PYTHON, ["-I", "-c", PYTHON_SYNTAX_CHECK, &main]);
        self.checked(Language::Python, check, step(toolchain::PYTHON, words))
    }

    fn javascript(&self, main_loop: Option<String>) -> Recipe {
        let main = local(self.main);
        let words = match main_loop {
            Some(_) if self.tree.has(JAVASCRIPT_LOADER.0) => {
                vec![local(JAVASCRIPT_LOADER.0), "--file".to_owned(), main.clone()]
            }
            Some(main_loop) => vec![local(&main_loop)],
            None => vec![main.clone()],
        };
        let check = step(toolchain::NODE, ["--check", &main]);
        self.checked(Language::JavaScript, check, step(toolchain::NODE, words))
    }

    /// A league checks the syntax first, so that a mistake there is a failed build.
    fn checked(&self, language: Language, check: Step, run: Step) -> Recipe {
        let build = if self.place == Place::League { vec![check] } else { Vec::new() };
        Recipe { build, ..unbuilt(language.name(), run) }
    }

    fn java(&self, main_loop: Option<String>) -> Recipe {
        let language = Language::Java.name();
        let first = main_loop.as_deref().unwrap_or(self.main);
        let mut files = self.sources.of_bot(self.main);
        files.extend(self.sources.reached_from([first]));
        // The loop names the bot's class, which an older copy of the bot may have too.
        files.retain(|path| *path == self.main || !self.is_rival(path));
        let java = self.sources.get(first).map(|it| it.facts.java.clone()).unwrap_or_default();
        if main_loop.is_none() && files.len() == 1 && java.package.is_empty() {
            return unbuilt(language, step(toolchain::JAVA, [local(self.main)]));
        }
        let class = java.main_class.unwrap_or_else(|| stem_of(first).to_owned());
        let class = format!("{}.{class}", java.package).trim_start_matches('.').to_owned();

        let (classes, jar) = (format!("{BUILD_FOLDER}/classes"), format!("{BUILD_FOLDER}/bot.jar"));
        let flags = toolchain::JAVAC_FLAGS.into_iter().chain(["-d", &classes]);
        let words = flags.map(String::from).chain(files.into_iter().map(local));
        let mut build = vec![step(toolchain::JAVAC, words)];
        let product = if self.place == Place::League {
            build.push(step(toolchain::JAR, ["cf", &jar, "-C", &classes, "."]));
            jar
        } else {
            classes
        };
        let run = step(toolchain::JAVA, [toolchain::JAVA_COLLECTOR, "-cp", &product, &class]);
        Recipe { language, build, product: Some(product), run }
    }

    fn c_or_cpp(&self, language: Language, main_loop: Option<String>) -> Recipe {
        let mut files = self.sources.of_bot(self.main);
        files.extend(main_loop.as_deref());
        let sources = || files.iter().filter_map(|path| self.sources.get(path));
        let references = sources().flat_map(|source| &source.references);
        let included: BTreeSet<&str> =
            references.filter(|it| it.is_included).map(|it| it.path.as_str()).collect();
        let is_compiled = |path: &&&str| !included.contains(**path) || **path == self.main;
        let sources = files.iter().filter(is_compiled).map(|it| local(it)).collect();

        // An IDE lets a source include a header of any folder by its name alone.
        let headers = self.sources.iter().filter(|(_, source)| source.is_header);
        let folders = headers.flat_map(|(path, _)| paths::folders_above(path).take(2));
        let header_folders = folders.collect::<BTreeSet<_>>().into_iter().map(local).collect();
        let standard = match language {
            Language::C => Standard::C,
            _ if self.needs_cpp_20(&files) => Standard::Cpp20,
            _ => Standard::Cpp17,
        };
        let product = native_product();
        let build = Compilation { standard, sources, header_folders, product: &product }.step();
        native(language, build, product)
    }

    fn needs_cpp_20(&self, files: &BTreeSet<&str>) -> bool {
        let cmake = self.tree.read_small("CMakeLists.txt").unwrap_or_default();
        let is_new_header = |import: &String| CPP_20_HEADERS.contains(&import.as_str());
        String::from_utf8_lossy(&cmake).contains("CXX_STANDARD 2")
            || self.sources.any(files, |facts| facts.imports.iter().any(is_new_header))
    }

    fn rust(&self, main_loop: Option<String>) -> Recipe {
        let first = main_loop.as_deref().unwrap_or(self.main);
        let cargo = self.tree.read_small(CARGO_MANIFEST).unwrap_or_default();
        let cargo: Option<toml::Table> = String::from_utf8_lossy(&cargo).parse().ok();
        let is_starter = self.is_in_starter() && self.tree.has(CARGO_MANIFEST);
        let binary = cargo.as_ref().and_then(|cargo| cargo_binary(cargo, first));
        // Cargo itself says what is wrong with a starter's manifest.
        let is_at_the_top = folder_of(self.main).is_empty();
        let Some(binary) = binary.or((is_starter && is_at_the_top).then_some("bot")) else {
            let flags = ["-O", "--edition=2021", "--crate-name=bot"].map(String::from);
            let output = ["-o".to_owned(), native_product()];
            let words = [&[local(first)], &flags[..], &output].concat();
            return native(Language::Rust, step(toolchain::RUSTC, words), native_product());
        };
        let chosen = format!("--bin={binary}");
        let mut words = vec!["build", "--quiet", "--color=never", &chosen];
        words.extend(["--target-dir", BUILD_FOLDER]);
        if self.place == Place::League {
            words.extend(["--offline", "--jobs=2"]);
        }
        // A starter's own profile is fast already, and keeps its checks.
        words.extend((!is_starter).then_some("--release"));
        let profile = if is_starter { "debug" } else { "release" };
        let product = format!("{BUILD_FOLDER}/{profile}/{}", program_name(binary));
        native(Language::Rust, step(toolchain::CARGO, words), product)
    }

    fn is_in_starter(&self) -> bool {
        is_in_starter(self.main, |path| self.tree.has(path))
    }

    fn is_rival(&self, path: &str) -> bool {
        let class_of = |path| self.sources.get(path)?.facts.java.function_class.as_ref();
        class_of(path).is_some() && class_of(path) == class_of(self.main)
    }
}

/// The name of the program that Cargo builds from the file `first`, if it builds one.
fn cargo_binary<'a>(cargo: &'a toml::Table, first: &str) -> Option<&'a str> {
    let listed = cargo.get("bin").and_then(toml::Value::as_array).into_iter().flatten();
    let mut listed = listed.filter(|bin| {
        let path = bin.get("path").and_then(toml::Value::as_str);
        path.and_then(|path| paths::follow("", path)).as_deref() == Some(first)
    });
    let package = cargo.get("package").filter(|_| first == "src/main.rs");
    let name = listed.next().or(package)?.get("name")?.as_str()?;
    // The name becomes part of a path and of a command.
    let is_plain = |letter: char| letter.is_alphanumeric() || matches!(letter, '-' | '_');
    (!name.is_empty() && name.chars().all(is_plain)).then_some(name)
}

/// The words of a script that is only `exec` and one command, with its program found on the PATH.
fn lone_command(script: &str) -> Option<Vec<String>> {
    let line = script.trim_end().strip_prefix("exec ")?;
    let mut words = shlex::split(line)?;
    // Only then are we sure that it has no variable, pipe or other work for a shell.
    if shlex::try_join(words.iter().map(String::as_str)).ok()? != line {
        return None;
    }
    let program = words.first_mut()?;
    if !program.starts_with("./") {
        *program = which::which(&*program).ok()?.into_os_string().into_string().ok()?;
    }
    Some(words)
}

fn native_product() -> String {
    format!("{BUILD_FOLDER}/{}", program_name("bot"))
}

fn native(language: Language, build: Step, product: String) -> Recipe {
    let run = Step { tool: None, words: vec![product.clone()] };
    Recipe { language: language.name(), build: vec![build], product: Some(product), run }
}

fn unbuilt(language: &'static str, run: Step) -> Recipe {
    Recipe { language, build: Vec::new(), product: None, run }
}

fn step(tool: Tool, words: impl IntoIterator<Item = impl Into<String>>) -> Step {
    Step { tool: Some(tool), words: words.into_iter().map(Into::into).collect() }
}

/// With `./` in front, no file's name is taken for a flag.
fn local(name: &str) -> String {
    format!("./{name}")
}
