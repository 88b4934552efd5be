//! The server under load: `cargo bench --bench load [TRIAL...]`. It needs Linux and two cores.
//!
//! The server gets the first core. This process makes the load, on the second.

#[cfg(target_os = "linux")]
mod client_socket;
#[cfg(target_os = "linux")]
mod crowd;
#[cfg(target_os = "linux")]
mod floor;
#[cfg(target_os = "linux")]
mod gauges;
#[cfg(target_os = "linux")]
mod lateness;
#[cfg(target_os = "linux")]
mod nuisances;
#[cfg(target_os = "linux")]
mod server;
#[cfg(target_os = "linux")]
mod text_team;
#[cfg(target_os = "linux")]
mod trials;

#[cfg(target_os = "linux")]
fn main() -> anyhow::Result<()> {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [role, pace] = &words[..]
        && role == floor::ROLE
    {
        return floor::serve(pace == "fast");
    }
    let names = trials::ALL.map(|(name, _)| name);
    if let Some(unknown) = words.iter().find(|word| !names.contains(&word.as_str())) {
        anyhow::bail!("there is no trial {unknown}; the trials are {}", names.join(", "));
    }
    botliga_server::allow_many_open_files();
    for (name, trial) in trials::ALL {
        if words.is_empty() || words.iter().any(|word| word == name) {
            println!("\n== {name}");
            trial()?;
        }
    }
    Ok(())
}

#[cfg(not(target_os = "linux"))]
fn main() -> anyhow::Result<()> {
    anyhow::bail!("this benchmark needs Linux")
}
