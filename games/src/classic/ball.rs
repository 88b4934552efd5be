//! The ball: who controls it, and whether it is kicked, caught, carried or rolls on.

use serde::{Deserialize, Serialize};

use super::field::{BOUNDS, CORNER, is_in_own_penalty_area};
use super::players::Motion;
use super::point::{Point, wrap_degrees};
use super::{Action, Classic, Event, Mode, PerPlayer, Push};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Ball {
    pub position: Point,
    pub motion: Motion,
    pub controller: Option<usize>,
    pub last_toucher: Option<usize>,
    /// For how long the controller, a goalkeeper, has held it.
    pub held_steps: Option<u32>,
}

/// What a player did with the ball on a step.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub seat: usize,
    /// It was kicked or run with, which puts a restart into play.
    pub is_played: bool,
}

impl Ball {
    pub fn resting_at(position: Point) -> Self {
        Self { position, ..Self::default() }
    }

    pub fn release(&mut self) {
        (self.controller, self.held_steps) = (None, None);
    }
}

impl Classic {
    pub(super) fn play_ball(
        &mut self,
        actions: &[Option<&Action>],
        events: &mut Vec<Event>,
    ) -> Option<Touch> {
        // The kick that counts is of the controller whom the last observation showed.
        let shown = self.ball.controller;
        if let Some((seat, kick)) = shown.and_then(|seat| Some((seat, actions[seat]?.kick?))) {
            self.kick(seat, kick);
            events.push(Event::Kick { seat });
            return Some(Touch { seat, is_played: true });
        }
        self.hold_or_catch(actions, events);
        if self.ball.held_steps.is_none() {
            self.draw_controller();
        }
        let Some(seat) = self.ball.controller else {
            self.roll();
            return None;
        };
        self.ball.last_toucher = Some(seat);

        // Arriving at a restart does not take it: only going on running does.
        let drive = self.players[seat].drive;
        let runs_on = shown == Some(seat) && drive.is_some_and(|(push, _)| push.force != 0);
        let wants_it = if self.call.mode.is_restart() { runs_on } else { drive.is_some() };
        let is_carried =
            self.ball.held_steps.is_some() || (wants_it && self.is_clear_of_lines(seat));
        if is_carried {
            self.carry(seat);
        } else {
            self.roll();
        }
        Some(Touch { seat, is_played: is_carried })
    }

    /// With no referee to fetch it, the ball stops where players can still go.
    pub(super) fn keep_ball_in_reach(&mut self) {
        if !self.ball.position.is_inside(BOUNDS) {
            self.ball = Ball::resting_at(self.ball.position.clamped(BOUNDS));
        }
    }

    fn kick(&mut self, seat: usize, kick: Push) {
        let degrees =
            wrap_degrees(kick.dir) as f64 + self.rng.spread(self.rules.kick_noise_degrees);
        self.ball.motion = Motion {
            velocity: Point::ZERO,
            acceleration: Point::polar(self.rules.kick_speed(kick.force), degrees),
        };
        self.ball.release();
        self.players[seat].noball_steps = self.rules.noball_steps;
    }

    fn hold_or_catch(&mut self, actions: &[Option<&Action>], events: &mut Vec<Event>) {
        let is_home = |seat: usize| {
            is_in_own_penalty_area(self.players[seat].position, self.players[seat].team)
        };
        if let (Some(seat), Some(steps)) = (self.ball.controller, self.ball.held_steps) {
            self.ball.held_steps = is_home(seat).then_some(steps + 1);
            return;
        }
        if self.rules.grab_steps == 0 || self.call.mode != Mode::Play {
            return;
        }
        let catches = |seat: &usize| {
            self.players[*seat].is_keeper
                && is_home(*seat)
                && actions[*seat].is_some_and(|action| action.catch)
        };
        let catchers: PerPlayer<usize> =
            self.players_in_range().into_iter().filter(catches).collect();
        if let Some(seat) = self.rng.pick(&catchers) {
            (self.ball.controller, self.ball.held_steps) = (Some(seat), Some(0));
            events.push(Event::Catch { seat });
        }
    }

    fn draw_controller(&mut self) {
        let candidates = self.players_in_range();
        self.ball.controller = self.rng.pick(&candidates);
    }

    fn players_in_range(&self) -> PerPlayer<usize> {
        let in_range = self.present_players().filter(|(_, player)| {
            let is_near =
                player.position.distance_to(self.ball.position) < self.rules.control_range_m;
            is_near && player.noball_steps == 0 && !self.is_barred(player.team)
        });
        in_range.map(|(seat, _)| seat).collect()
    }

    /// Nearer a line than this, carrying the ball could take it out.
    fn is_clear_of_lines(&self, seat: usize) -> bool {
        let margin = Point::new(self.rules.control_range_m, self.rules.control_range_m);
        self.players[seat].position.is_inside(CORNER - margin)
    }

    /// The ball rests in front of the player, near enough to stay his on the next step.
    fn carry(&mut self, seat: usize) {
        let player = &self.players[seat];
        let ahead_m = (0.95 * self.rules.control_range_m - 0.5).max(0.0);
        let ahead = player.position + Point::polar(ahead_m, player.facing_degrees as f64);
        self.ball.position = ahead.clamped(CORNER);
        self.ball.motion = Motion::default();
    }

    fn roll(&mut self) {
        let (ball, rules) = (&mut self.ball, &self.rules);
        ball.position += ball.motion.velocity;
        ball.motion.accelerate(Point::ZERO, rules.ball_friction, rules.ball_noise, &mut self.rng);
    }
}
