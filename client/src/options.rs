//! What a client asks for when it joins.

use std::path::PathBuf;

use botliga_games::GameKind;
use botliga_protocol::wire::{Join, Role, Seats};

/// What a client asks for when it joins. The server chooses whatever is left out.
#[derive(Clone)]
#[must_use]
pub struct Options {
    /// *Unstable.* The message that joins with these options.
    pub join: Join,
    /// *Unstable.* See [`Options::ca_cert`].
    pub ca_cert: Option<PathBuf>,
}

impl Options {
    /// A player with one seat.
    pub fn player() -> Self {
        Self { join: Join::new(Role::Player), ca_cert: None }
    }

    /// A viewer.
    pub fn viewer() -> Self {
        Self { join: Join::new(Role::Viewer), ca_cert: None }
    }

    /// The name that others see.
    pub fn name(mut self, name: &str) -> Self {
        self.join.name = Some(name.to_owned());
        self
    }

    /// The room to enter. A player who also names the game makes the room if it is not there.
    pub fn room(mut self, room: &str) -> Self {
        self.join.room = Some(room.to_owned());
        self
    }

    /// The game to play or watch.
    pub fn game(mut self, game: GameKind) -> Self {
        self.join.game = Some(game.name().to_owned());
        self
    }

    /// The game's variant, such as `1v1`.
    pub fn variant(mut self, variant: &str) -> Self {
        self.join.variant = Some(variant.to_owned());
        self
    }

    /// The team to play in.
    pub fn team(mut self, team: usize) -> Self {
        self.join.team = Some(team);
        self
    }

    /// How many seats to take, all in one team.
    pub fn seats(mut self, seats: Seats) -> Self {
        self.join.seats = Some(seats);
        self
    }

    /// The server's join password.
    pub fn password(mut self, password: &str) -> Self {
        self.join.password = Some(password.to_owned());
        self
    }

    /// A PEM file of the certificates to trust for an `https://` server, in place of the system's.
    pub fn ca_cert(mut self, path: impl Into<PathBuf>) -> Self {
        self.ca_cert = Some(path.into());
        self
    }

    /// A secret with which a restarted program takes its seats back.
    pub fn id(mut self, id: &str) -> Self {
        self.join.id = Some(id.to_owned());
        self
    }
}
