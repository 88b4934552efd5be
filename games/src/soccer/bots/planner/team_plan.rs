//! Who plays the ball, who blocks, and so where this robot goes.

use super::flight::{End, Path};
use super::reach::{Meeting, first_meeting};
use super::roles::{self, NextKick, Role};
use super::team_view::{Player, TeamView, angle_between, least, nearest_on_line, rotated};
use super::walking::Destination;
use crate::soccer::{Mode, PerRobot, Phase};

/// Stands for the time of a team that cannot reach the ball.
const NEVER_TICKS: f64 = 1000.0;

/// What all the robots of a team work out alike.
pub(super) struct TeamPlan<'a> {
    race: Race<'a>,
    next: NextKick,
    /// The seat that plays the ball or blocks it, and where it goes if it blocks.
    on_ball: Option<(usize, Option<Destination>)>,
    /// Of every other seat.
    roles: PerRobot<(usize, Role)>,
}

/// The first of each team to the ball.
struct Race<'a> {
    path: &'a Path,
    ours: Option<Meeting>,
    theirs: Option<Meeting>,
}

impl<'a> TeamPlan<'a> {
    pub fn new(view: &TeamView, path: &'a Path) -> Self {
        let race = Race::new(view, path);
        let next = race.next_kick(view);
        let on_ball = match next.is_ours {
            true => Some((next.meeting.seat, None)),
            false => block(view, next).map(|(seat, destination)| (seat, Some(destination))),
        };
        let is_free = |mate: &&Player| on_ball.is_none_or(|(seat, _)| mate.seat != seat);
        let free: PerRobot<&Player> = view.team(true).filter(is_free).collect();
        Self { roles: roles::share_out(view, next, &free), race, next, on_ball }
    }

    pub fn should_kick(&self, view: &TeamView) -> bool {
        let race = &self.race;
        let is_left_to_mate =
            race.ours.is_some_and(|ours| ours.seat != view.you && ours.tick <= 1.0);
        can_kick(view, race.path)
            && !is_left_to_mate
            && !race.is_going_in(view)
            && !race.has_time_to_go_round(view)
    }

    pub fn destination(&self, view: &TeamView) -> Destination {
        if let Some(save) = self.race.save(view) {
            return save;
        }
        let meeting = self.next.meeting;
        if let Some((_, block)) = self.on_ball.filter(|(seat, _)| *seat == view.you) {
            return block.unwrap_or_else(|| self.race.go_for_ball(view, meeting));
        }
        let role = self.roles.iter().find(|(seat, _)| *seat == view.you);
        let spot = role.map_or(view.me().position, |(_, role)| role.spot_for(view, meeting.spot));
        Destination::stand(spot, meeting.spot)
    }
}

impl<'a> Race<'a> {
    fn new(view: &TeamView, path: &'a Path) -> Self {
        /// From the edge of a restart's circle to the ball.
        const WALK_IN_TICKS: f64 = 5.0;
        let first_of = |is_ours: bool| {
            let mut meeting = first_meeting(view, view.part(&view.players, is_ours), path)?;
            if let Some((_, ticks)) =
                view.restart().filter(|(is_our_restart, _)| *is_our_restart != is_ours)
            {
                meeting.tick = meeting.tick.max(ticks + WALK_IN_TICKS);
            }
            Some(meeting)
        };
        Self { path, ours: first_of(true), theirs: first_of(false) }
    }

    /// By how many ticks we are first. It is negative if they are.
    fn lead_ticks(&self) -> f64 {
        let tick = |meeting: Option<Meeting>| meeting.map_or(NEVER_TICKS, |meeting| meeting.tick);
        tick(self.theirs) - tick(self.ours)
    }

    fn next_kick(&self, view: &TeamView) -> NextKick {
        let lead_ticks = self.lead_ticks();
        let is_ours = lead_ticks > view.stance.least_lead;
        match if is_ours { self.ours } else { self.theirs } {
            Some(meeting) => {
                NextKick { meeting, is_ours, is_safely_ours: is_ours && lead_ticks > 0.5 }
            }
            None => self.restart_after_exit(view),
        }
    }

    fn restart_after_exit(&self, view: &TeamView) -> NextKick {
        let toucher = view.players.get(view.seen.last_toucher as usize);
        let is_ours = toucher.is_none_or(|toucher| !toucher.is_ours);
        let spot = self.path.last().position.clamped(view.corner);
        let nearest = least(view.team(is_ours), |player| player.position.distance_to(spot));
        let (seat, tick) = (nearest.map_or(0, |player| player.seat), self.path.balls.len() as f64);
        NextKick { meeting: Meeting { seat, tick, spot }, is_ours, is_safely_ours: is_ours }
    }

    /// Whether the ball will score for us if we leave it alone.
    fn is_going_in(&self, view: &TeamView) -> bool {
        let seen = view.seen;
        let counts = seen.indirect.is_none_or(|indirect| indirect.team != seen.team);
        self.path.end == End::Goal { is_ours: true } && self.theirs.is_none() && counts
    }

    /// Whether its own legs are in the way of a kick at their goal, and it can mend that in time.
    fn has_time_to_go_round(&self, view: &TeamView) -> bool {
        const WIDEST_KICK_RADIANS: f64 = 2.0;
        const SPARE_TICKS: f64 = 5.5;
        /// By then any ball is slow.
        const SLOWING_TICKS: f64 = 12.0;
        let Some(ours) = self.ours else {
            return false;
        };
        let (to_ball, to_goal) =
            (ours.spot - view.me().position, view.goal_attacked_by(true) - ours.spot);
        let excess = angle_between(to_ball, to_goal).abs() - WIDEST_KICK_RADIANS;
        let ticks_to_go_round = excess * view.gait.kick_range / view.gait.sideways;
        let will_be_slow =
            view.ball.velocity.length() < view.gait.sideways || ours.tick > SLOWING_TICKS;
        excess > 0.0 && will_be_slow && self.lead_ticks() > ticks_to_go_round + SPARE_TICKS
    }

    fn go_for_ball(&self, view: &TeamView, meeting: Meeting) -> Destination {
        const STEP_RADIANS: f64 = 1.2;
        let (direct, ball) = (run_at_ball(view, meeting), meeting.spot);
        if !self.has_time_to_go_round(view) {
            return direct;
        }
        let from_ball = direct.spot - ball;
        let to_behind = angle_between(from_ball, ball - view.goal_attacked_by(true));
        Destination::stand(
            ball + rotated(from_ball, to_behind.clamp(-STEP_RADIANS, STEP_RADIANS)),
            ball,
        )
    }

    /// Into the path of a shot that nobody can kick away, if this robot has any hope of that.
    fn save(&self, view: &TeamView) -> Option<Destination> {
        const HOPELESS_TICKS: f64 = 8.0;
        let me = view.me();
        if self.path.end != (End::Goal { is_ours: false }) || self.ours.is_some() {
            return None;
        }
        let stretches = self.path.balls.windows(2).enumerate();
        let options = stretches.filter(|(_, ends)| ends[1].z < view.head_z).map(|(tick, ends)| {
            let spot = nearest_on_line(ends[0].position, ends[1].position, me.position);
            (me.ticks_to_walk(&view.gait, spot, view.touch_range) - tick as f64, spot)
        });
        let (lateness, spot) = least(options, |(lateness, _)| *lateness)?;
        let runs_through = lateness > -1.0 && me.position.distance_to(spot) > view.gait.radius;
        let destination = Destination { spot, look_at: view.ball.position, runs_through };
        (lateness < HOPELESS_TICKS).then_some(destination)
    }
}

/// The robot that is soonest in front of an opponent's kick, and where it goes. Nobody blocks
/// a harmless kick while all are needed to mark.
fn block(view: &TeamView, next: NextKick) -> Option<(usize, Destination)> {
    /// It stands this much farther from a kick that cannot score, so that a feint fails.
    const STAND_OFF: f64 = 1.4;
    let (stance, kick) = (&view.stance, next.meeting);
    let from_goal = kick.spot.distance_to(view.own_goal());
    let is_harmless =
        view.restart().is_some() || from_goal > stance.blocking_limit * view.ranges.chip;
    let team_size = view.seen.team_size;
    if is_harmless && team_size > 1 && roles::threats(view, next, true).len() + 1 >= team_size {
        return None;
    }
    let can_score = from_goal < view.ranges.longest && view.may_score(false, kick.spot, kick.tick);
    let mut gap = stance.blocking_gap * view.gait.radius * if can_score { 1.0 } else { STAND_OFF };
    if view.restart().is_some() {
        gap = gap.max(view.seen.laws.keep_away_r as f64 + view.gait.radius / 5.0);
    }
    let in_line = roles::blocking_spot(view, kick.spot, gap);
    let spot =
        in_line + (in_line - kick.spot).left().with_length(stance.blocking_lean * view.gait.radius);
    let soonest = least(view.team(true), |mate| mate.ticks_to_walk(&view.gait, spot, 0.0))?;
    Some((soonest.seat, Destination::stand(spot, kick.spot)))
}

/// Whether a kick that this robot orders now lands. The margins allow for rounding.
pub(super) fn can_kick(view: &TeamView, path: &Path) -> bool {
    let (me, gait, ball) = (view.me(), &view.gait, path.at(1));
    let to_ball = ball.position - me.position;
    view.seen.phase == Phase::Play
        && view.my_mode() == Mode::Walking
        && ball.z < gait.kickable_z - 2.0
        && to_ball.length() < gait.kick_range - 2.0
        && angle_between(me.facing, to_ball).abs() < gait.half_kick_arc - 0.01
}

/// Straight to where this robot can strike the ball.
pub(super) fn run_at_ball(view: &TeamView, meeting: Meeting) -> Destination {
    const SPARE_TICKS: f64 = 1.5;
    let (me, gait, ball) = (view.me(), &view.gait, meeting.spot);
    let from_ball = (me.position - ball).with_length((gait.kick_range + view.touch_range) / 2.0);
    let walk_ticks = me.ticks_to_walk(gait, ball, gait.kick_range);
    let is_in_a_hurry = walk_ticks > 0.0 && walk_ticks > meeting.tick - SPARE_TICKS;
    Destination { spot: ball + from_ball, look_at: ball, runs_through: is_in_a_hurry }
}
