//! Chooses a kick. Shots, passes, chips and clearances all come from one search: imagine a fan of
//! kicks, see who gets each ball and where, and then look closer round the best.

use std::f64::consts::TAU;

use botliga_engine::Rng;
use botliga_engine::point::Point;

use super::flight::{Ball, End, Path, cut_at_end_line};
use super::reach::{Meeting, first_meeting};
use super::team_view::{Player, TeamView, angle_between, least, nearest_on_line, ramp, rotated};
use super::{blocks, position_worth};
use crate::soccer::{PerRobot, Shoot};

/// As (power, loft): from a touch to a drive along the ground, and then chips.
const STRIKES: [(f64, f64); 10] = [
    (250.0, 0.0),
    (380.0, 0.0),
    (520.0, 0.0),
    (720.0, 0.0),
    (1000.0, 0.0),
    (250.0, 900.0),
    (500.0, 900.0),
    (750.0, 950.0),
    (1000.0, 300.0),
    (1000.0, 950.0),
];
/// How many places between the posts it tries.
const GOAL_TARGETS: u32 = 9;
const SHOTS: [(f64, f64); 6] = [
    (1000.0, 0.0),
    (1000.0, 300.0),
    (1000.0, 820.0),
    (1000.0, 1000.0),
    (800.0, 950.0),
    (550.0, 950.0),
];
/// Others see where a kick goes only this many ticks after it is ordered.
const BLIND_TICKS: f64 = 2.0;
/// How many of the best kicks it tries to improve.
const KICKS_IMPROVED: usize = 4;
// What these cost, in goals.
const REBOUND_COST: f64 = 0.09;
const RESTART_COST: f64 = 0.13;
/// The referee takes away a ball that stays in one place.
const DAWDLING_COST: f64 = 0.03;

#[derive(Clone, Copy)]
pub(super) struct Kick {
    /// Its direction, with length 1.
    way: Point,
    power: f64,
    loft: f64,
    worth: f64,
}

impl Kick {
    pub fn command(&self, view: &TeamView) -> Shoot {
        let yaw_mrad = 1000.0 * angle_between(view.me().facing, self.way);
        let mut rng = Rng::new(u64::from(view.seen.nonce) + 1);
        Shoot {
            yaw: (yaw_mrad + rng.spread(view.skill.aim_error_mrad)).round() as i64,
            power: self.power.round() as i64,
            loft: self.loft.round() as i64,
        }
    }
}

/// What all the kicks of one search share.
struct Search<'a> {
    view: &'a TeamView<'a>,
    /// The ball as the boot meets it.
    ball: Ball,
    /// Everyone, on the first turn that shows the ball struck.
    players: PerRobot<Player>,
}

/// The best kick that it finds for a ball that will be at `ball` when the boot lands.
pub(super) fn best(view: &TeamView, ball: Ball) -> Option<Kick> {
    let search = Search::new(view, ball);
    let mut rng = Rng::new(view.seen.nonce.into());
    let mut kicks: Vec<Kick> = search.fan(&mut rng).chain(search.shots()).collect();
    kicks.sort_by(|left, right| right.worth.total_cmp(&left.worth));
    let improved = kicks.iter().take(KICKS_IMPROVED);
    least(improved.map(|kick| search.improve(*kick, &mut rng)), |kick| -kick.worth)
}

impl<'a> Search<'a> {
    fn new(view: &'a TeamView<'a>, ball: Ball) -> Self {
        let later = |player: &Player| match player.seat == view.seen.you {
            true => Player { velocity: Point::ZERO, wait_ticks: 1.0, ..*player },
            false => Player {
                position: player.position + player.velocity * BLIND_TICKS,
                wait_ticks: (player.wait_ticks - BLIND_TICKS).max(0.0),
                ..*player
            },
        };
        let players = view.players.iter().map(later).collect();
        Self { view, ball, players }
    }

    /// Every strike in directions all round. The directions have a random offset, so that play does not repeat.
    fn fan(&self, rng: &mut Rng) -> impl Iterator<Item = Kick> + use<'_, 'a> {
        let directions = self.view.skill.directions;
        let first = rotated(Point::new(1.0, 0.0), rng.spread(TAU));
        let turns = (0..directions).map(move |step| TAU * f64::from(step) / f64::from(directions));
        let ways = turns.map(move |turn| rotated(first, turn));
        ways.flat_map(|way| STRIKES.map(|(power, loft)| self.judged(way, power, loft))).flatten()
    }

    fn shots(&self) -> impl Iterator<Item = Kick> + use<'_, 'a> {
        let (view, goal) = (self.view, self.view.goal_attacked_by(true));
        let widest = view.half_mouth - 1.5 * view.model.radius;
        let is_in_range = self.ball.position.distance_to(goal) < view.ranges.longest;
        let targets = (0..GOAL_TARGETS).filter(move |_| is_in_range).map(move |step| {
            goal + Point::new(
                0.0,
                widest * (2.0 * f64::from(step) / f64::from(GOAL_TARGETS - 1) - 1.0),
            )
        });
        let ways = targets.map(|target| (target - self.ball.position).with_length(1.0));
        ways.flat_map(|way| SHOTS.map(|(power, loft)| self.judged(way, power, loft))).flatten()
    }

    /// Tries small changes to a kick, and keeps each that is better.
    fn improve(&self, mut best: Kick, rng: &mut Rng) -> Kick {
        const TURN: f64 = 0.08;
        const STRENGTH: f64 = 90.0;
        for _ in 0..self.view.skill.changes_tried {
            let way = rotated(best.way, rng.spread(TURN));
            let mut changed = |strength: f64| (strength + rng.spread(STRENGTH)).clamp(0.0, 1000.0);
            let (power, loft) = (changed(best.power), changed(best.loft));
            let tried = self.judged(way, power, loft);
            best = tried.filter(|tried| tried.worth > best.worth).unwrap_or(best);
        }
        best
    }

    /// `None` for a kick that is out of the question.
    fn judged(&self, way: Point, power: f64, loft: f64) -> Option<Kick> {
        let view = self.view;
        if self.hits_own_legs(way) || self.risks_own_goal(way) {
            return None;
        }
        let struck = view.model.kicked(self.ball, way, power, loft);
        let path = Path::new(view, cut_at_end_line(view, self.ball, struck));
        let team = |is_ours| self.players.iter().filter(move |player| player.is_ours == is_ours);
        // Nobody of ours stops a ball that is going in.
        let is_goal = path.end == End::Goal { is_ours: true } && self.may_score();
        let ours = (!is_goal).then(|| first_meeting(view, team(true), &path)).flatten();
        let theirs = first_meeting(view, team(false), &path);
        let first = least([ours, theirs].into_iter().flatten(), |meeting| meeting.tick);
        let is_to_mate =
            |first: Meeting| first.seat != view.seen.you && self.players[first.seat].is_ours;
        if !view.skill.passes && first.is_some_and(is_to_mate) {
            return None;
        }
        let free_ticks = first.map_or(path.balls.len(), |first| first.tick.ceil() as usize + 1);
        let block = blocks::likeliest(view, &self.players, self.ball, &path, free_ticks);
        let if_clear = self.worth_of_race(&path, ours, theirs);
        let if_blocked =
            (position_worth::of_place(view, true, block.place) - REBOUND_COST).min(if_clear);
        Some(Kick { way, power, loft, worth: mix(if_blocked, if_clear, block.chance) })
    }

    fn hits_own_legs(&self, way: Point) -> bool {
        const MARGIN_MM: f64 = 5.0;
        let to_ball = self.ball.position - self.view.me().position;
        to_ball.dot(way) < 0.0 && to_ball.cross(way).abs() <= self.view.touch_range + MARGIN_MM
    }

    /// Whether the kick goes so near to one of our posts that it could turn in.
    fn risks_own_goal(&self, way: Point) -> bool {
        let (view, ball) = (self.view, self.ball.position);
        let miss =
            |post: Point| nearest_on_line(ball, ball + way * view.corner.x, post).distance_to(post);
        view.own_posts().into_iter().any(|post| miss(post) < 3.0 * view.model.radius)
    }

    fn may_score(&self) -> bool {
        /// About how long a shot takes.
        const SHOT_TICKS: f64 = 4.0;
        self.view.may_score(true, self.ball.position, SHOT_TICKS)
    }

    fn worth_of_race(&self, path: &Path, ours: Option<Meeting>, theirs: Option<Meeting>) -> f64 {
        /// The chance that an opponent fails to kick a shot away.
        const FUMBLE: f64 = 0.15;
        let view = self.view;
        let won = |ours: Meeting| {
            let is_dawdling = ours.spot.distance_to(self.ball.position) < view.gait.kick_range;
            let cost = if is_dawdling { DAWDLING_COST } else { 0.0 };
            position_worth::of_possession(view, &self.players, true, ours) - cost
        };
        let lost = |theirs| -position_worth::of_possession(view, &self.players, false, theirs);
        match (ours, theirs) {
            (None, None) => self.worth_of_exit(path),
            (Some(ours), None) => won(ours),
            (None, Some(theirs)) if path.end == (End::Goal { is_ours: true }) => {
                mix(self.worth_of_exit(path), lost(theirs), FUMBLE)
            }
            (None, Some(theirs)) => lost(theirs),
            (Some(ours), Some(theirs)) => match ramp(theirs.tick - ours.tick, -1.4, 3.0) {
                0.0 => lost(theirs),
                1.0 => won(ours),
                chance => mix(won(ours), lost(theirs), chance),
            },
        }
    }

    fn worth_of_exit(&self, path: &Path) -> f64 {
        /// Of two shots that score, the quicker is safer.
        const COST_PER_TICK: f64 = 0.005;
        let (view, ball) = (self.view, path.last());
        let place = position_worth::of_place(view, true, ball.position);
        // Ground that is gained by kicking the ball out counts only in part.
        let their_restart = place.min(0.6 * place) - RESTART_COST;
        match path.end {
            End::Goal { is_ours: true } if self.may_score() => {
                let to_post = view.half_mouth - ball.position.y.abs();
                let to_frame = to_post.min(view.seen.goal_height as f64 - ball.z);
                let goal = 1.0 - COST_PER_TICK * path.balls.len() as f64;
                mix(goal, their_restart, ramp(to_frame / view.model.radius, 0.5, 1.5))
            }
            End::Goal { is_ours: false } => -1.0,
            _ => their_restart,
        }
    }
}

/// The mean worth of something that gives `first` with `chance`, and otherwise `second`.
fn mix(first: f64, second: f64, chance: f64) -> f64 {
    chance * first + (1.0 - chance) * second
}
