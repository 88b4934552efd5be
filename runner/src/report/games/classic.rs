//! The analysis of Classic.

use botliga_games::classic::{Event, Frame, Mode};
use botliga_games::point::Point;
use botliga_games::{self as games, GameKind, HouseBot};
use botliga_protocol::recording::Header;

use super::football::{self, BallHistory, Contact};
use super::football_mistakes::{self, Football, is_of_team, mistake};
use crate::report::analysis::{
    Aim, Analysis, Comparison, Layout, Mistake, Player, Seen, Tally, Task, events_in, point,
};
use crate::report::counts::{MatchCounts, STATS};

/// A moving ball is judged by where it will be this much later.
const LOOK_AHEAD_S: f64 = 0.6;

pub(super) struct Classic {
    history: BallHistory,
    /// A recording from Tao of Soccer has no kicks and no statistics. It shows only who controls the ball.
    is_imported: bool,
    team_in_possession: Option<usize>,
}

impl Analysis for Classic {
    type Frame = Frame;
    type Event = Event;

    const UNIT: &str = "goals";
    const LEAST_COST: f64 = 0.35;
    const TRIAL_TURNS: usize = 15;
    const FOLLOW_UP_TURNS: usize = 45;
    const RESTARTS_ON_SCORE: bool = true;

    fn coach(game: GameKind) -> HouseBot {
        super::house_bot(game, "pro")
    }

    fn seen(frame: games::Frame, events: games::Events) -> Option<Seen<Self>> {
        match (frame, events) {
            (games::Frame::Classic(frame), games::Events::Classic(events)) => {
                Some(Seen { frame, events })
            }
            _ => None,
        }
    }

    fn start(header: &Header, counts: &mut MatchCounts) -> Self {
        BallHistory::declare_tables(counts);
        if !header.is_imported {
            counts.declare(STATS, &["shots", "kicks"]);
        }
        Self {
            history: BallHistory::default(),
            is_imported: header.is_imported,
            team_in_possession: None,
        }
    }

    fn count(&mut self, before: &Frame, now: &Seen<Self>, counts: &mut MatchCounts) {
        if !before.period.is_half() {
            return;
        }
        let turn = now.frame.turn;
        if let Some(controller) =
            before.players.iter().find(|player| player.seat as i64 == before.ball.controller)
        {
            let (seat, team) = (controller.seat, controller.team);
            let is_kick = match self.is_imported {
                true => now.frame.ball.controller != before.ball.controller,
                false => now.events.contains(&Event::Kick { seat }),
            };
            let ball = point(before.ball.x, before.ball.y);
            self.history.add_contact(Contact { seat, team, ball, is_kick }, turn, counts);
            self.team_in_possession = Some(team);
        }
        if let Some(team) = self.team_in_possession.filter(|_| self.is_imported) {
            counts.add(team, STATS, "possession", 1.0);
        }
        for event in &now.events {
            match *event {
                Event::Goal { team, .. } => {
                    self.history.add_goal(team, turn, &Self::layout(before), counts)
                }
                Event::Restart { mode, .. } => {
                    let is_out = matches!(mode, Mode::ThrowIn | Mode::Corner | Mode::GoalKick);
                    self.history.add_restart(is_out, counts);
                }
                Event::Period { .. } => self.history.add_restart(false, counts),
                _ => {}
            }
        }
    }

    fn layout(frame: &Frame) -> Layout {
        let players = frame.players.iter().map(|player| Player {
            seat: player.seat,
            team: player.team,
            place: point(player.x, player.y),
            is_active: true,
        });
        let size = point(frame.field.length, frame.field.width);
        Layout {
            corner: size * -0.5,
            size,
            ball: Some(point(frame.ball.x, frame.ball.y)),
            players: players.collect(),
            is_in_play: frame.period.is_half() && frame.mode != Mode::BeforeKickOff,
            has_ends: true,
        }
    }

    fn advantage(frame: &Frame, team: usize) -> f64 {
        let ball = point(frame.ball.x, frame.ball.y) + Self::ball_velocity(frame).0 * LOOK_AHEAD_S;
        football::advantage(frame.score, ball, &Self::layout(frame), team)
    }

    fn tally(frame: &Frame, team: usize) -> Tally {
        football::tally(frame.score, team)
    }

    fn explain(comparison: &Comparison<Self>) -> Mistake {
        let offside = events_in(&comparison.real).find_map(|(event, frame)| match *event {
            Event::Offside { seat } if is_of_team::<Self>(frame, seat, comparison.team) => {
                Some(mistake::<Self>("offside", frame, seat, "was offside."))
            }
            _ => None,
        });
        offside.unwrap_or_else(|| football_mistakes::explain(comparison))
    }

    fn task(_: &Frame, team: usize, aim: Aim) -> Task {
        football::task(team, aim)
    }
}

impl Football for Classic {
    const UNITS_PER_METRE: f64 = 100.0;

    fn kicker(event: &Event) -> Option<usize> {
        match *event {
            Event::Kick { seat } => Some(seat),
            _ => None,
        }
    }

    fn stopper(event: &Event) -> Option<usize> {
        match *event {
            Event::Catch { seat } => Some(seat),
            _ => None,
        }
    }

    fn ball_velocity(frame: &Frame) -> (Point, f64) {
        (point(frame.ball.vx, frame.ball.vy), 0.0)
    }

    fn player_name(frame: &Frame, seat: usize) -> String {
        match frame.players.iter().find(|player| player.seat == seat) {
            Some(player) => format!("Player {} (seat {seat})", player.number),
            None => format!("Seat {seat}"),
        }
    }
}
