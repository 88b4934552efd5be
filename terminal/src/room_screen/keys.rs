//! What each key and click does in a room.

use botliga_games::GameKind;
use botliga_games::controls::Intent;
use botliga_protocol::wire::Coaching;
use ratatui::layout::Position;

use super::{Dialog, Request, RoomScreen};
use crate::chat::Draft;
use crate::garage::Garage;
use crate::input::Input;

/// Chat that begins so is said in the game, whose rules limit how long and how often.
const ON_THE_FIELD: &str = "/field ";

impl RoomScreen {
    pub(crate) fn handle_input(&mut self, input: &Input) {
        match input {
            Input::Key(typed) => {
                let key = input.command().unwrap_or_default();
                match self.dialog.take() {
                    Some(dialog) => self.dialog = self.answer_dialog(dialog, typed, &key),
                    None => self.handle_key(&key),
                }
            }
            Input::Press(button, cell) => self.handle_press(button, *cell),
            _ => {
                let coach = self.coach.as_mut();
                let placing = coach.and_then(|coach| coach.handle_drag(input, &self.scene));
                self.request_coaching(placing);
            }
        }
    }

    /// Returns the dialog if it stays open.
    fn answer_dialog(&mut self, dialog: Dialog, typed: &str, key: &str) -> Option<Dialog> {
        match (dialog, key) {
            (_, "Escape") => {}
            (Dialog::Chat(draft), "Enter") => self.say(draft.text.trim()),
            (Dialog::Chat(mut draft), _) => {
                draft.edit(typed);
                return Some(Dialog::Chat(draft));
            }
            (_, "q") => self.requests.push(Request::Quit),
            (Dialog::Garage(mut garage), _) => {
                let Some(build) = garage.handle_key(key) else {
                    return Some(Dialog::Garage(garage));
                };
                self.build = Some(build);
                self.send_build();
            }
            (Dialog::Help | Dialog::ConfirmQuit, _) => {}
        }
        None
    }

    fn handle_key(&mut self, key: &str) {
        let is_waiting_player = self.player.is_some() && self.is_between_matches();
        match key {
            // Q lies beside the keys that steer.
            "q" if self.is_playing() => self.dialog = Some(Dialog::ConfirmQuit),
            "q" => self.requests.push(Request::Quit),
            "t" => self.dialog = Some(Dialog::Chat(Draft::default())),
            "?" => self.dialog = Some(Dialog::Help),
            // Not Enter, which a player may still be pressing when the whistle goes.
            "y" if is_waiting_player => self.get_ready(),
            "Enter" if is_waiting_player && self.result.is_none() => self.get_ready(),
            "b" if is_waiting_player => {
                let builds = self.played_game().and_then(GameKind::builds);
                let garage = builds.map(|builds| Garage::new(builds, self.build.as_ref()));
                self.dialog = garage.map(Dialog::Garage);
            }
            _ if self.is_between_matches() => {}
            _ => match self.player.as_mut().and_then(|player| player.intent_for(key)) {
                Some(intent) => {
                    self.scene.target = None;
                    self.requests.push(Request::Intend(intent));
                }
                None => {
                    let is_paused = self.scene.roster.paused;
                    let coach = self.coach.as_mut();
                    let coaching = coach.and_then(|coach| coach.handle_key(key, is_paused));
                    self.request_coaching(coaching);
                }
            },
        }
    }

    fn handle_press(&mut self, button: &str, cell: Position) {
        if self.is_between_matches() {
            return;
        }
        // While the match runs, a player's clicks are for playing.
        let may_drag = button == "Click" && (self.player.is_none() || self.scene.roster.paused);
        if may_drag && self.coach.as_mut().is_some_and(|coach| coach.grab(cell, &self.scene)) {
            return;
        }
        if let Some(place) = self.scene.place_at(cell)
            && let Some(mut intent) = self.player.as_mut().and_then(|p| p.intent_for(button))
        {
            if let Some((x, y)) = intent.place_mut() {
                (*x, *y) = place;
            }
            self.scene.target = Some(place);
            self.requests.push(Request::Intend(intent));
        }
    }

    fn say(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        let has_voice = self.is_playing() && self.played_game().is_some_and(GameKind::takes_chat);
        self.requests.push(match text.strip_prefix(ON_THE_FIELD).filter(|_| has_voice) {
            Some(words) => Request::Intend(Intent::Say { text: words.to_owned() }),
            None => Request::Say(text.to_owned()),
        });
    }

    fn request_coaching(&mut self, coaching: Option<Coaching>) {
        if let (Some(coach), Some(coaching)) = (&self.coach, coaching) {
            self.requests.push(Request::Coach(coach.secret.clone(), coaching));
        }
    }
}
