//! Each game's step alone, on one core: `cargo bench --bench steps`.
//!
//! The house bots' actions are worked out beforehand, and nothing is observed or hashed.

use std::time::{Duration, Instant};

use botliga_games::settings::Settings;
use botliga_games::{Action, GameKind, HouseBot, Match, Setup, SetupError, State};

const SEEDS: u64 = 8;
const ROUNDS: usize = 5;
const ROUND_TIME: Duration = Duration::from_millis(500);

/// A whole match, ready to be played again.
struct Script {
    start: State,
    turns: Vec<Vec<Action>>,
    end: State,
}

fn main() -> Result<(), SetupError> {
    for &game in GameKind::all() {
        let setup = Setup::new(game, None, &Settings::default())?.without_waits();
        for name in ["greedy", "random"] {
            let bot = HouseBot::named(game, name).expect("every game has it");
            let scripts = (0..SEEDS).map(|seed| script(setup.with_seed(seed), bot));
            let scripts = scripts.collect::<Result<Vec<_>, _>>()?;
            let mut rates = [(); ROUNDS].map(|()| ticks_a_second(game, &scripts));
            rates.sort_by(f64::total_cmp);
            println!("{game} {}, {name}: {:.0} ticks/s", setup.variant, rates[ROUNDS / 2]);
        }
    }
    Ok(())
}

fn script(setup: Setup, bot: HouseBot) -> Result<Script, SetupError> {
    let mut events = setup.game.no_events();
    let start = Match::new(setup)?.state().clone();
    let (mut state, mut turns) = (start.clone(), Vec::new());
    while state.ending().is_none() {
        let seats = 0..state.lineup().len();
        let actions: Vec<Action> = seats.map(|seat| state.house_action(bot, seat)).collect();
        state.step(actions.iter().map(Some), &mut events);
        turns.push(actions);
    }
    Ok(Script { start, turns, end: state })
}

fn ticks_a_second(game: GameKind, scripts: &[Script]) -> f64 {
    let mut events = game.no_events();
    let (started_at, mut ticks) = (Instant::now(), 0);
    while started_at.elapsed() < ROUND_TIME {
        for script in scripts {
            let mut state = script.start.clone();
            for actions in &script.turns {
                state.step(actions.iter().map(Some), &mut events);
            }
            assert!(state == script.end, "the match was not the one that the bots played");
            ticks += script.turns.len();
        }
    }
    ticks as f64 / started_at.elapsed().as_secs_f64()
}
