//! Decides which teams of which matches are added up as one team of the report.

use indexmap::{IndexMap, IndexSet};

use super::listing::Recording;
use super::{ReportError, TeamReport};

/// Whose mistakes a report looks for.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Focus {
    /// Each bot's. If one bot played all the matches, against several others, only that bot's.
    #[default]
    Everybody,
    /// Those of whoever played this team.
    Team(usize),
    /// Those of the bot with this name, whichever team it played.
    Bot(String),
}

/// What tells one team of the report from another.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Side {
    Number(usize),
    /// A name, and how many earlier teams of the same match have that name too.
    Name(String, usize),
    Focused,
    Opponents,
}

/// Who played for a side, and as which teams.
#[derive(Default)]
struct Players {
    names: IndexSet<String>,
    teams: IndexSet<usize>,
}

/// The teams of a report, in order.
pub(super) struct Sides {
    focus: Focus,
    sides: IndexMap<Side, Players>,
}

impl Sides {
    pub fn new(recordings: &[Recording], focus: &Focus) -> Result<Self, ReportError> {
        let teams = recordings.iter().map(|recording| recording.names.len()).max().unwrap_or(1);
        let focus = match *focus {
            Focus::Team(team) if team >= teams => {
                return Err(ReportError::NoSuchTeam { team, last: teams - 1 });
            }
            Focus::Everybody => {
                only_constant_player(recordings).map_or(Focus::Everybody, Focus::Bot)
            }
            _ => focus.clone(),
        };
        let mut new = Self { focus, sides: IndexMap::new() };
        for recording in recordings {
            for (team, name) in recording.names.iter().enumerate() {
                let players = new.sides.entry(new.side_of(recording, team)).or_default();
                players.names.insert(name.clone());
                players.teams.insert(team);
            }
        }
        // The bot that was asked for comes first. The sort keeps the order of the rest.
        new.sides.sort_by_cached_key(|side, _| *side != Side::Focused);
        Ok(new)
    }

    /// The place in the report of one team of one match.
    pub fn place_of(&self, recording: &Recording, team: usize) -> usize {
        self.sides.get_index_of(&self.side_of(recording, team)).expect("every team has a side")
    }

    /// The teams of this match whose mistakes are looked for.
    pub fn examined_teams(&self, recording: &Recording) -> Vec<usize> {
        let teams = 0..recording.names.len();
        teams.filter(|team| self.is_examined(&self.side_of(recording, *team))).collect()
    }

    /// A report with no counts for each side.
    pub fn empty_reports(&self) -> Vec<TeamReport> {
        let report = |(side, Players { names, teams }): (&Side, &Players)| TeamReport {
            name: match side {
                Side::Number(team) if names.len() > 1 => format!("team {team}"),
                Side::Opponents if names.len() > 1 => "opponents".to_owned(),
                _ => names[0].clone(),
            },
            team: (teams.len() == 1).then(|| teams[0]),
            examined: self.is_examined(side),
            ..TeamReport::default()
        };
        self.sides.iter().map(report).collect()
    }

    fn side_of(&self, recording: &Recording, team: usize) -> Side {
        match &self.focus {
            Focus::Team(_) => Side::Number(team),
            Focus::Bot(name) if recording.team_of(name) == Some(team) => Side::Focused,
            Focus::Bot(_) => Side::Opponents,
            Focus::Everybody => {
                let name = &recording.names[team];
                let earlier = recording.names[..team].iter().filter(|other| *other == name);
                Side::Name(name.clone(), earlier.count())
            }
        }
    }

    fn is_examined(&self, side: &Side) -> bool {
        match self.focus {
            Focus::Team(team) => *side == Side::Number(team),
            _ => *side != Side::Opponents,
        }
    }
}

/// The bot that played in every match, if no other did, and its opponents changed.
fn only_constant_player(recordings: &[Recording]) -> Option<String> {
    let names: IndexSet<&String> = recordings.iter().flat_map(|one| &one.names).collect();
    let is_constant = |name: &&&String| recordings.iter().all(|one| one.names.contains(name));
    match names.iter().filter(is_constant).collect::<Vec<_>>()[..] {
        [name] if names.len() > 2 => Some((*name).clone()),
        _ => None,
    }
}
