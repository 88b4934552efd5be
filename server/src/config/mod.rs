//! A server's settings, and what follows from them.

mod address_list;
mod keys;
mod values;

use std::path::Path;

use botliga_games::settings::{SettingSpec, Settings};
use botliga_games::text::quoted;
use botliga_games::{GameKind, HouseBot, RULES_SETTING, Setup, SetupError};
use botliga_protocol::settings::with_aliases;

pub use address_list::AddressList;
pub use keys::{ServerConfig, SettingFlag, setting_flags};
pub use values::{LogFormat, Milliseconds, Minutes, Pace, Seconds, TeamName};

use crate::panics::catch_panic;

/// Every key of the server and of all games.
pub fn setting_specs() -> Vec<SettingSpec> {
    let specs_of = |game: &GameKind| catch_panic(|| game.setting_specs()).unwrap_or_default();
    let of_games = GameKind::all().iter().flat_map(specs_of);
    let of_one_game = of_games.filter(|spec| spec.key != RULES_SETTING.key);
    with_aliases(keys::own_specs().into_iter().chain([RULES_SETTING]).chain(of_one_game).collect())
}

impl ServerConfig {
    /// `given` holds values that [`setting_specs`] allows.
    pub fn new(given: Settings) -> Result<Self, SetupError> {
        let mut config = Self::read(given)?;
        config.check_tls_files_are_paired()?;
        config.offered = config.setups_to_offer()?;
        for setup in &config.offered {
            config.house_bot(setup.game, None)?;
        }
        Ok(config)
    }

    /// Every setting in force, given or not.
    pub fn in_force(&self) -> Settings {
        let mut all = self.own_settings();
        for setup in &self.offered {
            all.0.extend(setup.settings.0.clone());
        }
        all
    }

    /// Where recordings go, if matches are recorded.
    pub fn recording_folder(&self) -> Option<&Path> {
        self.record.then_some(&self.record_dir)
    }

    /// The files of the certificate and its key, if the server speaks HTTPS.
    pub fn tls_files(&self) -> Option<(&Path, &Path)> {
        self.tls_cert.as_deref().zip(self.tls_key.as_deref())
    }

    fn check_tls_files_are_paired(&self) -> Result<(), SetupError> {
        let (key, missing) = match (&self.tls_cert, &self.tls_key) {
            (Some(_), None) => ("tls_cert", "tls_key"),
            (None, Some(_)) => ("tls_key", "tls_cert"),
            _ => return Ok(()),
        };
        Err(SetupError::Setting { key, problem: format!("needs `{missing}` too") })
    }

    /// Whether matches may run faster than real time. Such a server is meant to be busy.
    pub(crate) fn outruns_real_time(&self) -> bool {
        self.pace == Pace::Fast || self.speed > 1.0
    }

    /// The house bot that takes a game's empty seats, unless the room's maker has a `wish`.
    pub(crate) fn house_bot(
        &self,
        game: GameKind,
        wish: Option<&str>,
    ) -> Result<Option<HouseBot>, SetupError> {
        let usual = if game.is_walk_on() { "none" } else { game.default_opponent() };
        let name = match (wish, &self.fill) {
            (Some(wish), _) => wish.to_lowercase(),
            (None, Some(fill)) => {
                let fill = fill.to_lowercase();
                self.stand_in(game, &fill, usual).map_or(fill, str::to_owned)
            }
            (None, None) => usual.to_owned(),
        };
        match HouseBot::named(game, &name) {
            None if name != "none" => {
                let names = game.house_bots().join(", ");
                let problem = format!("must be none or one of {names}, not {}", quoted(&name));
                Err(SetupError::Setting { key: "fill", problem })
            }
            bot => Ok(bot),
        }
    }

    /// For a game that lacks the house bot `fill`, which another offered game has: the next weaker
    /// one that both games have, or else `usual`.
    fn stand_in(&self, game: GameKind, fill: &str, usual: &'static str) -> Option<&'static str> {
        let own = Some(game.house_bots()).filter(|own| !own.contains(&fill))?;
        let mut of_others = self.offered.iter().map(|setup| setup.game.house_bots());
        let weakest_first = of_others.find(|names| names.contains(&fill))?;
        let weaker = weakest_first.into_iter().take_while(|name| *name != fill);
        Some(weaker.filter(|name| own.contains(name)).last().unwrap_or(usual))
    }

    /// Says how settings were read, where the owner might expect something else.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        for &Setup { game, .. } in &self.offered {
            remarks.extend(catch_panic(|| game.remark_on(&self.given)).flatten());
            let used = self.house_bot(game, None).ok().flatten().map_or("none", HouseBot::name);
            if let Some(fill) = self.fill.as_ref().filter(|fill| !fill.eq_ignore_ascii_case(used)) {
                remarks.push(format!(
                    "{game} has no house bot {}, so its fill is {used}",
                    quoted(fill)
                ));
            }
        }
        if self.udp && self.is_page_encrypted() {
            remarks.push("UDP is open too, and is not encrypted; `udp = false` closes it".into());
        }
        remarks
    }

    fn is_page_encrypted(&self) -> bool {
        self.tls_cert.is_some() || self.public_url.as_ref().is_some_and(|url| url.is_encrypted)
    }

    /// The owner's choice, or else the team's own, or else a plain name.
    pub(crate) fn team_name(&self, team: usize, own_choice: Option<&str>) -> String {
        match [&self.left_name, &self.right_name].get(team) {
            Some(name) => name.or(own_choice).to_owned(),
            None => own_choice.map_or_else(|| format!("team {team}"), str::to_owned),
        }
    }

    /// A game that panics here is left out. With no `game`, `variant` applies to the first game.
    fn setups_to_offer(&self) -> Result<Vec<Setup>, SetupError> {
        let games = match &self.game {
            Some(name) => vec![name.parse()?],
            None => GameKind::all().to_vec(),
        };
        let mut variant = self.variant.as_deref();
        let set_up = |game| catch_panic(|| Setup::new(game, variant.take(), &self.given));
        let setups: Vec<Setup> = games.into_iter().filter_map(set_up).collect::<Result<_, _>>()?;
        if setups.is_empty() {
            let problem = "names a game that has a bug, and cannot be set up".to_owned();
            return Err(SetupError::Setting { key: "game", problem });
        }
        Ok(setups)
    }
}
