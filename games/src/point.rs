//! Plane geometry in `f64`. Its angles come from `libm`, which is the same on every platform.

use std::ops::{Add, AddAssign, Mul, Sub};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const ZERO: Self = Self::new(0.0, 0.0);

    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn polar(length: f64, degrees: f64) -> Self {
        let (sine, cosine) = libm::sincos(degrees.to_radians());
        Self::new(length * cosine, length * sine)
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive if `other` points to the left of this.
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// Turned a quarter counter-clockwise.
    pub fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The same direction at `length`. Zero stays zero.
    pub fn with_length(self, length: f64) -> Self {
        if self == Self::ZERO { self } else { self * (length / self.length()) }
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
