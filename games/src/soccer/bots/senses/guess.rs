//! Where everything will probably be when the robot obeys its next command.

use botliga_engine::geometry::Vec2;

use super::BallReport;
use crate::soccer::bots::planner;
use crate::soccer::robot::Robot;
use crate::soccer::{Action, Mode, Observation, Phase, RobotView};

/// The observation, brought up to date. Each `age` still says how old its source is.
pub(super) fn best(seen: &Observation) -> Observation {
    let mut guess = seen.clone();
    take_reports(&mut guess, seen);
    let pending = seen.motors.as_ref().map_or(&[][..], |motors| &motors.pending);
    let delay_turns = pending.len() as u32;
    guess.ball = planner::ball_after(&guess, guess.ball.age.saturating_add(delay_turns));
    for robot in &mut guess.robots {
        if robot.seat == seen.you {
            follow_commands(robot, pending, seen);
        } else {
            carry_on(robot, delay_turns, seen);
        }
    }
    // With a smaller reach, it does not try kicks that the noise would turn into misses.
    let noise_permille = seen.vision.map_or(0, |vision| vision.caps.noise_permille);
    guess.caps.kick_range -= seen.caps.kick_range * noise_permille.min(100) / 1000;
    guess.caps.kick_arc -= (2 * noise_permille).min(seen.caps.kick_arc / 4);
    guess
}

/// Takes from the radio whatever is newer than its own sightings.
fn take_reports(guess: &mut Observation, seen: &Observation) {
    let heard = seen.heard.iter();
    let reports =
        heard.filter_map(|message| Some((message.seat, BallReport::parse(&message.say)?)));
    for (seat, report) in reports.clone() {
        if let Some(mate) = guess.robots.get_mut(seat).filter(|mate| mate.age > 1) {
            let Vec2 { x, y } = report.place;
            let heading = (report.ball.position() - report.place).angle_mrad();
            let (mode, mode_ticks) = (Mode::Walking, 0);
            *mate = RobotView { x, y, heading, vx: 0, vy: 0, mode, mode_ticks, age: 1, ..*mate };
        }
    }
    let nearest = reports.map(|(_, report)| report).min_by_key(BallReport::distance_mm);
    if let Some(report) = nearest.filter(|_| seen.ball.age > 1) {
        guess.ball = report.ball;
    }
}

/// Another robot walks on for a moment. A team-mate that is long unseen is not relied on.
fn carry_on(robot: &mut RobotView, delay_turns: u32, seen: &Observation) {
    const WALKS_ON_TURNS: i64 = 5;
    const TRUSTED_TURNS: i64 = 15;
    let turns = i64::from(robot.age) + i64::from(delay_turns);
    let velocity = Vec2::new(robot.vx, robot.vy);
    let walked = velocity.scaled(turns.min(WALKS_ON_TURNS) * seen.caps.tick_ms, 1000);
    (robot.x, robot.y) = (robot.x + walked.x, robot.y + walked.y);
    if i64::from(robot.age) > WALKS_ON_TURNS {
        (robot.vx, robot.vy) = (0, 0);
    }
    let wait_ticks =
        if robot.mode == Mode::Fallen { seen.caps.getup_ticks } else { robot.mode_ticks };
    if turns >= wait_ticks {
        (robot.mode, robot.mode_ticks) = (Mode::Walking, 0);
    } else if robot.mode != Mode::Fallen {
        robot.mode_ticks -= turns;
    }
    if robot.team == seen.team && turns > TRUSTED_TURNS {
        (robot.mode, robot.mode_ticks) = (Mode::GettingUp, TRUSTED_TURNS);
    }
}

/// Plays its own waiting commands with the game's gait.
fn follow_commands(me: &mut RobotView, pending: &[Action], seen: &Observation) {
    if seen.phase != Phase::Play {
        return;
    }
    let mut robot = Robot::standing_at(me.position(), me.heading);
    robot.enter(me.mode, me.mode_ticks);
    robot.velocity = Vec2::new(me.vx, me.vy);
    for action in pending {
        robot.obey(action, true, &seen.caps);
        robot.steer(&seen.caps);
        robot.position += robot.velocity.scaled(seen.caps.tick_ms, 1000);
        robot.count_down(&seen.caps);
    }
    let Robot { position, velocity, heading_mrad: heading, mode, mode_ticks, .. } = robot;
    let (Vec2 { x, y }, Vec2 { x: vx, y: vy }) = (position, velocity);
    *me = RobotView { x, y, vx, vy, heading, mode, mode_ticks, ..*me };
}
