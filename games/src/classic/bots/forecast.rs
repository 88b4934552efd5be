//! Where the ball is going, and who can get there first.

use crate::classic::bots::team_view::TeamView;
use crate::classic::field::CORNER;
use crate::classic::point::Point;
use crate::classic::{PerPlayer, PlayerView};

const STEP_S: f64 = 0.15;
/// How far ahead the forecast goes. By then the ball has nearly stopped.
const STEPS: u32 = 24;

/// A rolling ball.
#[derive(Clone, Copy)]
pub(super) struct Roll {
    pub from: Point,
    /// In metres a second.
    pub velocity: Point,
}

impl Roll {
    pub fn of_ball(team_view: &TeamView) -> Self {
        Self { from: team_view.ball, velocity: team_view.ball_velocity }
    }

    /// Times, and where the ball is then. It takes no notice of the lines.
    pub fn path(self, team_view: &TeamView) -> impl Iterator<Item = (f64, Point)> + use<> {
        let decay_per_s = team_view.ball_decay_per_s();
        let kept_per_step = libm::exp(-decay_per_s * STEP_S);
        let whole_way = self.velocity * (1.0 / decay_per_s);
        (1..=STEPS).scan(1.0, move |share_left, step| {
            *share_left *= kept_per_step;
            Some((f64::from(step) * STEP_S, self.from + whole_way * (1.0 - *share_left)))
        })
    }
}

/// A player, and the first place and time at which he can play the ball.
pub(super) struct Meeting {
    pub seat: usize,
    pub spot: Point,
    pub after_s: f64,
}

/// If none of `players` can catch the ball up, it is the one who is soonest where it stops.
pub(super) fn first_meeting<'a>(
    team_view: &TeamView,
    roll: Roll,
    players: impl Iterator<Item = &'a PlayerView>,
) -> Option<Meeting> {
    let runners: PerPlayer<Runner> = players.map(|player| Runner::new(team_view, player)).collect();
    let mut meeting = None;
    for (time_s, ball) in roll.path(team_view) {
        let spot = ball.clamped(CORNER);
        let arrivals = runners.iter().map(|runner| (runner.time_to_reach_s(spot), runner.seat));
        let (arrival_s, seat) = arrivals.min_by(|left, right| left.0.total_cmp(&right.0))?;
        meeting = Some(Meeting { seat, spot, after_s: arrival_s.max(time_s) });
        if arrival_s <= time_s {
            break;
        }
    }
    meeting
}

struct Runner {
    seat: usize,
    /// Where his momentum takes him while he changes course.
    drifts_to: Point,
    /// The time until he may touch the ball again.
    barred_s: f64,
    reach_m: f64,
    speed_m_per_s: f64,
    turn_s: f64,
}

impl Runner {
    fn new(team_view: &TeamView, player: &PlayerView) -> Self {
        let caps = &team_view.seen.caps;
        let turn_s = 0.6 * caps.timetomax_ms as f64 / 1000.0;
        // Whoever has the ball is about to kick it.
        let has_ball = player.seat == team_view.seen.you && team_view.has_ball();
        let barred_ticks = if has_ball { caps.noball_ticks } else { player.noball };
        Self {
            seat: player.seat,
            drifts_to: team_view.place_of(player) + team_view.turned(player.vx, player.vy) * turn_s,
            barred_s: f64::from(barred_ticks) * f64::from(caps.tick_ms) / 1000.0,
            reach_m: caps.control_range as f64 / 100.0,
            speed_m_per_s: team_view.top_speed_m_per_s(),
            turn_s,
        }
    }

    fn time_to_reach_s(&self, spot: Point) -> f64 {
        let run_m = self.drifts_to.distance_to(spot) - self.reach_m;
        let run_s = if run_m > 0.0 { self.turn_s + run_m / self.speed_m_per_s } else { 0.0 };
        run_s.max(self.barred_s)
    }
}
