//! House bots play for viewers while a room has no players. It is not recorded or counted.

use botliga_games::{HouseBot, Match};

use super::Room;
use super::play::Play;
use crate::context::ServerContext;

/// These make poor watching.
const DULL_BOTS: [&str; 2] = ["idle", "random"];

impl Room {
    pub(super) fn is_exhibiting(&self) -> bool {
        self.play.as_ref().is_some_and(Play::is_exhibition)
    }

    pub(super) fn wants_exhibition(&self, context: &ServerContext) -> bool {
        let has_only_viewers =
            self.members().all(|member| member.is_viewer() && member.text.is_none());
        has_only_viewers && !self.members.is_empty() && !context.is_closing
    }

    pub(super) fn start_exhibition(&mut self, context: &mut ServerContext) {
        let setup = self.setup.with_seed(context.fresh_seed()).without_waits();
        let game = Match::new(setup).expect("the room was made from this setup");
        let mut names = self.setup.game.house_bots();
        names.retain(|name| !DULL_BOTS.contains(name));
        let mut pick = |_| {
            HouseBot::named(self.setup.game, names[context.fresh_seed() as usize % names.len()])
        };
        let by_team: Vec<Option<HouseBot>> = (0..self.team_count()).map(&mut pick).collect();
        let house_bots = self.lineup.iter().map(|&team| by_team[team]).collect();
        self.open(Play::new(None, game, self.next_tick, house_bots, context), context);
    }

    /// It gives way to the first player, and stops with the last viewer.
    pub(super) fn stop_unwanted_exhibition(&mut self, context: &ServerContext) {
        if self.is_exhibiting() && !self.wants_exhibition(context) {
            self.take_play();
        }
    }
}
