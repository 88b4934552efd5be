use botliga_games::settings::Settings;
use botliga_games::{Driver, Match, Setup};
use botliga_protocol::wire::{Chat, Occupant, RoomState, RoomSummary, RosterSeat, Token};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::*;
use crate::input::Input;

/// A coach with seat 0, on a match's first turn. Everybody has the longest name.
fn room_screen_to(game: GameKind, variant: Option<&str>) -> RoomScreen {
    let played = Match::new(Setup::new(game, variant, &Settings::default()).unwrap()).unwrap();
    let room = RoomSummary {
        names: Vec::new(),
        name: "here".into(),
        game,
        variant: played.setup().variant.clone(),
        state: RoomState::Playing,
        seats: 0,
        players: 0,
        viewers: 0,
        turn: None,
        score: None,
    };
    let mut welcome = Welcome::new(Token(Default::default()), &room, 100);
    (welcome.seat, welcome.team) = (Some(0), Some(0));
    let seats = played.state().lineup().into_iter().enumerate().map(|(seat, team)| RosterSeat {
        seat,
        team,
        name: team.to_string().repeat(32),
        occupant: Occupant::Program,
        ready: true,
        away: false,
    });
    let mut room_screen = RoomScreen::new(Some("secret".into()));
    room_screen.handle_event(Event::Joined(welcome));
    room_screen.handle_event(Event::Roster(Roster { seats: seats.collect(), ..Roster::default() }));
    room_screen.handle_event(Event::Frame(played.state().frame(), played.events().clone()));
    room_screen
}

fn screen_text(room_screen: &mut RoomScreen, width: u16, height: u16) -> String {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    room_screen.draw(buffer.area, &mut buffer);
    buffer.content().iter().map(|cell| cell.symbol()).collect()
}

fn press(room_screen: &mut RoomScreen, keys: &[&str]) -> Vec<Request> {
    keys.iter().for_each(|key| room_screen.handle_input(&Input::Key((*key).into())));
    room_screen.take_requests()
}

#[test]
fn soccer_shows_players_ball_score_and_clock_at_80_by_24() {
    let text = screen_text(&mut room_screen_to(GameKind::Soccer, None), 80, 24);
    for expected in ["1→", "←1", "3→", "←4", "●", "0000 0", "1111 0", "0:00"] {
        assert!(text.contains(expected), "no {expected} in {text}");
    }
}

#[test]
fn every_binding_is_on_an_80_by_24_screen() {
    for &game in GameKind::all() {
        let text = screen_text(&mut room_screen_to(game, None), 80, 24);
        for binding in game.bindings() {
            assert!(text.contains(&format!("{} {}", binding.shown, binding.meaning)), "{text}");
        }
    }
}

#[test]
fn no_game_takes_a_key_of_the_room_or_the_coach() {
    for &game in GameKind::all() {
        for key in ["q", "t", "?", "p", ".", "f", "+", "=", "-", "n"] {
            assert_eq!(Player::new(game).intent_for(key), None, "{game} takes {key}");
        }
    }
}

#[test]
fn four_teams_and_the_clock_fit_the_scoreboard() {
    let text = screen_text(&mut room_screen_to(GameKind::Rumble, Some("ffa")), 80, 24);
    let top: String = text.chars().take(80).collect();
    assert!(["0000 0", "3333 0", "building"].iter().all(|part| top.contains(part)), "{top}");
}

#[test]
fn any_size_of_terminal_is_filled() {
    for &game in GameKind::all() {
        let mut room_screen = room_screen_to(game, None);
        room_screen.scene.target = Some((0, 0));
        for key in ["?", "Escape", "t"] {
            press(&mut room_screen, &[key]);
            for (width, height) in [(0, 0), (1, 1), (3, 40), (200, 5), (9, 6), (250, 70)] {
                let cells = screen_text(&mut room_screen, width, height).chars().count();
                assert_eq!(cells, usize::from(width) * usize::from(height));
            }
        }
    }
}

#[test]
fn a_classic_field_with_impossible_numbers_is_still_drawn() {
    let mut room_screen = room_screen_to(GameKind::Classic, None);
    let Some(Frame::Classic(frame)) = &mut room_screen.scene.frame else {
        panic!("no frame of Classic");
    };
    (frame.field.goal_depth, frame.players[0].x) = (i64::MIN, i64::MAX);
    assert!(screen_text(&mut room_screen, 80, 24).contains("0000 0"));
}

#[test]
fn chat_from_a_server_stays_plain_text() {
    let mut room_screen = room_screen_to(GameKind::Soccer, None);
    room_screen.handle_event(Event::Chat(Chat::new("a\u{1b}[2J", None, "hi\u{7}\nthere".into())));
    assert!(screen_text(&mut room_screen, 80, 24).contains("a [2J: hi  there"));
}

#[test]
fn a_player_speaks_to_the_room_and_in_classic_may_ask_for_the_field() {
    let said_in = |game, text: &str| {
        let keys: Vec<String> = format!("t{text}").chars().map(String::from).collect();
        let keys: Vec<&str> = keys.iter().map(String::as_str).chain(["Enter"]).collect();
        press(&mut room_screen_to(game, None), &keys)
    };
    assert_eq!(said_in(GameKind::Classic, "Qp"), [Request::Say("Qp".into())]);
    let on_the_field = Request::Intend(Intent::Say { text: "Qp".into() });
    assert_eq!(said_in(GameKind::Classic, "/field Qp"), [on_the_field]);
    assert_eq!(said_in(GameKind::Soccer, "/field Qp"), [Request::Say("/field Qp".into())]);
}

#[test]
fn the_result_names_those_who_drove_and_not_those_who_sit_there_now() {
    let setup = Setup::new(GameKind::Soccer, Some("1v1"), &Settings::default()).unwrap();
    let mut result = Match::new(setup).unwrap().result("full_time");
    (result.turns, result.winner) = (100, Some(1));
    result.drivers = vec![Driver::new(1, "greedy", 95), Driver::new(1, "crashy", 5)];
    let mut room_screen = room_screen_to(GameKind::Soccer, None);
    room_screen.handle_event(Event::Ended(result));
    assert!(screen_text(&mut room_screen, 80, 24).contains("greedy (95%) + crashy (5%) wins"));
}

#[test]
fn a_click_is_marked_before_the_server_answers() {
    let mut room_screen = room_screen_to(GameKind::Soccer, None);
    assert!(!screen_text(&mut room_screen, 80, 24).contains('✕'));
    room_screen.handle_input(&Input::Press("RightClick", Position::new(44, 3)));
    assert_eq!(screen_text(&mut room_screen, 80, 24).chars().nth(3 * 80 + 44), Some('✕'));
    assert!(matches!(room_screen.take_requests()[..], [Request::Intend(Intent::KickTo { .. })]));
}

#[test]
fn one_slip_onto_q_does_not_leave_a_match() {
    let mut room_screen = room_screen_to(GameKind::Soccer, None);
    assert_eq!(press(&mut room_screen, &["q", "w", "q"]), []);
    assert_eq!(press(&mut room_screen, &["q"]), [Request::Quit]);
}
