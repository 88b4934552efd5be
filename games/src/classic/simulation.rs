//! What the simulator needs of Classic.

use botliga_engine::settings::{Setting, Settings};

use super::periods::MOMENTS;
use super::rules::LINE_UP;
use super::{Action, Classic, Observation, Period, Push};

/// The variant and the settings that an observation shows. It does not show the noise of motion,
/// or the times allowed for restarts.
pub(super) fn rules_seen(seen: &Observation) -> Option<(String, Settings)> {
    let caps = &seen.caps;
    let step_s = f64::from(caps.tick_ms) / 1000.0;
    let seconds = |steps: u32| Setting::Number(f64::from(steps) * step_s);
    let metres = |centimetres: i64| Setting::Number(centimetres as f64 / 100.0);
    let entries = [
        ("heartrate", Setting::Number(step_s)),
        ("offside", Setting::Switch(caps.offside)),
        (LINE_UP, Setting::Switch(true)),
        ("max_grabbed_time", seconds(caps.grab_ticks)),
        ("maxspeed_p", metres(caps.maxspeed_p)),
        ("maxspeed_b", metres(caps.maxspeed_b)),
        ("timetomax_p", Setting::Number(caps.timetomax_ms as f64 / 1000.0)),
        ("mindash", Setting::Whole(caps.mindash)),
        ("maxdash", Setting::Whole(caps.maxdash)),
        ("minkick", Setting::Whole(caps.minkick)),
        ("maxkick", Setting::Whole(caps.maxkick)),
        ("dribble_factor", Setting::Number(caps.dribble_factor)),
        ("kick_random", Setting::Number(caps.kick_random)),
        ("noball", seconds(caps.noball_ticks)),
        ("noword", seconds(caps.noword_ticks)),
        ("collide_range", metres(caps.collide_range)),
        ("control_range", metres(caps.control_range)),
        ("inertia", Setting::Whole(caps.inertia.into())),
        ("friction_factor", Setting::Number(caps.friction_factor)),
    ];
    let mut settings = Settings::default().with_rules_version(seen.rules);
    for (key, value) in entries {
        settings.set(key, value);
    }
    for (key, turn) in MOMENTS.into_iter().zip(period_ends(seen)) {
        settings.set(key, Setting::Number(f64::from(turn) * step_s / 60.0));
    }
    Some((format!("{0}v{0}", seen.team_size), settings))
}

/// The turn at which each period ends. Only the present period's end is seen, so the others are
/// guessed: no wait that is not seen, and equal halves.
fn period_ends(seen: &Observation) -> [u32; 4] {
    let end = seen.max_turns;
    let present_end = match seen.turns_left_in_period {
        0 => end.saturating_sub(2).max(seen.turn.saturating_add(1)),
        left => seen.turn.saturating_add(left),
    };
    let earlier = seen.turn.min(end / 2).max(1);
    match seen.period {
        Period::BeforeGame => {
            [present_end, present_end.midpoint(end), present_end.midpoint(end), end]
        }
        Period::FirstHalf => [0, present_end, present_end, end],
        Period::Interval => [0, earlier, present_end, end],
        _ => [0, earlier, earlier, end],
    }
}

impl Classic {
    pub(crate) fn standing_action(&self, seat: usize) -> Action {
        Action { drive: self.players[seat].drive.map(|(push, _)| push), ..Action::default() }
    }

    /// The drive that keeps a player's velocity.
    pub(super) fn coasting_action(&self, seat: usize) -> Action {
        let velocity = self.players[seat].motion.velocity;
        let is_dribbling = self.ball.controller == Some(seat);
        let share = if is_dribbling { self.rules.dribble_factor } else { 1.0 };
        let full_force = self.rules.dash_forces.1;
        let force = velocity.length() / (self.rules.player_top_speed * share) * full_force as f64;
        let push = Push {
            dir: velocity.degrees().round() as i64,
            force: (force.round() as i64).min(full_force),
        };
        Action { drive: (push.force > 0).then_some(push), ..Action::default() }
    }
}
