//! Players: their commands and their motion.

use botliga_engine::Rng;
use serde::{Deserialize, Serialize};

use super::chat::Voice;
use super::field::forward;
use super::point::{Point, wrap_degrees};
use super::{Action, Classic, PerPlayer, Push};

/// Where something is, and how it moves. A force shows in the position on the third step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Motion {
    pub velocity: Point,
    pub acceleration: Point,
}

impl Motion {
    /// Applies the last step's acceleration, and works out the next from `push` and friction.
    pub fn accelerate(&mut self, push: Point, friction: f64, noise: f64, rng: &mut Rng) {
        self.velocity += self.acceleration;
        let exact = push - self.velocity * friction;
        let mut noisy = |value: f64| value * (1.0 + rng.spread(noise));
        self.acceleration = Point::new(noisy(exact.x), noisy(exact.y));
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Player {
    pub team: usize,
    pub number: usize,
    pub is_present: bool,
    pub is_keeper: bool,
    pub is_offside: bool,
    pub position: Point,
    pub motion: Motion,
    pub facing_degrees: i64,
    /// The standing drive, and the steps that it has left.
    pub drive: Option<(Push, u32)>,
    pub noball_steps: u32,
    pub voice: Voice,
}

impl Player {
    /// Players come on behind their own goal line, and walk to their places.
    pub fn arriving(seat: usize, team_size: usize) -> Self {
        let (team, number) = (seat / team_size, seat % team_size + 1);
        Self {
            team,
            number,
            is_present: true,
            is_keeper: number == 1,
            position: Point::new(-53.0, 5.0 * number as f64 - 37.5) * forward(team),
            facing_degrees: 180 * team as i64,
            ..Self::default()
        }
    }

    pub fn stand_at(&mut self, spot: Point) {
        self.position = spot;
        self.motion = Motion::default();
    }

    fn obey(&mut self, action: Option<&Action>, inertia_steps: u32) {
        self.drive = self.drive.and_then(|(push, left)| (left > 1).then(|| (push, left - 1)));
        let Some(action) = action else {
            return;
        };
        if let Some(push) = action.drive.or(action.kick) {
            self.facing_degrees = wrap_degrees(push.dir);
            self.drive = action.drive.map(|push| (push, inertia_steps));
        }
    }
}

impl Classic {
    pub(super) fn present_players(&self) -> impl Iterator<Item = (usize, &Player)> {
        self.players.iter().enumerate().filter(|(_, player)| player.is_present)
    }

    pub(super) fn take_commands(&mut self, actions: &[Option<&Action>]) {
        for (player, action) in self.players.iter_mut().zip(actions) {
            if player.is_present {
                player.obey(*action, self.rules.inertia_steps);
                player.noball_steps = player.noball_steps.saturating_sub(1);
            }
        }
    }

    pub(super) fn move_players(&mut self) {
        let before: PerPlayer<Point> = self.players.iter().map(|player| player.position).collect();
        for player in &mut self.players {
            player.position += player.motion.velocity;
        }
        self.keep_players_in_bounds();
        self.settle_collisions(&before);

        let rules = &self.rules;
        for (seat, player) in self.players.iter_mut().enumerate() {
            if !player.is_present {
                continue;
            }
            let share = if self.ball.controller == Some(seat) { rules.dribble_factor } else { 1.0 };
            let push = player.drive.map_or(Point::ZERO, |(push, _)| {
                Point::polar(
                    rules.dash_acceleration(push.force) * share,
                    player.facing_degrees as f64,
                )
            });
            player.motion.accelerate(
                push,
                rules.player_friction,
                rules.player_noise,
                &mut self.rng,
            );
        }
    }

    pub(super) fn set_presence(&mut self, seat: usize, is_present: bool) -> bool {
        if self.players.get(seat).is_none_or(|player| player.is_present == is_present) {
            return false;
        }
        let is_keeper = self.players[seat].is_keeper;
        let arriving = Player::arriving(seat, self.rules.team_size);
        self.players[seat] = Player { is_present, is_keeper, ..arriving };
        if self.ball.controller == Some(seat) {
            self.ball.release();
        }
        true
    }

    pub(super) fn appoint_keeper(&mut self, seat: usize) -> bool {
        let Some(team) = self.players.get(seat).filter(|player| !player.is_keeper).map(|p| p.team)
        else {
            return false;
        };
        for (other_seat, player) in self.players.iter_mut().enumerate() {
            if player.team == team {
                player.is_keeper = other_seat == seat;
            }
        }
        true
    }
}
