//! The analysis of any plug-in, from what all of them have: a score, a scene and announcements.

use botliga_games::point::Point;
use botliga_games::scene::{Announcement, Shape};
use botliga_games::text::plain_name;
use botliga_games::{Events, Frame, GameKind, HouseBot, SceneFrame};
use botliga_protocol::recording::Header;
use serde_json::json;

use crate::report::analysis::{
    Aim, Analysis, Comparison, Layout, Mistake, Seen, Tally, Task, point,
};
use crate::report::counts::{MatchCounts, STATS};

const EVENTS: &str = "events";
/// The most kinds of announcement that are counted, since a recording may hold any number.
const MAX_KINDS: usize = 32;

pub(super) struct Plugin {
    /// The team of each seat.
    lineup: Vec<usize>,
    kinds: Vec<String>,
}

impl Analysis for Plugin {
    type Frame = SceneFrame;
    type Event = Announcement;

    const UNIT: &str = "points";
    const LEAST_COST: f64 = 0.5;
    const TRIAL_TURNS: usize = 5;
    const FOLLOW_UP_TURNS: usize = 20;
    const RESTARTS_ON_SCORE: bool = false;

    /// Its strongest house bot that does not search.
    fn coach(game: GameKind) -> HouseBot {
        let bots = game.house_bots().into_iter().map(|name| super::house_bot(game, name));
        bots.rev().find(|bot| !bot.searches()).expect("`idle` does not search")
    }

    fn seen(frame: Frame, events: Events) -> Option<Seen<Self>> {
        match (frame, events) {
            (Frame::Plugin(frame), Events::Plugin(events)) => {
                Some(Seen { frame: frame.value, events: events.value })
            }
            _ => None,
        }
    }

    fn start(header: &Header, counts: &mut MatchCounts) -> Self {
        counts.declare(STATS, &["points"]);
        Self { lineup: header.seats.iter().map(|seat| seat.team).collect(), kinds: Vec::new() }
    }

    fn count(&mut self, before: &SceneFrame, now: &Seen<Self>, counts: &mut MatchCounts) {
        for (team, (earlier, later)) in before.score.iter().zip(&now.frame.score).enumerate() {
            counts.add(team, STATS, "points", *later as f64 - *earlier as f64);
        }
        for event in &now.events {
            let kind = plain_name(&event.kind, "unnamed");
            if !self.kinds.contains(&kind) && self.kinds.len() < MAX_KINDS {
                self.kinds.push(kind.clone());
            }
            if let Some(team) = event.team.filter(|_| self.kinds.contains(&kind)) {
                counts.add(team, EVENTS, &kind, 1.0);
            }
        }
        // A scene names a shape's seat, and not its team. So the heat map is made here.
        let layout = Self::layout(&now.frame);
        for (seat, place) in now.frame.scene.shapes.iter().filter_map(player_in) {
            if let Some(&team) = self.lineup.get(seat) {
                counts.mark(team, "players", layout.as_seen_by(team, place));
            }
        }
    }

    fn layout(frame: &SceneFrame) -> Layout {
        Layout {
            corner: Point::ZERO,
            size: point(frame.scene.width, frame.scene.height),
            ball: None,
            players: Vec::new(),
            is_in_play: true,
            has_ends: false,
        }
    }

    fn advantage(frame: &SceneFrame, team: usize) -> f64 {
        let Tally { gained, suffered } = Self::tally(frame, team);
        gained - suffered
    }

    /// The team's points, and those of the best other team.
    fn tally(frame: &SceneFrame, team: usize) -> Tally {
        let others = frame.score.iter().enumerate().filter(|(other, _)| *other != team);
        Tally {
            gained: frame.score.get(team).map_or(0.0, |points| *points as f64),
            suffered: others.map(|(_, points)| *points).max().unwrap_or(0) as f64,
        }
    }

    fn explain(comparison: &Comparison<Self>) -> Mistake {
        let (coach, turns) = (comparison.coach, Self::TRIAL_TURNS);
        let description = format!(
            "`{coach}` would have played the next {turns} turns otherwise, and done better."
        );
        Mistake { kind: "lost_points", seat: None, description }
    }

    fn task(start: &SceneFrame, team: usize, aim: Aim) -> Task {
        let above = |team: usize, points: f64| json!({"field": format!("score.{team}"), "above": points.floor()});
        match aim {
            Aim::GainMoreThan(points) => Task {
                instruction: format!("Reach more than {} points.", points.floor()),
                success: above(team, points),
                failure: None,
            },
            Aim::SufferAtMost(points) => {
                let others = (0..start.score.len()).filter(|other| *other != team);
                Task {
                    instruction: format!(
                        "Let no other team reach more than {} points.",
                        points.floor()
                    ),
                    success: json!({"any": ["time_up", "win"]}),
                    failure: Some(
                        json!({"any": others.map(|other| above(other, points)).collect::<Vec<_>>()}),
                    ),
                }
            }
        }
    }
}

/// The seat whose player a shape is, and its place.
fn player_in(shape: &Shape) -> Option<(usize, Point)> {
    let [x, y] = shape.middle()?;
    Some((shape.seat?, point(x, y)))
}
