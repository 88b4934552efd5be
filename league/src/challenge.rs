//! Matches that an entrant asks for. They are stored, but count nowhere.

use crate::cup::fresh_seed;
use crate::error::{Result, refuse};
use crate::seating::{JobMaker, rotations};
use crate::store::NewMatch;
use crate::{Entrant, Executor, League, MatchKind, MatchRecord, Player};

impl League {
    /// The version of an entrant that others can challenge.
    pub fn player_of(&self, entrant: &Entrant) -> Result<Player> {
        match self.playing_version(entrant.id)?.filter(|_| !entrant.is_retired) {
            Some(version) => Ok(Player::Version { entrant: entrant.id, version }),
            None => refuse(format!("{} has no bot that plays", entrant.name)),
        }
    }

    /// Plays two entrants' bots on one seed, once on each side.
    pub fn challenge(
        &self,
        rivals: [&Entrant; 2],
        executor: &dyn Executor,
    ) -> Result<Vec<MatchRecord>> {
        if rivals[0].id == rivals[1].id {
            return refuse("you cannot challenge yourself; name another entrant");
        }
        let players = [self.player_of(rivals[0])?, self.player_of(rivals[1])?];
        let (mut maker, seed) = (JobMaker::new(self)?, fresh_seed()?);
        let seatings: Vec<_> = rotations(&players).map(|seating| maker.filled(seating)).collect();
        let jobs = seatings.iter().map(|it| maker.job(it, seed)).collect::<Result<Vec<_>>>()?;
        let mut played = Vec::new();
        executor.play_all(&jobs, &mut |index, outcome| {
            played.push(NewMatch { in_cup: None, seed, players: seatings[index].clone(), outcome });
            Ok(())
        })?;
        played.sort_by_key(|it| it.players[0] != players[0]);
        self.store_matches(MatchKind::Challenge, &played)
    }
}
