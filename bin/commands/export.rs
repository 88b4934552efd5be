//! `botliga export`.

use std::io::{self, BufWriter};
use std::path::PathBuf;

use botliga_protocol::recording::{self, Ending, ExportError};
use botliga_protocol::tos::Release;

use crate::exit::{tell, wrong_call};

/// Print a recording in a form that other tools read
#[derive(clap::Args)]
#[command(after_help = "Example: botliga export saved0 --format csv > match.csv")]
pub struct Arguments {
    /// The recording
    file: PathBuf,
    /// The form to print
    #[arg(long, value_enum, default_value_t = Format::Jsonl)]
    format: Format,
    /// Which release of Tao of Soccer is to read the tos form
    #[arg(long, value_parser = ["1.3", "1.5", "2.2"], default_value = "1.3")]
    dialect: String,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The recording's own lines
    Jsonl,
    /// A row for each turn
    Csv,
    /// A Tao of Soccer recording, of Classic only
    Tos,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let output = BufWriter::new(io::stdout().lock());
        let release = match self.dialect.as_str() {
            "1.5" => Release::V1_5,
            "2.2" => Release::V2_2,
            _ => Release::V1_3,
        };
        let exported = match self.format {
            Format::Tos => recording::export_tos(&self.file, release, output),
            Format::Jsonl => recording::export_jsonl(&self.file, output),
            Format::Csv => recording::export_csv(&self.file, output),
        };
        let file = self.file.display();
        match exported {
            Ok(Ending::Whole) => {}
            Ok(Ending::CutShort) => tell(format_args!("warning: {file} is cut short")),
            Err(ExportError::Read(error)) => anyhow::bail!("{file} {error}"),
            Err(error @ ExportError::WrongGame(_)) => {
                return Err(wrong_call(format_args!("{file} {error}")));
            }
            Err(ExportError::Write(error)) => return Err(error.into()),
        }
        Ok(())
    }
}
