//! A served ladder under load: `cargo bench --bench ladder`. Add `rating` or `pages` to run only one.

use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use botliga_bots::{Language, Upload, starter_files};
use botliga_games::GameKind;
use botliga_games::settings::Settings;
use botliga_league::{Entry, League, Rules};
use botliga_test_support::{Folder, Running, eventually, project_file};
use serde_json::Value;

const GAME: GameKind = GameKind::Soccer;
const RATED_ENTRANTS: usize = 200;
const WANTED_MARGIN: f64 = 100.0;
const PATIENCE: Duration = Duration::from_secs(600);

/// 1,000 entrants with five versions each, and a million matches between neighbours over a month.
const A_MILLION_MATCHES: &str = "
    BEGIN;
    CREATE TEMP TABLE numbers AS WITH RECURSIVE up(n) AS
        (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 1000000) SELECT n FROM up;
    INSERT INTO entrants (id, name) SELECT n, 'entrant number ' || n FROM numbers WHERE n <= 1000;
    INSERT INTO versions SELECT id, n, 'house', 'rookie', 0, 0, TRUE, NULL
        FROM entrants JOIN (SELECT n FROM numbers WHERE n <= 5);
    INSERT INTO matches (id, season, kind, seed, played_at, winner, recording_bytes)
        SELECT n, 1, 'ladder', n, 1800000000 + 3 * n, iif(abs(random()) % 100 < 60, 1, 0), 0 FROM numbers;
    INSERT INTO match_sides
        SELECT n, 0, 1 + n / 2 % 1000, 1 + (n - 1) / 200000, NULL, 1, 150, NULL, NULL FROM numbers;
    INSERT INTO match_sides
        SELECT n, 1, 1 + (n / 2 + 1 + n / 2000 % 100) % 1000, 1 + (n - 1) / 200000, NULL, 1, 150,
               iif(n % 500 = 0, 'crash', NULL), NULL FROM numbers;
    UPDATE match_sides SET entrant = NULL, version = NULL, house_bot = 'greedy'
        WHERE side = 1 AND match_id % 17 = 0;
    COMMIT;";
const PAGES: [&str; 12] = [
    "",
    "?page=10",
    "/ladder",
    "/entrants",
    "/bots/500",
    "/matches",
    "/matches?entrant=entrant+number+7&result=lost",
    "/matches?entrant=entrant+number+7&opponent=entrant+number+900",
    "/matches?opponent=master",
    "/matches?result=forfeited",
    "/matches?result=drawn",
    "/matches?until=1800000100",
];

fn main() -> anyhow::Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|it| it == name);
    if is_wanted("rating") {
        time_to_a_rating()?;
    }
    if is_wanted("pages") {
        pages_of_a_large_league()?;
    }
    Ok(())
}

struct Served {
    server: Running,
    address: String,
}

impl Served {
    fn start(folder: &Folder) -> Self {
        let (server, address) =
            folder.serve("--league class --cup-at never --set admin_password=x");
        Self { server, address }
    }

    fn text(&self, path: &str) -> anyhow::Result<String> {
        let request = ureq::get(format!("http://{}/api/league{path}", self.address));
        // The admin's password, in hex.
        Ok(request.header("x-botliga-key", "78").call()?.body_mut().read_to_string()?)
    }

    fn json(&self, path: &str) -> anyhow::Result<Value> {
        Ok(serde_json::from_str(&self.text(path)?)?)
    }
}

fn new_league(folder: &Folder) -> anyhow::Result<League> {
    Ok(League::init(&folder.path("class"), &Rules::new(GAME, Some("1v1"), &Settings::default())?)?)
}

/// The bot of the first lesson. With a higher `number` it stands still more often.
fn tutorial_bot(number: usize) -> anyhow::Result<Entry> {
    let lesson = std::fs::read_to_string(project_file("docs/lessons/first-bot.md"))?;
    let blocks = lesson.split("```").filter_map(|block| block.strip_prefix("python"));
    let code = format!(
        "{}\nfull_effort = bl_act\n\
         def bl_act(seen):\n    \
             is_resting = seen['turn'] // 10 * 37 % 500 < {number}\n    \
             return {{'cmd_vel': {{'vx': 0}}}} if is_resting else full_effort(seen)\n",
        blocks.collect::<String>()
    );
    let starter = starter_files(GAME, Language::Python).context("no starter")?;
    let file = |(name, text): (&str, String)| {
        (name.to_owned(), if name == "bot.py" { code.clone() } else { text }.into_bytes())
    };
    Ok(Entry::from_files(starter.into_iter().map(file))?)
}

/// The upload comes while the other ratings are still unsure, which is the hardest case.
fn time_to_a_rating() -> anyhow::Result<()> {
    let folder = Folder::new();
    let league = new_league(&folder)?;
    for number in 1..=RATED_ENTRANTS {
        league.add(&format!("bot {number}"), &tutorial_bot(number)?)?;
    }
    let token = league.invite("bot 1")?;
    let served = Served::start(&folder);
    eventually("a match", || {
        served.json("").ok()?["ladder"]["match_count"].as_u64().filter(|it| *it >= 20)
    });

    let started_at = Instant::now();
    ureq::post(format!("http://{}/api/league/entries", served.address))
        .header("authorization", format!("Bearer {token}"))
        .send(serde_json::to_vec(&Upload::of(&tutorial_bot(0)?))?)?;
    while started_at.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(500));
        let row = served.json("/bots/1")?["ladder_row"].take();
        let margin = row["interval"][1].as_f64().zip(row["rating"].as_f64()).map(|it| it.0 - it.1);
        if margin.is_some_and(|margin| margin <= WANTED_MARGIN) {
            ensure!(row["version"] == 2 && row["forfeited"] == 0, "{row}");
            println!(
                "rating: {:.0?} and {} matches to {}",
                started_at.elapsed(),
                row["played"],
                row["interval"]
            );
            return Ok(());
        }
    }
    anyhow::bail!("no rating in {PATIENCE:?}")
}

fn pages_of_a_large_league() -> anyhow::Result<()> {
    let folder = Folder::new();
    new_league(&folder)?;
    rusqlite::Connection::open(folder.path("class/league.db"))?.execute_batch(A_MILLION_MATCHES)?;
    let (started_at, served) = (Instant::now(), Served::start(&folder));
    served.text("")?;
    println!("pages: the first answer came {:.1?} after the start", started_at.elapsed());
    // A new version keeps the ladder playing and fitting meanwhile.
    League::open(&folder.path("class"))?.add("newcomer", &tutorial_bot(0)?)?;
    for path in PAGES {
        let (mut times, mut bytes) = (Vec::new(), 0);
        for _ in 0..11 {
            let asked_at = Instant::now();
            bytes = served.text(path)?.len();
            times.push(asked_at.elapsed());
            std::thread::sleep(Duration::from_millis(100));
        }
        times.sort();
        println!(
            "{:4} KB, median {:6.0?}, longest {:6.0?}  /api/league{path}",
            bytes / 1000,
            times[5],
            times[10]
        );
    }
    let status = std::fs::read_to_string(format!("/proc/{}/status", served.server.child.id()))?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no peak")?;
    println!("the server's peak memory: {}", peak.trim());
    Ok(())
}
