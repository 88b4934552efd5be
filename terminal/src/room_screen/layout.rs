//! A room on the screen.

use botliga_games::GameKind;
use botliga_games::text::{plain, plain_name};
use botliga_protocol::wire::Welcome;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use super::{Dialog, RoomScreen};
use crate::hints::{self, Hint};
use crate::paint::{self, team_colour, team_name};
use crate::player::Player;
use crate::scene::MAX_LINE_BYTES;
use crate::{coach, panel};

const ROOM_HINTS: [Hint; 3] = [("T", "chat"), ("?", "keys"), ("Q", "quit")];
const CHAT_HINTS: [Hint; 2] = [("Enter", "send"), ("Esc", "cancel")];
/// A room that waits longer than this is really waiting for its people.
const LONGEST_SHOWN_COUNTDOWN_S: u32 = 600;

impl RoomScreen {
    pub(crate) fn draw(&mut self, area: Rect, buffer: &mut Buffer) {
        let (keys, key_rows) = self.key_lines(area.width);
        let rows = [Constraint::Fill(1), Constraint::Length(1), Constraint::Length(key_rows)];
        let [top, status, bottom] = Layout::vertical(rows).areas(area);
        let field = self.scene.draw(top, buffer);
        match &self.dialog {
            Some(Dialog::Chat(draft)) => draft.line(status.width).render(status, buffer),
            _ => hints::draw_status(self.status(), &ROOM_HINTS, status, buffer),
        }
        Paragraph::new(keys).render(bottom, buffer);
        panel::draw(self.panel(), field, buffer);
    }

    /// With rows enough for any of them, so that the field never changes its size.
    fn key_lines(&self, width: u16) -> (Vec<Line<'static>>, u16) {
        let mut playing = self.player.as_ref().map_or(Vec::new(), Player::hints);
        let coaching: &[Hint] = if self.coach.is_some() { &coach::HINTS } else { &[] };
        playing.extend(coaching.first().map(|&(keys, _)| (keys, "pause")));
        let lit = self.player.as_ref().and_then(|player| player.last_used);
        let playing = hints::flow(&playing, lit, width);
        let coaching = hints::flow(coaching, None, width);
        let rows = playing.len().max(coaching.len()) as u16;
        let is_coaching =
            self.coach.is_some() && (self.player.is_none() || self.scene.roster.paused);
        match self.dialog {
            Some(Dialog::Chat(_)) => (hints::flow(&CHAT_HINTS, None, width), rows),
            _ if is_coaching => (coaching, rows),
            _ => (playing, rows),
        }
    }

    fn status(&self) -> Line<'static> {
        let (mut line, roster) = (Line::default(), &self.scene.roster);
        let Some(welcome) = &self.welcome else {
            return line;
        };
        if roster.exhibition {
            line.extend(hints::sign("EXHIBITION"));
        }
        if let Some(frame) = self.scene.frame.as_ref().filter(|_| roster.paused) {
            line.extend(hints::sign(&format!("PAUSED at turn {}", paint::painter(frame).turn())));
        }
        if roster.speed > 0.0 && roster.speed != 1.0 {
            line.extend(hints::sign(&format!("×{}", roster.speed)));
        }
        if let Some(team) = welcome.team {
            line.push_span(format!("▼ you, {}", team_name(roster, team)).fg(team_colour(team)));
            line.push_span(" · ".dim());
        }
        let title = format!("{} · room {}", game_title(welcome), welcome.room);
        line.push_span(plain(&title, MAX_LINE_BYTES).dim());
        line
    }

    fn panel(&self) -> Vec<Line<'static>> {
        match (&self.dialog, &self.trouble, &self.welcome) {
            (Some(Dialog::Help), ..) => self.help(),
            (Some(Dialog::Garage(garage)), ..) => garage.lines(),
            (Some(Dialog::ConfirmQuit), ..) => {
                vec!["Q again leaves the match. Any other key stays.".into()]
            }
            (_, Some(trouble), _) => vec![trouble.clone().into(), "Still trying…".dim().into()],
            (.., None) => vec!["Joining…".into()],
            _ if !self.is_between_matches() => Vec::new(),
            (.., Some(welcome)) => {
                let mut lines = match &self.result {
                    Some((result, roster)) => panel::result(result, roster, welcome.team),
                    None => {
                        let title = vec![game_title(welcome).bold().into(), Line::default()];
                        [title, panel::lineup(&self.scene.roster, welcome.seat)].concat()
                    }
                };
                if !self.is_finished {
                    lines.push(Line::default());
                    lines.extend(self.next_match_lines(welcome));
                }
                lines
            }
        }
    }

    /// Says what starts the next match.
    fn next_match_lines(&self, welcome: &Welcome) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        if self.player.is_some() && self.is_ready {
            lines.push("You are ready.".into());
        } else if self.player.is_some() {
            let mut keys = match self.result {
                Some(_) => vec![("Y", "play again")],
                None => vec![("Enter", "ready to start")],
            };
            let builds = self.played_game().and_then(GameKind::builds);
            let pick = builds.map(|builds| format!("pick a {}", builds.noun));
            keys.extend(pick.as_deref().map(|meaning| ("B", meaning)));
            lines.extend(hints::flow(&keys, None, u16::MAX));
        }
        match self.scene.roster.countdown {
            Some(seconds @ ..=LONGEST_SHOWN_COUNTDOWN_S) => {
                lines.push(format!("The match starts in {seconds} s.").into());
            }
            None if self.player.is_none() => {
                let bot = welcome.game.default_opponent();
                lines.push(format!("Waiting for a player. Try: botliga bot {bot}").into());
            }
            _ => {}
        }
        lines
    }

    fn help(&self) -> Vec<Line<'static>> {
        let mut keys = self.player.as_ref().map_or(Vec::new(), Player::hints);
        keys.extend(self.coach.iter().flat_map(|_| coach::HINTS));
        keys.extend(ROOM_HINTS);
        hints::table(&keys)
    }
}

fn game_title(welcome: &Welcome) -> String {
    format!("{} {}", welcome.game, plain_name(&welcome.variant, ""))
}
