//! The analysis of Robot Rumble.

use botliga_games::point::Point;
use botliga_games::rumble::{Chassis, Event, Exit, Facet, Frame, Phase, RobotView};
use botliga_games::{self as games, GameKind, HouseBot, MatchResult};
use botliga_protocol::recording::Header;
use serde_json::{Value, json};

use crate::report::analysis::{
    Aim, Analysis, Comparison, Layout, Mistake, Player, Seen, Tally, Task, point,
};
use crate::report::counts::{MatchCounts, STATS};

const BY_FACET: &str = "damage_taken_by_facet";
const BY_CAUSE: &str = "damage_taken_by_cause";
const WON_BY: &str = "fights_won_by";
const LOST_BY: &str = "fights_lost_by";
const MARKS: &str = "judges_marks";
const UPSIDE_DOWN: &str = "seconds_upside_down";
const ENDINGS: [&str; 3] = ["count_out", "thrown_out", "judges"];

/// In hit points: what it costs to be out of the fight, and to lie upside down.
const COST_OF_BEING_OUT: f64 = 1000.0;
const COST_OF_LYING_STRANDED: f64 = 150.0;

pub(super) struct Rumble;

impl Analysis for Rumble {
    type Frame = Frame;
    type Event = Event;

    const UNIT: &str = "hit points";
    const LEAST_COST: f64 = 80.0;
    const TRIAL_TURNS: usize = 10;
    const FOLLOW_UP_TURNS: usize = 20;
    const RESTARTS_ON_SCORE: bool = false;

    fn coach(game: GameKind) -> HouseBot {
        super::house_bot(game, "pro")
    }

    fn seen(frame: games::Frame, events: games::Events) -> Option<Seen<Self>> {
        match (frame, events) {
            (games::Frame::Rumble(frame), games::Events::Rumble(events)) => {
                Some(Seen { frame, events })
            }
            _ => None,
        }
    }

    fn start(_: &Header, counts: &mut MatchCounts) -> Self {
        counts.declare(STATS, &["damage", "damage_taken", "hits", "launches", "holds"]);
        counts.declare(STATS, &["parts_lost", UPSIDE_DOWN]);
        counts.declare(BY_FACET, &Facet::NAMED.iter().map(|(name, _)| *name).collect::<Vec<_>>());
        counts.declare(BY_CAUSE, &["weapon", "rebound", "ram", "wall", "landing"]);
        counts.declare(WON_BY, &ENDINGS);
        counts.declare(LOST_BY, &ENDINGS);
        for team in &mut counts.0 {
            team.heat_maps.extend(["players", "hits_taken"].map(|map| (map, Default::default())));
        }
        Self
    }

    fn count(&mut self, _: &Frame, now: &Seen<Self>, counts: &mut MatchCounts) {
        let frame = &now.frame;
        let team_of = |seat: usize| frame.robots.get(seat).map_or(usize::MAX, |robot| robot.team);
        for event in &now.events {
            match *event {
                Event::Hit { seat, cause, facet, damage, x, y, .. } => {
                    let (team, damage) = (team_of(seat), damage as f64);
                    counts.add(team, STATS, "damage_taken", damage);
                    counts.add(team, BY_FACET, facet.name(), damage);
                    counts.add(team, BY_CAUSE, json!(cause).as_str().unwrap_or_default(), damage);
                    counts.mark(
                        team,
                        "hits_taken",
                        Self::layout(frame).as_seen_by(team, point(x, y)),
                    );
                }
                Event::Destroyed { seat, .. } => {
                    counts.add(team_of(seat), STATS, "parts_lost", 1.0)
                }
                Event::StockBuild { seat } => {
                    counts.add(team_of(seat), STATS, "builds_refused", 1.0)
                }
                _ => {}
            }
        }
        for robot in frame.robots.iter().filter(|robot| robot.inverted && !robot.out) {
            counts.add(robot.team, STATS, UPSIDE_DOWN, frame.caps.tick_ms as f64 / 1000.0);
        }
    }

    fn finish(&self, last: &Frame, result: &MatchResult, counts: &mut MatchCounts) {
        for robot in &last.robots {
            counts.add(robot.team, MARKS, "damage", robot.marks.damage as f64);
            counts.add(robot.team, MARKS, "aggression", robot.marks.aggression as f64);
            counts.add(robot.team, MARKS, "control", robot.marks.control as f64);
        }
        let Some(winner) = result.winner else {
            return;
        };
        let ending = ENDINGS.into_iter().find(|ending| *ending == result.reason);
        counts.add(winner, WON_BY, ending.unwrap_or("judges"), 1.0);
        for team in (0..counts.0.len()).filter(|team| *team != winner) {
            counts.add(team, LOST_BY, ending_of(team, last), 1.0);
        }
    }

    fn layout(frame: &Frame) -> Layout {
        let players = frame.robots.iter().filter(|robot| !robot.out).map(|robot| Player {
            seat: robot.seat,
            team: robot.team,
            place: point(robot.x, robot.y),
            is_active: true,
        });
        Layout {
            corner: Point::ZERO,
            size: point(frame.arena.width, frame.arena.height),
            ball: None,
            players: players.collect(),
            is_in_play: frame.phase == Phase::Fight,
            has_ends: false,
        }
    }

    /// The harm that the enemies have suffered, less the team's own.
    fn advantage(frame: &Frame, team: usize) -> f64 {
        let signed_harm =
            |robot: &RobotView| if robot.team == team { -harm(robot) } else { harm(robot) };
        frame.robots.iter().map(signed_harm).sum()
    }

    /// The damage that the judges have seen, with the cost of each robot that is out.
    fn tally(frame: &Frame, team: usize) -> Tally {
        let mut tally = Tally::default();
        for robot in &frame.robots {
            let (dealt, lost) =
                (robot.marks.damage as f64, f64::from(robot.out) * COST_OF_BEING_OUT);
            let (for_team, against_team) =
                if robot.team == team { (dealt, lost) } else { (lost, dealt) };
            tally.gained += for_team;
            tally.suffered += against_team;
        }
        tally
    }

    fn explain(comparison: &Comparison<Self>) -> Mistake {
        super::rumble_mistakes::explain(comparison)
    }

    fn task(start: &Frame, team: usize, aim: Aim) -> Task {
        let fighting = start.robots.iter().filter(|robot| !robot.out);
        let (own, enemies): (Vec<_>, Vec<_>) = fighting.partition(|robot| robot.team == team);
        let so_far = Self::tally(start, team);
        match aim {
            Aim::GainMoreThan(total) => {
                let damage = (total - so_far.gained).max(0.0).round();
                Task {
                    instruction: format!("Do more than {damage} damage, or put an enemy out."),
                    success: json!({"any": ([deals_more(&own, damage), goes_out(&enemies)].concat())}),
                    failure: Some(json!({"any": goes_out(&own)})),
                }
            }
            Aim::SufferAtMost(total) => {
                let damage = (total - so_far.suffered).max(0.0).round();
                Task {
                    instruction: format!(
                        "Stay in the fight, and take at most {damage} damage from an enemy."
                    ),
                    success: json!({"any": ["time_up", "win"]}),
                    failure: Some(
                        json!({"any": ([deals_more(&enemies, damage), goes_out(&own)].concat())}),
                    ),
                }
            }
        }
    }
}

/// How a team that lost came to lose.
fn ending_of(team: usize, last: &Frame) -> &'static str {
    let own = last.robots.iter().filter(|robot| robot.team == team);
    let exits: Option<Vec<Exit>> = own.map(|robot| robot.exit).collect();
    match exits {
        None => "judges",
        Some(exits) if exits.contains(&Exit::CountedOut) => "count_out",
        Some(_) => "thrown_out",
    }
}

/// The hit points that a robot has lost, and the cost of being out or stranded.
fn harm(robot: &RobotView) -> f64 {
    let Some(spec) = &robot.spec else {
        return 0.0;
    };
    let full = games::rumble::Health::full(spec);
    let sum = |armor: [i64; 5], parts: [i64; 3]| {
        armor.iter().chain(&parts).map(|hp| *hp as f64).sum::<f64>()
    };
    let lost = sum(full.armor.to_array(), [full.weapon, full.left_drive, full.right_drive])
        - sum(robot.armor.to_array(), [robot.weapon_hp, robot.left_drive_hp, robot.right_drive_hp]);
    if robot.out {
        lost + COST_OF_BEING_OUT
    } else {
        lost + f64::from(is_stranded(robot)) * COST_OF_LYING_STRANDED
    }
}

/// Whether it is upside down, and cannot drive so.
pub(super) fn is_stranded(robot: &RobotView) -> bool {
    robot.inverted && robot.spec.is_some_and(|spec| spec.chassis != Chassis::LowWedge)
}

/// A drill's condition for each robot: it has done more than `damage` since the start.
fn deals_more(robots: &[&RobotView], damage: f64) -> Vec<Value> {
    let condition = |robot: &&RobotView| {
        let field = format!("robots.{}.marks.damage", robot.seat);
        json!({"field": field, "above": robot.marks.damage + damage as i64})
    };
    robots.iter().map(condition).collect()
}

/// A drill's condition for each robot: it goes out of the fight.
fn goes_out(robots: &[&RobotView]) -> Vec<Value> {
    robots.iter().map(|robot| json!({"event": {"kind": "out", "seat": robot.seat}})).collect()
}
