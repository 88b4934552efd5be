//! Robot Rumble for people.

use botliga_engine::controls::{Binding, Control, HumanControl, Intent, Steering, Touch};
use botliga_engine::geometry::Vec2;

use super::action::FULL_THROTTLE;
use super::bots::skills::Matchup;
use super::build_reader::inspect_json;
use super::view::CENTRE;
use super::{Action, Build, Drive, Observation, Phase, WeaponKind};

/// The throttle of a turning key. At full throttle a robot turns too fast to be aimed.
const TURN_THROTTLE: i64 = 550;
const ARRIVED_MM: i64 = 700;

#[derive(Clone, Debug, Default)]
pub(crate) struct HumanController {
    chosen: Chosen,
    task: Task,
    steering: Steering,
    trigger: bool,
    /// A press that was over before the turn still fires.
    was_pressed: bool,
    /// The last press was a tap in a terminal, so no release will follow it.
    was_tapped: bool,
    wants_righting: bool,
}

/// The person's build. It is `None` if that is not legal, and the referee then says so.
#[derive(Clone, Copy, Debug)]
struct Chosen(Option<Build>);

impl Default for Chosen {
    fn default() -> Self {
        Self(Some(Build::STOCK))
    }
}

#[derive(Clone, Copy, Debug, Default)]
enum Task {
    /// The keys steer.
    #[default]
    Manual,
    /// From the middle of the box, as a [`Matchup`] measures.
    GoTo(Vec2),
    Charge,
}

impl HumanControl for HumanController {
    type Observation = Observation;
    type Action = Action;

    fn bindings() -> Vec<Binding> {
        let weapon = Intent::Hold { control: Control::Weapon, touch: Touch::Tap };
        vec![
            Binding::steering("drive"),
            Binding::new("Space", "weapon", [(" ", weapon)]),
            Binding::new("Enter", "charge", [("Enter", Intent::Chase)]),
            Binding::new("R", "self-right", [("r", Intent::GetUp)]),
            Binding::new("Click", "drive there", [("Click", Intent::GoTo { x: 0, y: 0 })]),
        ]
    }

    fn take(&mut self, intent: Intent) {
        match intent {
            Intent::Build { build } => self.chosen = Chosen(inspect_json(&build.0).build),
            Intent::GetUp => self.wants_righting = true,
            Intent::GoTo { x, y } => self.start(Task::GoTo(Vec2::new(x, y) - CENTRE)),
            Intent::Chase => self.start(Task::Charge),
            Intent::Hold { control: Control::Weapon, touch } => {
                self.trigger = touch == Touch::Down || (touch == Touch::Tap && !self.trigger);
                self.was_pressed |= self.trigger;
                self.was_tapped = touch == Touch::Tap;
            }
            Intent::Hold { control, touch } => {
                self.steering.take(control, touch);
                if touch != Touch::Up {
                    self.task = Task::Manual;
                }
            }
            _ => {}
        }
    }

    fn act(&mut self, seen: &Observation) -> Action {
        if seen.phase == Phase::Declare {
            *self = Self { chosen: self.chosen, ..Self::default() };
            return Action { build: self.chosen.0, ..Action::default() };
        }
        // A tap switches a weapon on or off. A hammer that stayed on would beat the floor.
        let weapon = seen.robots[seen.you].spec.map(|spec| spec.weapon.kind);
        if self.was_tapped && weapon == Some(WeaponKind::Hammer) {
            self.trigger = false;
        }
        let was_pressed = std::mem::take(&mut self.was_pressed);
        // Keys have no half throttle, so the robot eases off at a guard by itself.
        let tracks = self.tracks(seen);
        Action {
            build: None,
            drive: Some(Matchup::new(seen).map_or(tracks, |matchup| matchup.eased(tracks))),
            weapon: Some(self.trigger || was_pressed),
            srimech: std::mem::take(&mut self.wants_righting),
        }
    }
}

impl HumanController {
    fn start(&mut self, task: Task) {
        self.task = task;
        self.steering = Steering::default();
    }

    fn tracks(&mut self, seen: &Observation) -> Drive {
        match (self.task, Matchup::new(seen)) {
            (Task::Charge, Some(matchup)) => matchup.charge(),
            (Task::GoTo(spot), Some(matchup))
                if !(spot - matchup.me.position()).is_within(ARRIVED_MM) =>
            {
                matchup.drive_to(spot)
            }
            _ => {
                self.task = Task::Manual;
                let (throttle, turn) = self.steering.next_tick();
                let (ahead, turn) = (throttle * FULL_THROTTLE, turn * TURN_THROTTLE);
                Drive { left: ahead - turn, right: ahead + turn }.clamped()
            }
        }
    }
}
