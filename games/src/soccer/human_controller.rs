//! Soccer for people.

use botliga_engine::controls::{Binding, HumanControl, Intent, Steering, Touch};
use botliga_engine::geometry::{QUARTER_TURN_MRAD, Vec2, wrap_mrad};

use super::bots::skills::{get_behind_ball, kick_toward, walk_to};
use super::{Action, ActionWithRadio, CmdVel, Head, Mode, Observation, Phase};

const ARRIVED_MM: i64 = 80;
const CHIP_LOFT: i64 = 850;

#[derive(Clone, Debug, Default)]
pub(crate) struct HumanController {
    task: Task,
    steering: Steering,
    /// Space was pressed, which kicks if the ball is here and otherwise chases it.
    wants_kick_ahead: bool,
    wants_up: bool,
    /// A lower turn number means a new match, so the person's old requests are dropped.
    last_turn: u32,
}

#[derive(Clone, Copy, Debug, Default)]
enum Task {
    /// The keys steer.
    #[default]
    Manual,
    GoTo(Vec2),
    Chase,
    /// Goes to the ball if need be. With no target, it aims at the goal.
    Kick {
        target: Option<Vec2>,
        loft: i64,
    },
}

impl HumanControl for HumanController {
    type Observation = Observation;
    type Action = ActionWithRadio;

    fn bindings() -> Vec<Binding> {
        let (x, y) = (0, 0);
        vec![
            Binding::new("Click", "walk there", [("Click", Intent::GoTo { x, y })]),
            Binding::new(
                "Right-click",
                "kick there",
                [
                    ("RightClick", Intent::KickTo { x, y }),
                    ("Shift+RightClick", Intent::ChipTo { x, y }),
                ],
            ),
            Binding::new("Space", "chase", [(" ", Intent::Chase)]),
            Binding::new("Enter", "shoot", [("Enter", Intent::Shoot)]),
            Binding::new("C", "chip", [("c", Intent::Chip)]),
            Binding::new("G", "get up", [("g", Intent::GetUp)]),
            Binding::steering("walk"),
        ]
    }

    fn take(&mut self, intent: Intent) {
        // Whatever a fallen player asks for, he must get up first.
        self.wants_up = true;
        self.task = match intent {
            Intent::GoTo { x, y } => Task::GoTo(Vec2::new(x, y)),
            Intent::KickTo { x, y } => Task::Kick { target: Some(Vec2::new(x, y)), loft: 0 },
            Intent::ChipTo { x, y } => {
                Task::Kick { target: Some(Vec2::new(x, y)), loft: CHIP_LOFT }
            }
            Intent::Shoot => Task::Kick { target: None, loft: 0 },
            Intent::Chip => Task::Kick { target: None, loft: CHIP_LOFT },
            Intent::Chase => {
                self.wants_kick_ahead = true;
                Task::Chase
            }
            Intent::Hold { control, touch } => {
                self.steering.take(control, touch);
                if touch != Touch::Up {
                    self.task = Task::Manual;
                }
                return;
            }
            _ => return,
        };
        self.steering = Steering::default();
    }

    fn act(&mut self, seen: &Observation) -> ActionWithRadio {
        if std::mem::replace(&mut self.last_turn, seen.turn) > seen.turn {
            *self = Self::default();
        }
        // What was asked before a goal makes no sense in the new formation.
        let is_new_kickoff = matches!(seen.phase, Phase::Kickoff { ticks, .. } if ticks == seen.caps.ticks_in_a_second());
        if is_new_kickoff && seen.turn > 0 {
            self.task = Task::Manual;
        }
        let (me, ball) = (seen.me(), seen.ball_after(0));
        let mut action = self.pursue_task(seen);
        if action.shoot.is_some() {
            self.task = Task::Manual;
        }
        action.get_up = std::mem::take(&mut self.wants_up);
        let to_ball_mrad = wrap_mrad((ball - me.position()).angle_mrad() - me.heading);
        action.head =
            Some(Head { pitch: 0, yaw: to_ball_mrad.clamp(-QUARTER_TURN_MRAD, QUARTER_TURN_MRAD) });
        action.into()
    }
}

impl HumanController {
    fn pursue_task(&mut self, seen: &Observation) -> Action {
        let (me, ball, caps) = (seen.me(), seen.ball_after(2), &seen.caps);
        let wants_kick_ahead = std::mem::take(&mut self.wants_kick_ahead);
        let (walk, kick) = match self.task {
            Task::Manual => {
                let (throttle, turn) = self.steering.next_tick();
                (CmdVel { vx: throttle * caps.max_fwd, vy: 0, wz: turn * caps.max_yaw }, None)
            }
            Task::GoTo(spot) if (spot - me.position()).is_within(ARRIVED_MM) => {
                (walk_to(seen, me.position(), ball), None)
            }
            Task::GoTo(spot) => (walk_to(seen, spot, ball), None),
            Task::Chase => {
                let at_ball =
                    ball - (ball - me.position()).with_length(caps.robot_r + 2 * seen.ball_r);
                let ahead = ball + Vec2::polar(seen.width, me.heading);
                (
                    walk_to(seen, at_ball, ball),
                    kick_toward(seen, ahead, 1000, 0).filter(|_| wants_kick_ahead),
                )
            }
            Task::Kick { target, loft } => {
                // A shot that could not count becomes a pass.
                let target = target.or_else(|| (!seen.may_score).then(|| passing_spot(seen)));
                let power = target
                    .map_or(1000, |target| power_to_roll((target - ball).length(), caps.kick_v));
                let target = target.unwrap_or_else(|| open_corner(seen));
                (get_behind_ball(seen, ball, target), kick_toward(seen, target, power, loft))
            }
        };
        let can_kick = me.mode == Mode::Walking && seen.phase == Phase::Play;
        Action { cmd_vel: Some(walk), shoot: kick.filter(|_| can_kick), ..Action::default() }
    }
}

/// A ball's roll grows about with the square of its speed, and is 5 m at 5 m/s.
fn power_to_roll(distance_mm: i64, kick_v: i64) -> i64 {
    ((distance_mm * 5000).isqrt() / kick_v).min(1000)
}

/// Ahead of the best-placed team-mate, or else diagonally forward. It is outside the circle
/// round the restart, so the next kick may score.
fn passing_spot(seen: &Observation) -> Vec2 {
    let (ball, goal) = (seen.ball_after(0), seen.their_goal());
    let least_mm = seen.laws.indirect_r + seen.caps.kick_range;
    let mates =
        seen.robots.iter().filter(|robot| robot.team == seen.team && robot.seat != seen.you);
    let spots = mates.map(|mate| {
        mate.position() + (goal - mate.position()).with_length(2 * seen.caps.kick_range)
    });
    let best = spots
        .filter(|spot| !(*spot - ball).is_within(least_mm))
        .min_by_key(|spot| (goal - *spot).length_squared());
    let inward = if ball.y > goal.y { -1 } else { 1 } * seen.attack_sign();
    best.unwrap_or_else(|| {
        ball + (goal - ball).rotated(inward * QUARTER_TURN_MRAD / 2).with_length(least_mm)
    })
}

/// The side of their goal that is farther from its nearest defender.
fn open_corner(seen: &Observation) -> Vec2 {
    let goal = seen.their_goal();
    let opponents = seen.robots.iter().filter(|robot| robot.team != seen.team);
    let keeper = opponents.min_by_key(|robot| (robot.position() - goal).length_squared());
    let side = if keeper.is_some_and(|keeper| keeper.y > goal.y) { -1 } else { 1 };
    goal + Vec2::new(0, side * (seen.goal_hi - seen.goal_lo) / 3)
}
