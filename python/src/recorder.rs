//! The recording of one episode.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use botliga_games::{Action, Answer, HouseBot, Match};
use botliga_protocol::recording::{Header, Last, Turn, Writer};
use pyo3::{PyErr, PyResult};

use crate::plan::Plan;
use crate::players::Player;
use crate::seats::Driver;

const LEARNER_NAME: &str = "policy";

/// It plays a match of its own beside the world's, so that only a recorded world pays for hashing.
pub struct Recorder {
    path: PathBuf,
    game: Match,
    /// A failure is kept for the end of the episode, so that it costs no step.
    writer: io::Result<Writer<File>>,
}

impl Recorder {
    pub fn start(path: &Path, mut game: Match, plan: &Plan, opponent: &Player) -> PyResult<Self> {
        let mut teams = vec![String::new(); plan.teams()];
        for (seat, driver) in plan.drivers.iter().enumerate() {
            let name = match driver {
                Driver::Learner(_) => LEARNER_NAME,
                Driver::Teammate => plan.teammate.name(),
                Driver::Opponent => opponent.name(),
                Driver::Nobody => HouseBot::IDLE,
            };
            game.name_seat(seat, name);
            let team_name = &mut teams[plan.lineup[seat]];
            if team_name != LEARNER_NAME {
                name.clone_into(team_name);
            }
        }
        let writer = Writer::create(path, &Header::new(&game, teams));
        let writer = writer.map_err(|cause| failure(path, cause))?;
        Ok(Self { path: path.to_owned(), game, writer: Ok(writer) })
    }

    pub fn play_turn(&mut self, actions: &[Action]) {
        let answers: Vec<Answer> = actions.iter().cloned().map(Answer::OnTime).collect();
        if let Ok(writer) = &mut self.writer
            && let Err(cause) = writer.write_turn(&Turn::new(&self.game, &answers))
        {
            self.writer = Err(cause);
        }
        self.game.step(&answers);
    }

    pub fn finish(self, reason_if_unfinished: &str) -> PyResult<()> {
        let last = Last::new(&self.game, self.game.result(reason_if_unfinished));
        let finished = self.writer.and_then(|writer| writer.finish(&last));
        finished.map(drop).map_err(|cause| failure(&self.path, cause))
    }
}

fn failure(path: &Path, cause: io::Error) -> PyErr {
    io::Error::new(cause.kind(), format!("cannot record to {}: {cause}", path.display())).into()
}
