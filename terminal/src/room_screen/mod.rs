//! A person's stay in a room, as a player or a viewer. It does no I/O.

mod keys;
mod layout;
#[cfg(test)]
mod tests;

use botliga_client::Event;
use botliga_games::controls::Intent;
use botliga_games::json::AnyJson;
use botliga_games::text::plain;
use botliga_games::{Events, Frame, GameKind, MatchResult};
use botliga_protocol::wire::{Coaching, Notice, Roster, Welcome};
use ratatui::style::Stylize;
use serde_json::Value;

use super::chat::Draft;
use super::coach::Coach;
use super::garage::Garage;
use super::paint;
use super::player::Player;
use super::scene::{self, MAX_LINE_BYTES, Scene};

/// The screen of a room: what it shows, and what the person has asked for.
#[derive(Default)]
pub struct RoomScreen {
    welcome: Option<Welcome>,
    scene: Scene,
    /// With the roster of its match, since players may leave while it is read.
    result: Option<(MatchResult, Roster)>,
    /// Why nothing is coming from the server.
    trouble: Option<String>,
    /// The server has played its last match.
    is_finished: bool,
    player: Option<Player>,
    coach: Option<Coach>,
    build: Option<Value>,
    is_ready: bool,
    dialog: Option<Dialog>,
    requests: Vec<Request>,
}

/// What has the keyboard for the moment.
enum Dialog {
    Chat(Draft),
    Garage(Garage),
    Help,
    ConfirmQuit,
}

#[derive(Debug, PartialEq)]
pub(super) enum Request {
    Intend(Intent),
    Say(String),
    Ready,
    /// With the admin secret.
    Coach(String, Coaching),
    Quit,
}

impl RoomScreen {
    /// An admin's token or password gives the coach's controls.
    pub fn new(admin_secret: Option<String>) -> Self {
        Self { coach: admin_secret.map(Coach::new), ..Self::default() }
    }

    /// The build that the person joined with.
    pub fn set_build(&mut self, build: Option<Value>) {
        self.build = build;
    }

    /// Starts the next match as soon as the room allows.
    pub fn get_ready(&mut self) {
        self.is_ready = true;
        self.requests.push(Request::Ready);
    }

    /// Takes in news from the server.
    pub fn handle_event(&mut self, event: Event) {
        match event {
            Event::Joined(welcome) => self.enter(welcome),
            Event::Roster(roster) => {
                self.scene.roster = roster;
                // The first `ready` may have been lost.
                if self.is_ready && self.is_between_matches() {
                    self.get_ready();
                }
            }
            Event::Frame(frame, events) => self.show(frame, &events),
            Event::Ended(result) => {
                self.result = Some((result, self.scene.roster.clone()));
                self.is_ready = false;
                // Both were the match's, and the next roster may be a second away.
                (self.scene.roster.paused, self.scene.roster.speed) = (false, 1.0);
            }
            Event::Chat(chat) => self.scene.tell(scene::chat_line(&chat)),
            Event::Warning(notice) => {
                self.scene.tell(plain(&notice.message, MAX_LINE_BYTES).red().into())
            }
            _ => {}
        }
    }

    pub(super) fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    pub(super) fn report_trouble(&mut self, trouble: String) {
        self.trouble = Some(trouble);
    }

    pub(super) fn finish(&mut self, farewell: Notice) {
        self.is_finished = true;
        self.handle_event(Event::Warning(farewell));
    }

    pub(super) fn note(&mut self, note: &str) {
        self.scene.tell(plain(note, MAX_LINE_BYTES).dim().into());
    }

    fn enter(&mut self, welcome: Welcome) {
        (self.scene, self.result, self.trouble) = (Scene::default(), None, None);
        self.scene.own_seat = welcome.seat;
        self.player = welcome.seat.map(|_| Player::new(welcome.game));
        if self.player.is_some() && !welcome.game.has_rules() {
            self.note(&format!(
                "This program lacks the keys of {}. Play it in a browser.",
                welcome.game
            ));
        }
        self.welcome = Some(welcome);
        // A restarted server has only the build of the first join.
        self.send_build();
    }

    fn send_build(&mut self) {
        let build = self.build.clone().map(AnyJson);
        self.requests.extend(build.map(|build| Request::Intend(Intent::Build { build })));
    }

    fn show(&mut self, frame: Frame, events: &Events) {
        // A repeat of the last frame must not hide the result.
        if self.result.is_some() && self.scene.frame.as_ref() == Some(&frame) {
            return;
        }
        // One exhibition follows another with nothing between them.
        let turn_of = |frame| paint::painter(frame).turn();
        let has_restarted = self.scene.frame.as_ref().map(turn_of) > Some(turn_of(&frame));
        if self.is_between_matches() || has_restarted {
            self.coach.iter_mut().for_each(Coach::forget_match);
            (self.result, self.scene.target, self.scene.roster.countdown) = (None, None, None);
            self.scene.ticker.clear();
            self.dialog.take_if(|dialog| matches!(dialog, Dialog::Garage(_)));
        }
        for line in scene::call_lines(&frame, events, &self.scene.roster) {
            self.scene.tell(line);
        }
        self.scene.frame = Some(frame);
    }

    /// An exhibition that gives way has no result, but the countdown tells.
    fn is_between_matches(&self) -> bool {
        self.scene.frame.is_none() || self.result.is_some() || self.scene.roster.countdown.is_some()
    }

    fn is_playing(&self) -> bool {
        self.player.is_some() && !self.is_between_matches()
    }

    /// The game in which the person has a seat.
    fn played_game(&self) -> Option<GameKind> {
        self.player.as_ref().and(self.welcome.as_ref()).map(|welcome| welcome.game)
    }
}
