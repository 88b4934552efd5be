//! Integer vectors and angles. Every operation commutes with a half turn, so no side is favoured.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// π, rounded to an even number so that half and quarter turns are exact.
pub const HALF_TURN_MRAD: i64 = 3142;
/// A right angle, in milliradians.
pub const QUARTER_TURN_MRAD: i64 = HALF_TURN_MRAD / 2;
/// A whole circle, in milliradians.
pub const FULL_TURN_MRAD: i64 = HALF_TURN_MRAD * 2;
/// The length of a direction vector.
pub const UNIT: i64 = 1 << 16;

/// Division that rounds halves away from zero. `divisor` is positive.
#[inline]
pub const fn div_round(dividend: i64, divisor: i64) -> i64 {
    let half = if dividend < 0 { -(divisor / 2) } else { divisor / 2 };
    (dividend + half) / divisor
}

/// Exactly `square.isqrt()`, and several times as fast.
#[inline]
fn square_root(square: i64) -> i64 {
    // Below this a float holds the number, and its root is never rounded up to a whole one.
    const EXACT_BELOW: i64 = 1 << 52;
    if (0..EXACT_BELOW).contains(&square) { (square as f64).sqrt() as i64 } else { square.isqrt() }
}

/// The same angle, above `-HALF_TURN_MRAD` and up to `HALF_TURN_MRAD`.
#[inline]
pub fn wrap_mrad(angle_mrad: i64) -> i64 {
    HALF_TURN_MRAD - (HALF_TURN_MRAD - angle_mrad).rem_euclid(FULL_TURN_MRAD)
}

macro_rules! vector {
    ($(#[$meta:meta])* $name:ident { $($axis:ident),+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        pub struct $name {
            $(#[doc = concat!("Along ", stringify!($axis), ".")] pub $axis: i64,)+
        }

        impl $name {
            /// The vector of no length.
            pub const ZERO: Self = Self { $($axis: 0,)+ };

            /// The vector with these parts.
            #[inline]
            pub const fn new($($axis: i64),+) -> Self {
                Self { $($axis,)+ }
            }

            /// The dot product.
            #[inline]
            pub fn dot(self, other: Self) -> i64 {
                0 $(+ self.$axis * other.$axis)+
            }

            /// The square of the length, which is exact.
            #[inline]
            pub fn length_squared(self) -> i64 {
                self.dot(self)
            }

            /// The length, rounded down.
            #[inline]
            pub fn length(self) -> i64 {
                square_root(self.length_squared())
            }

            /// Whether it is no longer than `distance`.
            #[inline]
            pub fn is_within(self, distance: i64) -> bool {
                self.length_squared() <= distance * distance
            }

            /// Multiplied by a fraction, to the nearest whole numbers.
            #[inline]
            pub fn scaled(self, numerator: i64, denominator: i64) -> Self {
                Self { $($axis: div_round(self.$axis * numerator, denominator),)+ }
            }

            /// The same direction at about `length`. Zero stays zero.
            #[inline]
            pub fn with_length(self, length: i64) -> Self {
                self.scaled(length, self.length().max(1))
            }

            /// Shortened, if need be, to no more than `length`.
            #[inline]
            pub fn limited_to(self, length: i64) -> Self {
                if self.is_within(length) {
                    return self;
                }
                let length_rounded_up = square_root(self.length_squared() - 1) + 1;
                self * length / length_rounded_up
            }

            /// The signed extent along a `direction` of length [`UNIT`].
            #[inline]
            pub fn along(self, direction: Self) -> i64 {
                div_round(self.dot(direction), UNIT)
            }
        }

        impl Add for $name {
            type Output = Self;
            #[inline]
            fn add(self, other: Self) -> Self {
                Self { $($axis: self.$axis + other.$axis,)+ }
            }
        }

        impl Sub for $name {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self { $($axis: self.$axis - other.$axis,)+ }
            }
        }

        impl Neg for $name {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                Self { $($axis: -self.$axis,)+ }
            }
        }

        impl Mul<i64> for $name {
            type Output = Self;
            #[inline]
            fn mul(self, factor: i64) -> Self {
                Self { $($axis: self.$axis * factor,)+ }
            }
        }

        impl Div<i64> for $name {
            type Output = Self;
            #[inline]
            fn div(self, divisor: i64) -> Self {
                Self { $($axis: self.$axis / divisor,)+ }
            }
        }

        impl AddAssign for $name {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $name {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
}

vector! {
    /// A place or a direction on the ground.
    Vec2 { x, y }
}
vector! {
    /// A place or a direction in space. z is up.
    Vec3 { x, y, z }
}

impl Vec2 {
    /// The vector of length [`UNIT`] at an angle, counter-clockwise from +x.
    #[inline]
    pub fn direction(angle_mrad: i64) -> Self {
        // Folded into the first quarter without a branch, which no processor could predict.
        let angle_mrad = wrap_mrad(angle_mrad);
        let to_y_axis_mrad = QUARTER_TURN_MRAD - angle_mrad.abs();
        let cosine = SINES[to_y_axis_mrad.unsigned_abs() as usize];
        let sine = SINES[(QUARTER_TURN_MRAD - to_y_axis_mrad.abs()) as usize];
        Self::new(
            i64::from(cosine) * to_y_axis_mrad.signum(),
            i64::from(sine) * angle_mrad.signum(),
        )
    }

    /// The vector of this length at this angle.
    #[inline]
    pub fn polar(length: i64, angle_mrad: i64) -> Self {
        Self::direction(angle_mrad).scaled(length, UNIT)
    }

    /// Turned counter-clockwise by this angle.
    #[inline]
    pub fn rotated(self, angle_mrad: i64) -> Self {
        let forward = Self::direction(angle_mrad);
        (forward * self.x + forward.left() * self.y).scaled(1, UNIT)
    }

    /// Turned a quarter counter-clockwise.
    #[inline]
    pub fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The angle from +x, wrapped. Zero has the angle 0.
    #[inline]
    pub fn angle_mrad(self) -> i64 {
        let (run, rise) = (self.x.abs(), self.y.abs());
        let acute_mrad = if rise <= run {
            arctangent_mrad(rise, run.max(1))
        } else {
            QUARTER_TURN_MRAD - arctangent_mrad(run, rise)
        };
        let upper_mrad = if self.x < 0 { HALF_TURN_MRAD - acute_mrad } else { acute_mrad };
        wrap_mrad(if self.y < 0 { -upper_mrad } else { upper_mrad })
    }

    /// Kept inside the rectangle from `-corner` to `corner`.
    #[inline]
    pub fn clamped(self, corner: Self) -> Self {
        Self::new(self.x.clamp(-corner.x, corner.x), self.y.clamp(-corner.y, corner.y))
    }

    /// The place `z` above this one.
    #[inline]
    pub fn at_height(self, z: i64) -> Vec3 {
        Vec3::new(self.x, self.y, z)
    }
}

impl Vec3 {
    /// The place on the ground below it.
    #[inline]
    pub fn flat(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }
}

/// The sine of each whole angle in a quarter turn, times [`UNIT`], from its Taylor series.
static SINES: [i32; QUARTER_TURN_MRAD as usize + 1] = {
    const ONE: i64 = 1 << 30;
    const HALF_PI: i64 = 1_686_629_713;
    let mut sines = [0; QUARTER_TURN_MRAD as usize + 1];
    let mut angle_mrad = 0;
    while angle_mrad <= QUARTER_TURN_MRAD {
        let radians = angle_mrad * HALF_PI / QUARTER_TURN_MRAD;
        let (mut sum, mut term, mut power) = (0, radians, 1);
        while term != 0 {
            sum += term;
            term = -term * radians / ONE * radians / ONE / ((power + 1) * (power + 2));
            power += 2;
        }
        sines[angle_mrad as usize] = div_round(sum * UNIT, ONE) as i32;
        angle_mrad += 1;
    }
    sines
};

/// The arctangent of a slope from 0 to 1, by an odd polynomial.
#[inline]
fn arctangent_mrad(rise: i64, run: i64) -> i64 {
    const COEFFICIENTS_URAD: [i64; 5] = [20_835, -85_133, 180_141, -330_300, 999_866];
    let slope = rise * UNIT / run;
    let slope_squared = slope * slope / UNIT;
    let factor_urad = COEFFICIENTS_URAD
        .iter()
        .fold(0, |sum, coefficient| sum * slope_squared / UNIT + coefficient);
    div_round(factor_urad * slope, UNIT * 1000)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directions_agree_with_floating_point() {
        for angle_mrad in -HALF_TURN_MRAD..=HALF_TURN_MRAD {
            let (sine, cosine) = (angle_mrad as f64 / 1000.0).sin_cos();
            let direction = Vec2::direction(angle_mrad);
            assert!((direction.x as f64 / UNIT as f64 - cosine).abs() < 0.0005);
            assert!((direction.y as f64 / UNIT as f64 - sine).abs() < 0.0005);
            assert!(wrap_mrad(direction.angle_mrad() - angle_mrad).abs() <= 1);
        }
    }

    #[test]
    fn square_roots_are_exact_on_both_sides_of_each_square() {
        let large = (1 << 26) - 50_000..(1 << 26) + 50_000;
        for root in (1..50_000).chain(large).chain([94_906_267, 3_037_000_499]) {
            assert_eq!([square_root(root * root - 1), square_root(root * root)], [root - 1, root]);
        }
    }

    #[test]
    fn a_half_turn_is_exact() {
        for angle_mrad in 0..FULL_TURN_MRAD {
            let vector = Vec2::polar(777, angle_mrad);
            assert_eq!(Vec2::polar(777, angle_mrad + HALF_TURN_MRAD), -vector);
            let opposite_mrad = wrap_mrad(vector.angle_mrad() + HALF_TURN_MRAD);
            assert_eq!((-vector).angle_mrad(), opposite_mrad);
        }
    }

    #[test]
    fn a_limited_vector_is_never_longer_than_its_limit() {
        for angle_mrad in 0..FULL_TURN_MRAD {
            let limited = Vec2::polar(251, angle_mrad).limited_to(250);
            assert!(limited.is_within(250) && !limited.is_within(246));
        }
        assert_eq!(Vec2::new(1000, 0).limited_to(250), Vec2::new(250, 0));
    }
}
