//! What seats and viewers see, in pitch coordinates.

use botliga_engine::geometry::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::vision::Sight;
use super::{Caps, Head, Indirect, Laws, PendingRestart, PerRobot, Pitch, Soccer};
use super::{Message, MotorView, VisionFrame, VisionView};

/// What a robot is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// It obeys `cmd_vel`.
    #[default]
    Walking,
    /// It is planted around a shot.
    Kicking,
    /// It is an obstacle until it is told to get up.
    Fallen,
    /// It is rising.
    GettingUp,
}

botliga_engine::tagged_enum! {
    tag = "kind";
    /// Whether the ball is in play.
    #[derive(Clone, Copy, Debug, PartialEq, JsonSchema)]
    #[schemars(tag = "kind", rename_all = "snake_case")]
    pub enum Phase {
        /// Open play.
        Play,
        /// The ready window before a kick-off, in which nothing moves.
        Kickoff {
            /// The team whose striker stands at the ball.
            team: usize,
            /// Turns until play begins.
            ticks: i64,
        },
    }
}

/// One robot in an observation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RobotView {
    /// Its place in `robots`.
    pub seat: usize,
    /// Position along the pitch.
    pub x: i64,
    /// Position across the pitch.
    pub y: i64,
    /// Above -3142 and up to 3142.
    pub heading: i64,
    /// Velocity along the pitch.
    pub vx: i64,
    /// Velocity across the pitch.
    pub vy: i64,
    /// What it is doing.
    pub mode: Mode,
    /// Turns until a kick or a get-up ends.
    pub mode_ticks: i64,
    /// 0 or 1.
    pub team: usize,
    /// Its shirt number, from 1.
    pub number: usize,
    /// In a vision variant, the turns since you saw it like this. Otherwise it is 0.
    #[serde(default)]
    pub age: u32,
}

/// The ball's centre and its velocity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BallView {
    /// Position along the pitch, in mm.
    pub x: i64,
    /// Position across the pitch, in mm.
    pub y: i64,
    /// The height of its centre, in mm.
    pub z: i64,
    /// Velocity along the pitch, in mm/s.
    pub vx: i64,
    /// Velocity across the pitch, in mm/s.
    pub vy: i64,
    /// Upward velocity, in mm/s.
    pub vz: i64,
    /// In a vision variant, the turns since you saw it like this. Otherwise it is 0.
    #[serde(default)]
    pub age: u32,
}

/// What one robot sees. Outside the vision variants, that is the whole pitch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Observation {
    /// Your seat.
    pub you: usize,
    /// Your team.
    pub team: usize,
    /// Your place in your team, from 0.
    pub team_index: usize,
    /// Robots in each team.
    pub team_size: usize,
    /// Where you score.
    pub attacking_goal_x: i64,
    /// Where they score.
    pub own_goal_x: i64,
    /// The pitch's length, from goal to goal, along x.
    pub width: i64,
    /// The pitch's breadth, from touchline to touchline, along y.
    pub height: i64,
    /// The lower y of each goal mouth.
    pub goal_lo: i64,
    /// The upper y of each goal mouth.
    pub goal_hi: i64,
    /// The height of the bar's underside.
    pub goal_height: i64,
    /// The ball's radius.
    pub ball_r: i64,
    /// The limits of gait and kick.
    pub caps: Caps,
    /// Every robot, in seat order.
    pub robots: PerRobot<RobotView>,
    /// The ball.
    pub ball: BallView,
    /// Goals by team.
    pub score: [i64; 2],
    /// 1 or 2.
    pub half: u32,
    /// Whether the ball is in play.
    pub phase: Phase,
    /// The seat that touched the ball last, or -1.
    pub last_toucher: i64,
    /// This turn, from 0.
    pub turn: u32,
    /// Turns in the whole match.
    pub max_turns: u32,
    /// 31 random bits, fixed by the seed, your seat and the turn.
    pub nonce: u32,
    /// The version of the rules.
    #[serde(default = "botliga_engine::rules_version::first")]
    pub rules: u32,
    /// The referee's numbers.
    #[serde(default)]
    pub laws: Laws,
    /// The restart that waits to be taken, if there is one.
    pub restart: Option<PendingRestart>,
    /// The team that cannot score yet after its restart, if there is one.
    pub indirect: Option<Indirect>,
    /// For each team, the turns until its foul is forgotten.
    #[serde(default)]
    pub foul_ticks: [i64; 2],
    /// Turns since the ball was kicked, unless a robot or the referee has touched it since.
    pub kick_age: Option<i64>,
    /// Whether a goal would count if your team kicked it now. It follows from `indirect` and
    /// `foul_ticks`.
    #[serde(default = "always")]
    pub may_score: bool,
    /// 31 random bits that only your team sees. They change at each restart, so that all your
    /// robots can pick the same plan and keep to it.
    #[serde(default)]
    pub team_nonce: u32,
    /// What your team-mates said on the turn before. Only a vision variant has a radio.
    #[serde(default)]
    pub heard: Vec<Message>,
    /// Your head and your radio, in a vision variant.
    pub vision: Option<VisionView>,
    /// Your motors, if they have a dead band or a delay.
    pub motors: Option<MotorView>,
}

/// One robot in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct RobotFrame {
    pub seat: usize,
    pub team: usize,
    pub number: usize,
    pub x: i64,
    pub y: i64,
    pub heading: i64,
    pub vx: i64,
    pub vy: i64,
    pub mode: Mode,
    pub mode_ticks: i64,
    /// Turns for which it cannot be knocked down.
    pub immune_ticks: i64,
    pub head: Head,
}

/// What a viewer sees. The fields mean what they do in an [`Observation`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Frame {
    pub pitch: Pitch,
    pub caps: Caps,
    pub max_turns: u32,
    pub half: u32,
    pub score: [i64; 2],
    pub phase: Phase,
    pub last_toucher: i64,
    pub turn: u32,
    pub ball: BallView,
    pub robots: PerRobot<RobotFrame>,
    #[serde(default = "botliga_engine::rules_version::first")]
    pub rules: u32,
    #[serde(default)]
    pub laws: Laws,
    pub restart: Option<PendingRestart>,
    pub indirect: Option<Indirect>,
    #[serde(default)]
    pub foul_ticks: [i64; 2],
    pub vision: Option<VisionFrame>,
}

/// For an observation from a server that has only rules 1.
fn always() -> bool {
    true
}

impl RobotView {
    pub(super) fn position(&self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }
}

impl BallView {
    pub(super) fn position(&self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }
}

impl Soccer {
    #[inline]
    pub(super) fn observation(&self, seat: usize) -> Observation {
        let Some(vision) = &self.additions.vision else {
            return self.exact_observation(seat);
        };
        let Sight { mut robots, ball } = vision.sights[seat].clone();
        // A coach may have moved it since it looked.
        robots[seat] = self.robot_view(seat);
        Observation { robots, ball, ..self.exact_observation(seat) }
    }

    /// With every robot and the ball as they really are.
    pub(crate) fn exact_observation(&self, seat: usize) -> Observation {
        let pitch = &self.rules.pitch;
        let team = self.team_of(seat);
        let own_goal_x = team as i64 * pitch.width;
        let mut seen = Observation {
            you: seat,
            team,
            team_index: self.team_index_of(seat),
            team_size: self.rules.team_size,
            attacking_goal_x: pitch.width - own_goal_x,
            own_goal_x,
            width: pitch.width,
            height: pitch.height,
            goal_lo: pitch.goal_lo,
            goal_hi: pitch.goal_hi,
            goal_height: pitch.goal_height,
            ball_r: pitch.ball_r,
            caps: self.rules.caps,
            robots: PerRobot::new(),
            ball: self.ball_view(),
            score: self.score,
            half: self.half(),
            phase: self.phase,
            last_toucher: self.last_toucher_number(),
            turn: self.turn,
            max_turns: self.rules.max_turns(),
            nonce: self.rng.nonce(seat, self.turn),
            rules: self.rules_version(),
            laws: self.additions.laws,
            restart: self.additions.restart,
            indirect: self.additions.indirect,
            foul_ticks: self.additions.foul_ticks,
            kick_age: self.additions.kick_age,
            may_score: self.may_score(team),
            team_nonce: self.additions.team_nonces[team],
            heard: Vec::new(),
            vision: self.vision_view(seat),
            motors: self.additions.motors.as_ref().map(|motors| motors.view(seat)),
        };
        // Filled in place, because copying the list is a good part of the cost of a turn.
        for seat in 0..self.robots.len() {
            seen.robots.push(self.robot_view(seat));
        }
        if seen.vision.is_some() {
            seen.heard.extend(self.heard_by(seat));
        }
        seen
    }

    pub(super) fn visible_frame(&self) -> Frame {
        Frame {
            pitch: self.rules.pitch,
            caps: self.rules.caps,
            max_turns: self.rules.max_turns(),
            half: self.half(),
            score: self.score,
            phase: self.phase,
            last_toucher: self.last_toucher_number(),
            turn: self.turn,
            ball: self.ball_view(),
            robots: (0..self.robots.len()).map(|seat| self.robot_frame(seat)).collect(),
            rules: self.rules_version(),
            laws: self.additions.laws,
            restart: self.additions.restart,
            indirect: self.additions.indirect,
            foul_ticks: self.additions.foul_ticks,
            vision: self.additions.vision.as_ref().map(|vision| vision.frame()),
        }
    }

    pub(super) fn half(&self) -> u32 {
        1 + u32::from(i64::from(self.turn) >= self.rules.half_turns)
    }

    fn team_index_of(&self, seat: usize) -> usize {
        seat - self.team_of(seat) * self.rules.team_size
    }

    pub(super) fn last_toucher_number(&self) -> i64 {
        self.last_toucher.map_or(-1, |seat| seat as i64)
    }

    #[inline]
    pub(super) fn robot_view(&self, seat: usize) -> RobotView {
        let robot = &self.robots[seat];
        let position = robot.position + self.rules.pitch.centre();
        RobotView {
            seat,
            x: position.x,
            y: position.y,
            heading: robot.heading_mrad,
            vx: robot.velocity.x,
            vy: robot.velocity.y,
            mode: robot.mode,
            mode_ticks: robot.mode_ticks,
            team: self.team_of(seat),
            number: self.team_index_of(seat) + 1,
            age: 0,
        }
    }

    fn robot_frame(&self, seat: usize) -> RobotFrame {
        let view = self.robot_view(seat);
        RobotFrame {
            seat,
            team: view.team,
            number: view.number,
            x: view.x,
            y: view.y,
            heading: view.heading,
            vx: view.vx,
            vy: view.vy,
            mode: view.mode,
            mode_ticks: view.mode_ticks,
            immune_ticks: self.robots[seat].immune_ticks,
            head: self.robots[seat].head,
        }
    }

    #[inline]
    pub(super) fn ball_view(&self) -> BallView {
        let position = self.ball.position + self.rules.pitch.centre().at_height(0);
        BallView {
            x: position.x,
            y: position.y,
            z: position.z,
            vx: self.ball.velocity.x,
            vy: self.ball.velocity.y,
            vz: self.ball.velocity.z,
            age: 0,
        }
    }
}
