//! A game's course: its built-in drills, and then its house bots as bosses.

use botliga_games::{GameKind, json};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Drill, DrillError, MAX_TURNS, built_in_drills};

/// These house bots are too weak to be bosses.
const NO_BOSSES: [&str; 2] = ["idle", "random"];
const BOSS_MATCHES: u32 = 3;
const BOSS_WINS_NEEDED: u32 = 2;

/// One step of a course.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Lesson {
    /// A drill's name, or `boss-` and a house bot's.
    pub name: String,
    /// The house bot to beat, if it is a boss.
    pub boss: Option<&'static str>,
    #[serde(skip)]
    game: GameKind,
    #[serde(skip)]
    drill_text: &'static str,
}

impl Lesson {
    /// The seed of a lesson's first try, as in `botliga drill`.
    pub const FIRST_SEED: u64 = 1;

    /// The lessons of `game` in order. A game with no built-in drills has none.
    pub fn course(game: GameKind) -> Vec<Self> {
        let drills = built_in_drills(game);
        let drill = |(name, drill_text): &(&str, &'static str)| Self {
            name: (*name).to_owned(),
            boss: None,
            game,
            drill_text,
        };
        let boss =
            |bot| Self { name: format!("boss-{bot}"), boss: Some(bot), game, drill_text: "" };
        let is_boss = |bot: &&str| !drills.is_empty() && !NO_BOSSES.contains(bot);
        let bosses = game.house_bots().into_iter().filter(is_boss).map(boss);
        drills.iter().map(drill).chain(bosses).collect()
    }

    /// `None` if the course of `game` has no such lesson.
    pub fn named(game: GameKind, name: &str) -> Option<Self> {
        Self::course(game).into_iter().find(|lesson| lesson.name == name)
    }

    /// What is played, and what clears it.
    pub fn drill(&self) -> Result<Drill, DrillError> {
        let json = match self.boss {
            Some(bot) => boss_drill(self.game, bot),
            None => json::parse(self.drill_text).map_err(|error| DrillError(error.to_string()))?,
        };
        Drill::from_json(&self.name, &json, &mut Vec::new())
    }
}

/// Whole matches, in a variant that is small enough to play in a few seconds.
fn boss_drill(game: GameKind, bot: &str) -> Value {
    let (variant, settings) = match game.name() {
        "soccer" => (Some("1v1"), json!({"rules": 2})),
        "classic" => (
            Some("3v3"),
            json!({"rules": 2, "start": 0, "half_time": 2, "second_start": 2, "end": 4}),
        ),
        _ => (None, json!({"rules": 2})),
    };
    json!({
        "game": game,
        "variant": variant,
        "settings": settings,
        "instruction": format!("Beat `{bot}` in {BOSS_WINS_NEEDED} matches of {BOSS_MATCHES}."),
        "hint": "Watch a match that you lost, and press Analysis. It finds the turns that cost you most.",
        "opponents": bot,
        "turns": MAX_TURNS,
        "tries": BOSS_MATCHES,
        "needed": BOSS_WINS_NEEDED,
        "success": "win",
        "failure": {"all": ["time_up", {"not": "win"}]},
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_course_ends_with_bosses_and_each_lesson_can_start() {
        for game in ["soccer", "rumble", "classic"].map(|name| name.parse().unwrap()) {
            let course = Lesson::course(game);
            let first_boss = &course[built_in_drills(game).len()];
            assert_eq!((&*first_boss.name, first_boss.boss), ("boss-rookie", Some("rookie")));
            for lesson in course {
                let drill = lesson.drill().unwrap();
                assert!(lesson.boss.is_none_or(|bot| bot == drill.opponents));
            }
        }
    }
}
