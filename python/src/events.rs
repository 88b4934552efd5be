//! Counts what each learner's seat did, and what happened to it.

use botliga_games::{Events, GameKind, classic, rumble, soccer};

use crate::plan::Plan;
use crate::seats::Driver;

const SOCCER: &[&str] = &["goal", "own_goal", "kick", "whiff", "touch", "save", "fall", "foul"];
const RUMBLE: &[&str] =
    &["hit", "damage_dealt", "damage_taken", "fire", "miss", "launch", "latch", "out"];
const CLASSIC: &[&str] = &["goal", "own_goal", "kick", "catch", "offside"];

pub fn names(game: GameKind) -> &'static [&'static str] {
    match game {
        GameKind::Soccer => SOCCER,
        GameKind::Rumble => RUMBLE,
        GameKind::Classic => CLASSIC,
        _ => &[],
    }
}

/// Adds a turn's events to `counts`, which has a number for each name in each learner's row.
pub fn count(events: &Events, plan: &Plan, counts: &mut [i64]) {
    let names = plan.event_names;
    let mut add = |name: &str, seat: usize, amount: i64| {
        if let Driver::Learner(row) = plan.drivers[seat]
            && let Some(column) = names.iter().position(|known| *known == name)
        {
            counts[row * names.len() + column] += amount;
        }
    };
    let lineup = &plan.lineup;
    match events {
        Events::Soccer(events) => events.iter().for_each(|it| in_soccer(it, lineup, &mut add)),
        Events::Rumble(events) => events.iter().for_each(|it| in_rumble(it, &mut add)),
        Events::Classic(events) => events.iter().for_each(|it| in_classic(it, lineup, &mut add)),
        _ => {}
    }
}

fn goal_name(scoring_team: usize, last_touchers_team: usize) -> &'static str {
    if scoring_team == last_touchers_team { "goal" } else { "own_goal" }
}

fn in_soccer(event: &soccer::Event, lineup: &[usize], add: &mut impl FnMut(&str, usize, i64)) {
    use soccer::Event;
    match *event {
        Event::Goal { team, seat: Some(seat) } => add(goal_name(team, lineup[seat]), seat, 1),
        Event::Kick { seat } => add("kick", seat, 1),
        Event::Whiff { seat } => add("whiff", seat, 1),
        Event::Touch { seat, .. } => add("touch", seat, 1),
        Event::Save { seat } => add("save", seat, 1),
        Event::Fall { seat } => add("fall", seat, 1),
        Event::Foul { seat, .. } => add("foul", seat, 1),
        _ => {}
    }
}

fn in_rumble(event: &rumble::Event, add: &mut impl FnMut(&str, usize, i64)) {
    use rumble::Event;
    match *event {
        Event::Hit { seat, by, damage, .. } => {
            add("damage_taken", seat, damage);
            if let Some(by) = by.filter(|by| *by != seat) {
                add("hit", by, 1);
                add("damage_dealt", by, damage);
            }
        }
        Event::Fire { seat, .. } => add("fire", seat, 1),
        Event::Miss { seat } => add("miss", seat, 1),
        Event::Launch { by, .. } => add("launch", by, 1),
        Event::Latch { seat, .. } => add("latch", seat, 1),
        Event::Out { seat, .. } => add("out", seat, 1),
        _ => {}
    }
}

fn in_classic(event: &classic::Event, lineup: &[usize], add: &mut impl FnMut(&str, usize, i64)) {
    use classic::Event;
    match *event {
        Event::Goal { team, seat: Some(seat) } => add(goal_name(team, lineup[seat]), seat, 1),
        Event::Kick { seat } => add("kick", seat, 1),
        Event::Catch { seat } => add("catch", seat, 1),
        Event::Offside { seat } => add("offside", seat, 1),
        _ => {}
    }
}
