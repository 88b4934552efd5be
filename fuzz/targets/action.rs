//! What a bot prints: each line is every seat's action for a turn of each game.
#![no_main]

use botliga_games::{Answer, Match, json};
use botliga_protocol::notes;

const MAX_TURNS: usize = 12;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    let lines: Vec<_> = text.lines().take(MAX_TURNS).flat_map(json::parse).collect();
    for setup in botliga_fuzz::SETUPS.iter().filter(|_| !lines.is_empty()) {
        let mut game = Match::new(setup.clone()).unwrap();
        for line in &lines {
            notes::read_drawing(line, &mut Vec::new());
            let action = setup.game.read_action(line, &mut Vec::new());
            game.step(&vec![action.map_or(Answer::Invalid, Answer::OnTime); game.seats().len()]);
        }
    }
});
