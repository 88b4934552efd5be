//! One seat's answers since the last turn, however the network repeated or reordered them.

use botliga_games::{Action, Answer};

/// In real time, an action this many ticks old is still applied.
pub(in crate::room) const MAX_LATE_TICKS: u64 = 3;
const REMEMBERED_TICKS: usize = MAX_LATE_TICKS as usize + 1;

#[derive(Default)]
pub(super) struct Inbox {
    answered_ticks: [Option<u64>; REMEMBERED_TICKS],
    /// Not yet applied, with the tick that each answers.
    actions: Vec<(u64, Action)>,
    newest_applied_tick: Option<u64>,
    has_invalid: bool,
}

impl Inbox {
    pub fn has_answered(&self, tick: u64) -> bool {
        self.answered_ticks[tick as usize % REMEMBERED_TICKS] == Some(tick)
    }

    /// Takes the first answer to `tick`, which is at most [`MAX_LATE_TICKS`] old.
    pub fn receive(&mut self, tick: u64, answer: Answer) {
        self.answered_ticks[tick as usize % REMEMBERED_TICKS] = Some(tick);
        match answer {
            Answer::OnTime(action) | Answer::Late(action) => {
                let is_overtaken = self.newest_applied_tick > Some(tick);
                self.actions.push((tick, if is_overtaken { action.one_shots() } else { action }));
            }
            Answer::Invalid => self.has_invalid = true,
            Answer::Missed | Answer::Vacant => {}
        }
    }

    /// Changes the newest action. It is for a client that sends an action in pieces, with no tick.
    pub fn amend(&mut self, tick: u64, amended: impl FnOnce(Option<Action>) -> Action) {
        let so_far = self.actions.pop().map(|(_, action)| action);
        self.actions.push((tick, amended(so_far)));
    }

    /// The answer to play `tick` with. The newest action wins, and keeps what it does not replace.
    pub fn take(&mut self, tick: u64) -> Answer {
        let had_invalid = std::mem::take(&mut self.has_invalid);
        self.actions.sort_by_key(|(answered_tick, _)| *answered_tick);
        let is_late = self.actions.first().is_some_and(|(oldest, _)| *oldest < tick);
        let newest_tick = self.actions.last().map(|(newest, _)| *newest);
        self.newest_applied_tick = self.newest_applied_tick.max(newest_tick);
        let actions = self.actions.drain(..).map(|(_, action)| action);
        match actions.reduce(|older, newer| newer.over(older)) {
            Some(action) if is_late => Answer::Late(action),
            Some(action) => Answer::OnTime(action),
            None if had_invalid => Answer::Invalid,
            None => Answer::Missed,
        }
    }
}
