//! A match whose bot runs somewhere else, such as in a browser. Its caller plays it turn by turn.

use std::io;
use std::sync::Arc;

use botliga_games::{Answer, HouseBot, Match, MatchResult};
use botliga_protocol::recording::{Header, Last, Turn, Writer};

use crate::{Drill, RunError};

/// Who answers for a seat.
#[derive(Clone, Copy)]
enum Driver {
    Remote,
    House(HouseBot),
    Nobody,
}

/// One team is the remote bot's, and a house bot plays the others.
pub struct RemoteMatch {
    game: Match,
    /// By seat.
    drivers: Vec<Driver>,
    /// The drill that it is a try of.
    drill: Option<Arc<Drill>>,
    verdict: Option<bool>,
    recording: Writer<Vec<u8>>,
}

impl RemoteMatch {
    /// A whole match, in which the bot `name` is team 0.
    pub fn against(game: Match, name: &str, opponent: HouseBot) -> io::Result<Self> {
        let driver = |team| if team == 0 { Driver::Remote } else { Driver::House(opponent) };
        let teams = game.score().len();
        Self::new(game, name, (0..teams).map(driver).collect(), None)
    }

    /// One try of a drill.
    pub fn drill_try(drill: Arc<Drill>, seed: u64, name: &str) -> Result<Self, RunError> {
        let game = drill.start_match(seed)?;
        let opponent = HouseBot::named(drill.setup.game, drill.opponents);
        let mut teams = vec![opponent.map_or(Driver::Nobody, Driver::House); game.score().len()];
        teams[drill.team] = Driver::Remote;
        Ok(Self::new(game, name, teams, Some(drill))?)
    }

    fn new(
        mut game: Match,
        name: &str,
        teams: Vec<Driver>,
        drill: Option<Arc<Drill>>,
    ) -> io::Result<Self> {
        let name_of = |driver: &Driver| match driver {
            Driver::House(bot) => bot.name().to_owned(),
            _ => name.to_owned(),
        };
        let names: Vec<String> = teams.iter().map(name_of).collect();
        let mut drivers = Vec::new();
        for (seat, team) in game.state().lineup().into_iter().enumerate() {
            game.name_seat(seat, &names[team]);
            let is_resting = drill.as_ref().is_some_and(|drill| drill.resting.contains(&seat));
            drivers.push(if is_resting { Driver::Nobody } else { teams[team] });
        }
        let recording = Writer::new(Vec::new(), &Header::new(&game, names))?;
        let verdict = drill.as_ref().and_then(|drill| drill.verdict(&game));
        Ok(Self { game, drivers, drill, verdict, recording })
    }

    /// The match so far.
    pub fn game(&self) -> &Match {
        &self.game
    }

    /// The seats that the remote bot plays.
    pub fn remote_seats(&self) -> Vec<usize> {
        let is_remote = |seat: &usize| matches!(self.drivers[*seat], Driver::Remote);
        (0..self.drivers.len()).filter(is_remote).collect()
    }

    /// Whether a drill's try has passed or failed. It is `None` if neither has happened.
    pub fn verdict(&self) -> Option<bool> {
        self.verdict
    }

    /// Whether no turn is left to play.
    pub fn is_over(&self) -> bool {
        let is_time_up = self.drill.as_ref().is_some_and(|it| self.game.turns_played() >= it.turns);
        self.game.is_over() || self.verdict.is_some() || is_time_up
    }

    /// Plays one turn. `answer_of` is called for each remote seat, in order.
    pub fn step(&mut self, mut answer_of: impl FnMut(&Match, usize) -> Answer) -> io::Result<()> {
        let answer = |(seat, driver): (usize, &Driver)| match driver {
            Driver::Remote => answer_of(&self.game, seat),
            Driver::House(bot) => Answer::OnTime(self.game.state().house_action(*bot, seat)),
            Driver::Nobody => Answer::Vacant,
        };
        let answers: Vec<Answer> = self.drivers.iter().enumerate().map(answer).collect();
        self.recording.write_turn(&Turn::new(&self.game, &answers))?;
        self.game.step(&answers);
        self.verdict = self.drill.as_ref().and_then(|drill| drill.verdict(&self.game));
        Ok(())
    }

    /// Ends the match as it stands, and returns its result and its recording.
    pub fn finish(self) -> io::Result<(MatchResult, Vec<u8>)> {
        let reason = if self.is_over() { MatchResult::TURN_LIMIT } else { MatchResult::STOPPED };
        let result = self.game.result(reason);
        let recording = self.recording.finish(&Last::new(&self.game, result.clone()))?;
        Ok((result, recording))
    }
}
