//! Plane geometry in `f64`. Its angles come from `libm`, which is the same on every platform.

use std::ops::{Add, AddAssign, Mul, Sub};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const ZERO: Self = Self::new(0.0, 0.0);

    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub const fn from_cm(x: i64, y: i64) -> Self {
        Self::new(x as f64 / 100.0, y as f64 / 100.0)
    }

    pub fn polar(length: f64, degrees: f64) -> Self {
        let (sine, cosine) = libm::sincos(degrees.to_radians());
        Self::new(length * cosine, length * sine)
    }

    /// Truncated toward zero, as Tao of Soccer does.
    pub fn to_cm(self) -> (i64, i64) {
        // Without it, 0.29 m would be 28 cm.
        const ROUNDING_MARGIN: f64 = 1.0 + 1e-12;
        let cm = self * (100.0 * ROUNDING_MARGIN);
        (cm.x as i64, cm.y as i64)
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn distance_to(self, other: Self) -> f64 {
        (other - self).length()
    }

    pub fn degrees(self) -> f64 {
        libm::atan2(self.y, self.x).to_degrees()
    }

    /// Kept inside the rectangle from `-corner` to `corner`.
    pub fn clamped(self, corner: Self) -> Self {
        Self::new(self.x.clamp(-corner.x, corner.x), self.y.clamp(-corner.y, corner.y))
    }

    pub fn is_inside(self, corner: Self) -> bool {
        self.x.abs() <= corner.x && self.y.abs() <= corner.y
    }
}

/// The same direction, from -180 to 180.
pub(super) fn wrap_degrees(degrees: i64) -> i64 {
    if (-180..=180).contains(&degrees) {
        return degrees;
    }
    let turned = degrees.rem_euclid(360);
    if turned > 180 { turned - 360 } else { turned }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Point {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
