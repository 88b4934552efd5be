//! A class whose hand-ins are each untidy in another way. Every one is the Soccer starter's
//! player, so all must play the same match.

use std::io::{Cursor, Write};

use botliga_bots::{Language, starter_files};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Paths and contents.
#[derive(Clone, Default)]
pub struct Files(pub Vec<(String, Vec<u8>)>);

impl Files {
    pub fn starter(language: &str) -> Self {
        let files = starter_files("soccer".parse().unwrap(), language.parse().unwrap()).unwrap();
        Self(files.into_iter().map(|(name, text)| (name.to_owned(), text.into())).collect())
    }

    /// Only the file that an author edits, under another name.
    pub fn bot(language: &str, name: &str) -> Self {
        let bot_file = language.parse::<Language>().unwrap().bot_file();
        Self::default().with(name, Self::starter(language).text(bot_file))
    }

    pub fn with(mut self, path: &str, content: impl Into<Vec<u8>>) -> Self {
        self.0.retain(|(known, _)| known != path);
        self.0.push((path.to_owned(), content.into()));
        self
    }

    pub fn and(mut self, others: Self) -> Self {
        self.0.extend(others.0);
        self
    }

    /// `place` gives each file's new path.
    pub fn moved(self, place: impl Fn(&str) -> String) -> Self {
        Self(self.0.into_iter().map(|(path, content)| (place(&path), content)).collect())
    }

    pub fn under(self, folder: &str) -> Self {
        self.moved(|path| format!("{folder}/{path}"))
    }

    pub fn text(&self, path: &str) -> String {
        String::from_utf8(self.0.iter().find(|it| it.0 == path).unwrap().1.clone()).unwrap()
    }

    pub fn edit(self, path: &str, old: &str, new: &str) -> Self {
        let text = self.text(path);
        assert!(text.contains(old), "{path} has no {old}");
        self.with(path, text.replacen(old, new, 1))
    }

    pub fn prepend(self, path: &str, start: impl AsRef<[u8]>) -> Self {
        let content = [start.as_ref(), self.text(path).as_bytes()].concat();
        self.with(path, content)
    }

    /// As Windows PowerShell writes a file.
    pub fn in_utf_16(self, path: &str) -> Self {
        let text = format!("\u{feff}{}", self.text(path).replace('\n', "\r\n"));
        self.with(path, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>())
    }

    pub fn zip(&self) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, content) in &self.0 {
            zip.start_file(path, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
            zip.write_all(content).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    pub fn zipped(&self, name: &str) -> Self {
        Self::default().with(name, self.zip())
    }

    pub fn write_to(&self, folder: &std::path::Path) {
        for (path, content) in &self.0 {
            std::fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
            std::fs::write(folder.join(path), content).unwrap();
        }
    }
}

/// What is untidy about a hand-in, and its files.
pub type Untidy = (&'static str, Files);

pub fn class() -> Vec<Untidy> {
    [python(), javascript(), java(), c(), cpp(), rust()].concat()
}

/// As Moodle's "Download all submissions" gives it.
pub fn moodle_export(class: &[Untidy]) -> Vec<u8> {
    let folders = (100..).zip(class).map(|(id, (name, files))| {
        files.clone().under(&format!("{name}_{id}_assignsubmission_file"))
    });
    folders.fold(Files::default(), Files::and).zip()
}

fn python() -> Vec<Untidy> {
    let whole_program = "import json, sys\nimport tactics\nfor line in sys.stdin:\n    \
        print(json.dumps(tactics.decide(json.loads(line))), flush=True)\n";
    let environment = (0..300).fold(Files::default(), |files, number| {
        files.with(&format!("Lib/site-packages/m{number}.py"), "def act(x): pass")
    });
    let reads_its_data = "import json\nRANGE = json.load(open('data/range.json'))\n\
        open('bot.log', 'a').write('started')\n";
    vec![
        (
            "python, downloaded twice and saved by Notepad",
            Files::bot("python", "bot (1).py.txt").prepend("bot (1).py.txt", b"# gr\xf6\xdfer\r\n"),
        ),
        (
            "python, a whole program with a helper",
            Files::bot("python", "tactics.py")
                .edit("tactics.py", "def bl_act", "def decide")
                .with("main.py", whole_program),
        ),
        (
            "python, a venv and a 9 MB report",
            Files::starter("python")
                .and(environment.with("pyvenv.cfg", "").under("my env"))
                .under("mybot")
                .with("report.pdf", vec![0; 9 << 20])
                .zipped("hand-in.zip"),
        ),
        (
            "python, a package in src with tests",
            Files::bot("python", "src/team/play.py")
                .edit("src/team/play.py", "import math", "from .geometry import math")
                .with("src/team/geometry.py", "import math")
                .with("src/team/__init__.py", "")
                .with("tests/test_play.py", "from src.team.play import bl_act"),
        ),
        (
            "python, an imported function that reads and writes files",
            Files::bot("python", "brain-1.py")
                .prepend("brain-1.py", reads_its_data)
                .with("bot.py", "from brain import bl_act")
                .with("data/range.json", "1")
                .with("unused.py", "def broken(:"),
        ),
        (
            "python, a zip in a zip from a Mac",
            Files::bot("python", "Bot.PY")
                .in_utf_16("Bot.PY")
                .under("final version")
                .with("__MACOSX/final version/._Bot.PY", "\0")
                .with(".DS_Store", "\0")
                .zipped("Archive.zip")
                .zipped("outer.ZIP"),
        ),
    ]
}

fn javascript() -> Vec<Untidy> {
    let export = "export function bl_act";
    let whole_program = "const { decide } = require('./lib/player');\n\
        require('readline').createInterface({ input: process.stdin })\n  \
        .on('line', (line) => console.log(JSON.stringify(decide(JSON.parse(line)))));\n";
    let packages = (0..300).fold(Files::default(), |files, number| {
        files.with(&format!("node_modules/eslint/{number}.js"), "process.stdin")
    });
    let as_common_js = |files: Files, path: &str, name: &str| {
        let files = files.edit(path, export, &format!("function {name}"));
        let text = format!("{}module.exports = {{ {name} }};\n", files.text(path));
        files.with(path, text)
    };
    vec![
        ("javascript, the editor's download", Files::bot("javascript", "bot (2).js")),
        (
            "javascript, CommonJS in the starter",
            as_common_js(Files::starter("javascript"), "bot.js", "bl_act").and(packages),
        ),
        (
            "javascript, no export",
            Files::bot("javascript", "player.js").edit("player.js", export, "function act"),
        ),
        (
            "javascript, an import that only a bundler finds",
            Files::bot("javascript", "src/bot.js")
                .edit("src/bot.js", "Math.hypot", "hypot")
                .prepend("src/bot.js", "import { hypot } from './Geometry';\n")
                .with("src/geometry.js", "export const hypot = Math.hypot;"),
        ),
        (
            "javascript, a start script from Windows",
            as_common_js(Files::bot("javascript", "lib/player.js"), "lib/player.js", "decide")
                .with("index.js", whole_program)
                .with("run.sh", "\u{feff}node index.js\r\n"),
        ),
    ]
}

fn java() -> Vec<Untidy> {
    let in_package = |files: Files, name| files.prepend(name, "package edu.team;\n");
    let project = ["Bot.java", "BotligaMain.java", "Json.java"]
        .into_iter()
        .fold(Files::starter("java"), in_package)
        .moved(|name| match name.ends_with(".java") {
            true => format!("src/main/java/edu/team/{name}"),
            false => name.to_owned(),
        });
    let whole_program = "public class Main { public static void main(String[] words) {\n\
        var input = new java.util.Scanner(System.in);\n\
        while (input.hasNextLine()) System.out.println(Bot.bl_act(Json.parse(input.nextLine())));\n}}";
    vec![
        ("java, a package line on one file", in_package(Files::starter("java"), "Bot.java")),
        (
            "java, a Maven project",
            project
                .with(
                    "src/test/java/edu/team/BotTest.java",
                    "import org.junit.Test; class BotTest {}",
                )
                .with("target/classes/Bot.class", "")
                .with(".idea/workspace.xml", "")
                .zipped("project.zip"),
        ),
        (
            "java, a BOM and Windows-1252",
            Files::starter("java")
                .prepend("Bot.java", "\u{feff}")
                .prepend("Json.java", b"// gr\xf6\xdfer\n"),
        ),
        (
            "java, a renamed class that is not static",
            Files::bot("java", "Striker (1).java")
                .edit("Striker (1).java", "final class Bot", "public class Striker")
                .edit("Striker (1).java", "static Json bl_act", "public Json act"),
        ),
        (
            "java, a whole program of three files",
            Files::bot("java", "Bot.java")
                .with("Json.java", Files::starter("java").text("Json.java"))
                .with("Main.java", whole_program)
                .with("Scratch.java", "class Scratch { oops }")
                .with("module-info.java", "module team {}")
                .with("botliga.json", "{}")
                .under("src"),
        ),
    ]
}

fn c() -> Vec<Untidy> {
    let with_helper = |files: Files, path: &str, include: &str| {
        files.edit(path, "hypot(", "length(").prepend(path, format!("#include \"{include}\"\n"))
    };
    let (header, helper) = (
        "double length(double x, double y);",
        "#include <math.h>\ndouble length(double x, double y) { return hypot(x, y); }\n",
    );
    vec![
        (
            "c, a lone act in capitals",
            Files::bot("c", "MYBOT.C").edit("MYBOT.C", "void bl_act", "void act"),
        ),
        (
            "c, an old copy and a test beside it",
            Files::starter("c")
                .and(Files::bot("c", "bot_old.c").edit("bot_old.c", "1.5", "0.5"))
                .with("try.c", "int main(void) { return 0; }")
                .with("bot.exe", "MZ")
                .with("bot.o", ""),
        ),
        (
            "c, src and include with a CMake build",
            with_helper(Files::bot("c", "src/bot.c"), "src/bot.c", "geometry.h")
                .with("include/geometry.h", header)
                .with("src/geometry.c", helper)
                .with("build/CMakeCache.txt", "")
                .with("build/probe.c", "int main(void) { return getchar(); }"),
        ),
        (
            "c, an include that only Windows finds",
            with_helper(Files::starter("c"), "bot.c", "Lib\\Geometry.c")
                .with("lib/geometry.c", helper),
        ),
        (
            "c, UTF-16",
            Files::starter("c").in_utf_16("bot.c").moved(|it| format!("ada\\{it}")).zipped("c.zip"),
        ),
    ]
}

fn cpp() -> Vec<Untidy> {
    vec![
        (
            "cpp, a lone act",
            Files::bot("cpp", "rumble bot.cc").edit("rumble bot.cc", "Json bl_act", "Json act"),
        ),
        (
            "cpp, CLion's project in C++20",
            Files::starter("cpp")
                .prepend("bot.cpp", "#include <numbers>\nconstexpr auto PI = std::numbers::pi;\n")
                .with("main.cpp", "int main() { return 0; }")
                .with("cmake-build-debug/bot", vec![0; 1 << 20]),
        ),
        (
            "cpp, Visual Studio's folders",
            Files::starter("cpp")
                .prepend("bot.cpp", "\u{feff}")
                .with("x64/Debug/bot.pdb", vec![0; 9 << 20])
                .under("Bot/Bot")
                .with("Bot/Bot.sln", "")
                .with("Bot/.vs/index", ""),
        ),
        (
            "cpp, two bots and a manifest",
            Files::bot("cpp", "careful.cpp")
                .and(Files::bot("cpp", "wild.cpp").edit("wild.cpp", "1.5", "3"))
                .with("botliga.json", "{\"main\": \"careful.cpp\", // the better one\n}"),
        ),
    ]
}

fn rust() -> Vec<Untidy> {
    let cargo = "[package]\nname = \"my-team\"\nversion = \"0.1.0\"\nedition = \"2021\"\n";
    let starter = Files::starter("rust");
    let project = Files::bot("rust", "src/bot.rs")
        .with("src/json.rs", starter.text("json.rs"))
        .with("src/main.rs", starter.text("botliga_main.rs"))
        .with("Cargo.toml", cargo);
    vec![
        (
            "rust, a lone act",
            Files::bot("rust", "bot-1.rs").edit("bot-1.rs", "fn bl_act", "fn act"),
        ),
        (
            "rust, a Cargo project with its build",
            project.with("target/debug/my-team", vec![0; 9 << 20]),
        ),
        (
            "rust, a module beside the bot",
            Files::bot("rust", "player.rs")
                .edit("player.rs", "use crate::json::Json;", "use crate::json::Json;\nmod tuning;")
                .edit("player.rs", "1.5", "tuning::TURN")
                .with("tuning.rs", "pub const TURN: f64 = 1.5;"),
        ),
        ("rust, Windows-1252", starter.clone().prepend("bot.rs", b"// se\xf1or\n")),
        (
            "rust, every file sent again",
            starter.moved(|name| name.replacen('.', "-1.", 1)).under("again"),
        ),
    ]
}
