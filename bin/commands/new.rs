//! `botliga new`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use botliga_bots::{Language, no_starter_advice, starter_files};
use botliga_games::GameKind;

use crate::exit::wrong_call;

/// Make a folder with a bot that already plays
#[derive(clap::Args)]
#[command(after_help = "Example: botliga new soccer python ada")]
pub struct Arguments {
    /// The game that it plays
    game: GameKind,
    /// python, javascript, java, c, cpp or rust
    language: Language,
    /// The folder to make; its name is the bot's
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let Self { game, language, folder } = self;
        let files = starter_files(game, language);
        let files = files.ok_or_else(|| wrong_call(no_starter_advice(game)))?;
        let shown = folder.display();
        // A folder holds one bot, whatever its language.
        let bot_files = Language::ALL.map(Language::bot_file);
        let mut names = files.iter().map(|(name, _)| *name).chain(bot_files);
        if let Some(name) = names.find(|name| folder.join(name).symlink_metadata().is_ok()) {
            return Err(wrong_call(format_args!(
                "{shown} already has a {name}, so nothing was written; choose another folder"
            )));
        }
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {shown}"))?;
        for (name, text) in files {
            let path = folder.join(name);
            fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        }

        // A bare `greedy` or `pro` would name the house bot.
        let is_house_name = game.house_bots().iter().any(|name| folder.as_os_str() == *name);
        let word = if is_house_name { format!("./{shown}") } else { shown.to_string() };
        let word = if word.contains(' ') { format!("\"{word}\"") } else { word };
        let bot_file = folder.join(language.bot_file());
        writeln!(
            io::stdout(),
            "Edit `bl_act` in {}, and try it:\n\n    \
             botliga check {game} {word}\n    botliga match {game} {word} greedy",
            bot_file.display()
        )?;
        Ok(())
    }
}
