//! The planner, which plays as `club`, `pro` and `master` with different [`Skill`].
//!
//! The clones never talk. They all see the same pitch and reason alike, so they agree on who does
//! what. The first to reach the ball plays it. If an opponent will be first, one robot blocks the
//! shot. The others mark, keep goal, or find room for a pass.
//!
//! Its weights were tuned by playing it against itself and against the lab's set plays.

mod blocks;
mod defence_stance;
mod flight;
mod kicks;
mod lanes;
mod position_worth;
mod reach;
mod roles;
mod skill;
mod team_plan;
mod team_view;
mod walking;

pub(super) use self::skill::Level;
pub use self::skill::Skill;

use self::flight::Path;
pub(super) use self::flight::ball_after;
use self::team_plan::TeamPlan;
use self::team_view::TeamView;
use self::walking::Destination;
use crate::soccer::{Action, CmdVel, Mode, Observation, PerRobot};

impl Skill {
    /// What the planner does with this observation.
    pub fn act(&self, seen: &Observation) -> Action {
        self.act_in(seen, &[seen.you], |_| seen.nonce)[0]
    }

    /// What it does in each of `seats`, which are of the team that `seen` is for.
    pub(super) fn act_in(
        &self,
        seen: &Observation,
        seats: &[usize],
        nonce_of: impl Fn(usize) -> u32,
    ) -> PerRobot<Action> {
        let mut view = TeamView::new(seen, self);
        let path = Path::new(&view, view.ball);
        let plan = TeamPlan::new(&view, &path);
        let act = |seat: &usize| {
            view.you = *seat;
            if view.my_mode() == Mode::Fallen {
                return Action { get_up: true, ..Action::default() };
            }
            let choose_kick = || kicks::best(&view, path.at(1), nonce_of(*seat));
            Action {
                cmd_vel: Some(walking::command(&view, plan.destination(&view))),
                shoot: plan.should_kick(&view).then(choose_kick).flatten(),
                ..Action::default()
            }
        };
        seats.iter().map(act).collect()
    }

    /// A walk to where it can first strike the ball, and whether a kick ordered now would land.
    pub fn chase(&self, seen: &Observation) -> (CmdVel, bool) {
        let view = TeamView::new(seen, self);
        let path = Path::new(&view, view.ball);
        let destination = match reach::first_meeting(&view, std::slice::from_ref(view.me()), &path)
        {
            Some(meeting) => team_plan::run_at_ball(&view, meeting),
            None => Destination::stand(path.last().position, view.ball.position),
        };
        (walking::command(&view, destination), team_plan::can_kick(&view, &path))
    }

    /// A walk to a place on the pitch, where it then faces the ball.
    pub fn walk_to(&self, seen: &Observation, x: i64, y: i64) -> CmdVel {
        let view = TeamView::new(seen, self);
        walking::command(
            &view,
            Destination::stand(team_view::place(seen, x, y), view.ball.position),
        )
    }
}
