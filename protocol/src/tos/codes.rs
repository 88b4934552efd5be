//! The letters and numbers that stand for sides, periods and modes.

use botliga_games::classic::{Mode, Period};

use super::Release;

const PLAY_ON: usize = 11;
/// In the order of their numbers, which come in pairs from 1: left, then right.
const RESTARTS: [Mode; 5] =
    [Mode::KickOff, Mode::ThrowIn, Mode::Corner, Mode::GoalKick, Mode::FreeKick];
const PERIODS: [Period; 4] =
    [Period::BeforeGame, Period::FirstHalf, Period::Interval, Period::SecondHalf];

pub(super) fn side_letter(team: usize) -> &'static str {
    if team == 0 { "l" } else { "r" }
}

pub(super) fn team_of(letter: char) -> Option<usize> {
    "lr".find(letter)
}

/// After the final whistle it is before the next game. 2.2's own "game over" makes teams quit.
pub(super) fn period_number(period: Period, release: Release) -> usize {
    let number = PERIODS.iter().position(|known| *known == period).unwrap_or(0);
    number + usize::from(release != Release::V1_3)
}

pub(super) fn period_of(number: usize, release: Release) -> Period {
    let index = number.saturating_sub(usize::from(release != Release::V1_3));
    PERIODS.get(index).copied().unwrap_or(Period::Over)
}

/// A free kick's number names the side that offended. The others name the side that takes them.
fn named_team(mode: Mode, team: usize) -> usize {
    if mode == Mode::FreeKick { 1 - team } else { team }
}

pub(super) fn mode_number(mode: Mode, restart_team: i64) -> usize {
    match RESTARTS.iter().position(|restart| *restart == mode) {
        Some(pair) => 1 + 2 * pair + named_team(mode, usize::from(restart_team == 1)),
        None if mode == Mode::Play => PLAY_ON,
        None => 0,
    }
}

/// The mode, and the team that takes it if it is a restart.
pub(super) fn mode_of(number: usize, period: Period) -> (Mode, Option<usize>) {
    match number {
        _ if !period.is_half() => (Mode::Free, None),
        0 => (Mode::BeforeKickOff, None),
        1..PLAY_ON => {
            let mode = RESTARTS[(number - 1) / 2];
            (mode, Some(named_team(mode, (number - 1) % 2)))
        }
        _ => (Mode::Play, None),
    }
}
