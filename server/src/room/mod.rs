//! A room: its members, its lobby, and one match after another.

mod coaching;
mod context;
mod ending;
mod events;
mod exhibition;
mod lobby;
mod member;
mod messages;
mod notes;
mod people;
mod play;
mod roster;
mod schedule;
mod searching;
mod seating;
mod showing;

use std::collections::BTreeMap;
use std::time::Instant;

use botliga_games::{HouseBot, Match, Setup, SetupError};
use botliga_protocol::wire::Token;

pub use coaching::CoachingError;
pub(crate) use context::RoomContext;
use ending::LastResult;
pub(crate) use ending::failure_notice;
pub(crate) use events::{RoomEvent, ShownFrame};
pub(crate) use member::{Identity, LogAccess, Member, MemberKind};
use play::Play;

use crate::config::ServerConfig;
use crate::limits::Host;
use crate::outbox::Link;

pub(crate) struct Room {
    pub name: String,
    pub setup: Setup,
    /// The host that asked for the room. A permanent room has none, and stays when it is empty.
    pub maker: Option<Host>,
    /// The team of each seat.
    lineup: Vec<usize>,
    tick_ms: u32,
    /// The house bot for free seats.
    fill: Option<HouseBot>,
    members: BTreeMap<Token, Member>,
    /// Who holds each seat.
    holders: Vec<Option<Token>>,
    /// The names that teams have given themselves, by team.
    own_team_names: BTreeMap<usize, String>,
    play: Option<Play>,
    matches_played: u32,
    /// The first tick of the next match. A room's ticks never go back.
    next_tick: u64,
    /// When the lobby's wait ends, while it has players.
    countdown_ends_at: Option<Instant>,
    last_result: Option<LastResult>,
    /// When rosters next go out and idle members are dropped, while there are members.
    upkeep_at: Option<Instant>,
    /// When the last member left, while there is none.
    emptied_at: Option<Instant>,
    /// The member whose leaving ends a pause.
    paused_by: Option<Token>,
    events: Vec<RoomEvent>,
    /// Members who have left since [`Room::take_departed`] was last called.
    departed: Vec<Member>,
}

impl Room {
    /// `fill` is the house bot that the room's maker asks for.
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
            holders: vec![None; lineup.len()],
            lineup,
            tick_ms: sample.state().tick_ms(),
            fill: config.house_bot(setup.game, fill)?,
            setup,
            members: BTreeMap::new(),
            own_team_names: BTreeMap::new(),
            play: None,
            matches_played: 0,
            next_tick: 0,
            countdown_ends_at: None,
            last_result: None,
            upkeep_at: None,
            emptied_at: None,
            paused_by: None,
            events: Vec::new(),
            departed: Vec::new(),
        })
    }

    pub fn take_events(&mut self) -> Vec<RoomEvent> {
        std::mem::take(&mut self.events)
    }

    pub fn take_departed(&mut self) -> Vec<Member> {
        std::mem::take(&mut self.departed)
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

    pub fn links(&self) -> impl Iterator<Item = Link> {
        self.members().map(|member| member.link)
    }

    pub fn viewer_count(&self) -> usize {
        self.members().filter(|member| member.is_viewer()).count()
    }

    pub fn has_players(&self) -> bool {
        self.holders.iter().any(Option::is_some)
    }

    pub fn has_free_seat(&self) -> bool {
        self.holders.contains(&None)
    }

    pub fn holder_of(&self, seat: usize) -> Option<&Member> {
        self.members.get(&self.holders[seat]?)
    }

    /// Whether a match is on. An exhibition is no match.
    pub fn is_playing(&self) -> bool {
        self.play.is_some() && !self.is_exhibiting()
    }

    /// The number of the match that is on, or else of the last one.
    pub fn match_number(&self) -> u32 {
        self.matches_played
    }

    fn has_adapted_members(&self) -> bool {
        self.members().any(Member::is_adapted)
    }

    fn team_count(&self) -> usize {
        self.lineup.iter().max().map_or(0, |last| last + 1)
    }

    /// The server's speed, times what a coach has set for this match.
    fn speed(&self, config: &ServerConfig) -> f64 {
        config.speed * self.play.as_ref().map_or(1.0, |play| play.speed)
    }

    fn is_paused(&self) -> bool {
        self.play.as_ref().is_some_and(|play| play.clock.is_paused())
    }
}
