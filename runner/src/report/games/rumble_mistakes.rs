//! Puts a mistake in Robot Rumble into words.

use botliga_games::rumble::{Cause, Event, Exit, Facet, Frame, RobotView};

use super::rumble::{Rumble, is_stranded};
use crate::report::analysis::{Comparison, Mistake, Seen, events_in, point};

/// A smaller difference in heading does not explain a mistake.
const FACING_AWAY_DEGREES: f64 = 25.0;

/// A kind of mistake, the seat that made it, and the rest of a description that names that seat.
type Finding = (&'static str, usize, String);

/// The first of these that fits: going out, staying down, a blow taken, a blow missed, a bad place.
pub(super) fn explain(comparison: &Comparison<Rumble>) -> Mistake {
    let (kind, seat, rest) = went_out(comparison)
        .or_else(|| stayed_upside_down(comparison))
        .or_else(|| took_a_blow(comparison))
        .or_else(|| missed_a_blow(comparison))
        .unwrap_or_else(|| bad_place(comparison));
    Mistake { kind, seat: Some(seat), description: format!("The robot of seat {seat} {rest}") }
}

fn went_out(Comparison { team, coach, real, coached, .. }: &Comparison<Rumble>) -> Option<Finding> {
    let last = &coached.last()?.frame;
    events_in(real).find_map(|(event, frame)| match *event {
        Event::Out { seat, how } if frame.robots[seat].team == *team && !last.robots[seat].out => {
            Some(match how {
                Exit::CountedOut => (
                    "counted_out",
                    seat,
                    format!("was counted out. `{coach}` would have got it moving."),
                ),
                _ => (
                    "over_the_rail",
                    seat,
                    format!("went over the rail. `{coach}` would have kept it in the box."),
                ),
            })
        }
        _ => None,
    })
}

fn stayed_upside_down(comparison: &Comparison<Rumble>) -> Option<Finding> {
    let (real, coached) = comparison.last_frames();
    let lies_still = |robot: &RobotView| is_stranded(robot) && robot.righting_ticks == 0;
    let robot = own_robots(comparison).find(|robot| {
        let seat = robot.seat;
        lies_still(robot) && lies_still(&real.robots[seat]) && !lies_still(&coached.robots[seat])
    })?;
    Some((
        "stayed_upside_down",
        robot.seat,
        "lay upside down, and did not use `srimech`.".to_owned(),
    ))
}

/// The hardest hit that the team took, if under the coach it would have taken under half as much in all.
fn took_a_blow(comparison: &Comparison<Rumble>) -> Option<Finding> {
    let Comparison { team, coach, real, coached, .. } = comparison;
    let (real_hits, coached_hits) =
        (hits(real, |own| own == *team), hits(coached, |own| own == *team));
    let hit = real_hits.iter().max_by_key(|hit| hit.damage)?;
    if 2 * total(&coached_hits) > total(&real_hits) || total(&real_hits) < missed_damage(comparison)
    {
        return None;
    }
    let (kind, what) = match (hit.cause, hit.facet) {
        (Cause::Wall, _) => ("hit_a_wall", "hit a wall".to_owned()),
        (Cause::Landing, _) => ("was_thrown", "was thrown, and landed hard".to_owned()),
        (Cause::Rebound, _) => ("hit_a_wedge", "put its spinner into a wedge".to_owned()),
        (_, Facet::Front) => ("met_a_blow_head_on", "met a blow head on".to_owned()),
        (_, Facet::Top | Facet::Bottom) => {
            ("stood_in_reach", format!("was hit on the {}", hit.facet.name()))
        }
        (_, facet) => ("showed_its_side_or_back", format!("was hit on the {}", facet.name())),
    };
    let (taken, avoidable) = (total(&real_hits), total(&coached_hits));
    Some((
        kind,
        hit.seat,
        format!(
            "{what}. The team took {taken} damage, and `{coach}` would have taken {avoidable}."
        ),
    ))
}

fn missed_a_blow(comparison: &Comparison<Rumble>) -> Option<Finding> {
    let Comparison { team, coach, real, coached, .. } = comparison;
    let (real_hits, coached_hits) =
        (hits(real, |own| own != *team), hits(coached, |own| own != *team));
    let is_own = |seat: &usize| comparison.first_frame().robots[*seat].team == *team;
    let seat = coached_hits.iter().max_by_key(|hit| hit.damage)?.by.filter(is_own)?;
    let (dealt, possible) = (total(&real_hits), total(&coached_hits));
    let rest = format!(
        "missed a chance to strike. The team did {dealt} damage, and `{coach}` would have done {possible}."
    );
    (possible > 2 * dealt).then_some(("missed_a_chance", seat, rest))
}

/// Blames the robot that ended furthest from where the coach would have taken it.
fn bad_place(comparison: &Comparison<Rumble>) -> Finding {
    let (coach, (real, coached)) = (comparison.coach, comparison.last_frames());
    let place = |frame: &Frame, seat: usize| point(frame.robots[seat].x, frame.robots[seat].y);
    let metres_apart = |seat: usize| place(real, seat).distance_to(place(coached, seat)) / 1000.0;
    let seats = own_robots(comparison).map(|robot| robot.seat);
    let seat = seats
        .max_by(|left, right| metres_apart(*left).total_cmp(&metres_apart(*right)))
        .unwrap_or_default();
    let (away, better) = (degrees_from_enemy(real, seat), degrees_from_enemy(coached, seat));
    if away - better > FACING_AWAY_DEGREES {
        let rest = format!(
            "ended up facing {away:.0}° away from its enemy. `{coach}` would have kept that to {better:.0}°."
        );
        return ("faced_away", seat, rest);
    }
    if real.robots[seat].weapon_energy * 2 < coached.robots[seat].weapon_energy {
        return (
            "weapon_not_ready",
            seat,
            format!("had little energy in its spinner. `{coach}` would have spun it up."),
        );
    }
    let metres = metres_apart(seat);
    (
        "bad_approach",
        seat,
        format!("drove into a bad position. `{coach}` would have been {metres:.1} m from there."),
    )
}

fn own_robots(comparison: &Comparison<Rumble>) -> impl Iterator<Item = &RobotView> {
    comparison
        .first_frame()
        .robots
        .iter()
        .filter(|robot| robot.team == comparison.team && !robot.out)
}

/// The angle between a robot's heading and the way to its nearest enemy.
fn degrees_from_enemy(frame: &Frame, seat: usize) -> f64 {
    let own = &frame.robots[seat];
    let enemies = frame.robots.iter().filter(|robot| robot.team != own.team && !robot.out);
    let offsets = enemies.map(|enemy| point(enemy.x - own.x, enemy.y - own.y));
    let nearest = offsets.min_by(|left, right| left.length().total_cmp(&right.length()));
    let turn =
        nearest.map_or(0.0, |way| way.degrees() - (own.heading as f64 / 1000.0).to_degrees());
    ((turn + 180.0).rem_euclid(360.0) - 180.0).abs()
}

struct Hit {
    seat: usize,
    by: Option<usize>,
    cause: Cause,
    facet: Facet,
    damage: i64,
}

/// The hits on the robots of some teams.
fn hits(turns: &[Seen<Rumble>], is_wanted_team: impl Fn(usize) -> bool) -> Vec<Hit> {
    let hits = events_in(turns).filter_map(|(event, frame)| match *event {
        Event::Hit { seat, by, cause, facet, damage, .. }
            if is_wanted_team(frame.robots[seat].team) =>
        {
            Some(Hit { seat, by, cause, facet, damage })
        }
        _ => None,
    });
    hits.collect()
}

fn total(hits: &[Hit]) -> i64 {
    hits.iter().map(|hit| hit.damage).sum()
}

/// How much more damage the enemies would have taken under the coach.
fn missed_damage(Comparison { team, real, coached, .. }: &Comparison<Rumble>) -> i64 {
    total(&hits(coached, |own| own != *team)) - total(&hits(real, |own| own != *team))
}
