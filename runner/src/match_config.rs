//! Plays one match between house bots and programs, with no sandbox.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use botliga_bots::{Bot, BotProcesses, Journal, Notes};
use botliga_games::{Answer, Match, MatchResult, Setup};
use botliga_protocol::FIRST_ANSWER_TIMEOUT;
use botliga_protocol::notes::NotesWriter;
use botliga_protocol::recording::{Last, Turn};

use crate::recording::Recording;
use crate::timeout_referee::TimeoutReferee;
use crate::{MatchLoop, Observer, Opening, Referee, RunError, catch_panic};

/// Who plays what, and under which limits.
#[derive(Clone)]
pub struct MatchConfig {
    /// The game, its variant and its settings.
    pub setup: Setup,
    /// One for each team.
    pub bots: Vec<Bot>,
    /// Stops the match after this many turns of these bots, without moving half time.
    pub turn_limit: Option<u32>,
    /// `None` waits without a limit, as a bot at a breakpoint needs.
    pub turn_timeout: Option<Duration>,
    /// Takes what the bots print, and warnings about them.
    pub notes: Notes,
}

impl MatchConfig {
    /// Plays a match from its first turn.
    pub fn play(&self, seed: u64, record_to: Option<&Path>) -> Result<MatchResult, RunError> {
        self.play_recorded(self.new_match(seed)?, None, record_to)
    }

    /// Plays on from a turn of a recording, with that recording's setup.
    pub fn play_from(
        &self,
        opening: &Opening,
        record_to: Option<&Path>,
    ) -> Result<MatchResult, RunError> {
        self.play_recorded(opening.game().clone(), Some(opening), record_to)
    }

    pub(crate) fn play_observed(
        &self,
        seed: u64,
        mut observer: impl FnMut(&Match, &[Answer], &BotProcesses) -> ControlFlow<()>,
    ) -> Result<MatchResult, RunError> {
        let referee = &mut TimeoutReferee::new(self.turn_timeout);
        self.run(&mut self.new_match(seed)?, referee, None, &mut observer)
    }

    fn new_match(&self, seed: u64) -> Result<Match, RunError> {
        catch_panic(|| Ok(Match::new(self.setup.with_seed(seed))?))
    }

    fn play_recorded(
        &self,
        mut game: Match,
        opening: Option<&Opening>,
        record_to: Option<&Path>,
    ) -> Result<MatchResult, RunError> {
        self.play_refereed(
            &mut game,
            &mut TimeoutReferee::new(self.turn_timeout),
            opening,
            record_to,
        )
    }

    /// Plays `game` on, with a referee that may end it early.
    pub(crate) fn play_refereed(
        &self,
        game: &mut Match,
        referee: &mut impl Referee<Error = RunError>,
        opening: Option<&Opening>,
        record_to: Option<&Path>,
    ) -> Result<MatchResult, RunError> {
        let Some(path) = record_to else {
            let mut unobserved =
                |_: &Match, _: &[Answer], _: &BotProcesses| ControlFlow::Continue(());
            return self.run(game, referee, None, &mut unobserved);
        };
        let notes_file = Arc::default();
        let mut recorder =
            FileRecorder { path, opening, bots: &self.bots, recording: None, notes_file };
        let result = self.run(game, referee, Some(recorder.journal()), &mut recorder)?;
        if let Some(recording) = recorder.recording {
            recording.finish(Last::new(game, result.clone()))?;
        }
        Ok(result)
    }

    fn run(
        &self,
        game: &mut Match,
        referee: &mut impl Referee<Error = RunError>,
        journal: Option<Journal>,
        observer: &mut impl Observer,
    ) -> Result<MatchResult, RunError> {
        for (seat, team) in game.state().lineup().into_iter().enumerate() {
            game.name_seat(seat, self.bots[team].name());
        }
        let hang_timeout = self.turn_timeout.map(|timeout| timeout.max(FIRST_ANSWER_TIMEOUT));
        let notes = match journal.clone() {
            Some(journal) => botliga_bots::with_warnings_in(journal, self.notes.clone()),
            None => self.notes.clone(),
        };
        let processes =
            BotProcesses::new(game.setup().game, hang_timeout, notes).with_journal(journal);
        MatchLoop { game, bots: &self.bots, turn_limit: self.turn_limit, referee, observer }
            .play(processes)?;
        Ok(game.result(MatchResult::TURN_LIMIT))
    }
}

/// Writes a recording and the notes beside it. It makes the files only once every bot has
/// started, so that a bot that cannot start does not wipe an older recording.
struct FileRecorder<'a> {
    path: &'a Path,
    opening: Option<&'a Opening>,
    bots: &'a [Bot],
    recording: Option<Recording<'a>>,
    notes_file: Arc<OnceLock<Mutex<NotesWriter>>>,
}

impl FileRecorder<'_> {
    fn journal(&self) -> Journal {
        let notes_file = self.notes_file.clone();
        Arc::new(move |_ticket, note| {
            // A disk that refuses this refuses the recording too, which stops the match and says so.
            if let Some(Ok(mut writer)) = notes_file.get().map(Mutex::lock) {
                let _ = writer.write(note, None);
            }
        })
    }
}

impl Observer for FileRecorder<'_> {
    fn begin_match(&mut self, game: &Match) -> Result<(), RunError> {
        self.recording = Some(match self.opening {
            Some(opening) => Recording::resume(self.path, opening, self.bots)?,
            None => Recording::start(self.path, game, self.bots)?,
        });
        self.notes_file.get_or_init(|| Mutex::new(NotesWriter::beside(self.path)));
        Ok(())
    }

    fn see_turn(
        &mut self,
        game: &Match,
        answers: &[Answer],
        _: &BotProcesses,
    ) -> Result<ControlFlow<()>, RunError> {
        if let Some(recording) = &mut self.recording {
            recording.write(Turn::new(game, answers))?;
        }
        Ok(ControlFlow::Continue(()))
    }
}
