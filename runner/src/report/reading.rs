//! Goes through one recording: counts its frames, and plays it again to keep its setbacks.

use botliga_games::text::plain_name;
use botliga_games::{Answer, Events, Frame, Match, MatchResult, NEWEST_RULES};
use botliga_protocol::recording::{Line, ReadError, Reader};
use serde::Serialize;

use super::analysis::{Analysis, Layout, Seen};
use super::counts::{Counts, MatchCounts, STATS, to_hundredths};
use super::listing::Recording;
use super::setbacks::{Setback, SetbackFinder};
use super::{Problem, Request};

/// A timeline has between this many points and twice as many, unless the match is shorter.
const TIMELINE_POINTS: usize = 200;
/// The most statistics that are taken from a result, which may hold any number.
const MAX_STATISTICS: usize = 32;

/// What one recording gave.
#[derive(Default)]
pub(super) struct ReadMatch<'a> {
    pub counts: Vec<Counts>,
    /// `None` if no turn could be read.
    pub field_aspect: Option<f64>,
    pub timeline: Timeline,
    pub setbacks: Vec<Setback<'a>>,
    pub problems: Vec<Problem>,
}

/// How far ahead each team was, at evenly spread turns of one match.
#[derive(Debug, Default, Serialize)]
pub struct Timeline {
    /// The turns.
    pub turns: Vec<u32>,
    /// For each of those turns, a number for each team.
    pub advantage: Vec<Vec<f64>>,
    /// The points are 2 to this power of frames apart.
    #[serde(skip)]
    halvings: u32,
}

impl Timeline {
    fn add(&mut self, frame_number: usize, turn: u32, advantages: &[f64]) {
        if self.turns.len() == 2 * TIMELINE_POINTS {
            self.turns = self.turns.iter().copied().step_by(2).collect();
            self.advantage = self.advantage.drain(..).step_by(2).collect();
            self.halvings += 1;
        }
        if frame_number.is_multiple_of(1 << self.halvings) {
            self.turns.push(turn);
            self.advantage.push(advantages.iter().copied().map(to_hundredths).collect());
        }
    }
}

/// Reads as much of a recording as it can. It looks for the setbacks of `examined_teams`.
pub(super) fn read<'a, A: Analysis>(
    recording: &'a Recording,
    examined_teams: &[usize],
    request: &Request,
) -> ReadMatch<'a> {
    let mut counts = MatchCounts(vec![Counts::default(); recording.names.len()]);
    let examined_teams = if request.moments == 0 { &[] } else { examined_teams };
    let mut pass = Pass {
        recording,
        analysis: A::start(&recording.header, &mut counts),
        counts,
        finder: SetbackFinder::new::<A>(recording, examined_teams),
        game: None,
        last_frame: None,
        frames_read: 0,
        timeline: Timeline::default(),
        problems: Vec::new(),
    };
    match start_again(recording) {
        Ok(game) => pass.game = Some(game),
        Err(problem) => pass.problems.push(problem),
    }
    match pass.read_lines(request) {
        Err(error) if pass.frames_read == 0 => {
            let problems = vec![Problem::Unreadable { cause: error.to_string() }];
            return ReadMatch { problems, ..ReadMatch::default() };
        }
        Err(error) => pass.problems.push(Problem::Damaged { cause: error.to_string() }),
        Ok(()) if recording.result.is_none() => pass.problems.push(Problem::CutShort),
        Ok(()) => {}
    }
    pass.finish()
}

fn start_again(Recording { header, .. }: &Recording) -> Result<Match, Problem> {
    if header.is_imported {
        return Err(Problem::Imported);
    }
    let game = Match::new(header.setup.clone()).ok();
    let fits = |game: &Match| game.score().len() == header.teams.len();
    game.filter(|game| header.rules_version <= NEWEST_RULES && fits(game))
        .ok_or(Problem::OtherRules)
}

/// One pass through a recording.
struct Pass<'a, A: Analysis> {
    recording: &'a Recording,
    analysis: A,
    counts: MatchCounts,
    finder: SetbackFinder<'a>,
    /// The match as the rules play it, for as long as that agrees with the recording.
    game: Option<Match>,
    last_frame: Option<A::Frame>,
    frames_read: usize,
    timeline: Timeline,
    problems: Vec<Problem>,
}

impl<'a, A: Analysis> Pass<'a, A> {
    fn read_lines(&mut self, request: &Request) -> Result<(), ReadError> {
        let mut reader = Reader::open(&self.recording.path)?;
        while let Some(line) = reader.next_line()? {
            if request.is_out_of_time() {
                self.problems.push(Problem::OutOfTime);
                break;
            }
            self.read_line(&line)?;
        }
        Ok(())
    }

    fn read_line(&mut self, line: &Line) -> Result<(), ReadError> {
        let game = self.recording.header.setup.game;
        let frame = Frame::from_json(game, &line.json["state"]).map_err(|why| line.damaged(why))?;
        let events =
            Events::from_json(game, &line.json["events"]).map_err(|why| line.damaged(why))?;
        let seen: Seen<A> =
            A::seen(frame, events).ok_or_else(|| line.damaged("it is of another game"))?;
        let turn = line.json["state"]["turn"].as_u64().unwrap_or_default() as u32;
        let teams = 0..self.recording.names.len();
        let advantages: Vec<f64> = teams.map(|team| A::advantage(&seen.frame, team)).collect();

        self.timeline.add(self.frames_read, turn, &advantages);
        if let Some(before) = &self.last_frame {
            self.analysis.count(before, &seen, &mut self.counts);
        }
        self.mark_places(&A::layout(&seen.frame));
        let played = self.play_along(line, &seen.frame, advantages);
        self.last_frame = Some(seen.frame);
        self.frames_read += 1;
        played
    }

    fn mark_places(&mut self, layout: &Layout) {
        if !layout.is_in_play {
            return;
        }
        for player in &layout.players {
            self.counts.mark(player.team, "players", layout.as_seen_by(player.team, player.place));
        }
        if let Some(ball) = layout.ball {
            for team in 0..self.recording.names.len() {
                self.counts.mark(team, "ball", layout.as_seen_by(team, ball));
            }
        }
    }

    /// Plays the line's turn under the rules, since a rollout needs more than a frame shows.
    fn play_along(
        &mut self,
        line: &Line,
        recorded: &A::Frame,
        advantages: Vec<f64>,
    ) -> Result<(), ReadError> {
        let Some(game) = &mut self.game else {
            return Ok(());
        };
        for intervention in line.interventions() {
            if game.intervene(intervention) {
                self.finder.forget_recent_turns();
            }
        }
        let is_same = Seen::<A>::of(game.state(), game.events()).frame == *recorded;
        if !is_same || (game.is_over() && !line.is_result()) {
            self.problems.push(Problem::Differs { turn: game.state().turn() });
            self.game = None;
            return Ok(());
        }
        let answers: Vec<Answer> = if line.is_result() { Vec::new() } else { line.answers(game)? };
        self.finder.add_turn(game.state(), &answers, advantages);
        if !line.is_result() {
            game.step(&answers);
        }
        Ok(())
    }

    fn finish(mut self) -> ReadMatch<'a> {
        let Some(last_frame) = self.last_frame.take() else {
            let is_late = self.problems.contains(&Problem::OutOfTime);
            let problem = if is_late { Problem::OutOfTime } else { Problem::Empty };
            return ReadMatch { problems: vec![problem], ..ReadMatch::default() };
        };
        let recorded = self.recording.result.as_ref();
        let replayed = self.game.as_ref().map(|game| game.result(MatchResult::STOPPED));
        if let Some(result) =
            recorded.or(replayed.as_ref()).filter(|_| !self.recording.header.is_imported)
        {
            self.add_statistics(result);
        }
        if let Some(result) = recorded {
            self.analysis.finish(&last_frame, result, &mut self.counts);
        }
        for (team, counts) in self.counts.0.iter_mut().enumerate() {
            counts.matches = 1;
            match recorded.map(|result| result.winner) {
                Some(Some(winner)) if winner == team => counts.won = 1,
                Some(Some(_)) => counts.lost = 1,
                Some(None) => counts.drawn = 1,
                None => {}
            }
        }
        let size = A::layout(&last_frame).size;
        ReadMatch {
            counts: self.counts.0,
            field_aspect: Some(size.x.max(1.0) / size.y.max(1.0)),
            timeline: self.timeline,
            setbacks: self.finder.finish(),
            problems: self.problems,
        }
    }

    /// Adds what the match core counts for every game.
    fn add_statistics(&mut self, result: &MatchResult) {
        for (name, totals) in result.stats.iter().take(MAX_STATISTICS) {
            for (team, total) in totals.iter().enumerate() {
                self.counts.add(team, STATS, &plain_name(name, "unnamed"), *total as f64);
            }
        }
        for seat in &result.seats {
            let unanswered = f64::from(seat.missed) + f64::from(seat.invalid);
            self.counts.add(seat.team, STATS, "missed_or_invalid_answers", unanswered);
        }
    }
}
