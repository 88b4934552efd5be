//! A starting position given in the shape of an observation.

use botliga_engine::fields::{FieldResult, Fields};

use super::field::BOUNDS;
use super::point::{Point, wrap_degrees};
use super::{Classic, Mode};

const MAX_SPEED_CM_PER_S: i64 = 100_000;

const MODES: &[(&str, Mode)] = &[
    ("free", Mode::Free),
    ("before_kick_off", Mode::BeforeKickOff),
    ("kick_off", Mode::KickOff),
    ("throw_in", Mode::ThrowIn),
    ("corner", Mode::Corner),
    ("goal_kick", Mode::GoalKick),
    ("free_kick", Mode::FreeKick),
    ("play", Mode::Play),
];

impl Classic {
    pub(super) fn apply_scenario(&mut self, scenario: &mut Fields) -> FieldResult<()> {
        // These follow from the rest. They are allowed so that an observation can be pasted.
        scenario.allow(&[
            "you",
            "team",
            "team_index",
            "team_size",
            "attacking_goal_x",
            "own_goal_x",
        ]);
        scenario.allow(&["field", "caps", "period", "heard", "max_turns", "nonce", "rules"]);
        scenario.allow(&["turns_left_in_period"]);

        if let Some(turn) = scenario.whole("turn", 0..=i64::from(self.schedule.max_turns()) - 1)? {
            self.turn = turn as u32;
            self.open_period();
        }
        self.stage_call(scenario)?;
        scenario.each_object("players", |index, player| self.stage_player(index, player))?;
        scenario.object("ball", |ball| self.stage_ball(ball))?;
        self.score = scenario.pair("score", 0..=1000)?.unwrap_or(self.score);
        let hold_steps = scenario.pair("hold_ticks", 0..=10_000_000)?;
        if let (Some(additions), Some(steps)) = (&mut self.additions, hold_steps) {
            additions.holding.steps = steps.map(|steps| steps as u32);
        }
        let last_toucher = self.read_seat(scenario, "last_toucher")?;
        self.ball.last_toucher = self.ball.controller.or(last_toucher);
        self.mark_offside_positions();
        Ok(())
    }

    fn stage_call(&mut self, scenario: &mut Fields) -> FieldResult<()> {
        let mode = scenario.choice("mode", MODES)?.unwrap_or(self.call.mode);
        if (mode == Mode::Free) == self.period().is_half() {
            return Err(scenario.error("mode", "must be free outside the halves, and only there"));
        }
        let team =
            scenario.whole("restart_team", -1..=1)?.and_then(|team| usize::try_from(team).ok());
        let has_taker = !matches!(mode, Mode::Free | Mode::Play);
        self.make_call(mode, has_taker.then(|| team.or(self.call.team).unwrap_or(0)));
        if let Some(steps) = scenario.whole("mode_ticks", 0..=10_000_000)? {
            self.call.steps_left = steps as u32;
        }
        Ok(())
    }

    fn stage_player(&mut self, index: usize, fields: &mut Fields) -> FieldResult<()> {
        fields.allow(&["team", "number", "offside"]);
        let seat = fields.seat(index, self.players.len())?;
        if fields.switch("keeper")? == Some(true) {
            self.appoint_keeper(seat);
        }
        let velocity = self.read_velocity(fields)?;
        let player = &mut self.players[seat];
        player.is_present = fields.switch("present")?.unwrap_or(true);
        player.position = read_place(fields, player.position)?;
        player.motion.velocity = if player.is_present { velocity } else { Point::ZERO };
        player.noball_steps = fields.whole("noball", 0..=10_000_000)?.unwrap_or(0) as u32;
        if let Some(degrees) = fields.whole("dir", -3600..=3600)? {
            player.facing_degrees = wrap_degrees(degrees);
        }
        Ok(())
    }

    fn stage_ball(&mut self, fields: &mut Fields) -> FieldResult<()> {
        self.ball.position = read_place(fields, self.ball.position)?;
        self.ball.motion.velocity = self.read_velocity(fields)?;
        self.ball.motion.acceleration = self.ball.motion.velocity * -self.rules.ball_friction;
        self.ball.controller =
            self.read_seat(fields, "controller")?.filter(|&seat| self.players[seat].is_present);
        let is_held = fields.switch("held")? == Some(true);
        self.ball.held_steps = (is_held && self.ball.controller.is_some()).then_some(0);
        Ok(())
    }

    fn read_seat(&self, fields: &mut Fields, name: &'static str) -> FieldResult<Option<usize>> {
        let seat = fields.whole(name, -1..=self.players.len() as i64 - 1)?;
        Ok(seat.and_then(|seat| usize::try_from(seat).ok()))
    }

    fn read_velocity(&self, fields: &mut Fields) -> FieldResult<Point> {
        let mut axis = |name| fields.whole(name, -MAX_SPEED_CM_PER_S..=MAX_SPEED_CM_PER_S);
        Ok(Point::from_cm(axis("vx")?.unwrap_or(0), axis("vy")?.unwrap_or(0)) * self.rules.step_s)
    }
}

fn read_place(fields: &mut Fields, current: Point) -> FieldResult<Point> {
    let ((most_x, most_y), (x, y)) = (BOUNDS.to_cm(), current.to_cm());
    let x = fields.whole("x", -most_x..=most_x)?.unwrap_or(x);
    let y = fields.whole("y", -most_y..=most_y)?.unwrap_or(y);
    Ok(Point::from_cm(x, y))
}
