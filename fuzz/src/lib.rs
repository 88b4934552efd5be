//! What the fuzz targets share. Each passes what it has parsed on to the code that uses it.

use std::path::PathBuf;
use std::sync::LazyLock;

use botliga_bots::{Entry, Findings};
use botliga_games::settings::Settings;
use botliga_games::{Answer, GameKind, HouseBot, Match, Setup};
use tempfile::TempDir;

pub mod arena;

const TURNS: usize = 6;

/// The default variant of each game, under way from its first turn.
pub static SETUPS: LazyLock<Vec<Setup>> = LazyLock::new(|| {
    let setup = |&game| Setup::new(game, None, &Settings::default()).unwrap().without_waits();
    GameKind::all().iter().map(setup).collect()
});

/// A file that holds `bytes` until the next call.
pub fn file_of(bytes: &[u8]) -> PathBuf {
    static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
    let path = FOLDER.path().join("input");
    std::fs::write(&path, bytes).unwrap();
    path
}

/// Plays a few turns between house bots, if `setup` is accepted.
pub fn play_briefly(setup: Setup) {
    let pro = HouseBot::named(setup.game, "pro").unwrap();
    let Ok(mut game) = Match::new(setup) else {
        return;
    };
    for _ in 0..TURNS {
        if game.is_over() {
            break;
        }
        let answer = |seat| Answer::OnTime(game.state().house_action(pro, seat));
        let answers: Vec<Answer> = (0..game.seats().len()).map(answer).collect();
        game.step(&answers);
        game.state().frame();
    }
}

/// An entry's files stay in their folder, what is said of it is plain text, and storing it and
/// reading it again changes nothing.
pub fn check_entry(entry: &Entry, findings: &Findings) {
    for name in entry.files().keys() {
        let mut parts = std::path::Path::new(name).components();
        assert!(parts.all(|part| matches!(part, std::path::Component::Normal(_))), "{name}");
    }
    let said = [findings.notes(), findings.warnings(&[])].concat();
    assert!(!said.concat().contains(char::is_control));
    let stored = Entry::from_files(entry.files().clone()).expect("a stored entry can be read");
    assert_eq!(stored.digest(), entry.digest());
}
