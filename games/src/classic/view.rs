//! What seats and viewers see, in whole centimetres.

use botliga_engine::Game;
use botliga_engine::rules_version;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::point::Point;
use super::{Classic, FIELD, Field, Mode, PerPlayer, Period};

/// The numbers that a bot plans with. The settings of the same names explain them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Caps {
    /// Simulated time in one turn.
    pub tick_ms: u32,
    /// The least force of a drive. Below 0 he runs backward.
    pub mindash: i64,
    /// The greatest force of a drive.
    pub maxdash: i64,
    /// The least force of a kick.
    pub minkick: i64,
    /// The greatest force of a kick.
    pub maxkick: i64,
    /// In cm/s.
    pub maxspeed_p: i64,
    /// In cm/s.
    pub maxspeed_b: i64,
    /// How slowly a player gains speed.
    pub timetomax_ms: i64,
    /// The share of its velocity that the ball loses in a step.
    pub friction_factor: f64,
    /// The share of his force that a player keeps while he carries the ball.
    pub dribble_factor: f64,
    /// In degrees.
    pub kick_random: f64,
    /// In cm.
    pub control_range: i64,
    /// In cm.
    pub collide_range: i64,
    /// For how many turns a drive stands.
    pub inertia: u32,
    /// For how long a player cannot control the ball after he has kicked it.
    pub noball_ticks: u32,
    /// For how long a player is not heard again after he has spoken.
    pub noword_ticks: u32,
    /// For how long a goalkeeper may hold the ball. 0 allows no catch.
    pub grab_ticks: u32,
    /// Whether the referee calls offside.
    pub offside: bool,
    /// A team whose `hold_ticks` reach this gives away a free kick. 0 means that there is no limit.
    #[serde(default)]
    pub max_hold_ticks: u32,
}

/// One player in an observation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PlayerView {
    /// His place in `players`.
    pub seat: usize,
    /// 0 or 1.
    pub team: usize,
    /// The shirt number, from 1.
    pub number: usize,
    /// A seat that nobody plays is off the field.
    pub present: bool,
    /// Position along the field, in cm from the centre spot.
    pub x: i64,
    /// Position across the field, in cm from the centre spot.
    pub y: i64,
    /// Velocity along the field, in cm/s.
    pub vx: i64,
    /// Velocity across the field, in cm/s.
    pub vy: i64,
    /// The direction of his last command.
    pub dir: i64,
    /// Turns until he may control the ball again.
    pub noball: u32,
    /// He is in an offside position.
    pub offside: bool,
    /// He is his team's goalkeeper.
    pub keeper: bool,
}

/// The ball.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BallView {
    /// Position along the field, in cm from the centre spot.
    pub x: i64,
    /// Position across the field, in cm from the centre spot.
    pub y: i64,
    /// Just after a kick, the velocity that it is about to have.
    pub vx: i64,
    /// Velocity across the field, in cm/s.
    pub vy: i64,
    /// The seat whose kick counts on this turn, or -1.
    pub controller: i64,
    /// The controller is a goalkeeper who has caught it.
    pub held: bool,
}

/// What a player has just said.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Heard {
    /// The speaker.
    pub seat: usize,
    /// The words.
    pub text: String,
}

/// What one player sees: the whole field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Observation {
    /// Your seat.
    pub you: usize,
    /// Your team.
    pub team: usize,
    /// Your place in your team, from 0.
    pub team_index: usize,
    /// Seats in each team.
    pub team_size: usize,
    /// Where you score.
    pub attacking_goal_x: i64,
    /// Where they score.
    pub own_goal_x: i64,
    /// The field's measures.
    pub field: Field,
    /// The limits of running and kicking.
    pub caps: Caps,
    /// Every seat, in order.
    pub players: PerPlayer<PlayerView>,
    /// The ball.
    pub ball: BallView,
    /// Goals by team.
    pub score: [i64; 2],
    /// The part of the match.
    pub period: Period,
    /// What the referee has called.
    pub mode: Mode,
    /// The team that takes the restart or the coming kick-off, or -1.
    pub restart_team: i64,
    /// Turns until the kick-off, or until a restart lapses.
    pub mode_ticks: u32,
    /// The seat that controlled the ball last, or -1.
    pub last_toucher: i64,
    /// What was said on the last turn.
    pub heard: Option<Heard>,
    /// This turn, from 0.
    pub turn: u32,
    /// Turns in the whole match.
    pub max_turns: u32,
    /// 31 random bits, fixed by the seed, your seat and the turn.
    pub nonce: u32,
    /// The version of the rules.
    #[serde(default = "rules_version::first")]
    pub rules: u32,
    /// By team, the turns for which it has held the ball under challenge since the last pass.
    #[serde(default)]
    pub hold_ticks: [u32; 2],
    /// Turns until this period ends.
    #[serde(default)]
    pub turns_left_in_period: u32,
}

/// One player in a frame. The fields mean what they do in a [`PlayerView`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct PlayerFrame {
    pub seat: usize,
    pub team: usize,
    pub number: usize,
    pub keeper: bool,
    pub offside: bool,
    pub x: i64,
    pub y: i64,
    pub dir: i64,
}

/// What a viewer sees. The fields mean what they do in an [`Observation`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Frame {
    pub field: Field,
    pub tick_ms: u32,
    pub grab_ticks: u32,
    pub max_turns: u32,
    pub score: [i64; 2],
    pub period: Period,
    pub mode: Mode,
    pub restart_team: i64,
    /// The seat that was offside, during the free kick for it; otherwise -1.
    pub offender: i64,
    pub turn: u32,
    /// Turns spent in the halves so far.
    pub turns_of_play: u32,
    pub turns_left_in_period: u32,
    pub ball: BallView,
    /// Only those who are on the field.
    pub players: PerPlayer<PlayerFrame>,
    #[serde(default = "rules_version::first")]
    pub rules: u32,
}

impl Frame {
    /// *Unstable.* An empty field, for a match whose length is not known.
    pub fn unscheduled(self) -> Self {
        Self { max_turns: 0, turns_left_in_period: 0, players: PerPlayer::new(), ..self }
    }
}

fn or_minus_one(number: Option<usize>) -> i64 {
    number.map_or(-1, |number| number as i64)
}

impl Classic {
    pub(super) fn observation(&self, seat: usize) -> Observation {
        let me = &self.players[seat];
        let attacking_goal_x = FIELD.length / 2 * (1 - 2 * me.team as i64);
        Observation {
            you: seat,
            team: me.team,
            team_index: me.number - 1,
            team_size: self.rules.team_size,
            attacking_goal_x,
            own_goal_x: -attacking_goal_x,
            field: FIELD,
            caps: self.caps(),
            players: (0..self.players.len()).map(|seat| self.player_view(seat)).collect(),
            ball: self.ball_view(),
            score: self.score,
            period: self.period(),
            mode: self.call.mode,
            restart_team: or_minus_one(self.call.team),
            mode_ticks: self.call.steps_left,
            last_toucher: or_minus_one(self.ball.last_toucher),
            heard: self.heard.clone(),
            turn: self.turn,
            max_turns: self.schedule.max_turns(),
            nonce: self.rng.nonce(seat, self.turn),
            rules: self.rules_version(),
            hold_ticks: self.additions.as_ref().map_or([0, 0], |added| added.holding.steps),
            turns_left_in_period: self.schedule.turns_left_in_period(self.turn),
        }
    }

    pub(super) fn visible_frame(&self) -> Frame {
        let players = self.present_players().map(|(seat, _)| {
            let PlayerView { team, number, keeper, offside, x, y, dir, .. } =
                self.player_view(seat);
            PlayerFrame { seat, team, number, keeper, offside, x, y, dir }
        });
        Frame {
            field: FIELD,
            tick_ms: self.tick_ms(),
            grab_ticks: self.rules.grab_steps,
            max_turns: self.schedule.max_turns(),
            score: self.score,
            period: self.period(),
            mode: self.call.mode,
            restart_team: or_minus_one(self.call.team),
            offender: or_minus_one(self.call.offender),
            turn: self.turn,
            turns_of_play: self.schedule.turns_of_play(self.turn),
            turns_left_in_period: self.schedule.turns_left_in_period(self.turn),
            ball: self.ball_view(),
            players: players.collect(),
            rules: self.rules_version(),
        }
    }

    fn cm_per_s(&self, metres_a_step: Point) -> (i64, i64) {
        (metres_a_step * self.rules.step_s.recip()).to_cm()
    }

    fn player_view(&self, seat: usize) -> PlayerView {
        let player = &self.players[seat];
        let ((x, y), (vx, vy)) = (player.position.to_cm(), self.cm_per_s(player.motion.velocity));
        PlayerView {
            seat,
            team: player.team,
            number: player.number,
            present: player.is_present,
            x,
            y,
            vx,
            vy,
            dir: player.facing_degrees,
            noball: player.noball_steps,
            offside: player.is_offside,
            keeper: player.is_keeper,
        }
    }

    fn ball_view(&self) -> BallView {
        let motion = self.ball.motion;
        let velocity =
            if motion.velocity == Point::ZERO { motion.acceleration } else { motion.velocity };
        let ((x, y), (vx, vy)) = (self.ball.position.to_cm(), self.cm_per_s(velocity));
        let (controller, held) =
            (or_minus_one(self.ball.controller), self.ball.held_steps.is_some());
        BallView { x, y, vx, vy, controller, held }
    }

    fn caps(&self) -> Caps {
        let rules = &self.rules;
        let (maxspeed_p, maxspeed_b) =
            self.cm_per_s(Point::new(rules.player_top_speed, rules.ball_top_speed));
        let (control_range, collide_range) =
            Point::new(rules.control_range_m, rules.collide_range_m).to_cm();
        Caps {
            tick_ms: self.tick_ms(),
            mindash: rules.dash_forces.0,
            maxdash: rules.dash_forces.1,
            minkick: rules.kick_forces.0,
            maxkick: rules.kick_forces.1,
            maxspeed_p,
            maxspeed_b,
            timetomax_ms: (rules.step_s / rules.player_friction * 1000.0).round() as i64,
            friction_factor: rules.ball_friction,
            dribble_factor: rules.dribble_factor,
            kick_random: rules.kick_noise_degrees,
            control_range,
            collide_range,
            inertia: rules.inertia_steps,
            noball_ticks: rules.noball_steps,
            noword_ticks: rules.noword_steps,
            grab_ticks: rules.grab_steps,
            offside: rules.has_offside,
            max_hold_ticks: self.max_hold_steps(),
        }
    }
}
