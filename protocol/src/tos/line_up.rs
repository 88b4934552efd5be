//! Gives seats to the players of a recording, who are known there only by side and shirt number.

use botliga_games::MAX_SEATS;
use botliga_games::classic::PlayerFrame;

pub(super) const TEAM_SIZE: usize = MAX_SEATS / 2;

/// The seat of the player with this shirt.
pub(super) fn seat_of(players: &[PlayerFrame], team: usize, number: usize) -> Option<usize> {
    let player = players.iter().find(|player| (player.team, player.number) == (team, number));
    player.map(|player| player.seat)
}

/// The players of one view, in seat order. Any beyond the eleventh of a side are left out.
///
/// A player keeps the seat that he had `before`. A new one gets the seat of his shirt number, or
/// else the first free one, because real shirts go above 11.
pub(super) fn seated(mut players: Vec<PlayerFrame>, before: &[PlayerFrame]) -> Vec<PlayerFrame> {
    let old_seat = |player: &PlayerFrame| seat_of(before, player.team, player.number);
    players.sort_by_key(|player| (old_seat(player).is_none(), player.number));
    let mut seats = [None; MAX_SEATS];
    for mut player in players {
        let side = player.team * TEAM_SIZE..(player.team + 1) * TEAM_SIZE;
        let shirt_seat = player.number.checked_sub(1).and_then(|index| side.clone().nth(index));
        let mut choices = old_seat(&player).into_iter().chain(shirt_seat).chain(side);
        if let Some(seat) = choices.find(|&seat| seats[seat].is_none()) {
            player.seat = seat;
            seats[seat] = Some(player);
        }
    }
    seats.into_iter().flatten().collect()
}
