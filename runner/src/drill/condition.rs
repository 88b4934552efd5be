//! What counts as a success or a failure in a drill.

use botliga_games::fields::{FieldResult, Fields};
use botliga_games::text::{quoted, suggestion};
use botliga_games::{Events, GameKind};
use serde::Deserialize;
use serde_json::{Map, Value, json};

const KINDS: &str = "\"time_up\", \"win\", or an object with one of `event`, `field`, `near`, `all`, `any` and `not`";

/// Something that is true or false on each turn.
#[derive(Clone, Debug)]
pub(super) enum Condition {
    /// The try has reached its time limit, or the match has ended.
    TimeUp,
    /// The try is over, and the bot's team is the winner as things stand.
    Win,
    /// An event of this turn has all these fields.
    Event(Map<String, Value>),
    /// The frame's value at a dotted path passes every test that is given.
    Field {
        path: String,
        above: Option<f64>,
        below: Option<f64>,
        is: Option<Value>,
    },
    /// Two places are at most this far apart. Each is a dotted path, or `[x, y]`.
    Near {
        places: [Value; 2],
        within: f64,
    },
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
}

/// One turn of a try, as a condition sees it.
pub(super) struct Moment {
    pub frame: Value,
    pub events: Value,
    pub is_time_up: bool,
    pub is_winning: bool,
}

impl Condition {
    pub fn read_field(fields: &mut Fields, name: &'static str) -> FieldResult<Option<Self>> {
        match fields.get(name)? {
            Some(Value::Object(_)) => fields.object(name, Self::read_object),
            Some(word) => Self::read_word(word)
                .map(Some)
                .ok_or_else(|| fields.error(name, &format!("must be {KINDS}"))),
            None => Ok(None),
        }
    }

    fn read_word(word: &Value) -> Option<Self> {
        match word.as_str()?.trim().to_lowercase().as_str() {
            "time_up" => Some(Self::TimeUp),
            "win" => Some(Self::Win),
            _ => None,
        }
    }

    fn read_object(fields: &mut Fields) -> FieldResult<Self> {
        let found = [
            Self::read_event(fields)?,
            Self::read_test_of_field(fields)?,
            Self::read_near(fields)?,
            Self::read_list(fields, "all")?.map(Self::All),
            Self::read_list(fields, "any")?.map(Self::Any),
            Self::read_field(fields, "not")?.map(|inner| Self::Not(Box::new(inner))),
        ];
        let mut found = found.into_iter().flatten();
        match (found.next(), found.next()) {
            (Some(only), None) => Ok(only),
            _ => Err(fields.error_in_whole(&format!("must be {KINDS}"))),
        }
    }

    fn read_event(fields: &mut Fields) -> FieldResult<Option<Self>> {
        match fields.get("event")? {
            Some(Value::Object(wanted)) => Ok(Some(Self::Event(wanted.clone()))),
            Some(_) => Err(fields.error("event", r#"must be an object, such as {"kind": "goal"}"#)),
            None => Ok(None),
        }
    }

    fn read_test_of_field(fields: &mut Fields) -> FieldResult<Option<Self>> {
        let Some(path) = fields.text("field")? else {
            return Ok(None);
        };
        let (above, below) = (fields.number("above")?, fields.number("below")?);
        let is = fields.get("is")?.cloned();
        if above.is_none() && below.is_none() && is.is_none() {
            return Err(fields.error("field", "needs `above`, `below` or `is` beside it"));
        }
        Ok(Some(Self::Field { path: path.trim().to_owned(), above, below, is }))
    }

    fn read_near(fields: &mut Fields) -> FieldResult<Option<Self>> {
        let Some(places) = fields.get("near")? else {
            return Ok(None);
        };
        let places = Deserialize::deserialize(places)
            .map_err(|_| fields.error("near", "must be a list of two places"))?;
        let within =
            fields.number("within")?.ok_or_else(|| fields.error("within", "is missing"))?;
        Ok(Some(Self::Near { places, within }))
    }

    fn read_list(fields: &mut Fields, name: &'static str) -> FieldResult<Option<Vec<Self>>> {
        let Some(items) = fields.get(name)? else {
            return Ok(None);
        };
        let items = items.as_array().ok_or_else(|| fields.error(name, "must be a list"))?;
        let read = |(index, item): (usize, &Value)| match Self::read_word(item) {
            Some(condition) => Ok(condition),
            None => fields.as_object(&format!("{name}[{index}]"), item, Self::read_object),
        };
        items.iter().enumerate().map(read).collect::<Result<_, _>>().map(Some)
    }

    /// Finds a mistake that would keep the condition from ever being true.
    pub fn check(&self, game: GameKind, frame: &Value) -> Result<(), String> {
        match self {
            Self::TimeUp | Self::Win => Ok(()),
            Self::Event(wanted) => check_event_kind(game, wanted),
            Self::Field { path, .. } => check_path(frame, path),
            Self::Near { places, .. } => places.iter().try_for_each(|place| {
                place.as_str().map_or(Ok(()), |path| check_path(frame, path))?;
                let problem = || format!("{} has no `x` and `y`", quoted(&place.to_string()));
                point_of(place, frame).map(drop).ok_or_else(problem)
            }),
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().try_for_each(|part| part.check(game, frame))
            }
            Self::Not(inner) => inner.check(game, frame),
        }
    }

    pub fn holds(&self, now: &Moment) -> bool {
        match self {
            Self::TimeUp => now.is_time_up,
            Self::Win => now.is_time_up && now.is_winning,
            Self::Event(wanted) => now
                .events
                .as_array()
                .into_iter()
                .flatten()
                .any(|event| wanted.iter().all(|(name, value)| are_equal(&event[name], value))),
            Self::Field { path, above, below, is } => {
                value_at(&now.frame, path).is_some_and(|value| {
                    let number = value.as_f64().unwrap_or(f64::NAN);
                    above.is_none_or(|limit| number > limit)
                        && below.is_none_or(|limit| number < limit)
                        && is.as_ref().is_none_or(|wanted| are_equal(value, wanted))
                })
            }
            Self::Near { places, within } => {
                match places.each_ref().map(|it| point_of(it, &now.frame)) {
                    [Some([x, y]), Some([other_x, other_y])] => {
                        (x - other_x).hypot(y - other_y) <= *within
                    }
                    _ => false,
                }
            }
            Self::All(parts) => parts.iter().all(|part| part.holds(now)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(now)),
            Self::Not(inner) => !inner.holds(now),
        }
    }
}

/// `1.0` is the same number as `1`.
fn are_equal(value: &Value, wanted: &Value) -> bool {
    value == wanted || value.as_f64().is_some_and(|number| Some(number) == wanted.as_f64())
}

fn value_at<'a>(frame: &'a Value, path: &str) -> Option<&'a Value> {
    frame.pointer(&format!("/{}", path.replace('.', "/")))
}

fn point_of(place: &Value, frame: &Value) -> Option<[f64; 2]> {
    let Some(path) = place.as_str() else {
        return Deserialize::deserialize(place).ok();
    };
    let thing = value_at(frame, path)?;
    Some([thing["x"].as_f64()?, thing["y"].as_f64()?])
}

/// A field that is `null` at the start, such as `restart`, may gain any fields later.
fn check_path(frame: &Value, path: &str) -> Result<(), String> {
    let mut value = frame;
    for step in path.split('.') {
        value = match value_at(value, step) {
            Some(inner) => inner,
            None if value.is_null() => break,
            None => {
                let names = value.as_object().into_iter().flatten().map(|(name, _)| name.as_str());
                return Err(format!(
                    "the frame has no {}{}",
                    quoted(path),
                    suggestion(step, names)
                ));
            }
        };
    }
    Ok(())
}

/// The game's own reader knows its kinds of event, and its error lists them.
fn check_event_kind(game: GameKind, wanted: &Map<String, Value>) -> Result<(), String> {
    let Some(kind) = wanted.get("kind") else {
        return Err("`event` needs a `kind`".to_owned());
    };
    match Events::from_json(game, &json!([{"kind": kind}])).map_err(|error| error.to_string()) {
        Err(problem) if problem.starts_with("unknown variant") => {
            Err(format!("`event.kind` is an {}", botliga_games::text::plain(&problem, 400)))
        }
        _ => Ok(()),
    }
}
