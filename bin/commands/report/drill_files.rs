//! Saves a report's moments as drills.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use botliga_runner::report::{Moment, Report};

use crate::exit::tell;

pub fn save(report: &Report, folder: &Path) -> anyhow::Result<()> {
    if report.moments.is_empty() {
        tell("there is no moment to save as a drill");
        return Ok(());
    }
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    for moment in &report.moments {
        let Some(drill) = &moment.drill else {
            let (game, turn) = (report.game, moment.turn);
            tell(format_args!(
                "warning: turn {turn} has no drill: {game} cannot start there, or doing nothing would clear it"
            ));
            continue;
        };
        let text = serde_json::to_string_pretty(drill)? + "\n";
        let path = path_for(moment, &text, folder);
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        tell(format_args!("saved {}", path.display()));
    }
    Ok(())
}

/// A file that holds anything else is kept, and the new one gets a number.
fn path_for(moment: &Moment, text: &str, folder: &Path) -> PathBuf {
    let recording = moment.recording.file_stem().unwrap_or_default().to_string_lossy();
    let stem = format!("{recording}-team-{}-turn-{}", moment.team, moment.turn);
    let mut path = folder.join(format!("{stem}.json"));
    let mut copy = 1;
    while path.exists() && !fs::read(&path).is_ok_and(|held| held == text.as_bytes()) {
        copy += 1;
        path = folder.join(format!("{stem}-{copy}.json"));
    }
    path
}
