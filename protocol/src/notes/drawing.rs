//! What a bot puts in an action's `debug`: shapes on the field, and numbers for charts.

use botliga_games::fields::{self, Author, FieldResult, Fields};
use botliga_games::text::plain;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The most shapes and numbers, together, in one action.
const MAX_ITEMS: usize = 48;
const MAX_TEXT_BYTES: usize = 40;
const MAX_COLOUR_BYTES: usize = 20;
const PLACES: std::ops::RangeInclusive<i64> = -100_000..=100_000;
/// A number further from 0 is clamped, so that a chart can always scale it.
const MAX_CHART_VALUE: f64 = 1e15;

/// The contents of one action's `debug`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub shapes: Vec<Shape>,
    pub numbers: Vec<ChartNumber>,
}

/// In the observation's coordinates. It is a line if it has `to`, a circle if it has `r`,
/// and otherwise its `text`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    pub at: [i64; 2],
    pub to: Option<[i64; 2]>,
    pub r: Option<i64>,
    pub text: Option<String>,
    pub color: Option<String>,
}

/// One turn's value in a chart that the bot names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChartNumber {
    pub chart: String,
    pub value: f64,
}

impl Drawing {
    /// Whether there is nothing to show.
    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty() && self.numbers.is_empty()
    }

    fn read_item(&mut self, item: &mut Fields) -> FieldResult<()> {
        match item.text("chart")? {
            Some(chart) => self.numbers.push(read_number(chart, item)?),
            None => self.shapes.push(read_shape(item)?),
        }
        Ok(())
    }
}

/// Reads an action's `debug`. A mistake there is only a warning, and the action stands.
pub fn read_drawing(action: &Value, warnings: &mut Vec<String>) -> Drawing {
    let mut drawing = Drawing::default();
    let Some(debug) = action.get("debug").filter(|debug| !debug.is_null()) else {
        return drawing;
    };
    if debug.is_object() {
        let example = r#"[{"at": [0, 0], "r": 100}, {"chart": "danger", "value": 0.5}]"#;
        warnings.push(format!("a drawing is left out: `debug` must be a list, as in {example}"));
        return drawing;
    }
    let mut has_too_many = false;
    let outcome =
        fields::read(&serde_json::json!({"debug": debug}), Author::Bot, warnings, |action| {
            action.each_object("debug", |index, item| {
                has_too_many = index >= MAX_ITEMS;
                let mut dropped = Drawing::default();
                if has_too_many { dropped.read_item(item) } else { drawing.read_item(item) }
            })
        });
    if let Err(error) = outcome {
        warnings.push(format!("a drawing is left out: {error}"));
    }
    if has_too_many {
        warnings.push(format!("`debug` shows only its first {MAX_ITEMS} shapes and numbers"));
    }
    drawing
}

fn read_shape(shape: &mut Fields) -> FieldResult<Shape> {
    let at = shape.pair("at", PLACES)?;
    let is_meant_for_a_chart = at.is_none() && shape.get("value")?.is_some();
    if is_meant_for_a_chart {
        return Err(shape.error("chart", "is needed, to name the chart that `value` is for"));
    }
    Ok(Shape {
        at: at.ok_or_else(|| shape.error("at", "is needed, as in [x, y]"))?,
        to: shape.pair("to", PLACES)?,
        r: shape.whole("r", 0..=*PLACES.end())?,
        text: shape.text("text")?.map(|text| plain(text, MAX_TEXT_BYTES)),
        color: shape.text("color")?.map(|colour| plain(colour, MAX_COLOUR_BYTES)),
    })
}

fn read_number(chart: &str, item: &mut Fields) -> FieldResult<ChartNumber> {
    let value = item.get("value")?;
    let value = value.and_then(|value| value.as_f64().or(value.as_bool().map(f64::from)));
    let value = value.ok_or_else(|| item.error("value", "must be a number, true or false"))?;
    Ok(ChartNumber {
        chart: plain(chart, MAX_TEXT_BYTES),
        value: value.clamp(-MAX_CHART_VALUE, MAX_CHART_VALUE),
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::notes::Note;

    #[test]
    fn a_mistake_in_a_drawing_is_named_and_the_shapes_before_it_stay() {
        let action = json!({"debug": [{"at": [1.6, 2], "r": 3, "colour": "red"}, {"to": [1, 2]}]});
        let mut warnings = Vec::new();
        let shapes = read_drawing(&action, &mut warnings).shapes;
        assert_eq!((shapes.len(), shapes[0].at, shapes[0].r), (1, [2, 2], Some(3)));
        assert!(
            warnings[0].ends_with("did you mean `color`?")
                && warnings[1].contains("`debug[1].at` is needed")
        );
    }

    #[test]
    fn the_largest_drawing_fits_in_a_clients_datagram() {
        let far = [-100_000, -100_000];
        let shape = json!({"at": far, "to": far, "r": 100_000, "text": "x".repeat(99), "color": "x".repeat(99)});
        let drawing = read_drawing(&json!({"debug": vec![shape; 99]}), &mut Vec::new());
        assert_eq!(drawing.shapes.len(), MAX_ITEMS);
        assert!(Note::drawing(0, 0, drawing).json_bytes() + 200 < crate::wire::MAX_CLIENT_BYTES);
    }

    #[test]
    fn numbers_keep_their_fractions_and_survive_the_way_to_a_server() {
        let items = json!([
            {"chart": "danger", "value": 0.25},
            {"at": [1, 2]},
            {"chart": "has ball", "value": true},
            {"chart": "huge", "value": 1e300},
        ]);
        let mut warnings = Vec::new();
        let drawing = read_drawing(&json!({"debug": items}), &mut warnings);
        let values: Vec<f64> = drawing.numbers.iter().map(|number| number.value).collect();
        assert_eq!((values, drawing.shapes.len()), (vec![0.25, 1.0, MAX_CHART_VALUE], 1));
        let sent = Note::drawing(0, 0, drawing.clone()).as_action();
        assert_eq!(read_drawing(&sent, &mut warnings), drawing);
        assert_eq!(warnings, Vec::<String>::new());
    }

    #[test]
    fn each_likely_mistake_in_a_number_is_named() {
        let cases = [
            (json!({"danger": 0.5}), r#"{"chart": "danger", "value": 0.5}"#),
            (json!([{"name": "danger", "value": 1}]), "`debug[0].chart` is needed"),
            (json!([{"chart": "danger", "value": "1"}]), "`debug[0].value` must be a number"),
            (json!([{"chart": "danger"}]), "`debug[0].value` must be a number"),
        ];
        for (debug, expected) in cases {
            let mut warnings = Vec::new();
            assert!(read_drawing(&json!({"debug": debug}), &mut warnings).is_empty());
            assert!(warnings.concat().contains(expected), "{warnings:?}");
        }
    }
}
