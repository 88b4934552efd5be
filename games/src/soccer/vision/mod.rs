//! The vision variants, in which a robot knows only what it has seen and heard.

mod eye;

use botliga_engine::Rng;
use botliga_engine::geometry::{FULL_TURN_MRAD, HALF_TURN_MRAD, QUARTER_TURN_MRAD, div_round};
use botliga_engine::settings::Settings;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(super) use self::eye::is_behind;

use self::eye::Eye;
use super::knobs::Knobs;
use super::radio::{Radio, Say};
use super::rules::Rules;
use super::{BallView, Event, Head, Message, PerRobot, Phase, RobotView, Soccer};

const HEAD_PITCH_MRAD: [i64; 2] = [-350, 800];
/// The radio's usual budget is this much for each turn of the match.
const RADIO_BYTES_A_TURN: i64 = 32;
/// Keeps the noise apart from the match's other random numbers.
const SEED_SALT: u64 = 0x7669_7369_6f6e;
/// An `age` stops growing here.
pub(super) const MAX_AGE_TURNS: u32 = 9999;

/// The limits of a robot's eyes, neck and radio.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct VisionCaps {
    /// The whole opening of the cone that a robot sees.
    pub view_arc: i64,
    /// A robot senses whatever is this near, in any direction.
    pub feel_r: i64,
    /// The largest error of a sighting, in thousandths of its distance.
    pub noise_permille: i64,
    /// How far the head turns to each side.
    pub max_head_yaw: i64,
    /// How fast the head turns, in mrad/s.
    pub head_speed: i64,
    /// How many bytes a team may say in the whole match.
    pub radio_bytes: i64,
}

/// A robot's head and radio, in an observation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct VisionView {
    /// Their limits.
    pub caps: VisionCaps,
    /// Where your head points now.
    pub head: Head,
    /// How many more bytes your team may say.
    pub radio_left: i64,
}

/// What each robot believes, in a frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct VisionFrame {
    /// The limits of every robot.
    pub caps: VisionCaps,
    /// For each seat: the `x`, `y` and `age` that it has for each robot, and last for the ball.
    pub sights: Vec<Vec<[i64; 3]>>,
}

pub(super) const KNOBS: Knobs<VisionCaps> = Knobs(&[
    ("soccer.view_arc", 1, FULL_TURN_MRAD, |caps| &mut caps.view_arc),
    ("soccer.feel_r", 0, 20_000, |caps| &mut caps.feel_r),
    ("soccer.noise_permille", 0, 500, |caps| &mut caps.noise_permille),
    ("soccer.max_head_yaw", 0, HALF_TURN_MRAD, |caps| &mut caps.max_head_yaw),
    ("soccer.head_speed", 0, 100_000, |caps| &mut caps.head_speed),
    ("soccer.radio_bytes", 0, 1_000_000_000, |caps| &mut caps.radio_bytes),
]);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Vision {
    pub caps: VisionCaps,
    noise: Rng,
    /// By seat.
    pub sights: Vec<Sight>,
    /// Where each robot has been told to look.
    pub wanted_heads: Vec<Head>,
    pub radio: Radio,
}

/// Everything as one robot last saw it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Sight {
    pub robots: PerRobot<RobotView>,
    pub ball: BallView,
}

impl VisionCaps {
    pub(super) fn new(rules: &Rules, settings: &Settings) -> Self {
        let usual = Self {
            view_arc: QUARTER_TURN_MRAD,
            feel_r: 5 * rules.caps.robot_r / 2,
            noise_permille: 30,
            max_head_yaw: 1100,
            head_speed: 3000,
            radio_bytes: RADIO_BYTES_A_TURN * i64::from(rules.max_turns()),
        };
        KNOBS.read(usual, settings)
    }

    /// The nearest that the neck allows.
    pub(super) fn within_neck(&self, head: Head) -> Head {
        let [up, down] = HEAD_PITCH_MRAD;
        let yaw = head.yaw.clamp(-self.max_head_yaw, self.max_head_yaw);
        Head { pitch: head.pitch.clamp(up, down), yaw }
    }
}

impl Vision {
    /// It has no sights until [`Soccer::show_everything`].
    pub fn new(caps: VisionCaps, seed: u64, robots: usize) -> Self {
        Self {
            caps,
            noise: Rng::new(seed ^ SEED_SALT),
            sights: Vec::new(),
            wanted_heads: vec![Head::default(); robots],
            radio: Radio::new(caps.radio_bytes),
        }
    }

    pub fn frame(&self) -> VisionFrame {
        let things = |Sight { robots, ball }: &Sight| {
            let robots = robots.iter().map(|robot| [robot.x, robot.y, robot.age.into()]);
            robots.chain([[ball.x, ball.y, ball.age.into()]]).collect()
        };
        VisionFrame { caps: self.caps, sights: self.sights.iter().map(things).collect() }
    }
}

impl Soccer {
    /// Sends a message on the turn that is played next, if there is a radio.
    pub(crate) fn say(&mut self, seat: usize, say: Option<Say>) {
        let team = self.team_of(seat);
        if let (Some(vision), Some(say)) = (&mut self.additions.vision, say) {
            vision.radio.send(team, seat, say);
        }
    }

    pub(super) fn heard_by(&self, seat: usize) -> impl Iterator<Item = &Message> {
        let messages = self.additions.vision.iter().flat_map(|vision| &vision.radio.delivered);
        messages.filter(move |it| it.seat != seat && self.team_of(it.seat) == self.team_of(seat))
    }

    pub(super) fn vision_view(&self, seat: usize) -> Option<VisionView> {
        self.additions.vision.as_ref().map(|vision| VisionView {
            caps: vision.caps,
            head: self.robots[seat].head,
            radio_left: vision.radio.bytes_left[self.team_of(seat)],
        })
    }

    /// Tells every robot exactly where everything is.
    pub(super) fn show_everything(&mut self) {
        if let Some(mut vision) = self.additions.vision.take() {
            vision.sights = vec![self.exact_sight(); self.robots.len()];
            self.additions.vision = Some(vision);
        }
    }

    /// Ends a turn: heads turn, messages arrive, and each robot sees what it can.
    pub(super) fn look_around(&mut self, events: &[Event]) {
        let Some(mut vision) = self.additions.vision.take() else {
            return;
        };
        self.turn_heads(&vision);
        vision.radio.deliver();
        let exact = self.exact_sight();
        let is_ball_placed = self.additions.restart.is_some()
            || events.iter().any(|event| matches!(event, Event::Restart { .. }));
        for (seat, sight) in vision.sights.iter_mut().enumerate() {
            if self.phase == Phase::Play {
                Eye::new(self, &exact, seat, &vision.caps).update(sight, &mut vision.noise);
            } else {
                sight.clone_from(&exact);
            }
            if is_ball_placed {
                sight.ball = exact.ball;
            }
        }
        self.additions.vision = Some(vision);
    }

    fn turn_heads(&mut self, vision: &Vision) {
        let step_mrad = div_round(vision.caps.head_speed * self.rules.caps.tick_ms, 1000);
        for (robot, wanted) in self.robots.iter_mut().zip(&vision.wanted_heads) {
            robot.head.pitch += (wanted.pitch - robot.head.pitch).clamp(-step_mrad, step_mrad);
            robot.head.yaw += (wanted.yaw - robot.head.yaw).clamp(-step_mrad, step_mrad);
        }
    }

    fn exact_sight(&self) -> Sight {
        let robots = (0..self.robots.len()).map(|seat| self.robot_view(seat));
        Sight { robots: robots.collect(), ball: self.ball_view() }
    }
}
