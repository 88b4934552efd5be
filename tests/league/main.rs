//! Leagues, as an organiser runs them.

#[cfg(target_os = "linux")]
mod cgroup;
mod contest;
mod cups;
mod entries;
mod fairness;
mod forfeits;
#[cfg(unix)]
mod host_faults;
mod importing;
mod keeping;
mod ladder;
mod marks;
#[cfg(target_os = "linux")]
mod sandbox;
mod stored;
mod untidy;

use std::fmt::Display;
use std::io::Write;
use std::sync::LazyLock;

use botliga_league::{League, MatchFilter, MatchRecord};
use botliga_sandbox::Sandbox;
use botliga_test_support::{BOTLIGA, Finished, Folder, Running};
use serde_json::Value;

static SANDBOX: LazyLock<Option<Sandbox>> = LazyLock::new(|| Sandbox::find().map_err(skip).ok());

/// Says that a test, or a part of one, needs a tool that is missing. Under `tests/run` that fails.
fn skip(why: impl Display) {
    assert!(std::env::var("REQUIRE_TEST_TOOLS").as_deref() != Ok("1"), "{why}");
    say_skipped(why);
}

/// Not `eprintln!`, whose output Cargo hides when a test passes.
fn say_skipped(why: impl Display) {
    let thread = std::thread::current();
    let _ = writeln!(std::io::stderr(), "skipped in {}: {why}", thread.name().unwrap_or("a test"));
}

const ANSWER: &str = "print('{}', flush=True)";

fn sandbox_flag() -> &'static str {
    if SANDBOX.is_some() { "" } else { "--no-sandbox" }
}

/// A folder whose league is the subfolder `class`.
struct LeagueFolder(Folder);

impl std::ops::Deref for LeagueFolder {
    type Target = Folder;

    fn deref(&self) -> &Folder {
        &self.0
    }
}

impl LeagueFolder {
    /// It has no league yet.
    fn new() -> Self {
        Self(Folder::new())
    }

    fn with_league(half_turns: u32, flags: &str) -> Self {
        let folder = Self::new();
        let game = format!("--game soccer --variant 1v1 --set soccer.half_turns={half_turns}");
        folder.run(&format!("league init class {game} {flags}")).assert_exit(0, &["league of"]);
        folder
    }

    /// Each is entered under its own word.
    fn enter(&self, bots: &str) {
        for bot in bots.split(' ') {
            self.run(&format!("league add class {bot} {bot} --no-trial"))
                .assert_exit(0, &["version"]);
        }
    }

    fn run_words(&self, words: &[&str]) -> Finished {
        Running::new(self.command(&BOTLIGA, "").args(words)).finish()
    }

    fn start_cup(&self, flags: &str) -> Running {
        let sandbox = sandbox_flag();
        self.start(&format!("league cup class {flags} {sandbox}"))
    }

    #[track_caller]
    fn play_cup(&self, flags: &str) -> Finished {
        let finished = self.start_cup(flags).finish();
        finished.assert_exit(0, &["wins cup"]);
        finished
    }

    #[track_caller]
    fn play_ladder(&self, flags: &str) -> Finished {
        let finished = self.run(&format!("league ladder class {flags} {}", sandbox_flag()));
        finished.assert_exit(0, &["matches played"]);
        finished
    }

    fn ladder(&self) -> Value {
        self.run("league table class --ladder --json").result()
    }

    /// Every match that `league search` finds, newest first.
    fn search(&self, flags: &str) -> Vec<Value> {
        let found = self.run(&format!("league search class --json {flags}"));
        found.assert_exit(0, &[]);
        found.json_lines()
    }

    fn league(&self) -> League {
        League::open(&self.path("class")).unwrap()
    }

    fn table(&self) -> Value {
        self.run("league table class --json").result()
    }

    /// Its fault in each match of the last cup, or `""`.
    fn faults_of(&self, name: &str) -> Vec<String> {
        let matches = self.run(&format!("league matches class {name} --json")).json_lines();
        let fault = |played: &Value| {
            let side = usize::from(played["teams"][1] == name);
            played["faults"][side].as_str().unwrap_or_default().to_owned()
        };
        matches.iter().map(fault).collect()
    }

    #[track_caller]
    fn assert_always(&self, name: &str, fault: &str) {
        let faults = self.faults_of(name);
        assert!(!faults.is_empty() && faults.iter().all(|it| it == fault), "{name}: {faults:?}");
    }

    /// What it printed in each of its matches.
    fn logs_of(&self, name: &str) -> Vec<String> {
        let league = self.league();
        let entrant = league.entrant_named(name).unwrap().id;
        let log = |played: MatchRecord| {
            let side = played.sides.iter().position(|it| it.player.entrant() == Some(entrant));
            let notes = league.notes(&played, side.unwrap());
            notes.into_iter().flat_map(|note| note.log).collect::<Vec<_>>().join("\n")
        };
        let filter = MatchFilter { entrant: Some(name.to_owned()), ..MatchFilter::default() };
        league.search(&filter, 1000).unwrap().into_iter().rev().map(log).collect()
    }
}
