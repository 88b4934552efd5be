//! People let themselves in: by the league's join link, or by a team's.

use botliga_games::text::quoted;
use rusqlite::{Connection, OptionalExtension, Transaction, params};
use serde::Serialize;

use super::entrants::{enrol, give_token, new_secret, token_hash};
use super::{EntrantId, League, now, read_options};
use crate::error::{Result, refuse};
use crate::names::{self, appearance, canonical};
use crate::{LeagueError, time_and_date};

/// What a code in a join link lets its holder do.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Invitation {
    /// The entrant whose team it joins. With `None`, it makes a new entrant.
    pub team: Option<String>,
}

/// What somebody gets who has signed up.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Admission {
    /// The entrant for which they act.
    pub id: EntrantId,
    /// Their own token.
    pub token: String,
}

/// Those who share an entry with the holder of the entrant's own token.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Team {
    /// In the order in which they joined.
    pub mates: Vec<TeamMate>,
    /// The secret of the link with which others join, if there is one.
    pub code: Option<String>,
}

/// Somebody who has joined a team.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TeamMate {
    /// Their number in the league.
    pub id: i64,
    /// Their name, which only their team and the organiser see.
    pub name: String,
}

impl League {
    /// The secret of the join link. `None` while sign-up is closed.
    pub fn join_code(&self) -> Result<Option<String>> {
        Ok(self.database().query_row("SELECT join_code FROM league", [], |row| row.get(0))?)
    }

    /// Opens sign-up with a new link. An older link stops working.
    pub fn open_sign_up(&self) -> Result<String> {
        let code = new_secret()?;
        self.database().execute("UPDATE league SET join_code = ?", [&code])?;
        Ok(code)
    }

    /// Makes the join link stop working. Those who have signed up stay.
    pub fn close_sign_up(&self) -> Result<()> {
        self.database().execute("UPDATE league SET join_code = NULL", [])?;
        Ok(())
    }

    /// Fails, and says why, unless somebody could sign up with `code` now.
    pub fn invitation(&self, code: &str) -> Result<Invitation> {
        let team = check_code(&self.database(), code)?;
        Ok(Invitation { team: team.map(|(_, name)| name) })
    }

    /// Makes a new entrant of that name, or a team-mate, as the code says.
    pub fn sign_up(&self, code: &str, name: &str) -> Result<Admission> {
        let name = &canonical(name);
        names::check(name)?;
        let house_bots = self.rules().setup.game.house_bots();
        self.change(|change| match check_code(change, code)? {
            Some((entrant, _)) => add_team_mate(change, entrant, name),
            None if house_bots.contains(&&*appearance(name)) => {
                refuse(format!("{} is a house bot's name; choose another", quoted(name)))
            }
            None => add_entrant(change, name),
        })
    }

    /// An entrant's team.
    pub fn team(&self, entrant: EntrantId) -> Result<Team> {
        let query = "SELECT id, name FROM team_mates WHERE entrant = ? ORDER BY id";
        let read = |row: &rusqlite::Row| Ok(TeamMate { id: row.get(0)?, name: row.get(1)? });
        let mates = self.select(query, [entrant], read)?;
        let query = "SELECT team_code FROM entrants WHERE id = ?";
        Ok(Team { mates, code: self.select(query, [entrant], |row| row.get(0))?.pop().flatten() })
    }

    /// Gives a team a new link with which others join it. An older link stops working.
    pub fn open_team(&self, entrant: EntrantId) -> Result<()> {
        if self.options()?.team_size < 2 {
            return refuse("this league has no teams");
        }
        let values = params![new_secret()?, entrant];
        self.database().execute("UPDATE entrants SET team_code = ? WHERE id = ?", values)?;
        Ok(())
    }

    /// Makes a team-mate's token stop working. So does the team's link, which they may know.
    pub fn remove_team_mate(&self, entrant: EntrantId, mate: i64) -> Result<()> {
        self.change(|change| {
            change
                .execute("DELETE FROM team_mates WHERE entrant = ? AND id = ?", [entrant, mate])?;
            change.execute("UPDATE entrants SET team_code = NULL WHERE id = ?", [entrant])?;
            Ok(())
        })
    }

    /// Fails if the deadline has come by now.
    pub fn check_deadline(&self) -> Result<()> {
        self.check_deadline_at(now())
    }

    /// Fails if the deadline had come by `time`, in Unix seconds.
    pub fn check_deadline_at(&self, time: i64) -> Result<()> {
        check_deadline(&self.database(), time)
    }
}

fn check_deadline(database: &Connection, time: i64) -> Result<()> {
    match read_options(database)?.deadline.filter(|deadline| time >= *deadline) {
        Some(deadline) => refuse(format!("entries are frozen since {}", time_and_date(deadline))),
        None => Ok(()),
    }
}

/// Returns the id and name of the entrant whose team the code joins, if it is a team's.
fn check_code(database: &Connection, code: &str) -> Result<Option<(EntrantId, String)>> {
    let (code, options) = (code.trim().to_ascii_lowercase(), read_options(database)?);
    let query = "SELECT id, name, 1 + (SELECT count(*) FROM team_mates WHERE entrant = entrants.id)
                 FROM entrants WHERE team_code = ?";
    let team: Option<(EntrantId, String, u32)> =
        database.query_row(query, [&code], |row| row.try_into()).optional()?;
    let query =
        "SELECT join_code IS ?, (SELECT count(*) FROM entrants WHERE NOT is_retired) FROM league";
    let (is_join_code, entrants): (bool, u32) =
        database.query_row(query, [&code], |row| row.try_into())?;
    if team.is_none() && !is_join_code {
        return Err(LeagueError::UnknownJoinCode);
    }
    check_deadline(database, now())?;
    match team {
        Some((_, name, size)) if size >= options.team_size => {
            refuse(format!("{name} is full: a team may have {} people", options.team_size))
        }
        Some((id, name, _)) => Ok(Some((id, name))),
        None if entrants >= options.max_entrants => {
            refuse(format!("this league is full: it takes {} entrants", options.max_entrants))
        }
        None => Ok(None),
    }
}

fn add_entrant(change: &Transaction, name: &str) -> Result<Admission> {
    let looks = appearance(name);
    for taken in change.prepare("SELECT name FROM entrants")?.query_map([], |row| row.get(0))? {
        let taken: String = taken?;
        if appearance(&taken) == looks {
            return refuse(format!(
                "the name {} is taken; choose another, or ask the organiser if it is yours",
                quoted(&taken)
            ));
        }
    }
    let id = enrol(change, name)?;
    Ok(Admission { id, token: give_token(change, id)? })
}

fn add_team_mate(change: &Transaction, entrant: EntrantId, name: &str) -> Result<Admission> {
    let token = new_secret()?;
    let insert = "INSERT OR IGNORE INTO team_mates VALUES (NULL, ?, ?, ?)";
    if change.execute(insert, params![entrant, name, token_hash(&token)])? == 0 {
        return refuse(format!("{} is in this team already", quoted(name)));
    }
    Ok(Admission { id: entrant, token })
}
