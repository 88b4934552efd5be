//! Settings, and what each of them may hold.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

/// One key that users may set.
#[derive(Clone, Copy, Debug)]
pub struct SettingSpec {
    /// Its name, such as `soccer.half_turns`.
    pub key: &'static str,
    /// The values that it takes.
    pub allowed: Allowed,
}

/// The values that a key takes. Ranges include both ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Allowed {
    /// A whole number in this range.
    Whole(i64, i64),
    /// Any number in this range.
    Number(f64, f64),
    /// `true` or `false`.
    Switch,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// Text on one line.
    Text,
    /// Text that is never printed back or recorded.
    Secret,
}

impl Allowed {
    /// Whether `value` is one of these values.
    pub fn admits(self, value: &Setting) -> bool {
        match (self, value) {
            (Self::Whole(min, max), Setting::Whole(whole)) => (min..=max).contains(whole),
            (Self::Number(min, max), _) => value.number().is_some_and(|n| (min..=max).contains(&n)),
            (Self::Choice(words), Setting::Text(word)) => words.contains(&word.as_str()),
            (Self::Switch, Setting::Switch(_)) => true,
            (Self::Text | Self::Secret, Setting::Text(_)) => true,
            _ => false,
        }
    }
}

impl fmt::Display for Allowed {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole(min, max) => write!(out, "a whole number from {min} to {max}"),
            Self::Number(min, max) => write!(out, "a number from {min} to {max}"),
            Self::Switch => write!(out, "true or false"),
            Self::Choice(words) => write!(out, "one of {}", words.join(", ")),
            Self::Text | Self::Secret => write!(out, "text on one line"),
        }
    }
}

/// The value of one key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Setting {
    /// `true` or `false`.
    Switch(bool),
    /// A whole number.
    Whole(i64),
    /// A number with a fraction.
    Number(f64),
    /// Text, or one word of a choice.
    Text(String),
}

impl Setting {
    fn number(&self) -> Option<f64> {
        match *self {
            Self::Whole(whole) => Some(whole as f64),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Switch(switch) => switch.fmt(out),
            Self::Whole(whole) => whole.fmt(out),
            Self::Number(number) => number.fmt(out),
            Self::Text(text) => text.fmt(out),
        }
    }
}

/// Values by key, in the order of their keys.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Settings(pub BTreeMap<String, Setting>);

impl Settings {
    /// Gives `key` a value.
    pub fn set(&mut self, key: &str, value: Setting) {
        self.0.insert(key.to_owned(), value);
    }

    /// The value of `key`, if it is a whole number.
    pub fn whole(&self, key: &str) -> Option<i64> {
        match self.0.get(key)? {
            Setting::Whole(whole) => Some(*whole),
            _ => None,
        }
    }

    /// The value of `key`, if it is a number.
    pub fn number(&self, key: &str) -> Option<f64> {
        self.0.get(key)?.number()
    }

    /// The value of `key`, if it is `true` or `false`.
    pub fn switch(&self, key: &str) -> Option<bool> {
        match self.0.get(key)? {
            Setting::Switch(switch) => Some(*switch),
            _ => None,
        }
    }

    /// The value of `key`, if it is text.
    pub fn text(&self, key: &str) -> Option<&str> {
        match self.0.get(key)? {
            Setting::Text(text) => Some(text),
            _ => None,
        }
    }
}
