//! The plans that a searching bot tries.

use super::manoeuvres::Manoeuvre::{self, Attack, Escape, Face, Flank, Slant};
use crate::rumble::action::FULL_THROTTLE;

/// A manoeuvre, and the ticks after which an attack follows it.
pub(super) type Opening = (Manoeuvre, i64);

/// The ticks of an opening that no attack follows.
pub(super) const THROUGHOUT: i64 = i64::MAX;

const FORWARD: i64 = FULL_THROTTLE;
const BACKWARD: i64 = -FULL_THROTTLE;

/// Of plans that are equally good, a bot follows the first.
pub(super) const FEW_OPENINGS: &[Opening] =
    &[(Attack, 0), (Face(BACKWARD), 6), (Escape, 8), (Flank(1), 6), (Flank(-1), 6)];

/// The long retreats get out from under a hammer. The slants slide round an enemy that pushes back.
pub(super) const MANY_OPENINGS: &[Opening] = &[
    (Manoeuvre::Rush, 0),
    (Face(BACKWARD), 3),
    (Face(BACKWARD), 12),
    (Escape, 8),
    (Flank(1), 6),
    (Flank(-1), 6),
    (Attack, 12),
    (Slant(BACKWARD, 350), 11),
    (Slant(BACKWARD, -350), 11),
    (Slant(FORWARD, 300), 12),
    (Slant(FORWARD, -300), 12),
    (Slant(FORWARD, 600), 5),
    (Slant(FORWARD, -600), 5),
    (Face(BACKWARD), 7),
    (Face(FORWARD), 4),
];
