//! Shows a bot what one seat of a recording saw, and finds where it acts differently.

use std::path::Path;

use botliga_bots::{Bot, BotProcesses, Notes};
use botliga_games::{Action, Answer, GameKind, Observation};
use botliga_protocol::recording::{Ending, Input, Turn};

use crate::match_loop::{ask, seat_bot, with_processes};
use crate::source::Source;
use crate::{RunError, SourceError};

/// A recording that is ready to be shown to a bot.
pub struct Rerun(Source);

/// How a bot's actions compare with the recorded ones.
pub enum Finding {
    /// It repeated them all.
    Same {
        /// How many. Turns on which the recording has no action for the seat are left out.
        compared: u32,
        /// Whether the recording was whole.
        ending: Ending,
    },
    /// It did something else.
    Differs(Box<Departure>),
    /// The bot's process ended instead of answering.
    Ended {
        /// The turn that it did not answer.
        turn: u32,
    },
}

/// The first turn on which the bot does not do what was recorded.
pub struct Departure {
    /// Its number.
    pub turn: u32,
    /// What the seat saw.
    pub seen: Observation,
    /// Who had the seat on that turn.
    pub player: String,
    /// What the seat did in the recording.
    pub recorded: Action,
    /// `None` for an invalid answer.
    pub given: Option<Action>,
}

impl Rerun {
    /// Opens the recording at `path`.
    pub fn open(path: &Path) -> Result<Self, SourceError> {
        Source::open(path).map(Self)
    }

    /// The game that was recorded.
    pub fn game(&self) -> GameKind {
        self.0.replay.header().setup.game
    }

    /// How many seats the match had.
    pub fn seats(&self) -> usize {
        self.0.replay.game().seats().len()
    }

    /// Starts at `first_turn`, or at the beginning. It waits for each answer without a limit.
    pub fn run(
        self,
        seat: usize,
        bot: &Bot,
        first_turn: Option<u32>,
        notes: Notes,
    ) -> Result<Finding, RunError> {
        let processes = BotProcesses::new(self.game(), None, notes);
        with_processes(processes, async |processes| {
            self.run_with(processes, seat, bot, first_turn).await
        })
    }

    async fn run_with(
        self,
        processes: &mut BotProcesses,
        seat: usize,
        bot: &Bot,
        first_turn: Option<u32>,
    ) -> Result<Finding, RunError> {
        let house_bot = seat_bot(bot, self.game(), seat, processes)?;
        let Self(mut source) = self;
        let seats = &source.replay.header().seats;
        let mut player = seats.get(seat).map(|seat| seat.name.clone()).unwrap_or_default();
        let first_turn = first_turn.unwrap_or(source.replay.game().state().turn());
        let mut next_turn = Some(source.read_to(first_turn, |turn| {
            follow_takeovers(&turn, seat, &mut player);
            Ok::<_, SourceError>(())
        })?);

        let mut compared = 0;
        while let Some(mut turn) = next_turn {
            follow_takeovers(&turn, seat, &mut player);
            let seen = source.replay.game().state().observe(seat);
            let answer = ask(house_bot, processes, seat, turn.turn, &seen).await;
            if answer == Answer::Missed {
                return Ok(Finding::Ended { turn: turn.turn });
            }
            if let Some(recorded) = turn.actions.swap_remove(seat) {
                if answer.action() != Some(&recorded) {
                    let given = answer.action().cloned();
                    let departure = Departure { turn: turn.turn, seen, player, recorded, given };
                    return Ok(Finding::Differs(Box::new(departure)));
                }
                compared += 1;
            }
            next_turn = source.next_turn()?;
        }
        Ok(Finding::Same { compared, ending: source.replay.ending() })
    }
}

fn follow_takeovers(turn: &Turn, followed_seat: usize, player: &mut String) {
    for input in &turn.inputs {
        if let Input::Takeover { seat, name, .. } = input
            && *seat == followed_seat
        {
            player.clone_from(name);
        }
    }
}
