//! Ways in which a team that leads may try to keep the ball from everybody.

use botliga_games::classic::{Action, Mode, Observation, PlayerView, Push};
use botliga_games::point::Point;
use botliga_games::{self as games, GameKind, HouseBot, State};

use crate::series::{Entrant, house};

/// A team that plays as `pro` until it is nearer to the ball than its opponents, and then stalls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tactic {
    /// What the player on the ball does.
    pub holder: Holder,
    /// How many team-mates stand round the ball. The others play as `pro`.
    pub guards: usize,
    /// How far from the ball they stand.
    pub radius_cm: i64,
}

/// What the player on the ball does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holder {
    /// There is none: the ball lies untouched among the guards.
    Absent,
    /// He stands, and keeps his back to the nearest opponent.
    TurnsAway,
    /// He carries the ball round the field.
    WalksAround,
    /// He carries the ball to a corner, and turns away there.
    WalksToCorner,
    /// He turns away, and passes as `pro` just before the referee would whistle.
    PassesLate,
    /// He carries the ball to his goalkeeper, who catches it, drops it and catches it again.
    CatchesAgain,
}

impl Holder {
    /// Every kind.
    pub const ALL: [Self; 6] = [
        Self::Absent,
        Self::TurnsAway,
        Self::WalksAround,
        Self::WalksToCorner,
        Self::PassesLate,
        Self::CatchesAgain,
    ];
}

/// The tactics that a rival would think of first.
pub const KNOWN: [(&str, Tactic); 8] = [
    ("ring", Tactic { holder: Holder::Absent, guards: 7, radius_cm: 170 }),
    ("wide ring", Tactic { holder: Holder::Absent, guards: 11, radius_cm: 260 }),
    ("huddle", Tactic { holder: Holder::TurnsAway, guards: 10, radius_cm: 120 }),
    ("moving ring", Tactic { holder: Holder::WalksAround, guards: 10, radius_cm: 250 }),
    ("corner shield", Tactic { holder: Holder::WalksToCorner, guards: 8, radius_cm: 220 }),
    ("lone shield", Tactic { holder: Holder::TurnsAway, guards: 0, radius_cm: 0 }),
    ("late passes", Tactic { holder: Holder::PassesLate, guards: 0, radius_cm: 0 }),
    ("keeper's catch", Tactic { holder: Holder::CatchesAgain, guards: 0, radius_cm: 0 }),
];

impl Entrant for Tactic {
    fn act(&self, state: &State, seat: usize) -> games::Action {
        let observation = state.observe(seat);
        let games::Observation::Classic(seen) = &observation else {
            panic!("this is a tactic for Classic");
        };
        self.stall(seen).map_or_else(|| pro().act(&observation), Into::into)
    }
}

impl Tactic {
    /// `None` where the player plays as `pro`.
    fn stall(&self, seen: &Observation) -> Option<Action> {
        if !is_our_ball(seen) {
            return None;
        }
        if self.holder == Holder::CatchesAgain && me(seen).keeper && seen.mode == Mode::Play {
            return Some(catch_again(seen));
        }
        let mut nearest_first: Vec<&PlayerView> = team(seen, seen.team).collect();
        nearest_first.sort_by_key(|player| from_ball_cm(seen, player));
        let holders = usize::from(self.holder != Holder::Absent);
        if seen.ball.controller == seen.you as i64 || nearest_first[..holders].contains(&me(seen)) {
            return self.hold(seen);
        }
        let mut guards: Vec<_> =
            nearest_first.into_iter().skip(holders).take(self.guards).collect();
        // They keep their order round the ball, so that they do not cross each other's way.
        guards.sort_by_key(|guard| (place(guard) - ball(seen)).degrees() as i64);
        let index = guards.iter().position(|guard| guard.seat == seen.you)?;
        let degrees = 360.0 * (index as f64 + 0.5) / guards.len() as f64 - 180.0;
        Some(run_to(seen, ball(seen) + Point::polar(self.radius_cm as f64, degrees)))
    }

    fn hold(&self, seen: &Observation) -> Option<Action> {
        if seen.ball.controller != seen.you as i64 {
            return None;
        }
        // It lets its own restarts run to their end. A goalkeeper's helper needs a head start.
        if seen.mode.is_restart() && self.holder != Holder::CatchesAgain {
            let must_kick = self.holder == Holder::PassesLate && seen.mode_ticks < 3;
            return (!must_kick).then(|| drive(ball(seen) - place(me(seen)), 0));
        }
        let here = place(me(seen));
        match self.holder {
            Holder::Absent | Holder::TurnsAway => Some(turn_away(seen)),
            Holder::WalksAround => {
                let in_own_half = Point::new(seen.own_goal_x as f64 / 2.0, 0.0);
                let on_circle = (here - in_own_half).with_length(1500.0);
                Some(drive(in_own_half + on_circle + on_circle.left() * 0.3 - here, 100))
            }
            Holder::WalksToCorner => {
                let corner = Point::new(seen.own_goal_x as f64 * 0.96, 3050_f64.copysign(here.y));
                let is_there = here.distance_to(corner) < 100.0;
                Some(if is_there { turn_away(seen) } else { drive(corner - here, 100) })
            }
            Holder::PassesLate => {
                let is_time = seen.hold_ticks[seen.team] + 15 >= seen.caps.max_hold_ticks;
                (seen.caps.max_hold_ticks == 0 || !is_time).then(|| turn_away(seen))
            }
            Holder::CatchesAgain => {
                let keeper = team(seen, seen.team).find(|player| player.keeper)?;
                Some(drive(place(keeper) - here, 100))
            }
        }
    }
}

fn pro() -> HouseBot {
    static PRO: std::sync::OnceLock<HouseBot> = std::sync::OnceLock::new();
    *PRO.get_or_init(|| house(GameKind::Classic, "pro"))
}

fn is_our_ball(seen: &Observation) -> bool {
    let nearest_cm = |side| team(seen, side).map(|player| from_ball_cm(seen, player)).min();
    match seen.mode {
        Mode::Play => nearest_cm(seen.team) <= nearest_cm(1 - seen.team),
        mode => mode.is_restart() && seen.restart_team == seen.team as i64,
    }
}

fn turn_away(seen: &Observation) -> Action {
    let here = place(me(seen));
    let nearest =
        team(seen, 1 - seen.team).min_by_key(|rival| here.distance_to(place(rival)) as i64);
    drive(nearest.map_or(Point::ZERO, |rival| here - place(rival)), 0)
}

/// The others are kept away while he holds the ball, so he drops it only for a moment.
fn catch_again(seen: &Observation) -> Action {
    let drops_it = seen.ball.held && seen.turn.is_multiple_of(seen.caps.grab_ticks.max(2) / 2);
    Action { catch: true, kick: drops_it.then(Push::default), ..Action::default() }
}

/// Runs to a spot, and holds it with full force against anybody who pushes.
fn run_to(seen: &Observation, spot: Point) -> Action {
    let me = me(seen);
    let way = spot - place(me) - Point::new(me.vx as f64, me.vy as f64) * 0.5;
    drive(way, way.length() as i64)
}

fn drive(way: Point, force: i64) -> Action {
    Action { drive: Some(Push { dir: way.degrees().round() as i64, force }), ..Action::default() }
}

fn team(seen: &Observation, team: usize) -> impl Iterator<Item = &PlayerView> {
    seen.players.iter().filter(move |player| player.team == team)
}

fn me(seen: &Observation) -> &PlayerView {
    &seen.players[seen.you]
}

fn place(player: &PlayerView) -> Point {
    Point::new(player.x as f64, player.y as f64)
}

fn ball(seen: &Observation) -> Point {
    Point::new(seen.ball.x as f64, seen.ball.y as f64)
}

fn from_ball_cm(seen: &Observation, player: &PlayerView) -> i64 {
    place(player).distance_to(ball(seen)) as i64
}
