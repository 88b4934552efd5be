//! The analysis of Soccer.

use botliga_games::point::Point;
use botliga_games::soccer::{Event, Frame, Mode, Phase, Restart};
use botliga_games::{self as games, GameKind, HouseBot};
use botliga_protocol::recording::Header;

use super::football::{self, BallHistory, Contact};
use super::football_mistakes::{self, Football, is_of_team, mistake};
use crate::report::analysis::{
    Aim, Analysis, Comparison, Layout, Mistake, Player, Seen, Tally, Task, events_in, point,
};
use crate::report::counts::{MatchCounts, STATS};

/// A moving ball is judged by where it will be this much later.
const LOOK_AHEAD_S: f64 = 0.4;
const ON_THE_GROUND: &str = "seconds_on_the_ground";

pub(super) struct Soccer {
    history: BallHistory,
}

impl Analysis for Soccer {
    type Frame = Frame;
    type Event = Event;

    const UNIT: &str = "goals";
    const LEAST_COST: f64 = 0.35;
    const TRIAL_TURNS: usize = 10;
    const FOLLOW_UP_TURNS: usize = 30;
    const RESTARTS_ON_SCORE: bool = true;

    fn coach(game: GameKind) -> HouseBot {
        super::house_bot(game, "master")
    }

    fn seen(frame: games::Frame, events: games::Events) -> Option<Seen<Self>> {
        match (frame, events) {
            (games::Frame::Soccer(frame), games::Events::Soccer(events)) => {
                Some(Seen { frame, events })
            }
            _ => None,
        }
    }

    fn start(_: &Header, counts: &mut MatchCounts) -> Self {
        BallHistory::declare_tables(counts);
        counts.declare(STATS, &["shots", "kicks", "whiffs", "saves", "falls", ON_THE_GROUND]);
        counts.declare(STATS, &["fouls", "goals_disallowed"]);
        Self { history: BallHistory::default() }
    }

    fn count(&mut self, before: &Frame, now: &Seen<Self>, counts: &mut MatchCounts) {
        let turn = now.frame.turn;
        let team_of = |seat: usize| before.robots.get(seat).map_or(usize::MAX, |robot| robot.team);
        let ball = point(before.ball.x, before.ball.y);
        let contact = |seat, is_kick| Contact { seat, team: team_of(seat), ball, is_kick };
        for event in &now.events {
            match *event {
                Event::Kick { seat } => self.history.add_contact(contact(seat, true), turn, counts),
                Event::Touch { seat, .. } => {
                    self.history.add_contact(contact(seat, false), turn, counts)
                }
                Event::Save { seat } => {
                    self.history.add_contact(contact(seat, false), turn, counts);
                    counts.add(team_of(seat), STATS, "saves", 1.0);
                }
                Event::Goal { team, .. } => {
                    self.history.add_goal(team, turn, &Self::layout(before), counts)
                }
                Event::Restart { restart } => {
                    let is_out = !matches!(restart, Restart::DropBall | Restart::FreeKick);
                    self.history.add_restart(is_out, counts);
                }
                Event::HalfTime => self.history.add_restart(false, counts),
                Event::Foul { seat, .. } => counts.add(team_of(seat), STATS, "fouls", 1.0),
                Event::NoGoal { team, .. } => counts.add(team, STATS, "goals_disallowed", 1.0),
                _ => {}
            }
        }
        for robot in now.frame.robots.iter().filter(|robot| !is_upright(robot.mode)) {
            counts.add(robot.team, STATS, ON_THE_GROUND, now.frame.caps.tick_ms as f64 / 1000.0);
        }
    }

    fn layout(frame: &Frame) -> Layout {
        let players = frame.robots.iter().map(|robot| Player {
            seat: robot.seat,
            team: robot.team,
            place: point(robot.x, robot.y),
            is_active: is_upright(robot.mode),
        });
        Layout {
            corner: Point::ZERO,
            size: point(frame.pitch.width, frame.pitch.height),
            ball: Some(point(frame.ball.x, frame.ball.y)),
            players: players.collect(),
            is_in_play: frame.phase == Phase::Play,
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
        mishap(comparison)
            .or_else(|| stayed_down(comparison))
            .unwrap_or_else(|| football_mistakes::explain(comparison))
    }

    fn task(_: &Frame, team: usize, aim: Aim) -> Task {
        football::task(team, aim)
    }

    /// An observation does not show the kick that a robot is winding up for.
    fn can_start_drill(frame: &Frame) -> bool {
        const TICKS_LEFT_IN_WIND_UP: i64 = 2;
        let mut kickers = frame.robots.iter().filter(|robot| robot.mode == Mode::Kicking);
        kickers.all(|robot| robot.mode_ticks < TICKS_LEFT_IN_WIND_UP)
    }
}

impl Football for Soccer {
    const UNITS_PER_METRE: f64 = 1000.0;

    fn kicker(event: &Event) -> Option<usize> {
        match *event {
            Event::Kick { seat } => Some(seat),
            _ => None,
        }
    }

    fn stopper(event: &Event) -> Option<usize> {
        match *event {
            Event::Touch { seat, .. } | Event::Save { seat } => Some(seat),
            _ => None,
        }
    }

    fn ball_velocity(frame: &Frame) -> (Point, f64) {
        (point(frame.ball.vx, frame.ball.vy), frame.ball.vz as f64)
    }

    fn player_name(frame: &Frame, seat: usize) -> String {
        format!("Robot {} (seat {seat})", frame.robots[seat].number)
    }
}

fn is_upright(mode: Mode) -> bool {
    matches!(mode, Mode::Walking | Mode::Kicking)
}

/// The first whiff, foul, fall or disallowed goal that the coach would not have had.
fn mishap(comparison: &Comparison<Soccer>) -> Option<Mistake> {
    let Comparison { team, real, coached, .. } = comparison;
    let mut only_real =
        events_in(real).filter(|(event, _)| events_in(coached).all(|(other, _)| other != *event));
    only_real.find_map(|(event, frame)| {
        let (kind, seat, rest) = match *event {
            Event::Whiff { seat } => (
                "whiff",
                seat,
                "kicked when the ball was out of its reach, and could not move during the kick.",
            ),
            Event::Foul { seat, .. } => {
                ("foul", seat, "ran into an opponent and knocked it down, which is a foul.")
            }
            Event::Fall { seat } => {
                ("fall", seat, "fell in a collision that it could have avoided.")
            }
            Event::NoGoal { team: scorers, .. } if scorers == *team => {
                let description =
                    "The team shot while `may_score` was false, so its goal did not count.";
                return Some(Mistake {
                    kind: "goal_disallowed",
                    seat: None,
                    description: description.to_owned(),
                });
            }
            _ => return None,
        };
        is_of_team::<Soccer>(frame, seat, *team).then(|| mistake::<Soccer>(kind, frame, seat, rest))
    })
}

fn stayed_down(comparison: &Comparison<Soccer>) -> Option<Mistake> {
    let is_down = |seat: usize| {
        comparison.real.iter().all(|seen| seen.frame.robots[seat].mode == Mode::Fallen)
    };
    let frame = comparison.first_frame();
    let robot =
        frame.robots.iter().find(|robot| robot.team == comparison.team && is_down(robot.seat))?;
    Some(mistake::<Soccer>(
        "stayed_down",
        frame,
        robot.seat,
        "lay on the ground, and was not told to `get_up`.",
    ))
}
