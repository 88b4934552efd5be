//! Reads observations, calls your function in bot.rs, and writes actions. Leave it as it is.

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
    for line in io::stdin().lines() {
        let seen = json::Json::parse(&line?).ok_or(io::ErrorKind::InvalidData)?;
        let action = ask_bot(&seen);
        writeln!(io::stdout(), "{action}")?;
        io::stdout().flush()?;
    }
    Ok(())
}
