//! Oriented boxes and discs, and how they meet.

use std::cmp::Ordering;

use botliga_engine::geometry::{UNIT, Vec2};

use super::{Chassis, Facet, Spec};

/// A shape on the floor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hull {
    pub centre: Vec2,
    /// Of length [`UNIT`].
    pub forward: Vec2,
    /// Half the length and half the width.
    pub half: Vec2,
    pub is_disc: bool,
}

/// How far apart two hulls are.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    /// Negative when they overlap.
    pub mm: i64,
    /// The way out for the second hull, of length [`UNIT`].
    pub normal: Vec2,
}

impl Hull {
    pub fn new(spec: &Spec, centre: Vec2, heading_mrad: i64) -> Self {
        let (length_mm, width_mm) = spec.footprint_mm();
        Self {
            centre,
            forward: Vec2::direction(heading_mrad),
            half: Vec2::new(length_mm, width_mm) / 2,
            is_disc: spec.chassis == Chassis::Round,
        }
    }

    pub fn nose(&self) -> Vec2 {
        self.centre + self.forward.scaled(self.half.x, UNIT)
    }

    /// The rectangle from the centre to `reach_mm` past the nose.
    pub fn zone_ahead(&self, reach_mm: i64, half_width_mm: i64) -> Self {
        let half_length_mm = (self.half.x + reach_mm) / 2;
        Self {
            centre: self.centre + self.forward.scaled(half_length_mm, UNIT),
            forward: self.forward,
            half: Vec2::new(half_length_mm, half_width_mm),
            is_disc: false,
        }
    }

    /// How far the hull reaches from its centre in a direction.
    pub fn extent_mm(&self, direction: Vec2) -> i64 {
        if self.is_disc {
            return self.half.x;
        }
        let (ahead, aside) = (direction.dot(self.forward), direction.dot(self.forward.left()));
        (ahead.abs() * self.half.x + aside.abs() * self.half.y) / (UNIT * UNIT)
    }

    /// No part of the hull is farther than this from its centre.
    pub fn bound_mm(&self) -> i64 {
        self.half.x.max(self.half.y) * 3 / 2
    }

    /// A cheap test that is never false of hulls within `margin_mm`.
    fn may_be_near(&self, other: &Self, margin_mm: i64) -> bool {
        (other.centre - self.centre).is_within(self.bound_mm() + other.bound_mm() + margin_mm)
    }

    /// The gap, if it is no more than `margin_mm`.
    pub fn gap_within(&self, other: &Self, margin_mm: i64) -> Option<Gap> {
        let gap = self.may_be_near(other, margin_mm).then(|| self.gap(other));
        gap.filter(|gap| gap.mm <= margin_mm)
    }

    /// The side that faces a place outside the hull, as if the hull were upright.
    pub fn facet_towards(&self, place: Vec2) -> Facet {
        let own = self.own_axes(place - self.centre);
        let is_at_an_end = own.x.abs() - self.half.x >= own.y.abs() - self.half.y;
        match (is_at_an_end, own.x >= 0, own.y >= 0) {
            (true, true, _) => Facet::Front,
            (true, false, _) => Facet::Back,
            (false, _, true) => Facet::Left,
            (false, _, false) => Facet::Right,
        }
    }

    /// The point of the hull's outline, or inside it, that is nearest to a place.
    pub fn nearest_to(&self, place: Vec2) -> Vec2 {
        let offset = place - self.centre;
        if self.is_disc {
            return self.centre + offset.limited_to(self.half.x);
        }
        let own = self.own_axes(offset).clamped(self.half);
        self.centre + (self.forward * own.x + self.forward.left() * own.y).scaled(1, UNIT)
    }

    /// A vector as its extents forward and to the left.
    fn own_axes(&self, vector: Vec2) -> Vec2 {
        Vec2::new(vector.along(self.forward), vector.along(self.forward.left()))
    }

    /// The widest gap along any axis that could separate the two.
    fn gap(&self, other: &Self) -> Gap {
        let (own, others) = (self.gap_along_own_axes(other), other.gap_along_own_axes(self));
        match own.mm.cmp(&others.mm) {
            Ordering::Greater => own,
            Ordering::Less => Gap { normal: -others.normal, ..others },
            // Equal gaps share the normal, so that it does not matter which hull is asked.
            Ordering::Equal if own.normal == others.normal => own,
            Ordering::Equal => {
                Gap { normal: (own.normal - others.normal).with_length(UNIT), ..own }
            }
        }
    }

    /// A box's axes are its sides, and a disc's is the line to the other hull.
    fn gap_along_own_axes(&self, other: &Self) -> Gap {
        let gap_along = |axis: Vec2, own_extent_mm: i64| {
            let distance_mm = (other.centre - self.centre).along(axis);
            Gap {
                mm: distance_mm.abs() - own_extent_mm - other.extent_mm(axis),
                normal: if distance_mm < 0 { -axis } else { axis },
            }
        };
        if self.is_disc {
            // Scaled up first, because a length is rounded down to a whole number.
            let towards = (other.nearest_to(self.centre) - self.centre) * 64;
            let is_inside = towards == Vec2::ZERO;
            let axis = if is_inside { self.forward } else { towards.with_length(UNIT) };
            return gap_along(axis, self.half.x);
        }
        let ends = gap_along(self.forward, self.half.x);
        let sides = gap_along(self.forward.left(), self.half.y);
        if sides.mm > ends.mm { sides } else { ends }
    }
}
