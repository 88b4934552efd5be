//! A starting position given in the shape of an observation.

use std::ops::RangeInclusive;

use botliga_engine::fields::{FieldError, FieldResult, Fields};
use botliga_engine::geometry::{Vec2, wrap_mrad};

use super::ball::Ball;
use super::robot::KICK_TICKS;
use super::{Indirect, Mode, Phase, Restart, Soccer};

// These leave room for the noise of a sighting.
const BALL_SPEED_MM_PER_S: RangeInclusive<i64> = -30_000..=30_000;
const ROBOT_SPEED_MM_PER_S: RangeInclusive<i64> = -10_000..=10_000;
const MAX_BALL_HEIGHT_MM: i64 = 25_000;
const MAX_TICKS: i64 = 1000;

const MODES: &[(&str, Mode)] = &[
    ("walking", Mode::Walking),
    ("kicking", Mode::Kicking),
    ("fallen", Mode::Fallen),
    ("getting_up", Mode::GettingUp),
];

const RESTARTS: &[(&str, Restart)] = &[
    ("kickoff", Restart::Kickoff),
    ("touchline", Restart::Touchline),
    ("corner", Restart::Corner),
    ("goal_kick", Restart::GoalKick),
    ("drop_ball", Restart::DropBall),
    ("free_kick", Restart::FreeKick),
];

impl Soccer {
    pub(super) fn apply_scenario(&mut self, scenario: &mut Fields) -> FieldResult<()> {
        // The variant and settings decide these. They are allowed so that an observation can be pasted.
        scenario.allow(&["you", "team", "team_index", "team_size", "nonce", "caps", "max_turns"]);
        scenario.allow(&["attacking_goal_x", "own_goal_x", "width", "height", "ball_r"]);
        scenario.allow(&["goal_lo", "goal_hi", "goal_height", "rules", "laws", "may_score"]);

        self.stage_clock(scenario)?;
        scenario.object("phase", |phase| self.stage_phase(phase))?;
        scenario.object("ball", |ball| self.stage_ball(ball))?;
        scenario.each_object("robots", |index, robot| self.stage_robot(index, robot))?;
        self.score = scenario.pair("score", 0..=1000)?.unwrap_or(self.score);
        if let Some(seat) = scenario.whole("last_toucher", -1..=self.last_seat())? {
            self.last_toucher = usize::try_from(seat).ok();
        }
        if scenario.get("vision")?.is_some() {
            self.part_believed_robots(scenario)?;
        }
        if let Some([first, second]) = self.overlapping_seats() {
            return Err(FieldError(format!(
                "the robots of seats {first} and {second} overlap: keep their centres {} mm apart",
                2 * self.rules.caps.robot_r
            )));
        }
        self.stage_calls(scenario)?;
        self.stage_beliefs(scenario)
    }

    /// The restart, who cannot score yet, and fouls. Rules 1 has none of these.
    fn stage_calls(&mut self, scenario: &mut Fields) -> FieldResult<()> {
        let resting_on_centre = Ball::resting_at(Vec2::ZERO, self.rules.pitch.ball_r);
        match self.phase {
            Phase::Kickoff { team, .. } if self.ball == resting_on_centre => {
                self.award_restart(Restart::Kickoff, team);
            }
            _ => self.cancel_restart(),
        }
        if self.rules_version() == 1 {
            scenario.allow(&["foul_ticks", "kick_age", "team_nonce"]);
            for name in ["restart", "indirect"] {
                if scenario.get(name)?.is_some() {
                    scenario.warn(name, "is ignored under rules 1");
                }
            }
            return Ok(());
        }
        scenario.object("restart", |restart| self.stage_restart(restart))?;
        scenario.object("indirect", |indirect| self.stage_indirect(indirect))?;
        self.additions.foul_ticks = scenario.pair("foul_ticks", 0..=MAX_TICKS)?.unwrap_or_default();
        if let Some(nonce) = scenario.whole("team_nonce", 0..=i32::MAX.into())? {
            let team = scenario.whole("team", 0..=1)?.unwrap_or(0);
            self.additions.team_nonces[team as usize] = nonce as u32;
        }
        self.additions.kick_age = scenario.whole("kick_age", 0..=1_000_000)?;
        Ok(())
    }

    /// The restart is taken from where the scenario has put the ball.
    fn stage_restart(&mut self, fields: &mut Fields) -> FieldResult<()> {
        let kind = fields.choice("kind", RESTARTS)?;
        let kind = kind.ok_or_else(|| fields.error("kind", "is missing"))?;
        let team = read_team(fields)?;
        let ticks = fields.whole("ticks", 1..=MAX_TICKS)?;
        if self.ball != Ball::resting_at(self.ball.position.flat(), self.rules.pitch.ball_r) {
            return Err(FieldError("a `restart` needs a ball that lies still".to_owned()));
        }
        self.award_restart(kind, team);
        if let (Some(restart), Some(ticks)) = (&mut self.additions.restart, ticks) {
            restart.ticks = ticks;
        }
        Ok(())
    }

    fn stage_indirect(&mut self, fields: &mut Fields) -> FieldResult<()> {
        let (team, centre) = (read_team(fields)?, self.rules.pitch.centre());
        let Vec2 { x, y } = centre + self.read_place(fields, self.ball.position.flat(), centre)?;
        self.additions.indirect = Some(Indirect { team, x, y });
        Ok(())
    }

    pub(super) fn last_seat(&self) -> i64 {
        self.robots.len() as i64 - 1
    }

    fn stage_clock(&mut self, scenario: &mut Fields) -> FieldResult<()> {
        let half = scenario.whole("half", 1..=2)?;
        let start_of_half = (half.unwrap_or(1) - 1) * self.rules.half_turns;
        let turn = scenario.whole("turn", 0..=i64::from(self.rules.max_turns()) - 1)?;
        self.turn = turn.unwrap_or(start_of_half) as u32;
        if half.is_some_and(|half| half != i64::from(self.half())) {
            let problem = format!("disagrees with `turn`, which is in half {}", self.half());
            return Err(scenario.error("half", &problem));
        }
        Ok(())
    }

    fn stage_phase(&mut self, phase: &mut Fields) -> FieldResult<()> {
        let is_play = phase.choice("kind", &[("play", true), ("kickoff", false)])?;
        let team = phase.whole("team", 0..=1)?.unwrap_or(0) as usize;
        let ticks = phase.whole("ticks", 1..=MAX_TICKS)?;
        if is_play == Some(true) {
            self.phase = Phase::Play;
            return Ok(());
        }
        if team != 0 {
            self.line_up_for_kickoff(team);
        }
        if let Some(ticks) = ticks {
            self.phase = Phase::Kickoff { team, ticks };
        }
        Ok(())
    }

    fn stage_ball(&mut self, fields: &mut Fields) -> FieldResult<()> {
        let pitch = self.rules.pitch;
        fields.allow(&["age"]);
        let spot = self.read_place(fields, self.ball.position.flat(), pitch.ball_bounds())?;
        let z = fields.whole("z", 0..=MAX_BALL_HEIGHT_MM)?.unwrap_or(0);
        let vz = fields.whole("vz", BALL_SPEED_MM_PER_S)?.unwrap_or(0);
        self.ball.position = spot.at_height(z.max(pitch.ball_r));
        self.ball.velocity = read_velocity(fields, BALL_SPEED_MM_PER_S)?.at_height(vz);
        Ok(())
    }

    fn stage_robot(&mut self, index: usize, fields: &mut Fields) -> FieldResult<()> {
        fields.allow(&["team", "number", "age"]);
        let seat = fields.seat(index, self.robots.len())?;
        let position = self.robots[seat].position;
        let position = self.read_place(fields, position, self.rules.pitch.robot_bounds())?;
        let getup_ticks = self.rules.caps.getup_ticks;

        let robot = &mut self.robots[seat];
        robot.position = position;
        robot.velocity = read_velocity(fields, ROBOT_SPEED_MM_PER_S)?;
        if let Some(heading_mrad) = fields.whole("heading", -100_000..=100_000)? {
            robot.heading_mrad = wrap_mrad(heading_mrad);
        }
        let mode = fields.choice("mode", MODES)?.unwrap_or_default();
        let ticks = match mode {
            Mode::Walking | Mode::Fallen => 0..=0,
            Mode::Kicking => 1..=KICK_TICKS - 1,
            Mode::GettingUp => 1..=getup_ticks,
        };
        let mode_ticks = fields.whole("mode_ticks", ticks.clone())?;
        if mode != Mode::Walking {
            robot.enter(mode, mode_ticks.unwrap_or(*ticks.end()));
        }
        Ok(())
    }

    /// Reads `x` and `y` in pitch coordinates. `bounds` is measured from the centre spot.
    fn read_place(&self, fields: &mut Fields, current: Vec2, bounds: Vec2) -> FieldResult<Vec2> {
        let centre = self.rules.pitch.centre();
        let (least, most) = (centre - bounds, centre + bounds);
        let x = fields.whole("x", least.x..=most.x)?;
        let y = fields.whole("y", least.y..=most.y)?;
        Ok(Vec2::new(x.map_or(current.x, |x| x - centre.x), y.map_or(current.y, |y| y - centre.y)))
    }
}

fn read_team(fields: &mut Fields) -> FieldResult<usize> {
    let team = fields.whole("team", 0..=1)?;
    Ok(team.ok_or_else(|| fields.error("team", "is missing"))? as usize)
}

fn read_velocity(fields: &mut Fields, range: RangeInclusive<i64>) -> FieldResult<Vec2> {
    let vx = fields.whole("vx", range.clone())?;
    let vy = fields.whole("vy", range)?;
    Ok(Vec2::new(vx.unwrap_or(0), vy.unwrap_or(0)))
}
