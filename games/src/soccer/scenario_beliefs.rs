//! The parts of a pasted observation that are one seat's own: its sightings, head and commands.

use botliga_engine::GameAction;
use botliga_engine::fields::{FieldResult, Fields};
use serde_json::Value;

use super::closed_areas::Circle;
use super::vision::MAX_AGE_TURNS;
use super::{Action, Head, Soccer};

impl Soccer {
    /// Moves apart robots that overlap because they were seen at different times, or with noise.
    pub(super) fn part_believed_robots(&mut self, scenario: &mut Fields) -> FieldResult<()> {
        let you = self.read_you(scenario)?;
        self.cancel_restart();
        for _ in 0..self.robots.len() {
            let Some([first, second]) = self.overlapping_seats() else {
                break;
            };
            let (stays, moves) = if second == you { (second, first) } else { (first, second) };
            let (centre, velocity) = (self.robots[stays].position, self.robots[moves].velocity);
            let direction = self.robots[moves].position - centre;
            // A crowd may leave no room on the nearest circle.
            for radius_mm in [2, 4, 8].map(|radii| radii * self.rules.caps.robot_r) {
                if self.overlapping_seats() == Some([first, second]) {
                    self.move_to_edge(moves, &Circle { centre, radius_mm }, direction);
                }
            }
            self.robots[moves].velocity = velocity;
        }
        Ok(())
    }

    /// Every robot starts by knowing the position, except for the ages that `you` has.
    pub(super) fn stage_beliefs(&mut self, scenario: &mut Fields) -> FieldResult<()> {
        // A message is only for the turn that shows it.
        scenario.allow(&["heard"]);
        self.show_everything();
        if scenario.get("vision")?.is_some() {
            self.stage_vision(scenario)?;
        }
        if scenario.get("motors")?.is_some() {
            self.stage_motors(scenario)?;
        }
        Ok(())
    }

    fn stage_vision(&mut self, scenario: &mut Fields) -> FieldResult<()> {
        let you = self.read_you(scenario)?;
        let team = self.team_of(you);
        let Some(vision) = &mut self.additions.vision else {
            scenario.warn("vision", "is ignored outside a vision variant");
            return Ok(());
        };
        let age_of = |thing: &Value| thing["age"].as_u64().unwrap_or(0).min(MAX_AGE_TURNS.into());
        let sight = &mut vision.sights[you];
        sight.ball.age = scenario.get("ball")?.map_or(0, age_of) as u32;
        let listed = scenario.get("robots")?.and_then(Value::as_array).into_iter().flatten();
        for (index, robot) in listed.enumerate() {
            let seat = robot["seat"].as_u64().map_or(index, |seat| seat as usize);
            if let Some(known) = sight.robots.get_mut(seat) {
                known.age = age_of(robot) as u32;
            }
        }
        scenario.object("vision", |fields| {
            fields.allow(&["caps"]);
            let head = vision.caps.within_neck(Head::read(fields)?.unwrap_or_default());
            (self.robots[you].head, vision.wanted_heads[you]) = (head, head);
            let bytes_left = &mut vision.radio.bytes_left[team];
            *bytes_left = fields.whole("radio_left", 0..=*bytes_left)?.unwrap_or(*bytes_left);
            Ok(())
        })?;
        Ok(())
    }

    /// The commands that others have sent are not known, so those robots coast.
    fn stage_motors(&mut self, scenario: &mut Fields) -> FieldResult<()> {
        let you = self.read_you(scenario)?;
        let Some(mut motors) = self.additions.motors.take() else {
            scenario.warn("motors", "is ignored in a match with no dead band and no delay");
            return Ok(());
        };
        scenario.object("motors", |fields| {
            fields.allow(&["caps"]);
            fields.each_object("pending", |turn, command| {
                let command = Action::read(command)?;
                if let Some(place) = motors.pending_mut(you).get_mut(turn) {
                    *place = command;
                }
                Ok(())
            })
        })?;
        for seat in 0..self.robots.len() {
            if let Some(first) = motors.pending_mut(seat).first_mut() {
                *first = first.over(self.coasting_action(seat));
            }
        }
        self.additions.motors = Some(motors);
        Ok(())
    }

    fn read_you(&self, scenario: &mut Fields) -> FieldResult<usize> {
        Ok(scenario.whole("you", 0..=self.last_seat())?.unwrap_or(0) as usize)
    }
}
