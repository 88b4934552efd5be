//! Classic's units: centimetres and whole degrees outside, and metres inside.

pub(super) use botliga_engine::point::Point;

/// The same direction, from -180 to 180.
pub(super) fn wrap_degrees(degrees: i64) -> i64 {
    if (-180..=180).contains(&degrees) {
        return degrees;
    }
    let turned = degrees.rem_euclid(360);
    if turned > 180 { turned - 360 } else { turned }
}
