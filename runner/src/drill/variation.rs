//! Draws one start from a scenario whose values may vary.

use botliga_games::Rng;
use botliga_games::text::quoted;
use serde_json::Value;

/// No scenario needs a wider range, and the generator draws 32 bits.
const MAX_RANGE: f64 = 1e9;

/// Replaces each `{"from": A, "to": B}` with a whole number in that range, and each
/// `{"one_of": […]}` with one of its items. `path` names `value` in an error.
pub(super) fn draw(value: &Value, path: &str, rng: &mut Rng) -> Result<Value, String> {
    match value {
        Value::Object(fields) if fields.contains_key("from") || fields.contains_key("to") => {
            draw_number(value, rng).ok_or_else(|| {
                format!("{} must have two numbers, `from` and `to`, and nothing else", quoted(path))
            })
        }
        Value::Object(fields) if fields.contains_key("one_of") => {
            match fields["one_of"].as_array().filter(|items| !items.is_empty() && fields.len() == 1)
            {
                Some(items) => draw(&items[rng.below(items.len())], path, rng),
                None => {
                    Err(format!("{} must have a list in `one_of`, and nothing else", quoted(path)))
                }
            }
        }
        Value::Object(fields) => fields
            .iter()
            .map(|(name, value)| Ok((name.clone(), draw(value, &format!("{path}.{name}"), rng)?)))
            .collect::<Result<_, _>>()
            .map(Value::Object),
        Value::Array(items) => (0..)
            .zip(items)
            .map(|(index, item)| draw(item, &format!("{path}[{index}]"), rng))
            .collect(),
        plain => Ok(plain.clone()),
    }
}

/// The two ends may come in either order.
fn draw_number(range: &Value, rng: &mut Rng) -> Option<Value> {
    let end = |name| Some(range[name].as_f64()?.clamp(-MAX_RANGE, MAX_RANGE).round() as i64);
    let (from, to) = (end("from")?, end("to")?);
    let count = from.abs_diff(to) as usize + 1;
    (range.as_object()?.len() == 2).then(|| (from.min(to) + rng.below(count) as i64).into())
}
