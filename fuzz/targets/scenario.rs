//! Scenario and build files, and matches from the positions that they give.
#![no_main]

use botliga_games::{Setup, rumble};
use botliga_protocol::typed_file;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(json) = typed_file::read_json(&botliga_fuzz::file_of(input)) {
        rumble::inspect_file(&json).report();
        for setup in botliga_fuzz::SETUPS.iter() {
            botliga_fuzz::play_briefly(Setup { scenario: Some(json.clone()), ..setup.clone() });
        }
    }
});
