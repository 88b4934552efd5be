//! The commands that build and run a copy of a bot's files, wherever that copy lies.

use std::path::Path;

use crate::Language;
use crate::program::{Treatment, treatment};
use crate::toolchain::{self, Compiler, Tool, program_name};

/// Where builds put what they make, inside the copy.
pub const BUILD_FOLDER: &str = "target";
/// Starts a bot that comes from no starter and has several files.
pub const START_SCRIPT: &str = "run.sh";
/// Compiles each file that it is given, and neither runs nor writes anything.
const PYTHON_SYNTAX_CHECK: &str = "import pathlib, sys; sys.tracebacklimit = 0; \
    [compile(pathlib.Path(name).read_bytes(), name, 'exec') for name in sys.argv[1:]]";

/// A command to run in the bot's folder.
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

impl Recipe {
    /// `names` are relative paths. `None` if they do not tell how to run the bot.
    pub fn for_files(names: &[&str]) -> Option<Self> {
        let starter = Language::ALL.into_iter().find(|known| names.contains(&known.main_file()));
        match (starter, names) {
            (Some(language), _) => Some(Self::for_starter(language, names)),
            (None, [only]) => Self::for_one_file(only),
            (None, _) => Self::for_one_file(names.iter().find(|name| **name == START_SCRIPT)?),
        }
    }

    /// A file that is a program already.
    pub fn for_executable(name: &str) -> Self {
        Self::unbuilt("binary", Step { tool: None, words: vec![local(name)] })
    }

    pub fn tools(&self) -> impl Iterator<Item = Tool> {
        let mut tools: Vec<Tool> =
            self.build.iter().chain([&self.run]).filter_map(|step| step.tool).collect();
        tools.dedup();
        tools.into_iter()
    }

    /// What a starter in `language` needs.
    pub fn tools_for(language: Language) -> Vec<Tool> {
        Self::for_starter(language, &[]).tools().collect()
    }

    fn for_starter(language: Language, names: &[&str]) -> Self {
        let (name, main) = (language.name(), language.main_file());
        match language {
            Language::Python => Self::python(main, sources(names, &["py"])),
            Language::JavaScript => Self::javascript(main, sources(names, &["js", "mjs", "cjs"])),
            Language::C => Self::compiled(name, toolchain::C, sources(names, &["c"])),
            Language::Cpp => {
                Self::compiled(name, toolchain::CPP, sources(names, toolchain::CPP_EXTENSIONS))
            }
            Language::Java => Self::for_java(sources(names, &["java"])),
            Language::Rust => {
                let flags = ["--offline", "--jobs=2", "--target-dir", BUILD_FOLDER];
                let build = step(toolchain::CARGO, toolchain::CARGO_BUILD.into_iter().chain(flags));
                Self::native(name, build, format!("{BUILD_FOLDER}/debug/{}", program_name("bot")))
            }
        }
    }

    fn for_one_file(name: &str) -> Option<Self> {
        let extension = Path::new(name).extension()?.to_str()?.to_lowercase();
        let language = match extension.as_str() {
            "py" => return Some(Self::python(&local(name), vec![local(name)])),
            "js" | "mjs" | "cjs" => return Some(Self::javascript(&local(name), vec![local(name)])),
            "java" => Language::Java.name(),
            "c" => Language::C.name(),
            "rs" => Language::Rust.name(),
            "sh" => "shell",
            other if toolchain::CPP_EXTENSIONS.contains(&other) => Language::Cpp.name(),
            _ => return None,
        };
        Some(match treatment(&extension)? {
            Treatment::Interpret(tool) => Self::unbuilt(language, step(tool, [local(name)])),
            Treatment::Compile(compiler) => Self::compiled(language, compiler, vec![local(name)]),
        })
    }

    fn python(main: &str, sources: Vec<String>) -> Self {
        // With `-I`, no file of the bot's can stand in for a module that the check imports.
        let flags = ["-I", "-c", PYTHON_SYNTAX_CHECK].map(String::from);
        let build = vec![step(toolchain::PYTHON, flags.into_iter().chain(sources))];
        Self { build, ..Self::unbuilt(Language::Python.name(), step(toolchain::PYTHON, [main])) }
    }

    fn javascript(main: &str, sources: Vec<String>) -> Self {
        let build = sources.iter().map(|file| step(toolchain::NODE, ["--check", file])).collect();
        Self { build, ..Self::unbuilt(Language::JavaScript.name(), step(toolchain::NODE, [main])) }
    }

    fn for_java(sources: Vec<String>) -> Self {
        let (classes, jar) = (format!("{BUILD_FOLDER}/classes"), format!("{BUILD_FOLDER}/bot.jar"));
        let flags = toolchain::JAVAC_FLAGS.into_iter().chain(["-sourcepath", ".", "-d", &classes]);
        let compile = step(toolchain::JAVAC, flags.map(String::from).chain(sources));
        let pack = step(&["jar"], ["cf", &jar, "-C", &classes, "."]);
        let run = step(
            toolchain::JAVA,
            [toolchain::JAVA_COLLECTOR, "-cp", &jar, toolchain::JAVA_MAIN_CLASS],
        );
        let language = Language::Java.name();
        Self { language, build: vec![compile, pack], product: Some(jar), run }
    }

    fn compiled(language: &'static str, compiler: Compiler, sources: Vec<String>) -> Self {
        let Compiler(tool, flags) = compiler;
        let product = format!("{BUILD_FOLDER}/{}", program_name("bot"));
        let flags = flags.iter().copied().chain(["-o", &product]).map(String::from);
        Self::native(language, step(tool, sources.into_iter().chain(flags)), product)
    }

    fn native(language: &'static str, build: Step, product: String) -> Self {
        let run = Step { tool: None, words: vec![local(&product)] };
        Self { language, build: vec![build], product: Some(product), run }
    }

    fn unbuilt(language: &'static str, run: Step) -> Self {
        Self { language, build: Vec::new(), product: None, run }
    }
}

fn step(tool: Tool, words: impl IntoIterator<Item = impl Into<String>>) -> Step {
    Step { tool: Some(tool), words: words.into_iter().map(Into::into).collect() }
}

/// Not those of subfolders, which may hold an older copy of the bot.
fn sources(names: &[&str], extensions: &[&str]) -> Vec<String> {
    let is_source = |name: &&&str| {
        let extension = name.rsplit_once('.').map(|(_, extension)| extension);
        !name.contains('/') && extension.is_some_and(|found| extensions.contains(&found))
    };
    names.iter().filter(is_source).map(|name| local(name)).collect()
}

/// With `./` in front, no file's name is taken for a flag.
fn local(name: &str) -> String {
    format!("./{name}")
}
