//! A result says who drove, and for how long.

use botliga_client::{Event, Options};
use botliga_protocol::wire::Dialect;
use serde_json::json;

use crate::world::World;

/// A match of 20 s.
fn short_duel(fill: &str) -> World {
    World::duel(json!({"soccer.half_turns": 100, "fill": fill}))
}

#[test]
fn a_match_in_which_no_seat_changes_hands_lists_no_drivers() {
    let mut world = short_duel("idle");
    world.add_bot(1, "greedy", Options::player().name("ada"), Dialect::Binary);
    let result = world.run_to_result();
    assert!(result.drivers.is_empty() && result.to_string().starts_with("ada v idle: "));
}

#[test]
fn a_house_bot_is_credited_with_what_it_played_for_a_silent_player() {
    let mut world = short_duel("greedy");
    let crashy = world.join(1, json!({"name": "crashy"}));
    world.add_bot(2, "idle", Options::viewer(), Dialect::Binary);
    world.act(1, &crashy, 0, json!({}));
    world.run_ms(5000);
    world.join(3, json!({"role": "viewer"}));
    assert_eq!(world.take(3, "roster")[0]["seats"][0]["away"], true);

    let result = world.run_to_result();
    assert_eq!(result.team_name(0), "greedy (90%) + crashy (10%)");
    assert_eq!(result.team_name(1), "greedy");
    let is_told = |event: &Event| matches!(event, Event::Ended(told) if *told == result);
    assert_eq!(world.bots[&2].count(is_told), 1);
    world.assert_verifies();
}

#[test]
fn somebody_who_joins_late_gets_only_their_share() {
    let mut world = short_duel("none");
    world.add_bot(1, "idle", Options::player().name("ada"), Dialect::Binary);
    world.run_ms(15_000);
    world.add_bot(2, "idle", Options::player().name("late"), Dialect::Binary);
    assert!(world.run_to_result().to_string().starts_with("ada v late (25%): "));
}
