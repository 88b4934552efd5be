//! What every house driver knows: who the enemy is, and how to steer.

use botliga_engine::geometry::{HALF_TURN_MRAD, QUARTER_TURN_MRAD, Vec2, wrap_mrad};

use crate::rumble::action::FULL_THROTTLE;
use crate::rumble::caps::{COMMON_CAPS, Caps, HALF_BOX_MM, HALF_RAIL_MM, TICKS_IN_A_SECOND};
use crate::rumble::hull::Hull;
use crate::rumble::view::CENTRE;
use crate::rumble::{Chassis, Drive, Facet, Observation, RobotView, Spec};

/// Steering aims to lose its error in this long.
const STEERING_MS: i64 = 250;
/// At this error or more, a robot turns on the spot.
const SPOT_TURN_MRAD: i64 = 1100;

/// A robot that has been built. Its places are measured from the middle of the box.
#[derive(Clone, Copy)]
pub(in crate::rumble) struct Fighter<'a> {
    pub view: &'a RobotView,
    pub spec: &'a Spec,
}

impl<'a> Fighter<'a> {
    /// `None` also for numbers that no fight gives, since an observation may come from a network.
    fn new(view: &'a RobotView) -> Option<Self> {
        const LIMIT: u64 = 100_000;
        let spec = view.spec.as_ref()?;
        let numbers = [
            view.x,
            view.y,
            view.vx,
            view.vy,
            view.heading,
            view.weapon_energy,
            spec.length,
            spec.width,
        ];
        let is_sound =
            spec.has_known_tiers() && numbers.iter().all(|number| number.unsigned_abs() <= LIMIT);
        is_sound.then_some(Self { view, spec })
    }

    pub fn position(&self) -> Vec2 {
        Vec2::new(self.view.x, self.view.y) - CENTRE
    }

    /// Where it will be if it keeps its velocity.
    pub fn position_in(&self, ticks: i64) -> Vec2 {
        self.position() + Vec2::new(self.view.vx, self.view.vy) * ticks / TICKS_IN_A_SECOND
    }

    fn hull_in(&self, ticks: i64) -> Hull {
        Hull::new(self.spec, self.position_in(ticks), self.view.heading)
    }

    /// How far it must turn to the left to face a place.
    pub fn bearing_mrad(&self, place: Vec2) -> i64 {
        wrap_mrad((place - self.position()).angle_mrad() - self.view.heading)
    }

    pub fn is_near_a_rail(&self) -> bool {
        self.position().x.abs() > COMMON_CAPS.centre_radius
    }

    pub fn is_stranded(&self) -> bool {
        self.view.inverted && self.spec.chassis != Chassis::LowWedge
    }

    /// A spinner's energy in percent, and 0 for other weapons.
    pub fn charge(&self) -> i64 {
        100 * self.view.weapon_energy / self.spec.full_energy().max(1)
    }

    pub fn has_working_spinner(&self) -> bool {
        self.spec.weapon.kind.is_spinner() && self.view.weapon_hp > 0
    }
}

/// A seat's robot and its nearest enemy.
pub(in crate::rumble) struct Matchup<'a> {
    /// The standard numbers of the rules in force.
    pub caps: &'static Caps,
    pub nonce: u32,
    pub me: Fighter<'a>,
    pub foe: Fighter<'a>,
}

impl<'a> Matchup<'a> {
    pub fn new(seen: &'a Observation) -> Option<Self> {
        let me = Fighter::new(seen.robots.get(seen.you)?)?;
        let enemies = seen.robots.iter().filter(|robot| robot.team != seen.team && !robot.out);
        let offset = |foe: &Fighter| foe.position() - me.position();
        let foe =
            enemies.filter_map(Fighter::new).min_by_key(|foe| offset(foe).length_squared())?;
        Some(Self { caps: Caps::of_rules(seen.rules), nonce: seen.nonce, me, foe })
    }

    /// From centre to centre.
    pub fn distance_mm(&self) -> i64 {
        (self.foe.position() - self.me.position()).length()
    }

    /// Whether the weapon will reach the enemy in so many ticks, if both keep going.
    pub fn will_reach(&self, ticks: i64) -> bool {
        let zone = self.me.spec.weapon_zone(&self.me.hull_in(ticks));
        zone.gap_within(&self.foe.hull_in(ticks), 0).is_some()
    }

    /// Whether the hulls can touch in the next tick, even if both robots speed up.
    pub fn may_touch_next_tick(&self) -> bool {
        const MARGIN_MM: i64 = 180;
        self.me.hull_in(1).gap_within(&self.foe.hull_in(1), MARGIN_MM).is_some()
    }

    /// Whether the enemy is caught on the weapon or the wedge.
    pub fn has_foe(&self) -> bool {
        self.me.view.holding == Some(self.foe.view.seat)
            || self.foe.view.wedged_by == Some(self.me.view.seat)
    }

    /// Whether it holds a robot that is not this enemy.
    pub fn is_holding_another(&self) -> bool {
        self.me.view.holding.is_some_and(|held| held != self.foe.view.seat)
    }

    /// Whether it is on the enemy's weapon or wedge, or against a rail.
    pub fn is_caught(&self) -> bool {
        let me = self.me.view;
        self.foe.view.holding == Some(me.seat) || me.wedged_by.is_some() || me.lever_ticks > 0
    }

    /// Whether the enemy's guard faces us.
    pub fn is_foe_guarding(&self) -> bool {
        self.foe.view.break_ticks == 0
            && !self.foe.is_stranded()
            && self.foe.hull_in(0).facet_towards(self.me.position()) == Facet::Front
    }

    /// The same turn, with too little throttle for strain when the enemy's guard is near.
    pub fn eased(&self, tracks: Drive) -> Drive {
        const NEAR_MM: i64 = 1600;
        const ROUNDING_MARGIN: i64 = 5;
        if self.distance_mm() > NEAR_MM || !self.is_foe_guarding() {
            return tracks;
        }
        let throttle = (tracks.left + tracks.right) / 2;
        let excess = (throttle - (self.caps.safe_throttle - ROUNDING_MARGIN)).max(0);
        Drive { left: tracks.left - excess, right: tracks.right - excess }
    }

    /// Pulls for the middle, nose first or tail first.
    pub fn struggle(&self) -> Drive {
        let error_mrad = self.me.bearing_mrad(Vec2::ZERO);
        if error_mrad.abs() <= QUARTER_TURN_MRAD {
            self.steer(error_mrad, FULL_THROTTLE)
        } else {
            self.steer(wrap_mrad(error_mrad + HALF_TURN_MRAD), -FULL_THROTTLE)
        }
    }

    pub fn drive_to(&self, place: Vec2) -> Drive {
        self.steer(self.me.bearing_mrad(place), FULL_THROTTLE)
    }

    /// At where the enemy is going to be.
    pub fn charge(&self) -> Drive {
        const WEAVE_MRAD: i64 = 250;
        const MOST_LEAD_TICKS: i64 = 4;
        const MM_PER_TICK_OF_LEAD: i64 = 1000;
        let lead_ticks = (self.distance_mm() / MM_PER_TICK_OF_LEAD).min(MOST_LEAD_TICKS);
        // The weave keeps two such drivers from always meeting nose to nose.
        let weave_mrad = i64::from(self.nonce) % (2 * WEAVE_MRAD + 1) - WEAVE_MRAD;
        let error_mrad = self.me.bearing_mrad(self.foe.position_in(lead_ticks));
        self.steer(error_mrad + weave_mrad, FULL_THROTTLE)
    }

    /// Keeps the nose on the enemy, at a throttle that may be 0 or backward.
    pub fn face_foe(&self, throttle: i64) -> Drive {
        self.steer(self.me.bearing_mrad(self.foe.position_in(1)), throttle)
    }

    /// Waits in the middle, which scores and is far from the rails, and gives ground only there.
    pub fn bide(&self) -> Drive {
        const WARY_MM: i64 = 3000;
        const STEP_BACK_MM: i64 = 1000;
        let radius_mm = self.caps.centre_radius;
        let behind = self.me.position() - Vec2::polar(STEP_BACK_MM, self.me.view.heading);
        if self.distance_mm() < WARY_MM {
            self.face_foe(if behind.is_within(radius_mm) { -FULL_THROTTLE } else { 0 })
        } else if self.me.position().is_within(radius_mm / 2) {
            self.face_foe(0)
        } else {
            self.drive_to(Vec2::ZERO)
        }
    }

    /// Drives a caught enemy to whichever rail takes less turning and travel.
    pub fn herd_to_rail(&self) -> Drive {
        const MM_PER_MRAD: i64 = 3;
        let caught = self.foe.position();
        let y = caught.y.clamp(-HALF_RAIL_MM / 2, HALF_RAIL_MM / 2);
        let cost_mm = |rail: &Vec2| {
            (*rail - caught).length() + MM_PER_MRAD * self.me.bearing_mrad(*rail).abs()
        };
        let (left, right) = (Vec2::new(-HALF_BOX_MM, y), Vec2::new(HALF_BOX_MM, y));
        let error_mrad = self.me.bearing_mrad(std::cmp::min_by_key(left, right, cost_mm));
        if self.me.view.holding.is_some() {
            return self.steer(error_mrad, FULL_THROTTLE);
        }
        // A wedge has no jaws: it must keep its nose on its load, and can only bend the path.
        const MOST_BEND_MRAD: i64 = 200;
        let bend_mrad = error_mrad.clamp(-MOST_BEND_MRAD, MOST_BEND_MRAD);
        self.steer(self.me.bearing_mrad(caught) + bend_mrad, FULL_THROTTLE)
    }

    /// Turns by `error_mrad`, and gives the more `throttle` the less there is to turn.
    pub fn steer(&self, error_mrad: i64, throttle: i64) -> Drive {
        let top_yaw = self.me.spec.by_drive_tier(self.caps.top_yaw);
        let wanted_yaw = error_mrad * 1000 / STEERING_MS;
        let turn = (wanted_yaw * FULL_THROTTLE / top_yaw).clamp(-FULL_THROTTLE, FULL_THROTTLE);
        let spare = FULL_THROTTLE - turn.abs();
        let forward = (throttle * (SPOT_TURN_MRAD - error_mrad.abs()).max(0) / SPOT_TURN_MRAD)
            .clamp(-spare, spare);
        Drive { left: forward - turn, right: forward + turn }
    }
}
