//! Plays one match between house bots and bot processes.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use botliga_client::host::{Bot, Crew, CrewAnswer, Notes};
use botliga_games::{Answer, HouseBot, Match, MatchResult, Setup, SetupError};
use botliga_protocol::FIRST_ANSWER_TIMEOUT;
use botliga_protocol::recording::{Header, Last, Turn, Writer};
use tokio::time::{Instant, timeout_at};

const FLUSH_GAP: Duration = Duration::from_secs(1);

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("cannot record to {}: {cause}", path.display())]
    Record { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Host(#[from] io::Error),
}

/// Who plays what, and under which limits.
#[derive(Clone)]
pub struct Fixture {
    pub setup: Setup,
    /// One for each team.
    pub bots: Vec<Bot>,
    /// Stops the match early, without moving half time.
    pub turn_limit: Option<u32>,
    /// `None` waits for good, as at a breakpoint.
    pub turn_timeout: Option<Duration>,
    pub notes: Notes,
}

impl Fixture {
    pub fn play(&self, seed: u64, record_to: Option<&Path>) -> Result<MatchResult, RunError> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let patience = self.turn_timeout.map(|timeout| timeout.max(FIRST_ANSWER_TIMEOUT));
            let mut crew = Crew::new(self.setup.game, patience, self.notes.clone());
            let result = self.play_with(&mut crew, seed, record_to).await;
            crew.dismiss().await;
            result
        })
    }

    async fn play_with(
        &self,
        crew: &mut Crew,
        seed: u64,
        record_to: Option<&Path>,
    ) -> Result<MatchResult, RunError> {
        let mut game = Match::new(self.setup.with_seed(seed))?;
        let house_bots = self.take_seats(&mut game, crew)?;
        let mut recording =
            record_to.map(|path| Recording::start(path, &game, self)).transpose()?;
        let mut answers = vec![Answer::Missed; house_bots.len()];
        let mut awaited = Vec::new();

        while !game.is_over() && self.turn_limit != Some(game.turns_played()) {
            let (state, ticket) = (game.state(), game.turns_played().into());
            for (seat, house_bot) in house_bots.iter().enumerate() {
                answers[seat] = match house_bot {
                    Some(bot) => Answer::OnTime(state.house_action(*bot, seat)),
                    None => {
                        if crew.offer(seat, ticket, &state.observe(seat)) {
                            awaited.push(seat);
                        }
                        Answer::Missed
                    }
                };
            }
            if !awaited.is_empty() {
                self.collect_answers(crew, ticket, &mut awaited, &mut answers).await;
            }
            if let Some(recording) = &mut recording {
                recording.write(&Turn::new(&game, &answers))?;
            }
            game.step(&answers);
        }

        let result = game.result(MatchResult::TURN_LIMIT);
        if let Some(recording) = recording {
            recording.finish(&Last::new(&game, result.clone()))?;
        }
        Ok(result)
    }

    /// Starts a process for each program's seat, and returns the house bot of each other seat.
    fn take_seats(&self, game: &mut Match, crew: &mut Crew) -> io::Result<Vec<Option<HouseBot>>> {
        let mut house_bots = Vec::new();
        for (seat, team) in game.state().lineup().into_iter().enumerate() {
            game.name_seat(seat, self.bots[team].name());
            house_bots.push(match &self.bots[team] {
                Bot::House(name) => HouseBot::named(self.setup.game, name),
                Bot::Program(program) => crew.hire(seat, program).map(|()| None)?,
            });
        }
        Ok(house_bots)
    }

    /// Waits until `awaited` is empty: each of its seats has answered or run out of time.
    async fn collect_answers(
        &self,
        crew: &mut Crew,
        turn_ticket: u64,
        awaited: &mut Vec<usize>,
        answers: &mut [Answer],
    ) {
        let offered_at = Instant::now();
        while !awaited.is_empty() {
            let first_deadline = self.turn_timeout.and_then(|timeout| {
                let deadline =
                    |seat: &usize| (crew.deadline(*seat, offered_at, timeout), *seat, timeout);
                awaited.iter().map(deadline).min()
            });
            let CrewAnswer { seat, ticket, answer } = match first_deadline {
                None => crew.next_answer().await,
                Some((deadline, seat, timeout)) => {
                    timeout_at(deadline, crew.next_answer()).await.unwrap_or_else(|_| {
                        crew.report_timeout(seat, timeout);
                        CrewAnswer { seat, ticket: turn_ticket, answer: Answer::Missed }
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

struct Recording<'a> {
    path: &'a Path,
    writer: Writer<File>,
    flushed_at: Instant,
}

impl<'a> Recording<'a> {
    fn start(path: &'a Path, game: &Match, fixture: &Fixture) -> Result<Self, RunError> {
        let teams = fixture.bots.iter().map(|bot| bot.name().to_owned()).collect();
        let writer = Writer::create(path, &Header::new(game, teams)).map_err(failure(path))?;
        Ok(Self { path, writer, flushed_at: Instant::now() })
    }

    fn write(&mut self, turn: &Turn) -> Result<(), RunError> {
        self.writer.write_turn(turn).map_err(failure(self.path))?;
        if self.flushed_at.elapsed() >= FLUSH_GAP {
            self.flushed_at = Instant::now();
            self.writer.flush().map_err(failure(self.path))?;
        }
        Ok(())
    }

    fn finish(self, last: &Last) -> Result<(), RunError> {
        self.writer.finish(last).map(drop).map_err(failure(self.path))
    }
}

fn failure(path: &Path) -> impl Fn(io::Error) -> RunError {
    |cause| RunError::Record { path: path.to_owned(), cause }
}
