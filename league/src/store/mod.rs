//! A league's folder: an SQLite database, and the recordings beside it.

mod backup;
mod cups;
mod drafts;
mod entrants;
mod folder_lock;
mod lessons;
mod matches;
mod recordings;
mod search;
mod seasons;
mod sign_up;
mod versions;

use std::fs::{self, DirBuilder, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, OpenFlags, Params, ToSql, Transaction, TransactionBehavior};

pub use backup::Backup;
pub use cups::{Cup, CupEntry};
pub use drafts::Draft;
pub use entrants::{Entrant, EntrantId};
pub(crate) use folder_lock::FolderLock;
pub(crate) use lessons::Claim;
pub use lessons::{Check, LessonProgress, LessonRun};
pub(crate) use matches::NewMatch;
pub use search::{MatchFilter, MatchResultFilter};
pub use seasons::Season;
pub use sign_up::{Admission, Invitation, Team, TeamMate};
pub use versions::Version;
pub(crate) use versions::{ImportedAuthor, LineUpEntry};

use crate::error::{Result, at};
use crate::{CupSystem, Fault, LadderRating, LeagueError, MatchKind, Options, Rules};

/// The script at index N turns schema N into schema N + 1.
const MIGRATIONS: [&str; 2] = [include_str!("schema.sql"), include_str!("schema-2.sql")];
const SCHEMA_VERSION: u32 = MIGRATIONS.len() as u32;
const DATABASE: &str = "league.db";
/// How long we wait for another process's write.
const BUSY_PATIENCE: Duration = Duration::from_secs(30);

/// An open league, as one of its seasons sees it. Its clones share one connection to the database.
#[derive(Clone)]
pub struct League {
    folder: PathBuf,
    season: Season,
    database: Arc<Mutex<Connection>>,
}

impl League {
    /// Makes a new league in `folder`.
    pub fn init(folder: &Path, rules: &Rules) -> Result<Self> {
        make_private_folder(folder).map_err(at(folder))?;
        let mut database = connect(folder, OpenFlags::SQLITE_OPEN_CREATE)?;
        let change = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if schema_version(&change)? != 0 {
            return Err(LeagueError::Exists(folder.to_owned()));
        }
        migrate(&change)?;
        seasons::insert_season(&change, rules)?;
        change.execute("UPDATE league SET options = ?", [Options::for_a_new_league()])?;
        change.commit()?;
        Self::open(folder)
    }

    /// Opens the league in `folder`, and migrates an older database.
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(DATABASE);
        if folder.is_file() || !path.try_exists().map_err(at(folder))? {
            return Err(LeagueError::NoLeague(folder.to_owned()));
        }
        let mut database = connect(folder, OpenFlags::empty())?;
        match schema_version(&database)? {
            0 => return Err(LeagueError::NoLeague(folder.to_owned())),
            SCHEMA_VERSION => {}
            1..SCHEMA_VERSION => {
                let change = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
                migrate(&change)?;
                change.commit()?;
            }
            found => return Err(LeagueError::NewerSchema { found, known: SCHEMA_VERSION }),
        }
        Ok(Self {
            folder: fs::canonicalize(folder).map_err(at(folder))?,
            season: seasons::newest_season(&database)?,
            database: Arc::new(Mutex::new(database)),
        })
    }

    /// What it plays.
    pub fn rules(&self) -> &Rules {
        &self.season.rules
    }

    /// How it is run.
    pub fn options(&self) -> Result<Options> {
        read_options(&self.database())
    }

    /// Stores what `edit` makes of the options, and returns them.
    pub fn change_options(&self, edit: impl FnOnce(&mut Options)) -> Result<Options> {
        self.change(|change| {
            let mut options = read_options(change)?;
            edit(&mut options);
            options.check()?;
            change.execute("UPDATE league SET options = ?", [&options])?;
            Ok(options)
        })
    }

    /// Its folder, as an absolute path.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Waits for any other import, which could otherwise give the same pupil a second entrant.
    pub(crate) fn lock_for_an_import(&self) -> Result<File> {
        let path = self.folder.join("import.lock");
        File::create(&path).and_then(|file| file.lock().map(|()| file)).map_err(at(&path))
    }

    fn database(&self) -> MutexGuard<'_, Connection> {
        self.database.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn select<T>(
        &self,
        query: &str,
        parameters: impl Params,
        read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let database = self.database();
        let mut statement = database.prepare(query)?;
        Ok(statement.query_map(parameters, read)?.collect::<rusqlite::Result<_>>()?)
    }

    /// All of `work` is stored, or none of it.
    fn change<T>(&self, work: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        let mut database = self.database();
        let change = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let outcome = work(&change)?;
        change.commit()?;
        Ok(outcome)
    }
}

fn read_options(database: &Connection) -> Result<Options> {
    Ok(database.query_row("SELECT options FROM league", [], |row| row.get(0))?)
}

fn connect(folder: &Path, flags: OpenFlags) -> Result<Connection> {
    // SQLite would take a relative path that begins with `file:` for a URI.
    let path = std::path::absolute(folder.join(DATABASE)).map_err(at(folder))?;
    let database = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    database.busy_timeout(BUSY_PATIENCE)?;
    database.pragma_update(None, "foreign_keys", true)?;
    Ok(database)
}

/// Brings the database to the newest schema. Another process may have just done so.
fn migrate(change: &Transaction) -> Result<()> {
    for (script, version) in MIGRATIONS.iter().zip(1..).skip(schema_version(change)? as usize) {
        change.execute_batch(script)?;
        change.pragma_update(None, "user_version", version)?;
    }
    Ok(())
}

fn schema_version(database: &Connection) -> Result<u32> {
    Ok(database.pragma_query_value(None, "user_version", |row| row.get(0))?)
}

/// Makes a folder that only its owner can open, since pupils may have accounts on this computer.
fn make_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// In Unix seconds.
pub fn now() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as i64)
}

/// Stores each of these enums as its name.
macro_rules! stored_as_name {
    ($($type:ty),*) => {$(
        impl ToSql for $type {
            fn to_sql(&self, place: Assign) -> rusqlite::Result<()> {
                serde_json::json!(self).as_str().to_sql(place)
            }
        }

        impl FromSql for $type {
            fn column_result(value: ValueRef) -> FromSqlResult<Self> {
                serde_json::from_value(value.as_str()?.into()).map_err(FromSqlError::other)
            }
        }
    )*};
}

/// Stores each of these structs as JSON.
macro_rules! stored_as_json {
    ($($type:ty),*) => {$(
        impl ToSql for $type {
            fn to_sql(&self, place: Assign) -> rusqlite::Result<()> {
                serde_json::json!(self).to_string().to_sql(place)
            }
        }

        impl FromSql for $type {
            fn column_result(value: ValueRef) -> FromSqlResult<Self> {
                serde_json::from_str(value.as_str()?).map_err(FromSqlError::other)
            }
        }
    )*};
}

stored_as_name!(Check, CupSystem, Fault, MatchKind);
stored_as_json!(LadderRating, Options, Rules);
