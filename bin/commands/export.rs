//! `botliga export`.

use std::io::{self, BufWriter};
use std::path::PathBuf;

use botliga_protocol::recording::{self, Ending, ExportError};

use crate::exit::tell;

/// Print a recording in a form that other tools read
#[derive(clap::Args)]
#[command(after_help = "Example: botliga export saved0 --format csv > match.csv")]
pub struct Arguments {
    /// The recording
    file: PathBuf,
    /// The form to print
    #[arg(long, value_enum, default_value_t = Format::Jsonl)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The recording's own lines
    Jsonl,
    /// A row for each turn
    Csv,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let output = BufWriter::new(io::stdout().lock());
        let exported = match self.format {
            Format::Jsonl => recording::export_jsonl(&self.file, output),
            Format::Csv => recording::export_csv(&self.file, output),
        };
        let file = self.file.display();
        match exported {
            Ok(Ending::Whole) => {}
            Ok(Ending::CutShort) => tell(format_args!("warning: {file} is cut short")),
            Err(ExportError::Read(error)) => anyhow::bail!("{file} {error}"),
            Err(ExportError::Write(error)) => return Err(error.into()),
        }
        Ok(())
    }
}
