//! What the organiser may change at any time. The game and its limits are a season's [`Rules`](crate::Rules).

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::CupSystem;
use crate::error::{Result, refuse};

const ENTRANTS: RangeInclusive<u64> = 1..=10_000;
const TEAM_SIZES: RangeInclusive<u64> = 1..=20;
const RECORDINGS_MB: RangeInclusive<u64> = 1..=100_000_000;
const CUP_ENTRIES: RangeInclusive<u64> = 2..=10_000;

/// How a league is run. The defaults are those of a league from before there were options.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// Whether a server plays and shows the ladder.
    pub has_ladder: bool,
    /// From this time on, in Unix seconds, nobody can sign up, submit or choose a version.
    pub deadline: Option<i64>,
    /// The join link admits nobody once the league has this many entrants.
    pub max_entrants: u32,
    /// How many people may share an entry.
    pub team_size: u32,
    /// The disk space for all recordings. With `None`, no cup's recording is ever deleted.
    pub recordings_mb: Option<u64>,
    /// How a cup pairs its entries, unless its order says otherwise.
    pub cup_system: CupSystem,
    /// A cup takes only this many of the ladder's best, unless its order says otherwise.
    pub cup_top: Option<u32>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            has_ladder: false,
            deadline: None,
            max_entrants: 200,
            team_size: 1,
            recordings_mb: None,
            cup_system: CupSystem::RoundRobin,
            cup_top: None,
        }
    }
}

impl Options {
    pub(crate) fn for_a_new_league() -> Self {
        Self { has_ladder: true, ..Self::default() }
    }

    /// Whether the deadline has come by `time`, in Unix seconds.
    pub fn is_frozen_at(&self, time: i64) -> bool {
        self.deadline.is_some_and(|deadline| time >= deadline)
    }

    pub(crate) fn check(&self) -> Result<()> {
        let numbers = [
            ("the most entrants", Some(self.max_entrants.into()), ENTRANTS),
            ("a team's size", Some(self.team_size.into()), TEAM_SIZES),
            ("the MB for recordings", self.recordings_mb, RECORDINGS_MB),
            ("the entries of a cup", self.cup_top.map(u64::from), CUP_ENTRIES),
        ];
        for (what, number, allowed) in numbers {
            if let Some(number) = number.filter(|number| !allowed.contains(number)) {
                let (least, most) = allowed.into_inner();
                return refuse(format!("{what} must be from {least} to {most}, not {number}"));
            }
        }
        if self.deadline.is_some_and(|time| jiff::Timestamp::from_second(time).is_err()) {
            return refuse("the deadline is not a date");
        }
        if self.cup_top.is_some() && !self.has_ladder {
            return refuse("cups for the ladder's best need the ladder to be on");
        }
        Ok(())
    }
}
