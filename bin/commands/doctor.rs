//! `botliga doctor`.

use std::io::{self, Write};

use botliga_sandbox::{Counter, Metering, Probe, Sandbox};
use serde_json::json;

/// Try the sandbox and each language, and say what is really in force here
#[derive(clap::Args)]
#[command(
    after_help = "It exits with 1 unless every limit of the sandbox holds.\n\nExample: botliga doctor"
)]
pub struct Arguments {
    /// Print the findings as a line of JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let found = Sandbox::find();
        let sandbox = found.as_ref().map_or_else(|_| Sandbox::off(), Sandbox::clone);
        let limits = if sandbox.is_on() { sandbox.probe_limits()? } else { Vec::new() };
        let (languages, shown) = (sandbox.probe_languages(), sandbox.shown_paths());
        let shown: Vec<String> = shown.iter().map(|path| path.display().to_string()).collect();

        let mut output = io::stdout();
        if self.json {
            let findings = json!({
                "sandbox": sandbox.is_on(),
                "limits": limits,
                "metering": sandbox.metering(),
                "languages": languages,
                "readable": shown,
            });
            writeln!(output, "{findings}")?;
        } else if let Some(metering) = sandbox.metering() {
            writeln!(output, "Sandbox: bubblewrap. Each limit has just been tried.")?;
            write_probes(&mut output, &limits, "FAILED")?;
            write_metering(&mut output, &metering)?;
            writeln!(output, "\nLanguages, inside it:")?;
            write_probes(&mut output, &languages, "no")?;
            writeln!(output, "\nA bot can read its own files, and:\n  {}", shown.join("\n  "))?;
        } else {
            writeln!(
                output,
                "Sandbox: none. A cup runs here only with --no-sandbox.\n\nLanguages:"
            )?;
            write_probes(&mut output, &languages, "no")?;
        }

        found?;
        match limits.iter().find(|probe| !probe.is_ok) {
            Some(probe) => anyhow::bail!("the sandbox failed its `{}` check", probe.name),
            None => Ok(()),
        }
    }
}

fn write_metering(output: &mut impl Write, metering: &Metering) -> io::Result<()> {
    let how = |counter| match counter {
        Counter::Cgroup => "exactly, by a cgroup",
        Counter::Samples => "from samples of /proc",
    };
    writeln!(output, "\nCPU time is counted {}.", how(metering.cpu))?;
    writeln!(output, "Memory is counted {}.", how(metering.memory))?;
    if metering.cpu == Counter::Samples {
        writeln!(
            output,
            "No cgroup is delegated to Botliga. For a contest, start it with one:\n  \
             systemd-run --user --scope -p Delegate=yes botliga doctor"
        )?;
    }
    Ok(())
}

fn write_probes(output: &mut impl Write, probes: &[Probe], failure: &str) -> io::Result<()> {
    probes.iter().try_for_each(|Probe { name, is_ok, detail }| {
        writeln!(output, "  {:7}{name:13}{detail}", if *is_ok { "ok" } else { failure })
    })
}
