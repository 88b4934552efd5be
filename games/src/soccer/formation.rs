//! Where everyone stands at a kick-off.

use botliga_engine::geometry::{HALF_TURN_MRAD, Vec2};

use super::ball::Ball;
use super::robot::Robot;
use super::stuck_ball::Stall;
use super::{Head, Phase, Restart, Soccer};

/// The seed shifts robots by up to this, so that two fixed bots do not repeat one match.
const SHIFT_MM: i64 = 150;
/// From the kicking striker's boots to the ball. It puts a kid-size robot 300 mm behind it.
const STRIKER_GAP_MM: i64 = 35;

/// Team 0's places from the centre spot, keeper first and striker last.
fn places(team_size: usize) -> &'static [Vec2] {
    const SOLO: &[Vec2] = &[Vec2::new(-1200, 0)];
    const PAIR: &[Vec2] = &[Vec2::new(-3900, 0), Vec2::new(-1200, 0)];
    const ADULT: &[Vec2] = &[Vec2::new(-6100, 0), Vec2::new(-3800, 900), Vec2::new(-1900, 0)];
    const KID: &[Vec2] = &[
        Vec2::new(-3900, 0),
        Vec2::new(-2400, 1100),
        Vec2::new(-2400, -1100),
        Vec2::new(-1200, 0),
    ];
    match team_size {
        1 => SOLO,
        2 => PAIR,
        3 => ADULT,
        _ => KID,
    }
}

impl Soccer {
    /// Stands everyone up in formation with no commands, and opens the ready window.
    pub(super) fn line_up_for_kickoff(&mut self, kicking_team: usize) {
        self.robots.clear();
        for (team, mirror, heading_mrad) in [(0, 1, 0), (1, -1, HALF_TURN_MRAD)] {
            for team_index in 0..self.rules.team_size {
                let place = self.kickoff_place(team_index, team == kicking_team);
                self.robots.push(Robot::standing_at(place * mirror, heading_mrad));
            }
        }
        self.ball = Ball::resting_at(Vec2::ZERO, self.rules.pitch.ball_r);
        self.last_toucher = None;
        self.stall = Stall::default();
        self.additions.foul_ticks = [0, 0];
        self.award_restart(Restart::Kickoff, kicking_team);
        self.phase =
            Phase::Kickoff { team: kicking_team, ticks: self.rules.caps.ticks_in_a_second() };
        if let Some(motors) = &mut self.additions.motors {
            motors.forget_commands();
        }
        if let Some(vision) = &mut self.additions.vision {
            vision.wanted_heads.fill(Head::default());
        }
        self.show_everything();
    }

    fn kickoff_place(&mut self, team_index: usize, team_kicks_off: bool) -> Vec2 {
        let is_striker = team_index + 1 == self.rules.team_size;
        let is_keeper = team_index == 0 && !is_striker;
        let place = places(self.rules.team_size)[team_index];
        if is_striker && team_kicks_off {
            let behind_mm = self.rules.caps.robot_r + self.rules.pitch.ball_r + STRIKER_GAP_MM;
            Vec2::new(-behind_mm, 0)
        } else if is_keeper {
            place
        } else {
            let shift = Vec2::new(self.rng.within(SHIFT_MM), self.rng.within(SHIFT_MM));
            place + shift.limited_to(SHIFT_MM)
        }
    }
}
