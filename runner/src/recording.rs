//! The recording of a match that is played with no server.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use botliga_bots::Bot;
use botliga_games::Match;
use botliga_protocol::recording::{Header, Input, Last, Turn, Writer};

use crate::source::Source;
use crate::{Opening, RunError};

const FLUSH_GAP: Duration = Duration::from_secs(1);

pub(crate) struct Recording<'a> {
    path: &'a Path,
    writer: Writer<File>,
    flushed_at: Instant,
    /// They go into the next line.
    inputs: Vec<Input>,
}

impl<'a> Recording<'a> {
    pub fn start(path: &'a Path, game: &Match, bots: &[Bot]) -> Result<Self, RunError> {
        Self::create(path, &Header::new(game, team_names(bots)))
    }

    /// Begins with a copy of the turns before `opening`, so that it verifies from its seed.
    pub fn resume(path: &'a Path, opening: &Opening, bots: &[Bot]) -> Result<Self, RunError> {
        if same_file::is_same_file(path, &opening.0.path).unwrap_or(false) {
            let cause = io::Error::other("the match is read from it; choose another name");
            return Err(failure(path)(cause));
        }
        let mut source = Source::open(&opening.0.path)?;
        let header = Header { teams: team_names(bots), ..source.replay.header().clone() };
        let mut recording = Self::create(path, &header)?;
        let first = source.read_to(opening.game().state().turn(), |turn| recording.write(turn))?;
        let takeovers = opening.game().seats().iter().map(|seat| Input::Takeover {
            seat: seat.seat,
            name: bots[seat.team].name().to_owned(),
            house: matches!(bots[seat.team], Bot::House(_)),
        });
        recording.inputs = first.inputs.into_iter().chain(takeovers).collect();
        Ok(recording)
    }

    fn create(path: &'a Path, header: &Header) -> Result<Self, RunError> {
        let writer = Writer::create(path, header).map_err(failure(path))?;
        Ok(Self { path, writer, flushed_at: Instant::now(), inputs: Vec::new() })
    }

    pub fn write(&mut self, mut turn: Turn) -> Result<(), RunError> {
        turn.inputs.append(&mut self.inputs);
        self.writer.write_turn(&turn).map_err(failure(self.path))?;
        if self.flushed_at.elapsed() >= FLUSH_GAP {
            self.flushed_at = Instant::now();
            self.writer.flush().map_err(failure(self.path))?;
        }
        Ok(())
    }

    pub fn finish(mut self, mut last: Last) -> Result<(), RunError> {
        last.inputs.append(&mut self.inputs);
        self.writer.finish(&last).map(drop).map_err(failure(self.path))
    }
}

fn team_names(bots: &[Bot]) -> Vec<String> {
    bots.iter().map(|bot| bot.name().to_owned()).collect()
}

fn failure(path: &Path) -> impl Fn(io::Error) -> RunError {
    |cause| RunError::Record { path: path.to_owned(), cause }
}
