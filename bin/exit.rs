//! Exit codes: 0 done, 1 failed, 2 wrong call or settings.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};

const DONE: u8 = 0;
const FAILED: u8 = 1;
const WRONG_CALL: u8 = 2;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct WrongCall(String);

/// An error that the user mends by changing the call or the settings.
pub fn wrong_call(problem: impl Display) -> anyhow::Error {
    WrongCall(problem.to_string()).into()
}

/// Writes a line to stderr. Unlike `eprintln!`, it survives a closed stream.
pub fn tell(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Windows closes the window of a program that was started by a double click, when it ends.
pub fn keep_an_error_in_sight(code: u8) {
    let may_be_double_click = std::env::args_os().len() == 1 && io::stdin().is_terminal();
    if cfg!(windows) && may_be_double_click && code != DONE {
        tell("Press Enter to close this.");
        let _ = io::stdin().read_line(&mut String::new());
    }
}

/// Registers the plug-ins, and then runs `program`.
pub fn with_plugins(plugins: &[botliga_games::Plugin], program: impl FnOnce() -> u8) -> u8 {
    for plugin in plugins {
        if let Err(error) = botliga_games::register(*plugin) {
            tell(format_args!("error: {error}"));
            return FAILED;
        }
    }
    program()
}

pub fn run<A: clap::Parser>(
    arguments: impl IntoIterator<Item = OsString>,
    program: fn(A) -> anyhow::Result<()>,
) -> u8 {
    let arguments = match A::try_parse_from(arguments) {
        Ok(arguments) => arguments,
        Err(help_or_error) => {
            let _ = help_or_error.print();
            return if help_or_error.use_stderr() { WRONG_CALL } else { DONE };
        }
    };
    let Err(error) = program(arguments) else {
        return DONE;
    };
    // A reader such as `head` has had all that it wants.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    {
        return DONE;
    }
    tell(format_args!("error: {error:#}"));
    if error.is::<WrongCall>() { WRONG_CALL } else { FAILED }
}
