//! Plays one match between house bots and bot processes.

use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use botliga_bots::{Bot, BotAnswer, BotProcesses, Journal, Notes};
use botliga_games::{Answer, GameKind, HouseBot, Match, MatchResult, Setup, SetupError};
use botliga_protocol::FIRST_ANSWER_TIMEOUT;
use botliga_protocol::notes::NotesWriter;
use botliga_protocol::recording::{Last, Turn};
use tokio::time::{Instant, timeout_at};

use crate::recording::Recording;
use crate::{Opening, SourceError};

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("cannot record to {}: {cause}", path.display())]
    Record { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Source(#[from] SourceError),
    #[error(transparent)]
    Host(#[from] io::Error),
}

/// Who plays what, and under which limits.
#[derive(Clone)]
pub struct MatchConfig {
    pub setup: Setup,
    /// One for each team.
    pub bots: Vec<Bot>,
    /// Stops the match after this many turns of these bots, without moving half time.
    pub turn_limit: Option<u32>,
    /// `None` waits for good, as at a breakpoint.
    pub turn_timeout: Option<Duration>,
    pub notes: Notes,
}

impl MatchConfig {
    pub fn play(&self, seed: u64, record_to: Option<&Path>) -> Result<MatchResult, RunError> {
        let game = Match::new(self.setup.with_seed(seed))?;
        let record = |game: &Match| record_to.map(|path| Recording::start(path, game, &self.bots));
        self.run(game, record, record_to, unobserved)
    }

    /// Plays on from a turn of a recording, whose setup takes the place of the fixture's.
    pub fn play_from(
        &self,
        opening: &Opening,
        record_to: Option<&Path>,
    ) -> Result<MatchResult, RunError> {
        let record = |_: &Match| record_to.map(|path| Recording::resume(path, opening, &self.bots));
        self.run(opening.game().clone(), record, record_to, unobserved)
    }

    pub(crate) fn play_observed(
        &self,
        seed: u64,
        observer: impl Observer,
    ) -> Result<MatchResult, RunError> {
        self.run(Match::new(self.setup.with_seed(seed))?, |_| None, None, observer)
    }

    /// `record` is called once every bot has started, so that a bad one costs no older recording.
    fn run<'a>(
        &self,
        mut game: Match,
        record: impl FnOnce(&Match) -> Option<Result<Recording<'a>, RunError>>,
        notes_beside: Option<&Path>,
        observer: impl Observer,
    ) -> Result<MatchResult, RunError> {
        let patience = self.turn_timeout.map(|timeout| timeout.max(FIRST_ANSWER_TIMEOUT));
        let (journal, notes_file) = notes_beside.map(|_| journal_to_a_file()).unzip();
        let processes = BotProcesses::new(game.setup().game, patience, self.notes.clone())
            .with_journal(journal);
        with_processes(processes, async |processes| {
            let house_bots = self.take_seats(&mut game, processes)?;
            let recording = record(&game).transpose()?;
            if let Some((file, path)) = notes_file.zip(notes_beside) {
                file.get_or_init(|| Mutex::new(NotesWriter::beside(path)));
            }
            self.play_turns(game, processes, &house_bots, recording, observer).await
        })
    }

    async fn play_turns(
        &self,
        mut game: Match,
        processes: &mut BotProcesses,
        house_bots: &[Option<HouseBot>],
        mut recording: Option<Recording<'_>>,
        mut observer: impl Observer,
    ) -> Result<MatchResult, RunError> {
        let last_turn = self.turn_limit.map(|limit| limit.saturating_add(game.turns_played()));
        let mut answers = vec![Answer::Missed; house_bots.len()];

        while !game.is_over() && last_turn != Some(game.turns_played()) {
            let mut awaited = offer_turn(&game, processes, house_bots, &mut answers);
            if !awaited.is_empty() {
                let ticket = game.state().turn().into();
                self.collect_answers(processes, ticket, &mut awaited, &mut answers).await;
            }
            if let Some(recording) = &mut recording {
                recording.write(Turn::new(&game, &answers))?;
            }
            let flow = observer(&game, &answers, processes);
            game.step(&answers);
            if flow.is_break() {
                break;
            }
        }

        let result = game.result(MatchResult::TURN_LIMIT);
        if let Some(recording) = recording {
            recording.finish(Last::new(&game, result.clone()))?;
        }
        Ok(result)
    }

    /// Starts a process for each program's seat, and returns the house bot of each other seat.
    fn take_seats(
        &self,
        game: &mut Match,
        processes: &mut BotProcesses,
    ) -> io::Result<Vec<Option<HouseBot>>> {
        let mut house_bots = Vec::new();
        for (seat, team) in game.state().lineup().into_iter().enumerate() {
            game.name_seat(seat, self.bots[team].name());
            house_bots.push(seat_bot(&self.bots[team], game.setup().game, seat, processes)?);
        }
        Ok(house_bots)
    }

    /// Waits until `awaited` is empty: each of its seats has answered or run out of time.
    async fn collect_answers(
        &self,
        processes: &mut BotProcesses,
        turn_ticket: u64,
        awaited: &mut Vec<usize>,
        answers: &mut [Answer],
    ) {
        let offered_at = Instant::now();
        while !awaited.is_empty() {
            let first_deadline = self.turn_timeout.and_then(|timeout| {
                let deadline =
                    |seat: &usize| (processes.deadline(*seat, offered_at, timeout), *seat, timeout);
                awaited.iter().map(deadline).min()
            });
            let BotAnswer { seat, ticket, answer } = match first_deadline {
                None => processes.next_answer().await,
                Some((deadline, seat, timeout)) => {
                    timeout_at(deadline, processes.next_answer()).await.unwrap_or_else(|_| {
                        processes.report_timeout(seat, timeout);
                        BotAnswer { seat, ticket: turn_ticket, answer: Answer::Missed }
                    })
                }
            };
            if ticket == turn_ticket
                && let Some(place) = awaited.iter().position(|waiting| *waiting == seat)
            {
                awaited.swap_remove(place);
                answers[seat] = answer;
            }
        }
    }
}

/// Puts in each house bot's answer, and asks each program. Returns the seats worth waiting for.
pub fn offer_turn(
    game: &Match,
    processes: &mut BotProcesses,
    house_bots: &[Option<HouseBot>],
    answers: &mut [Answer],
) -> Vec<usize> {
    let (state, mut awaited) = (game.state(), Vec::new());
    for (seat, house_bot) in house_bots.iter().enumerate() {
        answers[seat] = match house_bot {
            Some(bot) => Answer::OnTime(state.house_action(*bot, seat)),
            None => {
                if processes.offer(seat, state.turn().into(), &state.observe(seat)) {
                    awaited.push(seat);
                }
                Answer::Missed
            }
        };
    }
    awaited
}

/// A journal, and the place for the file that it writes to once there is one.
fn journal_to_a_file() -> (Journal, Arc<OnceLock<Mutex<NotesWriter>>>) {
    let place = Arc::new(OnceLock::<Mutex<NotesWriter>>::new());
    let file = place.clone();
    let journal = move |_ticket, note| {
        // A disk that refuses this refuses the recording too, which stops the match and says so.
        if let Some(Ok(mut writer)) = file.get().map(Mutex::lock) {
            let _ = writer.write(note, None);
        }
    };
    (Arc::new(journal), place)
}

/// Sees each turn's answers before they are played, and may make that turn the last.
pub(crate) trait Observer:
    FnMut(&Match, &[Answer], &BotProcesses) -> ControlFlow<()>
{
}

impl<F: FnMut(&Match, &[Answer], &BotProcesses) -> ControlFlow<()>> Observer for F {}

fn unobserved(_: &Match, _: &[Answer], _: &BotProcesses) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// Runs `work` on this thread, and leaves no bot process behind.
pub fn with_processes<T>(
    mut processes: BotProcesses,
    work: impl AsyncFnOnce(&mut BotProcesses) -> Result<T, RunError>,
) -> Result<T, RunError> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let outcome = work(&mut processes).await;
        processes.shut_down().await;
        outcome
    })
}

/// Returns a house bot, or starts a program's process.
pub fn seat_bot(
    bot: &Bot,
    game: GameKind,
    seat: usize,
    processes: &mut BotProcesses,
) -> io::Result<Option<HouseBot>> {
    match bot {
        Bot::House(name) => Ok(HouseBot::named(game, name)),
        Bot::Program(program) => processes.spawn(seat, program).map(|()| None),
    }
}
