//! A league stays small and safe: searching it, its disk budget, and backups.

use botliga_league::{League, MatchFilter};
use botliga_test_support::eventually;
use serde_json::Value;

use crate::{LeagueFolder, sandbox_flag};

/// Whether a match meets a search.
type Holds<'a> = &'a dyn Fn(&Value) -> bool;

#[test]
fn a_search_finds_exactly_the_matches_that_meet_it_page_by_page() {
    let folder = LeagueFolder::with_league(150, "");
    folder.run("league add class ada greedy").assert_exit(0, &[]);
    folder.run("league add class bo rookie").assert_exit(0, &[]);
    folder.play_ladder("--matches 20 --seed 1");
    folder.play_cup("--seed 1");
    let all = folder.search("");
    let side_of = |played: &Value, name: &str| {
        played["teams"].as_array().unwrap().iter().position(|it| it == name)
    };
    let ada_won =
        |played: &Value| side_of(played, "ada").is_some_and(|side| played["winner"] == side);
    let searches: [(&str, Holds); 5] = [
        ("--entrant ada --result won", &ada_won),
        ("--entrant bo --opponent ada --result lost", &|it| {
            ada_won(it) && side_of(it, "bo").is_some()
        }),
        ("--opponent greedy", &|it| side_of(it, "greedy").is_some()),
        ("--kind cup", &|it| it["cup"] == 1),
        ("--since 2020-01-01", &|_| true),
    ];
    for (flags, holds) in searches {
        let expected: Vec<Value> = all.iter().filter(|it| holds(it)).cloned().collect();
        assert!(!expected.is_empty() && folder.search(flags) == expected, "{flags}");
    }
    assert!(folder.search("--until 2020-01-01").is_empty());

    let older = format!("--before {}", all[4]["id"]);
    folder
        .run("league search class --limit 5 --copy-to out")
        .assert_exit(0, &[&older, "5 recordings"]);
    assert_eq!(folder.search(&older), all[5..]);
    folder.run(&format!("verify out/match-{}", all[0]["id"])).assert_exit(0, &[]);
    folder.run("league search class --result won").assert_exit(2, &["whose"]);
    folder.run("league search class --opponent adda").assert_exit(2, &["ada"]);
}

#[test]
fn a_disk_budget_deletes_the_oldest_recordings_but_no_result_final_or_linked_replay() {
    let folder = LeagueFolder::with_league(20, "");
    folder.write_bot(
        "talker.py",
        "print('x' * 1500, file=sys.stderr, flush=True)\nprint('{}', flush=True)",
    );
    folder.enter("talker.py idle");
    folder.play_cup("");
    folder.play_ladder("--matches 40");
    let (league, ladder, table) = (folder.league(), folder.ladder(), folder.table());
    let (count, ratings) = (folder.search("--limit 99").len(), league.ladder_ratings().unwrap());
    let linked = |entrant| {
        let replays = league.reasons(&ratings, entrant, 1).unwrap().replays;
        replays.into_iter().map(|replay| replay.own.played.id).collect::<Vec<_>>()
    };
    let linked_before = [1, 2].map(linked);
    assert!(league.recording_bytes().unwrap() > 1 << 20);

    folder.run("league options class --recordings-mb 1").assert_exit(0, &[]);
    assert!(league.recording_bytes().unwrap() <= 1 << 20);
    assert_eq!(
        (folder.ladder(), folder.table(), [1, 2].map(linked)),
        (ladder, table, linked_before)
    );
    let matches = league.search(&MatchFilter::default(), 99).unwrap();
    assert!(
        matches.len() == count && matches[0].has_recording && !matches[count - 1].has_recording
    );
    for played in &matches {
        assert!(played.has_recording || played.in_cup.is_none_or(|place| !place.is_knockout));
        assert!(league.recording_path(played).is_none_or(|path| path.is_file()));
    }
    assert!(!folder.path("class/recordings/cup-1/match-1.notes").exists());
}

#[test]
fn a_backup_of_a_league_that_is_playing_is_a_whole_league() {
    let folder = LeagueFolder::with_league(20, "");
    folder.enter("idle random rookie");
    let _playing = folder.start(&format!("league ladder class {}", sandbox_flag()));
    eventually("matches", || (folder.search("").len() >= 6).then_some(()));
    folder.run("league backup class copy").assert_exit(0, &["is a copy"]);
    let copy = League::open(&folder.path("copy")).unwrap();
    let matches = copy.search(&MatchFilter::default(), 10_000).unwrap();
    assert!(matches.len() >= 6 && matches.len().is_multiple_of(2));
    assert!(matches.iter().all(|played| copy.recording_path(played).unwrap().is_file()));
    folder.run("league backup class copy").assert_exit(2, &["exists"]);
    folder.run("league backup class class/inner").assert_exit(2, &["inside the league"]);
}
