//! An observation in metres, turned so that our team always attacks toward +x.

use crate::classic::field::{CORNER, forward};
use crate::classic::point::{Point, wrap_degrees};
use crate::classic::{Action, Mode, Observation, PlayerView, Push};

pub(in crate::classic) const THEIR_GOAL: Point = Point::new(CORNER.x, 0.0);
pub(in crate::classic) const OWN_GOAL: Point = Point::new(-CORNER.x, 0.0);

pub(in crate::classic) struct TeamView<'a> {
    pub seen: &'a Observation,
    pub me: Point,
    pub ball: Point,
    pub ball_velocity: Point,
}

impl<'a> TeamView<'a> {
    pub fn new(seen: &'a Observation) -> Self {
        let turned = |x, y| Point::from_cm(x, y) * forward(seen.team);
        let me = &seen.players[seen.you];
        Self {
            seen,
            me: turned(me.x, me.y),
            ball: turned(seen.ball.x, seen.ball.y),
            ball_velocity: turned(seen.ball.vx, seen.ball.vy),
        }
    }

    /// From the field's centimetres.
    pub fn turned(&self, x: i64, y: i64) -> Point {
        Point::from_cm(x, y) * forward(self.seen.team)
    }

    pub fn place_of(&self, player: &PlayerView) -> Point {
        self.turned(player.x, player.y)
    }

    /// Those on the field, ourselves included.
    pub fn our_team(&self) -> impl Iterator<Item = &'a PlayerView> + use<'a> {
        let team = self.seen.team;
        self.seen.players.iter().filter(move |player| player.present && player.team == team)
    }

    pub fn opponents(&self) -> impl Iterator<Item = Point> {
        let opponents = self.seen.players.iter().filter(|p| p.present && p.team != self.seen.team);
        opponents.map(|player| self.place_of(player))
    }

    pub fn has_ball(&self) -> bool {
        self.seen.ball.controller == self.seen.you as i64
    }

    /// Whether the referee lets our team near the ball.
    pub fn may_play(&self) -> bool {
        let Observation { mode, restart_team, team, .. } = *self.seen;
        mode != Mode::BeforeKickOff && (!mode.is_restart() || restart_team == team as i64)
    }

    /// How far forward we may stand: level with the ball or the second-last opponent.
    pub fn offside_line(&self) -> f64 {
        self.offside_line_with_ball_at(self.ball)
    }

    pub fn offside_line_with_ball_at(&self, ball: Point) -> f64 {
        if !self.seen.caps.offside {
            return CORNER.x;
        }
        let (mut last, mut second_last) = (0.0, 0.0);
        for opponent in self.opponents() {
            second_last = opponent.x.min(last).max(second_last);
            last = opponent.x.max(last);
        }
        ball.x.max(second_last)
    }

    /// Where the rolling ball will be after a time.
    pub fn ball_after(&self, seconds: f64) -> Point {
        let decay_per_s = self.ball_decay_per_s();
        let rolled_s = (1.0 - libm::exp(-decay_per_s * seconds)) / decay_per_s;
        (self.ball + self.ball_velocity * rolled_s).clamped(CORNER)
    }

    /// The kick that makes the ball stop after this far, or the hardest.
    pub fn force_to_roll(&self, distance_m: f64) -> i64 {
        let caps = &self.seen.caps;
        let full_roll_m = caps.maxspeed_b as f64 / 100.0 / self.ball_decay_per_s();
        ((distance_m / full_roll_m).min(1.0) * caps.maxkick as f64).round() as i64
    }

    /// Runs to where the ball will be by the time that we could be where it is.
    pub fn chase_ball(&self) -> Action {
        let seconds_away = self.me.distance_to(self.ball) / self.top_speed_m_per_s();
        self.sprint_to(self.ball_after(seconds_away))
    }

    pub fn ball_decay_per_s(&self) -> f64 {
        let caps = &self.seen.caps;
        (caps.friction_factor * 1000.0 / f64::from(caps.tick_ms)).max(0.01)
    }

    pub fn top_speed_m_per_s(&self) -> f64 {
        self.seen.caps.maxspeed_p as f64 / 100.0
    }

    /// Runs at `spot` with all its force, steering against its own sideways drift.
    pub fn sprint_to(&self, spot: Point) -> Action {
        let way = spot - self.me;
        let lead_s = (way.length() / self.top_speed_m_per_s()).min(1.0) * 0.6;
        self.drive(way - self.velocity() * lead_s, self.seen.caps.maxdash)
    }

    /// A step back or aside, if someone is in the way to `spot`. Only rules 1 needs it: there,
    /// two players who run into each other both stop, and stay so until one gives way.
    pub fn give_way(&self, spot: Point) -> Option<Action> {
        const STALLED_M_PER_S: f64 = 1.0;
        let seen = self.seen;
        if seen.rules > 1 {
            return None;
        }
        let elbow_room_m = 1.3 * seen.caps.collide_range as f64 / 100.0;
        let others = seen.players.iter().filter(|player| player.present && player.seat != seen.you);
        let offsets = others.map(|player| self.place_of(player) - self.me);
        let crowding = offsets.filter(|offset| offset.length() < elbow_room_m);
        let crowd = crowding.reduce(|sum, offset| sum + offset)?;
        if self.velocity().length() < STALLED_M_PER_S {
            return Some(self.drive(crowd * -1.0, seen.caps.maxdash));
        }
        let (way, left) = (spot - self.me, Point::new(-crowd.y, crowd.x));
        let aside = left * left.dot(way).signum();
        (crowd.dot(way) > 0.0).then(|| self.drive(aside - crowd, seen.caps.maxdash))
    }

    /// Runs to `spot` and stops there. A player coasts for about `timetomax_ms`.
    pub fn settle_at(&self, spot: Point) -> Action {
        const FULL_FORCE_BEYOND_M: f64 = 3.0;
        let coast_s = self.seen.caps.timetomax_ms as f64 / 1000.0;
        let way = spot - self.me - self.velocity() * (coast_s * 0.7);
        let share = (way.length() / FULL_FORCE_BEYOND_M).min(1.0);
        // In steps of a tenth, so that a player who has arrived stands still.
        match (share * 10.0) as i64 {
            0 => self.drive(self.ball - self.me, 0),
            tenths => self.drive(way, tenths * self.seen.caps.maxdash / 10),
        }
    }

    pub fn kick_at(&self, target: Point, force: i64) -> Action {
        Action { kick: Some(self.push(target - self.ball, force)), ..Action::default() }
    }

    pub fn drive(&self, way: Point, force: i64) -> Action {
        Action { drive: Some(self.push(way, force)), ..Action::default() }
    }

    fn velocity(&self) -> Point {
        let me = &self.seen.players[self.seen.you];
        self.turned(me.vx, me.vy)
    }

    fn push(&self, way: Point, force: i64) -> Push {
        let dir = wrap_degrees(way.degrees().round() as i64 + 180 * self.seen.team as i64);
        Push { dir, force }
    }
}
