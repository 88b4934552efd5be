//! Classic for people, with the keys and clicks of Tao of Soccer's own window.

use botliga_engine::controls::{Binding, HumanControl, Intent};

use super::bots::team_view::{THEIR_GOAL, TeamView};
use super::point::wrap_degrees;
use super::{Action, Observation, Push, shortened};

/// The most key presses that wait for the next turn.
const MAX_WAITING_INTENTS: usize = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct HumanController {
    /// Intents that wait for the next observation, which most of them need.
    waiting: Vec<Intent>,
    task: Task,
    force: i64,
    /// A lower turn number means a new match, so the person's old requests are dropped.
    last_turn: u32,
}

#[derive(Clone, Copy, Debug, Default)]
enum Task {
    /// Drives the way he faces, with the force that the keys have set.
    #[default]
    Manual,
    GoTo(i64, i64),
    Chase,
}

impl HumanControl for HumanController {
    type Observation = Observation;
    type Action = Action;

    fn bindings() -> Vec<Binding> {
        let (x, y) = (0, 0);
        let forces = [
            ("1", 0),
            ("2", 15),
            ("3", 30),
            ("4", 45),
            ("5", 60),
            ("6", 70),
            ("7", 80),
            ("8", 90),
            ("9", 100),
        ];
        let changes =
            [("ArrowUp", 15), ("Shift+ArrowUp", 30), ("ArrowDown", -15), ("Shift+ArrowDown", -30)];
        let turns = [
            ("ArrowLeft", 10),
            ("Shift+ArrowLeft", 40),
            ("ArrowRight", -10),
            ("Shift+ArrowRight", -40),
        ];
        vec![
            Binding::new("Click", "run there", [("Click", Intent::GoTo { x, y })]),
            Binding::new("Right-click", "kick there", [("RightClick", Intent::KickTo { x, y })]),
            Binding::new("Space", "chase or kick", [(" ", Intent::Chase)]),
            Binding::new("Enter", "shoot", [("Enter", Intent::Shoot)]),
            Binding::new(
                "1-9",
                "force",
                forces.map(|(key, force)| (key, Intent::SetForce { force })),
            ),
            Binding::new(
                "↑↓",
                "more, less",
                changes.map(|(key, force)| (key, Intent::AddForce { force })),
            ),
            Binding::new(
                "←→",
                "turn (Shift: more)",
                turns.map(|(key, degrees)| (key, Intent::Turn { degrees })),
            ),
        ]
    }

    fn take(&mut self, intent: Intent) {
        if self.waiting.len() < MAX_WAITING_INTENTS {
            self.waiting.push(intent);
        }
    }

    fn act(&mut self, seen: &Observation) -> Action {
        if std::mem::replace(&mut self.last_turn, seen.turn) > seen.turn {
            *self = Self::default();
        }
        let team_view = TeamView::new(seen);
        let mut facing = seen.players[seen.you].dir;
        let (mut kick, mut say) = (None, None);
        for intent in std::mem::take(&mut self.waiting) {
            match intent {
                Intent::Say { text } => say = Some(shortened(&text)),
                Intent::GoTo { x, y } => self.task = Task::GoTo(x, y),
                Intent::Chase if !team_view.has_ball() => self.task = Task::Chase,
                Intent::SetForce { force } => self.steer(force, seen),
                Intent::AddForce { force } => self.steer(self.force.saturating_add(force), seen),
                Intent::Turn { degrees } => {
                    facing = wrap_degrees(facing + wrap_degrees(degrees));
                    self.task = Task::Manual;
                }
                other if team_view.has_ball() => {
                    kick = kick_for(&other, &team_view, facing).or(kick)
                }
                _ => {}
            }
        }
        if kick.is_some() {
            self.steer(0, seen);
            return Action { kick, say, ..Action::default() };
        }
        Action { say, ..self.pursue_task(&team_view, facing) }
    }
}

impl HumanController {
    fn steer(&mut self, force: i64, seen: &Observation) {
        self.force = force.clamp(seen.caps.mindash, seen.caps.maxdash);
        self.task = Task::Manual;
    }

    fn pursue_task(&mut self, team_view: &TeamView, facing: i64) -> Action {
        let action = match self.task {
            Task::Manual => {
                Action { drive: Some(Push { dir: facing, force: self.force }), ..Action::default() }
            }
            Task::GoTo(x, y) => team_view.settle_at(team_view.turned(x, y)),
            // He stops with the ball, which leaves his person time to choose a kick.
            Task::Chase if team_view.has_ball() => team_view.drive(THEIR_GOAL - team_view.me, 0),
            Task::Chase => team_view.chase_ball(),
        };
        self.force = action.drive.map_or(0, |push| push.force);
        action
    }
}

fn kick_for(intent: &Intent, team_view: &TeamView, facing: i64) -> Option<Push> {
    let full_force = team_view.seen.caps.maxkick;
    match *intent {
        Intent::Chase => Some(Push { dir: facing, force: full_force }),
        Intent::Shoot => team_view.kick_at(THEIR_GOAL, full_force).kick,
        Intent::KickTo { x, y } => {
            let target = team_view.turned(x, y);
            team_view
                .kick_at(target, team_view.force_to_roll(team_view.ball.distance_to(target)))
                .kick
        }
        _ => None,
    }
}
