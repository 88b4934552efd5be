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

fn main() -> io::Result<()> {
    for line in io::stdin().lines() {
        let seen = json::Json::parse(&line?).ok_or(io::ErrorKind::InvalidData)?;
        let action = bot::bl_act(&seen);
        writeln!(io::stdout(), "{action}")?;
        io::stdout().flush()?;
    }
    Ok(())
}
