//! The files with which a new bot begins, in each language and game.

use std::str::FromStr;

use botliga_games::GameKind;
use botliga_games::text::{quoted, suggestion};

/// Carries any bot onto a server, and needs only Python's standard library.
pub const CONNECT_SCRIPT: &str = include_str!("../starters/connect.py");
const README: &str = include_str!("../starters/README.template");

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Python,
    JavaScript,
    Java,
    C,
    Cpp,
    Rust,
}

struct Starter {
    name: &'static str,
    bot_file: &'static str,
    /// The text of `bot_file` for each game.
    bots: &'static [(GameKind, &'static str)],
    /// What every game shares. The first file holds the main loop, and marks a folder as a bot.
    shared: &'static [(&'static str, &'static str)],
    /// How it is built and run without Botliga.
    build_command: Option<&'static str>,
    run_command: &'static str,
}

macro_rules! text {
    ($($part:expr),+) => { include_str!(concat!("../starters/", $($part),+)) };
}

macro_rules! bots {
    ($folder:literal, $extension:literal) => {
        &[
            (GameKind::Soccer, text!($folder, "/soccer.", $extension)),
            (GameKind::Rumble, text!($folder, "/rumble.", $extension)),
            (GameKind::Classic, text!($folder, "/classic.", $extension)),
        ]
    };
}

macro_rules! shared {
    ($folder:literal, $name:literal) => {
        ($name, text!($folder, "/", $name))
    };
}

impl Language {
    pub const ALL: [Self; 6] =
        [Self::Python, Self::JavaScript, Self::Java, Self::C, Self::Cpp, Self::Rust];

    /// The name that `botliga new` takes.
    pub fn name(self) -> &'static str {
        self.starter().name
    }

    /// The one file that an author edits.
    pub fn bot_file(self) -> &'static str {
        self.starter().bot_file
    }

    /// The file that holds the main loop.
    pub fn main_file(self) -> &'static str {
        self.starter().shared[0].0
    }

    fn starter(self) -> Starter {
        match self {
            Self::Python => Starter {
                name: "python",
                bot_file: "bot.py",
                bots: bots!("python", "py"),
                shared: &[shared!("python", "botliga_main.py")],
                build_command: None,
                run_command: "python3 botliga_main.py",
            },
            Self::JavaScript => Starter {
                name: "javascript",
                bot_file: "bot.js",
                bots: bots!("javascript", "js"),
                shared: &[
                    shared!("javascript", "botliga_main.js"),
                    shared!("javascript", "package.json"),
                ],
                build_command: None,
                run_command: "node botliga_main.js",
            },
            Self::Java => Starter {
                name: "java",
                bot_file: "Bot.java",
                bots: bots!("java", "java"),
                shared: &[shared!("java", "BotligaMain.java"), shared!("java", "Json.java")],
                build_command: Some("javac -encoding UTF-8 -d target *.java"),
                run_command: "java -cp target BotligaMain",
            },
            Self::C => Starter {
                name: "c",
                bot_file: "bot.c",
                bots: bots!("c", "c"),
                shared: &[shared!("c", "botliga_main.c"), shared!("c", "botliga.h")],
                build_command: Some("cc -O2 *.c -lm -o bot"),
                run_command: "./bot",
            },
            Self::Cpp => Starter {
                name: "cpp",
                bot_file: "bot.cpp",
                bots: bots!("cpp", "cpp"),
                shared: &[shared!("cpp", "botliga_main.cpp"), shared!("cpp", "botliga.hpp")],
                build_command: Some("c++ -O2 -std=c++17 *.cpp -o bot"),
                run_command: "./bot",
            },
            Self::Rust => Starter {
                name: "rust",
                bot_file: "bot.rs",
                bots: bots!("rust", "rs"),
                shared: &[
                    shared!("rust", "botliga_main.rs"),
                    shared!("rust", "json.rs"),
                    // `cargo package` drops a folder that has a file of this name.
                    ("Cargo.toml", text!("rust/manifest.toml")),
                ],
                build_command: Some("cargo build"),
                run_command: "target/debug/bot",
            },
        }
    }
}

impl FromStr for Language {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(word));
        found.ok_or_else(|| {
            let names = Self::ALL.map(Self::name);
            let hint = suggestion(word, names);
            format!(
                "there is no starter in {}; choose from {}{hint}",
                quoted(word),
                names.join(", ")
            )
        })
    }
}

/// A starter's files as (name, text) pairs, all for one folder. `None` if the game has no starter.
pub fn starter_files(game: GameKind, language: Language) -> Option<Vec<(&'static str, String)>> {
    let starter = language.starter();
    let (_, bot) = starter.bots.iter().find(|(known, _)| *known == game)?;
    let connect =
        format!("python3 connect.py --server HOST:PORT --game {game} {}", starter.run_command);
    let by_hand: Vec<&str> = starter.build_command.into_iter().chain([&*connect]).collect();
    let readme = README
        .replace("{game}", game.name())
        .replace("{bot_file}", starter.bot_file)
        .replace("{by_hand}", &by_hand.join("\n"));

    let mut files = vec![(starter.bot_file, (*bot).to_owned()), ("README.md", readme)];
    files.extend(starter.shared.iter().map(|(name, text)| (*name, (*text).to_owned())));
    Some(files)
}
