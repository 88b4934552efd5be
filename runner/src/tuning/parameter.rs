//! Turns a parameter's values into positions from 0 to 1, and back.

use serde_json::{Number, Value};

use super::ParameterRange;

/// A fraction is rounded to about this many digits of its range's width.
const DIGITS: i32 = 4;

/// A parameter that is being tuned.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// Its name and its ends.
    pub range: ParameterRange,
    /// The value that the bot has now, if that is known.
    pub start: Option<Number>,
}

impl Parameter {
    /// Only whole numbers are tried if both ends and the starting value are written as such.
    pub fn is_whole(&self) -> bool {
        self.range.has_whole_ends && !self.start.as_ref().is_some_and(Number::is_f64)
    }

    /// Whether the range leaves out the starting value.
    pub fn starts_outside(&self) -> bool {
        let ParameterRange { low, high, .. } = self.range;
        self.start_value().is_some_and(|start| start < low || start > high)
    }

    /// Where the search begins: as near to the starting value as it can, or in the middle.
    pub(super) fn first_position(&self) -> f64 {
        let Some(start) = self.start_value() else {
            return 0.5;
        };
        let half_step = if self.is_whole() { 0.5 } else { 0.0 };
        ((start - self.range.low + half_step) / self.width()).clamp(0.0, 1.0)
    }

    /// The distance between the positions of two neighbouring values. It is 0 for fractions.
    pub(super) fn step(&self) -> f64 {
        if self.is_whole() { 1.0 / self.width() } else { 0.0 }
    }

    pub(super) fn value_at(&self, position: f64) -> Value {
        let ParameterRange { low, high, .. } = self.range;
        let exact = low + position * self.width();
        if self.is_whole() {
            return (exact.floor().clamp(low, high) as i64).into();
        }
        let decimals = (DIGITS - self.width().log10().ceil() as i32).max(0) as usize;
        let rounded: f64 = format!("{exact:.decimals$}").parse().unwrap_or(exact);
        rounded.clamp(low, high).into()
    }

    fn start_value(&self) -> Option<f64> {
        self.start.as_ref()?.as_f64()
    }

    /// Each whole number has a share of the same width.
    fn width(&self) -> f64 {
        self.range.high - self.range.low + if self.is_whole() { 1.0 } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn parameter(range: &str, start: &str) -> Parameter {
        Parameter { range: range.parse().unwrap(), start: start.parse().ok() }
    }

    #[test]
    fn whole_numbers_stay_whole_and_share_the_range_evenly() {
        let depth = parameter("depth=-1..2", "0");
        let values = [-0.2, 0.24, 0.26, 0.6, 0.76, 1.0].map(|position| depth.value_at(position));
        assert_eq!(json!(values), json!([-1, -1, 0, 1, 2, 2]));
        assert_eq!(depth.value_at(depth.first_position()), 0);
    }

    #[test]
    fn a_decimal_point_anywhere_allows_fractions() {
        for (range, start) in [("x=0..1", "0.5"), ("x=0..1", "1.0"), ("x=0..1.0", "1")] {
            assert_eq!(parameter(range, start).value_at(1.0 / 3.0), 0.3333, "{range} {start}");
        }
        assert_eq!(parameter("x=0..2e-9", "0").value_at(1.0 / 3.0), 6.67e-10);
    }

    #[test]
    fn the_search_begins_at_the_nearest_end_or_in_the_middle() {
        let outside = parameter("x=10..20", "25");
        assert!(outside.starts_outside() && outside.value_at(outside.first_position()) == 20);
        let unknown = parameter("x=10..20", "");
        assert!(!unknown.starts_outside() && unknown.value_at(unknown.first_position()) == 15);
    }
}
