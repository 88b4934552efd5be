//! Soccer's actions, masks and potentials. `botliga/portable/soccer.py` names each number.

use botliga_games::geometry::{HALF_TURN_MRAD, wrap_mrad};
use botliga_games::soccer::{Action, CmdVel, Mode, Phase, Shoot, StateView};

use super::PerTeam;
use super::vectors::{
    OFF, Pair, direction, length, minus, mirror, pair, seen_along, share, switch, times,
    way_to_goal,
};

pub const ACTION_SIZE: usize = 7;
pub const FULL_STRENGTH: f64 = 1000.0;
/// The place of that switch among the controls.
const KICK: usize = 3;

#[inline]
pub fn action(seen: StateView, _seat: usize, controls: [f64; ACTION_SIZE]) -> Action {
    let [ahead, left, turn, kick, yaw, power, loft] = controls;
    let caps = seen.caps();
    let top_speed = if ahead >= 0.0 { caps.max_fwd } else { caps.max_back };
    Action {
        cmd_vel: Some(CmdVel {
            vx: (ahead * top_speed as f64) as i64,
            vy: (left * caps.max_strafe as f64) as i64,
            wz: (turn * caps.max_yaw as f64) as i64,
        }),
        shoot: (kick > 0.0).then_some(Shoot {
            yaw: (yaw * HALF_TURN_MRAD as f64) as i64,
            power: ((power + 1.0) / 2.0 * FULL_STRENGTH) as i64,
            loft: (loft.max(0.0) * FULL_STRENGTH) as i64,
        }),
        get_up: true,
        head: None,
    }
}

pub fn write_controls(seen: StateView, action: &Action, controls: &mut [f32]) {
    let caps = seen.caps();
    if let Some(CmdVel { vx, vy, wz }) = action.cmd_vel {
        let top_speed = if vx >= 0 { caps.max_fwd } else { caps.max_back };
        let walk = [(vx, top_speed), (vy, caps.max_strafe), (wz, caps.max_yaw)];
        controls[..KICK].copy_from_slice(&walk.map(|(speed, top)| share(speed, top as f64)));
    }
    controls[KICK] = switch(action.shoot.is_some());
    if let Some(Shoot { yaw, power, loft }) = action.shoot {
        controls[KICK + 1..ACTION_SIZE].copy_from_slice(&[
            share(wrap_mrad(yaw), HALF_TURN_MRAD as f64),
            2.0 * share(power, FULL_STRENGTH) - 1.0,
            share(loft, FULL_STRENGTH),
        ]);
    }
}

/// A kick lands one turn after it is ordered, so this looks at where the ball will be then.
pub fn mask(seen: StateView, seat: usize, turns: u32, controls: &mut [f32]) {
    let (me, ball, caps) = (seen.robot(seat), seen.ball(), seen.caps());
    let tick_s = caps.tick_ms as f64 / 1000.0;
    let ball_step = times(pair(ball.vx, ball.vy), tick_s);
    let offset = minus(ball_step, pair(me.x - ball.x, me.y - ball.y));
    let closing_mm = (caps.max_fwd as f64 * tick_s + length(ball_step)) * f64::from(turns - 1);
    let is_near = length(offset) <= caps.kick_range as f64 + closing_mm;
    let lands_now = || {
        let [ahead, _] = seen_along(direction(me.heading), offset);
        me.mode == Mode::Walking
            && seen.phase() == Phase::Play
            && ball.z as f64 + ball.vz as f64 * tick_s < caps.kickable_z as f64
            && ahead >= length(offset) * direction(caps.kick_arc / 2)[0]
    };
    if !(is_near && (turns > 1 || lands_now())) {
        controls[KICK] = OFF;
    }
}

pub fn score(seen: StateView<'_>) -> &[i64] {
    seen.score()
}

pub fn potentials(seen: StateView) -> PerTeam<f64> {
    let (ball, size) = (seen.ball(), seen.team_size());
    let potential = |team: usize| {
        let robots = (team * size..(team + 1) * size).map(|seat| seen.robot(seat));
        let places = robots.map(|robot| place(seen, robot.x, robot.y));
        let way = way_to_goal(places, place(seen, ball.x, ball.y), their_goal(seen, team));
        -way / seen.pitch().width as f64
    };
    (0..2).map(potential).collect()
}

/// From the centre spot.
pub fn place(seen: StateView, x: i64, y: i64) -> Pair {
    pair(x - seen.pitch().width / 2, y - seen.pitch().height / 2)
}

pub fn their_goal(seen: StateView, team: usize) -> Pair {
    times(pair(seen.pitch().width / 2, 0), mirror(team))
}
