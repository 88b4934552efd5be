//! What a report needs to know of a game.

use botliga_games::point::Point;
use botliga_games::{Events, Frame, GameKind, HouseBot, MatchResult, State};
use botliga_protocol::recording::Header;
use serde_json::Value;

use super::counts::MatchCounts;

/// One game's part in a report. A value of this type counts one match.
pub(super) trait Analysis: Sized {
    type Frame: PartialEq;
    type Event;

    /// What [`Analysis::advantage`] is measured in.
    const UNIT: &str;
    /// The least cost of a mistake that is worth telling.
    const LEAST_COST: f64;
    /// For how many turns the coach plays in the team's place.
    const TRIAL_TURNS: usize;
    /// For how many more turns both versions of the match go on, before they are compared.
    const FOLLOW_UP_TURNS: usize;
    /// Whether play starts afresh when the score changes, so that a comparison can end there.
    const RESTARTS_ON_SCORE: bool;

    /// The house bot whose play a team is compared with.
    fn coach(game: GameKind) -> HouseBot;

    /// The frame and the events as this game's own types. `None` if they are another game's.
    fn seen(frame: Frame, events: Events) -> Option<Seen<Self>>;

    /// Declares the game's tables.
    fn start(header: &Header, counts: &mut MatchCounts) -> Self;

    /// Counts what happened on the way from `before` to `now`.
    fn count(&mut self, before: &Self::Frame, now: &Seen<Self>, counts: &mut MatchCounts);

    /// Counts how a whole match ended.
    fn finish(&self, _last: &Self::Frame, _result: &MatchResult, _counts: &mut MatchCounts) {}

    /// Where everything is.
    fn layout(frame: &Self::Frame) -> Layout;

    /// A quick guess of how far ahead `team` is. It is negative if the team is behind.
    fn advantage(frame: &Self::Frame, team: usize) -> f64;

    /// What `team` has gained and suffered for good, such as goals for and against.
    fn tally(frame: &Self::Frame, team: usize) -> Tally;

    /// Says what the team did that the coach would not have done.
    fn explain(comparison: &Comparison<Self>) -> Mistake;

    /// What a drill asks for that starts at `start`.
    fn task(start: &Self::Frame, team: usize, aim: Aim) -> Task;

    /// Whether an observation of this frame holds all that matters for playing on from it.
    fn can_start_drill(_frame: &Self::Frame) -> bool {
        true
    }
}

/// A frame, and the events that led to it.
pub(super) struct Seen<A: Analysis> {
    pub frame: A::Frame,
    pub events: Vec<A::Event>,
}

impl<A: Analysis> Seen<A> {
    /// Of a state that is known to be this game's.
    pub fn of(state: &State, events: &Events) -> Self {
        A::seen(state.frame(), events.clone()).expect("a report has one game")
    }
}

/// The places of a frame, in its own units.
pub(super) struct Layout {
    /// The field's corner with the lowest x and y.
    pub corner: Point,
    pub size: Point,
    pub ball: Option<Point>,
    pub players: Vec<Player>,
    /// Whether what the teams do now counts. It does not in a pause.
    pub is_in_play: bool,
    /// Whether team 0 attacks toward +x, and team 1 the other way.
    pub has_ends: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Player {
    pub seat: usize,
    pub team: usize,
    pub place: Point,
    /// Whether it can move. A robot that has fallen or is out cannot.
    pub is_active: bool,
}

impl Layout {
    /// `place` as shares of the field, from 0 to 1. The field is turned so that `team` attacks toward +x.
    pub fn as_seen_by(&self, team: usize, place: Point) -> Point {
        let offset = place - self.corner;
        let shares = Point::new(offset.x / self.size.x, offset.y / self.size.y);
        if self.has_ends && team == 1 { Point::new(1.0, 1.0) - shares } else { shares }
    }

    pub fn player(&self, seat: usize) -> Option<&Player> {
        self.players.iter().find(|player| player.seat == seat)
    }
}

pub(super) fn point(x: i64, y: i64) -> Point {
    Point::new(x as f64, y as f64)
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub gained: f64,
    pub suffered: f64,
}

/// The same turns, as a team played them and as the coach would have. Both begin with the same frame.
pub(super) struct Comparison<A: Analysis> {
    pub team: usize,
    pub coach: &'static str,
    pub real: Vec<Seen<A>>,
    pub coached: Vec<Seen<A>>,
    /// How the coach would have gone on after `coached`.
    pub follow_up: Vec<Seen<A>>,
}

impl<A: Analysis> Comparison<A> {
    pub fn first_frame(&self) -> &A::Frame {
        &self.real[0].frame
    }

    /// The real frame and the coached one, on the last turn that both have with play still on.
    pub fn last_frames(&self) -> (&A::Frame, &A::Frame) {
        let pairs = self
            .real
            .iter()
            .zip(&self.coached)
            .map(|(real, coached)| (&real.frame, &coached.frame));
        let in_play = pairs.take_while(|(real, coached)| {
            A::layout(real).is_in_play && A::layout(coached).is_in_play
        });
        in_play.last().unwrap_or((self.first_frame(), self.first_frame()))
    }
}

/// Each event of these turns, after the first frame, with the frame that it led to.
pub(super) fn events_in<A: Analysis>(
    turns: &[Seen<A>],
) -> impl Iterator<Item = (&A::Event, &A::Frame)> {
    let later = turns.iter().skip(1);
    later.flat_map(|seen| seen.events.iter().map(|event| (event, &seen.frame)))
}

/// What a team did wrong.
pub(super) struct Mistake {
    /// A few words that name mistakes of this kind, such as `late_to_the_ball`.
    pub kind: &'static str,
    /// The seat that made it, if one stands out.
    pub seat: Option<usize>,
    /// One or two sentences.
    pub description: String,
}

/// What the coach did better, as an amount of the [`Tally`] between its own and the team's.
#[derive(Clone, Copy)]
pub(super) enum Aim {
    GainMoreThan(f64),
    SufferAtMost(f64),
}

/// A drill's instruction and conditions.
pub(super) struct Task {
    pub instruction: String,
    pub success: Value,
    pub failure: Option<Value>,
}
