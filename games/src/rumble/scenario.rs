//! A starting position given in the shape of an observation.

use botliga_engine::fields::{FieldError, FieldResult, Fields};
use botliga_engine::geometry::wrap_mrad;

use super::build_reader::inspect_json;
use super::caps::{ARENA, Caps};
use super::motion::{MAX_OVERLAP_MM, MAX_SPEED_MM_PER_S, MAX_YAW_MRAD_PER_S, walls_near};
use super::robot::{Flight, Robot};
use super::view::CENTRE;
use super::weapons::MAX_CLIMB_MM_PER_S;
use super::{Armor, Exit, PerRobot, Phase, Rumble, Spec};
use crate::list::WithAdditions;

/// A robot that went over a rail lies up to this far outside the box.
const OUTSIDE_MM: i64 = 1500;
const MAX_HEIGHT_MM: i64 = 5000;
const MAX_MARKS: i64 = 100_000_000;

const EXITS: &[(&str, Exit)] =
    &[("counted_out", Exit::CountedOut), ("thrown", Exit::Thrown), ("levered", Exit::Levered)];

impl Rumble {
    pub(super) fn apply_scenario(&mut self, scenario: &mut Fields) -> FieldResult<()> {
        // The rest decides these. They are allowed so that an observation can be pasted.
        scenario.allow(&["you", "team", "max_turns", "nonce", "arena", "caps", "score", "events"]);
        scenario.allow(&["rules"]);

        let mut holds: PerRobot<Option<(usize, i64)>> = self.robots.iter().map(|_| None).collect();
        let mut needs_fight = false;
        scenario.each_object("robots", |index, fields| {
            let seat = self.read_seat(index, fields)?;
            needs_fight |= self.stage_robot(seat, fields)?;
            let hold_ticks = fields.whole("hold_ticks", 0..=self.rules.match_turns)?.unwrap_or(0);
            // Under rules 1 a staged hold starts afresh, as it does in their recordings.
            let hold_ticks = if self.additions().is_some() { hold_ticks } else { 0 };
            holds[seat] =
                self.read_other_seat(fields, "holding")?.map(|target| (target, hold_ticks));
            Ok(())
        })?;
        self.stage_clock(scenario, needs_fight)?;
        self.check_places()?;
        for (seat, hold) in holds.into_iter().enumerate() {
            hold.map_or(Ok(()), |(target, ticks)| self.stage_hold(seat, target, ticks))?;
        }
        Ok(())
    }

    /// Turn 0 would rebuild every robot, so a scenario that gives more than places skips it.
    fn stage_clock(&mut self, scenario: &mut Fields, needs_fight: bool) -> FieldResult<()> {
        let phases = [("declare", Phase::Declare), ("fight", Phase::Fight)];
        let phase = scenario.object("phase", |phase| phase.choice("kind", &phases))?.flatten();
        let turn = scenario.whole("turn", 0..=self.rules.match_turns)?;
        let first_turn = i64::from(needs_fight || phase == Some(Phase::Fight));
        self.turn = turn.unwrap_or(first_turn) as u32;
        if phase.is_some_and(|phase| phase != self.phase()) || i64::from(self.turn) < first_turn {
            let problem = "must be `fight`, on turn 1 or later, for a robot to have more than a \
                           place; turn 0 alone is `declare`";
            return Err(scenario.error("phase", problem));
        }
        Ok(())
    }

    fn read_other_seat(
        &self,
        fields: &mut Fields,
        name: &'static str,
    ) -> FieldResult<Option<usize>> {
        let seat = fields.whole(name, 0..=self.robots.len() as i64 - 1)?;
        Ok(seat.map(|seat| seat as usize))
    }

    fn read_seat(&self, index: usize, fields: &mut Fields) -> FieldResult<usize> {
        let seat = self.read_other_seat(fields, "seat")?.unwrap_or(index);
        if seat >= self.robots.len() {
            return Err(fields.error("seat", "is missing, and the list is longer than the lineup"));
        }
        Ok(seat)
    }

    /// Returns whether the robot was given more than a place.
    fn stage_robot(&mut self, seat: usize, fields: &mut Fields) -> FieldResult<bool> {
        fields.allow(&["team"]);
        let wedged_by = self.read_other_seat(fields, "wedged_by")?;
        let caps = self.rules.caps(self.caps());
        let robot = &mut self.robots[seat];
        stage_place(robot, fields)?;
        let spec = read_spec(fields)?;
        robot.rebuild(spec.unwrap_or(robot.spec));
        let untouched = robot.clone();

        stage_motion(robot, fields)?;
        stage_condition(robot, fields)?;
        stage_timers(robot, &caps, fields)?;
        let strain = &mut self.additions.strain[seat];
        set(fields, "strain", caps.stall_strain - 1, strain)?;
        robot.wedged_by = wedged_by;
        let is_out = fields.switch("out")?.unwrap_or(false);
        robot.exit = fields.choice("exit", EXITS)?.or(is_out.then_some(Exit::CountedOut));
        if let Some(how) = robot.exit {
            self.last_exit = Some((0, how));
        }
        Ok(spec.is_some() || *robot != untouched || *strain > 0)
    }

    fn stage_hold(&mut self, seat: usize, target: usize, ticks: i64) -> FieldResult<()> {
        let is_free =
            |seat: usize| self.holder_of(seat).is_none() && self.robots[seat].hold.is_none();
        let has_holder = self.robots[seat].spec.weapon.kind.is_holder();
        if !(has_holder
            && seat != target
            && is_free(seat)
            && is_free(target)
            && self.is_within_grasp(seat, target))
        {
            return Err(FieldError(format!(
                "seat {seat} cannot be `holding` seat {target}: that takes a grabber or \
                 lifter, and another robot in its reach that is in no other hold"
            )));
        }
        self.latch(seat, target, ticks);
        self.robots[seat].trigger = true;
        Ok(())
    }

    fn check_places(&self) -> FieldResult<()> {
        for seat in self.seats_in_the_box() {
            if let Some(wall) = walls_near(self.robots[seat].hull(), -MAX_OVERLAP_MM).next() {
                return Err(FieldError(format!(
                    "the robot of seat {seat} is {} mm into a wall",
                    -wall.mm
                )));
            }
        }
        match self.contacts(-MAX_OVERLAP_MM - 1).first() {
            Some(contact) => {
                let ([first, second], depth_mm) = (contact.seats, -contact.gap.mm);
                Err(FieldError(format!(
                    "the robots of seats {first} and {second} overlap by {depth_mm} mm"
                )))
            }
            None => Ok(()),
        }
    }
}

fn read_spec(fields: &mut Fields) -> FieldResult<Option<Spec>> {
    let Some(inspection) = fields.get("spec")?.map(inspect_json) else {
        return Ok(None);
    };
    for warning in &inspection.warnings {
        fields.warn("spec", &format!("has a flaw: {warning}"));
    }
    let illegal =
        || fields.error("spec", &format!("is not legal: {}", inspection.faults.join("; ")));
    inspection.build.as_ref().and_then(Spec::of).map(Some).ok_or_else(illegal)
}

/// Replaces `value` if the field is given, with a number from 0 to `most`.
fn set(fields: &mut Fields, name: &'static str, most: i64, value: &mut i64) -> FieldResult<()> {
    *value = fields.whole(name, 0..=most)?.unwrap_or(*value);
    Ok(())
}

/// The field's number, from `-limit` to `limit`, or 0.
fn signed(fields: &mut Fields, name: &'static str, limit: i64) -> FieldResult<i64> {
    Ok(fields.whole(name, -limit..=limit)?.unwrap_or(0))
}

fn stage_place(robot: &mut Robot, fields: &mut Fields) -> FieldResult<()> {
    if let Some(x) = fields.whole("x", -OUTSIDE_MM..=ARENA.width + OUTSIDE_MM)? {
        robot.position.x = x - CENTRE.x;
    }
    if let Some(y) = fields.whole("y", 0..=ARENA.height)? {
        robot.position.y = y - CENTRE.y;
    }
    if let Some(heading_mrad) = fields.whole("heading", -100_000..=100_000)? {
        robot.heading_mrad = wrap_mrad(heading_mrad);
    }
    Ok(())
}

fn stage_motion(robot: &mut Robot, fields: &mut Fields) -> FieldResult<()> {
    // A blow may leave a robot above the top speed until its next move.
    robot.velocity.x = signed(fields, "vx", 2 * MAX_SPEED_MM_PER_S)?;
    robot.velocity.y = signed(fields, "vy", 2 * MAX_SPEED_MM_PER_S)?;
    robot.yaw_mrad_per_s = signed(fields, "wz", MAX_YAW_MRAD_PER_S)?;
    robot.inverted = fields.switch("inverted")?.unwrap_or(false);
    let mut flight =
        Flight { climb_mm_per_s: signed(fields, "vz", MAX_CLIMB_MM_PER_S)?, ..Flight::default() };
    set(fields, "z", MAX_HEIGHT_MM, &mut flight.height_mm)?;
    set(fields, "air_ticks", 100, &mut flight.ticks)?;
    robot.flight = (flight.height_mm > 0 || flight.climb_mm_per_s > 0).then_some(flight);
    Ok(())
}

/// The robot is new, so what it has is the most that it may be given.
fn stage_condition(robot: &mut Robot, fields: &mut Fields) -> FieldResult<()> {
    set(fields, "weapon_energy", robot.spec.full_energy(), &mut robot.energy_j)?;
    set(fields, "gas", robot.gas, &mut robot.gas)?;
    let health = &mut robot.health;
    set(fields, "weapon_hp", health.weapon, &mut health.weapon)?;
    set(fields, "left_drive_hp", health.left_drive, &mut health.left_drive)?;
    set(fields, "right_drive_hp", health.right_drive, &mut health.right_drive)?;
    fields.object("armor", |armor| {
        let mut hit_points = health.armor.to_array();
        for (facet, hp) in Armor::FACETS.into_iter().zip(&mut hit_points) {
            set(armor, facet.name(), *hp, hp)?;
        }
        health.armor = Armor::new(hit_points);
        Ok(())
    })?;
    fields.object("marks", |marks| {
        set(marks, "damage", MAX_MARKS, &mut robot.marks.damage)?;
        set(marks, "aggression", MAX_MARKS, &mut robot.marks.aggression)?;
        set(marks, "control", MAX_MARKS, &mut robot.marks.control)
    })?;
    Ok(())
}

fn stage_timers(robot: &mut Robot, caps: &Caps, fields: &mut Fields) -> FieldResult<()> {
    let longest_reload =
        caps.flipper_reload_ticks.max(caps.hammer_reload_ticks).max(caps.holder_reload_ticks);
    let longest_righting = if robot.inverted { caps.self_right_ticks } else { 0 };
    set(fields, "windup_ticks", caps.hammer_windup_ticks, &mut robot.windup_ticks)?;
    set(fields, "reload_ticks", longest_reload, &mut robot.reload_ticks)?;
    set(fields, "righting_ticks", longest_righting, &mut robot.righting_ticks)?;
    set(fields, "break_ticks", caps.break_ticks.max(caps.stall_ticks), &mut robot.break_ticks)?;
    set(fields, "immobile_ticks", caps.count_out_ticks, &mut robot.immobile_ticks)?;
    set(fields, "pinned_ticks", caps.pin_ticks, &mut robot.pinned_ticks)?;
    robot.lever_half_ticks = 2 * fields.whole("lever_ticks", 0..=caps.lever_ticks)?.unwrap_or(0);
    Ok(())
}
