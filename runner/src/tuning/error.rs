//! Why a bot cannot be tuned, and what its author should know while it is.

use std::io;
use std::path::{Path, PathBuf};

use botliga_bots::PARAMS_FILE;
use botliga_games::text::{quoted, suggestion};

use crate::RunError;

/// Why a tuning run cannot begin or go on.
#[derive(Debug, thiserror::Error)]
pub enum TuneError {
    /// A match could not be played.
    #[error(transparent)]
    Run(#[from] RunError),
    /// The run's folder cannot be written.
    #[error("cannot save the run in {}: {cause}", folder.display())]
    Save {
        /// The run's folder.
        folder: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// Another process has the run open.
    #[error("the same `botliga tune` command is running already")]
    AlreadyRunning,
    /// The named bot fails before any value has been changed.
    #[error(
        "{0} does not play, so nothing can be tuned. `botliga check` explains why. If that finds \
         nothing, the bot may need files outside its folder: `tune` runs a copy, as a cup does"
    )]
    DoesNotPlay(String),
    /// The bot has no use for this parameter.
    #[error("the bot never reads the parameter {}{}", quoted(.name), advice(.name, .known))]
    NeverRead {
        /// As it was typed.
        name: String,
        /// The parameters that the bot does have.
        known: Vec<String>,
    },
    /// The named parameter's present value is not a number.
    #[error("{} in {PARAMS_FILE} is not a number, and only numbers can be tuned", quoted(.0))]
    NotANumber(String),
}

impl TuneError {
    pub(super) fn saving_in(folder: &Path) -> impl Fn(io::Error) -> Self + use<> {
        let folder = folder.to_owned();
        move |cause| Self::Save { folder: folder.clone(), cause }
    }
}

fn advice(name: &str, known: &[String]) -> String {
    if known.is_empty() {
        return format!(
            ". Where its code has that number, write param({name:?}, NUMBER). A bot that was not \
             made from a starter can read it from {PARAMS_FILE} in its folder"
        );
    }
    let names: Vec<String> = known.iter().map(|name| quoted(name)).collect();
    let hint = suggestion(name, known.iter().map(String::as_str));
    format!(". It has {}{hint}", names.join(", "))
}
