//! The types that the server's settings have, and how each is read and printed.

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::time::Duration;

use botliga_games::settings::Setting;
use botliga_games::text::{plain_name, quoted};
use botliga_protocol::WebAddress;

use super::address_list::AddressList;

/// The type of a field of `ServerConfig`.
pub(super) trait Value: Sized {
    /// What `setting` makes of the default, `self`. The error says what the setting must be.
    fn read(self, setting: &Setting) -> Result<Self, String>;

    /// `None` if there is no value to print.
    fn to_setting(&self) -> Option<Setting>;
}

fn parse<T: std::str::FromStr>(setting: &Setting) -> Result<T, String> {
    let text = setting.to_string();
    text.parse().map_err(|_| format!("cannot be {}", quoted(&text)))
}

/// Types that read as Rust parses them, each with the kind of setting that prints it.
macro_rules! plain_values {
    ($($type:ty => $kind:ident,)+) => {$(
        impl Value for $type {
            fn read(self, setting: &Setting) -> Result<Self, String> {
                parse(setting)
            }

            fn to_setting(&self) -> Option<Setting> {
                Some(Setting::$kind(*self as _))
            }
        }
    )+};
}

plain_values! {
    bool => Switch,
    u16 => Whole,
    u64 => Whole,
    usize => Whole,
    f64 => Number,
}

/// Enums whose variants are written as words.
macro_rules! choices {
    ($($(#[$doc:meta])+ $name:ident { $($(#[$variant_doc:meta])+ $variant:ident = $word:literal,)+ })+) => {$(
        $(#[$doc])+
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum $name {
            $($(#[$variant_doc])+ $variant,)+
        }

        impl $name {
            pub(super) const WORDS: &[&str] = &[$($word,)+];
        }

        impl Value for $name {
            fn read(self, setting: &Setting) -> Result<Self, String> {
                match setting.to_string().as_str() {
                    $($word => Ok(Self::$variant),)+
                    other => Err(format!("cannot be {}", quoted(other))),
                }
            }

            fn to_setting(&self) -> Option<Setting> {
                Some(Setting::Text(Self::WORDS[*self as usize].to_owned()))
            }
        }
    )+};
}

choices! {
    /// When the next turn is played.
    Pace {
        /// Once in every tick, whoever has answered.
        Realtime = "realtime",
        /// As soon as every seat has answered.
        Fast = "fast",
    }
    /// How the log is written.
    LogFormat {
        /// Lines for people.
        Text = "text",
        /// One JSON object on each line.
        Json = "json",
    }
}

/// Lengths of time, each written as a number of its unit.
macro_rules! durations {
    ($($(#[$doc:meta])+ $name:ident($number:ty) = $to_duration:expr;)+) => {$(
        $(#[$doc])+
        #[derive(Clone, Copy, Debug)]
        pub struct $name(pub(super) $number);

        impl $name {
            /// The same length of time.
            pub fn duration(self) -> Duration {
                $to_duration(self.0)
            }
        }

        impl Value for $name {
            fn read(self, setting: &Setting) -> Result<Self, String> {
                parse(setting).map(Self)
            }

            fn to_setting(&self) -> Option<Setting> {
                self.0.to_setting()
            }
        }
    )+};
}

durations! {
    /// A whole number of milliseconds.
    Milliseconds(u64) = Duration::from_millis;
    /// A number of seconds.
    Seconds(f64) = Duration::from_secs_f64;
    /// A number of minutes.
    Minutes(f64) = |minutes| Duration::from_secs_f64(minutes) * 60;
}

impl Value for Option<u64> {
    fn read(self, setting: &Setting) -> Result<Self, String> {
        parse(setting).map(Some)
    }

    fn to_setting(&self) -> Option<Setting> {
        self.as_ref()?.to_setting()
    }
}

/// Empty text is the same as none.
impl Value for Option<String> {
    fn read(self, setting: &Setting) -> Result<Self, String> {
        Ok(Some(setting.to_string()).filter(|text| !text.is_empty()))
    }

    fn to_setting(&self) -> Option<Setting> {
        self.clone().map(Setting::Text)
    }
}

impl Value for PathBuf {
    fn read(self, setting: &Setting) -> Result<Self, String> {
        parse(setting)
    }

    fn to_setting(&self) -> Option<Setting> {
        Some(Setting::Text(self.display().to_string()))
    }
}

impl Value for Option<PathBuf> {
    fn read(self, setting: &Setting) -> Result<Self, String> {
        Ok(None::<String>.read(setting)?.map(PathBuf::from))
    }

    fn to_setting(&self) -> Option<Setting> {
        self.as_ref()?.to_setting()
    }
}

impl Value for Option<WebAddress> {
    fn read(self, setting: &Setting) -> Result<Self, String> {
        let read = |text: String| {
            text.parse().map_err(|why| format!("cannot be {}: {why}", quoted(&text)))
        };
        None::<String>.read(setting)?.map(read).transpose()
    }

    fn to_setting(&self) -> Option<Setting> {
        self.as_ref().map(|address| Setting::Text(address.to_string()))
    }
}

impl Value for Option<IpAddr> {
    fn read(self, setting: &Setting) -> Result<Self, String> {
        let text = setting.to_string();
        if text.eq_ignore_ascii_case("localhost") {
            return Ok(Some(Ipv4Addr::LOCALHOST.into()));
        }
        let address = text.trim_matches(['[', ']']).parse().map(Some);
        address.map_err(|_| format!("must be an IP address with no port, not {}", quoted(&text)))
    }

    fn to_setting(&self) -> Option<Setting> {
        self.map(|address| Setting::Text(address.to_string()))
    }
}

impl Value for AddressList {
    fn read(self, setting: &Setting) -> Result<Self, String> {
        Self::parse(&setting.to_string())
    }

    fn to_setting(&self) -> Option<Setting> {
        Some(Setting::Text(self.text.clone()))
    }
}

/// A team's name, which the server's owner may have chosen.
#[derive(Clone, Debug)]
pub struct TeamName {
    pub(crate) chosen: Option<String>,
    default: &'static str,
}

impl TeamName {
    pub(super) fn by_default(default: &'static str) -> Self {
        Self { chosen: None, default }
    }

    /// The owner's choice, or else the team's own, or else the default.
    pub(super) fn or<'a>(&'a self, own_choice: Option<&'a str>) -> &'a str {
        self.chosen.as_deref().or(own_choice).unwrap_or(self.default)
    }
}

impl Value for TeamName {
    fn read(self, setting: &Setting) -> Result<Self, String> {
        let name = plain_name(&setting.to_string(), "");
        Ok(Self { chosen: Some(name).filter(|name| !name.is_empty()), ..self })
    }

    fn to_setting(&self) -> Option<Setting> {
        Some(Setting::Text(self.or(None).to_owned()))
    }
}
