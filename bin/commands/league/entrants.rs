//! The commands of `botliga league` that concern entrants.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use botliga_games::text::quoted;
use botliga_league::{Entry, Job, League, LeagueError, LocalExecutor, Verdict, Version};

use super::Place;
use super::columns::aligned;
use crate::commands::bot_argument::read_entry;
use crate::commands::house_bots;
use crate::exit::{tell, wrong_call};
use crate::sandbox::SandboxFlag;

#[derive(clap::Args)]
pub struct Named {
    #[command(flatten)]
    place: Place,
    /// The entrant
    name: String,
}

/// Keep a copy of a bot as NAME's newest version
#[derive(clap::Args)]
pub struct Add {
    #[command(flatten)]
    entrant: Named,
    #[arg(help = house_bots::help(
        "A bot's folder or zip, a source file, a house bot, or a command line in quotes"
    ))]
    bot: String,
    /// Store it without first playing a few turns; the next cup then tries it
    #[arg(long, conflicts_with = "no_sandbox")]
    no_trial: bool,
    #[command(flatten)]
    sandbox: SandboxFlag,
}

/// Copy NAME's stored files into a new folder
#[derive(clap::Args)]
pub struct Source {
    #[command(flatten)]
    entrant: Named,
    /// The folder to make
    #[arg(value_name = "TO")]
    target: PathBuf,
    /// Which version [default: the newest]
    #[arg(long, value_name = "N")]
    version: Option<u32>,
}

/// Make one of NAME's versions play, until a newer one is added
#[derive(clap::Args)]
pub struct Choose {
    #[command(flatten)]
    entrant: Named,
    /// The version's number
    version: u32,
}

impl Choose {
    pub fn run(self) -> anyhow::Result<()> {
        let league = self.entrant.place.open()?;
        let entrant = league.entrant_named(&self.entrant.name)?;
        league.choose_version(entrant.id, self.version)?;
        Ok(writeln!(io::stdout(), "{} plays version {} now", entrant.name, self.version)?)
    }
}

impl Add {
    pub fn run(self) -> anyhow::Result<()> {
        let (league, name) = (self.entrant.place.open()?, self.entrant.name.trim());
        let entry = read_entry(&self.bot, league.rules().setup.game)?;
        let (verdict, playing) =
            (self.try_out(&league, name, &entry)?, playing_version(&league, name)?);
        // With no version to protect, it is entered as the organiser asks.
        let is_first = playing.is_none() && verdict != Verdict::Plays;
        let stored_verdict = if is_first { &Verdict::Untried } else { &verdict };
        let add = || {
            league.add_with_verdict(name, &entry, stored_verdict).map_err(|it| it.about(&self.bot))
        };
        let Version { number, language, bytes, .. } = telling_if_new(&league, name, add)?;
        let what = match (entry.house_bot(), entry.files().len()) {
            (Some(house_bot), _) => format!("the house bot {house_bot}"),
            (None, 1) => format!("{language}, 1 file, {bytes} bytes"),
            (None, files) => format!("{language}, {files} files, {bytes} bytes"),
        };
        writeln!(io::stdout(), "{name} version {number}: {what}")?;
        if let Err(frozen) = league.check_deadline() {
            tell(format_args!("warning: {frozen}, but not for the organiser"));
        }
        if let Some(problem) = verdict.problem() {
            let outcome = match playing {
                Some(playing) => format!("so version {playing} still plays"),
                None => "and will forfeit its matches".to_owned(),
            };
            tell(format_args!("warning: version {number} cannot play, {outcome}. It {problem}"));
        }
        Ok(())
    }

    /// Where there is no sandbox, the trial is left to the next cup.
    fn try_out(&self, league: &League, name: &str, entry: &Entry) -> anyhow::Result<Verdict> {
        let is_wanted = !self.no_trial && entry.house_bot().is_none();
        let Some(sandbox) = is_wanted.then(|| self.sandbox.sandbox().ok()).flatten() else {
            return Ok(Verdict::Untried);
        };
        let executor = LocalExecutor::new(sandbox.hiding(league.folder()));
        let job = Job::trial(league.rules(), name, Arc::new(entry.clone()))?;
        match executor.stopped_by(super::stop_flag()?).trial(job) {
            Ok(outcome) => Ok(Verdict::of(&outcome)),
            Err(LeagueError::Host(why)) => {
                tell(format_args!("warning: it could not be tried: {why}"));
                Ok(Verdict::Untried)
            }
            Err(other) => Err(other.about(&self.bot).into()),
        }
    }
}

impl Source {
    pub fn run(self) -> anyhow::Result<()> {
        let league = self.entrant.place.open()?;
        let entrant = league.entrant_named(&self.entrant.name)?;
        let (name, newest) = (&entrant.name, league.versions(entrant.id)?.len() as u32);
        let version = self.version.unwrap_or(newest.max(1));
        let entry = league.source(entrant.id, version)?;
        let entry =
            entry.ok_or_else(|| wrong_call(format_args!("{name} has no version {version}")))?;
        if let Some(house_bot) = entry.house_bot() {
            return Err(wrong_call(format_args!(
                "that is the house bot {house_bot}, with no files"
            )));
        }
        let target = self.target.display();
        anyhow::ensure!(
            !self.target.exists(),
            "cannot make {target}, which exists; name a new folder, or remove that one"
        );
        fs::create_dir(&self.target).with_context(|| format!("cannot make {target}"))?;
        for (file, content) in entry.files() {
            let path = self.target.join(file);
            let made = path.parent().map_or(Ok(()), fs::create_dir_all);
            made.and_then(|()| fs::write(&path, content))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(writeln!(io::stdout(), "{target} has version {version} of {name}")?)
    }
}

impl Named {
    /// Only the token goes to stdout, for scripts.
    pub fn invite(self) -> anyhow::Result<()> {
        let (league, name) = (self.place.open()?, self.name.trim());
        writeln!(io::stdout(), "{}", telling_if_new(&league, name, || league.invite(name))?)?;
        tell(format_args!("Give this token to {name}. It cannot be shown again."));
        tell(format_args!(
            "While `botliga-server --league {}` runs, they can",
            self.place.folder.display()
        ));
        tell("    open http://HOST:PORT/#token=TOKEN, or");
        tell("    run `botliga submit BOT --server HOST:PORT --token TOKEN`");
        Ok(())
    }

    pub fn revoke(self) -> anyhow::Result<()> {
        self.place.open()?.revoke(&self.name)?;
        Ok(writeln!(io::stdout(), "{} has no token now", self.name.trim())?)
    }

    pub fn remove(self) -> anyhow::Result<()> {
        self.place.open()?.retire(&self.name)?;
        Ok(writeln!(io::stdout(), "{} is out of later cups", self.name.trim())?)
    }
}

fn playing_version(league: &League, name: &str) -> Result<Option<u32>, LeagueError> {
    match league.entrant_named(name) {
        Err(LeagueError::NoEntrant { .. }) => Ok(None),
        entrant => league.playing_version(entrant?.id),
    }
}

/// A slip in a name makes a second entrant, so the organiser hears of each that `enrol` makes.
fn telling_if_new<T>(
    league: &League,
    name: &str,
    enrol: impl FnOnce() -> Result<T, LeagueError>,
) -> Result<T, LeagueError> {
    let known = league.entrant_named(name);
    let outcome = enrol()?;
    if let Err(LeagueError::NoEntrant { name, hint }) = known {
        tell(format_args!("{} is a new entrant{hint}", quoted(&name)));
    }
    Ok(outcome)
}

pub fn list(place: &Place) -> anyhow::Result<()> {
    let league = place.open()?;
    let mut rows = Vec::new();
    for entrant in league.entrants()? {
        let newest = league.versions(entrant.id)?.pop();
        let is_unplayable = newest.as_ref().is_some_and(|it| it.can_play == Some(false));
        let (version, language) = newest.map(|it| (it.number.to_string(), it.language)).unzip();
        let token = if entrant.has_token { "yes" } else { "no" };
        let remark = match league.playing_version(entrant.id)? {
            _ if entrant.is_retired => "removed".to_owned(),
            Some(playing) if !is_unplayable && Some(playing.to_string()) != version => {
                format!("version {playing} is chosen to play")
            }
            _ if !is_unplayable => String::new(),
            Some(playing) => format!("cannot play, so version {playing} plays"),
            None => "cannot play".to_owned(),
        };
        let [version, language] = [version, language].map(Option::unwrap_or_default);
        rows.push([entrant.name, version, language, token.to_owned(), remark]);
    }
    Ok(writeln!(io::stdout(), "{}", aligned(["name", ">version", "language", "token", ""], rows))?)
}
