//! Classic. `botliga/portable/classic.py` names each number.

use botliga_games::classic::{Action, Mode, Observation, PlayerView, Push};

use super::PerTeam;
use super::vectors::{
    OFF, Pair, Row, bearing, flag, goal_lead, length, minus, mirror, others, pair, share, side_of,
    switch, time_left, times, way_to_goal,
};

pub const ACTION_SIZE: usize = 6;
// The places of the switches among the controls.
const KICK: usize = 2;
const CATCH: usize = 5;

pub fn write_observations(seen: &Observation, seats: &[usize], row: &mut Row) {
    for &seat in seats {
        let me = &seen.players[seat];
        let per_length = mirror(me.team) * 2.0 / seen.field.length as f64;
        let per_speed = mirror(me.team) / seen.caps.maxspeed_p.max(1) as f64;
        let has_ball = |player: &PlayerView| flag(seen.ball.controller == player.seat as i64);

        row.put(times(place(me), per_length));
        row.put(times(pair(me.vx, me.vy), per_speed));
        row.put([
            flag(me.offside),
            has_ball(me),
            flag(me.keeper),
            f64::from(me.noball) / f64::from(seen.caps.noball_ticks.max(1)),
            (me.number - 1) as f64 / seen.team_size as f64,
        ]);
        write_ball(seen, me, per_length, row);
        write_match(seen, me.team, row);
        for other in others(seat, seen.team_size) {
            let other = &seen.players[other];
            let [dx, dy] = times(minus(place(other), place(me)), per_length);
            let [vx, vy] = times(pair(other.vx, other.vy), per_speed);
            row.put([dx, dy, vx, vy, flag(other.offside), has_ball(other)]);
        }
    }
}

fn write_ball(seen: &Observation, me: &PlayerView, per_length: f64, row: &mut Row) {
    let (ball, mirror) = (&seen.ball, mirror(me.team));
    let offset = minus(pair(ball.x, ball.y), place(me));
    row.put(times(pair(ball.x, ball.y), per_length));
    row.put(times(offset, per_length));
    row.put(times(bearing(offset), mirror));
    row.put(times(pair(ball.vx, ball.vy), mirror / seen.caps.maxspeed_b.max(1) as f64));
    row.put([
        (2.0 - length(offset) / seen.caps.control_range.max(1) as f64).clamp(-1.0, 2.0),
        flag(ball.held),
    ]);
}

fn write_match(seen: &Observation, team: usize, row: &mut Row) {
    row.put([
        goal_lead(seen.score, team),
        time_left(seen.turn, seen.max_turns),
        flag(seen.mode == Mode::BeforeKickOff),
        side_of(seen.last_toucher, team, seen.team_size),
        side_of(seen.restart_team, team, 1),
    ]);
}

pub fn action(seen: &Observation, seat: usize, controls: [f64; ACTION_SIZE]) -> Action {
    let [run_x, run_y, kick, kick_x, kick_y, catch] = controls;
    let team = seen.players[seat].team;
    let is_kicking = kick > 0.0 && seen.ball.controller == seat as i64;
    Action {
        drive: Some(push([run_x, run_y], team, seen.caps.maxdash)),
        kick: is_kicking.then(|| push([kick_x, kick_y], team, seen.caps.maxkick)),
        catch: catch > 0.0,
        say: None,
    }
}

fn push([x, y]: Pair, team: usize, full_force: i64) -> Push {
    Push {
        dir: y.atan2(x).to_degrees().round_ties_even() as i64 + 180 * team as i64,
        force: (length([x, y]).min(1.0) * full_force as f64) as i64,
    }
}

pub fn write_controls(seen: &Observation, seat: usize, action: &Action, controls: &mut [f32]) {
    let team = seen.players[seat].team;
    let as_controls = |push: Push, full_force: i64| {
        let (sin, cos) = ((push.dir - 180 * team as i64) as f32).to_radians().sin_cos();
        [cos, sin].map(|part| part * share(push.force, full_force.max(1) as f64))
    };
    if let Some(drive) = action.drive {
        controls[..KICK].copy_from_slice(&as_controls(drive, seen.caps.maxdash));
    }
    if let Some(kick) = action.kick {
        controls[KICK + 1..CATCH].copy_from_slice(&as_controls(kick, seen.caps.maxkick));
    }
    controls[KICK] = switch(action.kick.is_some());
    controls[CATCH] = switch(action.catch);
}

pub fn mask(seen: &Observation, seat: usize, turns: u32, controls: &mut [f32]) {
    if turns == 1 && seen.ball.controller != seat as i64 {
        controls[KICK] = OFF;
    }
    if !seen.players[seat].keeper {
        controls[CATCH] = OFF;
    }
}

pub fn score(seen: &Observation) -> &[i64] {
    &seen.score
}

pub fn potentials(seen: &Observation) -> PerTeam<f64> {
    let ball = pair(seen.ball.x, seen.ball.y);
    let potential = |(team, players): (usize, &[PlayerView])| {
        let goal = times(pair(seen.field.length / 2, 0), mirror(team));
        -way_to_goal(players.iter().map(place), ball, goal) / seen.field.length as f64
    };
    seen.players.chunks(seen.team_size).enumerate().map(potential).collect()
}

fn place(player: &PlayerView) -> Pair {
    pair(player.x, player.y)
}
