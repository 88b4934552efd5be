//! The files with which a new bot begins, in each language and game.

use std::str::FromStr;

use botliga_games::GameKind;
use botliga_games::text::{quoted, suggestion};

use crate::manifest::{MANIFEST, Manifest};

/// Carries any bot onto a server, and needs only Python's standard library.
pub const CONNECT_SCRIPT: &str = include_str!("../starters/connect.py");
/// A main loop that takes the path of the bot's file, and works in any kind of package.
pub(crate) const JAVASCRIPT_LOADER: (&str, &str) =
    ("botliga_main.mjs", include_str!("../starters/javascript/botliga_main.js"));
/// Calls the function of a Python file that has no main loop beside it.
pub(crate) const PYTHON_LOADER: &str = include_str!("../starters/python/botliga_main.py");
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
    /// The text of `bot_file` for each game, by the game's name.
    bots: &'static [(&'static str, &'static str)],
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
            ("soccer", text!($folder, "/soccer.", $extension)),
            ("rumble", text!($folder, "/rumble.", $extension)),
            ("classic", text!($folder, "/classic.", $extension)),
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

    /// The main loop and the JSON library, as (name, text) pairs. They suit any game.
    pub fn shared_files(self) -> &'static [(&'static str, &'static str)] {
        self.starter().shared
    }

    /// Its sources run as they are, with no build.
    pub(crate) fn is_script(self) -> bool {
        matches!(self, Self::Python | Self::JavaScript)
    }

    /// The text of the bot's file, for each game that has a starter.
    pub(crate) fn starter_bots(self) -> impl Iterator<Item = &'static str> {
        self.starter().bots.iter().map(|(_, text)| *text)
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
    let (_, bot) = starter.bots.iter().find(|(known, _)| *known == game.name())?;
    let connect =
        format!("python3 connect.py --server HOST:PORT --game {game} {}", starter.run_command);
    let by_hand: Vec<&str> = starter.build_command.into_iter().chain([&*connect]).collect();
    let readme = README
        .replace("{game}", game.name())
        .replace("{bot_file}", starter.bot_file)
        .replace("{by_hand}", &by_hand.join("\n"));

    let manifest = Manifest { game: Some(game.name().to_owned()), ..Manifest::default() };

    let mut files = vec![
        (starter.bot_file, (*bot).to_owned()),
        ("README.md", readme),
        (MANIFEST, manifest.to_text()),
    ];
    files.extend(starter.shared.iter().map(|(name, text)| (*name, (*text).to_owned())));
    Some(files)
}

/// What to tell somebody who asks for a starter of a game that has none.
pub fn no_starter_advice(game: GameKind) -> String {
    let has_starter = |known: &&GameKind| starter_files(**known, Language::Python).is_some();
    let others: Vec<&str> =
        GameKind::all().iter().filter(has_starter).map(|it| it.name()).collect();
    let example = others.first().map_or(String::new(), |other| {
        format!(" The starters of {other} show how in each language.")
    });
    format!(
        "{game} has no starter. Write a file that defines `bl_act(seen)` and returns an action, \
         and give that file as the bot.{example}"
    )
}
