//! Plane geometry in `f64`. Its angles come from `libm`, which is the same on every platform.

use std::ops::{Add, AddAssign, Mul, Sub};

use serde::{Deserialize, Serialize};

/// A place or a direction on the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The point with these parts.
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// A point in metres, from centimetres.
    #[inline]
    pub const fn from_cm(x: i64, y: i64) -> Self {
        Self::new(x as f64 / 100.0, y as f64 / 100.0)
    }

    /// A point in metres, as centimetres. They are truncated toward zero.
    #[inline]
    pub fn to_cm(self) -> (i64, i64) {
        // Without it, 0.29 m would be 28 cm.
        const ROUNDING_MARGIN: f64 = 1.0 + 1e-12;
        let cm = self * (100.0 * ROUNDING_MARGIN);
        (cm.x as i64, cm.y as i64)
    }

    /// The vector of this length, at an angle counter-clockwise from +x.
    #[inline]
    pub fn polar(length: f64, degrees: f64) -> Self {
        let (sine, cosine) = libm::sincos(degrees.to_radians());
        Self::new(length * cosine, length * sine)
    }

    /// The distance from the origin.
    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive if `other` points to the left of this.
    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// Turned a quarter counter-clockwise.
    #[inline]
    pub fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The same direction at `length`. Zero stays zero.
    #[inline]
    pub fn with_length(self, length: f64) -> Self {
        if self == Self::ZERO { self } else { self * (length / self.length()) }
    }

    /// The distance to `other`.
    #[inline]
    pub fn distance_to(self, other: Self) -> f64 {
        (other - self).length()
    }

    /// The angle from +x, counter-clockwise.
    #[inline]
    pub fn degrees(self) -> f64 {
        libm::atan2(self.y, self.x).to_degrees()
    }

    /// Kept inside the rectangle from `-corner` to `corner`.
    #[inline]
    pub fn clamped(self, corner: Self) -> Self {
        Self::new(self.x.clamp(-corner.x, corner.x), self.y.clamp(-corner.y, corner.y))
    }

    /// Whether it is in the rectangle from `-corner` to `corner`.
    #[inline]
    pub fn is_inside(self, corner: Self) -> bool {
        self.x.abs() <= corner.x && self.y.abs() <= corner.y
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Point {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
