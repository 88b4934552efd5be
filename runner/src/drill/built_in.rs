//! The drills that come with Botliga. Their files are in `drills/`.

use botliga_games::GameKind;

/// A game's name, and the name and text of each of its drills.
macro_rules! drills {
    ($game:literal: $($name:literal),+) => {
        ($game, &[$(($name, include_str!(concat!("../../drills/", $game, "/", $name, ".json")))),+])
    };
}

const DRILLS: [(&str, &[(&str, &str)]); 3] = [
    drills!("soccer": "walk-to-the-ball", "turn-to-the-ball", "get-up",
        "kick-the-ball", "open-goal", "go-round-the-ball", "rolling-ball", "take-a-kick-off",
        "beat-the-keeper", "save-a-shot", "defend", "two-against-one"),
    drills!("rumble": "build-a-robot", "drive-to-the-enemy", "get-back-up",
        "land-a-hit", "over-the-rail", "beat-the-rookie"),
    drills!("classic": "run-to-the-ball", "kick-the-ball", "open-goal", "rolling-ball",
        "defend", "beat-the-keeper"),
];

/// The name and the JSON text of each built-in drill of `game`, easiest first.
pub fn built_in_drills(game: GameKind) -> &'static [(&'static str, &'static str)] {
    DRILLS.iter().find(|(name, _)| *name == game.name()).map_or(&[], |(_, drills)| drills)
}
