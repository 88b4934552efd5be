//! Classic's units: centimetres and whole degrees outside, and metres inside.

pub(super) use crate::point::Point;

impl Point {
    /// From centimetres.
    pub const fn from_cm(x: i64, y: i64) -> Self {
        Self::new(x as f64 / 100.0, y as f64 / 100.0)
    }

    /// Truncated toward zero, as Tao of Soccer does.
    pub fn to_cm(self) -> (i64, i64) {
        // Without it, 0.29 m would be 28 cm.
        const ROUNDING_MARGIN: f64 = 1.0 + 1e-12;
        let cm = self * (100.0 * ROUNDING_MARGIN);
        (cm.x as i64, cm.y as i64)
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
