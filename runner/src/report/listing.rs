//! Finds the recordings of a report, and reads who played in each and how it ended.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use botliga_games::text::plain_name;
use botliga_games::{GameKind, MAX_SEATS, MatchResult};
use botliga_protocol::recording::{Header, ReadError, Reader};
use serde::Deserialize;
use walkdir::WalkDir;

use super::{Focus, Problem, ReportError, Request, Warning};

/// The recordings that a report covers.
pub(super) struct Listing {
    pub game: GameKind,
    pub recordings: Vec<Recording>,
    pub warnings: Vec<Warning>,
}

/// What the first and the last line of a recording say.
pub(super) struct Recording {
    pub path: PathBuf,
    pub header: Header,
    pub variant: String,
    /// Who played each team.
    pub names: Vec<String>,
    /// `None` if the recording is cut short.
    pub result: Option<MatchResult>,
}

/// A file that may be a recording.
struct Candidate {
    path: PathBuf,
    /// A folder may hold any other files, which need no warning.
    is_from_a_folder: bool,
}

impl Listing {
    pub fn find(request: &Request) -> Result<Self, ReportError> {
        let files = files_in(&request.paths)?;
        let (mut recordings, mut warnings) = (Vec::new(), Vec::new());
        let open = |number: u64| {
            let file = &files[number as usize];
            Ok((file, Recording::open(&file.path)))
        };
        request.queue.run_in_order(files.len() as u64, open, |(file, opened)| {
            match opened {
                Ok(recording) => recordings.push(recording),
                Err(ReadError::NotARecording | ReadError::NoHeader) if file.is_from_a_folder => {}
                Err(error) => {
                    let problem = Problem::Unreadable { cause: error.to_string() };
                    warnings.push(Warning { recording: file.path.clone(), problem });
                }
            }
            ControlFlow::Continue(())
        })?;

        if let Focus::Bot(name) = &request.focus {
            recordings = played_by(name, recordings)?;
        }
        let game = request.game.or_else(|| commonest_game(&recordings));
        let (recordings, others): (Vec<_>, Vec<_>) =
            recordings.into_iter().partition(|one| Some(one.header.setup.game) == game);
        warnings.extend(others.into_iter().map(|other| Warning {
            recording: other.path,
            problem: Problem::OtherGame { game: other.header.setup.game },
        }));
        match game.filter(|_| !recordings.is_empty()) {
            Some(game) => Ok(Self { game, recordings, warnings }),
            None => Err(ReportError::NothingUsable(warnings)),
        }
    }
}

/// Each file once, without the notes that lie beside recordings, which `saved*` also matches.
fn files_in(paths: &[PathBuf]) -> Result<Vec<Candidate>, ReportError> {
    let (mut files, mut seen) = (Vec::new(), HashSet::new());
    for given in paths {
        let missing = |cause| ReportError::Missing { path: given.clone(), cause };
        for entry in WalkDir::new(given).sort_by_file_name() {
            let entry = entry.map_err(|error| missing(error.into()))?;
            let path = entry.path();
            let is_notes = path.extension().is_some_and(|extension| extension == "notes");
            if path.is_file() && !is_notes && seen.insert(path.canonicalize().map_err(missing)?) {
                let is_from_a_folder = entry.depth() > 0;
                files.push(Candidate { path: entry.into_path(), is_from_a_folder });
            }
        }
    }
    Ok(files)
}

fn played_by(name: &str, mut recordings: Vec<Recording>) -> Result<Vec<Recording>, ReportError> {
    let mut players: Vec<String> = recordings.iter().flat_map(|one| one.names.clone()).collect();
    recordings.retain(|recording| recording.team_of(name).is_some());
    if recordings.is_empty() && !players.is_empty() {
        players.sort();
        players.dedup();
        return Err(ReportError::NoSuchBot { name: name.to_owned(), players });
    }
    Ok(recordings)
}

/// Of games with equally many recordings, the one that comes first.
fn commonest_game(recordings: &[Recording]) -> Option<GameKind> {
    let games = recordings.iter().map(|recording| recording.header.setup.game);
    games.clone().rev().max_by_key(|game| games.clone().filter(|other| other == game).count())
}

impl Recording {
    fn open(path: &Path) -> Result<Self, ReadError> {
        let mut reader = Reader::open(path)?;
        // Damage is told later, when the turns before it have been counted.
        let last_line = reader.skip_to_result().ok().flatten();
        let result = last_line.and_then(|line| MatchResult::deserialize(&line.json["result"]).ok());
        let header = reader.header;
        if !(1..=MAX_SEATS).contains(&header.teams.len()) {
            let cause = format!("`teams` must hold 1 to {MAX_SEATS} names");
            return Err(ReadError::Damaged { line: 1, cause });
        }
        let names = (0..header.teams.len()).map(|team| team_name(&header, result.as_ref(), team));
        Ok(Self {
            path: path.to_owned(),
            variant: plain_name(&header.setup.variant, ""),
            names: names.collect(),
            header,
            result,
        })
    }

    /// The first team that `name` played for. Letter case does not matter.
    pub fn team_of(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|own| own.to_lowercase() == name.to_lowercase())
    }
}

/// The name that its owner gave a team, or else those of its players.
fn team_name(header: &Header, result: Option<&MatchResult>, team: usize) -> String {
    let (given, by_number) = (header.teams[team].as_str(), format!("team {team}"));
    if !["left", "right", "", &by_number].contains(&given) {
        return plain_name(given, &by_number);
    }
    if let Some(result) = result.filter(|it| it.drivers.iter().any(|driver| driver.team == team)) {
        return result.team_name(team);
    }
    let at_start = header.seats.iter().map(|seat| (seat.team, &seat.name));
    let at_end = result.iter().flat_map(|result| &result.seats).map(|seat| (seat.team, &seat.name));
    let own = at_start.chain(at_end).filter(|(own, name)| *own == team && !name.is_empty());
    let mut players: Vec<&str> = own.map(|(_, name)| name.as_str()).collect();
    players.sort_unstable();
    players.dedup();
    // A house bot that only filled some seats does not name the team.
    let house_bots = header.setup.game.house_bots();
    if players.iter().any(|name| !house_bots.contains(name)) {
        players.retain(|name| !house_bots.contains(name));
    }
    plain_name(&players.join(" + "), &by_number)
}
