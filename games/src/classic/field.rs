//! The field and its markings.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::point::Point;

/// The field's measures, in centimetres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Field {
    /// From goal line to goal line, along x.
    pub length: i64,
    /// From touchline to touchline, along y.
    pub width: i64,
    /// Between the posts.
    pub goal_width: i64,
    /// Behind the goal line.
    pub goal_depth: i64,
    /// Along the goal line.
    pub goal_area_width: i64,
    /// Out from the goal line.
    pub goal_area_depth: i64,
    /// Along the goal line.
    pub penalty_area_width: i64,
    /// Out from the goal line.
    pub penalty_area_depth: i64,
    /// From the goal line to the penalty mark.
    pub penalty_mark: i64,
    /// The radius of the centre circle and the penalty arcs, and the distance kept at a restart.
    pub circle_r: i64,
    /// The radius of the corner arcs.
    pub corner_r: i64,
}

/// The one field that Classic is played on.
pub const FIELD: Field = Field {
    length: 10_000,
    width: 6500,
    goal_width: 800,
    goal_depth: 200,
    goal_area_width: 1800,
    goal_area_depth: 600,
    penalty_area_width: 4000,
    penalty_area_depth: 1600,
    penalty_mark: 1200,
    circle_r: 900,
    corner_r: 100,
};

pub(super) const CORNER: Point = Point::from_cm(FIELD.length / 2, FIELD.width / 2);
/// Players may go 4 m beyond the lines.
pub(super) const BOUNDS: Point = Point::new(CORNER.x + 4.0, CORNER.y + 4.0);
pub(super) const HALF_GOAL_M: f64 = FIELD.goal_width as f64 / 200.0;
pub(super) const KEEP_AWAY_M: f64 = FIELD.circle_r as f64 / 100.0;
/// The right-hand penalty area's upper corner on the field.
pub(super) const PENALTY_CORNER: Point =
    Point::from_cm(FIELD.length / 2 - FIELD.penalty_area_depth, FIELD.penalty_area_width / 2);

/// 1 for the team that attacks toward +x, and -1 for the other.
pub(super) fn forward(team: usize) -> f64 {
    if team == 0 { 1.0 } else { -1.0 }
}

pub(super) fn is_in_own_penalty_area(spot: Point, team: usize) -> bool {
    let toward_own_goal = -spot.x * forward(team);
    (PENALTY_CORNER.x..=CORNER.x).contains(&toward_own_goal) && spot.y.abs() <= PENALTY_CORNER.y
}

/// The left team's 4-4-2, in an order that leaves a smaller team balanced.
pub(super) const FORMATION: [Point; 11] = [
    Point::new(-47.5, 0.0),
    Point::new(-4.0, 5.0),
    Point::new(-28.0, -6.0),
    Point::new(-16.0, -7.0),
    Point::new(-28.0, 6.0),
    Point::new(-14.0, 21.0),
    Point::new(-14.0, -21.0),
    Point::new(-4.0, -9.0),
    Point::new(-26.0, 19.0),
    Point::new(-26.0, -19.0),
    Point::new(-16.0, 7.0),
];

/// A player's place in [`FORMATION`], outside the centre circle.
pub(super) fn kick_off_place(team_index: usize) -> Point {
    let home = FORMATION[team_index];
    Point::new(home.x.min(-KEEP_AWAY_M - 0.5), home.y)
}
