//! `botliga weigh`.

use std::io::{self, Write};
use std::path::PathBuf;

use botliga_games::rumble::{self, Inspection};
use botliga_protocol::typed_file;

use crate::exit::tell;

/// Weigh a Rumble build and name every rule that it breaks
#[derive(clap::Args)]
#[command(after_help = "Example: botliga weigh examples/builds/flipper.json")]
pub struct Arguments {
    /// A build as JSON, bare or inside {"build": …}, or a house design such as hammer
    #[arg(value_name = "BUILD.json")]
    file: PathBuf,
    /// Print the result as a line of JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let design = rumble::DESIGNS.iter().find(|(name, _)| self.file.as_os_str() == *name);
        let json = design.map_or_else(
            || typed_file::read_json(&self.file),
            |(_, build)| Ok(serde_json::json!(build)),
        );
        let inspection = match json {
            Ok(json) => rumble::inspect_file(&json),
            // A script gets its line of JSON whatever the file holds.
            Err(error) if self.json => Inspection::unreadable(error.to_string()),
            Err(error) => anyhow::bail!(
                "{error}\nFor the build that a bot makes, run `botliga check rumble BOT`."
            ),
        };
        let file = self.file.display();
        for warning in &inspection.warnings {
            tell(format_args!("warning: {file}: {warning}"));
        }
        let report = if self.json { inspection.report().to_string() } else { table(&inspection) };
        writeln!(io::stdout(), "{report}")?;
        anyhow::ensure!(inspection.build.is_some(), "{file} is not a legal build");
        Ok(())
    }
}

fn table(inspection: &Inspection) -> String {
    let total = ("total", inspection.parts.total_kg());
    let rows = inspection.parts.named().into_iter().chain([total]);
    let mut lines: Vec<String> = rows.map(|(part, kg)| format!("{part:8}{kg:4} kg")).collect();
    lines.push(String::new());
    if inspection.faults.is_empty() {
        lines.push("The build is legal.".into());
    }
    lines.extend(inspection.faults.iter().map(|fault| format!("- {fault}")));
    lines.join("\n")
}
