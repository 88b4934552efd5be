//! The `botliga` program.

fn main() -> std::process::ExitCode {
    botliga::run_botliga(std::env::args_os()).into()
}
