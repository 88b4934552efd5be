//! The loop that plays every match without a network, in a cup or outside one.

use std::io;
use std::ops::ControlFlow;

use botliga_bots::{Bot, BotProcesses, Program};
use botliga_games::{Answer, GameKind, HouseBot, Match, Observation};

use crate::{OpenFiles, RunError, catch_panic};

/// Starts a match's programs, and decides how long the match waits for them.
pub trait Referee {
    /// Why the match cannot go on.
    type Error: From<RunError>;

    /// Starts the process of `seat`.
    fn start_seat(
        &mut self,
        seat: usize,
        program: &Program,
        processes: &mut BotProcesses,
    ) -> Result<(), Self::Error>;

    /// Asks each program for this turn's answer, and puts it in `answers`.
    /// With a break, the match ends and this turn is not played.
    fn collect_answers(
        &mut self,
        game: &Match,
        processes: &mut BotProcesses,
        answers: &mut [Answer],
    ) -> impl Future<Output = Result<ControlFlow<()>, Self::Error>>;

    /// Is called after the last turn, while the processes still run.
    fn end_match(&mut self, _processes: &mut BotProcesses) {}
}

/// Sees a match as it is played, for example to record it.
pub trait Observer {
    /// Is called once every bot has started.
    fn begin_match(&mut self, _game: &Match) -> Result<(), RunError> {
        Ok(())
    }

    /// Sees a turn's answers before they are played. With a break, that turn is the last.
    fn see_turn(
        &mut self,
        game: &Match,
        answers: &[Answer],
        processes: &BotProcesses,
    ) -> Result<ControlFlow<()>, RunError>;
}

impl<F: FnMut(&Match, &[Answer], &BotProcesses) -> ControlFlow<()>> Observer for F {
    fn see_turn(
        &mut self,
        game: &Match,
        answers: &[Answer],
        processes: &BotProcesses,
    ) -> Result<ControlFlow<()>, RunError> {
        Ok(self(game, answers, processes))
    }
}

/// One match that is ready to be played.
pub struct MatchLoop<'a, R, O> {
    /// The match, at its first turn or a later one. Its seats keep the names that they have.
    pub game: &'a mut Match,
    /// One for each team.
    pub bots: &'a [Bot],
    /// The most turns to play from here.
    pub turn_limit: Option<u32>,
    /// Gets the programs' answers.
    pub referee: &'a mut R,
    /// Sees each turn.
    pub observer: &'a mut O,
}

impl<R: Referee, O: Observer> MatchLoop<'_, R, O> {
    /// Plays on this thread, and leaves no process behind. A panic gives [`RunError::Panic`].
    pub fn play(mut self, processes: BotProcesses) -> Result<(), R::Error> {
        let is_program = |team: &usize| matches!(self.bots[*team], Bot::Program(_));
        let programs = self.game.state().lineup().into_iter().filter(is_program).count();
        let _open_files = OpenFiles::reserve(programs);
        with_processes(processes, async |processes| {
            let house_bots = self.start_seats(processes)?;
            self.observer.begin_match(self.game)?;
            self.play_turns(processes, &house_bots).await
        })
    }

    /// Returns the house bot of each seat that has one.
    fn start_seats(
        &mut self,
        processes: &mut BotProcesses,
    ) -> Result<Vec<Option<HouseBot>>, R::Error> {
        let mut house_bots = Vec::new();
        for (seat, team) in self.game.state().lineup().into_iter().enumerate() {
            house_bots.push(match &self.bots[team] {
                Bot::House(name) => HouseBot::named(self.game.setup().game, name),
                Bot::Program(program) => {
                    self.referee.start_seat(seat, program, processes)?;
                    None
                }
            });
        }
        Ok(house_bots)
    }

    async fn play_turns(
        &mut self,
        processes: &mut BotProcesses,
        house_bots: &[Option<HouseBot>],
    ) -> Result<(), R::Error> {
        let Self { game, referee, observer, .. } = self;
        let last_turn = self.turn_limit.map(|limit| limit.saturating_add(game.turns_played()));
        let mut answers = vec![Answer::Missed; house_bots.len()];
        while !game.is_over() && last_turn != Some(game.turns_played()) {
            for (seat, house_bot) in house_bots.iter().enumerate() {
                answers[seat] = match house_bot {
                    Some(bot) => Answer::OnTime(game.state().house_action(*bot, seat)),
                    None => Answer::Missed,
                };
            }
            if referee.collect_answers(game, processes, &mut answers).await?.is_break() {
                return Ok(());
            }
            let flow = observer.see_turn(game, &answers, processes)?;
            game.step(&answers);
            if flow.is_break() {
                break;
            }
        }
        referee.end_match(processes);
        Ok(())
    }
}

/// Shows a program what its seat sees now. Returns whether an answer is worth waiting for.
pub fn offer_turn(game: &Match, seat: usize, processes: &mut BotProcesses) -> bool {
    let state = game.state();
    processes.offer(seat, state.turn().into(), &state.observe(seat))
}

/// Runs `work` on this thread, and leaves no bot process behind, even after a panic.
pub(crate) fn with_processes<T, E: From<RunError>>(
    mut processes: BotProcesses,
    work: impl AsyncFnOnce(&mut BotProcesses) -> Result<T, E>,
) -> Result<T, E> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(RunError::Host)?;
    let outcome = catch_panic(|| runtime.block_on(work(&mut processes)));
    runtime.block_on(processes.shut_down());
    outcome
}

/// The answer of the bot that [`seat_bot`] seated, however long it takes.
pub(crate) async fn ask(
    house_bot: Option<HouseBot>,
    processes: &mut BotProcesses,
    seat: usize,
    turn: u32,
    seen: &Observation,
) -> Answer {
    match house_bot {
        Some(bot) => Answer::OnTime(bot.act(seen)),
        None if processes.offer(seat, turn.into(), seen) => {
            processes.patient_answer(seat).await.answer
        }
        None => Answer::Missed,
    }
}

/// Returns a house bot, or starts a program's process.
pub(crate) fn seat_bot(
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
