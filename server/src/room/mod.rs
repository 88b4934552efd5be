//! A room: its members, its lobby, and one match after another.

mod clock;
mod coaching;
mod exhibition;
mod inbox;
mod member;
mod messages;
mod notes;
mod play;
mod schedule;
mod searched;
mod seating;
mod text;

use std::collections::BTreeMap;
use std::time::Instant;

use botliga_games::{HouseBot, Match, Setup, SetupError};
use botliga_protocol::wire::{RoomState, RoomSummary, Token};

use crate::config::ServerConfig;
use crate::limits::Host;
use crate::outbox::Link;
pub(crate) use member::{ChatLimits, Identity, Member};
pub(crate) use notes::LogAccess;
use play::Play;
use schedule::Epilogue;
use text::TextLedger;
pub(crate) use text::TextSession;

const NAMES_IN_A_SUMMARY: usize = 4;

pub(crate) struct Room {
    pub name: String,
    pub setup: Setup,
    /// A standing room has none, and stays when it is empty.
    pub maker: Option<Host>,
    /// The deadline under which the arena has filed this room.
    pub wake_at: Option<Instant>,
    /// Whether the arena has put this room in the line for a search.
    pub is_in_search_line: bool,
    /// The team of each seat.
    lineup: Vec<usize>,
    tick_ms: u32,
    fill: Option<HouseBot>,
    members: BTreeMap<Token, Member>,
    /// Who holds each seat.
    holders: Vec<Option<Token>>,
    play: Option<Play>,
    matches_played: u32,
    next_tick: u64,
    /// When the lobby's wait ends, while it has players.
    countdown_ends_at: Option<Instant>,
    epilogue: Option<Epilogue>,
    /// Rosters go out and idle members are dropped once a second, while there are members.
    chores_at: Option<Instant>,
    /// When the last member left, while there is none.
    deserted_at: Option<Instant>,
    /// The member whose leaving ends a pause.
    paused_by: Option<Token>,
    text: TextLedger,
}

impl Room {
    pub fn new(
        name: String,
        setup: Setup,
        config: &ServerConfig,
        fill: Option<&str>,
    ) -> Result<Self, SetupError> {
        let sample = Match::new(setup.clone())?;
        let lineup = sample.state().lineup();
        Ok(Self {
            name,
            maker: None,
            wake_at: None,
            is_in_search_line: false,
            holders: vec![None; lineup.len()],
            lineup,
            tick_ms: sample.state().tick_ms(),
            fill: config.fill(setup.game, fill)?,
            setup,
            members: BTreeMap::new(),
            play: None,
            matches_played: 0,
            next_tick: 0,
            countdown_ends_at: None,
            epilogue: None,
            chores_at: None,
            deserted_at: None,
            paused_by: None,
            text: TextLedger::default(),
        })
    }

    pub fn is_unused(&self) -> bool {
        self.members.is_empty() && self.play.is_none()
    }

    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.members.values()
    }

    pub fn member(&self, token: Token) -> Option<&Member> {
        self.members.get(&token)
    }

    pub fn has_free_seat(&self) -> bool {
        self.holders.contains(&None)
    }

    pub fn summary(&self) -> RoomSummary {
        let players = self.holders.iter().flatten().count();
        let game = self.play.as_ref().filter(|play| !play.is_exhibition()).map(|play| &play.game);
        RoomSummary {
            name: self.name.clone(),
            game: self.setup.game,
            variant: self.setup.variant.clone(),
            state: match (game, players) {
                (Some(_), _) => RoomState::Playing,
                (None, 0) => RoomState::Empty,
                (None, _) => RoomState::Lobby,
            },
            seats: self.holders.len(),
            players,
            viewers: self.viewer_count(),
            names: self.first_names(),
            turn: game.map(|game| game.state().turn()),
            score: game.map(Match::score),
        }
    }

    pub fn links(&self) -> impl Iterator<Item = Link> {
        self.members().map(|member| member.link)
    }

    fn first_names(&self) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for holder in (0..self.holders.len()).filter_map(|seat| self.holder_of(seat)) {
            if names.len() < NAMES_IN_A_SUMMARY && !names.contains(&holder.name) {
                names.push(holder.name.clone());
            }
        }
        names
    }

    fn viewer_count(&self) -> usize {
        self.members().filter(|member| member.is_viewer()).count()
    }

    /// Those who are shown frames: viewers, and people who play.
    fn audience(&self) -> impl Iterator<Item = Link> {
        self.members().filter(|member| member.sees_frames()).map(|member| member.link)
    }

    fn holder_of(&self, seat: usize) -> Option<&Member> {
        self.members.get(&self.holders[seat]?)
    }

    fn team_count(&self) -> usize {
        self.lineup.iter().max().map_or(0, |last| last + 1)
    }
}
