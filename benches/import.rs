//! Imports a class of 30 untidy hand-ins in all six languages, in the sandbox, and then checks that
//! each also plays in `botliga match`: `cargo bench --bench import`.

#[allow(dead_code)]
#[path = "../tests/league/untidy.rs"]
mod untidy;

use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use botliga_test_support::{BOTLIGA, Folder};

fn main() -> anyhow::Result<()> {
    let (folder, class) = (Folder::new(), untidy::class());
    folder.write("export.zip", untidy::moodle_export(&class));
    folder.run("league init class --game soccer --variant 1v1").assert_exit(0, &[]);
    for (what, wanted) in [("the import", "entered"), ("the same again", "unchanged")] {
        let (started_at, cpu_before) = (Instant::now(), cpu_time_of_children());
        let report = output_of(&folder, "league import class export.zip")?;
        ensure!(report.contains(&format!("{} {wanted}", class.len())), "{report}");
        let cpu = cpu_time_of_children().zip(cpu_before).map(|(after, before)| after - before);
        let cpu = cpu.map_or(String::new(), |cpu| format!(", and {cpu:.1?} of CPU time"));
        println!("{what}: {} {wanted} in {:.1?}{cpu}", class.len(), started_at.elapsed());
    }

    untidy::Files::starter("python").write_to(&folder.path("tidy"));
    let wanted = match_hash(&folder, "tidy")?;
    for (number, (name, files)) in class.iter().enumerate() {
        files.write_to(&folder.path(&number.to_string()));
        let hash = match_hash(&folder, &number.to_string()).context(*name)?;
        ensure!(hash == wanted, "{name} does not play as the starter does");
    }
    println!("each plays the same match in `botliga match`");
    Ok(())
}

fn match_hash(folder: &Folder, bot: &str) -> anyhow::Result<serde_json::Value> {
    let flags = "--variant 1v1 --seed 3 --turns 100 --no-timeout --json";
    let result = output_of(folder, &format!("match soccer {bot} greedy {flags}"))?;
    Ok(serde_json::from_str::<serde_json::Value>(&result)?["hash"].take())
}

fn output_of(folder: &Folder, arguments: &str) -> anyhow::Result<String> {
    let output = folder.command(&BOTLIGA, arguments).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

#[cfg(not(target_os = "linux"))]
fn cpu_time_of_children() -> Option<Duration> {
    None
}

/// Of all the processes below this one. A sandbox's first process outlives its parent, so we
/// adopt such orphans and wait for them.
#[cfg(target_os = "linux")]
fn cpu_time_of_children() -> Option<Duration> {
    nix::sys::prctl::set_child_subreaper(true).ok()?;
    while nix::sys::wait::wait().is_ok() {}
    const TICK: Duration = Duration::from_millis(10);
    let status = std::fs::read_to_string("/proc/self/stat").ok()?;
    // After the program's name, the 14th and 15th fields are its children's user and system time.
    let fields = status.rsplit_once(')')?.1.split_whitespace().skip(13).take(2);
    Some(TICK * fields.flat_map(str::parse::<u32>).sum::<u32>())
}
