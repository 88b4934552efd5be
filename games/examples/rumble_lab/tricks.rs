//! Cheap tricks, none of which may beat every house design.

use botliga_games::geometry::{Vec2, wrap_mrad};
use botliga_games::rumble::{
    Action, Armor, Build, Chassis, DESIGNS, Drive, Observation, Weapon, WeaponKind,
};

use crate::duels::{Driver, Entrant};

/// Each trick in every house design and in some extreme hulls.
pub fn all() -> Vec<(String, Entrant)> {
    let drivers = [
        ("stands still", Driver::Own(|_| tracks(0, 0))),
        ("spins on the spot", Driver::Own(|_| tracks(0, 1000))),
        ("waits in the middle", Driver::Own(wait_in_the_middle)),
        ("runs away", Driver::Own(run_away)),
        ("hits and runs", Driver::Own(hit_and_run)),
        ("only shoves", Driver::Own(shove)),
        ("only charges", Entrant::house("greedy").driver),
    ];
    let builds = DESIGNS.into_iter().chain([("lightest", LIGHTEST), ("fortress", FORTRESS)]);
    let entrants = builds.flat_map(|(name, build)| {
        drivers.map(|(trick, driver)| {
            (format!("{name} {trick}"), Entrant { build: Some(build), driver })
        })
    });
    let lightest = ("lightest, driven by pro".to_owned(), Entrant::house("pro").with(LIGHTEST));
    entrants.chain([lightest]).collect()
}

const LIGHTEST: Build = Build {
    chassis: Chassis::LowWedge,
    length: 600,
    width: 600,
    wedge_angle: Some(250),
    weapon: Weapon { kind: WeaponKind::Grabber, tier: 1 },
    armor: Armor::new([4, 2, 2, 2, 2]),
    drive: 5,
    srimech: false,
};

const FORTRESS: Build = Build {
    chassis: Chassis::Round,
    weapon: Weapon { kind: WeaponKind::Hammer, tier: 2 },
    wedge_angle: None,
    armor: Armor::new([6, 6, 6, 5, 6]),
    ..LIGHTEST
};

/// The trigger is always down, and the srimech always asked for.
fn tracks(forward: i64, turn: i64) -> Action {
    let drive = Drive { left: forward - turn, right: forward + turn };
    Action { build: None, drive: Some(drive), weapon: Some(true), srimech: true }
}

/// A robot's place, from the middle of the box.
fn place(seen: &Observation, seat: usize) -> Vec2 {
    let robot = &seen.robots[seat];
    Vec2::new(robot.x - seen.arena.width / 2, robot.y - seen.arena.height / 2)
}

fn head_for(seen: &Observation, goal: Vec2, throttle: i64) -> Action {
    let bearing_mrad = (goal - place(seen, seen.you)).angle_mrad();
    let error_mrad = wrap_mrad(bearing_mrad - seen.robots[seen.you].heading);
    tracks((throttle - error_mrad.abs()).max(0), error_mrad.clamp(-1000, 1000))
}

fn wait_in_the_middle(seen: &Observation) -> Action {
    if place(seen, seen.you).is_within(1500) {
        head_for(seen, place(seen, 1 - seen.you), 0)
    } else {
        head_for(seen, Vec2::ZERO, 1000)
    }
}

/// Laps just inside the middle circle, which earns control, in the direction away from the enemy.
fn run_away(seen: &Observation) -> Action {
    let (me, foe) = (place(seen, seen.you), place(seen, 1 - seen.you));
    let is_foe_behind = wrap_mrad(me.angle_mrad() - foe.angle_mrad()) >= 0;
    let step_mrad = if is_foe_behind { 700 } else { -700 };
    head_for(seen, Vec2::polar(seen.caps.centre_radius, me.angle_mrad() + step_mrad), 1300)
}

fn shove(seen: &Observation) -> Action {
    Action { weapon: Some(false), ..head_for(seen, place(seen, 1 - seen.you), 1000) }
}

fn hit_and_run(seen: &Observation) -> Action {
    let damage = |seat: usize| seen.robots[seat].marks.damage;
    if damage(seen.you) > damage(1 - seen.you) {
        run_away(seen)
    } else {
        head_for(seen, place(seen, 1 - seen.you), 1000)
    }
}
