//! The flags of `botliga-server` that each give one setting, such as `--port`.

use std::ffi::OsString;

use botliga_protocol::settings::Layer;
use botliga_server::{SettingFlag, setting_flags};
use clap::{Arg, ArgAction, ArgMatches, Command};

/// Tao of Soccer's flags, each with ours that it stands for.
const OLD_SPELLINGS: [(&str, &str); 4] =
    [("-po", "port"), ("-pf", "properties"), ("-lo", "record"), ("-no", "no-offside")];

/// Puts our spelling in place of Tao of Soccer's.
pub fn respell(arguments: impl IntoIterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    arguments.into_iter().map(|argument| {
        let spelling = OLD_SPELLINGS.iter().find(|(old, _)| argument == *old);
        spelling.map_or(argument, |(_, ours)| format!("--{ours}").into())
    })
}

/// The settings that these flags have given.
pub struct KeyFlags(pub Layer);

impl clap::Args for KeyFlags {
    fn augment_args(command: Command) -> Command {
        command.args(setting_flags().iter().map(to_argument))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for KeyFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut layer = Layer::default();
        for flag in setting_flags() {
            let value = match flag.value_name {
                Some(_) => matches.get_one::<String>(flag.key).map(String::as_str),
                None => matches.get_flag(flag.key).then_some("true"),
            };
            if let Some(value) = value {
                layer.push(&format!("--{}", long_name(&flag)), flag.key, value);
            }
        }
        // As a flag, the folder turns recording on even if the file has turned it off.
        if matches.contains_id("record_dir") {
            layer.push("--record-dir", "record", "true");
        }
        Ok(Self(layer))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

fn long_name(flag: &SettingFlag) -> String {
    flag.key.replace('_', "-")
}

fn to_argument(flag: &SettingFlag) -> Arg {
    let long = long_name(flag);
    let mut help = flag.help.trim_end_matches('.').to_owned();
    if let Some(default) = flag.default.as_ref().filter(|_| flag.value_name.is_some()) {
        help.push_str(&format!(" [default: {default}]"));
    }
    if let Some((old, _)) = OLD_SPELLINGS.iter().find(|(_, ours)| *ours == long) {
        help.push_str(&format!(" [also: {old}]"));
    }
    let argument = Arg::new(flag.key).long(&*long.leak()).help(help);
    match flag.value_name {
        Some(name) => argument.value_name(name),
        None => argument.action(ArgAction::SetTrue),
    }
}
