//! A contest that runs itself: sign-up, teams, the deadline, seasons, and the kinds of cup.

use botliga_games::GameKind;
use botliga_league::{Entry, LeagueError, Verdict};
use serde_json::json;

use crate::LeagueFolder;

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(outcome: Result<T, LeagueError>, words: &str) {
    let problem = outcome.unwrap_err().to_string();
    assert!(problem.contains(words), "{problem}");
}

#[test]
fn a_join_link_admits_new_names_up_to_the_limit_until_it_is_replaced_or_closed() {
    let folder = LeagueFolder::with_league(10, "");
    let league = folder.league();
    assert_refused(league.sign_up("", "Ada"), "lets nobody in");
    folder.run("league options class --max-entrants 2").assert_exit(0, &[]);
    let old_code = folder.run("league sign-up class --open").stdout;
    let ada = league.sign_up(&old_code, " Ada ").unwrap();
    assert_eq!(league.entrant_with_token(&ada.token).unwrap().unwrap().name, "Ada");
    for (name, words) in [("a d a", "is taken"), ("Pro", "house bot"), ("\u{3164}", "no visible")] {
        assert_refused(league.sign_up(&old_code, name), words);
    }
    let code = folder.run("league sign-up class --open").stdout;
    assert_refused(league.sign_up(&old_code, "Bo"), "closed or replaced");
    league.sign_up(&code, "Bo").unwrap();
    assert_refused(league.sign_up(&code, "Cy"), "takes 2 entrants");
    folder.run("league sign-up class --close").assert_exit(0, &["closed"]);
    assert_refused(league.invitation(&code), "closed or replaced");
    assert!(league.entrant_with_token(&ada.token).unwrap().is_some());
}

#[test]
fn team_mates_share_an_entry_with_tokens_of_their_own() {
    let folder = LeagueFolder::with_league(10, "");
    let league = folder.league();
    league.invite("Owls").unwrap();
    assert_refused(league.open_team(1), "no teams");
    league.change_options(|options| options.team_size = 3).unwrap();
    league.open_team(1).unwrap();
    let code = league.team(1).unwrap().code.unwrap();
    let [bo, cy] = ["Bo", "Cy"].map(|name| league.sign_up(&code, name).unwrap().token);
    assert_refused(league.sign_up(&code, "Di"), "is full");
    let entry = Entry::house(GameKind::Soccer, "idle").unwrap();
    let upload = |token| league.add_upload(token, &entry, &Verdict::Plays).map(|it| it.number);
    assert_eq!([upload(&bo).unwrap(), upload(&cy).unwrap()], [1, 2]);

    league.remove_team_mate(1, league.team(1).unwrap().mates[0].id).unwrap();
    assert_refused(upload(&bo), "revoked or replaced");
    assert_refused(league.sign_up(&code, "Bo"), "closed or replaced");
    league.invite("Owls").unwrap();
    assert_refused(upload(&cy), "revoked or replaced");
}

#[test]
fn pasting_a_list_again_undoes_nothing() {
    let folder = LeagueFolder::with_league(10, "");
    let league = folder.league();
    let tokens = ["ada", "bo", "cy"].map(|name| league.invite_once(name).unwrap());
    league.revoke("bo").unwrap();
    league.retire("cy").unwrap();
    for (name, words) in [("ada", "already"), ("bo", "revoked"), ("cy", "retired")] {
        assert_refused(league.invite_once(name), words);
    }
    let works = tokens.map(|token| league.entrant_with_token(&token).unwrap().is_some());
    assert_eq!(works, [true, false, false]);
}

#[test]
fn a_deadline_freezes_entries_and_ends_with_its_season_whose_results_stay() {
    let folder = LeagueFolder::with_league(40, "--set league.turn_ms=50");
    folder.enter("idle greedy");
    folder.play_ladder("--matches 8");
    folder.play_cup("");
    let code = folder.league().open_sign_up().unwrap();
    folder
        .run("league options class --deadline 2020-01-31")
        .assert_exit(0, &["frozen since 2020-02-01"]);
    assert_refused(folder.league().sign_up(&code, "Ada"), "frozen");
    folder.league().check_deadline_at(1_500_000_000).unwrap();

    let (table, ladder) = (folder.table(), folder.ladder());
    let started = folder.run("league new-season class --variant kid-4v4 --set rules=1");
    started.assert_exit(0, &["Season 2 plays soccer kid-4v4, under rules 1", "50 ms a turn"]);
    assert_eq!(json!(folder.league().rules().setup.settings)["soccer.half_turns"], 40);
    folder.league().sign_up(&code, "Ada").unwrap();
    assert_eq!([&folder.table()[0]["played"], &folder.ladder()[0]["played"]], [0, 0]);

    folder.run("league add class idle rookie").assert_exit(0, &[]);
    folder.run("league remove class greedy").assert_exit(0, &[]);
    folder.play_ladder("--matches 2");
    assert_eq!(folder.run("league table class --season 1 --json").result(), table);
    assert_eq!(folder.run("league table class --season 1 --ladder --json").result(), ladder);
    assert_eq!(folder.search("--season 2").len(), 2);
    folder.run("league bracket class").assert_exit(0, &["wins cup 1"]);
    folder.run("league seasons class").assert_exit(0, &["1v1", "kid-4v4"]);
    folder.run("league table class --season 3").assert_exit(2, &["no season 3"]);
}

#[test]
fn a_cup_may_be_swiss_or_for_the_ladders_best() {
    let folder = LeagueFolder::with_league(20, "");
    let league = folder.league();
    for number in 0..9 {
        league
            .add(&format!("bot{number}"), &Entry::house(GameKind::Soccer, "rookie").unwrap())
            .unwrap();
    }
    folder.play_cup("--format swiss").assert_exit(0, &["Swiss rounds", "Final"]);
    assert_eq!(league.matches(1).unwrap().iter().filter(|it| !it.is_knockout).count(), 6 * 8);

    folder.start_cup("--top 3").finish().assert_exit(2, &["play the ladder first"]);
    folder.play_ladder("--matches 18");
    folder.run("league options class --cup-top 3").assert_exit(0, &[]);
    folder.play_cup("").assert_exit(0, &["Round robin"]);
    let ladder = folder.ladder();
    let entries = league.cup_entries(2).unwrap();
    let is_entered = |place: usize| entries.iter().any(|entry| ladder[place]["name"] == entry.name);
    assert!(entries.len() == 3 && (0..3).all(is_entered));
}

#[test]
fn a_free_for_all_has_a_ladder_and_cups() {
    let folder = LeagueFolder::new();
    let game = "--game rumble --variant ffa --set rumble.match_turns=30";
    folder.run(&format!("league init class {game}")).assert_exit(0, &["ffa"]);
    folder.enter("idle random rookie greedy wedge");
    folder.play_ladder("--matches 8");
    let matches = folder.search("");
    assert!(
        matches.len() == 8 && matches.iter().all(|it| it["teams"].as_array().unwrap().len() == 4)
    );
    folder.play_cup("").assert_exit(0, &["Swiss rounds", "Final"]);
    assert!(folder.table().as_array().unwrap().iter().all(|row| row["played"].as_u64() > Some(0)));
    folder.start_cup("--format round-robin").finish().assert_exit(2, &["two sides"]);
}

#[test]
fn an_option_that_makes_no_sense_is_refused_and_changes_nothing() {
    let folder = LeagueFolder::with_league(10, "");
    let before = folder.run("league options class --json").result();
    for (flags, words) in [
        ("--team-size 0 --max-entrants 5", "from 1 to 20"),
        ("--deadline friday", "not a date"),
        ("--recordings-mb 2GB", "whole number"),
        ("--ladder off --cup-top 8", "ladder to be on"),
    ] {
        folder.run(&format!("league options class {flags}")).assert_exit(2, &[words]);
    }
    assert_eq!(folder.run("league options class --json").result(), before);
}
