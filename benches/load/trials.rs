//! What is measured.

use std::thread;
use std::time::{Duration, Instant};

use botliga_client::Options;
use botliga_games::GameKind;
use botliga_protocol::recording::Reader;

use crate::crowd::Crowd;
use crate::gauges::{Metrics, Spell};
use crate::nuisances;
use crate::server::Server;
use crate::text_team;

type Trial = fn() -> anyhow::Result<()>;

pub const ALL: [(&str, Trial); 10] = [
    ("rooms", || real_time_rooms(1000, 30)),
    ("scaling", || [10, 100].into_iter().try_for_each(|rooms| real_time_rooms(rooms, 8))),
    ("tls", || rooms_over_tls(200, 30)),
    ("fast", one_fast_room),
    ("viewers", many_viewers),
    ("masters", beside_searching_bots),
    ("text", text_team::measure),
    ("flood", flood),
    ("crash", recording_and_a_crash),
    ("overload", more_rooms_than_fit),
];

fn real_time_rooms(rooms: usize, seconds: u64) -> anyhow::Result<()> {
    let floor = {
        let floor = Server::floor("realtime")?;
        Spell::run(&floor, &mut Crowd::in_rooms(&floor.address, rooms)?, seconds / 2)?
    };
    let server = Server::start("")?;
    let ours = Spell::run(&server, &mut Crowd::in_rooms(&server.address, rooms)?, seconds)?;
    let metrics = Metrics::of(&server)?;
    println!("{} rooms: {}", ours.rooms, metrics.answers());
    let [sent, turns] =
        ["datagrams_sent_total", "turns_total"].map(|it| metrics.sum(&format!("botliga_{it}")));
    println!("  {:.2} datagrams sent a turn, joins included", sent / turns);
    println!("  server: {}", ours.lateness);
    println!("  floor:  {}", floor.lateness);
    println!("  {}; peak memory {:.1} MB", cpu_beside(&ours, &floor), ours.peak_memory_mb);
    Ok(())
}

fn rooms_over_tls(rooms: usize, seconds: u64) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let server = Server::with_tls(folder.path())?;
    let mut crowd = Crowd::new(&server.address)?;
    crowd.tls = server.tls.clone();
    let mut crowd = crowd.filling(rooms)?;
    let spell = Spell::run(&server, &mut crowd, seconds)?;
    println!("{} rooms over TLS: {}", spell.rooms, Metrics::of(&server)?.answers());
    println!("  {} clients were refused; {}", crowd.refusals.len(), spell.lateness);
    println!(
        "  {:.0} µs of CPU a tick, {:.0}% of a core; peak memory {:.0} MB",
        spell.cpu_us_a_tick,
        spell.cpu_us_a_tick * spell.ticks_a_second() / 1e4,
        spell.peak_memory_mb
    );
    println!("  this computer's load: {}", std::fs::read_to_string("/proc/loadavg")?.trim());
    Ok(())
}

fn one_fast_room() -> anyhow::Result<()> {
    let floor = {
        let floor = Server::floor("fast")?;
        Spell::run(&floor, &mut Crowd::in_rooms(&floor.address, 1)?, 4)?
    };
    let server = Server::start("--pace fast --set soccer.half_turns=100000")?;
    let ours = Spell::run(&server, &mut Crowd::in_rooms(&server.address, 1)?, 4)?;
    let (rate, floor_rate) = (ours.ticks_a_second(), floor.ticks_a_second());
    println!("{rate:.0} ticks/s, {:.0}% of the floor's {floor_rate:.0}", 100.0 * rate / floor_rate);
    println!("{}", cpu_beside(&ours, &floor));
    Ok(())
}

fn many_viewers() -> anyhow::Result<()> {
    const UDP_VIEWERS: u64 = 1000;
    const BROWSERS: u64 = 200;
    const SECONDS: u64 = 10;
    let server = Server::start("--set viewer_full=1200")?;
    let mut crowd = Crowd::in_rooms(&server.address, 1)?;
    println!("no viewers:   {}", Spell::run(&server, &mut crowd, SECONDS)?.lateness);

    // The players must go on answering while this process makes the viewers.
    let moment = Duration::from_millis(1);
    for _ in 0..UDP_VIEWERS {
        crowd.add(Options::viewer().room("room-0"))?;
        crowd.run(moment)?;
    }
    let (start, mut browsers) = (Instant::now() + Duration::from_secs(3), Vec::new());
    for _ in 0..BROWSERS {
        let (address, end) = (server.address.clone(), start + Duration::from_secs(SECONDS));
        browsers.push(thread::spawn(move || nuisances::browse(&address, "room-0", start..end)));
        crowd.run(moment)?;
    }
    crowd.run(start - Instant::now())?;
    crowd.frames = 0;
    let command_line = Spell::run(&server, &mut crowd, SECONDS)?;
    let browser_frames = browsers.into_iter().map(|it| it.join().expect("a browser panicked"));
    let browser_frames = browser_frames.sum::<anyhow::Result<u64>>()?;

    println!("with viewers: {}", command_line.lateness);
    println!(
        "{}; {:.0} µs of CPU a tick",
        Metrics::of(&server)?.answers(),
        command_line.cpu_us_a_tick
    );
    println!(
        "in {} ticks a UDP viewer got {:.1} frames, and a browser {:.1}",
        command_line.ticks,
        crowd.frames as f64 / UDP_VIEWERS as f64,
        browser_frames as f64 / BROWSERS as f64
    );
    Ok(())
}

/// The server's one core runs the searches too.
fn beside_searching_bots() -> anyhow::Result<()> {
    const ROOMS: usize = 20;
    const SECONDS: u64 = 8;
    for master_rooms in [0, 1, 40] {
        let server = Server::start("--game soccer --set fill=master --set lobby_wait=1")?;
        let mut beside = Crowd::new(&server.address)?;
        for room in 0..master_rooms {
            beside
                .add(Options::player().game(GameKind::Soccer).room(&format!("masters-{room}")))?;
        }
        let beside = thread::spawn(move || beside.run(Duration::from_secs(SECONDS + 3)));
        let command_line =
            Spell::run(&server, &mut Crowd::in_rooms(&server.address, ROOMS)?, SECONDS)?;
        beside.join().expect("a crowd panicked")?;
        println!(
            "{ROOMS} rooms beside {master_rooms} with seven `master`s: {}",
            command_line.lateness
        );
        println!(
            "  {:.0}% of a core",
            command_line.cpu_us_a_tick * command_line.ticks_a_second() / 1e4
        );
    }
    Ok(())
}

fn flood() -> anyhow::Result<()> {
    const SECONDS: u64 = 10;
    let server = Server::start("")?;
    let mut crowd = Crowd::in_rooms(&server.address, 1)?;
    // A second round tells memory that is set aside once from memory that keeps growing.
    for _ in 0..2 {
        let (memory_before_mb, log_before) = (server.memory_mb("VmRSS")?, server.log_bytes()?);
        let address = server.address.clone();
        let flood =
            thread::spawn(move || nuisances::flood(&address, 20_000, Duration::from_secs(SECONDS)));
        let command_line = Spell::run(&server, &mut crowd, SECONDS)?;
        let sent = flood.join().expect("the flood panicked")?;
        println!("{sent} bad datagrams in {SECONDS} s: {}", command_line.lateness);
        println!(
            "  {:.0}% of a core; memory {:+.2} MB; log {:+} bytes",
            command_line.cpu_us_a_tick * command_line.ticks_a_second() / 1e4,
            server.memory_mb("VmRSS")? - memory_before_mb,
            server.log_bytes()? - log_before
        );
    }
    println!("{}", Metrics::of(&server)?.answers());
    Ok(())
}

fn recording_and_a_crash() -> anyhow::Result<()> {
    const ROOMS: usize = 200;
    let folder = tempfile::tempdir()?;
    let server = Server::start(&format!("--record-dir {}", folder.path().display()))?;
    let mut crowd = Crowd::in_rooms(&server.address, ROOMS)?;
    let command_line = Spell::run(&server, &mut crowd, 10)?;
    println!("{ROOMS} recorded rooms: {}", command_line.lateness);
    println!(
        "{:.0} µs of CPU a tick; peak memory {:.0} MB",
        command_line.cpu_us_a_tick, command_line.peak_memory_mb
    );

    drop(server);

    let mut losses = Vec::new();
    for moment in 0..5 {
        losses.push(turns_lost_by_a_kill(Duration::from_millis(180) * moment)?);
    }
    println!("kill -9 at five moments, 180 ms apart, lost {losses:?} turns");
    Ok(())
}

fn turns_lost_by_a_kill(after: Duration) -> anyhow::Result<u64> {
    let folder = tempfile::tempdir()?;
    let server = Server::start(&format!("--record-dir {}", folder.path().display()))?;
    let mut crowd = Crowd::in_rooms(&server.address, 1)?;
    crowd.run(after)?;
    drop(server);
    let played = crowd.take_arrivals().concat().last().map_or(0, |(tick, _)| *tick);
    let (mut reader, mut recorded) = (Reader::open(&folder.path().join("saved0"))?, 0);
    while reader.next_line()?.is_some() {
        recorded += 1;
    }
    Ok(played.saturating_sub(recorded))
}

/// One player and 21 `pro` house bots make rooms that cost the server and not us.
fn more_rooms_than_fit() -> anyhow::Result<()> {
    let server =
        Server::start("--game classic --set start=0 --set fill=pro --set max_rooms=100000")?;
    let mut crowd = Crowd::new(&server.address)?;
    for room in 0..5000 {
        let options = Options::player().game(GameKind::Classic).room(&format!("room-{room}"));
        crowd.add(options)?;
        crowd.run(Duration::from_millis(20))?;
        if !crowd.refusals.is_empty() {
            break;
        }
    }
    let before = Metrics::of(&server)?;
    crowd.run(Duration::from_secs(10))?;
    let after = Metrics::of(&server)?;
    let refusal = crowd.refusals.first().map_or("nobody was refused", |notice| &notice.message);
    println!("at {} rooms of Classic: {refusal}", before.sum("botliga_rooms"));
    println!("{:.2}% of ticks then came within 10 ms", after.percent_on_time_since(&before));
    Ok(())
}

fn cpu_beside(ours: &Spell, floor: &Spell) -> String {
    let (ours_us, floor_us) = (ours.cpu_us_a_tick, floor.cpu_us_a_tick);
    format!("{ours_us:.1} µs of CPU a tick, {:.2} × the floor's {floor_us:.1}", ours_us / floor_us)
}
