//! The server's own settings. To add one, add a row to the table here.

use std::net::IpAddr;
use std::path::PathBuf;

use botliga_games::settings::{Allowed, Setting, SettingSpec, Settings};
use botliga_games::{GameKind, MAX_SEED, Setup, SetupError};
use botliga_protocol::{DEFAULT_PORT, DEFAULT_TURN_TIMEOUT_MS, WebAddress};

use super::address_list::AddressList;
use super::values::{LogFormat, Milliseconds, Minutes, Pace, Seconds, TeamName, Value};

/// A setting that has a command-line flag of its own.
pub struct SettingFlag {
    /// The setting's key. The flag has dashes in place of its underscores.
    pub key: &'static str,
    /// What `--help` calls the flag's value. A switch has none.
    pub value_name: Option<&'static str>,
    /// What the setting does.
    pub help: &'static str,
    /// Its value when nobody gives one.
    pub default: Option<Setting>,
}

/// Makes [`ServerConfig`]'s fields, their reading and printing, the allowed values and the flags.
///
/// A row is `key: Type = default, allowed values`, and then `flag VALUE_NAME` if it has a flag.
/// A default may look at the other settings through `$given`.
macro_rules! server_settings {
    ($given:ident => $(
        $(#[doc = $doc:literal])+
        $key:ident: $type:ty = $default:expr, $allowed:expr $(, flag $value_name:expr)?;
    )+) => {
        /// Every setting of a server, with its default where the owner gave none.
        #[derive(Clone, Debug)]
        pub struct ServerConfig {
            $($(#[doc = $doc])+ pub $key: $type,)+
            /// The games that the server offers. Each has a permanent room.
            pub offered: Vec<Setup>,
            /// What the owner set. A new room's game reads its own keys from it.
            pub given: Settings,
        }

        impl ServerConfig {
            /// Reads the server's own keys, and offers no game yet.
            pub(super) fn read($given: Settings) -> Result<Self, SetupError> {
                Ok(Self {
                    $($key: read_key(stringify!($key), &$given, $default)?,)+
                    offered: Vec::new(),
                    given: $given,
                })
            }

            /// The server's own keys that have a value.
            pub(super) fn own_settings(&self) -> Settings {
                let values = [$((stringify!($key), self.$key.to_setting()),)+];
                let with_value = |(key, value): (&str, Option<_>)| Some((key.to_owned(), value?));
                Settings(values.into_iter().filter_map(with_value).collect())
            }
        }

        pub(super) fn own_specs() -> Vec<SettingSpec> {
            vec![$(SettingSpec { key: stringify!($key), allowed: $allowed },)+]
        }

        /// The settings that have flags of their own, in the order for `--help`.
        pub fn setting_flags() -> Vec<SettingFlag> {
            let $given = Settings::default();
            let mut flags = Vec::new();
            $(
                let _help = concat!($($doc),+).trim();
                $(flags.push(SettingFlag {
                    key: stringify!($key),
                    value_name: $value_name,
                    help: _help,
                    default: <$type>::to_setting(&$default),
                });)?
            )+
            flags
        }
    };
}

server_settings! { given =>
    /// The port to listen on; 0 picks a free one.
    port: u16 = DEFAULT_PORT, Allowed::Whole(0, 65_535), flag Some("N");
    /// The address to listen on, in place of all addresses of IPv4 and IPv6.
    bind: Option<IpAddr> = None, Allowed::Text, flag Some("ADDR");
    /// What players and viewers must give; in a properties file, other users cannot see it.
    password: Option<String> = None, Allowed::Secret, flag Some("P");
    /// Gives a coach's powers, as the admin token does.
    admin_password: Option<String> = None, Allowed::Secret;

    /// Speak HTTPS with the certificates in this PEM file, the server's own first.
    tls_cert: Option<PathBuf> = None, Allowed::Text, flag Some("FILE");
    /// The PEM file of that certificate's private key.
    tls_key: Option<PathBuf> = None, Allowed::Text, flag Some("FILE");
    /// Programs may also join over UDP, which is never encrypted.
    udp: bool = true, Allowed::Switch;
    /// The address at which others open the page, for the links and commands that are shown.
    public_url: Option<WebAddress> = None, Allowed::Text, flag Some("URL");
    /// The proxies whose header `X-Forwarded-For` names the real client.
    trusted_proxies: AddressList = AddressList::nobody(), Allowed::Text;
    /// Offer the archives and wheels of a release, which are in this folder, on the page.
    downloads: Option<PathBuf> = None, Allowed::Text, flag Some("DIR");

    /// Offer only this game.
    game: Option<String> = None, Allowed::Choice(GameKind::names()), flag Some("G");
    /// The variant that the game's permanent room plays.
    variant: Option<String> = None, Allowed::Text, flag Some("V");
    /// The first match's seed, in place of a random one; the next gets N+1.
    seed: Option<u64> = None, Allowed::Whole(0, MAX_SEED as i64), flag Some("N");
    /// The house bot for free seats, or `none`.
    fill: Option<String> = None, Allowed::Text;
    /// The name of team 0.
    left_name: TeamName = TeamName::by_default("left"), Allowed::Text;
    /// The name of team 1.
    right_name: TeamName = TeamName::by_default("right"), Allowed::Text;

    /// Step on the clock, or as soon as every seat has answered.
    pace: Pace = Pace::Realtime, Allowed::Choice(Pace::WORDS), flag Some("realtime|fast");
    /// How many times faster real time runs.
    speed: f64 = 1.0, Allowed::Number(0.01, 1000.0);
    /// How long a turn waits for answers at the fast pace.
    turn_timeout_ms: Milliseconds = Milliseconds(DEFAULT_TURN_TIMEOUT_MS as u64),
        Allowed::Whole(1, 86_400_000);
    /// The time from the first player's arrival to the start of the match.
    lobby_wait: Seconds = Seconds(10.0), Allowed::Number(0.0, 86_400.0);
    /// The silence after which a client is dropped.
    idle: Minutes = Minutes(2.0), Allowed::Number(0.001, 10_080.0);
    /// Exit after this many matches.
    matches: Option<u64> = None, Allowed::Whole(1, 1_000_000_000), flag Some("N");

    /// Record each match, as saved0, saved1 and so on.
    record: bool = given.text("record_dir").is_some(), Allowed::Switch, flag None;
    /// Record into this folder.
    record_dir: PathBuf = PathBuf::from("."), Allowed::Text, flag Some("DIR");
    /// How the log is written.
    log_format: LogFormat = LogFormat::Text, Allowed::Choice(LogFormat::WORDS);

    /// The most rooms.
    max_rooms: usize = 1024, Allowed::Whole(1, 100_000);
    /// The most players and viewers in all.
    max_clients: usize = 10_000, Allowed::Whole(1, 100_000);
    /// The most viewers in a room.
    viewer_full: usize = 256, Allowed::Whole(0, 10_000);
    /// The most rooms that one host has made and that still exist.
    max_host_rooms: usize = 64, Allowed::Whole(1, 100_000);
    /// The most seats that one host holds. A viewer counts as one.
    max_host_seats: usize = 512, Allowed::Whole(1, 1_000_000);

    /// Who may use Tao of Soccer's protocol. It has no password, so setting one shuts it by default.
    tos_allow: AddressList = match given.text("password") {
        None | Some("") => AddressList::private(),
        Some(_) => AddressList::nobody(),
    }, Allowed::Text;
    /// Tao of Soccer's clients may coach from any allowed address, and not only from loopback.
    tos_coach: bool = false, Allowed::Switch;
    /// Tao of Soccer's clients are told totals that start again with each match.
    reset_score: bool = false, Allowed::Switch;
}

fn read_key<T: Value>(key: &'static str, given: &Settings, default: T) -> Result<T, SetupError> {
    match given.0.get(key) {
        Some(setting) => {
            default.read(setting).map_err(|problem| SetupError::Setting { key, problem })
        }
        None => Ok(default),
    }
}
