//! Who drives each seat of a match: a player, a house bot or nobody.

use std::time::{Duration, Instant};

use botliga_games::{Action, Answer, HouseBot, Intervention};
use botliga_protocol::recording::Input;

use super::Play;
use super::inbox::Inbox;
use crate::metrics::Metrics;
use crate::outbox::{Link, Outbox};
use crate::room::{Member, MemberKind};
use crate::search::SearchId;

/// In real time, the house bot drives a seat that has been silent for this long.
const SILENCE: Duration = Duration::from_secs(2);

/// A member in one of its seats.
pub(super) struct Player {
    pub link: Link,
    /// It is sent observations and is waited for. Only programs are.
    pub is_asked: bool,
    pub silent_since: Option<Instant>,
    pub inbox: Inbox,
    name: String,
    /// What the game is told about this seat before each turn.
    role: Option<Intervention>,
    /// If it is not, the house bot drives until this player answers.
    is_driving: bool,
    /// It came too late to bring its own build, so it waits for the next match.
    pub sits_out: bool,
}

impl Player {
    fn new(member: &Member, is_driving: bool) -> Self {
        Self {
            link: member.link,
            is_asked: matches!(member.kind, MemberKind::Program),
            silent_since: None,
            inbox: Inbox::default(),
            name: member.name.clone(),
            role: match member.kind {
                MemberKind::Adapted { role } => role,
                MemberKind::Program | MemberKind::Person(_) => None,
            },
            is_driving,
            sits_out: false,
        }
    }
}

/// The searching house bots' actions for the current position. A new position clears it.
#[derive(Default)]
pub(in crate::room) struct Searched {
    pub running: Option<SearchId>,
    /// Each seat with its action.
    pub actions: Vec<(usize, Action)>,
}

impl Searched {
    fn action_of(&self, seat: usize) -> Option<&Action> {
        self.actions.iter().find(|(known, _)| *known == seat).map(|(_, action)| action)
    }
}

impl Play {
    /// Seats a member from the lobby, who drives from the first turn.
    pub fn seat_at_start(&mut self, member: &Member) {
        for &seat in &member.seats {
            self.players[seat] = Some(Player::new(member, true));
            self.game.name_seat(seat, &member.name);
            self.count_driver(seat, Some(&member.name));
        }
    }

    /// Seats a member in the middle of the match, or follows one to a new address.
    pub fn seat_now(&mut self, member: &Member, outbox: &mut Outbox) {
        for &seat in &member.seats {
            match &mut self.players[seat] {
                Some(player) => player.link = member.link,
                None => {
                    let sits_out = member.asks_to_wait
                        && self.game.setup().game.builds().is_some()
                        && self.game.turns_played() > 0;
                    self.players[seat] = Some(Player { sits_out, ..Player::new(member, false) });
                    self.turn_log.add_seat_change(Input::Join { seat, name: member.name.clone() });
                }
            }
            self.ask(seat, outbox);
        }
    }

    pub fn unseat(&mut self, member: &Member) {
        for &seat in &member.seats {
            self.turn_log.add_seat_change(Input::Leave { seat });
            if self.players[seat].take().is_some_and(|player| player.is_driving) {
                self.log_house_takeover(seat);
            }
        }
    }

    /// In a game where players walk on, puts on the field exactly those that somebody drives.
    pub fn update_presence(&mut self) {
        if !self.game.setup().game.is_walk_on() {
            return;
        }
        for seat in 0..self.players.len() {
            let player = self.players[seat].as_ref();
            let role = player.and_then(|player| player.role);
            if player.is_some() || self.house_bots[seat].is_some() {
                self.apply(Intervention::Enter { seat });
            } else {
                self.apply(Intervention::Exit { seat });
            }
            if let Some(role) = role {
                self.apply(role);
            }
        }
    }

    pub fn is_driven_by_player(&self, seat: usize) -> bool {
        self.players[seat].as_ref().is_some_and(|player| player.is_driving)
    }

    pub fn awaits_search(&self) -> bool {
        self.unsearched().next().is_some()
    }

    /// The seats that a searching house bot drives, and whose actions are not known yet.
    pub fn unsearched(&self) -> impl Iterator<Item = (usize, HouseBot)> {
        self.house_bots.iter().enumerate().filter_map(|(seat, bot)| {
            let bot = bot.filter(|bot| bot.searches())?;
            let has_driver = self.is_driven_by_player(seat);
            (!has_driver && self.searched.action_of(seat).is_none()).then_some((seat, bot))
        })
    }

    /// For a player who has just answered.
    pub(super) fn let_player_drive(&mut self, seat: usize) {
        let Some(player) = &mut self.players[seat] else {
            return;
        };
        player.silent_since = None;
        if !player.is_driving {
            player.is_driving = true;
            let name = player.name.clone();
            self.game.name_seat(seat, &name);
            self.count_driver(seat, Some(&name));
            self.turn_log.add_seat_change(Input::Takeover { seat, name, house: false });
        }
    }

    /// Lets the house bot drive for a player who has been silent for too long.
    pub(super) fn replace_if_silent(&mut self, seat: usize, now: Instant) {
        if let Some(player) = &mut self.players[seat]
            && player.is_driving
            && self.house_bots[seat].is_some()
            && self.clock.is_on_the_clock()
            && !self.clock.is_paused()
            && player.silent_since.is_some_and(|since| now >= since + SILENCE)
        {
            player.is_driving = false;
            self.log_house_takeover(seat);
        }
    }

    /// The answer of whoever drives `seat` on this turn.
    pub(super) fn answer_of(
        &mut self,
        seat: usize,
        searched: &Searched,
        metrics: &Metrics,
    ) -> Answer {
        let tick = self.tick();
        match (&mut self.players[seat], self.house_bots[seat]) {
            (Some(player), _) if player.is_driving => {
                let answer = player.inbox.take(tick);
                metrics.count_answer(&answer);
                answer
            }
            // A seat that has only just been taken from a silent player has no action yet.
            (_, Some(bot)) if bot.searches() => {
                searched.action_of(seat).cloned().map_or(Answer::Missed, Answer::OnTime)
            }
            (_, Some(bot)) => Answer::OnTime(self.game.state().house_action(bot, seat)),
            (_, None) => Answer::Vacant,
        }
    }

    fn count_driver(&mut self, seat: usize, name: Option<&str>) {
        let (team, turn) = (self.game.seats()[seat].team, self.game.turns_played());
        self.driver_tally.hand_over(seat, team, name, turn);
    }

    fn log_house_takeover(&mut self, seat: usize) {
        self.count_driver(seat, self.house_bots[seat].map(HouseBot::name));
        if let Some(bot) = self.house_bots[seat] {
            let name = bot.name().to_owned();
            self.turn_log.add_seat_change(Input::Takeover { seat, name, house: true });
        }
    }
}
