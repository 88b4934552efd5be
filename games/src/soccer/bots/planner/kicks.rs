//! Chooses a kick. Shots, passes, chips and clearances all come from one search: imagine a fan of
//! kicks, see who gets each ball and where, and then look closer round the best.

use std::f64::consts::TAU;

use arrayvec::ArrayVec;
use botliga_engine::Rng;
use botliga_engine::point::Point;

use super::flight::{Ball, End, Flight, Path};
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
struct Kick {
    /// Its direction, with length 1.
    way: Point,
    power: f64,
    loft: f64,
    worth: f64,
}

/// What all the kicks of one search share.
struct Search<'a> {
    view: &'a TeamView<'a>,
    /// The ball as the boot meets it.
    ball: Ball,
    /// Everyone, on the first turn that shows the ball struck.
    players: PerRobot<Player>,
    /// Of the kick that is being judged.
    path: Path,
}

/// The best kicks so far, with the best first.
struct Shortlist {
    kicks: ArrayVec<Kick, KICKS_IMPROVED>,
    room: usize,
}

/// The best kick that it finds for a ball that will be at `ball` when the boot lands.
pub(super) fn best(view: &TeamView, ball: Ball, nonce: u32) -> Option<Shoot> {
    let mut search = Search::new(view, ball);
    let mut rng = Rng::new(nonce.into());
    let room = if view.skill.changes_tried == 0 { 1 } else { KICKS_IMPROVED };
    let mut shortlist = Shortlist { kicks: ArrayVec::new(), room };
    search.try_all(&search.ways_to_goal(), &SHOTS, &mut shortlist);
    search.try_all(&search.ways_all_round(&mut rng), &STRIKES, &mut shortlist);
    let improved = shortlist.kicks.into_iter().map(|kick| search.improve(kick, &mut rng));
    let kick = least(improved, |kick| -kick.worth)?;
    let yaw_mrad = 1000.0 * angle_between(view.me().facing, kick.way);
    Some(Shoot {
        yaw: (yaw_mrad + rng.spread(view.skill.aim_error_mrad)).round() as i64,
        power: kick.power.round() as i64,
        loft: kick.loft.round() as i64,
    })
}

impl Shortlist {
    /// What a kick must be worth to get on the list.
    fn worth_to_beat(&self) -> f64 {
        self.kicks.get(self.room - 1).map_or(f64::NEG_INFINITY, |last| last.worth)
    }

    fn add(&mut self, kick: Kick) {
        self.kicks.truncate(self.room - 1);
        self.kicks.insert(self.kicks.partition_point(|listed| listed.worth >= kick.worth), kick);
    }
}

impl<'a> Search<'a> {
    fn new(view: &'a TeamView<'a>, ball: Ball) -> Self {
        let later = |player: &Player| match player.seat == view.you {
            true => Player { velocity: Point::ZERO, wait_ticks: 1.0, ..*player },
            false => Player {
                position: player.position + player.velocity * BLIND_TICKS,
                wait_ticks: (player.wait_ticks - BLIND_TICKS).max(0.0),
                ..*player
            },
        };
        let players = view.players.iter().map(later).collect();
        Self { view, ball, players, path: Path::EMPTY }
    }

    /// They have a random offset, so that play does not repeat.
    fn ways_all_round(&self, rng: &mut Rng) -> Vec<Point> {
        let directions = self.view.skill.directions;
        let first = rotated(Point::new(1.0, 0.0), rng.spread(TAU));
        let turns = (0..directions).map(|step| TAU * f64::from(step) / f64::from(directions));
        turns.map(|turn| rotated(first, turn)).filter(|way| self.is_safe(*way)).collect()
    }

    fn ways_to_goal(&self) -> Vec<Point> {
        let (view, goal) = (self.view, self.view.goal_attacked_by(true));
        let widest = view.half_mouth - 1.5 * view.model.radius;
        let is_in_range = self.ball.position.distance_to(goal) < view.ranges.longest;
        let targets = (0..GOAL_TARGETS).filter(|_| is_in_range).map(|step| {
            let share = 2.0 * f64::from(step) / f64::from(GOAL_TARGETS - 1) - 1.0;
            goal + Point::new(0.0, widest * share)
        });
        let ways = targets.map(|target| (target - self.ball.position).with_length(1.0));
        ways.filter(|way| self.is_safe(*way)).collect()
    }

    /// Judges every strike in every direction.
    fn try_all(&mut self, ways: &[Point], strikes: &[(f64, f64)], shortlist: &mut Shortlist) {
        for (power, loft) in strikes.iter().filter(|_| !ways.is_empty()) {
            let flight = Flight::new(&self.view.model, self.ball.z, *power, *loft);
            for way in ways {
                if let Some(kick) = self.judged(*way, &flight, shortlist.worth_to_beat()) {
                    shortlist.add(kick);
                }
            }
        }
    }

    /// Tries small changes to a kick, and keeps each that is better.
    fn improve(&mut self, mut best: Kick, rng: &mut Rng) -> Kick {
        const TURN: f64 = 0.08;
        const STRENGTH: f64 = 90.0;
        for _ in 0..self.view.skill.changes_tried {
            let way = rotated(best.way, rng.spread(TURN));
            let mut changed = |strength: f64| (strength + rng.spread(STRENGTH)).clamp(0.0, 1000.0);
            let (power, loft) = (changed(best.power), changed(best.loft));
            if self.is_safe(way) {
                let flight = Flight::new(&self.view.model, self.ball.z, power, loft);
                best = self.judged(way, &flight, best.worth).unwrap_or(best);
            }
        }
        best
    }

    /// `None` for a kick that is out of the question, or worth no more than `worth_to_beat`.
    ///
    /// Each stage can only lower the worth, so most kicks are dropped before the costly ones.
    fn judged(&mut self, way: Point, flight: &Flight, worth_to_beat: f64) -> Option<Kick> {
        let view = self.view;
        self.path.follow_kick(view, self.ball, way, flight);
        let path = &self.path;
        let is_goal = path.end == End::Goal { is_ours: true } && self.may_score();
        let is_hopeless = !is_goal && worth_to_beat >= position_worth::ONLY_A_GOAL_BEATS;
        if is_hopeless || self.ends_at_own_goal() {
            return None;
        }
        let first_of = |is_ours| first_meeting(view, view.part(&self.players, is_ours), path);
        // Nobody of ours stops a ball that is going in.
        let (ours, theirs) = ((!is_goal).then(|| first_of(true)).flatten(), first_of(false));
        let first = least([ours, theirs].into_iter().flatten(), |meeting| meeting.tick);
        let is_to_mate =
            |first: Meeting| first.seat != view.you && self.players[first.seat].is_ours;
        if !view.skill.passes && first.is_some_and(is_to_mate) {
            return None;
        }
        let if_clear = self.worth_of_race(ours, theirs, worth_to_beat)?;
        let free_ticks = first.map_or(path.balls.len(), |first| first.tick.ceil() as usize + 1);
        let block = blocks::likeliest(view, &self.players, self.ball, path, free_ticks);
        let if_blocked =
            (position_worth::of_place(view, true, block.place) - REBOUND_COST).min(if_clear);
        let worth = mix(if_blocked, if_clear, block.chance);
        (worth > worth_to_beat).then_some(Kick {
            way,
            power: flight.power,
            loft: flight.loft,
            worth,
        })
    }

    fn is_safe(&self, way: Point) -> bool {
        !self.hits_own_legs(way) && !self.risks_own_goal(way)
    }

    /// Whether the ball goes into our goal, or stops so near it that chasing it would put it in.
    /// It is no excuse that we could be first to such a ball.
    fn ends_at_own_goal(&self) -> bool {
        let (view, [left, right]) = (self.view, self.view.own_posts());
        let from_mouth = |ball: Point| nearest_on_line(left, right, ball).distance_to(ball);
        let last = self.path.last().position;
        let is_near_the_line = last.x < view.own_goal().x + view.gait.kick_range;
        let stops_near =
            || from_mouth(last) < view.gait.kick_range.min(from_mouth(self.ball.position));
        match self.path.end {
            End::Stops => is_near_the_line && stops_near(),
            end => end == End::Goal { is_ours: false },
        }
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

    /// `None` if it is no more than `worth_to_beat`.
    fn worth_of_race(
        &self,
        ours: Option<Meeting>,
        theirs: Option<Meeting>,
        worth_to_beat: f64,
    ) -> Option<f64> {
        /// The chance that an opponent fails to kick a shot away.
        const FUMBLE: f64 = 0.15;
        let (view, players) = (self.view, &self.players);
        let our_chance = match (ours, theirs) {
            (_, None) => 1.0,
            (None, _) if self.path.end == (End::Goal { is_ours: true }) => FUMBLE,
            (None, _) => 0.0,
            (Some(ours), Some(theirs)) => ramp(theirs.tick - ours.tick, -1.4, 3.0),
        };
        let if_won = match ours {
            _ if our_chance == 0.0 => 0.0,
            Some(ours) => {
                let is_dawdling = ours.spot.distance_to(self.ball.position) < view.gait.kick_range;
                let cost = if is_dawdling { DAWDLING_COST } else { 0.0 };
                position_worth::of_possession(view, players, true, ours) - cost
            }
            None => self.worth_of_exit(&self.path),
        };
        let if_better = |worth: f64| (worth > worth_to_beat).then_some(worth);
        let Some(theirs) = theirs.filter(|_| our_chance < 1.0) else {
            return if_better(if_won);
        };
        let with_loss = |their_worth: f64| if_better(mix(if_won, -their_worth, our_chance));
        with_loss(position_worth::without_shot(view, false, theirs.spot))?;
        with_loss(position_worth::of_possession(view, players, false, theirs))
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
            _ => their_restart,
        }
    }
}

/// The mean worth of something that gives `first` with `chance`, and otherwise `second`.
fn mix(first: f64, second: f64, chance: f64) -> f64 {
    chance * first + (1.0 - chance) * second
}
