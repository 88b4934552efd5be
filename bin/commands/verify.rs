//! `botliga verify`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use botliga_protocol::recording::{self, Reader, Verdict};

/// Check recordings by playing their actions again
#[derive(clap::Args)]
#[command(after_help = "Example: botliga verify saved0")]
pub struct Arguments {
    /// The recordings to check
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let mut failures = 0;
        for path in &self.files {
            let finding = check(path).inspect_err(|_| failures += 1);
            let (Ok(finding) | Err(finding)) = finding;
            writeln!(io::stdout(), "{}: {finding}", path.display())?;
        }
        anyhow::ensure!(failures == 0, "{failures} of {} could not be confirmed", self.files.len());
        Ok(())
    }
}

fn check(path: &Path) -> Result<String, String> {
    let verdict = Reader::open(path).and_then(recording::verify);
    match verdict.map_err(|error| error.to_string())? {
        Verdict::Confirmed(result) => Ok(format!("ok, {result}, hash {}", result.hash)),
        Verdict::NoActions => {
            Ok("is from Tao of Soccer and holds no actions, so there is nothing to play again"
                .into())
        }
        Verdict::OtherRules { recorded, current } => Ok(format!(
            "was played under rules version {recorded}, and these are version {current}, \
             so it is not compared"
        )),
        Verdict::CutShort { turns } => {
            Err(format!("is cut short and has no result; its {turns} turns agree with the rules"))
        }
        Verdict::Differs { turn, difference } => {
            Err(format!("differs at turn {turn}: {difference}"))
        }
    }
}
