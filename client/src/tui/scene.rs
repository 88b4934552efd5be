//! What a viewer knows of a room, and its layout on the screen.

use std::collections::VecDeque;

use botliga_games::text::{plain, plain_name};
use botliga_games::{Frame, MatchResult};
use botliga_protocol::wire::{Occupant, Roster};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Wrap};

use super::paint::{self, team_colour};
use crate::Event;

const TICKER_LINES: usize = 2;
const MAX_LINE_BYTES: usize = 300;

#[derive(Default)]
pub(super) struct Scene {
    /// The room, game and variant.
    title: String,
    roster: Roster,
    frame: Option<Frame>,
    result: Option<MatchResult>,
    /// The referee's calls and the chat, oldest first.
    ticker: VecDeque<Line<'static>>,
    /// Why nothing is coming from the server.
    pub trouble: Option<String>,
}

impl Scene {
    pub fn absorb(&mut self, event: Event) {
        match event {
            Event::Joined(welcome) => {
                let title = format!("room {} · {} {}", welcome.room, welcome.game, welcome.variant);
                *self = Self { title: plain(&title, MAX_LINE_BYTES), ..Self::default() };
            }
            Event::Roster(roster) => self.roster = roster,
            Event::Frame(frame, events) => {
                if self.result.take().is_some() {
                    self.ticker.clear();
                }
                let clock = paint::painter(&frame).clock();
                for call in paint::calls(&events, &self.roster) {
                    self.tell(Line::from(vec![format!("{clock}  ").dim(), call.into()]));
                }
                self.frame = Some(frame);
            }
            Event::Ended(result) => self.result = Some(result),
            Event::Chat(chat) => {
                let speaker = format!("{}: ", plain_name(&chat.name, "player"));
                self.tell(Line::from(vec![
                    speaker.bold(),
                    plain(&chat.text, MAX_LINE_BYTES).into(),
                ]));
            }
            Event::Warning(notice) => {
                self.tell(plain(&notice.message, MAX_LINE_BYTES).red().into())
            }
            Event::NoAnswer | Event::Turn(_) => {}
        }
    }

    pub fn draw(&self, screen: &mut ratatui::Frame) {
        let ticker_height = Constraint::Length(TICKER_LINES as u16);
        let rows =
            [Constraint::Length(1), Constraint::Fill(1), ticker_height, Constraint::Length(1)];
        let [header, field, ticker, footer] = Layout::vertical(rows).areas(screen.area());
        if let Some(frame) = &self.frame {
            let painter = paint::painter(frame);
            screen.render_widget(self.scoreboard(&painter.score(), &painter.clock()), header);
            painter.draw(field, screen.buffer_mut());
        }
        screen.render_widget(Paragraph::new(Vec::from(self.ticker.clone())), ticker);
        screen.render_widget(Line::from(self.title.as_str()).dim(), footer);
        screen.render_widget(Line::from("q quits").dim().right_aligned(), footer);
        draw_panel(self.panel(), field, screen);
    }

    fn tell(&mut self, line: Line<'static>) {
        if self.ticker.len() == TICKER_LINES {
            self.ticker.pop_front();
        }
        self.ticker.push_back(line);
    }

    fn scoreboard(&self, score: &[i64], clock: &str) -> Line<'static> {
        let mut spans = Vec::new();
        for (team, points) in score.iter().enumerate() {
            spans.push(self.team_label(team));
            spans.push(format!(" {points}   ").bold());
        }
        spans.push(clock.to_owned().into());
        Line::from(spans).centered()
    }

    /// The team's name, and its player's if it has only one.
    fn team_label(&self, team: usize) -> Span<'static> {
        let mut label = paint::team_name(&self.roster, team);
        let mut seats = self.roster.seats.iter().filter(|seat| seat.team == team);
        if let Some(first) = seats.next().filter(|first| seats.all(|seat| seat.name == first.name))
        {
            label = format!("{label} ({})", plain_name(&first.name, "nobody"));
        }
        label.fg(team_colour(team)).bold()
    }

    /// What lies over the field when there is no play to see.
    fn panel(&self) -> Vec<Line<'static>> {
        if let Some(trouble) = &self.trouble {
            return vec![trouble.clone().into(), "Still trying…".dim().into()];
        }
        let mut lines: Vec<Line> = Vec::new();
        match (&self.result, &self.frame) {
            (Some(result), _) => lines.extend([result.to_string().bold().into(), Line::default()]),
            (None, Some(_)) => return lines,
            (None, None) if self.title.is_empty() => return vec!["Joining…".into()],
            (None, None) => {}
        }
        lines.extend((0..self.roster.teams.len()).map(|team| self.team_line(team)));
        lines.push(Line::default());
        lines.push(match self.roster.countdown {
            Some(seconds) => format!("The match starts in {seconds} s.").into(),
            None => "Waiting for a player. Try: botliga bot greedy".into(),
        });
        lines
    }

    fn team_line(&self, team: usize) -> Line<'static> {
        let name = paint::team_name(&self.roster, team);
        let mut spans = vec![format!("{name}:").fg(team_colour(team)).bold()];
        for seat in self.roster.seats.iter().filter(|seat| seat.team == team) {
            let name = format!(" {}", plain_name(&seat.name, "-"));
            let is_player = matches!(seat.occupant, Occupant::Program | Occupant::Person);
            spans.push(if is_player { name.into() } else { name.dim() });
        }
        spans.into()
    }
}

fn draw_panel(lines: Vec<Line>, field: Rect, screen: &mut ratatui::Frame) {
    const BORDER_AND_PADDING: usize = 4;
    let Some(longest) = lines.iter().map(Line::width).max() else {
        return;
    };
    let text_width = longest.min(usize::from(field.width).saturating_sub(8)).max(1);
    let text_height: usize =
        lines.iter().map(|line| line.width().div_ceil(text_width).max(1)).sum();
    let area = field.centered(
        Constraint::Length((text_width + BORDER_AND_PADDING) as u16),
        Constraint::Length(text_height as u16 + 2),
    );
    let block = Block::bordered().padding(Padding::horizontal(1));
    screen.render_widget(Clear, area);
    screen.render_widget(Paragraph::new(lines).wrap(Wrap { trim: true }).block(block), area);
}

#[cfg(test)]
mod tests {
    use botliga_games::settings::Settings;
    use botliga_games::{GameKind, Match, Setup};
    use botliga_protocol::wire::Chat;
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;

    use super::*;

    fn scene_of(game: GameKind) -> Scene {
        let game = Match::new(Setup::new(game, None, &Settings::default()).unwrap()).unwrap();
        let mut scene = Scene::default();
        scene.absorb(Event::Frame(game.state().frame(), game.events().clone()));
        scene
    }

    fn screen_text(scene: &Scene, width: u16, height: u16) -> String {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| scene.draw(frame)).unwrap();
        terminal.backend().buffer().content().iter().map(|cell| cell.symbol()).collect()
    }

    #[test]
    fn soccer_shows_players_ball_score_and_clock_at_80_by_24() {
        let text = screen_text(&scene_of(GameKind::Soccer), 80, 24);
        for expected in ["1→", "←1", "3→", "←4", "●", "team 0 0", "team 1 0", "0:00"] {
            assert!(text.contains(expected), "no {expected} in {text}");
        }
    }

    #[test]
    fn any_size_of_terminal_is_filled() {
        for &game in GameKind::ALL {
            let mut scene = scene_of(game);
            scene.trouble = Some("no server answers".into());
            for (width, height) in [(1, 1), (3, 40), (200, 5), (9, 6), (250, 70)] {
                let cells = screen_text(&scene, width, height).chars().count();
                assert_eq!(cells, usize::from(width) * usize::from(height));
            }
        }
    }

    #[test]
    fn chat_from_a_server_stays_plain_text() {
        let mut scene = scene_of(GameKind::Soccer);
        scene.absorb(Event::Chat(Chat::new("a\u{1b}[2J", None, "hi\u{7}\nthere".into())));
        assert!(screen_text(&scene, 80, 24).contains("a [2J: hi  there"));
    }
}
