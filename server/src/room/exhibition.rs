//! House bots play for viewers while a room has no players. It is not recorded or counted.

use std::time::Instant;

use botliga_games::{HouseBot, Match};

use super::lobby::BREAK_FOR_PEOPLE;
use super::play::Play;
use super::{Room, RoomContext};

/// These are dull to watch, so they play only in a game that has no others.
const DULL_BOTS: [&str; 2] = ["idle", "random"];

impl Room {
    pub(super) fn is_exhibiting(&self) -> bool {
        self.play.as_ref().is_some_and(|play| play.identity.is_none())
    }

    /// When the next exhibition starts, if one is wanted.
    pub(super) fn exhibition_time(&self, context: &RoomContext) -> Option<Instant> {
        let is_due = self.play.is_none() && self.wants_exhibition(context);
        is_due.then(|| self.after_break(context.now, BREAK_FOR_PEOPLE))
    }

    pub(super) fn start_exhibition(&mut self, context: &mut RoomContext) {
        let setup = self.setup.with_seed(context.matches.random_seed()).without_waits();
        let game = Match::new(setup).expect("the room was made from this setup");
        let mut names = self.setup.game.house_bots();
        if names.iter().any(|name| !DULL_BOTS.contains(name)) {
            names.retain(|name| !DULL_BOTS.contains(name));
        }
        let pick = |_| {
            let index = (context.matches.random_seed() as usize).checked_rem(names.len())?;
            HouseBot::named(self.setup.game, names[index])
        };
        let by_team: Vec<Option<HouseBot>> = (0..self.team_count()).map(pick).collect();
        let house_bots = self.lineup.iter().map(|&team| by_team[team]).collect();
        self.play = Some(Play::new(game, self.next_tick, house_bots, context));
        self.announce_start(context);
    }

    /// An exhibition stops when the first player comes, or the last viewer leaves.
    pub(super) fn stop_unwanted_exhibition(&mut self, context: &RoomContext) {
        if self.is_exhibiting() && !self.wants_exhibition(context) {
            self.take_play();
        }
    }

    fn wants_exhibition(&self, context: &RoomContext) -> bool {
        let has_only_viewers =
            self.members().all(|member| member.is_viewer() && !member.is_adapted());
        has_only_viewers && !self.members.is_empty() && !context.matches.is_closing()
    }
}
