//! The server's own settings.

use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use botliga_games::settings::{Allowed, Setting, SettingSpec, Settings};
use botliga_games::text::{plain_name, quoted};
use botliga_games::{GameKind, HouseBot, MAX_SEED, RULES_SETTING, Setup, SetupError};
use botliga_protocol::settings::with_aliases;
use botliga_protocol::{DEFAULT_PORT, DEFAULT_TURN_TIMEOUT_MS};

use crate::text_access::TextAccess;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// A turn every tick, whoever has answered.
    Realtime,
    /// A turn as soon as every seat has answered.
    Fast,
}

const KEYS: &[(&str, Allowed)] = &[
    ("admin_password", Allowed::Secret),
    ("bind", Allowed::Text),
    ("fill", Allowed::Text),
    ("idle", Allowed::Number(0.001, 10_080.0)),
    ("left_name", Allowed::Text),
    ("lobby_wait", Allowed::Number(0.0, 86_400.0)),
    ("log_format", Allowed::Choice(&["text", "json"])),
    ("matches", Allowed::Whole(1, 1_000_000_000)),
    ("max_clients", Allowed::Whole(1, 100_000)),
    ("max_host_rooms", Allowed::Whole(1, 100_000)),
    ("max_host_seats", Allowed::Whole(1, 1_000_000)),
    ("max_rooms", Allowed::Whole(1, 100_000)),
    ("pace", Allowed::Choice(&["realtime", "fast"])),
    ("password", Allowed::Secret),
    ("port", Allowed::Whole(0, 65_535)),
    ("record", Allowed::Switch),
    ("record_dir", Allowed::Text),
    ("reset_score", Allowed::Switch),
    ("right_name", Allowed::Text),
    ("seed", Allowed::Whole(0, MAX_SEED as i64)),
    ("speed", Allowed::Number(0.01, 1000.0)),
    ("tos_allow", Allowed::Text),
    ("tos_coach", Allowed::Switch),
    ("turn_timeout_ms", Allowed::Whole(1, 86_400_000)),
    ("variant", Allowed::Text),
    ("viewer_full", Allowed::Whole(0, 10_000)),
];

/// Every key of the server and of all games.
pub fn setting_specs() -> Vec<SettingSpec> {
    let own = KEYS.iter().map(|&(key, allowed)| SettingSpec { key, allowed });
    let game = SettingSpec { key: "game", allowed: Allowed::Choice(GameKind::names()) };
    let of_games = GameKind::all().iter().flat_map(|game| game.setting_specs());
    let of_one_game = of_games.filter(|spec| spec.key != RULES_SETTING.key);
    with_aliases(own.chain([game, RULES_SETTING]).chain(of_one_game).collect())
}

#[derive(Clone, Debug)]
pub struct ServerConfig {
    /// `None` is every address, IPv4 and IPv6.
    pub bind: Option<IpAddr>,
    pub port: u16,
    /// A room stands ready for each of these.
    pub offered: Vec<Setup>,
    pub first_seed: Option<u64>,
    pub match_limit: Option<u64>,
    pub pace: Pace,
    pub speed: f64,
    pub record_dir: Option<PathBuf>,
    /// Those that the owner has chosen.
    pub team_names: [Option<String>; 2],
    pub viewer_full: usize,
    pub max_rooms: usize,
    pub max_clients: usize,
    /// Rooms that one machine has made, and that still exist.
    pub max_host_rooms: usize,
    /// Seats that one machine holds. A viewer counts as one.
    pub max_host_seats: usize,
    pub logs_json: bool,
    pub idle: Duration,
    pub lobby_wait: Duration,
    pub turn_timeout: Duration,
    pub password: Option<String>,
    pub admin_password: Option<String>,
    pub text_access: TextAccess,
    /// Text clients may coach from any allowed address, and not only from loopback.
    pub text_may_coach: bool,
    /// Text clients are told totals that start afresh with each match.
    pub resets_score: bool,
    /// What the user set. A new room's game reads its own keys from it.
    pub given: Settings,
}

impl ServerConfig {
    /// `given` holds values that [`setting_specs`] allows.
    pub fn new(given: Settings) -> Result<Self, SetupError> {
        let whole = |key, default| given.whole(key).unwrap_or(default);
        let seconds = |key, default| Duration::from_secs_f64(given.number(key).unwrap_or(default));
        let team_name =
            |key| Some(plain_name(given.text(key)?, "")).filter(|name| !name.is_empty());
        let secret = |key| given.text(key).filter(|text| !text.is_empty()).map(str::to_owned);
        let record_dir = given.text("record_dir");
        let records = given.switch("record").unwrap_or(record_dir.is_some());
        let config = Self {
            bind: given.text("bind").map(parse_bind).transpose()?,
            port: whole("port", DEFAULT_PORT.into()) as u16,
            offered: offered_setups(&given)?,
            first_seed: given.whole("seed").map(|seed| seed as u64),
            match_limit: given.whole("matches").map(|count| count as u64),
            pace: if given.text("pace") == Some("fast") { Pace::Fast } else { Pace::Realtime },
            speed: given.number("speed").unwrap_or(1.0),
            record_dir: records.then(|| record_dir.unwrap_or(".").into()),
            team_names: ["left_name", "right_name"].map(team_name),
            viewer_full: whole("viewer_full", 256) as usize,
            max_rooms: whole("max_rooms", 1024) as usize,
            max_clients: whole("max_clients", 10_000) as usize,
            max_host_rooms: whole("max_host_rooms", 64) as usize,
            max_host_seats: whole("max_host_seats", 512) as usize,
            logs_json: given.text("log_format") == Some("json"),
            idle: seconds("idle", 2.0) * 60,
            lobby_wait: seconds("lobby_wait", 10.0),
            turn_timeout: Duration::from_millis(
                whole("turn_timeout_ms", DEFAULT_TURN_TIMEOUT_MS) as u64
            ),
            password: secret("password"),
            admin_password: secret("admin_password"),
            text_access: TextAccess::parse(text_access_of(&given))?,
            text_may_coach: given.switch("tos_coach") == Some(true),
            resets_score: given.switch("reset_score") == Some(true),
            given,
        };
        for setup in &config.offered {
            config.fill(setup.game, None)?;
        }
        Ok(config)
    }

    /// Such a server is meant to be busy, and its players to send a lot.
    pub(crate) fn outruns_real_time(&self) -> bool {
        self.pace == Pace::Fast || self.speed > 1.0
    }

    /// The house bot that takes a game's empty seats, unless the room's maker has a `wish`.
    pub fn fill(&self, game: GameKind, wish: Option<&str>) -> Result<Option<HouseBot>, SetupError> {
        let usual = if game.is_walk_on() { "none" } else { "greedy" };
        let name = wish.or(self.given.text("fill")).unwrap_or(usual).to_lowercase();
        match HouseBot::named(game, &name) {
            None if name != "none" => {
                let names = game.house_bots().join(", ");
                let problem = format!("must be none or one of {names}, not {}", quoted(&name));
                Err(SetupError::Setting { key: "fill", problem })
            }
            bot => Ok(bot),
        }
    }

    /// The owner's choice, or else the team's own, or else a plain one.
    pub fn team_name(&self, team: usize, own_choice: Option<&str>) -> String {
        let chosen = self.team_names.get(team).and_then(Option::as_deref).or(own_choice);
        let name = chosen.or(["left", "right"].get(team).copied());
        name.map_or_else(|| format!("team {team}"), str::to_owned)
    }

    /// Every setting in force, given or not.
    pub fn in_force(&self) -> Settings {
        let mut all = self.given.clone();
        // Other keys have been worked into these or into a game's own.
        all.0.retain(|key, _| KEYS.iter().any(|(own, _)| own == key));
        let text = |text: &str| Setting::Text(text.to_owned());
        let pace = if self.pace == Pace::Fast { "fast" } else { "realtime" };

        all.set("idle", Setting::Number(self.idle.as_secs_f64() / 60.0));
        all.set("left_name", text(&self.team_name(0, None)));
        all.set("lobby_wait", Setting::Number(self.lobby_wait.as_secs_f64()));
        all.set("log_format", text(if self.logs_json { "json" } else { "text" }));
        all.set("max_clients", Setting::Whole(self.max_clients as i64));
        all.set("max_host_rooms", Setting::Whole(self.max_host_rooms as i64));
        all.set("max_host_seats", Setting::Whole(self.max_host_seats as i64));
        all.set("max_rooms", Setting::Whole(self.max_rooms as i64));
        all.set("pace", text(pace));
        all.set("port", Setting::Whole(self.port.into()));
        all.set("record", Setting::Switch(self.record_dir.is_some()));
        all.set("record_dir", text(self.given.text("record_dir").unwrap_or(".")));
        all.set("right_name", text(&self.team_name(1, None)));
        all.set("reset_score", Setting::Switch(self.resets_score));
        all.set("tos_allow", text(text_access_of(&self.given)));
        all.set("tos_coach", Setting::Switch(self.text_may_coach));
        all.set("speed", Setting::Number(self.speed));
        all.set("turn_timeout_ms", Setting::Whole(self.turn_timeout.as_millis() as i64));
        all.set("viewer_full", Setting::Whole(self.viewer_full as i64));
        for setup in &self.offered {
            all.0.extend(setup.settings.0.clone());
        }
        all
    }
}

/// Text clients cannot give a password, so setting one shuts them out unless they are let in by name.
fn text_access_of(given: &Settings) -> &str {
    let has_password = given.text("password").is_some_and(|password| !password.is_empty());
    given.text("tos_allow").unwrap_or(if has_password { "none" } else { "private" })
}

fn parse_bind(text: &str) -> Result<IpAddr, SetupError> {
    let address = if text == "localhost" { "127.0.0.1" } else { text.trim_matches(['[', ']']) };
    address.parse().map_err(|_| SetupError::Setting {
        key: "bind",
        problem: format!("must be an IP address with no port, not {}", quoted(text)),
    })
}

/// With no `game`, a `variant` applies to the first game, which is the default one.
fn offered_setups(given: &Settings) -> Result<Vec<Setup>, SetupError> {
    let games = match given.text("game") {
        Some(name) => vec![name.parse()?],
        None => GameKind::all().to_vec(),
    };
    let mut variant = given.text("variant");
    games.into_iter().map(|game| Setup::new(game, variant.take(), given)).collect()
}
