//! Lets a bot that expects exact positions and perfect motors play without them.
//!
//! The bot is shown a best guess. Its action gains a turn of the head, and a report by radio.

mod guess;
mod report;

pub use self::report::BallReport;

use botliga_engine::geometry::wrap_mrad;

use crate::soccer::vision::is_behind;
use crate::soccer::{Action, ActionWithRadio, CmdVel, Head, Mode, Observation, Phase, VisionCaps};

pub(super) fn are_perfect(seen: &Observation) -> bool {
    seen.vision.is_none() && seen.motors.is_none()
}

/// What `bot` does with this observation.
#[inline]
pub(super) fn play(seen: &Observation, bot: fn(&Observation) -> Action) -> ActionWithRadio {
    if are_perfect(seen) { bot(seen).into() } else { play_by_guess(seen, bot) }
}

fn play_by_guess(seen: &Observation, bot: fn(&Observation) -> Action) -> ActionWithRadio {
    /// It does not kick at a ball that nobody has seen for longer than this.
    const KICKING_AGE_TURNS: u32 = 2;
    let guess = guess::best(seen);
    let mut action = bot(&guess);
    if guess.ball.age > KICKING_AGE_TURNS || has_kick_under_way(seen) {
        action.shoot = None;
    }
    let Some(vision) = seen.vision else {
        return action.into();
    };
    let yaw = if is_ball_lost(&guess) {
        let side = if seen.team_index.is_multiple_of(2) { 1 } else { -1 };
        let walk = action.cmd_vel.unwrap_or_default();
        action.cmd_vel = Some(CmdVel { wz: side * seen.caps.max_yaw, ..walk });
        side * vision.caps.max_head_yaw
    } else {
        scanning_yaw(&guess, &action, &vision.caps)
    };
    action.head = Some(vision.caps.within_neck(Head { pitch: 0, yaw }));
    match should_report(seen) {
        true => action.saying(&BallReport::new(seen.me(), &seen.ball).to_string()),
        false => action.into(),
    }
}

/// Whether it has ordered a kick that has not met the ball yet.
fn has_kick_under_way(seen: &Observation) -> bool {
    let mut pending = seen.motors.iter().flat_map(|motors| &motors.pending);
    let is_winding_up = seen.me().mode == Mode::Kicking && seen.me().mode_ticks > 1;
    is_winding_up || pending.any(|action| action.shoot.is_some())
}

/// It is more patient if a robot in view stands where it would hide the ball.
fn is_ball_lost(guess: &Observation) -> bool {
    const PATIENCE_TURNS: [u32; 2] = [10, 30];
    let me = guess.me().position();
    let mut in_view = guess.robots.iter().filter(|robot| robot.age == 0);
    let is_hidden = in_view.any(|robot| {
        is_behind(guess.ball.position() - me, robot.position() - me, guess.caps.robot_r)
    });
    guess.ball.age > PATIENCE_TURNS[usize::from(is_hidden)]
}

/// It swings its head from side to side, as far as it can with the ball still in view.
fn scanning_yaw(guess: &Observation, action: &Action, caps: &VisionCaps) -> i64 {
    const MARGIN_MRAD: i64 = 250;
    const SWING_MS: i64 = 500;
    let (me, tick_ms) = (guess.me(), guess.caps.tick_ms);
    let turning = action.cmd_vel.map_or(0, |walk| walk.wz) * tick_ms / 1000;
    let to_ball = guess.ball_after(1) - me.position();
    let ball_yaw = wrap_mrad(to_ball.angle_mrad() - me.heading - turning);
    let swings = i64::from(guess.turn) * tick_ms / SWING_MS + guess.team_index as i64;
    let side = if swings % 2 == 0 { 1 } else { -1 };
    ball_yaw + side * (caps.view_arc / 2 - MARGIN_MRAD).max(0)
}

/// Of the robots that see the ball, only the nearest goes on talking. That keeps to the budget.
fn should_report(seen: &Observation) -> bool {
    let my_distance = BallReport::new(seen.me(), &seen.ball).distance_mm();
    let mut reports = seen.heard.iter().filter_map(|message| BallReport::parse(&message.say));
    seen.ball.age == 0
        && seen.phase == Phase::Play
        && reports.all(|report| report.distance_mm() >= my_distance)
}
