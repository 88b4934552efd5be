//! `botliga completions`.

use std::io::{self, Write};

use clap::CommandFactory;

/// Print a script that makes a shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = "\
Example: source <(botliga completions bash)                       # in ~/.bashrc; zsh likewise
         source <(botliga completions bash botliga-server)
         botliga completions fish | source                        # in config.fish
         botliga completions powershell | Out-String | Invoke-Expression")]
pub struct Arguments {
    /// The shell
    shell: clap_complete::Shell,
    /// The program to complete
    #[arg(value_enum, default_value_t = Program::Botliga)]
    program: Program,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Program {
    Botliga,
    BotligaServer,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let mut command = match self.program {
            Program::Botliga => super::Arguments::command(),
            Program::BotligaServer => crate::server::Arguments::command(),
        };
        // Only bash still completes file names where an argument has a list of values.
        if self.shell == clap_complete::Shell::Bash {
            command = super::house_bots::offered_in(command);
        }
        // Written to stdout directly, it would panic at a closed pipe.
        let (name, mut script) = (command.get_name().to_owned(), Vec::new());
        clap_complete::generate(self.shell, &mut command, name, &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
