//! A recording that is played again, from a chosen turn.

use std::path::{Path, PathBuf};

use botliga_games::Match;
use botliga_protocol::recording::{Reader, Replay, ReplayError, Turn};

/// Why a recording cannot be played again.
#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    /// It cannot be read, or its turns do not play as they were recorded.
    #[error("{} {cause}", path.display())]
    Unusable {
        /// The recording's file.
        path: PathBuf,
        /// What is wrong with it.
        cause: ReplayError,
    },
    /// It lacks the turn that was asked for.
    #[error("{} has no turn {wanted}; {}", path.display(), describe(*.turns))]
    NoSuchTurn {
        /// The recording's file.
        path: PathBuf,
        /// The turn that was asked for.
        wanted: u32,
        /// Its first and last turn, if it has any.
        turns: Option<[u32; 2]>,
    },
}

fn describe(turns: Option<[u32; 2]>) -> String {
    turns.map_or("it has none".into(), |[first, last]| format!("its turns are {first} to {last}"))
}

pub(crate) struct Source {
    pub path: PathBuf,
    pub replay: Replay,
}

impl Source {
    pub fn open(path: &Path) -> Result<Self, SourceError> {
        let replay = Reader::open(path).map_err(Into::into).and_then(Replay::new);
        Ok(Self { path: path.to_owned(), replay: replay.map_err(unusable(path))? })
    }

    pub fn next_turn(&mut self) -> Result<Option<Turn>, SourceError> {
        self.replay.next_turn().map_err(unusable(&self.path))
    }

    /// Reads on to the turn with this number, and shows `on_the_way` those before it.
    pub fn read_to<E: From<SourceError>>(
        &mut self,
        wanted: u32,
        mut on_the_way: impl FnMut(Turn) -> Result<(), E>,
    ) -> Result<Turn, E> {
        let first = self.replay.game().state().turn();
        let mut turns = None;
        while let Some(turn) = self.next_turn()? {
            if turn.turn == wanted {
                return Ok(turn);
            }
            turns = Some([first, turn.turn]);
            on_the_way(turn)?;
        }
        Err(SourceError::NoSuchTurn { path: self.path.clone(), wanted, turns }.into())
    }
}

fn unusable(path: &Path) -> impl Fn(ReplayError) -> SourceError {
    |cause| SourceError::Unusable { path: path.to_owned(), cause }
}

/// A turn of a recording, from which other bots can play on.
pub struct Opening(pub(crate) Source);

impl Opening {
    /// Plays the recording at `path` up to `turn`.
    pub fn read(path: &Path, turn: u32) -> Result<Self, SourceError> {
        let mut source = Source::open(path)?;
        source.read_to(turn, |_| Ok::<_, SourceError>(()))?;
        Ok(Self(source))
    }

    /// The match, about to play that turn.
    pub fn game(&self) -> &Match {
        self.0.replay.game()
    }
}
