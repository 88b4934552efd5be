//! The ladder, played by the command and by a server's service.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use botliga_games::GameKind;
use botliga_league::{Entry, Executor, Job, LadderOrder, LadderService, League, LeagueError};
use botliga_league::{LocalExecutor, MatchFilter, MatchKind, Outcome, Player, Trend};
use botliga_sandbox::Sandbox;
use botliga_test_support::eventually;
use serde_json::{Value, json};

use crate::{LeagueFolder, sandbox_flag};

/// Plays house bots in this process, and calls `before` with each job first.
struct Watched<F>(F);

impl<F: Fn(&Job)> Executor for Watched<F> {
    fn play_all(
        &self,
        jobs: &[Job],
        on_outcome: &mut dyn FnMut(usize, Outcome) -> Result<(), LeagueError>,
    ) -> Result<(), LeagueError> {
        for (index, job) in jobs.iter().enumerate() {
            self.0(job);
            on_outcome(index, LocalExecutor::new(Sandbox::off()).play(job)?)?;
        }
        Ok(())
    }
}

fn house(name: &str) -> Entry {
    Entry::house(GameKind::Soccer, name).unwrap()
}

fn play(league: &League, matches: u64, before: impl Fn(&Job)) {
    let order = LadderOrder { most_matches: Some(matches), seed: Some(1), matches_at_once: 1 };
    league.run_ladder(order, &Watched(before), |_| {}).unwrap();
}

#[test]
fn a_seed_gives_one_ladder_on_any_number_of_cores_and_leaves_the_table_alone() {
    let [one, three] = [1, 3].map(|jobs| {
        let folder = LeagueFolder::with_league(150, "");
        folder.enter("idle rookie greedy");
        let table = folder.table();
        folder.play_ladder(&format!("--matches 41 --seed 3 --jobs {jobs}"));
        assert_eq!((folder.table(), folder.search("--kind ladder").len()), (table, 40));
        let csv = folder.run("league table class --ladder --csv").stdout;
        assert!(
            csv.starts_with("rank,name,version,rating,low,high,played,")
                && csv.lines().count() == 4
        );
        folder.ladder()
    });
    assert_eq!(one, three);
    let best = &one[0];
    assert_eq!(
        (&best["rank"], &one[2]["name"], &best["version"]),
        (&json!(1), &json!("idle"), &json!(1))
    );
    let [low, rating, high] =
        [&best["interval"][0], &best["rating"], &best["interval"][1]].map(Value::as_f64);
    assert!(low < rating && rating < high && best["played"].as_u64() > Some(0));
}

#[test]
fn kill_9_at_any_moment_loses_and_doubles_nothing() {
    let folder = LeagueFolder::with_league(20, "");
    folder.enter("idle random rookie greedy");
    let (league, all) = (folder.league(), MatchFilter::default());
    let mut known = Vec::new();
    for more in [1, 3, 8, 2, 13] {
        let running = folder.start(&format!("league ladder class --seed 1 {}", sandbox_flag()));
        let seen = eventually("more matches", || {
            Some(league.search(&all, 10_000).unwrap()).filter(|it| it.len() >= known.len() + more)
        });
        drop(running);
        assert!(seen.ends_with(&known));
        known = league.search(&all, 10_000).unwrap();
        assert!(known.ends_with(&seen));
    }
    let seeds: BTreeSet<u64> = known.iter().map(|played| played.seed).collect();
    assert_eq!(2 * seeds.len(), known.len());
    for pair in known.chunks(2) {
        assert_eq!(pair[0].seed, pair[1].seed);
        assert_eq!(pair[0].sides[0].player, pair[1].sides[1].player);
    }
    for played in &known {
        let path = league.recording_path(played).unwrap();
        let header = botliga_protocol::recording::Reader::open(&path).unwrap().header_text;
        assert!(header.contains(&played.seed.to_string()), "{path:?}");
    }
}

#[test]
fn a_result_that_arrives_after_a_new_upload_goes_to_the_old_version() {
    let folder = LeagueFolder::with_league(20, "");
    let league = folder.league();
    league.add("ada", &house("idle")).unwrap();
    play(&league, 2, |_| drop(league.add("ada", &house("greedy")).unwrap()));
    let ratings = league.ladder_ratings().unwrap();
    let played =
        |version| ratings.of(&Player::Version { entrant: 1, version }).map(|it| it.record.played());
    assert_eq!([1, 2, 3].map(played), [Some(2), None, None]);
    assert_eq!(
        (&folder.ladder()[0]["version"], &folder.ladder()[0]["played"]),
        (&json!(3), &json!(0))
    );
}

#[test]
fn the_reasons_say_that_a_version_is_better_and_an_entrant_can_go_back() {
    let folder = LeagueFolder::with_league(300, "");
    let league = folder.league();
    league.add("ada", &house("idle")).unwrap();
    play(&league, 12, |_| {});
    league.add("ada", &house("greedy")).unwrap();
    play(&league, 30, |_| {});
    let reasons = league.reasons(&league.ladder_ratings().unwrap(), 1, 2).unwrap();
    let change = reasons.change.unwrap();
    assert_eq!((change.from_version, change.trend, change.record.won), (1, Trend::Better, 6));
    assert!(
        reasons.rivals.len() >= 2 && reasons.rivals.iter().all(|it| it.player.entrant().is_none())
    );
    let replays: BTreeSet<_> = reasons.replays.iter().map(|it| it.own.played.id).collect();
    assert_eq!(replays.len(), 3);

    folder.run("league choose class ada 1").assert_exit(0, &["plays version 1"]);
    folder.run("league choose class ada 9").assert_exit(2, &["no version 9"]);
    assert_eq!(
        (&folder.ladder()[0]["version"], &folder.ladder()[0]["played"]),
        (&json!(1), &json!(18))
    );
    league.add("ada", &house("rookie")).unwrap();
    assert_eq!(league.playing_version(1).unwrap(), Some(3));
}

#[test]
fn a_bot_that_crashes_plays_a_few_matches_and_keeps_its_traceback() {
    let folder = LeagueFolder::with_league(20, "");
    folder.write("crash.py", "input(); print('{}', flush=True); input(); 1 / 0");
    folder.enter("crash.py");
    folder.play_ladder("").assert_exit(0, &["nothing is left to learn"]);
    let league = folder.league();
    let reasons = league.reasons(&league.ladder_ratings().unwrap(), 1, 1).unwrap();
    assert!((6..=12).contains(&reasons.forfeit_count), "{}", reasons.forfeit_count);
    let newest = &reasons.forfeits[0];
    let report = league.forfeit_report(newest.played.id, newest.side).unwrap().unwrap();
    assert!(report.contains("ZeroDivisionError"), "{report}");
}

#[test]
fn a_match_that_takes_for_ever_holds_up_no_other_and_a_ladder_that_is_off_plays_nothing() {
    let folder = LeagueFolder::with_league(10, "");
    let league = folder.league();
    league.change_options(|options| options.has_ladder = false).unwrap();
    for name in ["slow", "ada", "bob"] {
        league.add(name, &house("rookie")).unwrap();
    }
    let (service, stop) = (LadderService::new(league.clone()), AtomicBool::new(false));
    let (may_play, slow_jobs) = (AtomicBool::new(false), Arc::new(Mutex::new(0)));
    let executor = Watched(|job: &Job| {
        assert!(may_play.load(Ordering::Relaxed), "the ladder is off");
        if job.sides.iter().any(|side| side.name == "slow") {
            *slow_jobs.lock().unwrap() += 1;
            eventually("the end", || stop.load(Ordering::Relaxed).then_some(()));
        }
    });
    let slow_jobs_meanwhile = std::thread::scope(|scope| {
        scope.spawn(|| service.run(2, &stop, &executor));
        assert_eq!(service.ratings(&league).unwrap().match_count, 0);
        may_play.store(true, Ordering::Relaxed);
        league.change_options(|options| options.has_ladder = true).unwrap();
        service.wake();
        eventually("matches", || {
            (service.ratings(&league).unwrap().match_count >= 20).then_some(())
        });
        let slow_jobs_meanwhile = *slow_jobs.lock().unwrap();
        stop.store(true, Ordering::Relaxed);
        service.wake();
        slow_jobs_meanwhile
    });
    assert_eq!((slow_jobs_meanwhile, service.state().trouble), (1, None));
}

#[test]
fn a_challenge_is_stored_and_changes_no_rating() {
    let folder = LeagueFolder::with_league(20, "");
    folder.enter("idle greedy");
    let (league, before) = (folder.league(), folder.ladder());
    let [idle, greedy] = ["idle", "greedy"].map(|name| league.entrant_named(name).unwrap());
    let played = league.challenge([&idle, &greedy], &Watched(|_: &Job| {})).unwrap();
    assert!(played.len() == 2 && played.iter().all(|it| it.kind == MatchKind::Challenge));
    assert_eq!((folder.ladder(), folder.search("--kind challenge").len()), (before, 2));
    assert!(league.challenge([&idle, &idle], &Watched(|_: &Job| {})).is_err());
}
