//! The machine's floor: a server that moves the same datagrams in the same way, and plays no game.

use std::collections::HashSet;
use std::net::{Ipv4Addr, SocketAddr};
use std::os::fd::AsFd;
use std::time::Instant;

use botliga_games::settings::Settings;
use botliga_games::{GameKind, Match, Setup, codec};
use botliga_protocol::wire::{self, Dialect, ServerMessage};
use botliga_server::{BATCH, Datagrams};
use bytes::BytesMut;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use serde_json::json;

use crate::crowd::{OBS_START, SEATS, TICK};

/// The first argument that makes this program the floor.
pub const ROLE: &str = "be-the-floor";
const SLOTS_A_TICK: usize = 100;
const JOIN_START: [u8; 2] = [wire::BINARY_VERSION, 0];
const ACT_START: [u8; 2] = [wire::BINARY_VERSION, 1];

struct Floor {
    datagrams: Datagrams,
    /// In the order of their coming. Each run of [`SEATS`] is a room.
    players: Vec<SocketAddr>,
    known: HashSet<SocketAddr>,
    /// One real observation, which every seat gets on every tick.
    observation: Vec<u8>,
    scratch: Vec<u8>,
    block: BytesMut,
}

pub fn serve(is_fast: bool) -> anyhow::Result<()> {
    let (socket, _) = botliga_server::bind(Some(Ipv4Addr::LOCALHOST.into()), 0)?;
    let game = Match::new(Setup::new(GameKind::Soccer, None, &Settings::default())?)?;
    let mut floor = Floor {
        datagrams: Datagrams::new(socket.try_clone()?),
        players: Vec::new(),
        known: HashSet::new(),
        observation: Vec::new(),
        scratch: Vec::new(),
        block: BytesMut::new(),
    };
    codec::encode(&game.state().observe(0), &mut floor.observation);
    println!("listening on {}", socket.local_addr()?);
    if is_fast { floor.race(&socket) } else { floor.keep_time() }
}

impl Floor {
    /// It wakes only to send, with the rooms spread over the tick.
    fn keep_time(&mut self) -> anyhow::Result<()> {
        let started_at = Instant::now();
        for tick in 0.. {
            for slot in 0..(self.players.len() / SEATS).clamp(1, SLOTS_A_TICK) {
                let due_at = started_at + TICK * tick + TICK * slot as u32 / SLOTS_A_TICK as u32;
                std::thread::sleep(due_at - Instant::now());
                self.read_waiting()?;
                for room in (slot..self.players.len() / SEATS).step_by(SLOTS_A_TICK) {
                    self.ask(room, tick.into());
                }
                self.datagrams.flush();
            }
        }
        Ok(())
    }

    /// One room, whose tick ends with its last answer.
    fn race(&mut self, socket: &impl AsFd) -> anyhow::Result<()> {
        let (mut ticks, mut answers) = (0, 0);
        loop {
            poll(&mut [PollFd::new(socket.as_fd(), PollFlags::POLLIN)], PollTimeout::NONE)?;
            answers += self.read_waiting()?;
            if self.players.len() == SEATS && answers >= ticks * SEATS {
                self.ask(0, ticks as u64);
                ticks += 1;
            }
            self.datagrams.flush();
        }
    }

    /// Returns how many answers came.
    fn read_waiting(&mut self) -> anyhow::Result<usize> {
        let (mut answers, mut joiners) = (0, Vec::new());
        let mut sort = |from, bytes: &[u8]| {
            answers += usize::from(bytes.starts_with(&ACT_START));
            joiners.extend(bytes.starts_with(&JOIN_START).then_some(from));
        };
        while self.datagrams.receive(&mut sort) == BATCH {}
        for joiner in joiners {
            self.welcome(joiner)?;
        }
        Ok(answers)
    }

    fn welcome(&mut self, player: SocketAddr) -> anyhow::Result<()> {
        if !self.known.insert(player) {
            return Ok(());
        }
        let welcome: ServerMessage = serde_json::from_value(json!({
            "type": "welcome", "token": "0".repeat(32), "room": "floor", "game": "soccer",
            "variant": "kid-4v4", "seats": [self.players.len() % SEATS], "tick_ms": 100,
        }))?;
        let mut datagram = Vec::new();
        wire::encode(&welcome, Dialect::Binary, &mut datagram);
        self.datagrams.send(player, datagram.into());
        self.players.push(player);
        Ok(())
    }

    fn ask(&mut self, room: usize, tick: u64) {
        const MATCH_NUMBER: u32 = 1;
        for seat in 0..SEATS {
            self.scratch.clear();
            codec::encode(&(OBS_START, MATCH_NUMBER, tick, seat), &mut self.scratch);
            self.scratch.extend(&self.observation);
            if self.block.capacity() < self.scratch.len() {
                self.block.reserve(64 * 1024);
            }
            self.block.extend_from_slice(&self.scratch);
            self.datagrams.send(self.players[room * SEATS + seat], self.block.split().freeze());
        }
    }
}
