//! Reads observations, calls your function in bot.rs, and writes actions. Leave it as it is.
//! Your bot may use two functions from here: `use crate::{param, simulate};`.

// What the bot prints goes to its log, where it cannot be taken for an action.
#[allow(unused_macros)]
macro_rules! println {
    ($($words:tt)*) => { eprintln!($($words)*) };
}
#[allow(unused_macros)]
macro_rules! print {
    ($($words:tt)*) => { eprint!($($words)*) };
}

mod bot;
// A bot need not use all of it.
#[allow(dead_code)]
mod json;

use std::io::{self, Write};
use std::sync::Mutex;
use std::{env, fs};

/// Asks Botliga what would happen. Each rollout is like `{"turns": 20, "plans": {"0": [action]}}`.
/// It returns an `obs` and `events` for each. Call it only inside `bl_act`.
#[allow(dead_code)]
pub fn simulate(rollouts: Vec<json::Json>) -> Vec<json::Json> {
    let mut line = String::new();
    write_line(&json::Json::object().with("simulate", rollouts))
        .and_then(|()| io::stdin().read_line(&mut line))
        .expect("Botliga has gone");
    if let Some(json::Json::Object(fields)) = json::Json::parse(&line) {
        for (name, value) in fields {
            match (name.as_str(), value) {
                ("simulated", json::Json::Array(simulated)) => return simulated,
                ("error", error) => panic!("cannot simulate: {}", error.text()),
                _ => {}
            }
        }
    }
    panic!("cannot simulate: there is no engine here")
}

/// The number that params.json has for `name`, or else `usual`. `botliga tune` varies it.
#[allow(dead_code)]
pub fn param(name: &str, usual: f64) -> f64 {
    static KNOWN: Mutex<Vec<(String, Option<f64>)>> = Mutex::new(Vec::new());
    let mut known = KNOWN.lock().unwrap();
    if let Some((_, value)) = known.iter().find(|(known, _)| known == name) {
        return value.unwrap_or(usual);
    }
    let tuned = env::var("BOTLIGA_PARAMS_JSON").ok();
    if tuned.is_some() {
        eprintln!("botliga-param {name} {usual}");
    }
    let text = tuned.or_else(|| Some(String::from_utf8_lossy(&fs::read("params.json").ok()?).into()));
    let params = json::Json::parse(text.as_deref().unwrap_or("{}").trim_start_matches('\u{feff}'));
    let Some(json::Json::Object(fields)) = params else { panic!("params.json is not a JSON object") };
    let value = fields.iter().find(|(key, _)| key == name).map(|(_, value)| value.number());
    known.push((name.to_owned(), value));
    value.unwrap_or(usual)
}

fn write_line(message: &json::Json) -> io::Result<()> {
    writeln!(io::stdout(), "{message}")?;
    io::stdout().flush()
}

/// The bot's function may be called `bl_act` or `act`. The bot's own hides one of those here.
#[allow(dead_code, unused_imports)]
fn ask_bot(seen: &json::Json) -> json::Json {
    fn act(_: &json::Json) -> json::Json {
        panic!("the bot must define: pub fn bl_act(seen: &Json) -> Json")
    }
    fn bl_act(seen: &json::Json) -> json::Json {
        use bot::*;
        act(seen)
    }
    {
        use bot::*;
        bl_act(seen)
    }
}

fn main() -> io::Result<()> {
    let mut line = String::new();
    while io::stdin().read_line(&mut line)? > 0 {
        let seen = json::Json::parse(&line).ok_or(io::ErrorKind::InvalidData)?;
        write_line(&ask_bot(&seen))?;
        line.clear();
    }
    Ok(())
}
