//! The flag of every command that may speak to an `https://` server.

use std::path::PathBuf;

#[derive(clap::Args)]
pub struct CaCertFlag {
    /// For an https:// server: trust the certificates in this PEM file, and not the system's
    #[arg(long, value_name = "FILE")]
    pub ca_cert: Option<PathBuf>,
}
